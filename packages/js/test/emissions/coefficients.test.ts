import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { createPool } from '../../dist/parallel.js';
import schema from '../../model.schema.json';
import { createHmm, estimate, sample, stringifyModel, train } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { createArray, createRandomSource } from '../support/models.js';
import { twoStateChain } from '../support/training.js';

const STEP_COUNT = 3000;
const random = createRandomSource(7);
const covariates = {
  depth: createArray(STEP_COUNT, () => 2 * random.nextFloat() - 1),
  flag: createArray(STEP_COUNT, () => Number(random.nextFloat() < 0.3)),
};
const sliceInputs = ({ observations, covariates }, start, end) => ({
  observations: observations.slice(start, end),
  covariates: Object.fromEntries(
    Object.entries(covariates).map(([name, values]) => [name, values.slice(start, end)]),
  ),
});
const drawSequence = (spec, inputs = covariates) => ({
  ...sample(spec, STEP_COUNT, { covariates: inputs, seed: 1 }),
  covariates: inputs,
});
const omitPath = ({ path, ...sequence }) => sequence;
const expectNoLoss = (history) =>
  expect(Math.min(...history.slice(1).map((value, index) => value - history[index]))).toBeGreaterThan(-1e-7);

const coefficients = { flag: [0.5, -0.4], depth: [0.8, -0.3] };
const scaleValue = (value, shift) => value * Math.exp(shift);
/** Each family's fields, and how a shift changes those of one state. */
const FAMILIES = {
  gaussian: [{ means: [0, 3], variances: [0.3, 0.6] }, { means: (mean, shift) => mean + shift }],
  'student-t': [
    { locations: [0, 3], scales: [0.4, 0.6], degreesOfFreedom: [3, 5] },
    { locations: (location, shift) => location + shift },
  ],
  gamma: [
    { means: [1, 8], variances: [0.2, 8], zeroProbabilities: [0.1, 0.02] },
    { means: scaleValue, variances: (variance, shift) => scaleValue(variance, 2 * shift) },
  ],
  poisson: [{ rates: [4, 30] }, { rates: scaleValue }],
  'negative-binomial': [{ means: [10, 90], sizes: [6, 15] }, { means: scaleValue }],
  bernoulli: [
    { probabilities: [0.1, 0.85] },
    { probabilities: (probability, shift) => 1 / (1 + scaleValue(1 / probability - 1, -shift)) },
  ],
};

describe.each(Object.keys(FAMILIES))('a %s emission with coefficients', (type) => {
  const [fields, shifters] = FAMILIES[type];
  const spec = { ...twoStateChain, emission: { type, ...fields, coefficients } };
  const { path, ...complete } = drawSequence(spec);
  const sequence = {
    covariates,
    observations: complete.observations.map((value, step) => (step % 17 ? value : null)),
  };

  test('scores each step as the family does with shifted parameters', () => {
    const start = sliceInputs(sequence, 0, 40);
    const scores = start.observations.map((value, step) =>
      [0, 1].map((state) => {
        const shift =
          coefficients.depth[state] * covariates.depth[step] +
          coefficients.flag[state] * covariates.flag[step];
        const entries = Object.entries(fields).map(([name, values]) => [
          name,
          [shifters[name]?.(values[state], shift) ?? values[state]],
        ]);
        return createHmm({
          start: [1],
          transition: [[1]],
          emission: { type, ...Object.fromEntries(entries) },
        }).logLikelihood([value]);
      }),
    );
    const expected = createHmm({ ...twoStateChain, emission: { type: 'scores', scale: 'log' } });
    expect(createHmm(spec).logLikelihood(start)).toBeCloseTo(expected.logLikelihood(scores), 10);
    expect(createHmm(spec).decode(start).path).toEqual(expected.decode(scores).path);
  });

  test('gives the same bits on both engines, and in a stream that is saved and resumed', () => {
    const [wasm, pure] = ENGINES.map((engine) => createHmm(JSON.parse(stringifyModel(spec)), { engine }));
    expect(wasm.posteriors(sequence)).toEqual(pure.posteriors(sequence));
    const first = wasm.stream();
    const states = [...first.push(sliceInputs(sequence, 0, 1301))];
    const second = pure.stream({ from: first.save() });
    states.push(...second.push(sliceInputs(sequence, 1301)), ...second.end().path);
    expect(states).toEqual([...wasm.decode(sequence).path]);
    const other = {
      ...spec,
      emission: { ...spec.emission, coefficients: { ...coefficients, flag: [0, 0] } },
    };
    expect(captureError(() => createHmm(other).stream({ from: first.save() })).code).toBe('INVALID_SNAPSHOT');
  });

  test.each([3, 17])(
    'gives the same bits on both engines with %i states, whose rows end in half a vector',
    (stateCount) => {
      const repeatFields = (record) =>
        Object.fromEntries(
          Object.entries(record).map(([name, values]) => [
            name,
            createArray(stateCount, (state) => values[state % 2]),
          ]),
        );
      const model = {
        start: createArray(stateCount, () => 1 / stateCount),
        transition: createArray(stateCount ** 2, () => 1 / stateCount),
        emission: { type, ...repeatFields(fields), coefficients: repeatFields(coefficients) },
      };
      const [actual, expected] = ENGINES.map((engine) => {
        const hmm = createHmm(model, { engine });
        return [hmm.decode(sequence).logProbability, hmm.logLikelihood(sequence)];
      });
      expect(actual).toEqual(expected);
    },
  );

  test('is fitted by train at least as well as by the true model', () => {
    const options = { emission: type, emissionCovariates: ['depth', 'flag'], restarts: 3, smoothing: 0 };
    const result = train([sequence], { states: 2, ...options });
    const gain = result.logLikelihood - createHmm(spec).logLikelihood(sequence);
    expect([gain > 0, gain < 15, result.warnings]).toEqual([true, true, []]);
    expect(createHmm(result.spec).logLikelihood(sequence)).toBeCloseTo(result.logLikelihood, 6);
    expect(new Ajv({ strict: false }).validate(schema, result.spec)).toBe(true);
    expect(result.aic / 2 + result.logLikelihood).toBeCloseTo(3 + 2 * (Object.keys(fields).length + 2), 6);
    expectNoLoss(result.history);
  });

  test('is recovered by estimate', () => {
    const { emission, states } = estimate([{ ...sequence, states: [...path] }], {
      emission: type,
      emissionCovariates: ['depth', 'flag'],
    });
    const errors = ['depth', 'flag'].flatMap((name) =>
      emission.coefficients[name].map((value, state) => Math.abs(value - coefficients[name][states[state]])),
    );
    expect(Math.max(...errors)).toBeLessThan(type === 'bernoulli' ? 0.45 : 0.1);
  });

  test('fits covariates in any unit', () => {
    const fitLikelihood = (depth) => {
      const input = { ...sequence, covariates: { depth } };
      const result = train([input], {
        model: { ...spec, emission: { type, ...fields } },
        emissionCovariates: ['depth'],
      });
      expectNoLoss(result.history);
      return createHmm(result.spec).logLikelihood(input);
    };
    const expected = fitLikelihood(covariates.depth);
    expect(fitLikelihood(covariates.depth.map((value) => 2000 - value))).toBeCloseTo(expected, 3);
    expect(fitLikelihood(covariates.depth.map((value) => 1e9 * value))).toBeCloseTo(expected, 3);
  });

  test.each([...Object.keys(fields), 'coefficients'])('keeps %s fixed', (name) => {
    const result = train([sequence], { model: spec, fixed: [name], maxIterations: 8 });
    expect(result.spec.emission[name]).toEqual(spec.emission[name]);
    expect(result.logLikelihood).toBeGreaterThan(result.history[0]);
    expectNoLoss(result.history);
  });

  test('has a finite fit with constant, collinear and outlying covariates', () => {
    const {
      observations,
      covariates: { depth },
    } = sliceInputs(sequence, 0, 200);
    const input = {
      observations,
      covariates: { depth, copy: depth, constant: depth.map(() => 5), outlier: depth.with(3, 1e9) },
    };
    const result = train([input], {
      states: 2,
      emission: type,
      emissionCovariates: Object.keys(input.covariates),
      restarts: 2,
      maxIterations: 25,
    });
    expect(createHmm(result.spec).logLikelihood(input)).toBeGreaterThan(result.history[0]);
    expectNoLoss(result.history);
  });
});

describe('rows', () => {
  const covariance = [
    [1, 0.6],
    [0.6, 1],
  ];
  const factors = [
    {
      type: 'gaussian',
      means: [
        [0, 0],
        [3, -2],
      ],
      covariances: [covariance, covariance],
      coefficients: {
        depth: [
          [1, -2],
          [0, 3],
        ],
      },
    },
    {
      type: 'poisson',
      rates: [
        [3, 9],
        [9, 3],
      ],
      coefficients: {
        flag: [
          [1, 0],
          [0, -1],
        ],
      },
    },
    { type: 'beta', alphas: [2, 5], betas: [5, 2] },
  ];
  const spec = { ...twoStateChain, emission: { type: 'independent', factors } };
  const rows = drawSequence(spec).observations.map((row, step) =>
    step % 3 ? row : row.with(step % 5, null),
  );
  const sequence = { observations: rows, covariates };

  test('each factor fits its own covariates, with missing values', () => {
    const result = train([sequence], { model: spec, covariance: 'tied' });
    const fitted = result.spec.emission.factors;
    expect(fitted.map((factor) => Object.keys(factor.coefficients ?? {}))).toEqual([['depth'], ['flag'], []]);
    const expectClose = (actual, expected) =>
      expect(actual.flat(2)).toEqual(expected.flat(2).map((value) => expect.closeTo(value, 0.6)));
    expectClose(fitted[0].coefficients.depth, factors[0].coefficients.depth);
    expectClose(fitted[0].covariances, factors[0].covariances);
    expectClose(fitted[1].coefficients.flag, factors[1].coefficients.flag);
    expect(fitted[0].covariances[0]).toEqual(fitted[0].covariances[1]);
    expectNoLoss(result.history);
  });

  test('a pool, and a model with durations, read the covariates', async () => {
    await using pool = createPool(spec, { threads: 2 });
    const { path, logProbability } = createHmm(spec).decode(sequence);
    expect((await pool.decode(sequence)).path).toEqual(path);
    expect(createHmm({ ...spec, duration: { min: 1 } }).decode(sequence).logProbability).toBeCloseTo(
      logProbability,
      8,
    );
  });

  test('durations and coefficients are trained together', () => {
    const duration = { type: 'poisson', rates: [9, 9], max: 60 };
    const model = {
      ...spec,
      transition: [
        [0, 1],
        [1, 0],
      ],
      duration,
    };
    const { history } = train([sliceInputs(sequence, 0, 500)], { model, maxIterations: 5 });
    expect(history.at(-1)).toBeGreaterThan(history[0]);
    expectNoLoss(history);
  });

  test('an invalid value is reported as it was given', () =>
    expect(
      captureError(() =>
        createHmm(spec).decode({ covariates, observations: rows.with(2000, [1, 1, 2, -1, 0.5]) }),
      ),
    ).toMatchObject({
      position: 2000,
      column: 3,
      reason: expect.stringContaining('"poisson"; received -1'),
    }));
});

test('a topology without an emission gets coefficients', () => {
  const spec = { ...twoStateChain, emission: { type: 'poisson', rates: [4, 30], coefficients } };
  const sequence = omitPath(drawSequence(spec));
  const options = { emission: 'poisson', emissionCovariates: ['depth', 'flag'], restarts: 2 };
  expect(train([sequence], { model: twoStateChain, ...options }).logLikelihood).toBeGreaterThan(
    createHmm(spec).logLikelihood(sequence),
  );
});

test('states that differ only in their coefficients are found', () => {
  const emission = {
    type: 'gaussian',
    means: [0, 0],
    variances: [0.1, 0.1],
    coefficients: { depth: [-2, 2] },
  };
  const { spec } = train([omitPath(drawSequence({ ...twoStateChain, emission }))], {
    states: 2,
    emissionCovariates: ['depth'],
    restarts: 3,
  });
  expect(spec.emission.coefficients.depth.map(Math.round).sort()).toEqual([-2, 2]);
});

test.each([
  ['bernoulli', 'depth', (step) => Number(covariates.depth[step] > 0)],
  ['bernoulli', 'depth', (step) => Number(covariates.depth[step] > -0.7)],
  ['poisson', 'flag', (step) => (covariates.flag[step] ? 0 : step % 5)],
])('separation in a %s by %s gives a finite model and a warning', (emission, covariate, getValue) => {
  const sequence = { observations: createArray(STEP_COUNT, getValue), covariates };
  const result = train([sequence], { states: 1, emission, emissionCovariates: [covariate] });
  expect(result.diagnostics).toEqual([
    { code: 'SEPARATING_COVARIATE', component: 'emission', state: 0, covariate },
  ]);
  expect(createHmm(result.spec).logLikelihood(sequence)).toBeCloseTo(result.logLikelihood, 2);
});

test.each([
  ['negative-binomial', { type: 'poisson', rates: [4, 30] }],
  ['student-t', { type: 'gaussian', means: [0, 3], variances: [1, 1] }],
])('a %s converges on data from its limiting family', (emission, source) => {
  const spec = { ...twoStateChain, emission: { ...source, coefficients } };
  const sequence = omitPath(drawSequence(spec));
  const result = train([sequence], {
    states: 2,
    emission,
    emissionCovariates: ['depth', 'flag'],
    restarts: 2,
  });
  expect(result.converged).toBe(true);
  expect(result.logLikelihood).toBeGreaterThan(createHmm(spec).logLikelihood(sequence));
});

test.each([
  [{ coefficients: [1, 2] }, ['emission', 'coefficients']],
  [{ coefficients: { x: [1, NaN] } }, ['emission', 'coefficients', 'x', 1]],
  [
    {
      coefficients: {
        x: [
          [1, 2],
          [1, 2],
        ],
      },
    },
    ['emission', 'coefficients', 'x', 0],
  ],
  [{ coefficients: { x: [1, 2] }, covariateCenters: { y: 1 } }, ['emission', 'covariateCenters', 'y']],
  [{ coefficients: { x: [1, 2] }, covariateCenters: { x: '1' } }, ['emission', 'covariateCenters', 'x']],
])('%j is rejected', (fields, path) =>
  expect(
    captureError(() =>
      createHmm({ ...twoStateChain, emission: { type: 'poisson', rates: [1, 2], ...fields } }),
    ),
  ).toMatchObject({ name: 'ModelError', path }),
);

test.each([
  [
    { states: 2, emission: 'beta', emissionCovariates: ['depth'] },
    'emissionCovariates requires one of the families',
  ],
  [{ states: 2, emissionCovariates: [3] }, 'emissionCovariates must be an array of names'],
  [{ states: 2, emissionCovariates: ['wind'] }, 'wind'],
  [
    {
      model: { ...twoStateChain, emission: { type: 'gaussian', means: [0, 1], variances: [1, 1] } },
      fixed: ['emission'],
      emissionCovariates: ['depth'],
    },
    'a fixed emission',
  ],
])('train rejects %j', (options, message) =>
  expect(() => train([{ observations: [0.2, 0.4], covariates: { depth: [1, 2] } }], options)).toThrow(
    message,
  ),
);

describe('the variance floor with coefficients', () => {
  const noiseSpec = {
    ...twoStateChain,
    emission: { type: 'gaussian', means: [0, 0], variances: [0.01, 0.25] },
  };
  const noise = sample(noiseSpec, STEP_COUNT, { seed: 1 }).observations;
  const trend = noise.map((_, step) => 20 * step);
  const fitEmission = (emission, observations, covariate) =>
    train([{ observations, covariates: { covariate } }], {
      states: 2,
      emission,
      emissionCovariates: ['covariate'],
      restarts: 2,
    }).spec.emission;

  test.each([
    ['gaussian', (value) => value, ({ variances }) => variances.map(Math.sqrt)],
    ['gaussian', (value) => Number(value.toFixed(2)), ({ variances }) => variances.map(Math.sqrt)],
    ['student-t', (value) => value, ({ scales }) => scales],
  ])('is not raised by a trend (%s, %#)', (type, roundValue, getDeviations) => {
    const observations = noise.map((value, step) => roundValue(trend[step] + value));
    const deviations = getDeviations(fitEmission(type, observations, trend));
    expect(deviations.toSorted()).toEqual([expect.closeTo(0.1, 1), expect.closeTo(0.5, 1)]);
  });

  test('is that of the rounding unit, if a state could fit its steps exactly', () => {
    let total = 0;
    const series = noise.map((value, step) => (total += 20 + (step % 200 < 100 ? 0 : Math.round(9 * value))));
    const { variances } = fitEmission('gaussian', series.slice(1), series.slice(0, -1));
    expect(Math.min(...variances)).toBeCloseTo(1 / 12, 9);
  });
});

test.each([
  ['poisson', 1000],
  ['negative-binomial', 1000],
  ['gamma', 1000],
  ['gamma', -1000],
])('sample rejects a %s mean that a covariate of %d moves out of range', (type, depth) => {
  const spec = {
    ...twoStateChain,
    emission: { type, ...FAMILIES[type][0], coefficients: { depth: [1, 1] } },
  };
  expect(captureError(() => sample(spec, 2, { covariates: { depth: [0, depth] } }))).toMatchObject({
    name: 'ObservationError',
    position: 1,
  });
});
