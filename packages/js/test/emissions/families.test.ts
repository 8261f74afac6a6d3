import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { createPool } from '../../dist/parallel.js';
import schema from '../../model.schema.json';
import { createHmm, estimate, sample, stringifyModel, train } from '../../src/index.js';
import { createRandomSource } from '../support/models.js';

const chain = {
  start: [0.5, 0.5],
  transition: [
    [0.95, 0.05],
    [0.1, 0.9],
  ],
};
const createCorrelationMatrix = (correlation) => [
  [1, correlation],
  [correlation, 1],
];
const EMISSIONS = {
  bernoulli: {
    type: 'bernoulli',
    probabilities: [
      [0.1, 0.9, 0.3],
      [0.8, 0.2, 0.6],
    ],
  },
  'negative binomial': {
    type: 'negative-binomial',
    means: [
      [3, 900],
      [20, 1300],
    ],
    sizes: [
      [0.8, 50],
      [6, 20],
    ],
  },
  gamma: {
    type: 'gamma',
    means: [
      [0.4, 9],
      [3, 5],
    ],
    variances: [
      [0.1, 4],
      [4, 1],
    ],
    zeroProbabilities: [
      [0.1, 0],
      [0.02, 0],
    ],
  },
  'log-normal': { type: 'log-normal', logMeans: [-1, 1], logVariances: [0.3, 0.6] },
  'von Mises': { type: 'von-mises', means: [-2.9, 0.3], concentrations: [2, 6] },
  'Student t': { type: 'student-t', locations: [0, 4], scales: [1, 0.5], degreesOfFreedom: [3, 2] },
  beta: { type: 'beta', alphas: [0.7, 8], betas: [5, 3] },
  multinomial: {
    type: 'multinomial',
    probabilities: [
      [0.1, 0.6, 0.3],
      [0.5, 0.2, 0.3],
    ],
  },
  mixture: {
    type: 'gaussian-mixture',
    weights: [
      [0.3, 0.7],
      [0.6, 0.4],
    ],
    means: [
      [-6, 4],
      [-1, 9],
    ],
    variances: [
      [1, 0.5],
      [0.6, 2],
    ],
  },
  'full mixture': {
    type: 'gaussian-mixture',
    weights: [
      [0.3, 0.7],
      [0.6, 0.4],
    ],
    means: [
      [
        [-6, 1],
        [4, 3],
      ],
      [
        [-1, 8],
        [9, -2],
      ],
    ],
    covariances: [
      [createCorrelationMatrix(0.6), createCorrelationMatrix(-0.5)],
      [createCorrelationMatrix(0.8), createCorrelationMatrix(-0.7)],
    ],
  },
};
const computeLogDensity = (emission, step) =>
  createHmm({ start: [1], transition: [[1]], emission }).logLikelihood([step]);

describe.each(Object.entries(EMISSIONS))('a %s model', (_, emission) => {
  const sourceSpec = { ...chain, emission };
  const random = createRandomSource(1);
  const dropValue = (value) =>
    random.nextFloat() < 0.05 ? null : Array.isArray(value) ? value.map(dropValue) : value;
  const { path, observations: completeObservations } = sample(sourceSpec, 12_000, { seed: 3, total: 9 });
  const observations = completeObservations.map(dropValue);
  const options = { emission: emission.type, covariance: emission.covariances && 'full' };
  const expectCloseToSource = ({ emission: { type, ...fields }, transition }) => {
    const flattenNumbers = (parts) => Object.values(parts).flat(4).filter(Number.isFinite);
    const expected = flattenNumbers({ ...emission, transition: chain.transition });
    const errors = flattenNumbers({ ...fields, transition }).map(
      (value, index) => Math.abs(value - expected[index]) / (0.2 + Math.abs(expected[index])),
    );
    expect([type, errors.length]).toEqual([emission.type, expected.length]);
    expect(Math.max(...errors)).toBeLessThan(0.13);
  };

  test('is recovered by train from its own sample, with missing values', () => {
    const { spec, history, warnings } = train([observations], { states: 2, ...options });
    expectCloseToSource(spec);
    expect(warnings).toEqual([]);
    expect(history.slice(1).filter((value, index) => value < history[index] - 1e-7)).toEqual([]);
    expect(new Ajv().validate(schema, JSON.parse(stringifyModel(spec)))).toBe(true);
  });

  test('is recovered by estimate from its labels', () =>
    expectCloseToSource(estimate([{ observations, states: path }], { model: sourceSpec })));

  test('decodes alike in a stream that is saved and resumed, and in a pool', async () => {
    const hmm = createHmm(sourceSpec);
    const expectedPath = [...hmm.decode(observations).path];
    const stream = hmm.stream();
    const head = stream.push(observations.slice(0, 5001));
    const resumed = createHmm(sourceSpec).stream({ from: JSON.parse(JSON.stringify(stream.save())) });
    expect([...head, ...resumed.push(observations.slice(5001)), ...resumed.end().path]).toEqual(expectedPath);
    await using pool = createPool(sourceSpec, { threads: 2 });
    const results = await pool.decodeBatch(new Array(20).fill(observations));
    expect([...results[19].path]).toEqual(expectedPath);
  });

  test('gives the same bits on both engines', () => {
    const [wasm, pure] = ['wasm', 'pure'].map((engine) => createHmm(sourceSpec, { engine }));
    expect([wasm.decode(observations), wasm.logLikelihood(observations)]).toEqual([
      pure.decode(observations),
      pure.logLikelihood(observations),
    ]);
  });
});

test('scores follow their formulas', () => {
  expect(
    computeLogDensity({ type: 'bernoulli', probabilities: [[0.2, 0.7, 1e-20, 1]] }, [1, null, 0, 1]),
  ).toBeCloseTo(Math.log(0.2), 14);
  // C(4, 3) (2/6)² (4/6)³, and then the limit of a huge size.
  expect(computeLogDensity({ type: 'negative-binomial', means: [4], sizes: [2] }, 3)).toBeCloseTo(
    Math.log((4 * 4 * 64) / 6 ** 5),
    13,
  );
  expect(computeLogDensity({ type: 'negative-binomial', means: [40], sizes: [1e15] }, 33)).toBeCloseTo(
    computeLogDensity({ type: 'poisson', rates: [40] }, 33),
    11,
  );
  expect(computeLogDensity({ type: 'negative-binomial', means: [0], sizes: [2] }, 0)).toBe(0);
  const uneven = {
    type: 'gaussian-mixture',
    weights: [[0.25, 0, 0.75]],
    means: [[0, 1, 2]],
    variances: [[1, 1, 1]],
  };
  expect(computeLogDensity(uneven, 0)).toBeCloseTo(
    Math.log((0.25 + 0.75 * Math.exp(-2)) / Math.sqrt(2 * Math.PI)),
    14,
  );
  expect(computeLogDensity(uneven, null)).toBeCloseTo(0, 14);
});

test.each([
  [{ type: 'bernoulli', probabilities: [1.5] }, 0, 'expected a probability'],
  [{ type: 'bernoulli', probabilities: [0.5] }, 2, 'expected 0 or 1 for emission "bernoulli"; received 2'],
  [{ type: 'negative-binomial', means: [1], sizes: [0] }, 0, 'emission.sizes[0]'],
  [
    { type: 'negative-binomial', means: [1], sizes: [1] },
    1.5,
    'integer count for emission "negative-binomial"; received 1.5',
  ],
  [
    { type: 'gaussian-mixture', weights: [[0.5, 0.4]], means: [[0, 1]], variances: [[1, 1]] },
    0,
    'received a sum of 0.9',
  ],
  [
    { type: 'gaussian-mixture', weights: [[0.5, 0.5]], means: [[0]], variances: [[1, 1]] },
    0,
    'emission.means[0]: expected an array with an entry for each of 2 components',
  ],
  [
    { type: 'gaussian-mixture', weights: [[0.5, 0.5]], means: [[0, 1]], variances: [[1, 0]] },
    0,
    'emission.variances[0][1]',
  ],
])('%j on %d is rejected', (emission, step, message) =>
  expect(() => computeLogDensity(emission, step)).toThrow(message),
);

test.each([0.7, 12, 900])(
  'the fitted size of large counts maximizes their exact likelihood, at size %d',
  (size) => {
    const createSpec = (mean, candidate) => ({
      start: [1],
      transition: [[1]],
      emission: { type: 'negative-binomial', means: [mean], sizes: [candidate] },
    });
    const { observations } = sample(createSpec(30_000, size), 5000);
    const { means, sizes } = train([observations], { states: 1, emission: 'negative-binomial', smoothing: 0 })
      .spec.emission;
    const [below, fitted, above] = [0.9997, 1, 1.0003].map((factor) =>
      createHmm(createSpec(means[0], factor * sizes[0])).logLikelihood(observations),
    );
    expect(means[0]).toBeCloseTo(observations.reduce((sum, count) => sum + count) / 5000, 7);
    expect(fitted).toBeGreaterThan(Math.max(below, above));
  },
);
