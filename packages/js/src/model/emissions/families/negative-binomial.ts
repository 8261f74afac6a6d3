// Counts with mean μ and size r, whose variance is μ + μ² / r. As r grows, they approach Poisson counts.
//
//   log P(x) = log Γ(x + r) − log Γ(r) − x log r + x log μ − (x + r) log(1 + μ / r) − log x!

import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { listBinPoints, sumWeighted, type WeightedPoint } from '../../../math/binned-moments.js';
import { exp, log, log1p } from '../../../math/functions.js';
import { findMax } from '../../../math/log-vectors.js';
import { maximizeUnimodal } from '../../../math/maximize.js';
import { sampleGamma, samplePoisson } from '../../../math/random.js';
import { createLogPochhammerRatio } from '../../../math/special-functions.js';
import { COUNTS, createCachingScorer, fitCountMean, fitPooledMean } from '../counts.js';
import { createRange, MAX_MAGNITUDE, POSITIVE_NUMBERS } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';

/** The range of a fitted size. The maximum represents counts whose variance does not exceed their mean. */
export const MIN_SIZE = 1e-8;
export const MAX_SIZE = 1e10;
/** A count below this has a bin of its own. Above it, a bin's width is its count divided by this. */
const BINS_PER_LOG_UNIT = 64;

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'negative-binomial',
  fields: {
    means: /* @__PURE__ */ createRange('a mean from 0 to 1e100', 0, MAX_MAGNITUDE),
    sizes: POSITIVE_NUMBERS,
  },
  support: COUNTS,

  computeMean: ([mean]) => mean,

  createScorer(model) {
    const [means, sizes] = model.fields;
    const computeLogPochhammerRatio = createLogPochhammerRatio(sizes);
    const logMeans = means.map(log);
    const logDispersions = means.map((mean, index) => log1p(mean / sizes[index]));
    const tailCounts = means.map((mean, index) => 2 * mean + (8 * mean) / sizes[index] + 16);
    return createCachingScorer(
      model,
      findMax(tailCounts),
      (count, index, logFactorial) =>
        (count && computeLogPochhammerRatio(index, count) + count * logMeans[index]) -
        (count + sizes[index]) * logDispersions[index] -
        logFactorial,
    );
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  clusterTransforms: [log1p],

  sampleValue: ([mean, size], random) => samplePoisson((sampleGamma(size, random) / size) * mean, random),

  // No statistic of fixed length is sufficient for the size. But the likelihood is smooth in the count, so the mean and
  // variance of the counts in each of some narrow bins determine the size to about six digits.
  createEstimator(column, { isFieldFixed }) {
    const bins = column.mapValues((count) => (count < BINS_PER_LOG_UNIT ? count : getBinStart(count)));
    const { distinctValues: binStarts, indices } = bins.indexDistinctValues();
    const offsets = new Float64Array(column.stepCount).map(
      (_, step) => column.values[step] - bins.values[step] || 0,
    );
    return {
      statisticCount: MOMENT_COUNT * (binStarts.length + 1),
      createPooledParameters: () => [fitPooledMean(column, fitCountMean), 1],
      createAccumulator: (_, statistics) => (steps, kernel) =>
        kernel.addBinnedMoments(steps, indices, offsets, statistics),
      fitParameters(moments, parameters, options) {
        const points = listBinPoints(moments.subarray(0, -MOMENT_COUNT), binStarts);
        if (points.length === 0) return parameters;
        const weight = sumWeighted(points, () => 1);
        const total = sumWeighted(points, Number);
        const isMeanFixed = isFieldFixed('means');
        const mean = isMeanFixed ? parameters[0] : fitCountMean(total, weight, parameters[0], options);
        const poissonVariance = isMeanFixed ? total / weight : mean;
        return Float64Array.of(
          mean,
          mean > 0 ? fitSize(parameters[1], mean, points, weight, poissonVariance) : parameters[1],
        );
      },
      countFreeParameters: ([mean]) => 2 * Math.sign(mean),
    };
  },
});

function getBinStart(count: number): number {
  return exp(Math.floor(BINS_PER_LOG_UNIT * log(count)) / BINS_PER_LOG_UNIT);
}

/**
 * The maximum-likelihood size has no closed form, but the likelihood is unimodal in it.
 * @param poissonVariance Up to this variance about `mean`, the likelihood increases with the size.
 */
function fitSize(
  currentSize: number,
  mean: number,
  points: WeightedPoint[],
  weight: number,
  poissonVariance: number,
): number {
  const variance = sumWeighted(points, (count) => (count - mean) * (count - mean)) / weight;
  if (variance <= poissonVariance) return MAX_SIZE;
  const computeLogLikelihood = (size: number): number => {
    const logDispersion = log1p(mean / size);
    const computeLogPochhammerRatio = createLogPochhammerRatio(Float64Array.of(size));
    return (
      sumWeighted(points, (count) => computeLogPochhammerRatio(0, count) - (count + size) * logDispersion) /
      weight
    );
  };
  const momentEstimate = Math.min(Math.max((mean * mean) / (variance - poissonVariance), MIN_SIZE), MAX_SIZE);
  return maximizeUnimodal(computeLogLikelihood, [currentSize, momentEstimate], MIN_SIZE, MAX_SIZE);
}
