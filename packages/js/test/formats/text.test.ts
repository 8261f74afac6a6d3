import { describe, expect, test } from 'vitest';
import { readJsonLines } from '../../src/io/formats/json/read-json.js';
import { readText } from '../../src/io/formats/text.js';
import { readTokens } from '../../src/io/formats/tokens/read-tokens.js';
import {
  ACTIVITY_SCHEMA,
  createUnnamedSequence,
  parseJsonLines,
  parseTable,
  parseTokens,
  readInput,
  SCALAR_SCHEMA,
  splitIntoChunks,
  VECTOR_SCHEMA,
} from '../support/readers.js';

describe('text', () => {
  test('as tokens', async () => {
    expect(await parseTokens('\n walk\tSHOP,clean\r\nNA', ACTIVITY_SCHEMA)).toEqual(
      createUnnamedSequence('walk', 'shop', 'clean', null),
    );
    expect(await parseTokens('walk shop\n\nclean', ACTIVITY_SCHEMA, { lines: true })).toEqual([
      ['1', 'walk', 'shop'],
      ['3', 'clean'],
    ]);
    expect(await parseTokens('1 2.5\n-3 NA\n', VECTOR_SCHEMA)).toEqual(
      createUnnamedSequence(1, 2.5, -3, NaN),
    );
    expect(await parseTokens('1871,1120\n', SCALAR_SCHEMA)).toMatch(/^line 1: .*--format csv/);
    expect(await parseTokens('1,5 2\n', SCALAR_SCHEMA, { decimal: ',' })).toEqual(
      createUnnamedSequence(1.5, 2),
    );
    expect(await parseTokens('1 2\n3\n4\n', VECTOR_SCHEMA)).toMatch(/^line 2: a step has 2 values/);
    expect(await parseTokens('1\n2 3\n\nx\n', SCALAR_SCHEMA)).toMatch(/^line 4: "x"/);
  });

  test('as tokens, in which no step vanishes and no columns are flattened', async () => {
    expect(await parseTokens('walk,,clean, ,shop,\nwalk', ACTIVITY_SCHEMA)).toEqual(
      createUnnamedSequence('walk', null, 'clean', null, 'shop', 'walk'),
    );
    expect(await parseTokens('1,2,3,20,21,22\n', {})).toEqual(createUnnamedSequence(1, 2, 3, 20, 21, 22));
    expect(await parseTokens('1.5, 2,,3', SCALAR_SCHEMA)).toEqual(createUnnamedSequence(1.5, 2, NaN, 3));
    expect(await parseTokens('1\n\n1000\n', SCALAR_SCHEMA)).toMatch(/^line 2: .*--blank-lines/);
    expect(await parseTokens('1\n\n1000\n', SCALAR_SCHEMA, { blankLines: 'missing' })).toEqual(
      createUnnamedSequence(1, NaN, 1000),
    );
    expect(await parseTokens('7\n2001 2\n2002 1\n', SCALAR_SCHEMA)).toMatch(/^line 3: .*--format tokens/);
    expect(await parseTokens('1 2\n3 4\n', SCALAR_SCHEMA, { format: 'tokens' })).toEqual(
      createUnnamedSequence(1, 2, 3, 4),
    );
    expect(await parseTokens('sun,rain,fog', {})).toMatch(/one symbol or several/);
  });

  test('as characters, with white space only if the model lists it', async () => {
    const letters = { ...ACTIVITY_SCHEMA, symbols: ['中', '🙂'] };
    expect(await parseTokens('中 🙂\n中', letters, { chars: true })).toEqual(
      createUnnamedSequence('中', '🙂', '中'),
    );
    expect(
      await parseTokens('中 \n🙂', { ...letters, symbols: ['中', '🙂', ' '] }, { chars: true, lines: true }),
    ).toEqual([
      ['1', '中', ' '],
      ['2', '🙂'],
    ]);
  });

  test('as JSON Lines of steps or of sequences', async () => {
    expect(await parseJsonLines('[1,2]\nnull\n\n[3,null]', VECTOR_SCHEMA)).toEqual(
      createUnnamedSequence([1, 2], null, [3, null]),
    );
    expect(
      await parseJsonLines('["walk",null]\n{"id":"b","observations":"xy"}\n[]', ACTIVITY_SCHEMA),
    ).toEqual([['1', 'walk', null], ['b', 'x', 'y'], ['3']]);
    expect(await parseJsonLines('1\n[2]\n', SCALAR_SCHEMA)).toMatch(/^line 2: the lines above are steps/);
    expect(await parseJsonLines('{"id":12345678901234567891,"observations":[1]}', SCALAR_SCHEMA)).toEqual([
      ['12345678901234567891', 1],
    ]);
    expect(await parseJsonLines('[0,10]\n[1,9]\n[10,0]\n', {})).toMatch(/--dimensions 2/);
    expect(await parseJsonLines('[0,10]\nnull\n', {})).toMatch(/^line 2: .*--dimensions/);
    expect(await parseJsonLines('{"x":1}\n', SCALAR_SCHEMA)).toMatch(
      /^line 1: .*no "observations".*--column/,
    );
    expect(await parseJsonLines('1\n{\n', SCALAR_SCHEMA)).toMatch(
      /^line 2: the JSON value has an unclosed bracket/,
    );
  });
});

test.each([
  ['1\nnull\n\n2\n', SCALAR_SCHEMA, ['read 3 steps; 1 blank row skipped; 1 missing value']],
  [
    '[[1,null],null]\n{"id":"null","observations":[[1,2]]}\n',
    VECTOR_SCHEMA,
    ['read 2 sequences; 2 missing values'],
  ],
  [
    '[1,null]\n[3,4]\n',
    SCALAR_SCHEMA,
    ['read 2 sequences; each line is a sequence of 2 steps; 1 missing value'],
  ],
  ['"null"\n"walk"\n', ACTIVITY_SCHEMA, []],
])('the note counts the missing values of JSON Lines: %j', async (content, schema, expected) => {
  const notes = [];
  const onNote = (note) => notes.push(note);
  for await (const _ of readJsonLines(readText(splitIntoChunks(content, 7)), schema, { onNote }));
  expect(notes).toEqual(expected);
});

describe('tokens as people type them', () => {
  const createSchema = (...symbols) => ({ ...ACTIVITY_SCHEMA, symbols });

  test('Chinese commas separate, unless one is a symbol', async () => {
    expect(await parseTokens('红，白、红；，白', createSchema('红', '白'))).toEqual(
      createUnnamedSequence('红', '白', '红', null, '白'),
    );
    expect(await parseTokens('红 ， 白,红', createSchema('红', '白', '，'))).toEqual(
      createUnnamedSequence('红', '，', '白', '红'),
    );
  });

  test('a run of words that is a symbol is one step, up to a comma or the end of the line', async () => {
    const sky = createSchema('rain', 'sun', 'heavy rain', 'rain at night');
    expect(await parseTokens('Heavy rain rain at night, heavy, rain sun heavy\nrain at', sky)).toEqual(
      createUnnamedSequence('heavy rain', 'rain at night', 'heavy', 'rain', 'sun', 'heavy', 'rain', 'at'),
    );
    expect(await parseTokens('rain at night sun '.repeat(4), sky)).toEqual(
      createUnnamedSequence(...Array(4).fill(['rain at night', 'sun']).flat()),
    );
  });

  test('words that could be one symbol or several are rejected unless they are separated', async () => {
    const sky = createSchema('rain', 'heavy', 'heavy rain');
    expect(await parseTokens('rain\nrain heavy rain', sky)).toMatch(
      /^line 2: "heavy rain" could be one symbol or/,
    );
    expect(await parseTokens('rain heavy, rain', sky)).toEqual(
      createUnnamedSequence('rain', 'heavy', 'rain'),
    );
    expect(await parseTable('heavy rain\nrain\nheavy rain\n', sky)).toEqual(
      createUnnamedSequence('heavy rain', 'rain', 'heavy rain'),
    );
    expect(await parseTokens('a b c d ', createSchema('a', 'a b', 'b c d', 'c', 'd'))).toMatch(
      /"a b" could be one/,
    );
  });

  test.each(['heavy rain ', 'rain，'])('a line of %j is read before it ends', async (unit) => {
    async function* generateUnterminatedLine() {
      for (let blockIndex = 0; blockIndex < 3; blockIndex++) yield unit.repeat(10);
      throw new Error('The reader waited for the end of the line');
    }
    const { value } = await readTokens(
      generateUnterminatedLine(),
      createSchema('rain', 'heavy rain'),
      {},
    ).next();
    expect(value[0].observations[0]).toBe(unit.slice(0, -1));
  });
});

test('a long line of numbers between commas is read in bounded chunks', async () => {
  const { values, chunks } = await readInput('a.txt', `${'1.5,,'.repeat(100_000)}2`, SCALAR_SCHEMA);
  expect([values.length, ...values.slice(-3)]).toEqual([200_001, 1.5, NaN, 2]);
  expect(Math.max(...chunks.map(({ stepCount }) => stepCount))).toBeLessThan(50_000);
});
