// The loops of the library's kernels/scalar/statistics.ts, with the same operations in the same order. Arrays are byte
// addresses of f64: `values` is steps × dimensions, and `weights` is steps × states.

import { SCATTER_BATCH_STEPS } from '../../contract';
import { statisticsArena } from '../memory';

/** The address of `STATISTICS_ARENA_BYTES` bytes for the arguments of these loops. */
export function getStatisticsArenaAddress(): usize {
  return statisticsArena;
}

/**
 * For one column and four consecutive states, sums w, w d and w d² over the steps at which the value is not NaN.
 * @param tile Input: the four centers. Output: the three sums, four states each.
 */
export function sumMoments4(
  values: usize,
  dimensions: i32,
  weights: usize,
  stateCount: i32,
  stepCount: i32,
  tile: usize,
): void {
  const valueBytes = usize(dimensions) << 3;
  const weightBytes = usize(stateCount) << 3;
  const center0 = v128.load(tile);
  const center1 = v128.load(tile, 16);
  let weightSum0 = f64x2.splat(0);
  let weightSum1 = f64x2.splat(0);
  let deviationSum0 = f64x2.splat(0);
  let deviationSum1 = f64x2.splat(0);
  let squareSum0 = f64x2.splat(0);
  let squareSum1 = f64x2.splat(0);
  for (
    const end = values + stepCount * valueBytes;
    values < end;
    values += valueBytes, weights += weightBytes
  ) {
    if (Number.isNaN(load<f64>(values))) continue;
    const value = v128.load64_splat(values);
    const deviation0 = f64x2.sub(value, center0);
    const deviation1 = f64x2.sub(value, center1);
    const weight0 = v128.load(weights);
    const weight1 = v128.load(weights, 16);
    const weighted0 = f64x2.mul(weight0, deviation0);
    const weighted1 = f64x2.mul(weight1, deviation1);
    weightSum0 = f64x2.add(weightSum0, weight0);
    weightSum1 = f64x2.add(weightSum1, weight1);
    deviationSum0 = f64x2.add(deviationSum0, weighted0);
    deviationSum1 = f64x2.add(deviationSum1, weighted1);
    squareSum0 = f64x2.add(squareSum0, f64x2.mul(weighted0, deviation0));
    squareSum1 = f64x2.add(squareSum1, f64x2.mul(weighted1, deviation1));
  }
  v128.store(tile, weightSum0, 0);
  v128.store(tile, weightSum1, 16);
  v128.store(tile, deviationSum0, 32);
  v128.store(tile, deviationSum1, 48);
  v128.store(tile, squareSum0, 64);
  v128.store(tile, squareSum1, 80);
}

/**
 * For one state, sums the lower triangle of w (1, d)(1, d)ᵀ over the steps at which w is not 0.
 * @param order `dimensions` + 1, rounded up to a multiple of four.
 * @param scatter Output: `order` × `order`. The 2 × `SCATTER_BATCH_STEPS` × `order` + 2 elements after it are scratch space.
 */
export function sumScatter4x4(
  values: usize,
  dimensions: i32,
  weights: usize,
  stateCount: i32,
  stepCount: i32,
  center: usize,
  order: i32,
  scatter: usize,
): void {
  assert(order % 4 === 0 && order > dimensions);
  const valueBytes = usize(dimensions) << 3;
  const rowBytes = usize(order) << 3;
  // A step of the batch is w (1, d) followed by (1, d).
  const batch = scatter + order * rowBytes;
  const batchLimit = batch + 2 * SCATTER_BATCH_STEPS * rowBytes;
  memory.fill(scatter, 0, batchLimit - scatter);
  for (const end = values + stepCount * valueBytes; values < end; ) {
    let batchEnd = batch;
    for (; values < end && batchEnd < batchLimit; values += valueBytes, weights += usize(stateCount) << 3) {
      if (load<f64>(weights) === 0) continue;
      const weight = v128.load64_splat(weights);
      for (let offset: usize = 0; offset < valueBytes; offset += 16) {
        const deviations = f64x2.sub(v128.load(values + offset), v128.load(center + offset));
        v128.store(batchEnd + offset, f64x2.mul(weight, deviations), 8);
        v128.store(batchEnd + rowBytes + offset, deviations, 8);
      }
      v128.store64_lane(batchEnd, weight, 0);
      store<f64>(batchEnd + rowBytes, 1);
      batchEnd += 2 * rowBytes;
    }
    for (let row: usize = 0; row < rowBytes; row += 32)
      for (let column: usize = 0; column <= row; column += 32)
        addOuterProducts4x4(
          batch + row,
          batchEnd,
          rowBytes + column - row,
          rowBytes,
          scatter + row * order + column,
        );
  }
}

/** Adds, for each step from `rows` up to `end`, four weighted deviations times the four that are `columnOffset` after them. */
function addOuterProducts4x4(
  rows: usize,
  end: usize,
  columnOffset: usize,
  rowBytes: usize,
  tile: usize,
): void {
  let left0 = v128.load(tile);
  let right0 = v128.load(tile, 16);
  let left1 = v128.load(tile + rowBytes);
  let right1 = v128.load(tile + rowBytes, 16);
  let left2 = v128.load(tile + 2 * rowBytes);
  let right2 = v128.load(tile + 2 * rowBytes, 16);
  let left3 = v128.load(tile + 3 * rowBytes);
  let right3 = v128.load(tile + 3 * rowBytes, 16);
  for (; rows < end; rows += 2 * rowBytes) {
    const left = v128.load(rows + columnOffset);
    const right = v128.load(rows + columnOffset, 16);
    const row0 = v128.load64_splat(rows);
    left0 = f64x2.add(left0, f64x2.mul(row0, left));
    right0 = f64x2.add(right0, f64x2.mul(row0, right));
    const row1 = v128.load64_splat(rows, 8);
    left1 = f64x2.add(left1, f64x2.mul(row1, left));
    right1 = f64x2.add(right1, f64x2.mul(row1, right));
    const row2 = v128.load64_splat(rows, 16);
    left2 = f64x2.add(left2, f64x2.mul(row2, left));
    right2 = f64x2.add(right2, f64x2.mul(row2, right));
    const row3 = v128.load64_splat(rows, 24);
    left3 = f64x2.add(left3, f64x2.mul(row3, left));
    right3 = f64x2.add(right3, f64x2.mul(row3, right));
  }
  v128.store(tile, left0);
  v128.store(tile, right0, 16);
  v128.store(tile + rowBytes, left1);
  v128.store(tile + rowBytes, right1, 16);
  v128.store(tile + 2 * rowBytes, left2);
  v128.store(tile + 2 * rowBytes, right2, 16);
  v128.store(tile + 3 * rowBytes, left3);
  v128.store(tile + 3 * rowBytes, right3, 16);
}
