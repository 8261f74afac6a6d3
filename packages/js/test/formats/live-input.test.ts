// A pipe may deliver the first lines of its input one at a time.
import { expect, test } from 'vitest';
import { openReader } from '../../src/io/formats/open.js';
import { ACTIVITY_SCHEMA, DNA_SCHEMA, readInput, SCALAR_SCHEMA } from '../support/readers.js';

const CHUNK_SIZES = [1, 4, 13, Infinity];

test.each([
  ['# contigs\n>a\nACGT\n', DNA_SCHEMA, [...'ACGT']],
  ['# contigs\n>a\nACGT\n', { ...DNA_SCHEMA, isStrict: false }, [...'ACGT']],
  ['; one\n; two\n; three\n>a\nGG\n', {}, [...'GG']],
  ['browser hide all\ntrack type=bedGraph\nc\t0\t10\t5\nc\t10\t20\t6\n', SCALAR_SCHEMA, [5, 6]],
  ['chr1\t0\t10\t5\nchr1\t10\t20\t6\n', SCALAR_SCHEMA, [5, 6]],
  ['date,level\n2020-01-01,5\n2020-01-02,6\n2020-01-03,7\n', SCALAR_SCHEMA, [5, 6, 7]],
  ['date level\n2020-01-01 5\n2020-01-02 6\n2020-01-03 7\n', {}, [5, 6, 7]],
])('the format of %j does not depend on the chunk size', async (content, schema, values) => {
  for (const chunkSize of CHUNK_SIZES)
    expect(await readInput('-', content, schema, {}, chunkSize)).toMatchObject({ values, error: undefined });
});

test.each([
  ['walk\n', ACTIVITY_SCHEMA],
  ['typo\n', ACTIVITY_SCHEMA],
  ['unlisted words\n', { ...ACTIVITY_SCHEMA, isStrict: false }],
  ['1.5 ', SCALAR_SCHEMA],
  ['NA\n', SCALAR_SCHEMA],
])('format detection does not wait for more input after %j', async (content, schema) => {
  let readCount = 0;
  async function* readBytes() {
    while (++readCount < 10) yield Buffer.from(content);
  }
  const { format } = await openReader('-', readBytes(), schema, {});
  expect({ format, readCount }).toEqual({ format: 'tokens', readCount: 1 });
});

const createDescendingTable = (rowCount) =>
  `year,level\n2020,1\n${Array.from({ length: rowCount }, (_, row) => `${2020 - row},1\n`).join('')}`;

test.each([
  [
    'descending times that start with a tie',
    createDescendingTable(4),
    { column: ['level'] },
    'INVALID_ORDER',
  ],
  [
    'the same, in more rows than the sample',
    createDescendingTable(300),
    { column: ['level'] },
    'INVALID_ORDER',
  ],
  ['a second column of numbers that starts late', 'a,b\n1,x\n2,x\n3,x\n4,x\n3,4\n', {}, 'AMBIGUOUS_INPUT'],
])('a live table is rejected as a file is: %s', async (_, content, options, code) => {
  for (const chunkSize of CHUNK_SIZES) {
    const { error } = await readInput('a.csv', content, SCALAR_SCHEMA, options, chunkSize);
    expect(error?.code, `chunk size ${chunkSize}`).toBe(code);
  }
});
