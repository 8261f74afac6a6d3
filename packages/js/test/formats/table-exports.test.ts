// Tables as spreadsheets, loggers and data portals export them.
import { describe, expect, test } from 'vitest';
import { MAX_COLUMN_COUNT } from '../../src/io/formats/limits.js';
import { listColumns } from '../../src/io/formats/table/list-columns.js';
import {
  ACTIVITY_SCHEMA,
  readInput,
  SCALAR_SCHEMA,
  splitIntoChunks,
  VECTOR_SCHEMA,
} from '../support/readers.js';

const LEVEL = { column: ['level'] };
const LEVELS = [1.1, 0.7, 9.2, 8.6];
const LEVEL_TABLE = 'n,level\n1,1.1\n2,0.7\n3,9.2\n4,8.6\n';
const BINARY = { ...SCALAR_SCHEMA, valueTypes: [{ kind: 'binary' }] };

/** Asserts that the values and the error do not depend on the chunking. */
async function readCsv(content, schema = SCALAR_SCHEMA, options = {}) {
  const result = await readInput('table.csv', content, schema, options);
  const { values, error } = await readInput('table.csv', content, schema, options, 5);
  expect([values, error]).toEqual([result.values, result.error]);
  return result;
}

const createSeries = (dates) =>
  `when;level\n${dates.map((date, row) => `${date};${LEVELS[row]}\n`).join('')}`;

test.each([
  ['a tail of delimiters', 'a,b\n1.1,1.1\n0.7,0.7\n,\n,\n', VECTOR_SCHEMA, {}, [1.1, 1.1, 0.7, 0.7]],
  ['a tail of tabs', 'x\tlevel\n5\t1.1\n2\t0.7\n\t\n\n\t\n', SCALAR_SCHEMA, LEVEL, [1.1, 0.7]],
  [
    '"." as missing',
    'DATE,RATE\n2024-12-24,1.31\n2024-12-25,.\n2024-12-26,8.90\n',
    SCALAR_SCHEMA,
    { column: ['RATE'] },
    [1.31, NaN, 8.9],
  ],
  [
    '"#NV" and "-" as missing',
    'Jahr;Abfluss\n2001;1120,5\n2002;#NV\n2003;1160,0\n2004;-\n',
    SCALAR_SCHEMA,
    { column: ['Abfluss'] },
    [1120.5, NaN, 1160, NaN],
  ],
  [
    'other missing-value markers',
    'level\n..\n<NA>\n1\n-nan(ind)\n#N/D\n—\n',
    SCALAR_SCHEMA,
    {},
    [NaN, NaN, 1, NaN, NaN, NaN],
  ],
  [
    'declared markers',
    'level\nND\n-9999.0\n-99990\n-9999\n',
    SCALAR_SCHEMA,
    { missing: ['-9999', 'ND'] },
    [NaN, NaN, -99990, NaN],
  ],
  ['a declared marker among symbols', 'day\nwalk\n?\n', ACTIVITY_SCHEMA, { missing: ['?'] }, ['walk', null]],
  [
    'a date and a value',
    'observation_date,RATE\n2025-02-10,1.1\n2025-02-11,0.7\n',
    SCALAR_SCHEMA,
    {},
    [1.1, 0.7],
  ],
  [
    'a date and a value, without a model',
    'day,RATE\n"Feb 10, 2025",1.1\n"Feb 11, 2025",0.7\n',
    {},
    {},
    [1.1, 0.7],
  ],
  [
    'a value between text and a time',
    'site;level;at\nweir;1,1;09:00\nweir;0,7;10:00\n',
    SCALAR_SCHEMA,
    {},
    [1.1, 0.7],
  ],
  ['symbols beside a count', 'n,activity\n1,walk\n2,shop\n', ACTIVITY_SCHEMA, {}, ['walk', 'shop']],
  [
    'a preamble as wide as the table',
    `Station,North weir\nInterval,60\n${LEVEL_TABLE}`,
    SCALAR_SCHEMA,
    LEVEL,
    LEVELS,
  ],
  [
    'a preamble with the name in it',
    `Parameter,level\nInterval,60\n${LEVEL_TABLE}`,
    SCALAR_SCHEMA,
    LEVEL,
    LEVELS,
  ],
  [
    'a long preamble with another delimiter',
    'key; value\n'.repeat(30) + LEVEL_TABLE,
    SCALAR_SCHEMA,
    LEVEL,
    LEVELS,
  ],
  [
    '160 comment lines',
    '# logger setting, in volts\n'.repeat(160) + LEVEL_TABLE,
    SCALAR_SCHEMA,
    LEVEL,
    LEVELS,
  ],
  [
    '1,000 comment lines',
    `${'#gain: 2\n'.repeat(1000)}day,level\n2025-02-10,1.1\n`,
    SCALAR_SCHEMA,
    {},
    [1.1],
  ],
  [
    'a title of two cells',
    'Pegel;Nord\nDatum;Abfluss\n01.01.2020;11,5\n02.01.2020;12,0\n',
    SCALAR_SCHEMA,
    {},
    [11.5, 12],
  ],
  ['a row of units', 'date,level\nUTC,m\n2025-02-10,1.1\n2025-02-11,0.7\n', SCALAR_SCHEMA, LEVEL, [1.1, 0.7]],
  ['a dash as the unit', 'year,level\n,-\n2001,1.1\n2002,0.7\n', SCALAR_SCHEMA, LEVEL, [1.1, 0.7]],
  ['a code fence', `\`\`\`csv\n${LEVEL_TABLE}\`\`\`\n`, SCALAR_SCHEMA, LEVEL, LEVELS],
  ['short rows', 'n,level,note\n1,1.1\n2,0.7\n3,9.2,gate opened\n4,8.6\n', SCALAR_SCHEMA, LEVEL, LEVELS],
  ['short rows without the observation', 'n,level\n1,1.1\n2\n3,9.2\n', SCALAR_SCHEMA, LEVEL, [1.1, NaN, 9.2]],
  ['short rows of one cell', 'level,note\n1.1\n0.7\n9.2,gate\n8.6\n', SCALAR_SCHEMA, LEVEL, LEVELS],
  ['yes and no', 'day,wet\n1,No\n2,No\n3,Yes\n', BINARY, { column: ['wet'] }, [0, 0, 1]],
  ['YES and NO without a header', 'YES\nno\n', BINARY, {}, [1, 0]],
  [
    'a first column that ends in X and Y',
    'chr,level\n1,1.1\n1,0.7\n2,9.2\n3,8.6\nX,1\n',
    SCALAR_SCHEMA,
    LEVEL,
    [...LEVELS, 1],
  ],
  [
    'a decreasing column that is not a time',
    'depth,level\n30,1.1\n20,0.7\n10,9.2\n',
    SCALAR_SCHEMA,
    LEVEL,
    [1.1, 0.7, 9.2],
  ],
])('reads %s', async (_, content, schema, options, expected) => {
  expect(await readCsv(content, schema, options)).toMatchObject({ values: expected, error: undefined });
});

test.each([
  ['Jahr;level\n2001;1,1\n2002;0,7\n2003;9,2\n2004;8,6\nMittelwert;4,9\n', 'line 6 ("Mittelwert") skipped'],
  [`${LEVEL_TABLE}\nMin,0.7\nMax,9.2\nSource: the river authority\n`, 'lines 7-9 ("Min") skipped'],
  [
    'x,level\n5,1.1\n2,0.7\n7,9.2\n1,8.6\nSource: the river authority,\n',
    'line 6 ("Source: the river authority") skipped',
  ],
])('skips and reports the footer of %j', async (content, expectedNote) => {
  expect(await readCsv(content, SCALAR_SCHEMA, LEVEL)).toMatchObject({
    values: LEVELS,
    error: undefined,
    note: expect.stringContaining(expectedNote),
  });
});

describe.each([
  ['2025-03-10', '2025-03-11', '2025-03-12', '2025-04-01'],
  ['30.12.2024', '31.12.2024', '01.01.2025', '02.01.2025'],
  ['12/30/24', '12/31/24', '1/1/25', '1/2/25'],
  ['Dec 30, 2024', 'Dec 31, 2024', 'Jan 1, 2025', 'Feb 1, 2025'],
  ['2025-03-10T09:00:00Z', '2025-03-10T09:00:30Z', '2025-03-10T10:00:00Z', '2025-03-11T01:00:00Z'],
  ['11:00 AM', '11:30 AM', '12:00 PM', '1:00 PM'],
  ['2024Q3', '2024Q4', '2025Q1', '2025Q2'],
  ['1998', '1999', '2000', '2001'],
])('dates such as %s', (...dates) => {
  test('are accepted in ascending order', async () => {
    expect(await readCsv(createSeries(dates), SCALAR_SCHEMA, LEVEL)).toMatchObject({
      values: LEVELS,
      error: undefined,
    });
  });

  test('are rejected in descending order, before any step', async () => {
    expect(await readCsv(createSeries(dates.toReversed()), SCALAR_SCHEMA, LEVEL)).toMatchObject({
      values: [],
      error: { code: 'INVALID_ORDER' },
    });
  });
});

test('`reverse` reverses each group, and keeps the line of each step', async () => {
  const content = 'id,date,level\na,2025-01-02,1\na,2025-01-01,2\nb,2025-01-02,3\nb,2025-01-01,4\n';
  expect((await readCsv(content, SCALAR_SCHEMA, { ...LEVEL, group: 'id' })).error.code).toBe('INVALID_ORDER');
  const { values, chunks } = await readCsv(content, SCALAR_SCHEMA, { ...LEVEL, group: 'id', reverse: true });
  expect(values).toEqual([2, 1, 4, 3]);
  expect(chunks.map(({ id, getLocation }) => [id, getLocation(0).line])).toEqual([
    ['a', 3],
    ['b', 5],
  ]);
});

test.each([
  [
    'text',
    'site,level\nweir,1\nmill,2\n',
    SCALAR_SCHEMA,
    { column: ['site'] },
    /column "site" holds text, such as "weir"/,
  ],
  ['dates', 'day,level\n2025-01-01,1\n', SCALAR_SCHEMA, { column: ['day'] }, /column "day" holds dates/],
  [
    'two columns of symbols',
    'a,b\nx,y\n',
    { kind: 'symbols' },
    { column: ['a,b'] },
    /a step is 1 symbol, but the selection has 2 columns/,
  ],
  [
    'a price beside a volume',
    'day,price,volume\n2025-01-01,$4,7\n',
    SCALAR_SCHEMA,
    {},
    /2 columns could hold/,
  ],
  [
    'a row with another delimiter',
    'n,level\n1,1.1\n2,0.7\n3;9.2\n',
    SCALAR_SCHEMA,
    LEVEL,
    /2 columns, but this row has 1/,
  ],
  [
    'a short row between spaces',
    'n level x\n1 2 3\n2 3 4\n3 4\n',
    SCALAR_SCHEMA,
    LEVEL,
    /3 columns, but this row has 2/,
  ],
])('rejects %s without advice to skip a line', async (_, content, schema, options, expectedReason) => {
  const { error } = await readCsv(content, schema, options);
  expect(error.reason).toMatch(expectedReason);
  expect(error.remedies.map(({ option }) => option)).not.toContain('skipLines');
});

test.each([',', '\t', '1 '])('rejects a row of too many cells between %j', async (cell) => {
  const { error } = await readInput('wide.csv', `${cell.repeat(MAX_COLUMN_COUNT + 1)}1\n`, SCALAR_SCHEMA);
  expect(error).toMatchObject({ code: 'LIMIT_EXCEEDED', location: { line: 1 } });
});

describe('listColumns', () => {
  const listCsvColumns = (content, options = {}) =>
    listColumns('table.csv', splitIntoChunks(content, Infinity), options);

  test.each([
    ['Zeit (s);Station;Wert\n0,0;17;1,5\n0,1;17;1,4\n0,2;17;8,2\n', ['Wert']],
    ['Pegel;Nord\nDatum;Abfluss\n01.01.2020;11,5\n02.01.2020;12,0\n03.01.2020;10,5\n', ['Abfluss']],
    ['month,stationId,flow\n11.1999,7,5\n12.1999,3,3\n01.2000,9,9\n02.2000,4,4\n', ['flow']],
    ['year,flow\n2001,5\n2001,3\n2002,9\n2002,4\n', ['flow']],
  ])('finds the series of %j', async (content, expected) => {
    const columns = await listCsvColumns(content);
    expect(columns.filter(({ isSeries }) => isSeries).map(({ name }) => name)).toEqual(expected);
  });

  test.each(['Messreihe 4\nDauer\n3,6\n1,8\n3,35\n2,28\n', 'Dauer\n-3,6\n4\n1,8\n2,5\n'])(
    'does not split the decimal commas of %j',
    async (content) => {
      await expect(listCsvColumns(content)).rejects.toMatchObject({ code: 'AMBIGUOUS_INPUT' });
      expect(await listCsvColumns(content, { decimal: ',' })).toMatchObject([
        { name: 'Dauer', type: 'number' },
      ]);
    },
  );
});
