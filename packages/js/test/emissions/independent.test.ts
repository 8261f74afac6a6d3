import { describe, expect, test } from 'vitest';
import { createPool } from '../../dist/parallel.js';
import { createHmm, estimate, sample, train } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { toCloseFieldMatchers, twoStateChain } from '../support/training.js';

const FACTORS = [
  { type: 'poisson', rates: [2, 9] },
  {
    type: 'gaussian',
    means: [
      [0, 5],
      [2, 3],
    ],
    covariances: [
      [
        [1, 0.5],
        [0.5, 1],
      ],
      [
        [2, -1],
        [-1, 2],
      ],
    ],
  },
  { type: 'gaussian-mixture', weights: [[1], [0.4, 0.6]], means: [[0], [-4, 4]], variances: [[1], [1, 2]] },
  { type: 'bernoulli', probabilities: [0.2, 0.7] },
];
const COLUMN_RANGES = [
  [0, 1],
  [1, 3],
  [3, 4],
  [4, 5],
];
const spec = { ...twoStateChain, emission: { type: 'independent', factors: FACTORS } };
const { path, observations } = sample(spec, 20_000, { seed: 1 });

describe.each(ENGINES)('on the %s engine', (engine) => {
  test("a path's score is the sum of its factors' scores, without those of missing values", () => {
    const rows = observations.slice(0, 1500).map((row, step) => (step % 7 ? row : row.with(step % 5, null)));
    const hmm = createHmm(spec, { engine });
    const best = hmm.decode(rows);
    const transitionScore = hmm.scorePath(
      rows.map(() => null),
      best.path,
    );
    const factorScores = FACTORS.map(
      (emission, index) =>
        createHmm({ ...twoStateChain, emission }).scorePath(
          rows.map((row) => row.slice(...COLUMN_RANGES[index])),
          best.path,
        ) - transitionScore,
    );
    expect(best.logProbability).toBeCloseTo(
      factorScores.reduce((sum, score) => sum + score, transitionScore),
      8,
    );
  });

  test('the first invalid step is reported, with its column and family', () => {
    const rows = observations.slice(0, 100).with(50, [-1, 0, 0, 0, 1]).with(40, [1, 0, 0, 0, 2]);
    const hmm = createHmm(spec, { engine });
    for (const run of [
      () => hmm.decode(rows),
      () => hmm.posteriors(rows),
      () => train([rows], { model: spec, engine }),
    ])
      expect(captureError(run)).toMatchObject({
        position: 40,
        column: 4,
        message: expect.stringContaining('osition 40, column 4: expected 0 or 1 for emission "bernoulli"'),
      });
  });
});

test('a pool decodes rows of numbers and labels as they were at the call', async () => {
  const labels = {
    type: 'categorical',
    symbols: [1, 0, 'x'],
    probabilities: [
      [0.8, 0.1, 0.1],
      [0.1, 0.8, 0.1],
    ],
  };
  const mixedSpec = { ...twoStateChain, emission: { type: 'independent', factors: [FACTORS[2], labels] } };
  const rows = sample(mixedSpec, 200_000).observations;
  const expected = createHmm(mixedSpec).decode(rows);
  await using pool = createPool(mixedSpec, { threads: 2 });
  const job = pool.decode(rows);
  for (const row of rows) row[1] = 'x';
  expect((await job).logProbability).toBe(expected.logProbability);
});

test('train and estimate recover every factor, and keep its number of components', () => {
  const factors = FACTORS.map((factor) => toCloseFieldMatchers(factor, 0.5));
  expect(train([observations], { model: spec }).spec.emission).toEqual({ type: 'independent', factors });
  expect(estimate([{ observations, states: path }], { model: spec }).emission.factors).toEqual(factors);
});

test.each([
  [[], ['emission', 'factors']],
  [[{ type: 'scores', scale: 'log' }], ['emission', 'factors', 0, 'type']],
  [
    [FACTORS[0], { type: 'poisson', rates: [1, -1] }],
    ['emission', 'factors', 1, 'rates', 1],
  ],
])('the factors %j are rejected at %j', (factors, expectedPath) =>
  expect(
    captureError(() => createHmm({ ...twoStateChain, emission: { type: 'independent', factors } })),
  ).toMatchObject({ name: 'ModelError', path: expectedPath }),
);
