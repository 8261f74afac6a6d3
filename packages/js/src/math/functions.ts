// Logarithms and exponentials in basic arithmetic, which IEEE 754 fixes to the last bit. `Math.log` and
// `Math.exp` differ between runtimes, and one bit can change the result of a tie. Both are accurate to 2 ulps.

/** ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

// Each function closes over its tables, which V8 then treats as constants. A bundler makes a module's `const` a `var`.
export const log = /* @__PURE__ */ createLog();
export const exp = /* @__PURE__ */ createExp();
export const log1pNonNegative = /* @__PURE__ */ createLog1p();

/** log(2ᵏc(1 + r)) = k ln 2 + log c + log(1 + r), where c is a multiple of 1/256 and |r| < 0.003. The core's `logarithms.ts` has the same operations. */
function createLog(): (value: number) => number {
  const [ln2High, ln2Low] = [LN2_HIGH, LN2_LOW];
  const powers = createPowersOfTwo();
  // One double and its two words, in the little-endian order of every platform that runs V8, WebKit or Gecko.
  const double = new Float64Array(1);
  const words = new Int32Array(double.buffer);
  // log c in two parts, of which the first has few bits. With f = c − 1, it is 2 atanh(f / (2 + f)).
  const pointLogs = new Float64Array(2 * 364).map((_, index) => {
    const f = (index >> 1) / 256 - 1;
    const s = f / (2 + f);
    let series = 0;
    for (let n = 25; n > 1; n -= 2) series = s * s * (2 / n + series);
    const correction = s * (0.5 * f * f + series);
    const high = Math.fround(f - 0.5 * f * f + correction);
    return index % 2 ? f - 0.5 * f * f - high + correction : high;
  });

  return (value) => {
    if (!(value > 0 && value < Infinity)) return value === 0 ? -Infinity : value > 0 ? value : NaN;
    // A tiny value is scaled by 2¹²⁸ first, so that it has an exponent and the table has its inverse.
    const isTiny = value < 1e-300;
    double[0] = isTiny ? value * 3.402823669209385e38 : value;
    // 0x3fe6a09e is the high word of √½.
    const exponent = (words[1] - 0x3fe6a09e) >> 20;
    const k = isTiny ? exponent - 128 : exponent;
    const scaled = double[0] * powers[1031 - exponent];
    const point = (scaled + 0.5) | 0;
    const r = (scaled - point) / point;
    const w = r * r;
    const series = w * (r * (1 / 3) - 1 / 2 + w * (r * (1 / 5) - 1 / 4 - w * (1 / 6)));
    return k * ln2High + pointLogs[2 * point] + (r + (series + (k * ln2Low + pointLogs[2 * point + 1])));
  };
}

/** exp(k ln 2 / 256 + r) = 2^(k / 256) exp(r), where |r| < 0.0014. The core's `exponentials.ts` has the same operations. */
function createExp(): (value: number) => number {
  const [unitHigh, unitLow] = [LN2_HIGH / 256, LN2_LOW / 256];
  // Adding and then subtracting 1.5 × 2⁵² rounds to an integer.
  const rounder = 6755399441055744;
  const powers = createPowersOfTwo();
  const roots = new Float64Array(256).map((_, root) => {
    let sum = 1;
    for (let n = 20; n > 0; n--) sum = 1 + (sum * (root * (Math.LN2 / 256))) / n;
    return sum;
  });

  return (value) => {
    // Below this the result would be subnormal.
    if (value < -708) return 0;
    const k = value * (256 * Math.LOG2E) + rounder - rounder;
    if (!(k < 1024 * 256)) return value * Infinity;
    const r = value - k * unitHigh - k * unitLow;
    const w = r * r;
    const scale = roots[k & 255] * powers[1023 + (k >> 8)];
    return scale + scale * (r + w * (1 / 2 + r * (1 / 6) + w * (1 / 24)));
  };
}

/**
 * For x from 0 to 1e307, log(1 + x) = k ln 2 + 2 atanh(s), where s = (1 + x − 2ᵏ) / (1 + x + 2ᵏ) and |s| < 0.172. It
 * reads no table, so it vectorizes well. The core's `logarithms.ts` has the same operations.
 */
function createLog1p(): (x: number) => number {
  const double = new Float64Array(1);
  const words = new Int32Array(double.buffer);
  return (x) => {
    double[0] = (x + 1) * Math.SQRT2;
    const exponent = words[1] >> 20;
    words[0] = 0;
    words[1] = exponent << 20;
    const s = (x + (1 - double[0])) / (x + (1 + double[0]));
    const w = s * s;
    const w2 = w * w;
    const w4 = w2 * w2;
    const low = 2 + w * (2 / 3) + w2 * (2 / 5 + w * (2 / 7));
    const high = 2 / 9 + w * (2 / 11) + w2 * (2 / 13 + w * (2 / 15)) + w4 * (2 / 17 + w * (2 / 19));
    return (exponent - 1023) * Math.LN2 + s * (low + w4 * high);
  };
}

/** 2^(k − 1023). */
function createPowersOfTwo(): Float64Array {
  const words = new Int32Array(2 * 2047);
  for (let field = 1; field < 2047; field++) words[2 * field + 1] = field << 20;
  return new Float64Array(words.buffer);
}

/** log(1 + x), accurate even where 1 + x rounds most of x away. */
export function log1p(x: number): number {
  const rounded = 1 + x;
  return rounded === 1 || rounded === Infinity ? x : log(rounded) * (x / (rounded - 1));
}
