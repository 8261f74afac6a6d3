// Whatever the layout, a table reads back as the steps that were written, or is rejected.
import { expect, test } from 'vitest';
import { createArray, runPropertyTest } from '../support/models.js';
import { readInput } from '../support/readers.js';

const SYMBOLS = ['walk', 'shop', 'clean'];
const LABELS = {
  date: (row) => `2024-01-${10 + row}`,
  year: (row) => String(1990 + row),
  name: (row) => `site_${'abcdefghijklmnopqrst'[row]}`,
};

function createRandomTable({ pickElement }) {
  const isDrawn = (probabilityInTenths) =>
    pickElement(createArray(10, (index) => index < probabilityInTenths));
  const isSymbolic = isDrawn(2);
  const dimensions = isSymbolic ? 1 : pickElement([1, 1, 2, 3]);
  const delimiter = pickElement([',', ',', ';', '\t', '|', ' ', '   ']);
  const isSpaceDelimited = delimiter[0] === ' ';
  const decimalMark = delimiter === ';' && isDrawn(7) ? ',' : '.';
  const missingMarker = isSpaceDelimited ? pickElement(['NA', 'nan']) : pickElement(['', '', 'NA', 'NaN']);
  const [missingRate, leadingMissingCount] = [pickElement([0, 2, 5]), pickElement([0, 0, 1, 3])];
  const values = isSymbolic
    ? SYMBOLS
    : pickElement([
        [0, 1, 2, 3],
        [0, 1, -2.5, 0.25, 140, 1000, 37.75],
      ]);
  const steps = createArray(pickElement([2, 3, 5, 20]), (row) =>
    createArray(dimensions, () =>
      row < leadingMissingCount || isDrawn(missingRate) ? null : pickElement(values),
    ),
  );
  // Nothing shows a value in a table that has none, or a blank row at the end of a file.
  steps.at(-1)[0] ??= values[1];
  if (isDrawn(2) && missingMarker) steps.push(createArray(dimensions, () => null));

  const hasHeader = isDrawn(7);
  const label = pickElement([
    undefined,
    undefined,
    'date',
    'year',
    'name',
    ...(hasHeader ? ['pandas', 'r'] : []),
  ]);
  const hasNote = !isSpaceDelimited && isDrawn(3);
  const quotesText = label === 'r' || isDrawn(2);
  const quoteText = (cell) => (quotesText || /[\n,;]/.test(cell) ? `"${cell}"` : cell);
  const names = ['level', 'flow', 'mass'].slice(0, dimensions);
  const index = label === 'pandas' && isSpaceDelimited ? '""' : quoteText('');
  const header = [
    ...(label === 'pandas' ? [index] : LABELS[label] ? [quoteText(label)] : []),
    ...names.map(quoteText),
    ...(hasNote ? [quoteText('note')] : []),
  ];
  const rows = steps.map((step, row) => [
    ...(label ? [LABELS[label]?.(row) ?? (label === 'r' ? quoteText(String(row + 1)) : String(row))] : []),
    ...step.map((value) => (value === null ? missingMarker : String(value).replace('.', decimalMark))),
    ...(hasNote ? [quoteText(pickElement(['', '', 'ok', 'a, b; c', 'two\nlines']))] : []),
  ]);
  const padding = isSpaceDelimited ? '' : delimiter.repeat(rows[0].length - 1);
  const titles = pickElement([
    [],
    [],
    ['# made by a logger'],
    ...(hasHeader
      ? [['Readings at the weir', ''], [`Readings at the weir${padding}`, padding], ['sep=;']]
      : []),
  ]);
  const lines = [...titles, ...[...(hasHeader ? [header] : []), ...rows].map((row) => row.join(delimiter))];
  const lineEnding = pickElement(['\n', '\n', '\r\n', '\r']);

  const needsColumn = hasNote || LABELS[label];
  const column = hasHeader ? names : names.map((_, index) => String(index + (label ? 2 : 1)));
  // Without a header, nothing tells observations from the other columns.
  const hasColumnOption = isDrawn(needsColumn ? 9 : 3) || (needsColumn && !hasHeader);
  return {
    isOrdinary: hasHeader && missingMarker !== '' && (hasColumnOption || !needsColumn) && !isSpaceDelimited,
    name: isSpaceDelimited && !isSymbolic ? 'table.txt' : 'table.csv',
    content: pickElement(['', '\ufeff']) + lines.join(lineEnding) + lineEnding,
    schema: isSymbolic
      ? { kind: 'symbols', symbols: SYMBOLS, isStrict: true, dimensions }
      : { kind: 'numbers', dimensions },
    options: {
      column: hasColumnOption ? column : undefined,
      decimal: decimalMark === ',' && rows[0].length === 1 ? decimalMark : undefined,
    },
    steps: steps.flat().map((value) => value ?? (isSymbolic ? null : NaN)),
    chunkSize: pickElement([1e6, 1e6, 16]),
  };
}

test('random tables read back exactly, or are rejected; never if they are ordinary', () =>
  runPropertyTest(2000, async (random) => {
    const table = createRandomTable(random);
    const { name, content, schema, options, chunkSize } = table;
    const { values, error } = await readInput(name, content, schema, options, chunkSize);
    if (table.isOrdinary || !error)
      expect([values, error], JSON.stringify(table)).toEqual([table.steps, undefined]);
  }));
