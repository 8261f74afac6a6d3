// log x is Gaussian, apart from a point mass z at 0:  log p(x) = log(1 − z) + log N(log x; μ, σ²) − log x

import { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { exp, log } from '../../../math/functions.js';
import { sampleNormal } from '../../../math/random.js';
import { HALF_LOG_TWO_PI } from '../../../math/special-functions.js';
import { computeLogComplement, createColumnScorer, createMomentAccumulator } from '../continuous.js';
import { createGaussianFitter } from '../gaussian-fit.js';
import { clampToRange, createRange, POSITIVE_NUMBERS, PROBABILITIES } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';
import { createZeroInflatedEstimator, NON_NEGATIVE_VALUES, POSITIVE_VALUES } from '../zero-inflation.js';
import { computeVarianceFloor } from './gaussian.js';

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'log-normal',
  fields: {
    logMeans: /* @__PURE__ */ createRange('a number within ±1000', -1000, 1000),
    logVariances: POSITIVE_NUMBERS,
    zeroProbabilities: PROBABILITIES,
  },
  optionalField: 'zeroProbabilities',
  support: NON_NEGATIVE_VALUES,

  computeMean: ([logMean, logVariance, zeroProbability]) =>
    (1 - zeroProbability) * exp(logMean + logVariance / 2),

  createScorer(model) {
    const [means, variances, zeroProbabilities] = model.fields;
    return createColumnScorer(model, POSITIVE_VALUES, {
      term: ColumnTerm.Square,
      computeCoefficients: (index) => [
        computeLogComplement(zeroProbabilities[index]) - HALF_LOG_TWO_PI - 0.5 * log(variances[index]),
        -1,
        -0.5 / variances[index],
        means[index],
        1,
      ],
      transformValues: ({ values, count }, window) => window.computeLogs(values, count),
      zeroProbabilities,
    });
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  clusterTransforms: [(value) => (value > 0 ? log(value) : NaN), (value) => Number(value === 0)],

  sampleValue: ([mean, variance, zeroProbability], random) =>
    random() < zeroProbability
      ? 0
      : clampToRange(exp(mean + Math.sqrt(variance) * sampleNormal(random)), POSITIVE_VALUES),

  createEstimator: (column, options) =>
    createZeroInflatedEstimator(column, (positives) => {
      const logValues = positives.mapValues(log);
      const floor = computeVarianceFloor(logValues, 0, options);
      return {
        statisticCount: MOMENT_COUNT,
        createPooledParameters() {
          const { mean, variance } = logValues.computeMoments(0);
          return [mean, variance + floor];
        },
        createAccumulator: (parameters, statistics) =>
          createMomentAccumulator([logValues], statistics, parameters),
        fitParameters: createGaussianFitter({
          floors: Float64Array.of(floor),
          isFull: false,
          hasFixedMeans: options.isFieldFixed('logMeans'),
          hasFixedCovariances: false,
        }).fitParameters,
        countFreeParameters: () => 2,
      };
    }),
});
