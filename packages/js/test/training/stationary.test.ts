import { describe, expect, test } from 'vitest';
import { createHmm, estimate, sample, stringifyModel, train } from '../../src/index.js';
import { captureError } from '../support/engines.js';
import { createArray } from '../support/models.js';
import { countParameters, expectNonDecreasing, toCloseMatcher, twoStateChain } from '../support/training.js';

const emission = { type: 'scores', scale: 'log' };
const computeStart = (fields) => {
  const hmm = createHmm({ start: 'stationary', emission, ...fields });
  return [...hmm.posteriors([hmm.states.map(() => 0)])];
};

describe('a model with a stationary start', () => {
  test.each([
    ['nested rows', twoStateChain, [2 / 3, 1 / 3]],
    ['a flat table', { transition: [0.9, 0.1, 0.2, 0.8] }, [2 / 3, 1 / 3]],
    ['labeled rows', { transition: { a: { b: 1 }, b: { a: 1 } } }, [0.5, 0.5]],
    [
      'weights',
      {
        scale: 'weight',
        transition: [
          [9, 1],
          [1, 4],
        ],
      },
      [2 / 3, 1 / 3],
    ],
    [
      'rare transitions',
      {
        transition: [
          [1, 1e-40],
          [3e-40, 1],
        ],
      },
      [0.75, 0.25],
    ],
    [
      'a transient state',
      {
        transition: [
          [0.5, 0.5, 0],
          [1, 0, 0],
          [0.1, 0.1, 0.8],
        ],
      },
      [2 / 3, 1 / 3, 0],
    ],
    [
      'a sparse list',
      { states: ['a', 'b'], transition: { type: 'sparse', from: [0, 1], to: [1, 1], values: [1, 1] } },
      [0, 1],
    ],
  ])('solves for it with %s', (_, { start, ...fields }, expected) => {
    expect(computeStart(fields)).toEqual(toCloseMatcher(expected, 12));
  });

  test('keeps a probability that underflows a double', () => {
    const transition = [
      [1, 1e-200, 0],
      [1, 0, 1e-200],
      [0, 1, 0],
    ];
    const hmm = createHmm({ start: 'stationary', transition, emission });
    expect(hmm.decode([[-Infinity, -Infinity, 0]]).logProbability).toBeCloseTo(-400 * Math.LN10, 9);
  });

  test.each([
    [
      {
        transition: [
          [1, 0],
          [0, 1],
        ],
      },
      /not unique/,
    ],
    [{ transition: [[0.5]], end: [0.5] }, /cannot be combined with end/],
    [{ transition: [[1]], duration: { min: 2 } }, /cannot be combined with duration/],
  ])('rejects %j', (fields, message) => {
    expect(captureError(() => computeStart(fields))).toMatchObject({
      path: ['start'],
      message: expect.stringMatching(message),
    });
  });
});

describe('training with a stationary start', () => {
  const source = {
    start: [0.1, 0.2, 0.7],
    transition: [
      [0.9, 0.05, 0.05],
      [0.1, 0.7, 0.2],
      [0.3, 0, 0.7],
    ],
    emission: { type: 'poisson', rates: [1, 8, 25] },
  };

  test.each([
    [1, 300],
    [60, 5],
    [300, 2],
  ])('reaches a maximum on %d sequences of %d steps', (sequenceCount, stepCount) => {
    const sequences = createArray(sequenceCount, (seed) => sample(source, stepCount, { seed }).observations);
    const result = train(sequences, {
      model: source,
      start: 'stationary',
      dimensions: 1,
      smoothing: 0,
      tolerance: 1e-12,
    });
    const { spec } = result;
    const computeLogLikelihood = (transition) =>
      createHmm({ ...spec, transition })
        .computeBatchLogLikelihoods(sequences)
        .reduce((sum, term) => sum + term);
    expect(spec.start).toBe('stationary');
    expect(spec.transition[2][1]).toBe(0);
    expect(countParameters(result)).toBe(5 + 3);
    expectNonDecreasing(result.history);
    expect(computeLogLikelihood(spec.transition)).toBeCloseTo(result.logLikelihood, 8);
    for (const [state, row] of spec.transition.entries())
      for (const target of row.keys())
        for (const change of [-0.002 * row[target], 0.002 * row[target]]) {
          const perturbed = row.with(target, row[target] + change).map((value) => value / (1 + change));
          expect(computeLogLikelihood(spec.transition.with(state, perturbed))).toBeLessThan(
            result.logLikelihood + 1e-7,
          );
        }
  });

  test('finds the model without an initial one, and saves it', () => {
    const result = train([sample(source, 600).observations], {
      states: 3,
      emission: 'poisson',
      start: 'stationary',
    });
    expect(result.spec.emission.rates).toEqual(toCloseMatcher([1, 8, 25], -0.3));
    expect(JSON.parse(stringifyModel(result.spec)).start).toBe('stationary');
    expect(countParameters(result)).toBe(6 + 3);
  });

  test('estimate fits the transitions to the first states too', () => {
    const model = { ...twoStateChain, start: 'stationary', emission: [[1], [1]] };
    const sequences = [0, 1, 1, 1].map((state) => ({ observations: [0], states: [state] }));
    const { transition } = estimate(sequences, { model, smoothing: 0 });
    expect(computeStart({ transition })).toEqual(toCloseMatcher([0.25, 0.75], 4));
  });

  test('rejects a fixed start', () => {
    expect(() => train([[1]], { model: source, start: 'stationary', fixed: ['start'] })).toThrow(
      /fixed cannot include "start"/,
    );
  });
});
