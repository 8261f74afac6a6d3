import { expect, test } from 'vitest';
import { createHmm, samplePaths } from '../../src/index.js';
import { captureError } from '../support/engines.js';
import { createArray, weather } from '../support/models.js';
import { twoStateChain } from '../support/training.js';

const PATH_COUNT = 40_000;
const emission = { type: 'gaussian', means: [0, 1], variances: [1, 2] };
const observations = [0.2, 1.4, null, -0.3, 2];
const base = { ...twoStateChain, emission };

test.each([
  ['symbols', weather, ['walk', 'clean', 'shop', 'walk', 'clean']],
  [
    'end weights and a zero',
    { ...base, scale: 'weight', transition: [3, 1, 0, 2], end: [1, 0.2] },
    observations,
  ],
  ['a stationary start', { ...base, start: 'stationary' }, observations],
  ['minimum durations', { ...base, duration: { min: [2, 3] } }, observations],
  [
    'a distribution of durations',
    { ...base, transition: [0, 1, 1, 0], duration: { type: 'poisson', rates: [1, 2], max: 4 } },
    observations,
  ],
  [
    'logit transitions',
    {
      ...base,
      transition: {
        type: 'logit',
        base: base.transition,
        coefficients: {
          water: [
            [0, 2],
            [-1, 0],
          ],
        },
      },
    },
    { observations, covariates: { water: [0, 1.5, -1, 0.5, 2] } },
  ],
  [
    'rates',
    {
      ...base,
      transition: {
        type: 'rates',
        rates: [
          [0, 0.5],
          [0.2, 0],
        ],
      },
    },
    { observations, times: [0, 0.1, 3, 3, 5] },
  ],
])('the frequencies match the exact path probabilities, with %s', (_, spec, sequence) => {
  const hmm = createHmm(spec);
  const groups = Map.groupBy(samplePaths(spec, sequence, PATH_COUNT, { seed: 1 }), (path) => path.join(''));
  for (const path of createArray(2 ** 5, (bits) => createArray(5, (step) => (bits >> step) & 1))) {
    const expectedCount =
      PATH_COUNT * Math.exp(hmm.scorePath(sequence, Uint8Array.from(path)) - hmm.logLikelihood(sequence));
    const count = groups.get(path.join(''))?.length ?? 0;
    // Four standard deviations, which is 0 for an impossible path.
    expect(Math.abs(count - expectedCount), path.join('')).toBeLessThanOrEqual(4 * Math.sqrt(expectedCount));
  }
});

test('follows a state whose filtered probability underflows', () => {
  const spec = { ...base, transition: [1, 0, 0, 1], scale: 'weight', end: [0, 1] };
  expect(samplePaths(spec, new Float64Array(5000), 2)).toEqual(
    createArray(2, () => new Uint8Array(5000).fill(1)),
  );
});

test('depends on the seed only', () => {
  const drawPaths = (seed) => samplePaths(base, observations, 20, { seed });
  expect(drawPaths(1)).toEqual(drawPaths(1));
  expect(drawPaths(1)).not.toEqual(drawPaths(2));
});

test('returns empty paths for an empty sequence', () => {
  expect(samplePaths(base, [], 2)).toEqual([new Uint8Array(0), new Uint8Array(0)]);
});

test('reports an impossible sequence as decode does, and rejects an invalid count', () => {
  const spec = { start: [1, 0], transition: [0.5, 0.5, 0, 1], emission: [{ a: 1 }, { b: 1 }] };
  for (const [model, sequence] of [
    [spec, 'aba'],
    [{ ...spec, scale: 'weight', end: [0, 1] }, 'aa'],
  ])
    expect(captureError(() => samplePaths(model, sequence, 1))).toEqual(
      captureError(() => createHmm(model).decode(sequence)),
    );
  expect(() => samplePaths(spec, 'ab', 1.5)).toThrow(/count must be/);
  expect(() => samplePaths(spec, 'a'.repeat(1000), 1e6)).toThrow(/count × stepCount/);
});
