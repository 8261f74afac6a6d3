// An angle in radians, with mean μ and concentration κ:  log p(x) = κ cos(x − μ) − log(2π I₀(κ))

import { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { log } from '../../../math/functions.js';
import { maximizeUnimodal } from '../../../math/maximize.js';
import { sampleNormal } from '../../../math/random.js';
import { computeLogScaledBesselI0, HALF_LOG_TWO_PI } from '../../../math/special-functions.js';
import {
  computeAngle,
  computeCosineAndSine,
  computeCosinesAndSines,
  reduceAngle,
} from '../../../math/trigonometry.js';
import {
  computeFeatureMeans,
  createColumnScorer,
  createMomentAccumulator,
  getMaxShape,
  MAX_SHAPE,
  MIN_SHAPE,
} from '../continuous.js';
import { createRange } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';
import { computeVarianceFloor } from './gaussian.js';

const ANGLES = /* @__PURE__ */ createRange('a finite angle in radians', -Number.MAX_VALUE);
const computeCosine = (angle: number): number => computeCosineAndSine(angle)[0];
const computeSine = (angle: number): number => computeCosineAndSine(angle)[1];

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'von-mises',
  fields: {
    means: ANGLES,
    concentrations: /* @__PURE__ */ createRange('a number from 0 to 1e8', 0, MAX_SHAPE),
  },
  support: ANGLES,

  createScorer(model) {
    const [means, concentrations] = model.fields;
    return createColumnScorer(model, ANGLES, {
      term: ColumnTerm.Feature,
      computeCoefficients(index) {
        const concentration = concentrations[index];
        return [
          -concentration - computeLogScaledBesselI0(concentration) - 2 * HALF_LOG_TWO_PI,
          ...computeCosineAndSine(means[index]).map((component) => concentration * component),
        ];
      },
      transformValues: ({ values, features, count }) => computeCosinesAndSines(values, count, features),
    });
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  clusterTransforms: [computeCosine, computeSine],

  // Rejection sampling, from a uniform proposal or from the Gaussian bound 1 − cos d ≥ 2d² / π².
  sampleValue([mean, concentration], random) {
    const precision = concentration < 1 ? 0 : (4 * concentration) / (Math.PI * Math.PI);
    for (;;) {
      const deviation = precision
        ? sampleNormal(random) / Math.sqrt(precision)
        : Math.PI * (2 * random() - 1);
      const logRatio =
        concentration * (computeCosine(deviation) - 1) + 0.5 * precision * deviation * deviation;
      if (Math.abs(deviation) <= Math.PI && log(random()) < logRatio)
        return reduceAngle(reduceAngle(mean) + deviation);
    }
  },

  createEstimator(column, options) {
    const features = [column.mapValues(computeCosine), column.mapValues(computeSine)];
    const [meanCosine, meanSine] = features.map((feature) => feature.computeMoments(0).mean);
    const meanLength = Math.sqrt(meanCosine * meanCosine + meanSine * meanSine) || 1;
    const pooledMean = computeAngle(meanCosine / meanLength, meanSine / meanLength);
    // The floor measures differences on a line, so the angles go from 0 to 2π with their mean at π.
    const centeredAngles = column.mapValues(
      (angle) => Math.PI + reduceAngle(reduceAngle(angle) - pooledMean),
    );
    // The variance of a concentrated angle is about 1 / κ.
    const concentrationBound = 1 / computeVarianceFloor(centeredAngles, 0, options);
    return {
      statisticCount: MOMENT_COUNT * features.length,
      createPooledParameters: () => [pooledMean, MIN_SHAPE],
      createAccumulator: (_, statistics) => createMomentAccumulator(features, statistics),
      fitParameters(moments, parameters, { isEmIteration }) {
        const [cosine, sine] = computeFeatureMeans(moments, features.length) ?? [0, 0];
        const length = Math.min(Math.sqrt(cosine * cosine + sine * sine), 1);
        if (length === 0) return parameters;
        // The mean of cos(x − μ).
        const projection = options.isFieldFixed('means')
          ? Math.min(cosine * computeCosine(parameters[0]) + sine * computeSine(parameters[0]), 1)
          : length;
        const concentration = maximizeUnimodal(
          (candidate) => candidate * (projection - 1) - computeLogScaledBesselI0(candidate),
          [parameters[1], (projection * (2 - projection * projection)) / (1 - projection * projection)],
          MIN_SHAPE,
          getMaxShape(concentrationBound, parameters[1], isEmIteration),
        );
        return Float64Array.of(computeAngle(cosine / length, sine / length), concentration);
      },
      countFreeParameters: () => 2,
    };
  },
});
