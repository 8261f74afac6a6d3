// Ground-truth models that training should recover, and matchers for their parameters.
import { expect } from 'vitest';

export const twoStateChain = {
  start: [0.5, 0.5],
  transition: [
    [0.9, 0.1],
    [0.2, 0.8],
  ],
};
export const GROUND_TRUTH_MODELS = {
  symbols: {
    ...twoStateChain,
    symbols: ['a', 'b', 'c'],
    emission: [
      [0.8, 0.1, 0.1],
      [0.1, 0.2, 0.7],
    ],
  },
  poisson: {
    ...twoStateChain,
    emission: {
      type: 'poisson',
      rates: [
        [2, 30],
        [9, 20],
      ],
    },
  },
  diagonal: {
    ...twoStateChain,
    emission: {
      type: 'gaussian',
      means: [
        [0, 1e6],
        [3, 1e6 + 2],
      ],
      variances: [
        [1, 2],
        [0.5, 1],
      ],
    },
  },
  full: {
    ...twoStateChain,
    emission: {
      type: 'gaussian',
      means: [
        [0, 0],
        [3, 1],
      ],
      covariances: [
        [
          [1, 0.6],
          [0.6, 1],
        ],
        [
          [1, -0.5],
          [-0.5, 2],
        ],
      ],
    },
  },
};
export const toCloseMatcher = (value, digits) =>
  Array.isArray(value)
    ? value.map((element) => toCloseMatcher(element, digits))
    : typeof value === 'number'
      ? expect.closeTo(value, digits)
      : value;
export const toCloseFieldMatchers = (fields, digits) =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, toCloseMatcher(value, digits)]));

/** The number of free parameters that a result's AIC implies. */
export const countParameters = ({ aic, logLikelihood }) => Math.round(aic / 2 + logLikelihood);

export function expectNonDecreasing(history) {
  expect(history.length).toBeGreaterThan(2);
  expect(Math.min(...history.slice(1).map((value, index) => value - history[index]))).toBeGreaterThan(-1e-8);
}
