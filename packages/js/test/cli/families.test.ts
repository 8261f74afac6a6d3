import { describe, expect, test } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { MODELS_DIRECTORY, readReferenceModel } from '../support/reference-models.js';

const { writeFile, runCli, getOutput, getErrorMessage } = createTestDirectory();
const CHAIN = {
  start: [0.5, 0.5],
  transition: [
    [0.9, 0.1],
    [0.1, 0.9],
  ],
};
const TRIALS = {
  ...CHAIN,
  emission: {
    type: 'independent',
    factors: [
      {
        type: 'categorical',
        symbols: ['correct', 'wrong'],
        probabilities: [
          [0.5, 0.5],
          [0.9, 0.1],
        ],
      },
      { type: 'gamma', means: [2, 9], variances: [0.5, 2] },
    ],
  },
};
const trialsModel = writeFile('trials.json', TRIALS);
const rows = sample(TRIALS, 300, { seed: 1 }).observations.map(([answer, time], step) => [
  step === 5 ? null : answer,
  step === 9 ? null : Number(time.toFixed(2)),
]);
const formatTable = (formatRow, header) => `${header}\n${rows.map(formatRow).join('\n')}\n`;
const table = writeFile(
  'trials.csv',
  formatTable((row, step) => `${step + 1},${row}`, 'trial,answer,rt'),
);
const formatPath = ({ path }) => `${path.join('\n')}\n`;
const decodeTrials = (...args) => getOutput(['decode', '-m', trialsModel, ...args]);

describe('decode with rows of labels and numbers', () => {
  const hmm = createHmm(TRIALS);

  test.each([
    ['headerless.csv', `${rows.join('\n')}\n`],
    ['dated.csv', formatTable((row, step) => `${1700 + step}-01-01,${row}`, 'date,answer,rt')],
    [
      'german.csv',
      formatTable(
        ([answer, time]) => `${answer?.toUpperCase() ?? 'NA'};${String(time ?? '').replace('.', ',')}`,
        'Versuch 3\n\nAntwort;Zeit',
      ),
    ],
    ['spaces.txt', formatTable(([answer, time]) => `${answer ?? 'NA'} ${time ?? 'NA'}`, 'answer rt')],
    ['rows.jsonl', formatTable((row) => JSON.stringify(row).replace('wrong', 'Wrong'), '')],
  ])('reads %s', (name, content) => {
    expect(decodeTrials(writeFile(name, content))).toBe(formatPath(hmm.decode(rows)));
  });

  test('works in every mode', () => {
    const args = [table, '-c', 'answer,rt'];
    expect(decodeTrials(...args, '--threads', '2')).toBe(formatPath(hmm.decode(rows)));
    expect(decodeTrials(...args, '--posterior')).toBe(formatPath(hmm.posteriorPath(rows)));
    const filtered = JSON.parse(decodeTrials(...args, '--filter', '-o', 'json'));
    expect(filtered.logLikelihood).toBeCloseTo(hmm.logLikelihood(rows), 8);
  });

  test('plots the numbers, and marks a missing label', () => {
    const input = writeFile('figure.csv', 'answer,rt\ncorrect,2\nNA,9\nwrong,8\n');
    const texts = [...decodeTrials(input, '-o', 'svg').matchAll(/>([^<>]+)</g)].map(([, text]) => text);
    expect(texts).toEqual(expect.arrayContaining(['rt', expect.stringMatching(/^missing/)]));
    expect(texts).not.toContain('answer');
  });

  test.each([
    ['corect,2', 'column "answer": expected a symbol of emission "categorical" ("correct", "wrong")'],
    ['wrong,0', 'column "rt": expected a positive number up to 1e100 for emission "gamma"; received 0. To'],
    ['wrong,slow', 'column "rt": "slow" is not a number'],
  ])('names the line and the column of the row %s', (row, message) => {
    const input = writeFile('invalid.csv', `answer,rt\ncorrect,2\nwrong,3\n${row}\nwrong,4\n`);
    expect(getErrorMessage(['decode', '-m', trialsModel, input, '-c', 'answer,rt'])).toContain(
      `invalid.csv, line 4, ${message}`,
    );
  });
});

describe('train with a family for each column', () => {
  const trainModel = (...args) => JSON.parse(getOutput(['train', '--states', '2', ...args]));
  const records = writeFile(
    'records.jsonl',
    formatTable(([answer, rt]) => JSON.stringify({ answer, rt }), ''),
  );

  test.each([
    [[table, '-c', 'answer,rt'], undefined],
    [[records, '-c', 'answer,rt'], undefined],
    [
      [table, '-c', 'answer,rt', '--emission', 'categorical, Gamma'],
      ['categorical', 'gamma'],
    ],
  ])('%j equals the library', (args, emission) => {
    expect(trainModel(...args).emission).toEqual(train([rows], { states: 2, emission }).spec.emission);
  });

  test('numbers can be labels, and booleans can be a column', () => {
    const input = writeFile('coded.csv', 'code,isOn\n1,yes\n2,no\n1,TRUE\n7,no\n');
    const model = trainModel(input, '--emission', 'categorical,bernoulli');
    expect(model.emission.factors[0].symbols).toEqual(['1', '2', '7']);
    expect(getOutput(['decode', '-m', writeFile('coded.json', model), input])).toMatch(/^([01]\n){4}$/);
  });

  test('estimates from labeled rows', () => {
    const input = writeFile('labeled.csv', 'x,y,state\n1,a,s\n3,a,s\n8,b,t\n10,a,t\n');
    const args = ['train', input, '-c', 'x,y', '--state-column', 'state', '--smoothing', '0'];
    const [gaussian, categorical] = JSON.parse(getOutput(args)).emission.factors;
    expect([gaussian.means, categorical.probabilities.flat()]).toEqual([
      [2, 9],
      [1, 0, 0.5, 0.5],
    ]);
  });

  test.each([
    ['x,y\n1,0.5\n2,1.5\n', ['--emission', 'gamma,beta'], 'line 3, column "y": expected a number above 0'],
    ['x,y\n1,$4\n2,$5\n', ['-c', 'x,y'], 'line 2, column "y": the values are text, but most are like'],
    ['x,y\n1,2020-01-01\n2,2020-01-02\n', ['-c', 'x,y'], 'column "y" holds dates'],
    ['x,y\n1,a\n2,b\n', ['-c', 'x,y', '--emission', 'gamma'], 'column "y" holds text'],
    ['x,y\n1,NA\n2,a\n3,b\n', ['-c', 'x,y', '--emission', 'gamma'], 'holds text, such as "a"'],
    ['x,y\n1,2\n2,3\n', ['--emission', 'multinomial,gamma'], 'at least 2 adjacent columns'],
    ['x,y\n1,2\n2,3\n', ['-c', 'x', '--emission', 'gamma,beta'], 'a step has 2 values, but the selection'],
    ['x,y\n1,2\n2,3\n', ['--emission', 'gamma,symbols'], 'Allowed choices are gaussian,'],
  ])('rejects %j with %j', (content, args, message) => {
    const { status, stderr } = runCli(['train', writeFile('bad.csv', content), '--states', '2', ...args]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  test.skipIf(!MODELS_DIRECTORY)("reaches moveHMM's fit of the elk tracks", () => {
    const { filePath, logLikelihood, path } = readReferenceModel('elk');
    const options = '--column step,angle --emission gamma,von-mises --group ID --states 2'.split(' ');
    const { stdout, stderr } = runCli(['train', filePath, ...options]);
    const [, reported] = /gamma × von-mises emissions and log-likelihood (\S+)\.\n/.exec(stderr);
    // By default the result is smoothed, which costs a little likelihood.
    expect(Number(reported)).toBeGreaterThan(logLikelihood - 0.5);
    const states = getOutput(['decode', '-m', writeFile('elk.json', stdout), filePath, '--group', 'ID']);
    const mismatches = [...states.replaceAll('\n', '')].filter((state, step) => state !== path[step]);
    expect(mismatches.length).toBeLessThan(0.01 * path.length);
  });
});

describe('sample', () => {
  test.each(['csv', 'tokens'])('writes rows with labels as %s that decode reads', (format) => {
    const text = getOutput(['sample', '-m', trialsModel, '-o', format]);
    const args = format === 'csv' ? ['-c', 'value1,value2'] : [];
    expect(decodeTrials(writeFile('sampled', text), ...args)).toBe(
      formatPath(createHmm(TRIALS).decode(sample(TRIALS, 100).observations)),
    );
  });

  test("--total is the sum of a multinomial's counts", () => {
    const { probabilities } = TRIALS.emission.factors[0];
    const model = writeFile('counts.json', { ...CHAIN, emission: { type: 'multinomial', probabilities } });
    const lines = getOutput(['sample', '-m', model, '-n', '3', '--total', '30', '-o', 'tokens']).match(/.+/g);
    expect(lines.map((line) => line.split(' ').reduce((sum, count) => sum + Number(count), 0))).toEqual([
      30, 30, 30,
    ]);
  });
});
