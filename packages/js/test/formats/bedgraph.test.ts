import { expect, test } from 'vitest';
import { readInput, SCALAR_SCHEMA } from '../support/readers.js';

const BIN_TABLE = 'chrom\tstart\tend\tdepth\tratio\nchr5\t5000\t5500\t30\t1.1\nchr5\t5500\t6000\t31\t9.2\n';
const RATIO = { ...SCALAR_SCHEMA, columnNames: ['ratio'] };
const BEDGRAPH = { format: 'bedgraph' };

test.each([
  ['a column that the model names', 'bins.tsv', BIN_TABLE, RATIO, BEDGRAPH, [1.1, 9.2]],
  ['a header in a comment', 'bins.bg', `#${BIN_TABLE}`, RATIO, {}, [1.1, 9.2]],
  ['column 4 if there is no header', 'bins.bg', 'chr5\t0\t5\t1.1\n', RATIO, {}, [1.1]],
  ['a column by name', 'bins.tsv', BIN_TABLE, SCALAR_SCHEMA, { ...BEDGRAPH, column: ['ratio'] }, [1.1, 9.2]],
  ['a column by position', 'bins.bg', BIN_TABLE, SCALAR_SCHEMA, { column: ['5'] }, [1.1, 9.2]],
  [
    'a contig named "ctg-start"',
    'a.bg',
    'chr1\t0\t10\t0\nctg-start\t0\t20\t10\nchr2\t0\t20\t10\n',
    SCALAR_SCHEMA,
    {},
    [0, 10, 10],
  ],
  [
    'a contig named "track"',
    'a.bg',
    'track name=x\ntrack\t0\t10\t1\nbrowser\t0\t10\t2\n',
    SCALAR_SCHEMA,
    {},
    [1, 2],
  ],
  [
    'contigs with bars',
    'a.bg',
    'gi|1|ref|NC_1.1| 0 10 0\ngi|1|ref|NC_1.1| 10 20 10\n',
    SCALAR_SCHEMA,
    {},
    [0, 10],
  ],
  ['contigs with commas', 'a.bg', 'a,b;c  0  10  3\na,b;c  10  20  4\n', SCALAR_SCHEMA, {}, [3, 4]],
  [
    'a .bed file',
    'depth.regions.bed',
    '1\t1000\t1500\t1.1\n1\t1500\t2000\t0.7\n',
    SCALAR_SCHEMA,
    {},
    [1.1, 0.7],
  ],
  ['a .tsv file', 'depth.tsv', 'chrX\t0\t5\t1.1\nchrX\t5\t10\t0.7\n', SCALAR_SCHEMA, {}, [1.1, 0.7]],
  ['a title', 'a.bg', 'Depth by bin\t\t\t\n\nc\t0\t5\t1.1\n', SCALAR_SCHEMA, {}, [1.1]],
  ['standard input', '-', 'chr1\t1000\t1500\t1.1\nchr1\t1500\t2000\t0.7\n', SCALAR_SCHEMA, {}, [1.1, 0.7]],
  [
    'signed NaN',
    'a.bg',
    'c\t0\t1\tnan\nc\t1\t2\t-nan\nc\t2\t3\t+NaN\nc\t3\t4\t1.2\n',
    SCALAR_SCHEMA,
    {},
    [NaN, NaN, NaN, 1.2],
  ],
  ['per-base runs', 'a.bg', 'c\t0\t3\t0\nc\t3\t4\t1\nc\t4\t6\t2\n', SCALAR_SCHEMA, {}, [0, 0, 0, 1, 2, 2]],
])('reads %s', async (_, fileName, content, schema, options, expected) => {
  expect(await readInput(fileName, content, schema, options)).toMatchObject({
    values: expected,
    error: undefined,
  });
});

test.each([1, 9, Infinity])('splits merged bins, in chunks of %d bytes', async (chunkSize) => {
  const merged = 'c\t0\t30\t0\nc\t30\t40\t5\nc\t60\t75\t6\nd\t0\t4\t7\n';
  const { values, chunks, note } = await readInput('a.bg', merged, SCALAR_SCHEMA, {}, chunkSize);
  expect(values).toEqual([0, 0, 0, 5, 6, 6, 7]);
  expect(chunks.flatMap(({ intervals }) => [...intervals])).toEqual([
    0, 10, 10, 20, 20, 30, 30, 40, 60, 70, 70, 75, 0, 4,
  ]);
  expect(chunks.filter(({ isLast }) => isLast).map(({ id }) => id)).toEqual(['c', 'd']);
  expect(note).toContain('4 rows split into bins of 10');
});

test('yields a long interval in bounded chunks', async () => {
  const { chunks, values } = await readInput('a.bg', 'c\t0\t50000\t2\nc\t50000\t50001\t3\n', SCALAR_SCHEMA, {
    binSize: 1,
  });
  expect([values.length, values.at(-2), values.at(-1)]).toEqual([50_001, 2, 3]);
  expect(Math.max(...chunks.map(({ stepCount }) => stepCount))).toBeLessThan(20_000);
});

test.each([
  [
    'bins of varying length',
    'c\t0\t267\t1\nc\t267\t533\t2\nc\t533\t800\t3\n',
    SCALAR_SCHEMA,
    {},
    'AMBIGUOUS_INPUT',
    1,
  ],
  [
    'a length that `binSize` does not divide',
    'c\t0\t10\t1\nc\t10\t15\t2\nc\t15\t25\t3\n',
    SCALAR_SCHEMA,
    { binSize: 10 },
    'AMBIGUOUS_INPUT',
    2,
  ],
  ['too many bins', 'c\t0\t9000000000000\t1\n', SCALAR_SCHEMA, { binSize: 1 }, 'LIMIT_EXCEEDED', 1],
  ['overlapping intervals', 'c\t0\t10\t1\nc\t5\t15\t2\n', SCALAR_SCHEMA, {}, 'INVALID_ORDER', 2],
  ['a malformed coordinate', 'c\t0\t10\t1\nc\t1O\t20\t2\n', SCALAR_SCHEMA, {}, 'INVALID_VALUE', 2],
  ['a row without a value', 'c\t0\t10\t1\nc\t10\t20\n', SCALAR_SCHEMA, {}, 'SHAPE_MISMATCH', 2],
  [
    "a header without the model's column",
    BIN_TABLE,
    { ...SCALAR_SCHEMA, columnNames: ['gc'] },
    {},
    'UNKNOWN_COLUMN',
    1,
  ],
])('rejects %s', async (_, content, schema, options, code, line) => {
  expect((await readInput('a.bg', content, schema, options)).error).toMatchObject({
    code,
    location: { line },
  });
});
