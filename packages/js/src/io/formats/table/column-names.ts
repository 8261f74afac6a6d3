// Resolves the column names in options and models to column indices.

import { formatValue } from '../../../core/errors.js';
import { InputError, type InputErrorCode, type InputRemedy } from '../errors.js';
import { isNumber } from '../numbers.js';
import { normalizeLabel } from '../symbol-matcher.js';

const MAX_LISTED_NAME_COUNT = 12;

/** Exact matches have precedence. Otherwise letter case, spacing, quotes and a leading "#" are ignored. */
export function createColumnFinder(names: string[]): (name: string) => number[] {
  const normalizeName = (name: string): string =>
    normalizeLabel(name.trim().replace(/^"|"$|^#\s|[\s_-]+/g, ' '));
  const columnsByName = Map.groupBy(names.keys(), (column) => names[column]);
  const columnsByNormalizedName = Map.groupBy(names.keys(), (column) => normalizeName(names[column]));
  return (name) => columnsByName.get(name) ?? columnsByNormalizedName.get(normalizeName(name)) ?? [];
}

/** A comma separates names, unless a cell of `rows` has the whole text. */
export function splitColumnOption(column: string[] | undefined, rows: string[][]): string[] | undefined {
  return column?.flatMap((name) => (rows.some((cells) => cells.includes(name)) ? name : name.split(',')));
}

export class ColumnNames {
  /** Without a header, the columns are named 1, 2, 3… */
  readonly names: string[];
  readonly findColumns: (name: string) => number[];

  /** @param line The line of the header, or else of the first row. */
  constructor(
    header: string[] | undefined,
    columnCount: number,
    private readonly line: number,
  ) {
    this.names = Array.from(
      { length: columnCount },
      (_, column) => header?.[column].trim() ?? String(column + 1),
    );
    this.findColumns = createColumnFinder(this.names);
  }

  /** The column that an option selects, by its name or, if no name is a number, by its one-based position. */
  resolveOption(name: string): number {
    const isPosition =
      /^[1-9]\d*$/.test(name) && Number(name) <= this.names.length && !this.names.some(isNumber);
    return isPosition ? Number(name) - 1 : this.resolveName(name);
  }

  resolveName(name: string, remedies?: InputRemedy[]): number {
    const columns = this.findColumns(name);
    if (columns.length === 1) return columns[0];
    const reason = `${columns.length > 0 ? 'more than one column is' : 'no column is'} named ${formatValue(name)}`;
    throw this.createError('UNKNOWN_COLUMN', reason, remedies);
  }

  /** The value for `resolveOption` that selects `column`: its name if that is unique, or else its position. */
  getSelector(column: number): string {
    const name = this.names[column];
    return name && this.findColumns(name).length === 1 ? name : String(column + 1);
  }

  /** The remedy that selects `columns`. */
  createRemedy(columns: number[], condition: string): InputRemedy {
    const names = columns.map((column) => this.names[column]);
    const areUsable = columns.every(
      (column) => this.getSelector(column) === this.names[column] && !this.names[column].includes(','),
    );
    const value = (areUsable ? names : columns.map((column) => column + 1)).join(',');
    return { option: 'column', value: columns.length > MAX_LISTED_NAME_COUNT ? undefined : value, condition };
  }

  createError(code: InputErrorCode, reason: string, remedies?: InputRemedy[]): InputError {
    const hint = `The columns are ${formatNames(this.names)}.`;
    return new InputError(code, reason, { location: { line: this.line }, hint, remedies });
  }
}

export function formatNames(names: (string | number)[]): string {
  return (
    names.slice(0, MAX_LISTED_NAME_COUNT).map(formatValue).join(', ') +
    (names.length > MAX_LISTED_NAME_COUNT ? ', …' : '')
  );
}
