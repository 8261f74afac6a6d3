import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import schema from '../../model.schema.json';
import { createHmm, LimitError, ModelError, stringifyModel, viterbi } from '../../src/index.js';
import { captureError, captureResult, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomCase,
  indexedWeatherModel,
  logScores,
  runPropertyTest,
  weather,
} from '../support/models.js';

const days = ['walk', 'shop', 'clean'];
const examples = new URL('../../../../examples/', import.meta.url);
const records = JSON.parse(readFileSync(new URL('weather.json', examples), 'utf8'));
const mapTables = (change) => ({
  ...weather,
  start: weather.start.map(change),
  transition: weather.transition.map((row) => row.map(change)),
  emission: weather.emission.map((row) => row.map(change)),
});
const createGaussianSpec = (fields) => ({
  ...indexedWeatherModel,
  emission: {
    type: 'gaussian',
    means: [
      [0, 0],
      [1, 1],
    ],
    ...fields,
  },
});
const createSparseSpec = (from, to, values) => ({
  ...weather,
  transition: { type: 'sparse', from, to, values },
});

const FORMS = {
  rows: weather,
  records,
  flat: {
    ...weather,
    start: Float64Array.from(weather.start),
    transition: Float64Array.from(weather.transition.flat()),
    emission: Float64Array.from(weather.emission.flat()),
  },
  mixed: { start: records.start, transition: weather.transition, emission: Object.values(records.emission) },
  'sparse by index': createSparseSpec(Int32Array.of(1, 0, 1, 0), [1, 1, 0, 0], [0.6, 0.3, 0.4, 0.7]),
  'sparse by label': createSparseSpec(
    ['Rainy', 'Rainy', 'Sunny', 'Sunny'],
    ['Rainy', 'Sunny', 'Rainy', 'Sunny'],
    [0.7, 0.3, 0.4, 0.6],
  ),
  logs: { ...mapTables(Math.log), scale: 'log' },
  weights: { ...weather, scale: 'weight' },
};

describe.each(ENGINES)('the weather example on %s', (engine) => {
  test('through the five-tuple', () => {
    expect(
      viterbi(days, weather.states, records.start, records.transition, records.emission, { engine }),
    ).toEqual({
      path: ['Sunny', 'Rainy', 'Rainy'],
      probability: expect.closeTo(0.01344, 14),
      logProbability: expect.closeTo(-4.309519943887134, 14),
    });
  });

  test.each(Object.keys(FORMS))('as %s', (form) => {
    const result = createHmm(FORMS[form], { engine }).decode(days);
    expect(result.path).toEqual(Uint8Array.of(1, 0, 0));
    expect(result.labels()).toEqual(['Sunny', 'Rainy', 'Rainy']);
    expect(result.segments()).toEqual([
      { state: 'Sunny', start: 0, end: 1 },
      { state: 'Rainy', start: 1, end: 3 },
    ]);
    expect(result.logProbability).toBeCloseTo(Math.log(0.01344), 14);
  });

  test('has this trellis', () => {
    const expected = [
      [0.06, 0.24],
      [0.0384, 0.0432],
      [0.01344, 0.002592],
    ];
    expect(createHmm(weather, { engine }).trellis(days)).toEqual(
      expected.map((row) => row.map((value) => expect.closeTo(Math.log(value), 12))),
    );
  });

  test('has an unshifted trellis after rescaling too', () => {
    const row = createHmm(weather, { engine })
      .trellis(createArray(2500, () => 'clean'))
      .at(-1);
    expect(row[0]).toBeCloseTo(Math.log(0.3) + 2499 * Math.log(0.35), 8);
  });
});

test('a compiled model is not affected by later changes to its spec', () => {
  const spec = structuredClone(FORMS.flat);
  const hmm = createHmm(spec);
  spec.transition.fill(0);
  spec.states.reverse();
  expect(hmm.decode(days).labels()).toEqual(['Sunny', 'Rainy', 'Rainy']);
});

test('an absent key is probability zero', () => {
  const hmm = createHmm({
    start: { b: 1 },
    transition: { a: { a: 1 }, b: { a: 1 } },
    emission: { a: { x: 1 }, b: { x: 0.5, y: 0.5 } },
  });
  expect(hmm.states).toEqual(['a', 'b']);
  expect(hmm.decode('yxx').labels()).toEqual(['b', 'a', 'a']);
});

test.each([[[0.33, 0.33, 0.33]], [[0.171, 0.368, 0.274, 0.188]]])(
  'the rounded row %j is not renormalized',
  (row) => {
    expect(
      createHmm({ start: [1], transition: [[1]], emission: [row] }).decode([0]).logProbability,
    ).toBeCloseTo(Math.log(row[0]), 14);
  },
);

test('a rounded row may be in single precision', () => {
  expect(
    createHmm({ start: [1], transition: [[1]], emission: [Float32Array.of(0.33, 0.33, 0.33)] }).symbols,
  ).toEqual([0, 1, 2]);
});

test('a row may sum to 1 with its end weight', () => {
  const { logProbability } = createHmm({
    start: [1],
    transition: [[0.9]],
    end: [0.1],
    emission: [[1]],
  }).decode([0, 0]);
  expect(logProbability).toBeCloseTo(Math.log(0.09), 14);
});

test.each([
  [
    {
      ...weather,
      transition: [
        [0.6, 0.3],
        [0.4, 0.6],
      ],
    },
    'INVALID_SUM',
    ['transition', 'Rainy'],
    /sum of 0.9\. For.*scale: "weight"/,
  ],
  [
    {
      ...weather,
      transition: [
        [0.6, 0.3],
        [0.4, 0.7],
      ],
    },
    'INVALID_SUM',
    ['transition', 'Rainy'],
    /transposed/,
  ],
  [
    {
      ...weather,
      transition: [
        [0.99773, 0.000227],
        [0.4, 0.6],
      ],
    },
    'INVALID_SUM',
    ['transition', 'Rainy'],
    /sum of 0.997957/,
  ],
  [{ ...weather, start: [1.1, -0.1] }, 'INVALID_MODEL', ['start', 'Sunny'], /received -0.1/],
  [{ ...weather, start: [NaN, 1] }, 'INVALID_MODEL', ['start', 'Rainy'], /received NaN/],
  [{ ...weather, start: ['0.6', 0.4] }, 'INVALID_MODEL', ['start', 'Rainy'], /received "0.6"/],
  [
    { ...weather, start: [0, 0], scale: 'weight' },
    'INVALID_SUM',
    ['start'],
    /every state has probability zero/,
  ],
  [
    { ...weather, start: [Infinity, 0], scale: 'log' },
    'INVALID_MODEL',
    ['start', 'Rainy'],
    /received Infinity/,
  ],
  [{ ...weather, end: [2, 1] }, 'INVALID_SUM', ['end', 'Rainy'], /exceeds 1/],
  [
    {
      ...weather,
      emission: [
        [0.1, 0.4, 0.5],
        [0.6, 0.4],
      ],
    },
    'SHAPE_MISMATCH',
    ['emission', 'Sunny'],
    /3 symbols.*array of length 2/,
  ],
  [{ ...weather, transition: new Float64Array(3) }, 'SHAPE_MISMATCH', ['transition'], /3 values/],
  [
    { ...weather, transition: [[0.7, 0.3], undefined] },
    'SHAPE_MISMATCH',
    ['transition', 'Sunny'],
    /received null/,
  ],
  [{ ...weather, states: [3, '3'] }, 'DUPLICATE_ENTRY', ['states', 1], /duplicate label "3"/],
  [{ ...weather, states: [] }, 'SHAPE_MISMATCH', ['states'], /at least one label/],
  [
    { ...weather, start: { Rainy: 0.6, Foggy: 0.4 } },
    'UNKNOWN_LABEL',
    ['start', 'Foggy'],
    /"Foggy" is not a listed state/,
  ],
  [
    { ...records, transition: { ...records.transition, Rainy: { Rainy: 0.7, Suny: 0.3 } } },
    'UNKNOWN_LABEL',
    ['transition', 'Rainy', 'Suny'],
    /Did you mean "Sunny"/,
  ],
  [{ ...weather, transitions: [] }, 'UNKNOWN_FIELD', ['transitions'], /Did you mean "transition"/],
  [
    { ...weather, emission: undefined },
    'MISSING_FIELD',
    ['emission'],
    /^emission: required field is missing$/,
  ],
  [{ ...weather, scale: 'logs' }, 'INVALID_MODEL', ['scale'], /received "logs"/],
  [{ ...weather, version: 2, future: true }, 'UNSUPPORTED_VERSION', ['version'], /expected 1; received 2/],
  [
    { ...weather, unknown: { symbol: 'swim' } },
    'UNKNOWN_LABEL',
    ['unknown', 'symbol'],
    /"swim" is not a listed symbol/,
  ],
  [{ ...weather, unknown: 'skip' }, 'INVALID_MODEL', ['unknown'], /received "skip"/],
  [
    createSparseSpec([0, 1], [0, 2], [1, 1]),
    'UNKNOWN_LABEL',
    ['transition', 'to', 1],
    /^transition.to\[1\]: .*received 2/,
  ],
  [
    createSparseSpec([0, 0, 1], [0, 0, 1], [0.5, 0.5, 1]),
    'DUPLICATE_ENTRY',
    ['transition', 'to', 1],
    /duplicate edge from "Rainy" to "Rainy"/,
  ],
  [createSparseSpec([0, 1], [0], [1, 1]), 'SHAPE_MISMATCH', ['transition'], /equal length/],
  [
    { ...indexedWeatherModel, emission: { type: 'scores' } },
    'INVALID_MODEL',
    ['emission', 'scale'],
    /expected "log" or "probability"/,
  ],
  [
    { ...indexedWeatherModel, emission: { ...logScores, columns: [0, -1] } },
    'INVALID_MODEL',
    ['emission', 'columns', 1],
    /received -1/,
  ],
  [
    { ...indexedWeatherModel, emission: { type: 'poisson', rates: [1, -2] } },
    'INVALID_MODEL',
    ['emission', 'rates', 1],
    /received -2/,
  ],
  [
    createGaussianSpec({ variance: [] }),
    'UNKNOWN_FIELD',
    ['emission', 'variance'],
    /Did you mean "variances"/,
  ],
  [createGaussianSpec({}), 'INVALID_MODEL', ['emission'], /exactly one of variances and covariances/],
  [
    createGaussianSpec({
      variances: [
        [1, 1],
        [1, 0],
      ],
    }),
    'INVALID_MODEL',
    ['emission', 'variances', 1],
    /received 0/,
  ],
  [
    createGaussianSpec({ variances: [1, 1] }),
    'SHAPE_MISMATCH',
    ['emission', 'variances', 0],
    /expected 2 numbers/,
  ],
  [
    createGaussianSpec({
      covariances: [
        [
          [1, 0],
          [0, 1],
        ],
        [
          [1, 2],
          [2, 1],
        ],
      ],
    }),
    'INVALID_MODEL',
    ['emission', 'covariances', 1],
    /not positive definite/,
  ],
  [
    createGaussianSpec({
      covariances: [
        [
          [1, 0.5],
          [0, 1],
        ],
        [
          [1, 0],
          [0, 1],
        ],
      ],
    }),
    'INVALID_MODEL',
    ['emission', 'covariances', 0],
    /not symmetric/,
  ],
  [null, 'INVALID_MODEL', [], /expected a model object/],
])('rejects invalid model %#', (spec, code, path, message) => {
  const error = captureError(() => createHmm(spec));
  expect(error).toBeInstanceOf(ModelError);
  expect(error).toMatchObject({ code, path });
  expect(error.message).toMatch(message);
});

describe('the transposition hint', () => {
  const getRowError = (emission) =>
    captureError(() => createHmm({ start: { a: 1 }, transition: { a: { b: 1 }, b: { a: 1 } }, emission }));

  test.each([
    [{ a: {}, b: { x: 1 } }],
    [{ b: { x: 1 } }],
    [
      [
        [0, 0],
        [1, 1],
      ],
    ],
  ])('is absent for the empty row of %j', (emission) => {
    expect(getRowError(emission)).toMatchObject({
      path: ['emission', 'a'],
      hint: 'Give at least one symbol a positive probability.',
    });
  });

  test('is absent if the transposed table has another shape', () => {
    expect(
      getRowError([
        [0.5, 0.2, 0.1],
        [0.5, 0.8, 0.9],
      ]).message,
    ).not.toContain('transposed');
  });
});

test('a model that exceeds a limit is rejected before its tables are read', () => {
  const start = new Float64Array(9000).fill(1);
  const loops = { type: 'sparse', from: [0], to: [0], values: [1] };
  for (const spec of [
    { ...indexedWeatherModel, start: new Float64Array(2 ** 20 + 1) },
    { ...indexedWeatherModel, start, scale: 'weight' },
    { start, scale: 'weight', transition: loops, emission: createArray(9000, () => start) },
    { ...indexedWeatherModel, emission: { ...logScores, columns: [0, 2 ** 32 + 1] } },
  ]) {
    expect(() => createHmm(spec)).toThrow(LimitError);
  }
});

describe('model files', () => {
  const validate = new Ajv().compile(schema);

  test('round-trip with the same results, and match the schema', () =>
    runPropertyTest(50, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 1 + random.nextInt(6),
        stepCount: 30,
      });
      spec.transition = Float64Array.from(spec.transition.flat(), (log) => log ?? -Infinity);
      const saved = JSON.parse(stringifyModel(spec));
      expect(saved.version).toBe(1);
      expect(validate(saved)).toBe(true);
      expect(captureResult(() => createHmm(saved).decode(observations))).toEqual(
        captureResult(() => createHmm(spec).decode(observations)),
      );
    }));

  test('of every form match the schema', () => {
    const files = readdirSync(examples).filter((name) => name.endsWith('.json'));
    const specs = [
      ...Object.values(FORMS),
      ...files.map((name) => JSON.parse(readFileSync(new URL(name, examples), 'utf8'))),
      createGaussianSpec({
        variances: [
          [1, 1],
          [2, 2],
        ],
      }),
      { ...indexedWeatherModel, emission: { type: 'poisson', rates: [1, 2] } },
    ];
    expect(specs.filter((spec) => !validate(JSON.parse(stringifyModel(spec))))).toEqual([]);
  });
});
