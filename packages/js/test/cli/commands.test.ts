import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { createHmm } from '../../src/index.js';
import { BIN, createTestDirectory, getExamplePath, POSIX } from '../support/cli.js';
import { lateEvidence, weather } from '../support/models.js';

const { directory, writeFile, runCli, getOutput, getErrorMessage, spawnCli } = createTestDirectory();
const WEATHER = ['--model', getExamplePath('weather.json')];
const GC = ['--model', getExamplePath('gc-content.json')];
const readText = (name) => readFileSync(join(directory, name), 'utf8');

describe('decode', () => {
  test.each([
    ['states', 'Sunny\nRainy\nRainy\n'],
    ['segments', 'Sunny\t0\t1\nRainy\t1\t3\n'],
    ['bed', 'stdin\t0\t1\tSunny\nstdin\t1\t3\tRainy\n'],
    ['csv', 'sequence,position,state\nstdin,0,Sunny\nstdin,1,Rainy\nstdin,2,Rainy\n'],
  ])('--output %s', (format, expected) => {
    expect(getOutput(['decode', ...WEATHER, '-', '--output', format], 'walk shop\nclean')).toBe(expected);
  });

  test("--output json has the library's result", () => {
    const result = createHmm(weather).decode(['walk', 'shop', 'clean']);
    expect(JSON.parse(getOutput(['decode', ...WEATHER, '--output', 'json'], 'walk shop clean'))).toEqual({
      id: 'stdin',
      segments: result.segments(),
      length: 3,
      logProbability: result.logProbability,
    });
  });

  test('phage lambda, plain or gzip, on either engine', () => {
    const genome = readFileSync(getExamplePath('phage-lambda.fa'));
    const bed = getOutput(['decode', ...GC, getExamplePath('phage-lambda.fa'), '--output', 'bed']);
    expect(
      bed
        .trim()
        .split('\n')
        .map((line) => Number(line.split('\t')[2])),
    ).toEqual([176, 22499, 31224, 33186, 38365, 46493, 48502]);
    expect(
      getOutput([
        'decode',
        ...GC,
        writeFile('l.fa.gz', gzipSync(genome)),
        '--output',
        'bed',
        '--engine',
        'pure',
      ]),
    ).toBe(bed);
    expect(getOutput(['decode', ...GC, '--output', 'bed'], gzipSync(genome))).toBe(bed);
    expect(
      getErrorMessage(['decode', ...GC, writeFile('cut.fa.gz', gzipSync(genome).subarray(0, 5000))]),
    ).toMatch(/cut.fa.gz: the gzip data is corrupt/);
  });

  test('--confidence gives posteriors, and their mean for a segment', () => {
    const decodeAs = (format) =>
      getOutput(['decode', ...WEATHER, '--confidence', '--output', format], 'walk shop clean');
    expect(decodeAs('states')).toBe('Sunny\t0.7683\nRainy\t0.6241\nRainy\t0.8640\n');
    expect(decodeAs('segments')).toBe('Sunny\t0\t1\t0.7683\nRainy\t1\t3\t0.7440\n');
    expect(decodeAs('bed')).toContain('Rainy\t744\n');
  });

  test.each([
    ['tokens', 'walk walk walk\n'],
    ['csv', 'activity\nwalk\nwalk\nwalk\n'],
  ])('writes states while %s are still arriving', async (format, text) => {
    const child = spawnCli(['decode', ...WEATHER, '-', '--format', format]);
    child.stdin.write(text);
    expect(String((await once(child.stdout, 'data'))[0])).toMatch(/^Sunny\n/);
  });

  test('--max-lag forces decisions, and reports their count', () => {
    const args = ['decode', '-m', writeFile('late.json', lateEvidence), '--output', 'json'];
    expect(JSON.parse(getOutput(args, '0 0 0 2')).segments).toEqual([{ state: 1, start: 0, end: 4 }]);
    expect(JSON.parse(getOutput([...args, '--max-lag', '1'], '0 0 0 2'))).toMatchObject({
      segments: [{ state: 0 }],
      forced: 1,
    });
  });

  test('exits with 0 when the consumer closes the pipe', async () => {
    const child = spawnCli(['decode', ...WEATHER, writeFile('many.txt', 'walk clean\n'.repeat(300_000))]);
    const stderrChunks = [];
    child.stderr.on('data', (chunk) => stderrChunks.push(String(chunk)));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], stderrChunks]).toEqual([0, []]);
  });

  const listTemporaryFiles = () => readdirSync(directory).filter((name) => name.endsWith('.tmp'));

  test('--out is written atomically', () => {
    getOutput(['decode', ...WEATHER, '--out', 'kept.bed'], 'walk');
    getErrorMessage(['decode', ...WEATHER, '--out', 'kept.bed'], `${'walk\n'.repeat(50_000)}swim`);
    expect(readText('kept.bed')).toBe('stdin\t0\t1\tSunny\n');
    expect(
      getErrorMessage([
        'decode',
        ...WEATHER,
        writeFile('input-and-output.txt', 'walk'),
        '--out',
        'input-and-output.txt',
      ]),
    ).toContain('overwrite');
    expect(listTemporaryFiles()).toEqual([]);
  });

  test('--out rejects a read-only file', () => {
    chmodSync(join(directory, writeFile('protected.txt', 'original')), 0o444);
    const outputPaths = ['protected.txt'];
    if (POSIX) {
      symlinkSync('protected.txt', join(directory, 'link.txt'));
      outputPaths.push('link.txt');
    }
    for (const outputPath of outputPaths)
      expect(getErrorMessage(['decode', ...WEATHER, '--out', outputPath], 'walk')).toContain(
        `${outputPath}: --out names a read-only file`,
      );
    expect(getErrorMessage(['train', '--states', '1', '--out', 'protected.txt'], 'walk')).toContain(
      'read-only',
    );
    expect(readText('protected.txt')).toBe('original');
  });

  test.runIf(POSIX)('--out leaves nothing when interrupted, which needs signals', async () => {
    const child = spawnCli(['decode', ...WEATHER, '--out', 'stopped.txt']);
    child.stdin.write('walk walk\n');
    await vi.waitUntil(() => listTemporaryFiles().length > 0, { timeout: 60_000 });
    child.kill('SIGINT');
    await once(child, 'close');
    expect([listTemporaryFiles(), existsSync(join(directory, 'stopped.txt'))]).toEqual([[], false]);
  });

  test.runIf(POSIX)('--out keeps redirected input and output, which needs sh', () => {
    const runInShell = (redirection) =>
      spawnSync('sh', ['-c', `"$@" ${redirection}`, 'sh', process.execPath, BIN, 'decode', ...WEATHER], {
        cwd: directory,
        input: 'walk',
      });
    expect(runInShell(`--out ${writeFile('input.txt', 'walk')} < input.txt`).status).toBe(1);
    runInShell(`--out /dev/stdout >> ${writeFile('log.txt', 'earlier\n')}`);
    expect([readText('input.txt'), readText('log.txt')]).toEqual(['walk', 'earlier\nSunny\n']);
  });

  test('a table of one column is written with the delimiter that the extension implies', () => {
    const { stdout, stderr } = runCli([
      'decode',
      ...WEATHER,
      writeFile('one.csv', 'activity\nwalk\n'),
      '--output',
      'csv',
    ]);
    expect([stdout, stderr]).toEqual([
      'activity,state\nwalk,Sunny\n',
      expect.stringContaining('line 1 is the header'),
    ]);
    getOutput(['decode', ...WEATHER, 'one.csv', '--out', 'one.tsv']);
    expect(readText('one.tsv')).toBe('activity\tstate\nwalk\tSunny\n');
  });

  test('labels and cells stay text', () => {
    const model = writeFile('special-characters.json', { ...weather, states: ['=HYPERLINK("x")', 'a,b\nc'] });
    const table = writeFile('special-characters.csv', 'note,activity\n@SUM(1),walk\n-1.5,clean\n');
    const decodeAs = (format) =>
      getOutput(['decode', '-m', model, table, '-c', 'activity', '--output', format]);
    expect(decodeAs('csv')).toBe(
      `note,activity,state\n'@SUM(1),walk,"a,b\nc"\n-1.5,clean,"'=HYPERLINK(""x"")"\n`,
    );
    expect(decodeAs('states').split('\n')[0]).toBe('"a,b\\nc"');
  });

  test('names the file and the cause of an error', () => {
    expect(getErrorMessage(['decode', ...WEATHER, 'absent.txt'])).toContain('absent.txt: no such file');
    expect(getErrorMessage(['decode', '-m', writeFile('broken.json', '{\n"start": [1],\n}')])).toContain(
      'broken.json, line 3: not valid JSON',
    );
    expect(getErrorMessage(['decode', '-m', writeFile('sum.json', { ...weather, start: [1, 1] })])).toContain(
      'sum.json: start: probabilities must sum to 1; received a sum of 2',
    );
    expect(getErrorMessage(['decode', ...WEATHER, '--out', 'no/such.txt'], 'walk')).toContain(
      'no/such.txt: no such file',
    );
    expect(runCli(['decode', ...WEATHER, '--threads', 'two']).stderr).toContain('whole number');
  });
});

test('trellis marks the best path, which is not the best state of each day', () => {
  expect(getOutput(['trellis', ...WEATHER], 'walk shop clean')).toBe(
    [
      '        walk     shop       clean',
      'Rainy   0.06     0.0384 *   0.01344 *',
      'Sunny   0.24 *   0.0432     0.002592',
      '',
      '* Best path: Sunny, Rainy, Rainy (probability 0.01344)\n',
    ].join('\n'),
  );
  expect(getOutput(['trellis', ...WEATHER], 'clean '.repeat(1000))).toMatch(/probability 1\.00\d+e-456/);
});

describe('sample and train', () => {
  const levelSpec = {
    states: ['low', 'high'],
    start: [0.5, 0.5],
    transition: [
      [0.95, 0.05],
      [0.05, 0.95],
    ],
    emission: { type: 'gaussian', means: [0, 30], variances: [1, 1] },
  };
  const writeSample = () =>
    getOutput([
      'sample',
      '-m',
      writeFile('levels.json', levelSpec),
      '-n',
      '400',
      '--seed',
      '3',
      '--out',
      'sample.csv',
    ]);
  const getStatePairs = (csv) =>
    new Set(
      csv
        .trim()
        .split('\n')
        .slice(1)
        .map((row) => row.split(',').slice(1).join()),
    );

  test('get from a column to labeled rows in two commands', () => {
    writeSample();
    expect(getErrorMessage(['train', 'sample.csv', '--states', '2'])).toMatch(
      /add --column value.*add --column state/,
    );
    getOutput(['train', 'sample.csv', '--column', 'value', '--states', '2', '--out', 'trained.json']);
    const labeled = getOutput(['decode', '-m', 'trained.json', 'sample.csv', '--output', 'csv']);
    expect(labeled).toMatch(/^value,state,decoded_state\n/);
    expect(getStatePairs(labeled)).toEqual(new Set(['low,0', 'high,1']));
  });

  test('estimate a model from labeled rows', () => {
    writeSample();
    getOutput(['train', 'sample.csv', '--state-column', 'state', '--out', 'estimated.json']);
    expect(
      getStatePairs(getOutput(['decode', '-m', 'estimated.json', 'sample.csv', '--output', 'csv'])),
    ).toEqual(new Set(['low,low', 'high,high']));
  });

  test('learn no symbol for N in DNA', () => {
    expect(
      JSON.parse(getOutput(['train', writeFile('n.fa', '>a\nACGTNNacgt\n'), '--states', '1'])).symbols,
    ).toEqual(['A', 'C', 'G', 'T']);
  });
});

test('the demo gives one score on both engines', () => {
  const scores = [...getOutput(['demo']).matchAll(/^(wasm|pure) .* (\S+)$/gm)];
  expect(scores.map(([, engine]) => engine)).toEqual(['wasm', 'pure']);
  expect(scores[0][2]).toBe(scores[1][2]);
});

test('decode --posterior labels each step alone', () => {
  const spec = {
    start: [0.4, 0.3, 0.3],
    transition: [
      [0.34, 0.33, 0.33],
      [0, 1, 0],
      [0, 0, 1],
    ],
    emission: [[1], [1], [1]],
  };
  const args = ['decode', '--model', writeFile('three.json', spec)];
  expect([getOutput(args, '0 0'), getOutput([...args, '--posterior'], '0 0')]).toEqual(['1\n1\n', '0\n1\n']);
});

test('train prints its comparison and its warnings', () => {
  const readings = Array.from({ length: 200 }, (_, step) =>
    step === 77
      ? -9999
      : Math.sin(step * step) +
        Math.sin(7 * step * step) +
        Math.cos(3 * step * step) +
        (step % 50 < 25 ? 0 : 10),
  );
  const { stdout, stderr } = runCli(['train', '--states', '2-4', '--smoothing', '0'], readings.join('\n'));
  expect(JSON.parse(stdout).states).toHaveLength(3);
  expect(stderr).toContain('states  log-likelihood             AIC             BIC\n');
  expect(stderr).toMatch(/^ {5}3[ \d.-]{48} {2}chosen$/m);
  expect(stderr).toContain('Warning: State 0 is fitted to only 1 step: -9999 in standard input, line 78');
});
