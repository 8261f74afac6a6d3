// What the M steps of the regressions share. A state's row of parameters is that of its family, followed by
// dimensions × covariateCount coefficients.

import type { Dataset } from '../../../data/dataset.js';
import type { Regressor } from '../../../math/regression.js';
import { solveNormalEquations } from '../../../math/regression.js';
import type { MStepOptions } from '../../estimator.js';
import type { ColumnEstimator, EmissionEstimator } from '../family.js';
import type { Covariates } from './regression.js';

export interface RegressionProblem {
  data: Dataset;
  covariates: Covariates;
  /** For each covariate. Statistics are sums over standardized covariates, so their units do not matter. */
  regressors: Regressor[];
  /** The family's own estimator, which fits all parameters but the coefficients. */
  base: EmissionEstimator;
  hasFixedIntercept: boolean;
  hasFixedCoefficients: boolean;
  /** For a family whose own estimator is not used. */
  hasFixedDispersion: boolean;
}

export interface RegressionFitter
  extends Pick<ColumnEstimator, 'createAccumulator' | 'findSeparatingCovariates'> {
  statisticCount: number;
  fitRows(statistics: Float64Array[], rows: Float64Array[], options: MStepOptions): Float64Array[];
  /** Returns a row of the family's parameters in which each column has moved by its element of `shifts`. */
  shiftRow(baseRow: Float64Array, shifts: ArrayLike<number>): Float64Array;
}

/** Writes the standardized covariates of `step` to `target`, from `offset` on. */
export function standardizeCovariates(
  regressors: Regressor[],
  step: number,
  target: Float64Array,
  offset: number,
): void {
  for (let index = 0; index < regressors.length; index++) {
    const { values, center, scale } = regressors[index];
    target[offset + index] = (values[step] - center) / scale;
  }
}

/**
 * Solves for the changes of the intercept and the standardized coefficients. Those of fixed ones are 0.
 * @param information Its lower triangle is read. Its rows are `stride` apart.
 */
export function solveFreeTerms(
  { hasFixedIntercept, hasFixedCoefficients, regressors }: RegressionProblem,
  information: Float64Array,
  stride: number,
  gradient: Float64Array,
): { step: Float64Array; variances: Float64Array } {
  const step = new Float64Array(regressors.length + 1);
  const variances = step.slice();
  const first = Number(hasFixedIntercept);
  const order = (hasFixedCoefficients ? 1 : step.length) - first;
  const matrix = new Float64Array(order * order).map(
    (_, index) => information[(first + Math.floor(index / order)) * stride + first + (index % order)],
  );
  const solution = solveNormalEquations(matrix, gradient.subarray(first, first + order));
  step.set(solution?.step ?? [], first);
  variances.set(solution?.variances ?? [], first);
  return { step, variances };
}
