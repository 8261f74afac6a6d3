// A dense model with enough states that skipping sources saves time (see pruning.ts). Each target starts from its
// self-transition, so a source's bound needs only its maximum weight to another state. All tiles share one lower bound.
// Invariant: a source is skipped only if its bound does not exceed that lower bound.

import { loadPairSum, reduceMin } from '../lanes';
import { allocateLogZeros, allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from '../memory';
import { Model } from '../model';
import { ENTRY_BYTES } from '../source-lists';
import { DenseMatrixKernel } from './dense-matrix';
import { clampBeamWidth, findMaxBound, selectSources } from './pruning';
import { relaxTile, SourceLayout } from './tile';

/** Finding bounds and lists costs about as much as applying this many sources. */
const OVERHEAD_SOURCES = 12;
/** A matrix that exceeds the cache is applied in batches of as many rows as the processor can prefetch. */
const CACHED_STATES = 256;
const BATCH_SOURCES = 16;

export class PrunedDenseKernel extends DenseMatrixKernel {
  /** A row for each source. Tiles would scatter a source over many pages, and the processor could not prefetch it. */
  private outgoing: usize = 0;
  private selfLoopWeights: usize = 0;
  private maxOutgoingWeights: usize = 0;
  private selectionMasks: usize = 0;
  private zeros: usize = 0;
  private allSources: usize = 0;
  private selected: usize = 0;
  /** The distance from the maximum bound down to the first round's threshold. It affects only speed. */
  private beamWidth: f64 = 0.1;

  constructor(model: Model) {
    super(model, max(model.tileVectorCount, 4));
    // An odd number of cache lines, so that the rows of a batch do not all fall into one set of the cache.
    const rowLaneCount = (((this.laneCount + 7) >> 3) | 1) << 3;
    this.outgoing = model.createTiledMatrix(model.stateCount, rowLaneCount, rowLaneCount);
    this.isPruning = true;
    this.selfLoopWeights = allocateLogZeros(this.laneCount);
    this.maxOutgoingWeights = allocateLogZeros(this.laneCount + 8);
    this.selectionMasks = allocateZeroed(this.laneCount);
    this.zeros = allocateZeroed(this.historyStride);
    this.allSources = allocateZeroed(this.laneCount * ENTRY_BYTES);
    this.selected = allocateZeroed(this.laneCount * ENTRY_BYTES);
    for (let target = 0; target < model.stateCount; target++) {
      storeInt(this.allSources, 2 * target, target << 3);
      storeInt(this.allSources, 2 * target + 1, (target * rowLaneCount) << 3);
      for (
        let edge = loadInt(model.rowOffsets, target);
        edge < loadInt(model.rowOffsets, target + 1);
        edge++
      ) {
        const source = loadInt(model.sources, edge);
        const weight = loadFloat(model.weights, edge);
        if (source === target) storeFloat(this.selfLoopWeights, target, weight);
        else if (weight > loadFloat(this.maxOutgoingWeights, source))
          storeFloat(this.maxOutgoingWeights, source, weight);
      }
    }
  }

  computeRows(table: usize, rowIndices: usize, previous: usize, stepCount: i32): void {
    const end = this.allSources + this.model.stateCount * ENTRY_BYTES;
    for (let row = 0; row < stepCount; row++, previous += this.historyStride) {
      this.seedNextRow(previous);
      this.applySources(
        this.allSources,
        end,
        previous,
        table + (usize(loadInt(rowIndices, row) * this.model.columnCount) << 3),
      );
    }
  }

  computePrunedRow(previous: usize, emissions: usize): f32 {
    const selected = this.selected;
    this.seedNextRow(previous);
    const threshold = findMaxBound(previous, this.maxOutgoingWeights, this.historyStride) - this.beamWidth;
    const firstRoundEnd = this.selectEntries(previous, threshold, false);
    this.applySources(selected, firstRoundEnd, previous, this.zeros);
    const lowerBound = this.findMinScore(previous + this.historyStride);
    const secondRoundEnd = lowerBound < threshold ? this.selectEntries(previous, lowerBound, true) : selected;
    this.applySources(selected, secondRoundEnd, previous, emissions);
    // A narrow beam gives a weak lower bound, and a wide one applies unnecessary sources.
    this.beamWidth = clampBeamWidth(this.beamWidth * (secondRoundEnd > firstRoundEnd ? 1.06 : 0.96));
    return (
      f32(OVERHEAD_SOURCES + i32(firstRoundEnd - selected + secondRoundEnd - selected) / ENTRY_BYTES) /
      f32(this.model.stateCount)
    );
  }

  /** Starts the row after `previous` from the self-transitions. */
  private seedNextRow(previous: usize): void {
    const byteCount = this.historyStride;
    const selfLoopWeights = this.selfLoopWeights;
    for (let offset: usize = 0; offset < byteCount; offset += 16)
      v128.store(previous + byteCount + offset, loadPairSum(previous + offset, selfLoopWeights + offset));
  }

  private findMinScore(scores: usize): f64 {
    const lastAddress = scores + (usize(this.model.stateCount - 1) << 3);
    let minima = v128.load64_splat(lastAddress);
    for (; scores < lastAddress; scores += 16) minima = f64x2.pmin(minima, v128.load(scores));
    return reduceMin(minima);
  }

  /** Returns the end of the selected entries. */
  private selectEntries(previous: usize, threshold: f64, isSecondRound: bool): usize {
    return selectSources(
      previous,
      this.maxOutgoingWeights,
      usize(this.model.stateCount) << 3,
      threshold,
      isSecondRound,
      this.selectionMasks,
      this.allSources,
      this.selected,
    );
  }

  /** Applies a list of sources to the row after `previous`, and then adds `addends`. */
  private applySources(list: usize, end: usize, previous: usize, addends: usize): void {
    const vectorCount = this.tileVectorCount;
    const batchBytes = (this.model.stateCount > CACHED_STATES ? BATCH_SOURCES : CACHED_STATES) * ENTRY_BYTES;
    do {
      const batchEnd = min(list + batchBytes, end);
      const batchAddends = batchEnd === end ? addends : this.zeros;
      if (vectorCount === 4) inline.always(this.relaxTiles(4, list, batchEnd, previous, batchAddends));
      else if (vectorCount === 5) inline.always(this.relaxTiles(5, list, batchEnd, previous, batchAddends));
      else inline.always(this.relaxTiles(6, list, batchEnd, previous, batchAddends));
      list = batchEnd;
    } while (list < end);
  }

  private relaxTiles(vectorCount: i32, list: usize, end: usize, previous: usize, addends: usize): void {
    const byteCount = this.historyStride;
    const outgoing = this.outgoing;
    for (let offset: usize = 0, next = previous + byteCount; offset < byteCount; offset += vectorCount << 4) {
      inline.always(
        relaxTile(
          vectorCount,
          SourceLayout.Selected,
          list,
          end,
          previous,
          outgoing + offset,
          next + offset,
          addends + offset,
          next + offset,
        ),
      );
    }
  }
}
