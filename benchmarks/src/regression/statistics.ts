/** A slowdown is reported if its whole confidence interval is above this. Smaller ones are within JIT variance. */
export const THRESHOLD = 0.05;

/** Student's t for a two-sided 99% interval, by the number of paired samples. */
const T_QUANTILES: Record<number, number> = {
  3: 9.925,
  4: 5.841,
  5: 4.604,
  6: 4.032,
  7: 3.707,
  8: 3.499,
  9: 3.355,
  10: 3.25,
  11: 3.169,
  12: 3.106,
};
/** The numbers of paired samples that `compareTimes` accepts, in ascending order. */
export const ROUND_COUNTS = Object.keys(T_QUANTILES).map(Number);

interface Comparison {
  /** The relative change in time, and its bounds: 0.2 means 20% longer. */
  change: number;
  low: number;
  high: number;
  verdict: 'slower' | 'faster' | 'same';
}

/** Computes the geometric mean change from one pair of times per round, with its 99% confidence interval. */
export function compareTimes(before: number[], after: number[]): Comparison {
  const roundCount = before.length;
  const logRatios = after.map((time, round) => Math.log(time / before[round]));
  const mean = logRatios.reduce((sum, logRatio) => sum + logRatio) / roundCount;
  const variance = logRatios.reduce((sum, logRatio) => sum + (logRatio - mean) ** 2, 0) / (roundCount - 1);
  const margin = T_QUANTILES[roundCount] * Math.sqrt(variance / roundCount);
  const [change, low, high] = [mean, mean - margin, mean + margin].map(Math.expm1);
  return { change, low, high, verdict: low > THRESHOLD ? 'slower' : high < -THRESHOLD ? 'faster' : 'same' };
}
