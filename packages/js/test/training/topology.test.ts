import { describe, expect, test } from 'vitest';
import { sample, train } from '../../src/index.js';
import { createArray } from '../support/models.js';
import { countParameters } from '../support/training.js';

/** Each state has a self-transition and an edge to the next state. */
function createChain(exitProbabilities) {
  const stateCount = exitProbabilities.length;
  return {
    start: createArray(stateCount, (state) => Number(state === 0)),
    transition: exitProbabilities.map((exitProbability, source) =>
      createArray(stateCount, (target) =>
        target === source ? 1 - exitProbability : target === (source + 1) % stateCount ? exitProbability : 0,
      ),
    ),
  };
}
const createGaussians = (means) => ({ type: 'gaussian', means, variances: means.map(() => 1) });
const listZeros = (spec) => [spec.start, ...spec.transition].map((row) => row.map((value) => value === 0));
const symbolRows = [
  [0.8, 0.1, 0.1],
  [0.1, 0.1, 0.8],
  [0.8, 0.1, 0.1],
  [0.1, 0.8, 0.1],
];

describe.each([
  [
    'unequal segments and a repeated level',
    [0.1, 0.08, 0.01, 0.1, 0.05, 0],
    createGaussians([0, 4, 0, 8, 4, -3]),
    6,
    300,
  ],
  ['one sequence of change points', [0.05, 0.005, 0.05, 0.02, 0], createGaussians([0, 4, 8, 3, -2]), 1, 900],
  ['symbols from left to right', [0.1, 0.05, 0.1, 0], symbolRows, 30, 70],
  ['a cycle', [0.2, 0.1, 0.3, 0.1, 0.2], createGaussians([0, 9, 3, 12, 6]), 2, 400],
  ['a cycle with a repeated distribution', [0.2, 0.1, 0.1, 0.1], symbolRows, 2, 800],
])('a topology, on %s,', (_, exitProbabilities, emission, sequenceCount, stepCount) => {
  test.each([0, 1, 2])('reaches the fit from the true model, with seed %d', (seed) => {
    const source = { ...createChain(exitProbabilities), emission };
    const sequences = createArray(
      sequenceCount,
      (index) => sample(source, stepCount, { seed: 100 * seed + index }).observations,
    );
    const model = createChain(exitProbabilities.map((probability) => probability && 0.1));
    const result = train(sequences, { model, emission: emission.type ?? 'symbols', seed });
    const expected = train(sequences, { model: source });
    expect(result.logLikelihood).toBeGreaterThan(expected.logLikelihood - 0.5);
    expect(countParameters(result)).toBe(countParameters(expected));
    expect(listZeros(result.spec)).toEqual(listZeros(model));
  });
});

test('keeps the labels, the sparse layout and fixed transitions, whatever the order of the states', () => {
  const transition = {
    type: 'sparse',
    from: ['first', 'first', 'last'],
    to: ['first', 'last', 'last'],
    values: [0.7, 0.3, 1],
  };
  const model = { states: ['last', 'first'], start: { first: 1 }, transition };
  const { spec } = train([[1, 2, 0, 30, 32, 31]], { model, emission: 'poisson', fixed: ['transition'] });
  expect(spec).toMatchObject({ states: model.states, transition, start: [0, 1] });
  expect(spec.emission.rates.map(Math.round)).toEqual([31, 1]);
});

test('rejects what needs an emission', () => {
  const model = createChain([0.1, 0]);
  expect(() => train([[1, 2]], { model, fixed: ['emission'] })).toThrow(
    /requires a model to take the emission from.*only a topology/,
  );
  expect(() => train(['ab'], { model: { ...model, symbols: ['a', 'b'] } })).toThrow(
    /symbols: this field requires an emission table/,
  );
});
