import type { Hmm } from '../../../api/hmm.js';
import type { Path } from '../../../core/arrays.js';
import { createArray } from '../../../core/arrays.js';
import type { Observations } from '../../../data/types.js';

/** The posterior probability of each step's state on `path`. Shape [stepCount]. */
export function computeStepConfidences(
  hmm: Pick<Hmm, 'posteriors' | 'states'>,
  observations: Observations,
  path: Path,
): Float64Array {
  const posteriors = hmm.posteriors(observations);
  const stateCount = hmm.states.length;
  // Compacts in place: index `step` is never ahead of the element that it receives.
  for (let step = 0; step < path.length; step++)
    posteriors[step] = posteriors[step * stateCount + path[step]];
  return posteriors.subarray(0, path.length);
}

/** The mean confidence of the steps in [start, end). */
export function computeSegmentConfidence(confidence: Float64Array, start: number, end: number): number {
  let total = 0;
  for (let step = start; step < end; step++) total += confidence[step];
  return total / (end - start);
}

export function formatConfidence(confidence: number): string {
  return confidence.toFixed(4);
}

/** Formats row `step` of `rows`, which has shape [stepCount, stateCount]. */
export function formatProbabilityRow(rows: Float64Array, step: number, stateCount: number): string[] {
  return createArray(stateCount, (state) => rows[step * stateCount + state].toFixed(6));
}

/** Formats exp(`logProbability`) with `digitCount` significant digits, even if it underflows a float64. */
export function formatProbability(logProbability: number, digitCount: number): string {
  const roundDigits = (value: number): string => String(Number(value.toPrecision(digitCount)));
  if (logProbability === -Infinity || Math.abs(logProbability) < 700)
    return roundDigits(Math.exp(logProbability));
  const exponent = Math.floor(logProbability / Math.LN10);
  const mantissa = roundDigits(10 ** (logProbability / Math.LN10 - exponent));
  return mantissa === '10' ? `1e${exponent + 1}` : `${mantissa}e${exponent}`;
}
