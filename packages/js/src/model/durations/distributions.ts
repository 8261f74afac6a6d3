// The distribution of the number of steps in a run of one state.

import type { Duration } from '../../core/spec.js';
import { exp, log, log1p } from '../../math/functions.js';

export type DurationType = NonNullable<Duration['type']>;

/** A validated `duration` field. Each array has an element for each state. */
export interface Durations {
  /** Absent if only the minimum is constrained. */
  type: DurationType | undefined;
  /** In steps. Without a `type`, `max` equals `min`. */
  min: number[];
  max: number[];
  /** [mean, size], [rate], or the probability of each duration from 1 step on. Empty without a `type`. */
  parameters: Float64Array[];
}

/** Natural logs for the durations d from 1 step, at index 0, to the longest that has non-zero probability. */
export interface LogDistribution {
  /** log P(duration = d). */
  masses: Float64Array;
  /** log P(duration ≥ d). */
  survivals: Float64Array;
}

/** One state's distribution, renormalized over `min` to `max` steps. It is empty if that range has probability zero. */
export function computeLogDistribution(
  type: DurationType,
  parameters: Float64Array,
  min: number,
  max: number,
): LogDistribution {
  const weights = new Float64Array(max).fill(-Infinity);
  // A Poisson count is a negative binomial one of infinite size. The normalization makes P(count = 0) unnecessary.
  const [mean, size = Infinity] = parameters;
  for (let count = 0, weight = 0; count <= max - min; count++) {
    weights[min - 1 + count] = type === 'table' ? log(parameters[min - 1 + count] ?? 0) : weight;
    weight += log(((mean / (1 + mean / size)) * (1 + count / size)) / (count + 1));
  }
  const masses = weights.subarray(0, weights.findLastIndex((weight) => weight > -Infinity) + 1);
  const survivals = masses.slice();
  for (let index = masses.length - 2; index >= 0; index--) {
    const tail = survivals[index + 1];
    survivals[index] = Math.max(masses[index], tail) + log1p(exp(-Math.abs(masses[index] - tail)));
  }
  const normalizeWeight = (weight: number): number => weight - survivals[0];
  return { masses: masses.map(normalizeWeight), survivals: survivals.map(normalizeWeight) };
}
