// `log` of the library's math/functions.ts, with the same operations in the same order.

/** For c = point / 256: log c in two parts. */
const POINT_LOGS = memory.data(364 * 16, 64);
for (let point = 181; point < 364; point++) {
  const f = f64(point) / 256 - 1;
  const s = f / (2 + f);
  let series: f64 = 0;
  for (let n: f64 = 25; n > 1; n -= 2) series = s * s * (2 / n + series);
  const correction = s * (0.5 * f * f + series);
  const high = f64(f32(f - 0.5 * f * f + correction));
  store<f64>(POINT_LOGS + (point << 4), high);
  store<f64>(POINT_LOGS + (point << 4), f - 0.5 * f * f - high + correction, 8);
}

/** V8 rebuilds a vector constant at each use, but keeps one that it has loaded in a register. */
const CONSTANTS = memory.data<f64>([
  6755399441055744,
  0.6931471803691238,
  1.9082149292705877e-10,
  1.0 / 2,
  1.0 / 3,
  1.0 / 4,
  1.0 / 5,
  1.0 / 6,
  256,
  1e-300,
  3.402823669209385e38,
  128,
]);
/** The high word of √½, in a double's position. */
const SQRT_HALF_BITS = memory.data<i32>([0, 0x3fe6a09e]);

/**
 * Replaces each f64 from address `start` up to `end` with its natural log. With an odd count it also overwrites the
 * element at `end`. A value that is not positive and finite gives an arbitrary result.
 */
export function computeLogsInPlace(start: usize, end: usize): void {
  const sqrtHalfBits = v128.load64_splat(SQRT_HALF_BITS);
  const rounder = v128.load64_splat(CONSTANTS);
  const ln2High = v128.load64_splat(CONSTANTS, 8);
  const ln2Low = v128.load64_splat(CONSTANTS, 16);
  const half = v128.load64_splat(CONSTANTS, 24);
  const third = v128.load64_splat(CONSTANTS, 32);
  const quarter = v128.load64_splat(CONSTANTS, 40);
  const fifth = v128.load64_splat(CONSTANTS, 48);
  const sixth = v128.load64_splat(CONSTANTS, 56);
  for (let pair = start; pair < end; pair += 16) {
    let value = v128.load(pair);
    let exponentOffsets = f64x2.splat(0);
    // A tiny value is scaled by 2¹²⁸ first, so that it has an exponent.
    const isTiny = f64x2.lt(value, v128.load64_splat(CONSTANTS, 72));
    if (v128.any_true(isTiny)) {
      value = v128.bitselect(f64x2.mul(value, v128.load64_splat(CONSTANTS, 80)), value, isTiny);
      exponentOffsets = v128.and(v128.load64_splat(CONSTANTS, 88), isTiny);
    }
    // The high word of each lane is its exponent, with its sign.
    const exponents = i32x4.shr_s(i64x2.sub(value, sqrtHalfBits), 20);
    const k = f64x2.sub(
      f64x2.convert_low_i32x4_s(v128.shuffle<i32>(exponents, exponents, 1, 3, 1, 3)),
      exponentOffsets,
    );
    const mantissa = i64x2.sub(value, i64x2.shl(i64x2.shr_u(exponents, 32), 52));
    const scaled = f64x2.mul(mantissa, v128.load64_splat(CONSTANTS, 64));
    const point = f64x2.floor(f64x2.add(scaled, half));
    const indices = f64x2.add(point, rounder);
    const first = v128.load(POINT_LOGS + (usize(i32x4.extract_lane(indices, 0)) << 4));
    const second = v128.load(POINT_LOGS + (usize(i32x4.extract_lane(indices, 2)) << 4));
    const r = f64x2.div(f64x2.sub(scaled, point), point);
    const w = f64x2.mul(r, r);
    const inner = f64x2.sub(f64x2.sub(f64x2.mul(r, fifth), quarter), f64x2.mul(w, sixth));
    const series = f64x2.mul(w, f64x2.add(f64x2.sub(f64x2.mul(r, third), half), f64x2.mul(w, inner)));
    const high = f64x2.add(f64x2.mul(k, ln2High), v128.shuffle<f64>(first, second, 0, 2));
    const low = f64x2.add(f64x2.mul(k, ln2Low), v128.shuffle<f64>(first, second, 1, 3));
    v128.store(pair, f64x2.add(high, f64x2.add(r, f64x2.add(series, low))));
  }
}

/** 1, √2, ln 2, 2⁵² and 2⁵² + 1023, and then space for the ten coefficients of 2 atanh(s) / s. */
const LOG1P_CONSTANTS = memory.data<f64>([
  1,
  Math.SQRT2,
  Math.LN2,
  4503599627370496,
  4503599627371519,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
  0,
]);
for (let index = 0; index < 10; index++)
  store<f64>(LOG1P_CONSTANTS + (index << 3), 2 / f64(2 * index + 1), 40);

/**
 * Applies `log1pNonNegative` of the library's math/functions.ts from address `start` up to `end`, and uses as many
 * bytes after `end`. It has two loops, because the processor overlaps more iterations of a short dependency chain.
 */
export function computeLog1pInPlace(start: usize, end: usize): void {
  const one = loadConstant(0);
  for (let pair = start, scratch = end; pair < end; pair += 16, scratch += 16) {
    const x = v128.load(pair);
    const exponents = i64x2.shr_u(f64x2.mul(f64x2.add(x, one), loadConstant(1)), 52);
    const power = i64x2.shl(exponents, 52);
    // As the low bits of 2⁵², an exponent field becomes a number. 2⁵² + 1023 also removes its bias.
    v128.store(scratch, f64x2.sub(v128.or(exponents, loadConstant(3)), loadConstant(4)));
    v128.store(pair, f64x2.div(f64x2.add(x, f64x2.sub(one, power)), f64x2.add(x, f64x2.add(one, power))));
  }
  for (let pair = start, scratch = end; pair < end; pair += 16, scratch += 16) {
    const s = v128.load(pair);
    const w = f64x2.mul(s, s);
    const w2 = f64x2.mul(w, w);
    const w4 = f64x2.mul(w2, w2);
    const low = addProduct(sumTermPair(0, w), w2, sumTermPair(2, w));
    const high = addProduct(addProduct(sumTermPair(4, w), w2, sumTermPair(6, w)), w4, sumTermPair(8, w));
    v128.store(
      pair,
      addProduct(f64x2.mul(v128.load(scratch), loadConstant(2)), s, addProduct(low, w4, high)),
    );
  }
}

function loadConstant(index: i32): v128 {
  return v128.load64_splat(LOG1P_CONSTANTS + (index << 3));
}

function sumTermPair(index: i32, w: v128): v128 {
  return addProduct(loadConstant(index + 5), w, loadConstant(index + 6));
}

function addProduct(a: v128, b: v128, c: v128): v128 {
  return f64x2.add(a, f64x2.mul(b, c));
}
