// Classifies each column by the values in a table's first rows.

import type { DecimalMark } from '../chunk.js';
import { detectDecimalMark, isMissingNumber, isNumber, NumberParser, resemblesNumber } from '../numbers.js';
import { parseTimestamp } from './timestamps.js';

/** In order of precedence. A time of day has the type 'date'. */
const VALUE_TYPES = ['number', 'date', 'text'] as const;
const TIME_COLUMN_NAME = /^\W*(year|date|day|time|timestamp|epoch|jahr|datum|zeit|année|año)\s*([([].*)?$/i;
/** A year, or a date as YYYYMM or YYYYMMDD. */
const NUMERIC_DATE = /^\s*(1[6-9]|20)\d\d((0[1-9]|1[0-2])([0-3]\d)?)?\s*$/;
/** MM.YYYY, which is also a valid number. */
const MONTH_AND_YEAR = /^\s*(0?[1-9]|1[0-2])\.(1[6-9]|20)\d\d\s*$/;
/** A column is ordered if its changes in one direction outnumber the others by this factor. */
const MIN_ORDER_RATIO = 4;

export const SUMMARY_LABEL = /^\s*((grand )?totals?|sum|average|mean)\s*:?\s*$/i;

export type ColumnType = (typeof VALUE_TYPES)[number] | 'empty';

export interface ColumnProfile {
  type: ColumnType;
  /** Of numbers or dates. Absent if they are not ordered. */
  order?: 'ascending' | 'descending' | 'constant';
  /** Whether it holds dates, or ordered numbers that are years or have a name such as "time". */
  isTime: boolean;
  /** Whether it identifies the rows: it is a time, or numbers that increase in every row. */
  isIndex: boolean;
}

export function classifyCell(cell: string): ColumnType {
  if (isMissingNumber(cell)) return 'empty';
  if (isNumber(cell)) return 'number';
  return [true, false].some((isDayFirst) => parseTimestamp(cell, isDayFirst) >= 0) ? 'date' : 'text';
}

/** The most frequent type among the cells that are not missing. */
export function classifyColumn(cells: string[]): ColumnType {
  const types = cells.map(classifyCell);
  const counts = VALUE_TYPES.map((type) => types.filter((cellType) => cellType === type).length);
  return counts.some(Boolean) ? VALUE_TYPES[counts.indexOf(Math.max(...counts))] : 'empty';
}

/** Whether `cell` is a word, as opposed to a missing value, a date, or a well-formed or malformed number. */
export function isWord(cell: string): boolean {
  return /\p{L}/u.test(cell) && !resemblesNumber(cell) && classifyCell(cell) === 'text';
}

/** @param groups The group of each cell. Only cells of the same group are compared. */
export function profileColumn(name: string, cells: string[], groups: unknown[] = []): ColumnProfile {
  const type = classifyColumn(cells);
  if (type !== 'number' && type !== 'date') return { type, isTime: false, isIndex: false };
  const hasOnlyNumbersLike = (pattern: RegExp): boolean =>
    cells.every((cell) => pattern.test(cell) || !isNumber(cell));
  const isMonth = type === 'number' && hasOnlyNumbersLike(MONTH_AND_YEAR);
  const values = type === 'date' || isMonth ? parseTimestamps(cells) : parseNumbers(cells);
  const changes = values
    .map((value, row) => (groups[row] === groups[row - 1] ? value - values[row - 1] : NaN))
    .filter((change) => !Number.isNaN(change));
  const increaseCount = changes.filter((change) => change > 0).length;
  const decreaseCount = changes.filter((change) => change < 0).length;
  let order: ColumnProfile['order'];
  if (increaseCount > MIN_ORDER_RATIO * decreaseCount) order = 'ascending';
  else if (decreaseCount > MIN_ORDER_RATIO * increaseCount) order = 'descending';
  else if (changes.length > 0 && increaseCount + decreaseCount === 0) order = 'constant';
  const isNumericTime = isMonth || TIME_COLUMN_NAME.test(name) || hasOnlyNumbersLike(NUMERIC_DATE);
  const isTime = type === 'date' || (order !== undefined && isNumericTime);
  return { type, order, isTime, isIndex: isTime || (changes.length > 1 && increaseCount === changes.length) };
}

/** The decimal mark of the observations in `columns` or, if they do not show one, of the other cells. */
export function detectTableDecimalMark(rows: string[][], columns: number[]): DecimalMark | undefined {
  const observedCells = rows.flatMap((cells) => columns.map((column) => cells[column] ?? ''));
  return detectDecimalMark(observedCells) ?? detectDecimalMark(rows.flat());
}

/** Uses the order of day and month under which more of the cells are valid. */
function parseTimestamps(cells: string[]): number[] {
  const [dayFirst, monthFirst] = [true, false].map((isDayFirst) =>
    cells.map((cell) => parseTimestamp(cell, isDayFirst)),
  );
  return dayFirst.filter(Number.isNaN).length <= monthFirst.filter(Number.isNaN).length
    ? dayFirst
    : monthFirst;
}

function parseNumbers(cells: string[]): number[] {
  const mark = detectDecimalMark(cells) ?? '.';
  const parser = new NumberParser(mark, mark);
  return cells.map((cell) =>
    (detectDecimalMark([cell]) ?? mark) === mark ? (parser.parseNumber(cell) ?? NaN) : NaN,
  );
}
