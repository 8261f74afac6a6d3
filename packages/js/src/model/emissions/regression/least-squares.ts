// The M step of a Gaussian regression is weighted least squares. All columns have the same covariates, so their
// coefficients do not depend on the covariance matrix, and the family's own M step then fits that to the new residuals.

import { concatenateArrays, createArray, sumValues } from '../../../core/arrays.js';
import type { StepInputs } from '../../../data/step-inputs.js';
import { ScalarStatisticsKernel } from '../../../kernels/scalar/statistics.js';
import { MAX_WINDOW_STEPS } from '../../../kernels/window.js';
import { fitParameterRows } from '../../estimator.js';
import {
  type RegressionFitter,
  type RegressionProblem,
  solveFreeTerms,
  standardizeCovariates,
} from './fitter.js';
import { computeShifts } from './regression.js';

/** A state's statistics are the scatter matrix of (1, standardized covariates, residuals). */
export function createLeastSquaresFitter(problem: RegressionProblem): RegressionFitter {
  const { data, covariates, regressors, base } = problem;
  const { dimensions, hasMissingValues } = data;
  const { parameterCount } = base;
  const isFull = parameterCount > 2 * dimensions || base.structure?.covariance === 'full';
  const covariateCount = regressors.length;
  const width = covariateCount + dimensions;
  const order = width + 1;
  const kernel = new ScalarStatisticsKernel();
  const samples = { values: new Float64Array(MAX_WINDOW_STEPS * width), dimensions: width, hasMissingValues };
  const shifts = new Float64Array(MAX_WINDOW_STEPS);
  const stateWeights = new Float64Array(MAX_WINDOW_STEPS);

  /** The means and covariance matrix of a sample. A missing residual is independent of the covariates. */
  function createJointGaussian(row: Float64Array): Float64Array {
    const gaussian = new Float64Array(width * order);
    gaussian.set(row.subarray(0, dimensions), covariateCount);
    for (let index = 0; index < covariateCount; index++) gaussian[width + index * order] = 1;
    for (let column = 0; column < dimensions; column++) {
      const offset = width + (covariateCount + column) * width + covariateCount;
      if (isFull) gaussian.set(row.subarray((column + 1) * dimensions, (column + 2) * dimensions), offset);
      else gaussian[offset + column] = row[dimensions + column];
    }
    return gaussian;
  }

  /** Returns the new coefficients, and the family's statistics of the residuals under those. */
  function fitCoefficients(scatter: Float64Array, row: Float64Array): [Float64Array, Float64Array] {
    const coefficients = row.slice(parameterCount);
    const getProduct = (a: number, b: number): number => scatter[Math.max(a, b) * order + Math.min(a, b)];
    // Each is a linear combination of (1, covariates, residuals): first the constant, and then the new residuals.
    const combinations = createArray(dimensions + 1, (index) =>
      new Float64Array(order).with(index && covariateCount + index, 1),
    );
    for (let column = 0; column < dimensions; column++) {
      const gradient = scatter.subarray((covariateCount + column + 1) * order);
      const { step } = solveFreeTerms(problem, scatter, order, gradient);
      regressors.forEach(({ scale }, covariate) => {
        coefficients[column * covariateCount + covariate] += step[covariate + 1] / scale;
        combinations[column + 1][covariate + 1] = -step[covariate + 1];
      });
    }
    const sumProducts = (first: number, second: number): number =>
      sumValues(
        combinations[first].map(
          (weight, a) =>
            weight && weight * sumValues(combinations[second].map((other, b) => other * getProduct(a, b))),
        ),
      );
    const statistics = isFull
      ? createArray((dimensions + 1) ** 2, (index) =>
          sumProducts(Math.floor(index / (dimensions + 1)), index % (dimensions + 1)),
        )
      : createArray(dimensions, (column) => [
          scatter[0],
          sumProducts(column + 1, 0),
          sumProducts(column + 1, column + 1),
        ]).flat();
    return [coefficients, Float64Array.from(statistics)];
  }

  return {
    statisticCount: order * order,

    shiftRow: (row, columnShifts) => row.map((value, index) => value + (columnShifts[index] ?? 0)),

    createAccumulator(rows, statistics) {
      const gaussians = rows.map((row) => [createJointGaussian(row)]);
      const coefficientRows = rows.map((row) => row.subarray(parameterCount));
      const { values } = samples;
      return ({ firstStep, stepCount, weights }) => {
        for (let step = 0; step < stepCount; step++)
          standardizeCovariates(regressors, firstStep + step, values, step * width);
        coefficientRows.forEach((coefficients, state) => {
          stateWeights.fill(0, 0, stepCount);
          for (let column = 0; column < dimensions; column++) {
            computeShifts(
              covariates,
              coefficients,
              column,
              data.inputs as StepInputs,
              firstStep,
              stepCount,
              shifts,
            );
            for (let step = 0; step < stepCount; step++) {
              const value = data.values[(firstStep + step) * dimensions + column];
              values[step * width + covariateCount + column] = value - shifts[step];
              if (!Number.isNaN(value)) stateWeights[step] = weights[step * rows.length + state];
            }
          }
          kernel.addScatterMatrices(
            { firstStep: 0, stepCount, weights: stateWeights },
            samples,
            gaussians[state],
            [statistics[state]],
          );
        });
      };
    },

    fitRows(statistics, rows, options) {
      const fits = rows.map((row, state) => fitCoefficients(statistics[state], row));
      return fitParameterRows(
        base,
        fits.map(([, baseStatistics]) => baseStatistics),
        rows.map((row) => row.subarray(0, parameterCount)),
        options,
      ).map((baseRow, state) => concatenateArrays([baseRow, fits[state][0]]));
    },
  };
}
