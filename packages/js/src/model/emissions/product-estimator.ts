// Columns that are independent given the state are fitted separately. A row of parameters, or of statistics, is the
// concatenation of the factors' rows.

import { concatenateArrays, createArray, sumValues } from '../../core/arrays.js';
import { constrainParameterRows, fitParameterRows } from '../estimator.js';
import type { ColumnEstimator } from './family.js';

export interface ProductEstimator extends ColumnEstimator {
  /** Views of the parameters of one factor. */
  selectParameters(parameters: Float64Array[], factor: number): Float64Array[];
}

export function createProductEstimator(factors: ColumnEstimator[]): ProductEstimator {
  const parameterCounts = factors.map(({ parameterCount }) => parameterCount);
  const statisticCounts = factors.map((factor) =>
    factor.countStatistics(new Float64Array(factor.parameterCount)),
  );
  const sliceParameters = createSlicer(parameterCounts);
  const sliceStatistics = createSlicer(statisticCounts);
  const statisticCount = sumValues(statisticCounts);
  const selectParameters = (parameters: Float64Array[], factor: number): Float64Array[] =>
    parameters.map((row) => sliceParameters(row, factor));
  return {
    selectParameters,
    parameterCount: sumValues(parameterCounts),
    clusterFeatures: factors.flatMap(({ clusterFeatures }) => clusterFeatures),
    mayOvershoot: factors.some(({ mayOvershoot }) => mayOvershoot),
    assignedFitCount: factors.reduce((max, { assignedFitCount = 1 }) => Math.max(max, assignedFitCount), 1),
    findSeparatingCovariates: (statistics, parameters) =>
      factors.flatMap(
        (factor, index) =>
          factor.findSeparatingCovariates?.(
            sliceStatistics(statistics, index),
            sliceParameters(parameters, index),
          ) ?? [],
      ),
    sharedParameterCount: sumValues(factors.map(({ sharedParameterCount = 0 }) => sharedParameterCount)),
    createInitialParameters: (stateCount) =>
      joinTables(factors.map((factor) => factor.createInitialParameters(stateCount))),
    constrainParameters: (parameters) =>
      joinTables(
        factors.map((factor, index) => constrainParameterRows(factor, selectParameters(parameters, index))),
      ),
    fitRows: (statistics, parameters, options) =>
      joinTables(
        factors.map((factor, index) =>
          fitParameterRows(
            factor,
            statistics.map((row) => sliceStatistics(row, index)),
            selectParameters(parameters, index),
            options,
          ),
        ),
      ),
    countStatistics: () => statisticCount,
    createAccumulator(parameters, statistics) {
      const accumulators = factors.map((factor, index) =>
        factor.createAccumulator(
          selectParameters(parameters, index),
          statistics.map((row) => sliceStatistics(row, index)),
        ),
      );
      return (steps, kernel) => {
        for (const accumulate of accumulators) accumulate(steps, kernel);
      };
    },
    fitParameters: (statistics, parameters, options) =>
      concatenateArrays(
        factors.map((factor, index) =>
          factor.fitParameters(
            sliceStatistics(statistics, index),
            sliceParameters(parameters, index),
            options,
          ),
        ),
      ),
    countFreeParameters: (parameters) =>
      sumValues(
        factors.map((factor, index) => factor.countFreeParameters(sliceParameters(parameters, index))),
      ),
  };
}

/** Concatenates the factors' rows, for each state. */
function joinTables(tables: Float64Array[][]): Float64Array[] {
  return createArray(tables[0].length, (state) => concatenateArrays(tables.map((rows) => rows[state])));
}

/** Returns a function that views one of the consecutive slices of a row. */
function createSlicer(lengths: number[]): (row: Float64Array, index: number) => Float64Array {
  const offsets = [0];
  for (const [index, length] of lengths.entries()) offsets.push(offsets[index] + length);
  return (row, index) => (lengths.length === 1 ? row : row.subarray(offsets[index], offsets[index + 1]));
}
