import { expect, test } from 'vitest';
import { createHmm, sample } from '../../src/index.js';
import { captureError } from '../support/engines.js';

const chain = {
  start: [0.5, 0.5],
  transition: [
    [0.9, 0.1],
    [0.3, 0.7],
  ],
};
const toMatchers = (values, digits = 12) => values.map((value) => expect.closeTo(value, digits));
const createFilter = (emission, fields) => createHmm({ ...chain, ...fields, emission }).filter();

test('propagates the last step through the transitions, and leaves the filter unchanged', () => {
  const hmm = createHmm({ ...chain, emission: { type: 'poisson', rates: [0, 10] } });
  const filter = hmm.filter({ reuseRows: true });
  const rows = filter.push([0, 4]);
  const [saved, expectedRows] = [filter.save(), rows.slice()];
  const { probabilities, means } = filter.forecastSteps(2);
  expect([...probabilities]).toEqual(toMatchers([0.3, 0.7, 0.48, 0.52]));
  expect([...means]).toEqual(toMatchers([7, 5.2]));
  expect([filter.save(), rows]).toEqual([saved, expectedRows]);
});

test('starts from `start`, and has no means for symbols', () =>
  expect(createFilter([[1], [1]]).forecastSteps(1)).toEqual({ probabilities: Float64Array.of(0.5, 0.5) }));

test.each([
  {
    type: 'gaussian',
    means: [
      [1, 2],
      [3, 6],
    ],
    variances: [
      [1, 1],
      [1, 1],
    ],
  },
  { type: 'gaussian-mixture', weights: [[1], [0.25, 0.75]], means: [[1], [0, 4]], variances: [[1], [1, 1]] },
  {
    type: 'student-t',
    locations: [1, 2],
    scales: [1, 1],
    degreesOfFreedom: [5, 9],
    coefficients: { x: [1, 2] },
  },
  {
    type: 'gamma',
    means: [1, 2],
    variances: [1, 1],
    zeroProbabilities: [0.5, 0],
    coefficients: { x: [1, 0] },
  },
  { type: 'log-normal', logMeans: [0, 1], logVariances: [0.5, 0.2], zeroProbabilities: [0, 0.3] },
  { type: 'beta', alphas: [1, 5], betas: [3, 2] },
  { type: 'negative-binomial', means: [1, 3], sizes: [4, 4], coefficients: { x: [-1, 0.2] } },
  { type: 'bernoulli', probabilities: [0.1, 0.6], coefficients: { x: [3, 1] } },
  {
    type: 'multinomial',
    probabilities: [
      [0.2, 0.8],
      [0.6, 0.4],
    ],
  },
])('the mean of a $type is that of its samples', (emission) => {
  const [stepCount, start] = [40_000, [0.75, 0.25]];
  const covariates = { x: new Float64Array(stepCount).fill(0.5) };
  const rows = sample({ ...chain, start, emission }, stepCount, { covariates }).observations.map((row) =>
    [row].flat(),
  );
  const expected = rows[0].map((_, column) => rows.reduce((sum, row) => sum + row[column], 0) / stepCount);
  const { means } = createFilter(emission, { start }).forecastSteps(1, { covariates: { x: [0.5] } });
  expect([...means]).toEqual(toMatchers(expected, 1));
});

test('a column without a mean is NaN', () => {
  const factors = [
    { type: 'von-mises', means: [0, 1], concentrations: [1, 1] },
    { type: 'student-t', locations: [0, 1], scales: [1, 1], degreesOfFreedom: [1, 3] },
    { type: 'poisson', rates: [1, 3] },
  ];
  expect([...createFilter({ type: 'independent', factors }).forecastSteps(1).means]).toEqual([NaN, NaN, 2]);
});

test('a minimum duration delays the next change', () => {
  const filter = createFilter(
    [
      [1, 0],
      [0, 1],
    ],
    { duration: { min: 3 } },
  );
  filter.push([1]);
  expect([...filter.forecastSteps(3).probabilities]).toEqual(toMatchers([0, 1, 0, 1, 0.3, 0.7]));
});

test('rates use the time since the last step', () => {
  const filter = createFilter(
    [
      [1, 0],
      [0, 1],
    ],
    {
      transition: {
        type: 'rates',
        rates: [
          [0, 0.5],
          [0, 0],
        ],
      },
    },
  );
  filter.push({ observations: [0], times: [10] });
  const stay = Math.exp(-1);
  expect([...filter.forecastSteps(1, { times: [12] }).probabilities]).toEqual(toMatchers([stay, 1 - stay]));
  expect([...filter.push({ observations: [0], times: [11] })]).toEqual([1, 0]);
});

test.each([
  [[-1], 'INVALID_ARGUMENT'],
  [[2 ** 40], 'LIMIT_EXCEEDED'],
  [[1, { covariate: {} }], 'UNKNOWN_OPTION'],
  [[1], 'INVALID_OBSERVATION'],
  [[2, { covariates: { x: [1] } }], 'SHAPE_MISMATCH'],
])('rejects the arguments %j', (args, code) => {
  const filter = createFilter({ type: 'poisson', rates: [1, 2], coefficients: { x: [1, 1] } });
  expect(captureError(() => filter.forecastSteps(...args)).code).toBe(code);
});
