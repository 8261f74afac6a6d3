import { swapLanes } from './lanes';
import { storeFloat } from './memory';

/** 2^(j / 256), computed as in the library's math/functions.ts. */
const ROOTS_OF_TWO = memory.data(256 * 8, 64);
for (let root = 0; root < 256; root++) {
  let sum: f64 = 1;
  for (let n = 20; n > 0; n--) sum = 1 + (sum * (root * (Math.LN2 / 256))) / n;
  storeFloat(ROOTS_OF_TWO, root, sum);
}

/** V8 rebuilds a vector constant at each use, but keeps one that it has loaded in a register. */
const CONSTANTS = memory.data<f64>([
  256 * Math.LOG2E,
  6755399441055744,
  0.6931471803691238 / 256,
  1.9082149292705877e-10 / 256,
  -708,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  -f64.MAX_VALUE,
]);

/**
 * For `rowCount` rows of `scores`, writes exp(score − rowMax) to `probabilities` and
 * rowMax + `logOffset` to `logScales`. It may overwrite the element after the last probability.
 */
export function exponentiateRows(
  scores: usize,
  rowBytes: usize,
  rowCount: i32,
  logOffset: f64,
  probabilities: usize,
  logScales: usize,
): void {
  assert(rowBytes > 0);
  // A finite rowMax keeps a row of -Infinity from becoming NaN.
  const minRowMax = v128.load64_splat(CONSTANTS, 64);
  const end = probabilities + rowCount * rowBytes;
  for (let result = probabilities; result < end; result += rowBytes, scores += rowBytes, logScales += 8) {
    const lastPair = v128.load(scores + rowBytes - (rowBytes > 8 ? 16 : 8));
    let maxima = f64x2.pmax(minRowMax, rowBytes > 8 ? lastPair : v128.load64_splat(scores));
    for (let offset: usize = 0; offset + 16 < rowBytes; offset += 16)
      maxima = f64x2.pmax(maxima, v128.load(scores + offset));
    const rowMax = f64x2.pmax(maxima, swapLanes(maxima));
    for (let offset: usize = 0; offset + 16 < rowBytes; offset += 16)
      v128.store(result + offset, f64x2.sub(v128.load(scores + offset), rowMax));
    if (rowBytes > 8) v128.store(result + rowBytes - 16, f64x2.sub(lastPair, rowMax));
    else v128.store64_lane(result, f64x2.sub(lastPair, rowMax), 0);
    store<f64>(logScales, f64x2.extract_lane(rowMax, 0) + logOffset);
  }
  exponentiateInPlace(probabilities, end);
}

/**
 * Replaces each f64 from address `start` up to `end` with its exponential. With an odd count it also overwrites the
 * element at `end`. Values must be at most 709; those below -708, and NaN, give 0.
 * The operations are those of `exp` in the library's math/functions.ts, in the same order.
 */
export function exponentiateInPlace(start: usize, end: usize): void {
  inline.always(exponentiatePairs<f64>(start, end, false, 0, f64x2.splat(0)));
}

const LAST_PAIR = memory.data<f64>([0, -Infinity]);

/** Returns Σ exp(score − `shift`) over `count` float32 or float64 scores. Even and odd indices are summed separately. */
export function sumExponentials<T>(scores: usize, count: i32, shift: f64): f64 {
  const pairsEnd = scores + usize(count & ~1) * sizeof<T>();
  let sums = inline.always(exponentiatePairs<T>(scores, pairsEnd, true, shift, f64x2.splat(0)));
  if (count & 1) {
    store<f64>(LAST_PAIR, f64(load<T>(pairsEnd)));
    sums = exponentiatePairs<f64>(LAST_PAIR, LAST_PAIR + 16, true, shift, sums);
  }
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/** With `accumulates`, returns `sums` + Σ exp(pair − `shift`) over [start, end). Otherwise stores exp(pair) in place. */
function exponentiatePairs<T>(start: usize, end: usize, accumulates: bool, shift: f64, sums: v128): v128 {
  const shifts = f64x2.splat(shift);
  const inverseUnit = v128.load64_splat(CONSTANTS);
  const rounder = v128.load64_splat(CONSTANTS, 8);
  const unitHigh = v128.load64_splat(CONSTANTS, 16);
  const unitLow = v128.load64_splat(CONSTANTS, 24);
  const underflow = v128.load64_splat(CONSTANTS, 32);
  const half = v128.load64_splat(CONSTANTS, 40);
  const sixth = v128.load64_splat(CONSTANTS, 48);
  const twentyFourth = v128.load64_splat(CONSTANTS, 56);
  for (let address = start; address < end; address += 2 * sizeof<T>()) {
    const pair = sizeof<T>() === 4 ? f64x2.promote_low_f32x4(v128.load64_zero(address)) : v128.load(address);
    const value = accumulates ? f64x2.sub(pair, shifts) : pair;
    const shifted = f64x2.add(f64x2.mul(value, inverseUnit), rounder);
    const k = f64x2.sub(shifted, rounder);
    const r = f64x2.sub(f64x2.sub(value, f64x2.mul(k, unitHigh)), f64x2.mul(k, unitLow));
    const w = f64x2.mul(r, r);
    const series = f64x2.add(
      r,
      f64x2.mul(w, f64x2.add(f64x2.add(half, f64x2.mul(r, sixth)), f64x2.mul(w, twentyFourth))),
    );
    // The low bits of `shifted` are k: a byte that picks the root, and above it what to add to the root's exponent.
    const low = v128.load64_zero(ROOTS_OF_TWO + (usize(i8x16.extract_lane_u(shifted, 0)) << 3));
    const roots = v128.load64_lane(ROOTS_OF_TWO + (usize(i8x16.extract_lane_u(shifted, 8)) << 3), low, 1);
    const scale = i64x2.add(roots, i64x2.shl(i64x2.shr_u(shifted, 8), 52));
    const result = v128.and(f64x2.add(scale, f64x2.mul(scale, series)), f64x2.ge(value, underflow));
    if (accumulates) sums = f64x2.add(sums, result);
    else v128.store(address, result);
  }
  return sums;
}
