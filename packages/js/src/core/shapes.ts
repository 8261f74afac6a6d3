// Parses the layouts that a spec may use: records keyed by label, nested arrays and flat arrays.

import { copySlice, isList, isRecord } from './arrays.js';
import { type ErrorDetails, formatChoices, formatMismatch, ModelError, type ModelPath } from './errors.js';
import type { Labels } from './labels.js';
import { formatSuggestion } from './options.js';

/** Whether `value.type` is a string. In a table with a state named "type", it is a row. */
export function isTagged(value: unknown): value is { type: string } & Record<string, unknown> {
  return isRecord(value) && typeof value.type === 'string';
}

export function checkFields(
  value: unknown,
  path: ModelPath,
  fields: string[],
): asserts value is Record<string, unknown> {
  if (!isRecord(value))
    throw new ModelError(formatMismatch(path.length > 0 ? 'an object' : 'a model object', value), path);
  for (const key of Object.keys(value)) {
    if (!fields.includes(key)) {
      throw new ModelError('unknown field', [...path, key], {
        code: 'UNKNOWN_FIELD',
        hint: `${formatSuggestion(key, fields)} The fields are ${fields.join(', ')}.`.trim(),
      });
    }
  }
}

export function checkChoice<Choice>(
  value: unknown,
  path: ModelPath,
  choices: Choice[],
  details?: ErrorDetails,
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new ModelError(formatMismatch(formatChoices(choices), value), path, details);
}

/** Visits the entries of a list that has one for each label, or those of a record keyed by label. */
export function forEachEntry(
  value: unknown,
  labels: Labels,
  path: ModelPath,
  visit: (index: number, entry: unknown) => void,
): void {
  if (isRecord(value) && !(value instanceof Map)) {
    for (const key of Object.keys(value)) {
      const index = labels.indexOf(key);
      visit(index < 0 ? labels.requireIndex(key, [...path, key]) : index, value[key]);
    }
  } else if (isList(value) && value.length === labels.count) {
    labels.checkOrdered(path);
    for (let index = 0; index < value.length; index++) visit(index, value[index]);
  } else {
    throw new ModelError(
      formatMismatch(
        `an array or plain object with one entry for each of ${labels.count} ${labels.noun}s`,
        value,
      ),
      path,
      { code: 'SHAPE_MISMATCH' },
    );
  }
}

/** One row for each state. A row that a record omits is `undefined`. */
export function splitRows(table: unknown, states: Labels, path: ModelPath): unknown[] {
  if (isList(table) && (typeof table[0] === 'number' || table[0] === null)) {
    const width = table.length / states.count;
    if (!Number.isInteger(width)) {
      throw new ModelError(
        `${table.length} values cannot be divided into ${states.count} rows of equal length`,
        path,
        { code: 'SHAPE_MISMATCH' },
      );
    }
    states.checkOrdered(path);
    return states.list.map((_, row) => copySlice(table, row * width, (row + 1) * width));
  }
  const rows = new Array(states.count).fill(undefined);
  forEachEntry(table, states, path, (row, entry) => {
    rows[row] = entry ?? null;
  });
  return rows;
}
