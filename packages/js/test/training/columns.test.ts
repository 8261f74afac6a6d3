// How `train` and `estimate` choose each column's family.
import { expect, test } from 'vitest';
import { createHmm, estimate, sample, train } from '../../src/index.js';
import { captureError } from '../support/engines.js';
import { toCloseFieldMatchers, twoStateChain } from '../support/training.js';

const FACTORS = [
  { type: 'gaussian', means: [5.5, 6.4], variances: [0.04, 0.06] },
  {
    type: 'categorical',
    symbols: ['wrong', 'correct'],
    probabilities: [
      [0.5, 0.5],
      [0.1, 0.9],
    ],
  },
];
const trials = sample({ ...twoStateChain, emission: { type: 'independent', factors: FACTORS } }, 6000);
const rows = [[null, 'wrong'], [5.5, null], ...trials.observations.slice(2)];
const listFactors = (sequences, options) =>
  train(sequences, { states: 2, restarts: 1, maxIterations: 1, ...options }).spec.emission.factors.map(
    ({ type }) => type,
  );

test('numbers are Gaussian and text is categorical', () => {
  const factors = FACTORS.map((factor) => toCloseFieldMatchers(factor, 1.3));
  expect(train([rows], { states: 2 }).spec.emission).toEqual({ type: 'independent', factors });
  const model = { ...twoStateChain, emission: { type: 'independent', factors: FACTORS } };
  expect(estimate([{ observations: rows, states: trials.path }], { model }).emission.factors).toEqual(
    factors,
  );
});

test("a column's first value may be in a later sequence, even from a generator that reuses its rows", () => {
  function* generateSequences() {
    const sequence = [[1, null, null]];
    yield sequence;
    sequence[0].splice(0, 3, 3, 'a', true);
    yield sequence;
  }
  const { emission } = train(generateSequences(), { states: 1 }).spec;
  expect(emission.factors).toMatchObject([{ means: [2] }, { symbols: ['a'] }, { type: 'bernoulli' }]);
});

test('a list names a family for each column, and joins those that describe several', () => {
  const counts = rows.slice(2, 60).map(([time], step) => [time, time + Math.sin(step), step % 3, step % 4]);
  const emission = ['gaussian', 'gaussian', 'multinomial', 'multinomial'];
  expect(listFactors([counts], { emission })).toEqual(['gaussian', 'gaussian', 'multinomial']);
  expect(listFactors([Float64Array.from(counts.flat())], { emission, covariance: 'full' })).toEqual([
    'gaussian',
    'multinomial',
  ]);
  expect(listFactors([counts.map((row) => row.slice(2))], { emission: 'categorical' })).toEqual([
    'categorical',
    'categorical',
  ]);
});

test('numbers in a categorical column are labels, in every container', () => {
  const emission = {
    type: 'categorical',
    symbols: [9, 0],
    probabilities: [
      [0.9, 0.1],
      [0.1, 0.9],
    ],
  };
  const hmm = createHmm({ ...twoStateChain, emission });
  for (const observations of [
    [0, 0, NaN],
    ['0', [0], null],
    Float32Array.of(0, 0, NaN),
    { data: [0, 0, null], dims: [3, 1] },
  ])
    expect([...hmm.decode(observations).path]).toEqual([1, 1, 1]);
});

test.each([
  [[rows], { emission: ['gaussian'] }, 'a family for each of 2 columns'],
  [[rows], { emission: ['gaussian', 'symbols'] }, 'received "symbols"'],
  [[rows], { emission: 'gaussian' }, 'column 1: expected a number; received "wrong"'],
  [
    [
      [
        [1, 'NA'],
        [2, 0.5],
      ],
    ],
    {},
    'column 1: expected text, like the first value; received 0.5',
  ],
  [
    [
      [
        [1, null],
        [2, null],
      ],
    ],
    { emission: ['gaussian', 'categorical'] },
    'column index 1: all 2 values are missing',
  ],
  [[[1, 2, 3]], { emission: 'multinomial' }, 'at least 2'],
])('case %# is rejected', (sequences, options, message) =>
  expect(captureError(() => train(sequences, { states: 2, ...options })).message).toContain(message),
);
