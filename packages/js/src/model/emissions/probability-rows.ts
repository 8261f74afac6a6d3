// What the families share whose parameters are one row of probabilities for each state.

import { createArray, sumValues } from '../../core/arrays.js';
import type { ModelPath } from '../../core/errors.js';
import type { Labels } from '../../core/labels.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../../core/limits.js';
import { countFreeProbabilities, fitProbabilities } from '../probabilities.js';
import { checkRowSums, createRawTable, forEachLogWeight } from '../tables.js';
import type { ColumnEstimator, EstimatorOptions } from './family.js';

/** Validates a table of probabilities whose rows are arrays, or objects keyed by `columns`. */
export function readProbabilityRows(
  rows: unknown[],
  path: ModelPath,
  columns: Labels,
  states: Labels,
): Float64Array[] {
  checkLimit('stateCount × columnCount', states.count * columns.count, MAX_TABLE_ELEMENTS, { path });
  const table = createRawTable(path, rows, columns, states);
  forEachLogWeight(table, 'probability', () => {});
  checkRowSums(table);
  return createArray(states.count, (state) => {
    const row = new Float64Array(columns.count);
    table.forEachElement(state, (column, probability) => {
      row[column] = probability as number;
    });
    return row;
  });
}

/** @param getCounts Extracts each column's expected count from a state's statistics. */
export function createProbabilityRowEstimator(
  columnCount: number,
  initialRows: Float64Array[] | undefined,
  { isFieldFixed }: EstimatorOptions,
  getCounts: (statistics: Float64Array) => ArrayLike<number>,
): Pick<
  ColumnEstimator,
  'parameterCount' | 'createInitialParameters' | 'fitParameters' | 'countFreeParameters'
> {
  const isFixed = isFieldFixed('probabilities');
  return {
    parameterCount: columnCount,
    createInitialParameters(stateCount) {
      checkLimit('stateCount × columnCount', stateCount * columnCount, MAX_TABLE_ELEMENTS);
      return (
        initialRows?.map((row) => normalizeRow(row, isFixed ? 1 : sumValues(row))) ??
        new Array(stateCount).fill(new Float64Array(columnCount).fill(1 / columnCount))
      );
    },
    fitParameters: (statistics, probabilities, options) =>
      isFixed ? probabilities : fitProbabilities(getCounts(statistics), probabilities, options),
    countFreeParameters: isFixed ? () => 0 : countFreeProbabilities,
  };
}

function normalizeRow(row: Float64Array, sum: number): Float64Array {
  return row.map((probability) => probability / sum);
}
