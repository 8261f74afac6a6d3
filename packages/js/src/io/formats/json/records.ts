// Selects the observations from JSON records, in the layouts that loggers and pandas write.

import { isRecord } from '../../../core/arrays.js';
import { formatValue } from '../../../core/errors.js';
import { InputError } from '../errors.js';
import { normalizeLabel } from '../symbol-matcher.js';
import { parseWithKeyPrefix } from './values.js';

/**
 * @param value A record, a list of records, or a record of columns. A column is a list, or an object keyed by row.
 * @param source The JSON text of `value`.
 * @returns A step for a record, or a list of steps. With several `fieldNames`, a step is a list of values.
 */
export function selectFields(
  value: unknown,
  source: string,
  fieldNames: readonly string[] | undefined,
): unknown {
  if (Array.isArray(value)) return value.map((record) => createStep(record, findKeys(record, fieldNames)));
  const keys = findKeys(value, fieldNames);
  const record = value as Record<string, unknown>;
  if (!keys.some((key) => isRecord(record[key]) || (keys.length > 1 && Array.isArray(record[key]))))
    return createStep(record, keys);

  const orderedRecord = parseWithKeyPrefix(source, '_') as Record<string, Record<string, unknown>>;
  const columns = keys.map((key) => orderedRecord[`_${key}`] ?? {});
  const [rowKeys, ...otherRowKeys] = columns.map((column) => Object.keys(column));
  if (
    columns.some((column) => typeof column !== 'object') ||
    otherRowKeys.some((others) => others.join() !== rowKeys.join())
  )
    throw new InputError(
      'SHAPE_MISMATCH',
      `the fields ${keys.map(formatValue).join(', ')} have different rows`,
    );
  return rowKeys.map((row) => (columns.length > 1 ? columns.map((column) => column[row]) : columns[0][row]));
}

function createStep(record: Record<string, unknown>, keys: string[]): unknown {
  return keys.length > 1 ? keys.map((key) => record[key]) : record[keys[0]];
}

/** Finds each field's key: the exact name, or else the only key that differs from it in letter case. */
function findKeys(record: unknown, fieldNames: readonly string[] | undefined): string[] {
  if (!isRecord(record))
    throw new InputError('SHAPE_MISMATCH', `expected a record like the first, not ${formatValue(record)}`);
  if (!fieldNames) throw createFieldError(record, 'observations', 'If the observations are in other fields');
  return fieldNames.map((name) => {
    if (Object.hasOwn(record, name)) return name;
    const keys = Object.keys(record).filter((key) => normalizeLabel(key) === normalizeLabel(name));
    if (keys.length !== 1) throw createFieldError(record, name, 'If the field has another name');
    return keys[0];
  });
}

function createFieldError(record: object, name: string, condition: string): InputError {
  const keys = Object.keys(record);
  const keyList = keys.slice(0, 8).map(formatValue).join(', ') + (keys.length > 8 ? ', …' : '');
  return new InputError(
    'UNKNOWN_COLUMN',
    `a record has no ${formatValue(name)} among its fields (${keyList})`,
    {
      hint: name === 'observations' ? undefined : 'Write null for a missing value.',
      remedies: [{ option: 'column', condition }],
    },
  );
}
