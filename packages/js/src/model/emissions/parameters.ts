// Conversion between the parameter fields of a spec and flat arrays.

import { isList } from '../../core/arrays.js';
import { formatMismatch, ModelError, type ModelPath, pluralizeCount } from '../../core/errors.js';
import type { Labels } from '../../core/labels.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../../core/limits.js';
import { splitRows } from '../../core/shapes.js';
import type { Support, ValueRange } from './family.js';

/** Magnitudes are limited so that a square or a product of two of them cannot overflow. */
export const MAX_MAGNITUDE = 1e100;
export const MIN_POSITIVE = 1e-100;

/** The closed interval from `min` to `max`. */
export function createRange(description: string, min: number, max = Number.MAX_VALUE): ValueRange {
  return { description, min, max };
}

export function isInRange(value: number, { min, max, isInteger }: Support): boolean {
  return value >= min && value <= max && (!isInteger || Number.isInteger(value));
}

/** NaN becomes the minimum. */
export function clampToRange(value: number, { min, max }: ValueRange): number {
  return value >= min ? Math.min(value, max) : min;
}

export const REAL_NUMBERS = /* @__PURE__ */ createRange('a number within ±1e100', -1e100, MAX_MAGNITUDE);
export const POSITIVE_NUMBERS = /* @__PURE__ */ createRange(
  'a finite number of at least 1e-100',
  MIN_POSITIVE,
);
export const PROBABILITIES = /* @__PURE__ */ createRange('a probability from 0 to 1', 0, 1);

/**
 * Reads a field that has a number, a row or a square matrix for each label.
 * @param entryLength The numbers for each label. By default, as many as the first label has.
 * @returns `labels.count` × `entryLength`, row-major.
 */
export function readParameters(
  field: unknown,
  path: ModelPath,
  labels: Labels,
  range: ValueRange,
  entryLength?: number,
): Float64Array {
  let parameters: Float64Array | undefined;
  splitRows(field, labels, path).forEach((entry, index) => {
    const createError = (expected: string, received: unknown, code?: 'SHAPE_MISMATCH'): ModelError =>
      new ModelError(
        formatMismatch(expected, received),
        [...path, labels.getPathKey(index)],
        code && { code },
      );
    const rows = isList(entry) && isList(entry[0]) ? Array.from(entry) : [isList(entry) ? entry : [entry]];
    const columnCount = (rows[0] as ArrayLike<unknown>).length;
    entryLength ??= columnCount || 1;
    checkLimit('the number of parameters', entryLength * labels.count, MAX_TABLE_ELEMENTS, { path });
    if (
      !rows.every((row) => isList(row) && row.length === columnCount) ||
      rows.length * columnCount !== entryLength ||
      (rows.length > 1 && rows.length !== columnCount)
    )
      throw createError(pluralizeCount(entryLength, 'number'), entry, 'SHAPE_MISMATCH');
    parameters ??= new Float64Array(entryLength * labels.count);
    let offset = index * entryLength;
    for (const row of rows as number[][]) {
      for (const value of row) {
        if (!Number.isFinite(value) || !isInRange(value, range)) throw createError(range.description, value);
        parameters[offset++] = value;
      }
    }
  });
  return parameters as Float64Array;
}

/** A spec and an observation have a bare number in place of a row of one. */
export function toNumberOrRow(values: ArrayLike<number>): number | number[] {
  return values.length === 1 ? values[0] : Array.from(values);
}

/** Returns a function that draws a number, or a row with a number for each column. */
export function createRowSampler(
  dimensions: number,
  sampleColumn: (column: number) => number,
): () => number | number[] {
  if (dimensions === 1) return () => sampleColumn(0);
  return () => {
    const row: number[] = [];
    for (let column = 0; column < dimensions; column++) row.push(sampleColumn(column));
    return row;
  };
}
