import { expect, test } from 'vitest';
import { compareTimes } from '../src/regression/statistics.js';

test.each([
  [1.2, 0.05, 12, 'slower'],
  [1.2, 0.05, 4, 'same'],
  [1.2, 0.5, 12, 'same'],
  [1.03, 0, 12, 'same'],
  [0.8, 0.05, 12, 'faster'],
])(
  'a ratio of %d with noise of %d over %d rounds has the verdict %s',
  (ratio, noise, roundCount, verdict) => {
    const before = Array.from({ length: roundCount }, (_, round) => 1 + round);
    const after = before.map((time, round) => time * ratio * Math.exp(round % 2 ? noise : -noise));
    expect(compareTimes(before, after)).toMatchObject({ verdict, change: expect.closeTo(ratio - 1, 10) });
  },
);
