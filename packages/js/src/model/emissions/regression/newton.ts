// The M step of a regression with a link has no closed form, so an iteration takes one Newton step for each column.
// With the log and logit links, the third derivative in the shift is at most the second. So if a step changes no shift by
// more than R, then log(1 + R) / R times that step cannot lower the expected log likelihood (Bach, 2010, lemma 1).
// A speculative step takes R over the typical covariates only, and fits the other parameters at the same time.

import { createArray, sumValues } from '../../../core/arrays.js';
import type { StepInputs } from '../../../data/step-inputs.js';
import { MAX_WINDOW_STEPS } from '../../../kernels/window.js';
import { log1p } from '../../../math/functions.js';
import { indicatesSeparation } from '../../../math/regression.js';
import type { MStepOptions } from '../../estimator.js';
import { isInRange, REAL_NUMBERS } from '../parameters.js';
import {
  type RegressionFitter,
  type RegressionProblem,
  solveFreeTerms,
  standardizeCovariates,
} from './fitter.js';
import type { LinkTraining } from './link-training.js';
import type { Link } from './links.js';
import { computeShifts } from './regression.js';

/** An intercept this close to a limit of its range is at that limit. A probability near 1 has few digits. */
const INTERCEPT_TOLERANCE = 0.01;

/**
 * A state's statistics are those of the other parameters, for all columns. Each column's information matrix follows,
 * with its gradient as a last row.
 */
export function createNewtonFitter(
  problem: RegressionProblem,
  link: Link,
  training: LinkTraining,
): RegressionFitter {
  const { data, covariates, regressors, base } = problem;
  const { dimensions } = data;
  const { parameterCount } = base;
  const { dispersion, usesFamilyEstimator, interceptRange } = training;
  const fieldCount = parameterCount / dimensions;
  const order = regressors.length + 1;
  const systemLength = order * (order + 1);
  const otherStatisticCount = usesFamilyEstimator
    ? base.countStatistics(new Float64Array(parameterCount)) / dimensions
    : (dispersion?.statisticCount ?? 0);
  const shifts = new Float64Array(MAX_WINDOW_STEPS);
  const terms = new Float64Array(order).fill(1);
  const derivatives = new Float64Array(2);

  const getFields = (row: Float64Array, column: number): number[] =>
    Array.from(row.subarray(column * fieldCount, (column + 1) * fieldCount));
  const getOtherStatistics = (statistics: Float64Array, column: number): Float64Array =>
    statistics.subarray(column * otherStatisticCount);
  const getSystem = (statistics: Float64Array, column: number): Float64Array =>
    statistics.subarray(dimensions * otherStatisticCount + column * systemLength);
  const getCoefficients = (row: Float64Array, column: number): Float64Array =>
    row.subarray(parameterCount + column * (order - 1), parameterCount + (column + 1) * (order - 1));

  /** `maxFraction` is the part of the step that keeps the intercept in range. An intercept at a limit is held there. */
  function solveColumn(statistics: Float64Array, row: Float64Array, column: number) {
    const system = getSystem(statistics, column);
    const gradient = system.subarray(order * order);
    const solution = solveFreeTerms(problem, system, order, gradient);
    const [change] = solution.step;
    const intercept = link.computeIntercept?.(row[column * fieldCount]) ?? 0;
    const distance =
      interceptRange && change
        ? Math.sign(change) * (interceptRange[Number(change > 0)] - intercept)
        : Infinity;
    if (distance > INTERCEPT_TOLERANCE) return { ...solution, maxFraction: distance / Math.abs(change) };
    const { step } = solveFreeTerms({ ...problem, hasFixedIntercept: true }, system, order, gradient);
    return { step, variances: solution.variances.fill(Infinity), maxFraction: 1 };
  }

  function computeSafeFraction(
    step: Float64Array,
    coefficients: Float64Array,
    isSpeculative: boolean,
  ): number {
    if (!link.computeIntercept) return 1;
    const extents = regressors.map(({ min, max }) => (isSpeculative ? 1 : Math.max(-min, max)));
    const range = sumValues(step.map((change, term) => Math.abs(change) * (extents[term - 1] ?? 1)));
    // Under separation the coefficients must grow geometrically, or EM would not converge.
    const growth = isSpeculative
      ? Math.max(...regressors.map(({ scale }, index) => scale * Math.abs(coefficients[index])))
      : 0;
    return range > 0 ? Math.min((log1p(range) + growth) / range, 1) : 1;
  }

  function fitRow(statistics: Float64Array, row: Float64Array, options: MStepOptions): Float64Array {
    // The smoothed M step repeats the last one, which the likelihood has confirmed.
    const isSpeculative = !!options.isSpeculative || !options.isEmIteration || options.smoothing > 0;
    const fitted = row.slice();
    if (isSpeculative && usesFamilyEstimator)
      fitted.set(
        base.fitParameters(
          statistics.subarray(0, dimensions * otherStatisticCount),
          row.subarray(0, parameterCount),
          options,
        ),
      );
    for (let column = 0; column < dimensions; column++) {
      const coefficients = getCoefficients(fitted, column);
      const { step, maxFraction } = solveColumn(statistics, row, column);
      const fraction = Math.min(computeSafeFraction(step, coefficients, isSpeculative), maxFraction);
      let fields = getFields(fitted, column);
      if (isSpeculative && dispersion && !problem.hasFixedDispersion)
        fields = dispersion.fitParameters(getOtherStatistics(statistics, column), fields);
      fitted.set(step[0] ? link.shiftParameters(fields, fraction * step[0]) : fields, column * fieldCount);
      for (const [index, { scale }] of regressors.entries())
        coefficients[index] += (fraction * step[index + 1]) / scale;
    }
    const isValid = fitted.every((value, index) =>
      index < parameterCount ? Number.isFinite(value) : isInRange(value, REAL_NUMBERS),
    );
    return isValid ? fitted : row;
  }

  return {
    statisticCount: dimensions * (otherStatisticCount + systemLength),

    shiftRow: (row, columnShifts) =>
      Float64Array.from(
        createArray(dimensions, (column) => {
          const fields = getFields(row, column);
          return columnShifts[column] ? link.shiftParameters(fields, columnShifts[column]) : fields;
        }).flat(),
      ),

    createAccumulator(rows, statistics) {
      const columns = rows.flatMap((row, state) =>
        createArray(dimensions, (column) => ({
          state,
          column,
          coefficients: getCoefficients(row, column),
          system: getSystem(statistics[state], column),
          visitValue: training.createVisitor(
            getFields(row, column),
            getOtherStatistics(statistics[state], column),
          ),
        })),
      );
      return ({ firstStep, stepCount, weights }) => {
        for (const { state, column, coefficients, system, visitValue } of columns) {
          computeShifts(covariates, coefficients, 0, data.inputs as StepInputs, firstStep, stepCount, shifts);
          for (let step = 0; step < stepCount; step++) {
            const value = data.values[(firstStep + step) * dimensions + column];
            const weight = weights[step * rows.length + state];
            if (weight === 0 || Number.isNaN(value)) continue;
            visitValue(value, shifts[step], weight, derivatives);
            standardizeCovariates(regressors, firstStep + step, terms, 1);
            for (let term = 0; term < order; term++) {
              const weightedTerm = weight * terms[term];
              system[order * order + term] += weightedTerm * derivatives[0];
              for (let other = 0; other <= term; other++)
                system[term * order + other] += weightedTerm * derivatives[1] * terms[other];
            }
          }
        }
      };
    },

    fitRows: (statistics, rows, options) => rows.map((row, state) => fitRow(statistics[state], row, options)),

    findSeparatingCovariates(statistics, row) {
      if (!link.computeIntercept) return [];
      const solutions = createArray(dimensions, (column) => solveColumn(statistics, row, column));
      return covariates.names.filter((_, index) =>
        solutions.some(({ variances }, column) =>
          indicatesSeparation(
            getCoefficients(row, column)[index] * regressors[index].scale,
            Math.sqrt(variances[index + 1]),
          ),
        ),
      );
    },
  };
}
