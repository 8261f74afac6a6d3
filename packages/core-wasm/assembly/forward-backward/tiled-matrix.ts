// A matrix in tiles of target states. A tile has a row of weights for every source, or for each source that it lists.
// Invariant: the sums of padding lanes start from 1, so that they never count as an underflow, and nothing reads them.

import { MIN_PREDICTION } from '../../contract';
import { allocateFilled, allocateZeroed, loadFloat, loadInt } from '../memory';
import { Model } from '../model';
import { ENTRY_BYTES, SourceLists, TILE_VECTORS } from '../source-lists';
import { ForwardBackwardKernel } from './kernel';
import { Matrix } from './matrix';
import { accumulateTile1xN } from './tile';

/** Totals are accumulated this many steps at a time, so that the steps' rows stay in the L1 cache. */
const TOTALS_BLOCK_STEPS = 32;

export class TiledMatrix extends Matrix {
  /** The vectors in one tile. */
  vectorCount: i32;
  rowBytes: usize;
  /** `totals` has the same layout. */
  weights: usize = 0;
  initialSums: usize = 0;

  /** `lists` is null for a dense matrix. */
  constructor(
    model: Model,
    public lists: SourceLists | null,
    isTranspose: bool,
  ) {
    super();
    const stateCount = model.stateCount;
    this.vectorCount = lists ? TILE_VECTORS : max(model.tileVectorCount, TILE_VECTORS);
    this.rowBytes = usize(stateCount) << 3;
    const tileLaneCount = 2 * this.vectorCount;
    const laneCount = ((stateCount + tileLaneCount - 1) / tileLaneCount) * tileLaneCount;
    this.paddedRowBytes = usize(laneCount) << 3;
    this.weights = lists ? lists.rows : model.createTiledMatrix(stateCount, laneCount, tileLaneCount, 0);
    this.totalBytes = usize(lists ? lists.entryCount * tileLaneCount : stateCount * laneCount) << 3;
    if (!isTranspose) this.totals = allocateZeroed(this.totalBytes);
    this.initialSums = allocateFilled(laneCount, 1);
    memory.fill(this.initialSums, 0, this.rowBytes);
  }

  propagateRows(
    kernel: ForwardBackwardKernel,
    values: usize,
    stride: usize,
    rowIndex: usize,
    rowIndexStride: isize,
    stepCount: i32,
  ): i32 {
    assert(stride >= this.rowBytes);
    const vectorCount = this.vectorCount;
    if (this.lists)
      return inline.always(
        propagateTiles(this, TILE_VECTORS, true, kernel, values, stride, rowIndex, rowIndexStride, stepCount),
      );
    if (vectorCount === 4)
      return inline.always(
        propagateTiles(this, 4, false, kernel, values, stride, rowIndex, rowIndexStride, stepCount),
      );
    if (vectorCount === 5)
      return inline.always(
        propagateTiles(this, 5, false, kernel, values, stride, rowIndex, rowIndexStride, stepCount),
      );
    return inline.always(
      propagateTiles(this, 6, false, kernel, values, stride, rowIndex, rowIndexStride, stepCount),
    );
  }

  accumulateTotals(alphas: usize, ratios: usize, stepCount: i32): void {
    assert(this.totals !== 0);
    const vectorCount = this.vectorCount;
    for (; stepCount > 0; stepCount -= TOTALS_BLOCK_STEPS) {
      const blockStepCount = min(stepCount, TOTALS_BLOCK_STEPS);
      if (vectorCount === 4) inline.always(accumulateTileTotals(this, 4, alphas, ratios, blockStepCount));
      else if (vectorCount === 5)
        inline.always(accumulateTileTotals(this, 5, alphas, ratios, blockStepCount));
      else inline.always(accumulateTileTotals(this, 6, alphas, ratios, blockStepCount));
      alphas -= blockStepCount * this.rowBytes;
      ratios += blockStepCount * this.paddedRowBytes;
    }
  }

  getEdgeTotal(edge: i32, source: i32, target: i32): f64 {
    const lists = this.lists;
    if (lists) return loadFloat(this.totals, loadInt(lists.edgeIndices, edge));
    const laneCount = 2 * this.vectorCount;
    return loadFloat(
      this.totals,
      ((target / laneCount) * i32(this.rowBytes >> 3) + source) * laneCount + (target % laneCount),
    );
  }
}

function propagateTiles(
  matrix: TiledMatrix,
  vectorCount: i32,
  isIndirect: bool,
  kernel: ForwardBackwardKernel,
  values: usize,
  stride: usize,
  rowIndex: usize,
  rowIndexStride: isize,
  stepCount: i32,
): i32 {
  const rowBytes = matrix.rowBytes;
  const paddedRowBytes = matrix.paddedRowBytes;
  const initialSums = matrix.initialSums;
  const lists = changetype<SourceLists>(matrix.lists);
  for (
    let step = 0, products = kernel.products;
    step < stepCount;
    step++, rowIndex += rowIndexStride, values += stride, products += paddedRowBytes
  ) {
    const emissions = kernel.emissionProbabilities + load<u32>(rowIndex) * rowBytes;
    let hasUnderflow = 0;
    let cursor = isIndirect ? lists.list : values;
    for (
      let offset: usize = 0, tile = 0, weights = matrix.weights;
      offset < paddedRowBytes;
      offset += vectorCount << 4, tile++
    ) {
      const end = isIndirect ? usize(loadInt(lists.listEnds, tile)) : values + rowBytes;
      const minima = inline.always(
        accumulateTile1xN(
          vectorCount,
          isIndirect,
          true,
          cursor,
          end,
          8,
          values,
          weights,
          vectorCount << 4,
          initialSums + offset,
          products + offset,
          emissions + offset,
          values + stride + offset,
        ),
      );
      hasUnderflow |= i64x2.bitmask(f64x2.lt(minima, f64x2.splat(MIN_PREDICTION)));
      weights += (end - cursor) * (vectorCount << 1);
      if (isIndirect) cursor = end;
    }
    if (hasUnderflow && rowIndexStride > 0 && !kernel.resolveUnderflow(products, emissions, values + stride))
      return step;
  }
  return stepCount;
}

/** The same tile loop, over steps in place of sources. */
function accumulateTileTotals(
  matrix: TiledMatrix,
  vectorCount: i32,
  alphas: usize,
  ratios: usize,
  stepCount: i32,
): void {
  const rowBytes = matrix.rowBytes;
  const paddedRowBytes = matrix.paddedRowBytes;
  const lists = matrix.lists;
  let totals = matrix.totals;
  let cursor = lists ? lists.list : 0;
  for (let offset: usize = 0, tile = 0; offset < paddedRowBytes; offset += vectorCount << 4, tile++) {
    if (!lists) cursor = 0;
    for (
      const end = lists ? usize(loadInt(lists.listEnds, tile)) : rowBytes;
      cursor < end;
      cursor += ENTRY_BYTES, totals += vectorCount << 4
    ) {
      const sourceAlpha = alphas + (lists ? load<usize>(cursor) : cursor);
      inline.always(
        accumulateTile1xN(
          vectorCount,
          false,
          false,
          sourceAlpha,
          sourceAlpha - stepCount * rowBytes,
          -isize(rowBytes),
          0,
          ratios + offset,
          paddedRowBytes,
          totals,
          totals,
          0,
          0,
        ),
      );
    }
  }
}
