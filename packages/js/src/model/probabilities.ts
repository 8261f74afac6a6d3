// Estimation of one row of probabilities: a categorical distribution.

import { sumValues } from '../core/arrays.js';
import { ModelError, type ModelPath } from '../core/errors.js';
import { exp } from '../math/functions.js';
import { findMax } from '../math/log-vectors.js';
import { MIN_EM_PARAMETER, MIN_WEIGHT, type MStepOptions } from './estimator.js';

/** The maximum a posteriori probabilities for `counts`. Entries that are zero in `probabilities` remain zero. */
export function fitProbabilities(
  counts: ArrayLike<number>,
  probabilities: Float64Array,
  { smoothing, isEmIteration }: MStepOptions,
): Float64Array {
  let nonZeroCount = 0;
  let total = smoothing;
  for (let index = 0; index < probabilities.length; index++) {
    if (probabilities[index] === 0) continue;
    nonZeroCount++;
    total += counts[index];
  }
  if (!(total > MIN_WEIGHT)) return probabilities;
  const minimum = isEmIteration ? MIN_EM_PARAMETER : 0;
  const fitted = new Float64Array(probabilities.length);
  for (let index = 0; index < fitted.length; index++) {
    if (probabilities[index] === 0) continue;
    const estimate = (counts[index] + smoothing / nonZeroCount) / total;
    fitted[index] = Math.max(estimate, Math.min(minimum, probabilities[index]));
  }
  return fitted;
}

/** The non-zero entries, less the one that the sum determines. */
export function countFreeProbabilities(probabilities: Float64Array): number {
  return probabilities.reduce((count, probability) => count + Math.sign(probability), -1);
}

/** exp(logWeights), except that only -Infinity becomes 0, so underflow adds no structural zero. */
export function exponentiateWeights(logWeights: Float64Array): Float64Array {
  return logWeights.map((logWeight) => exp(logWeight) || (logWeight > -Infinity ? Number.MIN_VALUE : 0));
}

/** Probabilities in proportion to exp(logWeights), with the same structural zeros. */
export function normalizeLogWeights(logWeights: Float64Array, path: ModelPath): Float64Array {
  const maxLogWeight = findMax(logWeights);
  if (maxLogWeight === -Infinity)
    throw new ModelError('all weights are zero, so they cannot be normalized to sum to 1', path, {
      code: 'INVALID_SUM',
    });
  const weights = exponentiateWeights(logWeights.map((logWeight) => logWeight - maxLogWeight));
  const total = sumValues(weights);
  return weights.map((weight) => weight && (weight / total || Number.MIN_VALUE));
}
