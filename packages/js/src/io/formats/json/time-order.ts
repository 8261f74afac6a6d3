// Applies the tables' rule on time order to JSON records.

import { isRecord } from '../../../core/arrays.js';
import { formatValue } from '../../../core/errors.js';
import { InputError } from '../errors.js';
import { normalizeLabel } from '../symbol-matcher.js';
import { profileColumn } from '../table/column-types.js';
import { SAMPLE_LINE_COUNT } from '../table/sample.js';
import { parseWithKeyPrefix } from './values.js';

/** The values of each field, in the first rows of one sequence. */
type Fields = [name: string, values: unknown[]][];

/** @param records The steps of one sequence. */
export function getRecordFields(records: unknown[]): Fields {
  const sample = records.slice(0, SAMPLE_LINE_COUNT).filter(isRecord);
  return Object.keys(sample[0] ?? {}).map((name) => [name, sample.map((record) => record[name])]);
}

/** @param source The JSON text of a record of columns. Parsing it with a prefix keeps the order of integer keys. */
export function getColumnFields(source: string): Fields {
  return Object.entries(parseWithKeyPrefix(source, '_') as object).map(([key, column]) => [
    key.slice(1),
    typeof column === 'object' ? Object.values(column ?? {}).slice(0, SAMPLE_LINE_COUNT) : [],
  ]);
}

/** Throws if the first field that is a time, and is not among `observedNames`, descends. */
export function rejectDescendingTime(fields: Fields, observedNames: readonly string[] = []): void {
  const observedKeys = observedNames.map(normalizeLabel);
  for (const [name, values] of fields) {
    if (observedKeys.includes(normalizeLabel(name))) continue;
    const cells = values.map((value) => (typeof value === 'object' ? '' : String(value)));
    const { isTime, order } = profileColumn(name, cells);
    if (!isTime || order === 'constant') continue;
    if (order !== 'descending') return;
    throw new InputError(
      'INVALID_ORDER',
      `field ${formatValue(name)} lists the newest record first, but steps must be in time order`,
      {
        hint: 'Sort the records, oldest first.',
        remedies: [{ option: 'index', value: false, condition: 'If that field is not the time' }],
      },
    );
  }
}
