// With z = (x − location) / scale and ν degrees of freedom:
//
//   log p(x) = log Γ((ν + 1) / 2) − log Γ(ν / 2) − ½ log(νπ) − log scale − (ν + 1) / 2 × log(1 + z² / ν)

import { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { listBinPoints, sumWeighted, type WeightedPoint } from '../../../math/binned-moments.js';
import { log, log1p } from '../../../math/functions.js';
import { maximizeUnimodal } from '../../../math/maximize.js';
import { sampleGamma, sampleNormal } from '../../../math/random.js';
import { computeLogPochhammerRatio, HALF_LOG_TWO_PI } from '../../../math/special-functions.js';
import { createColumnScorer } from '../continuous.js';
import type { EstimatorOptions } from '../family.js';
import { clampToRange, createRange, MAX_MAGNITUDE, REAL_NUMBERS } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';
import { computeVarianceFloor } from './gaussian.js';

/** The range of fitted degrees of freedom. The maximum represents a Gaussian. */
const MIN_FITTED_DEGREES = 0.5;
const MAX_FITTED_DEGREES = 1e6;
const ROUND_COUNT = 4;
/** A step's bin is the top bits of the float32 1 + |z|: 16 bins for each of 32 octaves, on each side of the location. */
const BINS_PER_SIDE = 512;
const BIN_SHIFT = 19;
const FIRST_BIN = 127 * 16;
const float = /* @__PURE__ */ new Float32Array(1);
const floatBits = /* @__PURE__ */ (() => new Int32Array(float.buffer))();

const SCALES = /* @__PURE__ */ createRange('a scale from 1e-50 to 1e100', 1e-50, MAX_MAGNITUDE);

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'student-t',
  fields: {
    locations: REAL_NUMBERS,
    scales: SCALES,
    degreesOfFreedom: /* @__PURE__ */ createRange('a number from 0.001 to 1e100', 1e-3, MAX_MAGNITUDE),
  },
  support: REAL_NUMBERS,

  computeMean: ([location, , degrees]) => (degrees > 1 ? location : NaN),

  createScorer(model) {
    const [locations, scales, degrees] = model.fields;
    return createColumnScorer(model, REAL_NUMBERS, {
      term: ColumnTerm.LogSquare,
      computeCoefficients: (index) => [
        computeLogNormalizer(degrees[index]) - log(scales[index]),
        0,
        -(degrees[index] + 1) / 2,
        locations[index],
        1 / (scales[index] * Math.sqrt(degrees[index])),
      ],
    });
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  clusterTransforms: [Number],

  sampleValue: ([location, scale, degrees], random) =>
    clampToRange(
      location + scale * sampleNormal(random) * Math.sqrt(degrees / 2 / sampleGamma(degrees / 2, random)),
      REAL_NUMBERS,
    ),

  // No statistic of fixed length is sufficient, so a state keeps the moments of z in narrow bins.
  createEstimator(column, options) {
    const minScale = clampToRange(Math.sqrt(computeVarianceFloor(column, 0, options)), SCALES);
    return {
      statisticCount: MOMENT_COUNT * 2 * BINS_PER_SIDE,
      createPooledParameters() {
        const { mean, variance } = column.computeMoments(0);
        return [mean, clampToRange(Math.sqrt(variance) + minScale, SCALES), 10];
      },
      createAccumulator:
        (parameters, statistics) =>
        ({ firstStep, stepCount, weights }) =>
          statistics.forEach((moments, state) => {
            const [location, scale] = parameters[state];
            for (let step = 0; step < stepCount; step++) {
              const z = (column.values[firstStep + step] - location) / scale;
              if (!Number.isNaN(z))
                addStandardizedValue(moments, z, weights[step * statistics.length + state]);
            }
          }),
      fitParameters(moments, parameters, { isEmIteration }) {
        const points = listBinPoints(moments);
        if (points.length === 0) return parameters;
        const [location, scale, degrees] = parameters;
        const minFactor = Math.min(minScale / scale, isEmIteration ? 1 : Infinity);
        const [shift, factor, fittedDegrees] = fitStandardizedPoints(points, degrees, minFactor, options);
        return Float64Array.of(
          clampToRange(location + scale * shift, REAL_NUMBERS),
          clampToRange(scale * factor, SCALES),
          fittedDegrees,
        );
      },
      countFreeParameters: () => 3,
    };
  },
});

/** Adds a value that is `z` scales from the location to a state's statistics. */
export function addStandardizedValue(moments: Float64Array, z: number, weight: number): void {
  float[0] = 1 + Math.abs(z);
  const bin = Math.min((floatBits[0] >> BIN_SHIFT) - FIRST_BIN, BINS_PER_SIDE - 1);
  const index = MOMENT_COUNT * (2 * bin + Number(z < 0));
  moments[index] += weight;
  moments[index + 1] += weight * z;
  moments[index + 2] += weight * z * z;
}

export function computeLogNormalizer(degrees: number): number {
  return computeLogPochhammerRatio(degrees / 2, 0.5) - HALF_LOG_TWO_PI;
}

/**
 * ECME (Liu and Rubin, 1995) from location 0 and scale 1: reweighted least squares for those two, with the divisor of
 * Kent, Tyler and Vardi (1994), and then a search for ν. No round lowers the likelihood.
 */
function fitStandardizedPoints(
  points: WeightedPoint[],
  initialDegrees: number,
  minScale: number,
  { isFieldFixed }: EstimatorOptions,
): number[] {
  const weight = sumWeighted(points, () => 1);
  let [location, scale, degrees] = [0, 1, initialDegrees];
  const computeSquare = (value: number): number =>
    ((value - location) / scale) * ((value - location) / scale);
  for (let round = 0; round < ROUND_COUNT; round++) {
    const reweighted = points.map((point) => ({
      ...point,
      weight: point.weight / (1 + computeSquare(point.value) / degrees),
    }));
    const reweightedTotal = sumWeighted(reweighted, () => 1);
    if (!isFieldFixed('locations')) location = sumWeighted(reweighted, Number) / reweightedTotal;
    if (!isFieldFixed('scales'))
      scale = Math.max(scale * Math.sqrt(sumWeighted(reweighted, computeSquare) / reweightedTotal), minScale);
    if (isFieldFixed('degreesOfFreedom')) continue;
    degrees = maximizeUnimodal(
      (candidate) =>
        computeLogNormalizer(candidate) -
        ((candidate + 1) / 2) *
          (sumWeighted(points, (value) => log1p(computeSquare(value) / candidate)) / weight),
      // The likelihood is nearly flat at a large ν, so the search also tries a typical one.
      [degrees, 10],
      Math.min(MIN_FITTED_DEGREES, initialDegrees),
      Math.max(MAX_FITTED_DEGREES, initialDegrees),
    );
  }
  return [location, scale, degrees];
}
