// What the regressions of transitions and of emissions share.

import { sumValues } from '../core/arrays.js';
import { computeCholesky, invertLowerTriangular } from './covariance.js';
import { selectRank } from './quantiles.js';

/** A covariate, which is standardized as (value − `center`) / `scale`. `min` and `max` are standardized. */
export interface Regressor {
  values: Float64Array;
  center: number;
  scale: number;
  min: number;
  max: number;
}

/** Added to the diagonal of the information, relative to each element, so that collinear covariates have a solution. */
const RELATIVE_RIDGE = 1e-10;
/** The same, relative to the first element, for a covariate that is constant. */
const CONSTANT_RIDGE = 1e-14;
const MIN_SEPARATING_COEFFICIENT = 5;
const MIN_SEPARATING_ERROR = 3;

/** By default the median and the median non-zero deviation from it, which neither outliers nor ties make degenerate. */
export function createRegressor(
  values: Float64Array,
  center = selectRank(values.slice(), values.length >> 1),
): Regressor {
  const deviations = values.filter((value) => value !== center).map((value) => Math.abs(value - center));
  const scale = selectRank(deviations, deviations.length >> 1) ?? 1;
  let [min, max] = [center, center];
  for (const value of values) [min, max] = [Math.min(min, value), Math.max(max, value)];
  return { values, center, scale, min: (min - center) / scale, max: (max - center) / scale };
}

/**
 * Solves H × step = `gradient`, where H is `information` with a small ridge. Only its lower triangle is read.
 * @param minRidge Is added to every diagonal element.
 * @returns The step and the diagonal of H⁻¹, or `undefined` if H is not positive definite.
 */
export function solveNormalEquations(
  information: Float64Array,
  gradient: Float64Array,
  minRidge = CONSTANT_RIDGE * information[0],
): { step: Float64Array; variances: Float64Array } | undefined {
  const order = gradient.length;
  const factor = computeCholesky(
    information.map((value, index) =>
      index % (order + 1) ? value : value * (1 + RELATIVE_RIDGE) + minRidge,
    ),
    order,
  );
  if (!factor) return undefined;
  // H⁻¹ = L⁻ᵀL⁻¹
  const inverse = invertLowerTriangular(factor, order);
  const whitened = gradient.map((_, row) =>
    sumValues(gradient.map((value, column) => inverse[row * order + column] * value)),
  );
  return {
    step: gradient.map((_, column) =>
      sumValues(whitened.map((value, row) => inverse[row * order + column] * value)),
    ),
    variances: gradient.map((_, column) =>
      sumValues(gradient.map((_, row) => inverse[row * order + column] * inverse[row * order + column])),
    ),
  };
}

/** The residuals of an ordinary least-squares fit of `values` to an intercept and standardized `covariates` of their length. */
export function computeResiduals(values: Float64Array, covariates: Float64Array[]): Float64Array {
  const features = [values.map(() => 1), ...covariates];
  const sumProducts = (first: Float64Array, second: Float64Array): number =>
    first.reduce((sum, value, index) => sum + value * second[index], 0);
  // The ridge shrinks the intercept too, so that must be small.
  const mean = sumValues(values) / values.length;
  const deviations = values.map((value) => value - mean);
  const coefficients = solveNormalEquations(
    Float64Array.from(features.flatMap((first) => features.map((second) => sumProducts(first, second)))),
    Float64Array.from(features, (feature) => sumProducts(feature, deviations)),
  )?.step;
  return deviations.map(
    (deviation, index) =>
      coefficients?.reduce(
        (rest, coefficient, feature) => rest - coefficient * features[feature][index],
        deviation,
      ) ?? deviation,
  );
}

/** Under separation, a standardized coefficient and its standard error both grow without bound. */
export function indicatesSeparation(coefficient: number, standardError: number): boolean {
  return Math.abs(coefficient) > MIN_SEPARATING_COEFFICIENT && standardError > MIN_SEPARATING_ERROR;
}
