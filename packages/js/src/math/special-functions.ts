// The normalizing constants of distributions. They use only basic arithmetic, `log` and `exp`, so they give the same bits
// in every runtime.

import { log, log1p } from './functions.js';

export const HALF_LOG_TWO_PI = 0.9189385332046728;

/** From here on, Stirling's series is accurate to 2 ulps. */
const MIN_STIRLING_ARGUMENT = 16;

/** log Γ(x) for x > 0, so that log n! = logGamma(n + 1). */
export function computeLogGamma(value: number): number {
  let x = value;
  let product = 1;
  for (; x < MIN_STIRLING_ARGUMENT; x++) product *= x;
  return (
    (x - 0.5) * log(x) -
    x +
    0.9189385332046728 +
    computeStirlingSeries(x) -
    (product === 1 ? 0 : log(product))
  );
}

const TABULATED_FACTORIAL_COUNT = 2 ** 13;
const logFactorials = [0, 0];

export function computeLogFactorial(count: number): number {
  if (count >= TABULATED_FACTORIAL_COUNT) return computeLogGamma(count + 1);
  while (logFactorials.length <= count) logFactorials.push(computeLogGamma(logFactorials.length + 1));
  return logFactorials[count];
}

/**
 * Returns a function of an index and n: log Γ(x + n) − log Γ(x) − n log x for x = `bases[index]`. It avoids the
 * cancellation that a large x would cause.
 */
export function createLogPochhammerRatio(bases: Float64Array): (index: number, n: number) => number {
  const logBases = bases.map(log);
  const baseTerms = bases.map((x) =>
    x < MIN_STIRLING_ARGUMENT ? computeLogGamma(x) : computeStirlingSeries(x),
  );
  return (index, n) => {
    const x = bases[index];
    if (x < MIN_STIRLING_ARGUMENT) return computeLogGamma(x + n) - baseTerms[index] - n * logBases[index];
    return (x + n - 0.5) * log1p(n / x) - n + (computeStirlingSeries(x + n) - baseTerms[index]);
  };
}

export function computeLogPochhammerRatio(x: number, n: number): number {
  return createLogPochhammerRatio(Float64Array.of(x))(0, n);
}

/** x log x − x − log Γ(x), without the cancellation that a large x would cause. */
export function computeLogGammaRemainder(x: number): number {
  if (x < MIN_STIRLING_ARGUMENT) return x * log(x) - x - computeLogGamma(x);
  return 0.5 * log(x) - HALF_LOG_TWO_PI - computeStirlingSeries(x);
}

/** log B(a, b) = log Γ(a) + log Γ(b) − log Γ(a + b). */
export function computeLogBeta(a: number, b: number): number {
  const smaller = Math.min(a, b);
  const larger = Math.max(a, b);
  return computeLogGamma(smaller) - smaller * log(larger) - computeLogPochhammerRatio(larger, smaller);
}

/** From here on, the asymptotic series of I₀ reaches a term below 1e-17 before it diverges. */
const MIN_ASYMPTOTIC_BESSEL_ARGUMENT = 22;

/** log I₀(x) − x for x ≥ 0, where I₀ is the modified Bessel function of the first kind. */
export function computeLogScaledBesselI0(x: number): number {
  const isAsymptotic = x >= MIN_ASYMPTOTIC_BESSEL_ARGUMENT;
  let tail = 0;
  for (let k = 1, term = 1; term > 1e-17 * (1 + tail); k++) {
    term *= isAsymptotic ? ((2 * k - 1) * (2 * k - 1)) / (8 * k * x) : (x * x) / (4 * k * k);
    tail += term;
  }
  return log1p(tail) - (isAsymptotic ? HALF_LOG_TWO_PI + 0.5 * log(x) : x);
}

function computeStirlingSeries(x: number): number {
  const w = 1 / (x * x);
  return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / x;
}
