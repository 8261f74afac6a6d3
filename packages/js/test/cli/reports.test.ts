// Boolean input, and the notes and warnings on standard error.
import { expect, test } from 'vitest';
import { createTestDirectory, getExamplePath } from '../support/cli.js';
import { identity } from '../support/models.js';

const { writeFile, runCli, getOutput, getErrorMessage } = createTestDirectory();

const TWO_STATE_CHAIN = {
  states: ['off', 'on'],
  start: [0.5, 0.5],
  transition: [
    [0.6, 0.4],
    [0.4, 0.6],
  ],
};
const bernoulliModel = writeFile('bernoulli.json', {
  ...TWO_STATE_CHAIN,
  emission: { type: 'bernoulli', probabilities: [0.1, 0.9] },
});

test.each([
  ['a.csv', 'rain\nTRUE\nFALSE\nFALSE\nTRUE\n'],
  ['b.csv', ',rain\n0,True\n1,False\n2,0\n3, true\n'],
  ['c.csv', 'true\nfalse\nfalse\ntrue\n'],
  ['d.txt', 'true, false, false, true'],
  ['e.jsonl', 'true\nfalse\nfalse\ntrue\n'],
])('a Bernoulli model reads true and false in %s', (name, text) => {
  expect(getOutput(['decode', '-m', bernoulliModel, writeFile(name, text)])).toBe('on\noff\noff\non\n');
});

test('train reads true and false as 1 and 0, for a Bernoulli model alone', () => {
  const trainModel = (text) =>
    getOutput(['train', '--states', '2', '--emission', 'bernoulli', '-f', 'csv'], text);
  expect(trainModel('x\nTRUE\nTRUE\nNA\nFALSE\nFALSE\n')).toBe(trainModel('x\n1\n1\nNA\n0\n0\n'));
  const poissonModel = writeFile('counts.json', {
    ...TWO_STATE_CHAIN,
    emission: { type: 'poisson', rates: [1, 9] },
  });
  expect(getErrorMessage(['decode', '-m', poissonModel], '1 true')).toContain('"true" is not a number');
});

test("FASTA's missing values are counted", () => {
  const getNotes = (...args) => runCli(args, '>a\nACNNn\nNG\n>b\nRT-\n').stderr;
  const decodeArgs = ['decode', '-m', getExamplePath('gc-content.json')];
  expect(getNotes(...decodeArgs)).toBe('viterbi-hmm: standard input: read 10 steps; 6 missing values\n');
  expect(getNotes(...decodeArgs, '--confidence')).toBe(getNotes(...decodeArgs));
  expect(getNotes('train', '--states', '1')).toContain('read -, N, R as 6 missing values');
  expect(runCli(decodeArgs, '>a\nACGT\n').stderr).toBe('');
});

test("train's warnings name the file and the line", () => {
  const values = Array.from({ length: 200 }, (_, step) => (step * 7) % 5);
  const regularFile = writeFile('regular.csv', `level\n${values.join('\n')}\n`);
  values[100] = 9999;
  const outlierFile = writeFile('outlier.csv', `Gauge readings\n\nlevel\n${values.join('\n')}\n`);
  const getWarnings = (args, input = '') => runCli(['train', '--states', '2', ...args], input).stderr;
  expect(getWarnings([regularFile, outlierFile, '-c', 'level'])).toContain(
    '9999 in outlier.csv, line 104. If',
  );
  expect(getWarnings([], values.join(' '))).toContain('9999 in standard input, line 1 (position 100). If');
});

test.each([
  ['train --states 2 --smoothing -1', '1 2 3', '--smoothing must be'],
  ['train --states 2 --emission poisson --components 2', '1 2 3', '--components '],
  ['train --states 2 --emission poisson', '1\n2\n-3\n', 'standard input, line 3 (position 2): '],
  ['decode -m late.json --max-lag 1', '0 0 0 1', 'Increase --max-lag.'],
])("%s words the library's error in terms of flags and lines", (command, input, expected) => {
  writeFile('late.json', {
    start: [0.5, 0.5],
    transition: identity,
    emission: [
      [1, 0],
      [0.5, 0.5],
    ],
  });
  expect(getErrorMessage(command.split(' '), input)).toContain(expected);
});

test('a quoted symbol that looks like an option name is left as it is', () => {
  const args = ['decode', '-m', getExamplePath('weather.json')];
  expect(getErrorMessage(args, 'walk maxLag')).toContain('"maxLag"');
});
