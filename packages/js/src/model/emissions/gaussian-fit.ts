// The M step of Gaussians, in two stages: the means, and then the covariances of the residuals from those means. The
// first does not depend on the second, so each stage reaches its maximum whether the other is free, tied or fixed.
// A row of parameters has the means, followed by the variances or the covariance matrix.

import { concatenateArrays, sumValues } from '../../core/arrays.js';
import { MOMENT_COUNT } from '../../kernels/statistics.js';
import { fitCovariance } from '../../math/covariance.js';
import { type Estimator, MIN_WEIGHT, type MStepOptions } from '../estimator.js';

export const COVARIANCE_TYPES = ['diagonal', 'full', 'tied', 'spherical'] as const;

interface GaussianConstraints {
  /** The minimum variance of each column. */
  floors: Float64Array;
  isFull: boolean;
  /** `'tied'` makes the covariances of all rows equal, and `'spherical'` the variances within each row. */
  covariance?: string;
  hasFixedMeans: boolean;
  hasFixedCovariances: boolean;
}

/** Both arrays have an element for each variance, or for each entry of the covariance matrix. */
interface Residuals {
  weights: Float64Array;
  sampleCovariances: Float64Array;
}

interface MeanFit extends Residuals {
  means: Float64Array;
}

/** The statistics are those of `addMoments`, or of `addScatterMatrices` if `isFull`, centered on the current means. */
export function createGaussianFitter(
  constraints: GaussianConstraints,
): Omit<Estimator, 'createInitialParameters' | 'countStatistics'> {
  const { floors, isFull, hasFixedMeans, hasFixedCovariances } = constraints;
  const dimensions = floors.length;
  const isTied = constraints.covariance === 'tied' && !hasFixedCovariances;
  const isSpherical = constraints.covariance === 'spherical' && !hasFixedCovariances;
  const covarianceCount = isFull ? (dimensions * (dimensions + 1)) / 2 : isSpherical ? 1 : dimensions;
  const getMeans = (row: Float64Array): Float64Array => row.subarray(0, dimensions);
  const getCovariances = (row: Float64Array): Float64Array => row.subarray(dimensions);
  const fitMeans = (statistics: Float64Array, row: Float64Array): MeanFit =>
    (isFull ? fitMeansToScatter : fitMeansToMoments)(statistics, getMeans(row), hasFixedMeans);

  function fitCovariances(residuals: Residuals, row: Float64Array, options: MStepOptions): Float64Array {
    const { weights, sampleCovariances } = residuals;
    const current = getCovariances(row);
    if (hasFixedCovariances) return current;
    if (isFull)
      return weights[0] > 0
        ? fitCovariance(sampleCovariances, floors, current, options.isEmIteration)
        : current;
    // Raising an initial variance to the floor could lower the likelihood.
    const fitVariance = (weight: number, sampleVariance: number, floor: number, variance: number): number =>
      weight > 0
        ? Math.max(sampleVariance, Math.min(floor, options.isEmIteration ? variance : Infinity))
        : variance;
    if (!isSpherical)
      return current.map((variance, column) =>
        fitVariance(weights[column], sampleCovariances[column], floors[column], variance),
      );
    return new Float64Array(dimensions).fill(
      fitVariance(
        sumValues(weights),
        computeAverage(sampleCovariances, weights),
        computeAverage(floors),
        current[0],
      ),
    );
  }

  const fitter: ReturnType<typeof createGaussianFitter> = {
    fitParameters(statistics, row, options) {
      const fit = fitMeans(statistics, row);
      return concatenateArrays([fit.means, fitCovariances(fit, row, options)]);
    },
    countFreeParameters: () =>
      (hasFixedMeans ? 0 : dimensions) + (hasFixedCovariances || isTied ? 0 : covarianceCount),
  };
  if (isSpherical)
    fitter.constrainParameters = (rows) =>
      rows.map((row) => row.slice().fill(computeAverage(getCovariances(row)), dimensions));
  if (isTied) {
    fitter.sharedParameterCount = covarianceCount;
    fitter.fitRows = (statistics, rows, options) => {
      const fits = rows.map((row, state) => fitMeans(statistics[state], row));
      const covariances = fitCovariances(poolResiduals(fits), rows[0], options);
      return fits.map(({ means }) => concatenateArrays([means, covariances]));
    };
    fitter.constrainParameters = (rows) => {
      const covariances = getCovariances(rows[0]).map((_, index) =>
        computeAverage(rows.map((row) => row[dimensions + index])),
      );
      return rows.map((row) => concatenateArrays([getMeans(row), covariances]));
    };
  }
  return fitter;
}

function createMeanFit(means: Float64Array, covarianceLength: number): MeanFit {
  return {
    means: means.slice(),
    weights: new Float64Array(covarianceLength),
    sampleCovariances: new Float64Array(covarianceLength),
  };
}

function fitMeansToMoments(moments: Float64Array, means: Float64Array, isFixed: boolean): MeanFit {
  const fit = createMeanFit(means, means.length);
  for (let column = 0, offset = 0; column < means.length; column++, offset += MOMENT_COUNT) {
    const weight = moments[offset];
    if (!(weight > MIN_WEIGHT)) continue;
    const shift = isFixed ? 0 : moments[offset + 1] / weight;
    fit.means[column] += shift;
    fit.weights[column] = weight;
    fit.sampleCovariances[column] = moments[offset + 2] / weight - shift * shift;
  }
  return fit;
}

function fitMeansToScatter(scatter: Float64Array, means: Float64Array, isFixed: boolean): MeanFit {
  const [weight] = scatter;
  const dimensions = means.length;
  const fit = createMeanFit(means, dimensions ** 2);
  if (!(weight > MIN_WEIGHT)) return fit;
  fit.weights.fill(weight);
  const shifts = means.map((_, column) => (isFixed ? 0 : scatter[(column + 1) * (dimensions + 1)] / weight));
  for (let row = 0; row < dimensions; row++) {
    fit.means[row] += shifts[row];
    for (let column = 0; column <= row; column++) {
      const covariance =
        scatter[(row + 1) * (dimensions + 1) + column + 1] / weight - shifts[row] * shifts[column];
      fit.sampleCovariances[row * dimensions + column] = covariance;
      fit.sampleCovariances[column * dimensions + row] = covariance;
    }
  }
  return fit;
}

function poolResiduals(states: Residuals[]): Residuals {
  const selectWeights = (index: number): number[] => states.map(({ weights }) => weights[index]);
  return {
    weights: states[0].weights.map((_, index) => sumValues(selectWeights(index))),
    sampleCovariances: states[0].weights.map((_, index) =>
      computeAverage(
        states.map(({ sampleCovariances }) => sampleCovariances[index]),
        selectWeights(index),
      ),
    ),
  };
}

/** A running average, which returns equal values unchanged. The weights default to 1. */
function computeAverage(values: ArrayLike<number>, weights?: ArrayLike<number>): number {
  let average = 0;
  for (let index = 0, totalWeight = 0; index < values.length; index++) {
    const weight = weights?.[index] ?? 1;
    totalWeight += weight;
    if (weight > 0) average += (values[index] - average) * (weight / totalWeight);
  }
  return average;
}
