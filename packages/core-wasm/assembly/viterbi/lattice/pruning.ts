// Skips sources in the quantized recurrence of a dense model. A source's bound is its score plus its maximum weight to
// another state. Each target starts from its self-transition, and takes the sources whose bound exceeds a threshold.
// A target that then exceeds the threshold is final, and each of the few others scans its whole column.
// Invariant: the rows are those of the full recurrence, whatever the threshold.

import { allocateZeroed, loadInt, storeInt } from '../../memory';
import { allocateClamped, MIN_QUANTIZED, QuantizedModel } from './quantized-model';
import { compareSums, findMaxSum, MASK_BYTES } from './scans';

export const PRUNED_TILE_VECTORS = 8;
/** The ratio of selected sources to scanned targets that `beamWidth` is steered to. */
const SOURCES_PER_SCAN = 16;

export class SourcePruner {
  /** i32 rows. */
  selfLoopWeights: usize = 0;
  private maxOutgoingWeights: usize = 0;
  private maxOffDiagonalWeight: i32 = MIN_QUANTIZED;
  /** u32 for each selected source: the byte offset of its score. */
  selected: usize = 0;
  selectedEnd: usize = 0;
  /** A bit for each target: whether the selected sources made it final. The tiles write it. */
  finalTargets: usize = 0;
  threshold: i32 = 0;
  /** The distance from the highest possible bound down to `threshold`. It affects only speed. */
  private beamWidth: i32 = 1 << 20;

  constructor(private weights: QuantizedModel) {
    assert(weights.tileVectorCount === PRUNED_TILE_VECTORS);
    const model = weights.model;
    const laneCount = i32(weights.rowBytes >> 2);
    this.selfLoopWeights = allocateClamped(laneCount);
    this.maxOutgoingWeights = allocateClamped(laneCount);
    this.selected = allocateZeroed(weights.rowBytes);
    this.finalTargets = allocateZeroed(laneCount >> 3);
    for (let target = 0; target < model.stateCount; target++) {
      for (let source = 0; source < model.stateCount; source++) {
        const weight = loadInt(weights.columns + target * weights.columnBytes, source);
        const row = source === target ? this.selfLoopWeights : this.maxOutgoingWeights;
        storeInt(row, source, max(loadInt(row, source), weight));
        if (source !== target) this.maxOffDiagonalWeight = max(this.maxOffDiagonalWeight, weight);
      }
    }
  }

  /** Sets `threshold` and `selected` for the row `scores`, whose maximum is `maxScore`. */
  selectSources(scores: usize, maxScore: i32): void {
    const columnBytes = this.weights.columnBytes;
    // A padding lane's bound is 2 × MIN_QUANTIZED, so it is never selected.
    const threshold = max(maxScore + this.maxOffDiagonalWeight - this.beamWidth, MIN_QUANTIZED);
    let cursor = this.selected;
    for (let offset: usize = 0; offset < columnBytes; offset += MASK_BYTES) {
      const weights = this.maxOutgoingWeights + offset;
      let bits = inline.always(compareSums(scores + offset, weights, columnBytes - offset, threshold));
      for (; bits; bits &= bits - 1, cursor += 4) store<u32>(cursor, offset + (usize(ctz(bits)) << 2));
    }
    this.threshold = threshold;
    this.selectedEnd = cursor;
  }

  /**
   * Recomputes the targets that are not final, from the row `previous` with maximum `shift`. It writes them to `next`
   * and, with their hints, to `history`. Returns their maximum.
   */
  scanTargets(previous: usize, shift: i32, emissions: usize, next: usize, history: usize): i32 {
    const weights = this.weights;
    const stateCount = weights.model.stateCount;
    const columnBytes = weights.columnBytes;
    let maxScore = MIN_QUANTIZED;
    let scanCount = 0;
    for (let firstTarget = 0; firstTarget < stateCount; firstTarget += 64) {
      let bits = ~load<u64>(this.finalTargets + (firstTarget >> 3));
      if (stateCount - firstTarget < 64) bits &= (u64(1) << u64(stateCount - firstTarget)) - 1;
      for (; bits; bits &= bits - 1, scanCount++) {
        const target = firstTarget + i32(ctz(bits));
        const column = weights.columns + target * columnBytes;
        const sum = inline.always(findMaxSum(previous, column, columnBytes));
        const score = max(sum + loadInt(emissions, target) - shift, MIN_QUANTIZED);
        storeInt(history, target, score);
        storeInt(next, target, score & ~weights.hintMask);
        maxScore = max(maxScore, score);
      }
    }
    const isTooNarrow = scanCount * SOURCES_PER_SCAN > i32(this.selectedEnd - this.selected) >> 2;
    const change = this.beamWidth >> 5;
    this.beamWidth = min(this.beamWidth + select(change + 1, -change, isTooNarrow), -MIN_QUANTIZED);
    return maxScore;
  }
}
