import { expect, test } from 'vitest';
import { exp, log, log1pNonNegative } from '../../src/math/functions.js';
import { createRandom, sampleGamma, sampleNormal, samplePoisson } from '../../src/math/random.js';
import { computeLogGamma } from '../../src/math/special-functions.js';
import { createArray, createRandomSource } from '../support/models.js';

const random = createRandomSource(1);
const computeMaxError = (ours, theirs, inputs) =>
  Math.max(...inputs.map((value) => Math.abs(ours(value) / theirs(value) - 1)));

test("log and exp are within two last places of the runtime's", () => {
  const exponents = createArray(20_000, (index) => (random.nextFloat() - 0.5) * [1410, 2, 1e-6][index % 3]);
  expect(computeMaxError(exp, Math.exp, [...exponents, 709.7])).toBeLessThanOrEqual(2 * Number.EPSILON);
  const values = [...exponents.map(Math.exp), 5e-324, 1e-310, Number.MAX_VALUE];
  expect(computeMaxError(log, Math.log, values)).toBeLessThanOrEqual(2 * Number.EPSILON);
  expect(
    computeMaxError(
      log1pNonNegative,
      Math.log1p,
      values.filter((value) => value > 1e-300 && value < 1e307),
    ),
  ).toBeLessThanOrEqual(3 * Number.EPSILON);
  expect([0, 1, -1, NaN, Infinity].map(log)).toEqual([-Infinity, 0, NaN, NaN, Infinity]);
  expect([0, -Infinity, -800, 800, NaN].map(exp)).toEqual([1, 0, 0, Infinity, NaN]);
});

test('logGamma gives factorials and √π', () => {
  for (let count = 1, logFactorial = 0; count < 200; logFactorial += Math.log(++count)) {
    expect(computeLogGamma(count + 1)).toBeCloseTo(logFactorial, 11);
  }
  expect(computeLogGamma(0.5)).toBeCloseTo(Math.log(Math.PI) / 2, 13);
});

test.each([
  ['normal', sampleNormal, 0, 1],
  ['gamma 0.3', (source) => sampleGamma(0.3, source), 0.3, 0.3],
  ['gamma 40', (source) => sampleGamma(40, source), 40, 40],
  ['2 arrivals', (source) => samplePoisson(2, source), 2, 2],
  ['a million arrivals', (source) => samplePoisson(1e6, source), 1e6, 1e6],
])('%s has its mean and variance', (_, draw, mean, variance) => {
  const source = createRandom(1);
  const scores = createArray(40_000, () => (draw(source) - mean) / Math.sqrt(variance));
  const computeMean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(Math.abs(computeMean(scores))).toBeLessThan(0.02);
  expect(computeMean(scores.map((score) => score * score))).toBeCloseTo(1, 1);
});
