// log p(x) = (α − 1) log x + (β − 1) log(1 − x) − log B(α, β), for 0 < x < 1

import { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { log } from '../../../math/functions.js';
import { maximizeUnimodal } from '../../../math/maximize.js';
import { sampleBeta } from '../../../math/random.js';
import { computeLogBeta } from '../../../math/special-functions.js';
import {
  computeFeatureMeans,
  computeLogComplement,
  createColumnScorer,
  createMomentAccumulator,
  getMaxShape,
  MIN_SHAPE,
  SHAPES,
} from '../continuous.js';
import { clampToRange, createRange } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';
import { computeVarianceFloor } from './gaussian.js';

const PROPORTIONS = /* @__PURE__ */ createRange(
  'a number above 0 and below 1',
  Number.MIN_VALUE,
  1 - 2 ** -53,
);
const ROUND_COUNT = 3;

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'beta',
  fields: { alphas: SHAPES, betas: SHAPES },
  support: PROPORTIONS,

  computeMean: ([alpha, beta]) => alpha / (alpha + beta),

  createScorer(model) {
    const [alphas, betas] = model.fields;
    return createColumnScorer(model, PROPORTIONS, {
      term: ColumnTerm.Feature,
      computeCoefficients: (index) => [
        -computeLogBeta(alphas[index], betas[index]),
        alphas[index] - 1,
        betas[index] - 1,
      ],
      transformValues({ values, features, count }, window) {
        for (let index = 0; index < count; index++) features[index] = 1 - values[index];
        window.computeLogs(values, count);
        window.computeLogs(features, count);
      },
    });
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  clusterTransforms: [computeLogit],

  sampleValue: ([alpha, beta], random) => clampToRange(sampleBeta(alpha, beta, random), PROPORTIONS),

  createEstimator(column, options) {
    const features = [column.mapValues(log), column.mapValues(computeLogComplement)];
    // The variance of the logit is about 1 / α + 1 / β.
    const shapeBound = 2 / computeVarianceFloor(column.mapValues(computeLogit), 0, options);
    return {
      statisticCount: MOMENT_COUNT * features.length,
      createPooledParameters() {
        const { mean } = column.computeMoments(0);
        return [2 * mean, 2 - 2 * mean].map((shape) => clampToRange(shape, SHAPES));
      },
      createAccumulator: (_, statistics) => createMomentAccumulator(features, statistics),
      fitParameters(moments, parameters, { isEmIteration }) {
        const logMeans = computeFeatureMeans(moments, features.length);
        if (!logMeans) return parameters;
        const computeLogLikelihood = (alpha: number, beta: number): number =>
          alpha * logMeans[0] + beta * logMeans[1] - computeLogBeta(alpha, beta);
        if (options.isFieldFixed('alphas') || options.isFieldFixed('betas')) {
          const freeField = Number(options.isFieldFixed('alphas'));
          const computeObjective = (shape: number): number =>
            shape * logMeans[freeField] - computeLogBeta(shape, parameters[1 - freeField]);
          return parameters.with(
            freeField,
            maximizeUnimodal(computeObjective, [parameters[freeField]], MIN_SHAPE, SHAPES.max),
          );
        }
        // The likelihood has a ridge along a constant α / β, so the search alternates between that ratio and α + β.
        let [alpha, beta] = parameters;
        const maxSmallerShape = getMaxShape(shapeBound, Math.min(alpha, beta), isEmIteration);
        for (let round = 0; round < ROUND_COUNT; round++) {
          const total = alpha + beta;
          const odds = maximizeUnimodal(
            (candidate) => computeLogLikelihood(total / (1 + 1 / candidate), total / (1 + candidate)),
            [alpha / beta],
            Math.max(MIN_SHAPE / total, total / SHAPES.max - 1),
            1 / Math.max(MIN_SHAPE / total, total / SHAPES.max - 1),
          );
          [alpha, beta] = [total / (1 + 1 / odds), total / (1 + odds)];
          const factor = maximizeUnimodal(
            (candidate) => computeLogLikelihood(candidate * alpha, candidate * beta),
            [1],
            MIN_SHAPE / Math.min(alpha, beta),
            Math.min(maxSmallerShape / Math.min(alpha, beta), SHAPES.max / Math.max(alpha, beta)),
          );
          [alpha, beta] = [clampToRange(factor * alpha, SHAPES), clampToRange(factor * beta, SHAPES)];
        }
        const isWorse =
          computeLogLikelihood(alpha, beta) < computeLogLikelihood(parameters[0], parameters[1]);
        return isEmIteration && isWorse ? parameters : Float64Array.of(alpha, beta);
      },
      countFreeParameters: () => 2,
    };
  },
});

function computeLogit(proportion: number): number {
  return log(proportion / (1 - proportion));
}
