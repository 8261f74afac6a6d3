// VITERBI_DATA names a directory of public data sets, VITERBI_CASES one of reference results, and
// VITERBI_GENOME the genome of E. coli 536. Without them these tests are skipped.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createHmm, estimate } from '../../src/index.js';
import { createTestDirectory, getExamplePath } from '../support/cli.js';

const {
  VITERBI_DATA: dataDirectory,
  VITERBI_CASES: casesDirectory,
  VITERBI_GENOME: genomePath,
} = process.env;
const { writeFile, getOutput } = createTestDirectory();

test.runIf(genomePath)('E. coli 536 has 1,322 segments of GC content', () => {
  const result = JSON.parse(
    getOutput([
      'decode',
      '--model',
      getExamplePath('gc-content.json'),
      genomePath,
      '--output',
      'json',
      '--engine',
      'wasm',
    ]),
  );
  expect([result.length, result.segments.length]).toEqual([4_938_920, 1322]);
  expect(Math.abs(result.logProbability + 6852485.48536)).toBeLessThan(1e-4);
});

describe.runIf(dataDirectory && casesDirectory)('public data', () => {
  test.each([
    ['nile-gaussian', 'nile.csv', ['--column', 'volume']],
    ['earthquakes-poisson', 'earthquakes.csv', ['--column', 'count']],
    ['old-faithful-full', 'old-faithful.csv', []],
    ['old-faithful-diagonal', 'old-faithful.csv', []],
  ])('%s gives the reference path from its CSV file', (name, table, options) => {
    const { model, sequences } = JSON.parse(readFileSync(join(casesDirectory, `${name}.json`), 'utf8'));
    const labels = getOutput([
      'decode',
      '--model',
      writeFile('model.json', model),
      join(dataDirectory, table),
      ...options,
    ]);
    expect(labels.trim().split('\n')).toEqual(sequences[0].path.map((state) => model.states[state]));
  });

  test('a tagger estimated with the default settings has an accuracy of 89.5%', () => {
    const readSentences = (name) =>
      readFileSync(join(dataDirectory, name), 'utf8')
        .trim()
        .split('\n\n')
        .map((sentence) => {
          const rows = sentence.split('\n').map((row) => row.split('\t'));
          return { observations: rows.map(([word]) => word), states: rows.map(([, tag]) => tag) };
        });
    const hmm = createHmm(estimate(readSentences('ewt-train.tsv')));
    const matches = readSentences('ewt-test.tsv').flatMap(({ observations, states }) =>
      hmm
        .decode(observations)
        .labels()
        .map((tag, index) => tag === states[index]),
    );
    expect(matches.filter(Boolean).length / matches.length).toBeGreaterThanOrEqual(0.895);
  });

  test('three Poisson states fit the earthquakes', () => {
    const model = JSON.parse(
      getOutput([
        'train',
        join(dataDirectory, 'earthquakes.csv'),
        '--column',
        'count',
        '--emission',
        'poisson',
        '--states',
        '3',
      ]),
    );
    const counts = readFileSync(join(dataDirectory, 'earthquakes.csv'), 'utf8')
      .match(/(?<=,)\d+/g)
      .map(Number);
    expect(createHmm(model).logLikelihood(counts)).toBeGreaterThanOrEqual(-329.47);
  });

  test("two Gaussian states find the Nile's change in 1899", () => {
    getOutput([
      'train',
      join(dataDirectory, 'nile.csv'),
      '--column',
      'volume',
      '--states',
      '2',
      '--out',
      'nile.json',
    ]);
    expect(
      getOutput(['decode', '--model', 'nile.json', join(dataDirectory, 'nile.csv'), '--output', 'segments']),
    ).toBe(`1\t0\t${1899 - 1871}\n0\t28\t100\n`);
  });
});
