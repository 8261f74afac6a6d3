// Linear algebra on covariance matrices. All matrices are square and row-major, with `order` rows.

import { log } from './functions.js';

/** A pivot this small relative to its diagonal entry is rounding error: the matrix is singular. */
const MIN_RELATIVE_PIVOT = 1e-14;

/** The lower triangular L with LLᵀ = `matrix`, or `undefined` if `matrix` is not positive definite. */
export function computeCholesky(matrix: Float64Array, order: number): Float64Array | undefined {
  const lower = new Float64Array(order * order);
  for (let row = 0; row < order; row++) {
    for (let column = 0; column <= row; column++) {
      const index = row * order + column;
      let remainder = matrix[index];
      for (let inner = 0; inner < column; inner++)
        remainder -= lower[row * order + inner] * lower[column * order + inner];
      if (column < row) lower[index] = remainder / lower[column * order + column];
      else if (remainder > MIN_RELATIVE_PIVOT * matrix[index]) lower[index] = Math.sqrt(remainder);
      else return undefined;
    }
  }
  return lower;
}

export function invertLowerTriangular(lower: Float64Array, order: number): Float64Array {
  const inverse = new Float64Array(order * order);
  for (let row = 0; row < order; row++) {
    for (let column = 0; column <= row; column++) {
      let remainder = column === row ? 1 : 0;
      for (let inner = column; inner < row; inner++)
        remainder -= lower[row * order + inner] * inverse[inner * order + column];
      inverse[row * order + column] = remainder / lower[row * order + row];
    }
  }
  return inverse;
}

/** Allows a difference of 1e-6 in correlation, which covers matrices that were stored as float32. */
export function isSymmetric(matrix: Float64Array, order: number): boolean {
  return matrix.every((value, index) => {
    const row = Math.floor(index / order);
    const column = index % order;
    const scale = Math.sqrt(Math.abs(matrix[row * order + row] * matrix[column * order + column]));
    return Math.abs(value - matrix[column * order + row]) <= 1e-6 * scale;
  });
}

/**
 * Returns `sampleCovariance` if its variance is above the floors in every direction. Otherwise it adds `floors` to the
 * diagonal, and falls back to `current` if that is singular or, with `mustImprove`, less likely than `current`.
 */
export function fitCovariance(
  sampleCovariance: Float64Array,
  floors: Float64Array,
  current: Float64Array,
  mustImprove: boolean,
): Float64Array {
  const order = floors.length;
  const addFloors = (sign: number): Float64Array =>
    sampleCovariance.map((value, index) =>
      index % (order + 1) === 0 ? value + sign * floors[index % order] : value,
    );
  if (computeCholesky(addFloors(-1), order)) return sampleCovariance;
  const regularized = addFloors(1);
  const maxDeviance = mustImprove ? computeDeviance(current, sampleCovariance, order) : Infinity;
  return computeDeviance(regularized, sampleCovariance, order) < maxDeviance ? regularized : current;
}

/** log det(covariance) + trace(covariance⁻¹ × sampleCovariance): −2 × the mean log likelihood, plus a constant. */
function computeDeviance(covariance: Float64Array, sampleCovariance: Float64Array, order: number): number {
  const factor = computeCholesky(covariance, order);
  if (!factor) return Infinity;
  const inverse = invertLowerTriangular(factor, order);
  let deviance = 0;
  for (let row = 0, offset = 0; row < order; row++, offset += order) {
    deviance -= 2 * log(inverse[offset + row]);
    for (let left = 0; left <= row; left++)
      for (let right = 0; right <= row; right++)
        deviance += inverse[offset + left] * sampleCovariance[left * order + right] * inverse[offset + right];
  }
  return deviance;
}

/**
 * Replaces each NaN among a Gaussian's `deviations` from its mean by its expectation given the others.
 * @returns The covariance of the deviations given the observed ones.
 */
export function imputeDeviations(deviations: Float64Array, covariance: Float64Array): Float64Array {
  const order = deviations.length;
  const conditional = covariance.slice();
  const expectations = new Float64Array(order);
  deviations.forEach((deviation, observed) => {
    if (Number.isNaN(deviation)) return;
    const crossCovariances = conditional.slice(observed * order, (observed + 1) * order);
    const innovation = deviation - expectations[observed];
    for (let row = 0; row < order; row++) {
      const gain = crossCovariances[row] / crossCovariances[observed];
      expectations[row] += gain * innovation;
      for (let column = 0; column < order; column++)
        conditional[row * order + column] -= gain * crossCovariances[column];
    }
  });
  deviations.set(expectations);
  return conditional;
}
