// Validates the text from which training creates states and symbols.

import { formatValue, pluralizeCount } from '../../core/errors.js';
import type { Label } from '../../core/spec.js';
import { createMissingPredicate } from '../formats/cells.js';
import type { FileChunk, InputLocation, ReadOptions } from '../formats/chunk.js';
import { formatLocation, InputError } from '../formats/errors.js';
import { resemblesNumber } from '../formats/numbers.js';
import { isMissingLabel, normalizeLabel } from '../formats/symbol-matcher.js';
import { findStepLocation } from './sequences.js';

type WarningCallback = (message: string) => void;

/** For a state column in which every step must have a label. */
export function validateStateLabels(
  chunks: FileChunk[],
  onWarning: WarningCallback,
  keepNa: boolean | undefined,
): void {
  const locations = findFirstLocations(chunks, ({ states }) => states);
  for (const [label, getLocation] of locations) {
    if (!isMissingLabel(label, keepNa)) continue;
    throw new InputError(
      'INVALID_VALUE',
      `the cell of the state column is ${label ? formatValue(label) : 'empty'}`,
      {
        location: getLocation(),
        remedies: [
          ...(label ? [{ option: 'keepNa', value: true, condition: 'If that is a state' } as const] : []),
          { option: 'partialStates', value: true, condition: 'If some states are unknown' },
        ],
      },
    );
  }
  reportNearDuplicates('state', locations, onWarning);
}

/**
 * For a state column with missing values. Maps the text of every other cell to its state label.
 * @param listedStates The labels that the model or the option `states` lists.
 */
export function mapKnownStates(
  chunks: FileChunk[],
  onWarning: WarningCallback,
  options: Pick<ReadOptions, 'keepNa' | 'missing'>,
  listedStates: readonly Label[] = [],
): Map<string, string> {
  const isDeclaredMissing = createMissingPredicate(options);
  const locations = findFirstLocations(chunks, ({ states }) => states);
  for (const cell of locations.keys())
    if (isMissingLabel(cell, options.keepNa) || isDeclaredMissing?.(cell)) locations.delete(cell);
  reportNearDuplicates('state', locations, onWarning);
  const cells = [...locations.keys()];
  // pandas writes a column of integers as floats if it has missing values.
  const areIntegers = cells.every((cell) => /^-?\d+[.,]0$/.test(cell) && !listedStates.includes(cell));
  return new Map(cells.map((cell) => [cell, areIntegers ? cell.slice(0, -2) : cell]));
}

/**
 * @param isRequested Whether the emission family was set explicitly.
 * @param dimensions The values in a step. The labels of each are validated separately.
 */
export function validateSymbolLabels(
  chunks: FileChunk[],
  onWarning: WarningCallback,
  isRequested: boolean,
  dimensions = 1,
): void {
  for (let index = 0; index < dimensions; index++) {
    const locations = findFirstLocations(
      chunks,
      ({ observations }) => observations,
      dimensions > 1 ? index : undefined,
    );
    if (!isRequested) rejectAmounts(locations, dimensions);
    reportNearDuplicates('symbol', locations, onWarning);
  }
}

function rejectAmounts(locations: Map<string, () => InputLocation>, dimensions: number): void {
  // Amounts may also start with letters, as in R$40.77 and USD 40.
  const amounts = [...locations].filter(
    ([label]) => resemblesNumber(label) || /\d[.,]\d|^[A-Z]{3} \d/.test(label),
  );
  if (amounts.length <= locations.size / 2) return;
  const [label, getLocation] = amounts[0];
  throw new InputError(
    'AMBIGUOUS_INPUT',
    `the values are text, but most are like numbers, as ${formatValue(label)} is`,
    {
      location: getLocation(),
      hint: 'Write plain numbers.',
      remedies: [
        dimensions > 1
          ? { option: 'emission', condition: 'To make this column categorical' }
          : { option: 'emission', value: 'symbols', condition: 'To train on each as a symbol' },
      ],
    },
  );
}

/**
 * Maps each label to a function that returns the location of its first occurrence.
 * @param valueIndex If steps are rows, the index of the label in each.
 */
function findFirstLocations(
  chunks: FileChunk[],
  getLabels: (chunk: FileChunk) => unknown,
  valueIndex?: number,
): Map<string, () => InputLocation> {
  const locations = new Map<string, () => InputLocation>();
  for (const chunk of chunks) {
    const labels = getLabels(chunk);
    if (!Array.isArray(labels)) continue;
    labels.forEach((value, step) => {
      const label = valueIndex === undefined ? value : value?.[valueIndex];
      if (typeof label === 'string' && !locations.has(label))
        locations.set(label, () => findStepLocation([chunk], step, valueIndex) as InputLocation);
    });
  }
  return locations;
}

function reportNearDuplicates(
  noun: string,
  locations: Map<string, () => InputLocation>,
  onWarning: WarningCallback,
): void {
  const getComparisonKey = (label: string): string =>
    normalizeLabel(label).replace(/(?<=\p{L})\.$|\p{Cc}/gu, '');
  const firstLabels = new Map(
    [...locations.keys()].reverse().map((label) => [getComparisonKey(label), label]),
  );
  const duplicates = [...locations].filter(([label]) => firstLabels.get(getComparisonKey(label)) !== label);
  if (duplicates.length === 0) return;
  const [label, getLocation] = duplicates[0];
  const suffix =
    duplicates.length > 1 ? `, as with ${pluralizeCount(duplicates.length - 1, 'more pair')}` : '';
  onWarning(
    `${formatLocation(getLocation())}: ${formatValue(label)} and ${formatValue(firstLabels.get(getComparisonKey(label)))} are trained as separate ${noun}s, but differ only in case, encoding or punctuation${suffix}`,
  );
}
