import { describe, expect, test } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { createArray, createRandomSource } from '../support/models.js';

const { writeFile, getOutput, runCli } = createTestDirectory();
const random = createRandomSource(4);
const emission = { type: 'gaussian', means: [0, 3], variances: [1, 1] };
const logitSpec = {
  start: [0.5, 0.5],
  transition: { type: 'logit', base: [0.9, 0.1, 0.2, 0.8], coefficients: { water: [0, 1.5, -1, 0] } },
  emission,
};
const regressionSpec = { ...logitSpec, emission: { ...emission, coefficients: { water: [1, -1] } } };
const rateSpec = { start: [0.5, 0.5], transition: { type: 'rates', rates: [0, 0.05, 0.1, 0] }, emission };
/** Enough rows for several chunks. */
const water = createArray(6000, () => 4 * random.nextFloat() - 2);
let lastDay = 18000;
const days = water.map(() => (lastDay += 1 + random.nextInt(5)));
const { observations } = sample(logitSpec, water.length, { covariates: { water }, seed: 1 });
const sequence = { observations, covariates: { water }, times: days };
const formatTable = (header, formatRow) => [header, ...water.map((_, step) => formatRow(step))].join('\n');
const formatDate = (day) => new Date(day * 864e5).toISOString().slice(0, 10);
writeFile('logit.json', logitSpec);
writeFile('rates.json', rateSpec);
writeFile(
  'water.csv',
  formatTable('Water,level', (step) => `${water[step]},${observations[step]}`),
);
writeFile(
  'days.txt',
  formatTable('day level', (step) => `${days[step]} ${observations[step]}`),
);
writeFile(
  'dates.csv',
  formatTable('day;level', (step) => `${formatDate(days[step])};${observations[step]}`.replace('.', ',')),
);
const getDigits = (args) => getOutput(args).replace(/\s/g, '');

describe('decode', () => {
  test.each([
    [logitSpec, ['-m', 'logit.json', 'water.csv']],
    [logitSpec, ['-m', 'logit.json', 'water.csv', '--threads', '2']],
    [regressionSpec, ['-m', writeFile('regression.json', regressionSpec), 'water.csv']],
    [rateSpec, ['-m', 'rates.json', 'days.txt', '--time-column', 'day']],
    [rateSpec, ['-m', 'rates.json', 'dates.csv', '--time-column', 'day']],
  ])('gives the path of the library (%#)', (spec, args) => {
    expect(getDigits(['decode', ...args])).toBe(createHmm(spec).decode(sequence).path.join(''));
  });

  test.each([
    ['20240131', '20240201', 1],
    ['2024-01-31 12:00:00+00', '2024-01-31 12:00:00-06', 0.25],
    ['2024-01-31T12:00:00+0130', '2024-01-31 22:30:00 UTC', 0.5],
    ['20240131', '20240199', 68],
  ])('reads the interval from %s to %s as %d', (first, second, interval) => {
    const input = `day,level\n${first},0\n${second},3\n`;
    const { stdout } = runCli(['score', '-m', 'rates.json', '-', '--time-column', 'day'], input);
    expect(Number(stdout.split('\t').at(-1))).toBeCloseTo(
      createHmm(rateSpec).logLikelihood({ observations: [0, 3], times: [0, interval] }),
      9,
    );
  });

  test('lets the times of each --group start again', () => {
    const args = ['score', '-m', 'rates.json', '-', '--time-column', 'day', '--column', 'level'];
    const input = 'id,day,level\na,1,0\na,5,3\nb,1,0\nb,5,3\n';
    const expected = createHmm(rateSpec).logLikelihood({ observations: [0, 3], times: [1, 5] });
    expect(runCli([...args, '--group', 'id'], input).stdout).toBe(`a\t${expected}\nb\t${expected}\n`);
    expect(runCli(args, input).stderr).toContain('--group');
  });

  test('reads the inputs with --posterior and --filter', () => {
    const args = ['decode', '-m', 'rates.json', 'days.txt', '--time-column', 'day'];
    const hmm = createHmm(rateSpec);
    expect(getDigits([...args, '--posterior'])).toBe(hmm.posteriorPath(sequence).path.join(''));
    const filter = hmm.filter();
    filter.push(sequence);
    expect(JSON.parse(getOutput([...args, '--filter', '-o', 'json'])).logLikelihood).toBe(
      filter.logLikelihood,
    );
  });

  test.each([
    ['logit.json', [], 'level,depth\n1,2\n', 'no column is named "water"'],
    ['logit.json', [], 'water,level\n1,2\nNA,3\n1,1\n', 'line 3, column "water": the value is missing'],
    ['logit.json', [], 'water,level\n1,2\n2,2\n1x,3\n1,1\n', 'line 4, column "water"'],
    ['logit.json', ['-f', 'jsonl'], '[1, 2]\n', 'so the input must be a table'],
    ['logit.json', ['--time-column', 'water'], 'water,level\n1,2\n', 'remove --time-column'],
    ['logit.json', [], 'water,level\n1,2\n2,2\nfar,3\n1,1\n', '"far" is not a number\n'],
    ['rates.json', ['--time-column', 'day'], 'day,level\n1/31/2024,2\n2/1/2024,0\n', 'an ISO 8601 date'],
    ['rates.json', ['--time-column', 'day'], 'day;level\n31.01.2024;2\n01.02.2024;0\n', 'an ISO 8601 date'],
    ['rates.json', [], 'day,level\n1,2\n', 'set --time-column'],
    [
      'rates.json',
      ['--time-column', 'day'],
      'day,level\n1,2\n5,2\n4,0\n',
      'line 4, column "day": times must not decrease',
    ],
    [
      'rates.json',
      ['--time-column', 'day'],
      'day,level\n2024-02-01,2\n2024-01-05,2\n',
      '"2024-01-05" after "2024-02-01"',
    ],
    [
      'rates.json',
      ['--time-column', 'day'],
      'day,level\n2023-02-01,2\n2023-02-30,2\n',
      'line 3, column "day": expected a date',
    ],
  ])('with %s and %j rejects %j', (model, args, input, message) => {
    const { status, stderr } = runCli(['decode', '-m', model, '-', ...args], input);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});

test.each([
  [['water.csv', '--transition-covariates', 'water'], { transitionCovariates: ['water'] }],
  [['water.csv', '--emission-covariates', 'water'], { emissionCovariates: ['water'] }],
  [['dates.csv', '--time-column', 'day'], { transition: 'rates' }],
])('train %j gives the model of the library', (args, options) => {
  const expected = train([sequence], { states: 2, restarts: 1, maxIterations: 10, ...options });
  const output = getOutput(['train', ...args, '--states', '2', '--restarts', '1', '--max-iterations', '10']);
  expect(JSON.parse(output)).toEqual({ ...expected.spec, version: 1, columnNames: ['level'] });
});

test('sample accepts the options that the errors of its --inputs name', () => {
  const args = ['sample', '-m', 'logit.json', '--inputs'];
  writeFile('utf8.csv', 'site,water\ncafé,1.5\ncafé,-2\n');
  writeFile('latin1.csv', Buffer.from('site,water\ncafé,1.5\ncafé,-2\n', 'latin1'));
  expect(runCli([...args, 'latin1.csv']).stderr).toContain('--encoding windows-1252');
  expect(getOutput([...args, 'latin1.csv', '--encoding', 'windows-1252'])).toBe(
    getOutput([...args, 'utf8.csv']),
  );
});

test('sample draws a step for each row of --inputs, and writes the inputs too', () => {
  const rows = getOutput(['sample', '-m', 'logit.json', '--inputs', 'water.csv', '--seed', '1']).split('\n');
  expect(rows[0]).toBe('value,water,state');
  expect(rows.slice(1, -1).map((row) => row.split(',', 2).join())).toEqual(
    water.map((value, step) => `${observations[step]},${value}`),
  );
  expect(runCli(['sample', '-m', 'logit.json']).stderr).toContain('Give a table of them with --inputs');
});
