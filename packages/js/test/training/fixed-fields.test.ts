import { describe, expect, test } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';
import { countParameters, expectNonDecreasing, twoStateChain } from '../support/training.js';

const EMISSIONS = [
  { type: 'gaussian', means: [1, 4], variances: [1, 2] },
  { type: 'gamma', means: [1, 6], variances: [0.5, 4], zeroProbabilities: [0.1, 0.2] },
  { type: 'log-normal', logMeans: [0.5, 2], logVariances: [0.2, 0.3], zeroProbabilities: [0.1, 0.2] },
  { type: 'von-mises', means: [0.5, 2.2], concentrations: [4, 6] },
  { type: 'student-t', locations: [1, 7], scales: [1, 1.5], degreesOfFreedom: [3, 4] },
  { type: 'beta', alphas: [2, 9], betas: [8, 3] },
  { type: 'negative-binomial', means: [3, 25], sizes: [2, 6] },
  { type: 'poisson', rates: [2, 9] },
  { type: 'bernoulli', probabilities: [0.1, 0.7] },
];
const listFields = ({ type, ...fields }) => Object.keys(fields);

describe.each(EMISSIONS)('a $type emission', (emission) => {
  const { observations } = sample({ ...twoStateChain, emission }, 500, { seed: 1 });
  const fields = listFields(emission);
  const scaledFields = fields.map((name) => [name, emission[name].map((value) => 1.2 * value)]);
  const model = { ...twoStateChain, emission: { ...emission, ...Object.fromEntries(scaledFields) } };

  test.each(fields)('keeps %s, and maximizes the likelihood over the other fields', (fixedField) => {
    const options = { model, fixed: [fixedField], smoothing: 0, tolerance: 1e-12 };
    const result = train([observations], options);
    const fitted = result.spec.emission;
    expect(fitted[fixedField]).toEqual(model.emission[fixedField]);
    expect(countParameters(result)).toBe(3 + 2 * (fields.length - 1));
    expectNonDecreasing(result.history);
    for (const name of fields.filter((name) => name !== fixedField))
      for (const state of [0, 1])
        for (const factor of [0.998, 1.002]) {
          const perturbed = { ...fitted, [name]: fitted[name].with(state, factor * fitted[name][state]) };
          const logLikelihood = createHmm({ ...result.spec, emission: perturbed }).logLikelihood(
            observations,
          );
          expect(logLikelihood, name).toBeLessThan(result.logLikelihood + 1e-7);
        }
  });
});

const fitEmission = (emission, fixed) => {
  const model = { ...twoStateChain, emission };
  const result = train([sample(model, 300, { seed: 1, total: 4 }).observations], {
    model,
    fixed,
    maxIterations: 5,
  });
  return { ...result.spec.emission, parameterCount: countParameters(result) - 3 };
};
const probabilities = [
  [0.7, 0.2, 0.1],
  [0.1, 0.3, 0.6],
];

test("keeps a mixture's weights", () => {
  const means = [
    [0, 2, 4],
    [7, 9, 11],
  ];
  const emission = { type: 'gaussian-mixture', weights: probabilities, means, variances: probabilities };
  const fitted = fitEmission(emission, ['weights', 'variances']);
  expect(fitted).toMatchObject({ weights: probabilities, variances: probabilities, parameterCount: 6 });
  expect(fitted.means).not.toEqual(means);
});

test('applies a bare name to every factor, and a qualified name to one', () => {
  const factors = [
    { type: 'gamma', means: [1, 6], variances: [0.5, 4] },
    EMISSIONS[3],
    { type: 'categorical', symbols: ['a', 'b', 'c'], probabilities },
    { type: 'multinomial', probabilities },
  ];
  const listChangedFields = (fixed) => {
    const fitted = fitEmission({ type: 'independent', factors }, fixed);
    const names = factors.flatMap((factor, index) =>
      listFields(factor).filter((name) => String(factor[name]) !== String(fitted.factors[index][name])),
    );
    return [...names, fitted.parameterCount];
  };
  expect(listChangedFields(['means', 'probabilities'])).toEqual(['variances', 'concentrations', 4]);
  expect(listChangedFields(['factors.1.means', 'factors.2.probabilities'])).toEqual([
    'means',
    'variances',
    'concentrations',
    'probabilities',
    10,
  ]);
});

test('rejects a field that the emission lacks, and a field without a model', () => {
  expect(() => fitEmission(EMISSIONS[0], ['rates'])).toThrow(
    /fixed must be .*"means".*"variances"; received "rates"/,
  );
  expect(() => train([[1, 2]], { states: 2, fixed: ['means'] })).toThrow(
    /requires a model to take the means from/,
  );
});
