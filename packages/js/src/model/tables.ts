// Validates tables of probabilities, weights or logs, and converts their elements to natural logs.

import { formatMismatch, ModelError, type ModelPath } from '../core/errors.js';
import type { Labels } from '../core/labels.js';
import { forEachEntry } from '../core/shapes.js';
import type { Scale } from '../core/spec.js';
import { exp, log } from '../math/functions.js';

export interface RawTable {
  path: ModelPath;
  /** Absent for a vector, which is a table of one row. */
  rows?: Labels;
  columns: Labels;
  /** Visits the elements that the spec lists, without validating their values. */
  forEachElement(row: number, visit: (column: number, value: unknown) => void): void;
}

const MIN_SUM_TOLERANCE = 1e-5;
const MAX_SUM_TOLERANCE = 0.02;

export function createRawTable(path: ModelPath, values: unknown[], columns: Labels, rows?: Labels): RawTable {
  const table: RawTable = {
    path,
    rows,
    columns,
    forEachElement(row, visit) {
      if (!rows || values[row] !== undefined)
        forEachEntry(values[row], columns, getRowPath(table, row), visit);
    },
  };
  return table;
}

/** Validates every element, and visits the non-zero ones row by row as natural logs. */
export function forEachLogWeight(
  table: RawTable,
  scale: Scale,
  visit: (row: number, column: number, logWeight: number) => void,
): void {
  for (let row = 0; row < (table.rows?.count ?? 1); row++) {
    table.forEachElement(row, (column, value) => {
      if (scale === 'log' ? value === null || value === -Infinity : value === 0) return;
      const logWeight = typeof value !== 'number' ? NaN : scale === 'log' ? value : log(value);
      if (!(logWeight < Infinity)) {
        const expected = scale === 'log' ? 'a log weight below Infinity' : `a finite, non-negative ${scale}`;
        const resemblesLog = scale !== 'log' && (value === null || (value as number) < 0);
        throw new ModelError(
          formatMismatch(expected, value),
          [...getRowPath(table, row), table.columns.getPathKey(column)],
          { hint: resemblesLog && isScaled(table) ? 'For logarithms, set scale: "log".' : undefined },
        );
      }
      visit(row, column, logWeight);
    });
  }
}

/** Requires each row of probabilities to sum to 1, either alone or with its state's end probability. */
export function checkRowSums(table: RawTable, logEnd?: Float64Array): void {
  const invalid = findInvalidRow(table, logEnd);
  if (!invalid) return;
  const { row, sum } = invalid;
  const path = getRowPath(table, row);
  const code = 'INVALID_SUM';
  if (sum === 0) {
    throw new ModelError('probabilities must sum to 1, but all are absent or zero', path, {
      code,
      hint: `Give at least one ${table.columns.noun} a positive probability.`,
    });
  }
  const hint = isTransposed(table)
    ? 'The columns sum to 1, so the table may be transposed: each row belongs to one state.'
    : isScaled(table)
      ? 'For unnormalized weights, set scale: "weight".'
      : undefined;
  throw new ModelError(
    `probabilities must sum to 1; received a sum of ${Number(sum.toPrecision(10))}`,
    path,
    {
      code,
      hint,
    },
  );
}

function findInvalidRow(table: RawTable, logEnd?: Float64Array): { row: number; sum: number } | undefined {
  for (let row = 0; row < (table.rows?.count ?? 1); row++) {
    let sum = 0;
    table.forEachElement(row, (_, value) => {
      sum += value as number;
    });
    const endProbability = logEnd ? exp(logEnd[row]) : 0;
    const deviation = Math.min(Math.abs(sum - 1), Math.abs(sum + endProbability - 1));
    if (
      deviation > MIN_SUM_TOLERANCE &&
      deviation > computeRoundingTolerance(table, row, endProbability) + 1e-7
    )
      return { row, sum };
  }
}

/** The error that rounding can explain: for each entry, half a unit in the row's last decimal digit. */
function computeRoundingTolerance(table: RawTable, row: number, endProbability: number): number {
  let entryCount = endProbability ? 1 : 0;
  let decimalCount = 0;
  table.forEachElement(row, (_, value) => {
    entryCount++;
    for (; decimalCount < 17; decimalCount++) {
      const rounded = Number((value as number).toFixed(decimalCount));
      if (rounded === value || Math.fround(rounded) === value) break;
    }
  });
  return Math.min((entryCount * Number(`1e-${decimalCount}`)) / 2, MAX_SUM_TOLERANCE);
}

/** Whether the transposed table would be valid: it has the same shape, and its rows pass the same check. */
function isTransposed(table: RawTable): boolean {
  if (table.rows?.count !== table.columns.count) return false;
  const columns = table.columns.list.map(() => new Map<number, unknown>());
  for (let row = 0; row < columns.length; row++)
    table.forEachElement(row, (column, value) => columns[column].set(row, value));
  return !findInvalidRow({
    ...table,
    forEachElement(column, visit) {
      for (const [row, value] of columns[column]) visit(row, value);
    },
  });
}

function getRowPath({ path, rows }: RawTable, row: number): ModelPath {
  return rows ? [...path, rows.getPathKey(row)] : path;
}

/** Whether the model's `scale` applies to the table. It applies to top-level tables, not to emission parameters. */
function isScaled(table: RawTable): boolean {
  return table.path.length === 1;
}
