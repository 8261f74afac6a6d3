// The candidate lattice of one window: built backward from the quantized rows, then rescored forward in float64.
// A step with one target and one candidate source, as nearly all are, is only an entry of `predecessors`. The other
// steps, and the last, also push their edges onto `latticeEdges`, in ascending order of source for each target.

import { allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from '../../memory';
import {
  AMBIGUOUS,
  latticeEdges,
  loadPredecessor,
  MAX_LATTICE_STATES,
  predecessors,
  quantizedRows,
  STATE_BITS,
} from './arena';
import { MIN_QUANTIZED, QuantizedModel } from './quantized-model';
import { compareSums, findMaxSum, GROUP_BYTES, MASK_BYTES } from './scans';

const STATE_MASK = (1 << STATE_BITS) - 1;
/** A sum above this has no clamped term, whatever the hints of its two terms. */
const MIN_THRESHOLD = MIN_QUANTIZED + 256;
/** An explicit edge takes about as long as the quantized recurrence saves on this many states at one step. */
const STATES_PER_EDGE = 12;
/** With pruning, a step and an edge both take time in proportion to the states, so a step repays only this many edges. */
const EDGES_PER_PRUNED_STEP = 8;
/** Four i32x4 vectors, of which vector `k` is 1 in lane `k`. */
const UNIT_VECTORS = memory.data<i32>([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 16);
/** i32 for each 64 sources of a column: their maximum sum, which shows whether they include a candidate. */
const CHUNK_MAXIMA = memory.data((MAX_LATTICE_STATES / 64) * 4, 4);

export class CandidateLattice {
  /** Two i32 lists of states: the lattice's nodes after a step and before it. */
  private nodeLists: usize;
  /** i32[stateCount]: the last step at which each state was listed as a source. */
  private listedSteps: usize;
  /** Two f64 rows, of which only the entries of the lattice's nodes are defined. */
  private exactScores: usize;
  private edgesEnd: usize = 0;

  constructor(
    private weights: QuantizedModel,
    private isPruned: bool,
  ) {
    const stateCount = weights.model.stateCount;
    this.nodeLists = allocateZeroed((stateCount + 1) << 3);
    this.listedSteps = allocateZeroed(stateCount << 2);
    this.exactScores = allocateZeroed(stateCount << 4);
  }

  /**
   * Builds the lattice of the `stepCount` steps from `startStep` of the block. `lastEmissions` is the last one's f64 row.
   * Returns false if a node depends on a clamped value, or the lattice is too wide to save time.
   */
  buildLattice(startStep: i32, stepCount: i32, lastEmissions: usize): bool {
    const weights = this.weights;
    const stateCount = weights.model.stateCount;
    const columnBytes = weights.columnBytes;
    const listedSteps = this.listedSteps;
    let maxEdgeCount = (stepCount * stateCount) / STATES_PER_EDGE;
    if (this.isPruned) maxEdgeCount = min(maxEdgeCount, stateCount + stepCount * EDGES_PER_PRUNED_STEP);
    const edgesLimit = latticeEdges + (maxEdgeCount << 2);
    let edgesEnd = latticeEdges;
    let targets = this.nodeLists;
    let sources = targets + ((stateCount + 1) << 2);
    let targetCount = 0;
    for (let state = 0; state < stateCount; state++) {
      if (loadFloat(lastEmissions, state) > -Infinity && weights.model.getInDegree(state))
        storeInt(targets, targetCount++, state);
      storeInt(listedSteps, state, -1);
    }
    if (!targetCount) return false;
    for (let step = stepCount - 1; step >= 0; step--) {
      if (targetCount === 1 && weights.hintMask && step < stepCount - 1) {
        step = traceHints(weights, startStep, step);
        if (step < 0) break;
        storeInt(targets, 0, loadPredecessor(startStep + step + 1));
      }
      const margin = getMargin(weights, step);
      let sourceCount = 0;
      for (let index = 0; index < targetCount; index++) {
        const target = loadInt(targets, index);
        const columnStart = loadInt(weights.columnStarts, target);
        const scores = quantizedRows + step * weights.rowBytes + (columnStart << 2);
        const column = weights.columns + target * columnBytes;
        let maxSum = i32.MIN_VALUE;
        for (let offset: usize = 0; offset < columnBytes; offset += MASK_BYTES) {
          const chunkBytes = min(columnBytes - offset, MASK_BYTES);
          const chunkMax = inline.always(findMaxSum(scores + offset, column + offset, chunkBytes));
          storeInt(CHUNK_MAXIMA, i32(offset / MASK_BYTES), chunkMax);
          maxSum = max(maxSum, chunkMax);
        }
        const threshold = maxSum - margin;
        if (threshold < MIN_THRESHOLD || edgesEnd > edgesLimit) return false;
        for (let offset: usize = 0; offset < columnBytes; offset += MASK_BYTES) {
          if (loadInt(CHUNK_MAXIMA, i32(offset / MASK_BYTES)) <= threshold) continue;
          let bits = inline.always(
            compareSums(scores + offset, column + offset, columnBytes - offset, threshold),
          );
          for (; bits; bits &= bits - 1, edgesEnd += 4) {
            const source = columnStart + i32(offset >> 2) + i32(ctz(bits));
            assert(source < stateCount);
            store<u32>(edgesEnd, (((step << STATE_BITS) | target) << STATE_BITS) | source);
            storeInt(sources, sourceCount, source);
            sourceCount += i32(loadInt(listedSteps, source) !== step);
            storeInt(listedSteps, source, step);
          }
        }
      }
      store<i16>(
        predecessors + ((startStep + step) << 1),
        sourceCount === 1 ? loadInt(sources, 0) : AMBIGUOUS,
      );
      const spareList = targets;
      targets = sources;
      sources = spareList;
      targetCount = sourceCount;
    }
    this.edgesEnd = edgesEnd;
    return true;
  }

  /**
   * Advances `model.scores` along the lattice that was just built. Step `t` adds row `rowIndices[t]` of `table` and,
   * if it has explicit edges, writes u16 backpointers to `backpointers + t × backpointerStride`.
   */
  rescoreLattice(
    table: usize,
    rowIndices: usize,
    startStep: i32,
    stepCount: i32,
    backpointers: usize,
    backpointerStride: usize,
  ): void {
    const weights = this.weights;
    const model = weights.model;
    const rowBytes = usize(model.stateCount) << 3;
    let previous = this.exactScores;
    let next = previous + rowBytes;
    memory.copy(previous, model.scores, rowBytes);
    for (let state = 0; state < model.stateCount; state++) storeFloat(model.scores, state, -Infinity);
    // The edges are popped, so steps ascend and each target's sources descend.
    let cursor = this.edgesEnd - 4;
    for (let step = 0; step < stepCount; step++) {
      const edgeStep = i32(load<u32>(cursor) >> (2 * STATE_BITS));
      if (step < edgeStep)
        rescorePath(weights, table, rowIndices + (step << 2), startStep + step, edgeStep - step, previous);
      step = edgeStep;
      if (step === stepCount - 1) next = model.scores;
      const emissions = table + loadInt(rowIndices, step) * rowBytes;
      let lastTarget = -1;
      let maxScore: f64 = 0;
      for (; cursor >= latticeEdges && i32(load<u32>(cursor) >> (2 * STATE_BITS)) === step; cursor -= 4) {
        const target = (load<i32>(cursor) >> STATE_BITS) & STATE_MASK;
        const source = load<i32>(cursor) & STATE_MASK;
        const column = weights.exactColumns + 2 * target * weights.columnBytes;
        const score =
          loadFloat(previous, source) + loadFloat(column, source - loadInt(weights.columnStarts, target));
        if (target === lastTarget && score < maxScore) continue;
        lastTarget = target;
        maxScore = score;
        storeFloat(next, target, score + loadFloat(emissions, target));
        store<u16>(backpointers + step * backpointerStride + (target << 1), source);
      }
      const spareRow = previous;
      previous = next;
      next = spareRow;
    }
  }
}

/** The margin of kernel.ts at `step` of the window, shifted past the hint bits. */
function getMargin(weights: QuantizedModel, step: i32): i32 {
  return (2 * step + (step >> 3) + 6) << weights.hintBitCount;
}

/**
 * Follows the hints back from the single node after `step` of the window, while each names the only candidate.
 * Only the load of a hint waits for the step before. Returns the step at which it stopped, or -1.
 */
function traceHints(weights: QuantizedModel, startStep: i32, step: i32): i32 {
  const rowBytes = weights.rowBytes;
  const columnBytes = weights.columnBytes;
  const hintMask = weights.hintMask;
  const margins = i32x4.splat(getMargin(weights, step));
  const minThresholds = i32x4.splat(weights.minQuantized + (MIN_THRESHOLD - MIN_QUANTIZED));
  const firstCursor = predecessors + (startStep << 1);
  let cursor = firstCursor + (step << 1);
  let scores = quantizedRows + step * rowBytes;
  let state = i32(load<u16>(cursor, 2));
  do {
    const column = weights.columns + state * columnBytes;
    state = loadInt(scores + rowBytes, state) & hintMask;
    const sums = i32x4.add(
      v128.load32_splat(scores + (state << 2)),
      v128.load32_splat(column + (state << 2)),
    );
    const thresholds = i32x4.sub(sums, margins);
    // Each candidate adds -1 to its lane, so the counts are all 0 only if the hinted source is the sole candidate.
    let counts = i32x4.add(
      v128.load(UNIT_VECTORS + ((state & 3) << 4)),
      i32x4.lt_s(thresholds, minThresholds),
    );
    counts = inline.always(countCandidates(counts, scores, column, thresholds));
    for (let offset = GROUP_BYTES; offset < columnBytes; offset += GROUP_BYTES)
      counts = inline.always(countCandidates(counts, scores + offset, column + offset, thresholds));
    if (v128.any_true(counts)) break;
    store<u16>(cursor, state);
    scores -= rowBytes;
    cursor -= 2;
  } while (cursor >= firstCursor);
  return i32(cursor - firstCursor) >> 1;
}

function countCandidates(counts: v128, scores: usize, column: usize, thresholds: v128): v128 {
  const lower = i32x4.gt_s(i32x4.add(v128.load(scores), v128.load(column)), thresholds);
  const upper = i32x4.gt_s(i32x4.add(v128.load(scores, 16), v128.load(column, 16)), thresholds);
  return i32x4.add(counts, i32x4.add(lower, upper));
}

/** Advances the single node's entry of `scores` over `stepCount` steps from `startStep` of the block, none with explicit edges. */
function rescorePath(
  weights: QuantizedModel,
  table: usize,
  rowIndex: usize,
  startStep: i32,
  stepCount: i32,
  scores: usize,
): void {
  const rowBytes = usize(weights.model.stateCount) << 3;
  const columnBytes = 2 * weights.columnBytes;
  const columns = weights.exactColumns;
  const end = rowIndex + (stepCount << 2);
  let cursor = predecessors + (startStep << 1);
  let source = i32(load<u16>(cursor));
  let score = loadFloat(scores, source);
  do {
    const target = i32(load<u16>(cursor, 2));
    score += loadFloat(columns + target * columnBytes, source);
    score += loadFloat(table + load<u32>(rowIndex) * rowBytes, target);
    source = target;
    cursor += 2;
    rowIndex += 4;
  } while (rowIndex < end);
  storeFloat(scores, source, score);
}
