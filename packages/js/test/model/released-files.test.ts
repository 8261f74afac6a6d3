// Files that a release wrote must open in every later one. Never regenerate them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createHmm, stringifyModel } from '../../src/index.js';
import answers from './version-1/answers.json';

test.each(answers)(
  '$file, of version 1, loads completely and decodes to the recorded result',
  ({ file, observations, labels, logProbability }) => {
    const text = readFileSync(new URL(`version-1/${file}`, import.meta.url), 'utf8');
    const decoded = createHmm(JSON.parse(text)).decode(observations);
    expect(decoded.labels()).toEqual(labels);
    expect(decoded.logProbability).toBeCloseTo(logProbability, 10);
    expect(JSON.parse(stringifyModel(JSON.parse(text)))).toMatchObject({
      ...JSON.parse(text),
      version: expect.any(Number),
    });
  },
);
