// FASTA, tokens, characters, JSON and .npy as people save them, and with an error in the middle.
import { describe, expect, test } from 'vitest';
import { formatCsvCell } from '../../src/io/formats/writers/csv-writer.js';
import { getValues, openReader } from '../../src/io.js';

const DNA = { kind: 'symbols', symbols: ['A', 'C', 'G', 'T'], isStrict: true, dimensions: 1 };
const SCALARS = { kind: 'numbers', dimensions: 1 };
const PAIRS = { kind: 'numbers', dimensions: 2 };

async function readBlocks(format, blocks, schema, options) {
  const result = { values: [], endCount: 0, notes: [], error: undefined };
  const onNote = (note) => result.notes.push(note);
  try {
    const { chunks } = await openReader('input', blocks, schema, { format, onNote, ...options });
    for await (const batch of chunks) {
      for (const chunk of batch) {
        result.values.push(...Array.from(getValues(chunk)));
        result.endCount += chunk.isLast;
      }
    }
  } catch (error) {
    if (error.name !== 'InputError') throw error;
    result.error = { code: error.code, line: error.location?.line, reason: error.reason };
  }
  return result;
}

/** Reads `content` in blocks of several sizes, which must all give the same result. */
async function readContent(format, content, schema, options) {
  const bytes = Buffer.from(content);
  async function* splitBytes(blockSize) {
    for (let offset = 0; offset < bytes.length; offset += blockSize)
      yield bytes.subarray(offset, offset + blockSize);
  }
  const expected = await readBlocks(format, splitBytes(bytes.length), schema, options);
  for (const blockSize of [1, 2, 5, 17])
    expect(await readBlocks(format, splitBytes(blockSize), schema, options)).toEqual(expected);
  return expected;
}

describe('every step before an error is yielded', () => {
  test.each([
    ['fasta', '>a\nAC\n>b\nGT\nAQT\n', DNA, {}, [...'ACGTA'], 1, 5],
    ['fasta', '>a\r\nAC\r\nGé\r\n', DNA, {}, [...'ACG'], 0, 3],
    ['fasta', Buffer.from('>a\nAC\n>\xff\nG', 'latin1'), DNA, {}, [...'AC'], 0, 3],
    ['tokens', '1\n2\nx\n4\n', SCALARS, {}, [1, 2], 0, 3],
    ['tokens', '1\n2\n3,5\n4\n', SCALARS, {}, [1, 2], 0, 3],
    ['tokens', '1 2\n3\n4 5\n', PAIRS, {}, [1, 2], 0, 2],
    ['tokens', '1 2\n3 x 4\n', SCALARS, { lines: true }, [1, 2, 3], 1, 2],
    ['chars', '12\n3x4\n', SCALARS, {}, [1, 2, 3], 0, 2],
    ['chars', '12\n3.5\n', SCALARS, { lines: true }, [1, 2, 3], 1, 2],
    ['jsonl', '1\n2\n3,4\n5\n', SCALARS, {}, [1, 2], 0, 3],
    ['jsonl', '"A"\n"C\nG"\n"T","A"\n', DNA, {}, ['A'], 0, 2],
    ['jsonl', '1\n2\n[3]\n', SCALARS, {}, [1, 2], 0, 3],
    ['jsonl', '[1]\n[2\n3]\n', SCALARS, {}, [1], 1, 2],
    ['jsonl', '[1]\n[\n2,\n', SCALARS, {}, [1], 1, 2],
    ['jsonl', '{"x":1}\n{"y":2}\n', SCALARS, { column: ['x'] }, [1], 0, 2],
  ])('%s: %j', async (format, content, schema, options, values, endCount, line) =>
    expect(await readContent(format, content, schema, options)).toMatchObject({
      values,
      endCount,
      error: { line },
    }),
  );

  test('a truncated .npy file', async () => {
    const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (9, 2), }\n";
    const content = Buffer.from(
      `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}\x01\x02\x03\x04\x05`,
      'latin1',
    );
    expect(await readContent('npy', content, PAIRS)).toMatchObject({
      values: [1, 2, 3, 4],
      endCount: 0,
      error: { reason: 'the file is truncated' },
    });
  });
});

describe('FASTA', () => {
  test.each([
    ['# exported from the lab database\n>clone\nattagc\n', '1 line skipped above the first record'],
    [
      'Plasmid sequences, März 2026\r\n\r\nClones\r\n>clone\r\nattagc',
      '2 lines skipped above the first record',
    ],
    ['>clone\n        1 att ag\n        6 c\n', '2 position numbers skipped'],
    ['>one\natt  3\n>two\nag   2\nc    3', '3 position numbers skipped'],
  ])('%j has the bases of the clean file, with or without a model', async (content, note) => {
    for (const schema of [DNA, { ...DNA, isStrict: false }, {}])
      expect(await readContent('fasta', content, schema)).toMatchObject({
        values: [...'ATTAGC'],
        notes: [`read 6 steps; ${note}`],
        error: undefined,
      });
  });

  test.each([
    ['acgt acgt\n>a\nA', 'INVALID_SYNTAX', 1],
    ['# title\nMKTAYIAKQR QISFVKSHFS\n>a\nA', 'INVALID_SYNTAX', 2],
    ['No sequences found\n', 'INVALID_SYNTAX', 1],
    ['>a\n1001 acgt\n', 'UNKNOWN_SYMBOL', 2],
    ['>a\nac3gt\n', 'UNKNOWN_SYMBOL', 2],
  ])('%j is rejected in training', async (content, code, line) =>
    expect((await readContent('fasta', content, {})).error).toMatchObject({ code, line }),
  );

  test.each([
    ['>a\n10\n1\n', {}, '101'],
    ['>a\n1-01\n', { kind: 'symbols' }, '1-01'],
    ['>a\n1 2 1 3\n', { kind: 'symbols' }, '1213'],
    ['>a\n1 01\n', { ...DNA, symbols: ['0', '1'] }, '101'],
  ])('the digits of %j are symbols for the schema %j', async (content, schema, letters) =>
    expect((await readContent('fasta', content, schema)).values).toEqual([...letters]),
  );

  test('is detected below a comment', async () => {
    async function* generateBytes() {
      yield Buffer.from('# exported\n>a\nAC\n');
    }
    expect((await openReader('input', generateBytes(), DNA, {})).format).toBe('fasta');
  });
});

describe('JSON', () => {
  test.each([
    ['1.1\nNaN\n-Infinity\n', undefined, [1.1, null, -Infinity]],
    ['{"id": "NaN", "observations": [1, NaN]}', undefined, [1, null]],
    ['[\n  1.1,\n  NaN,\n\n  9.2\n]\n', undefined, [1.1, null, 9.2]],
    ['{\r\n "id": "]\\"[",\r\n "observations": [\r\n  1,\r\n  2\r\n ]\r\n}', undefined, [1, 2]],
    ['{"n":1,"level":1.1}\n{"n":2,"Level":null}\n', ['level'], [1.1, null]],
    [
      '{"a":1,"b":2}\n{"b":4,"a":3}\n',
      ['b', 'a'],
      [
        [2, 1],
        [4, 3],
      ],
    ],
    ['[\n {\n  "level": 1.1\n },\n {\n  "level": 0.7\n }\n]', ['level'], [1.1, 0.7]],
    ['{"n":{"1":5,"0":6},"level":{"1":1.1,"0":0.7}}', ['level'], [1.1, 0.7]],
    [
      '{"a":[1,3],"b":[2,4]}',
      ['a', 'b'],
      [
        [1, 2],
        [3, 4],
      ],
    ],
  ])('%j with the columns %j is one sequence', async (content, column, values) => {
    for (const schema of [column?.length > 1 ? PAIRS : SCALARS, {}])
      expect(await readContent('jsonl', content, schema, { column })).toMatchObject({
        values,
        endCount: 1,
        error: undefined,
      });
  });

  test("records are read by the model's column names", async () =>
    expect((await readContent('jsonl', '{"n":1,"x":5}', { ...SCALARS, columnNames: ['x'] })).values).toEqual([
      5,
    ]));

  test('many distinct strings, among which cache slots collide, keep their values', async () => {
    const words = Array.from({ length: 1500 }, (_, index) => `w${(index * index) % 1021}`);
    const content = words.map((word) => `"${word}"\n`).join('');
    expect((await readContent('jsonl', content, {})).values).toEqual(words);
  });

  test('columns of different lengths are rejected', async () =>
    expect(
      (await readContent('jsonl', '{"a":[1],"b":[2,4]}', PAIRS, { column: ['a', 'b'] })).error.code,
    ).toBe('SHAPE_MISMATCH'));

  test('NaN among scores does not become null, which means probability zero', async () =>
    expect((await readContent('jsonl', '[NaN,0]', { ...PAIRS, kind: 'scores' })).values).toEqual([
      ['NaN', 0],
    ]));

  test.each(['[', '{"a":', '[\n'])('repeating %j exceeds the nesting limit', async (text) =>
    expect((await readContent('jsonl', text.repeat(100), SCALARS)).error).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      line: 1,
    }),
  );
});

test.each([
  ['tokens', 'WALK The the THE NA swim'],
  ['jsonl', '["WALK","The","the","THE",null,"swim"]'],
])(
  '%s match an open vocabulary exactly, or else in any letter case that is unambiguous',
  async (format, content) => {
    const schema = { ...DNA, symbols: ['walk', 'the', 'The', 'na'], isStrict: false };
    expect((await readContent(format, content, schema)).values).toEqual([
      'walk',
      'The',
      'the',
      'THE',
      null,
      'swim',
    ]);
  },
);

test('training infers the type of tokens from more than the first block', async () =>
  expect((await readContent('tokens', '7 walk shop\n', {})).values).toEqual(['7', 'walk', 'shop']));

test('leading white space is not buffered up to the first token', async () => {
  let byteCount = 0;
  async function* generateSpaces() {
    for (; byteCount < 2 ** 24; byteCount += 2 ** 16) yield Buffer.alloc(2 ** 16, ' ');
  }
  const { chunks } = await openReader('input', generateSpaces(), {}, {});
  await chunks.next();
  expect(byteCount).toBeLessThan(2 ** 21);
});

// With a quadratic pattern, each of these would run for many minutes.
test.each([
  ['tabs', '\t'.repeat(1e6), '', ''],
  ['tabs and spaces', '\t '.repeat(1e6), '', ''],
  ['tabs before a formula', `a${'\t'.repeat(1e6)}`, 'b\t =1', '"'],
])('a CSV cell of a million %s is written', (_, text, suffix, quote) =>
  expect(formatCsvCell(text + suffix, ',') === quote + text + suffix + quote).toBe(true),
);
