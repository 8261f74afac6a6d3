// bamCoverage and genomecov merge adjacent bins that have equal values, so one bedGraph row may be many steps.

import type { Rows } from './rows.js';

const COORDINATE = /^\s*\d+(\.\d+)?(e\+?\d+)?\s*$/i;

/** Whether `cells` start with a chromosome and two coordinates. */
export function isIntervalRow([chromosome = '', start = '', end = '']: string[]): boolean {
  return !chromosome.startsWith('#') && COORDINATE.test(start) && COORDINATE.test(end);
}

/**
 * The shortest interval among `rows`. The last of a chromosome does not count, because it may be a partial bin; if
 * there are no others, each is one bin.
 */
export function inferBinSize(rows: string[][]): number {
  const getLength = ([, start, end]: string[]): number => Number(end) - Number(start);
  const validRows = rows.filter((cells) => getLength(cells) > 0);
  const innerRows = validRows.filter(([chromosome], row) => chromosome === validRows[row + 1]?.[0]);
  return innerRows.length > 0
    ? Math.min(...innerRows.map(getLength))
    : Math.max(1, ...validRows.map(getLength));
}

export function computeGreatestCommonDivisor(first: number, second: number): number {
  return second === 0 ? first : computeGreatestCommonDivisor(second, first % second);
}

/** One row per bin: a row of `source`, with the coordinates of the bin. */
export class BinRows implements Rows {
  /** The start and end of each bin: rowCount × 2. */
  readonly intervals: number[] = [];
  readonly #sourceRows: number[] = [];

  constructor(private readonly source: Rows) {}

  get rowCount(): number {
    return this.#sourceRows.length;
  }

  /** Returns the index of the new row. */
  addBin(sourceRow: number, start: number, end: number): number {
    this.intervals.push(start, end);
    return this.#sourceRows.push(sourceRow) - 1;
  }

  getLine(row: number): number {
    return this.source.getLine(this.#sourceRows[row]);
  }

  getCellCount(row: number): number {
    return this.source.getCellCount(this.#sourceRows[row]);
  }

  getCell(row: number, column: number): string {
    if (column === 1 || column === 2) return String(this.intervals[2 * row + column - 1]);
    return this.source.getCell(this.#sourceRows[row], column);
  }
}
