// Real jobs, with the results of other software. VITERBI_JOBS names their directory.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodeLattice, forcedAlign } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { ENGINES } from '../support/engines.js';

const jobsDirectory = process.env.VITERBI_JOBS;
const readJob = (name) => JSON.parse(readFileSync(join(jobsDirectory, name), 'utf8'));

describe.runIf(jobsDirectory)('jobs', () => {
  const { writeFile, getOutput } = createTestDirectory();

  test.each(ENGINES)('word timings of a speech clip, on %s', (engine) => {
    const { vocabulary, blank, text, logits, words, logProbability } = readJob('speech-alignment.json');
    const aligned = forcedAlign(
      logits,
      Array.from(text, (letter) => vocabulary.indexOf(letter)),
      { blank, engine },
    );
    const formatWord = ({ tokens, start, end }) => ({
      word: tokens.map((token) => vocabulary[token]).join(''),
      start,
      end,
    });
    expect(aligned.logProbability).toBe(logProbability);
    expect(aligned.words(vocabulary.indexOf(' ')).map(formatWord)).toEqual(words);
  });

  test('the roads of a GPS trace', () => {
    const { steps, indices, logProbability } = readJob('map-matching.json');
    const result = decodeLattice(
      steps.map(({ emissions }) => [...emissions.keys()]),
      {
        emission: (index, step) => steps[step].emissions[index],
        transition: (from, to, step) => steps[step].transitions[from][to],
      },
    );
    expect(result).toMatchObject({ indices, logProbability: expect.closeTo(logProbability, 11) });
  });

  test('copy number from read counts', () => {
    const { model, path, logProbability } = readJob('copy-number.json');
    const args = [
      'decode',
      '--model',
      writeFile('model.json', model),
      join(jobsDirectory, 'copy-number.bedgraph'),
      '--output',
      'json',
    ];
    const results = getOutput(args)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const segments = results.flatMap((result) => result.segments);
    expect(
      segments.flatMap(({ state, start, end }) => Array(end - start).fill(model.states.indexOf(state))),
    ).toEqual(path);
    expect(results.reduce((sum, result) => sum + result.logProbability, 0)).toBeCloseTo(logProbability, 7);
    expect(segments).toHaveLength(69);
  });
});
