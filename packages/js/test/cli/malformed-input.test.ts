// End-to-end tests of input that is ambiguous, malformed, or at risk of being altered in the output.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { writeOutput } from '../../src/cli/output/destination.js';
import { PendingRowQueue } from '../../src/io/formats/writers/pending-rows.js';
import { BIN, createTestDirectory, getExamplePath, POSIX } from '../support/cli.js';
import { createArray, createRandomSource } from '../support/models.js';

const { directory, writeFile, runCli, getOutput, getErrorMessage, spawnCli } = createTestDirectory();
const twoStateChain = {
  start: [0.5, 0.5],
  transition: [
    [0.9, 0.1],
    [0.1, 0.9],
  ],
};
const writeModel = (name, spec) => ['--model', writeFile(name, { ...twoStateChain, ...spec })];
const SCALAR_MODEL = writeModel('one.json', {
  states: ['lo', 'hi'],
  emission: { type: 'gaussian', means: [1, 1000], variances: [100, 10000] },
});
const VECTOR_MODEL = writeModel('two.json', {
  states: ['A', 'B'],
  emission: {
    type: 'gaussian',
    means: [
      [0, 10],
      [10, 0],
    ],
    variances: [
      [1, 1],
      [1, 1],
    ],
  },
});
const WEATHER_MODEL = ['--model', getExamplePath('weather.json')];
const trainModel = (args, input) => JSON.parse(getOutput(['train', ...args], input));
const trainMeans = (args, input) => trainModel(['--states', '1', ...args], input).emission.means.flat();

describe('one line says how a file was read', () => {
  test('if anything was inferred or skipped', () => {
    const titled = writeFile('titled.csv', 'Flow at the weir\n\nyear,flow\n1,2\n\n2,\n');
    expect(runCli(['decode', ...SCALAR_MODEL, titled, '-c', 'flow']).stderr).toBe(
      'viterbi-hmm: titled.csv: read 2 steps; column "flow"; line 3 is the header; 2 lines skipped above it; 1 blank row skipped; 1 missing value\n',
    );
    expect(
      runCli(['decode', ...SCALAR_MODEL, writeFile('series.csv', '0\n1\n2\n14\n17\n')]).stderr,
    ).toContain('5 steps; column 1; no header, so line 1 is data');
    expect(
      runCli(['train', writeFile('sky.csv', 'sun\nrain\nrain\nfog\n'), '--states', '1']).stderr,
    ).toContain('column "sun"; line 1 is the header');
  });

  test.each([
    ['gaps.txt', '2001 1\n2002\n2003 5\n2004\n', 'read 6 steps; all lines are one sequence, not a table'],
    ['gap.jsonl', '1\n\n2\n', 'read 2 steps; 1 blank row skipped'],
    ['wide.bg', 'x\t0\t5\t1\t7\n', 'read 1 step; column 4'],
    ['track.bg', 'track\nx\t0\t5\t1\n', 'read 1 step; column 4; 1 non-data line'],
  ])('as in %s', (name, content, note) => {
    expect(runCli(['decode', ...SCALAR_MODEL, writeFile(name, content)]).stderr).toContain(note);
  });

  test('and not otherwise', () => {
    expect(
      runCli(['decode', ...SCALAR_MODEL, writeFile('plain.csv', 'year,flow\n1,2\n'), '-c', 'flow']).stderr,
    ).toBe('');
  });
});

describe('columns', () => {
  test('between white space are a table', () => {
    const years = writeFile('years.txt', '2001\t2\n2002\t1\n2003\t1000\n');
    expect(getErrorMessage(['decode', ...SCALAR_MODEL, years])).toMatch(/--column.*--format tokens/);
    expect(getOutput(['decode', ...SCALAR_MODEL, years, '-c', '2'])).toBe('lo\nlo\nhi\n');
    expect(getOutput(['decode', ...SCALAR_MODEL, years, '--format', 'tokens']).match(/\n/g)).toHaveLength(6);
    const saved = writeFile('saved.txt', '0 10\n2 12\n10 0\n12 2\n');
    expect(getOutput(['decode', ...VECTOR_MODEL, saved])).toBe('A\nA\nB\nB\n');
    expect(getErrorMessage(['train', saved, '--states', '1'])).toContain('--column');
    expect(trainMeans([saved, '-c', '1,2'])).toEqual([expect.closeTo(6), expect.closeTo(6)]);
  });

  test('of JSON Lines are read only if `--dimensions` distinguishes them from sequences', () => {
    const rows = writeFile('rows.jsonl', '[0,10]\n[2,12]\n[10,2]\n');
    expect(getErrorMessage(['train', rows, '--states', '1'])).toContain('--dimensions 2');
    expect(trainMeans([rows, '--dimensions', '2'])).toEqual([expect.closeTo(4), expect.closeTo(8)]);
    expect(trainMeans([rows, '--dimensions', '1'])).toEqual([expect.closeTo(6)]);
  });

  test('of scores go by the names of the states, or else by `columns`', () => {
    const emission = { type: 'scores', scale: 'probability' };
    const scores = writeFile('scores.csv', 'B,A\n0.9,0.1\n,\n0.9,0.1\n');
    expect(getOutput(['decode', ...writeModel('named.json', { states: ['A', 'B'], emission }), scores])).toBe(
      'B\nB\nB\n',
    );
    const shared = writeModel('shared.json', { emission: { ...emission, columns: [1, 0] } });
    expect(getOutput(['decode', ...shared, scores, '--confidence'])).toMatch(/^(1\t.*\n){3}$/);
  });

  test('are found under further rows of the header, which the error says how to skip', () => {
    const prices = writeFile(
      'prices.csv',
      'Price,Close,Volume\nTicker,ABC,ABC\nDate,,\n0,1.5,49\n1,2.5,51\n',
    );
    const [option] = /--skip-lines \d+-\d+/.exec(
      getErrorMessage(['train', prices, '-c', 'Close', '--states', '1']),
    );
    expect(trainMeans([prices, '-c', 'Close', ...option.split(' ')])).toEqual([expect.closeTo(2)]);
  });
});

describe('a bedGraph', () => {
  const rows =
    '1\t1000000\t2000000\t3\n1\t2000000\t3000000\t2\n1\t7000000\t8000000\t990\n2\t500000\t1500000\t1010\n';
  const bed = '1\t1000000\t3000000\tlo\n1\t7000000\t8000000\thi\n2\t500000\t1500000\thi\n';

  test('gives BED in its own coordinates', () => {
    const args = ['decode', ...SCALAR_MODEL, '-o', 'bed'];
    expect(getOutput([...args, writeFile('depth.bedgraph', rows)])).toBe(bed);
    expect(getOutput([...args, '--threads', '2'], `track type=bedGraph\n${rows.replaceAll('\t', ' ')}`)).toBe(
      bed,
    );
    expect(getErrorMessage([...args, 'depth.bedgraph', '-f', 'tsv', '-c', '4'])).toContain(
      '--format bedgraph',
    );
  });

  test('has no segment across a gap, and must be in order', () => {
    const args = ['decode', ...SCALAR_MODEL, '-f', 'bedgraph', '-o', 'bed', '--confidence'];
    expect(getOutput(args, 'x\t0\t5\t1\nx\t6\t9\t1\n')).toBe('x\t0\t5\tlo\t1000\nx\t6\t9\tlo\t1000\n');
    expect(getErrorMessage(args, 'x\t5\t9\t1\nx\t0\t5\t1\n')).toMatch(/line 2: .*sorted/);
  });
});

describe('train', () => {
  test('reads numbers between commas', () => {
    expect(trainMeans([], '1,2,3,20,21,22\n')).toEqual([expect.closeTo(11.5)]);
  });

  test.each([
    ['$38.36', '$40.77'],
    ['-0.71%', '1.2%'],
    ['USD 38', 'USD 40'],
  ])('makes no symbols of %s, unless told to', (...cells) => {
    const args = [writeFile('amounts.csv', `close\n${cells.join('\n')}\n`), '-c', 'close', '--states', '1'];
    expect(getErrorMessage(['train', ...args])).toMatch(/amounts.csv, line 2: .*--emission symbols/);
    expect(trainModel([...args, '--emission', 'symbols']).symbols).toHaveLength(2);
  });

  test('takes NA for a label only with --keep-na', () => {
    const regions = writeFile('regions.csv', 'w,t\nNA,X\nEU,Y\nNA,X\nEU,Y\n');
    expect(runCli(['train', regions, '-c', 'w', '--state-column', 't']).stderr).toContain('2 missing values');
    expect(trainModel([regions, '-c', 'w', '--state-column', 't', '--keep-na']).symbols).toContain('NA');
    expect(runCli(['train', regions, '-c', 't', '--state-column', 'w'])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/line 2: .*--keep-na/),
    });
    expect(trainModel([regions, '-c', 't', '--state-column', 'w', '--keep-na']).states).toContain('NA');
  });

  test.each([
    ['calm', 'CALM'],
    ['café', 'café'.normalize('NFD')],
  ])('reports states that differ only as %s and %s do', (first, second) => {
    const labeled = writeFile('near-duplicates.csv', `x,state\n1,${first}\n2,${second}\n`);
    expect(runCli(['train', labeled, '-c', 'x', '--state-column', 'state']).stderr).toMatch(
      /line 3: .* separate states/,
    );
  });

  test.runIf(POSIX).each(['SIGINT', 'SIGTERM'])(
    'with --out leaves no file at the POSIX signal %s',
    async (signal) => {
      const { nextFloat } = createRandomSource(1);
      const child = spawnCli(['train', '--states', '60', '--restarts', '100000', '--out', 'stopped.json']);
      child.stdin.end(`${createArray(5000, nextFloat).join(' ')} NA`);
      // The note on the missing value is the last thing before training.
      await once(child.stderr, 'data');
      setTimeout(() => child.kill(signal), 200);
      expect((await once(child, 'close'))[1]).toBe(signal);
      expect(readdirSync(directory).filter((name) => name.startsWith('stopped'))).toEqual([]);
    },
  );
});

test('other formats are rejected by name', () => {
  expect(getErrorMessage(['train', '--states', '2'], '@read1\nACGT\n+\nIIII\n')).toContain('this is FASTQ');
  expect(
    getErrorMessage([
      'decode',
      ...SCALAR_MODEL,
      writeFile('a.npz', Buffer.from('PK\x03\x04\xff\xfe', 'latin1')),
    ]),
  ).toContain('.npz');
});

test('gzip members are all read, or rejected if zeros separate them', () => {
  const [member, decode] = [gzipSync('1\n'), ['decode', ...SCALAR_MODEL]];
  expect(getOutput(decode, Buffer.concat([member, member, Buffer.alloc(100_000)]))).toBe('lo\nlo\n');
  for (const zeros of [1, 2 ** 16 - member.length, 200_000]) {
    const padded = writeFile('padded.gz', Buffer.concat([member, Buffer.alloc(zeros), member]));
    expect(getErrorMessage([...decode, padded])).toContain('more data follows');
  }
});

describe('--output csv', () => {
  const decodeToCsv = (content, ...args) =>
    getOutput(['decode', ...SCALAR_MODEL, writeFile('in.csv', content), '-o', 'csv', ...args]);

  test.each([
    '"he said\n""""\nok"',
    '"a\n""\nb"',
    '"\nhello\n"',
    '"a\r\nb\rc"',
    ' padded ',
    '-0.71%',
    '007',
    'NA',
    '',
  ])('leaves the cell %j as it was', (cell) => {
    expect(decodeToCsv(`x, note\r\n1.5,${cell}\r\n`, '-c', 'x')).toBe(`x, note,state\n1.5,${cell},lo\n`);
  });

  test("writes confidence with the file's decimal mark", () => {
    expect(decodeToCsv('day;x\n0;-0.8\n', '-c', 'x', '--confidence')).toContain('-0.8;lo;1.0000');
    expect(decodeToCsv('day\tx\n0\t-0,8\n', '-c', 'x', '--confidence')).toContain('-0,8\tlo\t1,0000');
  });

  test('keeps the blank lines that split sequences', () => {
    for (const threads of ['1', '2'])
      expect(decodeToCsv('x\n1\n\n1000\n', '--blank-lines', 'split', '--threads', threads)).toBe(
        'x,state\n1,lo\n\n1000,hi\n',
      );
  });

  test('rejects too many waiting rows, or too much of their text', () => {
    for (const [steps, characters] of [
      [2 ** 23 + 1, 0],
      [1, 2 ** 29 + 1],
    ])
      expect(() =>
        new PendingRowQueue().enqueueChunk({ file: 'a.csv', stepCount: steps }, characters, String),
      ).toThrow(/limit of 8388608/);
  });
});

test('--confidence holds only the columns in use', () => {
  const wide = writeFile(
    'wide.csv',
    `x${',other'.repeat(20)}\n${createArray(200_000, (row) => `1${`,${row}.5`.repeat(20)}\n`).join('')}`,
  );
  const args = [
    '--max-old-space-size=48',
    BIN,
    'decode',
    ...SCALAR_MODEL,
    wide,
    '-c',
    'x',
    '--confidence',
    '-o',
    'segments',
  ];
  expect(spawnSync(process.execPath, args, { cwd: directory, encoding: 'utf8' }).stdout).toBe(
    'lo\t0\t200000\t1.0000\n',
  );
});

describe('control characters from a file are escaped', () => {
  test('in ids and messages', () => {
    const jsonl = ['decode', ...SCALAR_MODEL, '-f', 'jsonl'];
    const record = '{"id":"a\\u001b\\u009b","observations":[1]}';
    for (const kind of ['bed', 'json'])
      expect(getOutput([...jsonl, '-o', kind], record)).toContain('"a\\u001b\\u009b"');
    expect(getErrorMessage(jsonl, '\x1b[2J\x9b')).toContain('\\u001b[2J\\u009b');
  });

  test('in whatever goes to a terminal', async () => {
    const { isTTY, write } = process.stdout;
    onTestFinished(() => void Object.assign(process.stdout, { isTTY, write }));
    const written = [];
    Object.assign(process.stdout, { isTTY: true, write: (text, done) => written.push(text) && done() });
    await writeOutput(undefined, [], (out) => out.write('a\x1b\x9b\tb\n'));
    expect(written).toEqual(['a\\u001b\\u009b\tb\n']);
  });
});

test('a sample reads back, or is rejected', () => {
  const odd = writeModel('odd.json', {
    symbols: ['-a', 'no umbrella'],
    emission: [
      [1, 0],
      [0, 1],
    ],
  });
  const rows = getOutput(
    ['decode', ...odd, '-c', 'value', '-o', 'csv'],
    getOutput(['sample', ...odd, '-n', '50']),
  )
    .trim()
    .split('\n');
  expect(new Set(rows.slice(1))).toEqual(new Set(["'-a,0,0", 'no umbrella,1,1']));
  expect(getErrorMessage(['sample', ...odd, '-o', 'tokens'])).toContain('"no umbrella" would not read back');
});

test.runIf(POSIX)('--out keeps the POSIX mode of the file that it replaces', () => {
  const path = join(directory, writeFile('shared.txt', 'old'));
  for (const mode of [0o666, 0o600]) {
    chmodSync(path, mode);
    getOutput(['decode', ...WEATHER_MODEL, '--out', path], 'walk');
    expect(statSync(path).mode & 0o777).toBe(mode);
  }
});

test('the table options reach the readers', () => {
  const newestFirst = writeFile('newest.csv', 'day,level\n2025-01-03,1000\n2025-01-02,-9999\n2025-01-01,1\n');
  const decodeArguments = ['decode', ...SCALAR_MODEL, newestFirst, '--missing', '-9999', '-o', 'csv'];
  expect(getErrorMessage([...decodeArguments, '--filter'])).toMatch(/line 3: .*--reverse.*--no-index/);
  expect(getOutput([...decodeArguments, '--reverse'])).toMatch(
    /^day,level,state\n2025-01-01,1,lo\n.*\n2025-01-03,1000,hi\n$/,
  );
  expect(getOutput([...decodeArguments, '--no-index'])).toMatch(/^day,level,state\n2025-01-03,1000,hi\n/);
  const merged = ['decode', ...SCALAR_MODEL, writeFile('merged.bg', 'c\t0\t20\t1\nc\t20\t30\t1000\n')];
  expect(getOutput([...merged, '--bin-size', '10', '-o', 'csv'])).toBe(
    'c\t0\t10\t1\tlo\nc\t10\t20\t1\tlo\nc\t20\t30\t1000\thi\n',
  );
  expect(getOutput([...merged, '--bin-size', 'row'])).toBe('lo\nhi\n');
});
