// The inner loop of the dense and banded matrices, for products and for expected counts. A tile is 8 to 12 adjacent
// lanes, whose accumulators stay in registers.

import { ENTRY_BYTES } from '../source-lists';

/**
 * Writes `initialSums + Σ value × row` to `sums`, for one tile of `vectorCount` × 2 lanes.
 * Call it through `inline.always` with the first three arguments constant, so that their tests compile away.
 * @param isIndirect Whether `cursor` points to byte offsets into `values`, and not to the values themselves.
 * @param isScaled Whether to also write `sums ⊙ emissions` to `scaledSums`, and return the lane-wise minimum of `sums`.
 * @param cursor Runs up to `end`, by `valueStride` bytes unless `isIndirect`.
 * @param firstRow The first value's row. The others follow, `rowStride` bytes apart.
 */
export function accumulateTile1xN(
  vectorCount: i32,
  isIndirect: bool,
  isScaled: bool,
  cursor: usize,
  end: usize,
  valueStride: isize,
  values: usize,
  firstRow: usize,
  rowStride: usize,
  initialSums: usize,
  sums: usize,
  emissions: usize,
  scaledSums: usize,
): v128 {
  assert(vectorCount >= 4 && vectorCount <= 6);
  let sum0 = v128.load(initialSums, 0);
  let sum1 = v128.load(initialSums, 16);
  let sum2 = v128.load(initialSums, 32);
  let sum3 = v128.load(initialSums, 48);
  let sum4 = vectorCount > 4 ? v128.load(initialSums, 64) : sum0;
  let sum5 = vectorCount > 5 ? v128.load(initialSums, 80) : sum0;
  for (
    let row = firstRow;
    cursor !== end;
    cursor += isIndirect ? ENTRY_BYTES : valueStride, row += rowStride
  ) {
    const value = v128.load64_splat(isIndirect ? values + load<u32>(cursor) : cursor);
    sum0 = f64x2.add(sum0, f64x2.mul(value, v128.load(row, 0)));
    sum1 = f64x2.add(sum1, f64x2.mul(value, v128.load(row, 16)));
    sum2 = f64x2.add(sum2, f64x2.mul(value, v128.load(row, 32)));
    sum3 = f64x2.add(sum3, f64x2.mul(value, v128.load(row, 48)));
    if (vectorCount > 4) sum4 = f64x2.add(sum4, f64x2.mul(value, v128.load(row, 64)));
    if (vectorCount > 5) sum5 = f64x2.add(sum5, f64x2.mul(value, v128.load(row, 80)));
  }
  let minima = sum0;
  minima = inline.always(storeSum(isScaled, sum0, minima, 0, sums, emissions, scaledSums));
  minima = inline.always(storeSum(isScaled, sum1, minima, 16, sums, emissions, scaledSums));
  minima = inline.always(storeSum(isScaled, sum2, minima, 32, sums, emissions, scaledSums));
  minima = inline.always(storeSum(isScaled, sum3, minima, 48, sums, emissions, scaledSums));
  if (vectorCount > 4)
    minima = inline.always(storeSum(isScaled, sum4, minima, 64, sums, emissions, scaledSums));
  if (vectorCount > 5)
    minima = inline.always(storeSum(isScaled, sum5, minima, 80, sums, emissions, scaledSums));
  return minima;
}

/** Returns the updated `minima`. */
function storeSum(
  isScaled: bool,
  sum: v128,
  minima: v128,
  offset: usize,
  sums: usize,
  emissions: usize,
  scaledSums: usize,
): v128 {
  if (isScaled) v128.store(scaledSums + offset, f64x2.mul(sum, v128.load(emissions + offset)));
  v128.store(sums + offset, sum);
  return isScaled ? f64x2.pmin(minima, sum) : minima;
}
