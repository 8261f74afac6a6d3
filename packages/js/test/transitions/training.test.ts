import { describe, expect, test } from 'vitest';
import { createHmm, estimate, sample, train } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { createArray, createRandomSource, identity, runPropertyTest } from '../support/models.js';
import { createStepCase, sliceSequence } from './support.js';

const random = createRandomSource(5);
const emission = { type: 'gaussian', means: [0, 3], variances: [1, 1] };
const logitSpec = {
  start: [0.5, 0.5],
  transition: { type: 'logit', base: [0.9, 0.1, 0.2, 0.8], coefficients: { x: [0, 1.5, -1, 0] } },
  emission,
};
const rateSpec = { start: [0.5, 0.5], transition: { type: 'rates', rates: [0, 0.2, 0.5, 0] }, emission };
const x = createArray(3000, () => 4 * random.nextFloat() - 2);
const { observations } = sample(logitSpec, x.length, { covariates: { x }, seed: 1 });
const createTimes = (stepCount) => {
  let time = 0;
  return createArray(stepCount, () => (time += 4 * random.nextFloat() ** 2));
};

function expectConsistentFit({ spec, history, logLikelihood }, sequences) {
  for (let iteration = 1; iteration < history.length; iteration++)
    expect(history[iteration]).toBeGreaterThan(history[iteration - 1] - 1e-8);
  const hmm = createHmm(JSON.parse(JSON.stringify(spec)));
  expect(hmm.computeBatchLogLikelihoods(sequences).reduce((sum, term) => sum + term)).toBeCloseTo(
    logLikelihood,
    5,
  );
}

describe('transitionCovariates', () => {
  const fitLogit = (covariates, options = {}) => {
    const sequences = [{ observations, covariates }];
    const result = train(sequences, {
      states: 2,
      transitionCovariates: Object.keys(covariates),
      restarts: 2,
      smoothing: 0,
      ...options,
    });
    expectConsistentFit(result, sequences);
    return result;
  };
  const reference = fitLogit({ x });

  test('recovers the coefficients, and counts them', () => {
    const { spec, logLikelihood, aic, warnings } = reference;
    expect(spec.transition.coefficients.x).toEqual([
      [0, expect.closeTo(1.5, 0)],
      [expect.closeTo(-1, 0), 0],
    ]);
    expect(logLikelihood).toBeGreaterThan(
      createHmm(logitSpec).logLikelihood({ observations, covariates: { x } }),
    );
    expect(aic).toBeCloseTo(2 * (1 + 4 + 4) - 2 * logLikelihood, 8);
    expect(warnings).toEqual([]);
  });

  test.each([
    ['meters', { x: x.map((value) => 5e4 + 2e4 * value) }],
    ['years', { x: x.map((value) => 2020 + value) }],
    ['tiny units', { x: x.map((value) => value * 1e-12) }],
    ['a duplicate and a constant', { x, copy: x, constant: x.map(() => 7) }],
  ])('reaches the same fit with %s', (_, covariates) => {
    const { logLikelihood, warnings } = fitLogit(covariates);
    expect(logLikelihood).toBeCloseTo(reference.logLikelihood, 2);
    expect(warnings).toEqual([]);
  });

  test('is not stalled by outliers', () => {
    const covariates = { x: x.map((value, step) => (step % 500 === 9 ? 1e6 * value : value)) };
    const { observations: drawn } = sample(logitSpec, x.length, { covariates, seed: 2 });
    const sequences = [{ observations: drawn, covariates }];
    const result = train(sequences, { states: 2, transitionCovariates: ['x'], restarts: 2 });
    expectConsistentFit(result, sequences);
    expect(result.logLikelihood).toBeGreaterThan(createHmm(logitSpec).logLikelihood(sequences[0]));
  });

  test('extends a constant model, and keeps its zeros', () => {
    const fitFrom = (transition) =>
      fitLogit({ x }, { states: undefined, model: { ...logitSpec, transition } });
    expect(fitFrom([0.5, 0.5, 0.5, 0.5]).logLikelihood).toBeCloseTo(reference.logLikelihood, 2);
    expect(fitFrom([0.5, 0.5, 0, 1]).spec.transition.base[1]).toEqual([0, 1]);
  });

  test.each([
    ['completely', (value) => value, (value) => Number(value > 0)],
    ['for one value', (value) => Number(value > 0), (value) => Number(value > 1)],
  ])('gives a finite model and a warning if a covariate separates %s', (_, getCovariate, getState) => {
    const values = x.slice(0, 400);
    const sequences = [{ observations: values.map(getState), covariates: { x: values.map(getCovariate) } }];
    const model = { start: [0.5, 0.5], transition: [0.5, 0.5, 0.5, 0.5], emission: identity };
    const result = train(sequences, { model, transitionCovariates: ['x'] });
    expectConsistentFit(result, sequences);
    expect(result.diagnostics).toEqual(
      [0, 1].map((state) => ({
        code: 'SEPARATING_COVARIATE',
        component: 'transition',
        state,
        covariate: 'x',
      })),
    );
    expect(result.warnings[0]).toContain('Covariate "x" perfectly predicts some transitions of state 0');
  });
});

describe("transition: 'rates'", () => {
  const times = createTimes(3000);
  const sequences = [
    { observations: sample(rateSpec, times.length, { times, seed: 1 }).observations, times },
  ];
  const result = train(sequences, {
    states: 2,
    transition: 'rates',
    restarts: 2,
    smoothing: 0,
    tolerance: 1e-11,
  });

  test('reaches a maximum near the true rates', () => {
    expectConsistentFit(result, sequences);
    const [[, up], [down]] = result.spec.transition.rates;
    expect([up, down]).toEqual([expect.closeTo(0.2, 1), expect.closeTo(0.5, 1)]);
    for (const rates of [0.995, 1.005].flatMap((factor) => [
      [0, up * factor, down, 0],
      [0, up, down * factor, 0],
    ]))
      expect(
        createHmm({ ...result.spec, transition: { type: 'rates', rates } }).logLikelihood(sequences[0]),
      ).toBeLessThan(result.logLikelihood);
    expect(result.aic).toBeCloseTo(2 * (1 + 2 + 4) - 2 * result.logLikelihood, 8);
  });

  test('reaches the same fit in milliseconds, from a constant model', () => {
    const inMilliseconds = [{ ...sequences[0], times: times.map((time) => 1.7e12 + time * 864e5) }];
    const model = { ...rateSpec, transition: [0.9, 0.1, 0.1, 0.9] };
    expect(train(inMilliseconds, { model, transition: 'rates', smoothing: 0 }).logLikelihood).toBeCloseTo(
      result.logLikelihood,
      2,
    );
  });
});

test('from any per-step model the likelihood never falls, and both engines give the same result', () =>
  runPropertyTest(40, (source) => {
    const { spec, sequence } = createStepCase(source, {
      stateCount: 1 + source.nextInt(4),
      stepCount: source.pickElement([30, 1100]),
    });
    const sequences = [
      sliceSequence(sequence, 0, 1),
      sliceSequence(sequence, 1, 20),
      sliceSequence(sequence, 20),
    ];
    const [result, pureResult] = ENGINES.map((engine) =>
      train(sequences, { model: spec, maxIterations: 8, smoothing: 0, engine }),
    );
    expect(result).toEqual(pureResult);
    expectConsistentFit(result, sequences);
  }));

test.each([
  [{ states: 2, transitionCovariates: ['y'] }, 'Sequence 0, position 0: expected covariates["y"]'],
  [{ states: 2, transitionCovariates: ['gap'] }, 'Sequence 0, position 7: expected a number from'],
  [{ states: 2, transitionCovariates: [1] }, 'transitionCovariates must be an array of names'],
  [{ states: 2, transition: 'logit' }, 'transition must be "rates"'],
  [{ states: 2, transition: 'rates' }, 'Sequence 0, position 0: expected times'],
  [
    { states: 2, transition: 'rates', transitionCovariates: ['x'] },
    'cannot be combined with transition rates',
  ],
  [{ model: logitSpec, transition: 'rates' }, "cannot be combined with the initial model's type"],
  [{ model: rateSpec, transitionCovariates: ['x'] }, "cannot be combined with the initial model's type"],
  [{ model: logitSpec, transitionCovariates: ['gap'], fixed: ['transition'] }, 'a fixed transition'],
  [{ states: 2, transitionCovariates: ['x'], start: 'stationary' }, 'a stationary start'],
  [{ states: 2, transitionCovariates: ['x'], duration: { min: 2 } }, 'depend on covariates'],
  [
    { model: { ...logitSpec, transition: identity, duration: { min: 2 } }, transition: 'rates' },
    'cannot be combined with durations',
  ],
  [{ states: 129, transitionCovariates: ['x'] }, '= 258 exceeds the maximum of 256'],
])('train rejects %j', (options, message) => {
  const sequences = [{ observations, covariates: { x, gap: x.with(7, NaN) } }];
  expect(captureError(() => train(sequences, options)).message).toContain(message);
});

test('a fixed per-step transition is returned as given, and estimate rejects one', () => {
  const sequences = [{ observations, covariates: { x }, states: x.map(() => 0) }];
  const { spec } = train([{ observations, covariates: { x } }], { model: logitSpec, fixed: ['transition'] });
  expect(spec.transition).toEqual(logitSpec.transition);
  expect(() => estimate(sequences, { model: logitSpec })).toThrow('transition: must be constant');
});
