// With mean μ and shape k = μ² / variance, and a point mass z at 0:
//
//   log p(x) = log(1 − z) + k log(k / μ) − log Γ(k) + (k − 1) log x − k x / μ

import { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import { copyElements } from '../../../core/arrays.js';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { log } from '../../../math/functions.js';
import { maximizeUnimodal } from '../../../math/maximize.js';
import { sampleGamma } from '../../../math/random.js';
import { computeLogGammaRemainder } from '../../../math/special-functions.js';
import {
  computeFeatureMeans,
  computeLogComplement,
  createColumnScorer,
  createMomentAccumulator,
  getMaxShape,
  MAX_SHAPE,
  MIN_SHAPE,
} from '../continuous.js';
import { clampToRange, createRange, MAX_MAGNITUDE, POSITIVE_NUMBERS, PROBABILITIES } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';
import { createZeroInflatedEstimator, NON_NEGATIVE_VALUES, POSITIVE_VALUES } from '../zero-inflation.js';
import { computeVarianceFloor } from './gaussian.js';

const MEANS = /* @__PURE__ */ createRange('a mean from 1e-45 to 1e100', 1e-45, MAX_MAGNITUDE);

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'gamma',
  fields: { means: MEANS, variances: POSITIVE_NUMBERS, zeroProbabilities: PROBABILITIES },
  optionalField: 'zeroProbabilities',
  support: NON_NEGATIVE_VALUES,

  // The tolerance allows for the rounding of a fitted variance.
  findInvalidParameters: ([mean, variance]) =>
    Math.abs(log((mean * mean) / variance)) > log(1.001 * MAX_SHAPE) &&
    'the shape, mean² / variance, must be from 1e-8 to 1e8',

  computeMean: ([mean, , zeroProbability]) => (1 - zeroProbability) * mean,

  createScorer(model) {
    const [means, variances, zeroProbabilities] = model.fields;
    return createColumnScorer(model, POSITIVE_VALUES, {
      term: ColumnTerm.Feature,
      computeCoefficients(index) {
        const mean = means[index];
        const shape = (mean * mean) / variances[index];
        const logNormalizer = computeLogGammaRemainder(shape) + shape * (1 - log(mean));
        return [computeLogComplement(zeroProbabilities[index]) + logNormalizer, -shape / mean, shape - 1];
      },
      transformValues({ values, features, count }, window) {
        copyElements(values, count, features, 0);
        window.computeLogs(features, count);
      },
      zeroProbabilities,
    });
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  // A fourth root makes small and large values spread about alike, as a log would, and is finite at 0.
  clusterTransforms: [(value) => Math.sqrt(Math.sqrt(value))],

  sampleValue: ([mean, variance, zeroProbability], random) =>
    random() < zeroProbability
      ? 0
      : clampToRange(sampleGamma((mean * mean) / variance, random) * (variance / mean), POSITIVE_VALUES),

  createEstimator: (column, options) =>
    createZeroInflatedEstimator(column, (positives) => {
      const features = [positives, positives.mapValues(log)];
      // A shape is dimensionless: the variance of log x is about 1 / k.
      const shapeBound = 1 / computeVarianceFloor(features[1], 0, { ...options, varianceFloor: undefined });
      const { varianceFloor, isFieldFixed } = options;
      return {
        statisticCount: MOMENT_COUNT * features.length,
        createPooledParameters() {
          const mean = clampToRange(positives.computeMoments(0).mean, MEANS);
          return [mean, mean * mean];
        },
        createAccumulator: (_, statistics) => createMomentAccumulator(features, statistics),
        fitParameters(moments, parameters, { isEmIteration }) {
          const featureMeans = computeFeatureMeans(moments, features.length);
          if (!featureMeans) return parameters;
          if (isFieldFixed('variances'))
            return parameters.with(0, fitMeanGivenVariance(featureMeans, parameters));
          const mean = isFieldFixed('means') ? parameters[0] : clampToRange(featureMeans[0], MEANS);
          const dispersion = computeDispersion(featureMeans, mean);
          const currentShape = (parameters[0] * parameters[0]) / parameters[1];
          const shape = maximizeUnimodal(
            (candidate) => computeLogGammaRemainder(candidate) - candidate * dispersion,
            [currentShape, 0.5 / dispersion],
            MIN_SHAPE,
            getMaxShape(
              varianceFloor ? (mean * mean) / varianceFloor : shapeBound,
              currentShape,
              isEmIteration,
            ),
          );
          return Float64Array.of(mean, (mean * mean) / shape);
        },
        countFreeParameters: () => 2,
      };
    }),
});

/** Adds one value to a state's statistics: the weight and the sum of its zero indicator, of itself and of its log. */
export function addGammaValue(moments: Float64Array, value: number, weight: number): void {
  moments[0] += weight;
  if (value === 0) moments[1] += weight;
  else {
    moments[MOMENT_COUNT] += weight;
    moments[MOMENT_COUNT + 1] += weight * value;
    moments[2 * MOMENT_COUNT + 1] += weight * log(value);
  }
}

/** The mean log likelihood at shape k is `computeLogGammaRemainder(k)` − k × this, plus a constant. */
function computeDispersion([sampleMean, sampleLogMean]: number[], mean: number): number {
  return Math.max(log(mean) - sampleLogMean + (sampleMean / mean - 1), 0);
}

function fitMeanGivenVariance(featureMeans: number[], [currentMean, variance]: Float64Array): number {
  return maximizeUnimodal(
    (mean) => {
      const shape = (mean * mean) / variance;
      return computeLogGammaRemainder(shape) - shape * computeDispersion(featureMeans, mean);
    },
    [currentMean, featureMeans[0]],
    clampToRange(Math.sqrt(MIN_SHAPE * variance), MEANS),
    clampToRange(Math.sqrt(MAX_SHAPE * variance), MEANS),
  );
}
