import { expect, test } from 'vitest';
import { estimate, sample, train } from '../../src/index.js';
import {
  countParameters,
  expectNonDecreasing,
  GROUND_TRUTH_MODELS,
  toCloseMatcher,
} from '../support/training.js';

const { full, diagonal } = GROUND_TRUTH_MODELS;
const rows = sample(full, 400, { seed: 1 }).observations;
const incompleteRows = rows.map(([x, y], step) => [step % 7 ? x : null, step % 5 ? y : null]);

test('the search fits one matrix for all states, and counts it once', () => {
  const result = train([incompleteRows], { states: 3, covariance: 'tied' });
  const [matrix, ...others] = result.spec.emission.covariances;
  expect(others).toEqual([matrix, matrix]);
  expect(countParameters(result)).toBe(2 + 6 + 6 + 3);
  expectNonDecreasing(result.history);
});

test('the search fits one variance for each spherical state', () => {
  const result = train([incompleteRows], { states: 2, covariance: 'spherical' });
  const [[first], [second]] = result.spec.emission.variances;
  expect(result.spec.emission.variances).toEqual([
    [first, first],
    [second, second],
  ]);
  expect(first).not.toBe(second);
  expect(countParameters(result)).toBe(1 + 2 + 4 + 2);
  expectNonDecreasing(result.history);
});

test('a tied mixture shares a matrix within each state', () => {
  const result = train([rows], { states: 2, components: 2, covariance: 'tied', maxIterations: 20 });
  const [[first], [second]] = result.spec.emission.covariances;
  expect(result.spec.emission.covariances).toEqual([
    [first, first],
    [second, second],
  ]);
  expectNonDecreasing(result.history);
});

test('adjacent Gaussian columns form one tied factor', () => {
  const labeledRows = rows.map(([x, y]) => [x, y, x > 1 ? 'high' : 'low']);
  const result = train([labeledRows], { states: 2, covariance: 'tied' });
  const { covariances } = result.spec.emission.factors[0];
  expect(covariances[1]).toEqual(covariances[0]);
  expect(countParameters(result)).toBe(1 + 2 + 4 + 3 + 2);
});

test('an initial model keeps its diagonal form, and starts from its average variances', () => {
  const { observations } = sample(diagonal, 300, { seed: 2 });
  const fitModel = (options) => train([observations], { model: diagonal, covariance: 'tied', ...options });
  expect(fitModel({ maxIterations: 0 }).spec.emission.variances).toEqual([
    [0.75, 1.5],
    [0.75, 1.5],
  ]);
  expectNonDecreasing(fitModel().history);
  expect(countParameters(fitModel())).toBe(1 + 2 + 4 + 2);
  expect(fitModel({ fixed: ['variances'] }).spec.emission.variances).toEqual(diagonal.emission.variances);
});

test('estimate pools the residuals before it applies the variance floor', () => {
  const sequence = { observations: [1, 5, 9, 9, 9], states: ['a', 'a', 'b', 'b', 'b'] };
  const { emission } = estimate([sequence], { covariance: 'tied', varianceFloor: 1 });
  expect(emission).toEqual({ type: 'gaussian', means: [3, 9], variances: toCloseMatcher([1.6, 1.6], 12) });
});

test('rejects a covariance type that the emission cannot have', () => {
  expect(() => train([rows], { model: full, covariance: 'spherical' })).toThrow(/covariance must be "full"/);
  expect(() => train([[1, 2, 3]], { states: 1, emission: 'poisson', covariance: 'tied' })).toThrow(
    /covariance must be .* for emission "poisson"/,
  );
});
