import { describe, expect, test } from 'vitest';
import { createHmm, estimate, sample, train } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { createArray } from '../support/models.js';
import {
  expectNonDecreasing,
  GROUND_TRUTH_MODELS,
  toCloseMatcher,
  twoStateChain,
} from '../support/training.js';

const { symbols, poisson, full } = GROUND_TRUTH_MODELS;
const scoreRows = createArray(7, (step) => [-step / 3, -1, -(step % 3)]);

describe.each(ENGINES)('on the %s engine', (engine) => {
  test.each([
    ['symbols', symbols, ['a', 'c', null, 'b', 'c', 'a', 'a']],
    [
      'counts with durations',
      { ...poisson, transition: [0, 1, 1, 0], duration: { type: 'poisson', rates: [1, 2], max: 4 } },
      sample(poisson, 7).observations,
    ],
    ['Gaussians', full, sample(full, 7).observations],
    [
      'scores with columns',
      { ...twoStateChain, emission: { type: 'scores', scale: 'log', columns: [2, 0] } },
      scoreRows,
    ],
  ])('the likelihood of %s sums the paths that agree with the known states', (_, model, observations) => {
    const states = [1, null, null, 0, null, null, 1];
    const hmm = createHmm(model);
    const probability = createArray(2 ** 7, (bits) => states.map((_, step) => (bits >> step) & 1))
      .filter((path) => path.every((state, step) => (states[step] ?? state) === state))
      .reduce((sum, path) => sum + Math.exp(hmm.scorePath(observations, path)), 0);
    const options = { model, maxIterations: 0, smoothing: 0, engine };
    expect(train([observations, { observations, states }], options).logLikelihood).toBeCloseTo(
      hmm.logLikelihood(observations) + Math.log(probability),
      10,
    );
  });

  test.each([symbols, poisson])('with every state known, train equals estimate', (model) => {
    const sequences = [1, 2, 3]
      .map((seed) => sample(model, 2500, { seed }))
      .map(({ observations, path }) => ({ observations, states: path }));
    const { transition, emission } = train(sequences, { model, smoothing: 0, engine }).spec;
    const expected = estimate(sequences, { model, smoothing: 0 });
    expect([transition, emission.rates ?? emission]).toEqual(
      toCloseMatcher([expected.transition, expected.emission.rates ?? expected.emission], 10),
    );
  });
});

describe('the search', () => {
  const means = [12, 0, 16, 4, 8];
  const source = {
    start: means.map(() => 0.2),
    transition: means.map((_, from) => means.map((_, to) => (from === to ? 0.8 : 0.05))),
    emission: { type: 'gaussian', means, variances: means.map(() => 1) },
  };
  const { observations, path } = sample(source, 1000, { seed: 3 });
  const labelSteps = (labels) => [
    { observations, states: Array.from(path, (state, step) => (step % 25 ? null : (labels[state] ?? null))) },
  ];

  test.each([0, 1, 2])('reads small integers as state indices, with seed %d', (seed) => {
    const { spec, history } = train(labelSteps([0, '1', 2, 3, 4]), { states: 5, seed, smoothing: 0 });
    expect([spec.states, spec.emission.means.map((mean) => Math.round(mean) + 0)]).toEqual([
      [0, 1, 2, 3, 4],
      means,
    ]);
    expectNonDecreasing(history);
  });

  test('names the first states by other labels, and selects a state count', () => {
    const { spec } = train(labelSteps([null, null, 'high', 1]), { states: { min: 2, max: 6 } });
    const getMean = (label) => Math.round(spec.emission.means[spec.states.indexOf(label)]);
    expect([spec.states.slice(2), getMean('high'), getMean(1)]).toEqual([[0, 2, 3], 16, 4]);
  });
});

test.each([
  [['a', null], { states: 2 }, /Sequence 1, position 2: the sequence has 3 observations but 2 states/i],
  [
    [null, 'c', null],
    { states: ['a', 'b'] },
    /Sequence 1, position 1: "c" is not one of the model's states/i,
  ],
  [[null, ' ', null], { states: 2 }, /position 1: expected a state label/i],
  [['a', 'b', 'c'], { states: 2 }, /states must be at least the 3 known states/],
  [
    [null, 1, 0],
    { model: { start: [1, 0], transition: [0.5, 0.5, 0, 1] } },
    /Sequence 1, position 2: the model allows no path that emits 3 in the known state 0/i,
  ],
])('rejects the states %j', (states, options, message) => {
  expect(captureError(() => train([[4, 5], { observations: [1, 2, 3], states }], options)).message).toMatch(
    message,
  );
});
