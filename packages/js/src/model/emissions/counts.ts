// What the families of counts share.

import type { Dataset } from '../../data/dataset.js';
import { MOMENT_COUNT } from '../../kernels/statistics.js';
import { computeLogFactorial } from '../../math/special-functions.js';
import { MIN_EM_PARAMETER, MIN_WEIGHT, type MStepOptions } from '../estimator.js';
import type { Support } from './family.js';
import { createSupportError } from './numeric-emission.js';
import { isInRange } from './parameters.js';
import type { Scorer, UnivariateModel } from './univariate-family.js';
import type { UnivariateEstimator } from './univariate-training.js';

export const COUNTS: Support = {
  description: 'a non-negative integer count',
  min: 0,
  max: Number.MAX_SAFE_INTEGER,
  isInteger: true,
};

const MAX_CACHE_ELEMENTS = 2 ** 16;

/**
 * Counts repeat, so their scores are kept in a direct-mapped cache. Each column has a power of two of entries, and an
 * entry is a count followed by its score in each state. Only valid counts are cached, so a hit needs no validation.
 * @param maxTypicalCount Sizes the cache. It does not affect the scores.
 * @param computeLogMass Is given the index of a state's parameters in `model.fields`, and log(count!).
 */
export function createCachingScorer(
  { type, support, stateCount, dimensions }: UnivariateModel,
  maxTypicalCount: number,
  computeLogMass: (count: number, index: number, logFactorial: number) => number,
): Scorer {
  const entryLength = stateCount + 1;
  let entryCount = 1;
  while (entryCount <= maxTypicalCount && 2 * entryCount * entryLength * dimensions <= MAX_CACHE_ELEMENTS)
    entryCount *= 2;
  const buffer = new Float64Array(dimensions * entryCount * entryLength).fill(NaN);
  return {
    buffers: [buffer],
    computeScores(block, window) {
      const { values, scores, stepCount } = block;
      const cache = window.getBuffer(buffer);
      let step = window.copyCachedScores(
        cache,
        entryCount,
        dimensions,
        values,
        stepCount,
        scores,
        stateCount,
      );
      if (step < stepCount) scores.fill(0, step * stateCount, stepCount * stateCount);
      for (let index = step * dimensions; step < stepCount; step++) {
        for (let column = 0, row = step * stateCount; column < dimensions; column++, index++) {
          const count = values[index];
          const entry = (column * entryCount + (count & (entryCount - 1))) * entryLength;
          if (cache[entry] !== count) {
            if (Number.isNaN(count)) continue;
            if (!isInRange(count, support)) throw createSupportError(block, index, dimensions, type, support);
            const logFactorial = computeLogFactorial(count);
            cache[entry] = count;
            // Adding 0 turns -0 into 0, so that copying a score gives the same bits as adding it to 0.
            for (let state = 0; state < stateCount; state++)
              cache[entry + 1 + state] = computeLogMass(count, state * dimensions + column, logFactorial) + 0;
          }
          for (let state = 0; state < stateCount; state++) scores[row + state] += cache[entry + 1 + state];
        }
      }
      return true;
    },
  };
}

/** The M step for a mean, from the weighted sum of the values and the sum of the weights. */
type MeanFitter = (total: number, weight: number, mean: number, options: MStepOptions) => number;

/** For a distribution whose only parameter is its mean. */
export function createMeanEstimator(
  column: Dataset,
  fitMean: MeanFitter,
): Omit<UnivariateEstimator, 'countFreeParameters'> {
  return {
    statisticCount: MOMENT_COUNT,
    createPooledParameters: () => [fitPooledMean(column, fitMean)],
    createAccumulator: (_, statistics) => (steps, kernel) =>
      kernel.addMoments(steps, column, undefined, statistics),
    fitParameters: ([weight, total], parameters, options) =>
      weight > MIN_WEIGHT ? Float64Array.of(fitMean(total, weight, parameters[0], options)) : parameters,
  };
}

export function fitPooledMean(column: Dataset, fitMean: MeanFitter): number {
  const { stepCount } = column;
  return fitMean(column.computeMoments(0).mean * stepCount, stepCount, 0.5, {
    smoothing: 1,
    isEmIteration: false,
  });
}

/** A mean of 0 is structural. Smoothing gives any other state a total of up to half a count. */
export const fitCountMean: MeanFitter = (total, weight, mean, { smoothing, isEmIteration }) =>
  mean &&
  Math.max(
    total / weight,
    Math.min(smoothing, 1) / 2 / Math.max(weight, 1),
    isEmIteration ? MIN_EM_PARAMETER : 0,
  );

/** For a column of 0 and 1, whose parameter is the probability of 1. */
export function createProbabilityEstimator(column: Dataset): UnivariateEstimator {
  return {
    ...createMeanEstimator(column, fitProbability),
    countFreeParameters: ([probability]) => Math.sign(probability % 1),
  };
}

/** Probabilities of 0 and 1 are structural. */
function fitProbability(
  successCount: number,
  weight: number,
  probability: number,
  { smoothing, isEmIteration }: MStepOptions,
): number {
  if (probability === 0 || probability === 1) return probability;
  const fitted = (successCount + smoothing / 2) / (weight + smoothing);
  return isEmIteration ? Math.min(Math.max(fitted, MIN_EM_PARAMETER), 1 - Number.EPSILON) : fitted;
}
