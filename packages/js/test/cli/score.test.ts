import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createHmm, sample } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { twoStateChain } from '../support/training.js';

const { directory, writeFile, runCli, getOutput, getErrorMessage } = createTestDirectory();
const spec = { ...twoStateChain, states: ['low', 'high'], emission: { type: 'poisson', rates: [2, 5] } };
const model = writeFile('counts.json', spec);
const { observations } = sample(spec, 70_000);
const table = writeFile(
  'counts.csv',
  `site,count\n${observations.map((count, step) => `${step < 3 ? 'a' : 'b'},${count}`).join('\n')}\n`,
);
const flags = ['--model', model, table, '--column', 'count'];

describe('score', () => {
  test("writes each sequence's log likelihood, with the end weights", () => {
    const endingSpec = { ...spec, scale: 'weight', end: [0.1, 0.7] };
    const hmm = createHmm(endingSpec);
    expect(
      getOutput(['score', ...flags.with(1, writeFile('ending.json', endingSpec)), '--group', 'site']),
    ).toBe(
      `a\t${hmm.logLikelihood(observations.slice(0, 3))}\nb\t${hmm.logLikelihood(observations.slice(3))}\n`,
    );
  });

  test('reads FASTA, in which N is missing', () => {
    const dna = writeFile('dna.json', {
      start: [1],
      transition: [[1]],
      emission: [{ A: 0.5, C: 0.25, G: 0.125, T: 0.125 }],
    });
    const rows = getOutput(['score', '-m', dna], '>one\nANC\n>two\nG\n')
      .trim()
      .split('\n')
      .map((line) => line.split('\t'));
    expect(rows.map(([id, value]) => [id, Math.exp(value)])).toEqual([
      ['one', expect.closeTo(0.125, 12)],
      ['two', expect.closeTo(0.125, 12)],
    ]);
  });

  const logLikelihood = createHmm(spec).logLikelihood([3]);
  test.each([
    ['scores.csv', `sequence,logLikelihood\n"'=SUM(1,2)",${logLikelihood}\n`],
    ['scores.tsv', `sequence\tlogLikelihood\n'=SUM(1,2)\t${logLikelihood}\n`],
    ['scores.jsonl', `{"id":"=SUM(1,2)","logLikelihood":${logLikelihood}}\n`],
  ])('--out %s has the format of its extension', (name, expected) => {
    const input = writeFile('formula.csv', 'site,count\n"=SUM(1,2)",3\n');
    const outputPath = join(directory, name);
    getOutput(['score', '-m', model, input, '--group', 'site', '--out', outputPath]);
    expect(readFileSync(outputPath, 'utf8')).toBe(expected);
  });

  test('names the line of an invalid value', () => {
    expect(runCli(['score', '-m', model, writeFile('invalid.csv', 'count\n1\n2.5\n')]).stderr).toMatch(
      /invalid.csv.*line 3.*2\.5/,
    );
  });
});

describe('decode --posterior --probabilities', () => {
  test.each([
    ['states', '\t', 0],
    ['csv', ',', 1],
  ])('adds every posterior to %s', (output, separator, headerCount) => {
    const lines = getOutput(['decode', ...flags, '--posterior', '--probabilities', '-o', output])
      .trim()
      .split('\n');
    const hmm = createHmm(spec);
    const posteriors = hmm.posteriors(observations);
    const rows = lines.slice(headerCount).map((line) => line.split(separator).slice(-3));
    expect(lines.slice(0, headerCount)).toEqual(['site,count,state,P(low),P(high)'].slice(0, headerCount));
    expect(rows.map(([state]) => state)).toEqual(hmm.posteriorPath(observations).labels());
    const errors = rows
      .flatMap((row) => row.slice(1))
      .map((cell, index) => Math.abs(cell - posteriors[index]));
    expect(errors.reduce((max, error) => Math.max(max, error))).toBeLessThan(1e-4);
  });

  test.each([
    [[], '--probabilities requires --posterior'],
    [['--posterior', '-o', 'bed'], '--output bed does not show --probabilities'],
  ])('is rejected with %j', (otherFlags, message) => {
    expect(getErrorMessage(['decode', ...flags, '--probabilities', ...otherFlags])).toContain(message);
  });
});
