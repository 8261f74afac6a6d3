// A distribution of positive numbers with a point mass at 0, whose probability is the last parameter.

import { concatenateArrays } from '../../core/arrays.js';
import type { Dataset } from '../../data/dataset.js';
import { MOMENT_COUNT } from '../../kernels/statistics.js';
import { createProbabilityEstimator } from './counts.js';
import { createRange, MAX_MAGNITUDE } from './parameters.js';
import type { UnivariateEstimator } from './univariate-training.js';

export const POSITIVE_VALUES = /* @__PURE__ */ createRange(
  'a positive number up to 1e100',
  Number.MIN_VALUE,
  MAX_MAGNITUDE,
);
export const NON_NEGATIVE_VALUES = /* @__PURE__ */ createRange('a number from 0 to 1e100', 0, MAX_MAGNITUDE);

/** @param createEstimator Is given the column with its zeros missing. */
export function createZeroInflatedEstimator(
  column: Dataset,
  createEstimator: (positives: Dataset) => UnivariateEstimator,
): UnivariateEstimator {
  const positives = column.mapValues((value) => value || NaN);
  const hasPositives = positives.values.some((value) => value > 0);
  const hasZeros = column.values.includes(0);
  const positive = createEstimator(positives);
  const zero = createProbabilityEstimator(column.mapValues((value) => Number(value === 0)));
  return {
    statisticCount: MOMENT_COUNT + positive.statisticCount,
    createPooledParameters: () => [
      ...(hasPositives || !hasZeros ? positive.createPooledParameters() : [1, 1]),
      hasZeros ? zero.createPooledParameters()[0] : 0,
    ],
    createAccumulator(parameters, statistics) {
      const accumulateZeros = zero.createAccumulator(parameters, statistics);
      const accumulatePositives = positive.createAccumulator(
        parameters,
        statistics.map((row) => row.subarray(MOMENT_COUNT)),
      );
      return (steps, kernel) => {
        accumulateZeros(steps, kernel);
        accumulatePositives(steps, kernel);
      };
    },
    fitParameters: (statistics, parameters, options) =>
      concatenateArrays([
        positive.fitParameters(statistics.subarray(MOMENT_COUNT), parameters.subarray(0, -1), options),
        zero.fitParameters(statistics, parameters.subarray(-1), options),
      ]),
    countFreeParameters: (parameters) =>
      positive.countFreeParameters(parameters) + zero.countFreeParameters(parameters.subarray(-1)),
  };
}
