import Ajv from 'ajv';
import { expect, test } from 'vitest';
import schema from '../../model.schema.json';
import { createHmm, ModelError } from '../../src/index.js';
import { weather } from '../support/models.js';

const validate = new Ajv({ strict: true }).compile(schema);
const twoStateChain = { start: { a: 0.5, b: 0.5 }, transition: [0.5, 0.5, 0.5, 0.5] };
const sparse = { type: 'sparse', from: [0, 'b'], to: ['a', 1], values: [0, null] };
const SPECS = [
  {
    ...weather,
    version: 1,
    $schema: 'x',
    description: 'x',
    end: [0, 1],
    unknown: { symbol: 'walk' },
    columnNames: ['x'],
    scale: 'weight',
  },
  { ...twoStateChain, emission: { a: { x: 1 }, b: { y: 1 } }, unknown: 'missing' },
  {
    states: ['a', 'b'],
    scale: 'log',
    start: [0, null],
    transition: sparse,
    emission: { type: 'scores', scale: 'log', columns: [0, 0], width: 2 },
  },
  { ...twoStateChain, emission: { type: 'gaussian', means: [0, 1], variances: { a: 1, b: [2] } } },
  { ...twoStateChain, emission: { type: 'gaussian', means: [[0], [1]], covariances: [[[1]], [[2]]] } },
  {
    ...twoStateChain,
    emission: {
      type: 'gaussian-mixture',
      weights: [[1], [0.5, 0.5]],
      means: [[0], [1, 2]],
      variances: [[1], [1, [1]]],
    },
  },
  { ...weather, start: 'stationary' },
  ...[
    { type: 'logit', base: [1, 1, 1, 0], coefficients: { x: { a: { b: -1 } } }, scale: 'weight' },
    { type: 'rates', rates: { a: { a: -1, b: 1 } } },
    { type: 'scores', scale: 'log' },
  ].map((transition) => ({ ...twoStateChain, states: ['a', 'b'], transition, emission: [[1], [1]] })),
  { ...twoStateChain, emission: { type: 'poisson', rates: [1, 2] } },
  {
    ...twoStateChain,
    emission: { type: 'gamma', means: [1, 2], variances: [1, 2], zeroProbabilities: [0, 0.5] },
  },
  { ...twoStateChain, emission: { type: 'log-normal', logMeans: [1, 2], logVariances: [1, 2] } },
  { ...twoStateChain, emission: { type: 'beta', alphas: [1, 2], betas: [1, 2] } },
  { ...twoStateChain, emission: { type: 'von-mises', means: [1, 2], concentrations: [0, 2] } },
  {
    ...twoStateChain,
    emission: { type: 'student-t', locations: [1, 2], scales: [1, 2], degreesOfFreedom: [1, 2] },
  },
  {
    ...twoStateChain,
    emission: {
      type: 'multinomial',
      probabilities: [
        [0, 1],
        [0.5, 0.5],
      ],
    },
  },
  {
    ...twoStateChain,
    emission: {
      type: 'independent',
      factors: [{ type: 'categorical', symbols: ['a', 2], probabilities: [{ a: 1 }, [0.5, 0.5]] }],
    },
  },
  { ...twoStateChain, emission: { type: 'negative-binomial', means: [1, 2], sizes: [1, 2] } },
  {
    ...twoStateChain,
    emission: {
      type: 'bernoulli',
      probabilities: [
        [0, 1],
        [0.5, 0.5],
      ],
    },
  },
  ...[
    { min: { a: 2, b: 3 } },
    { type: 'negative-binomial', means: [1, 2], sizes: [1, 2], min: 1, max: [4, 5] },
    { type: 'poisson', rates: [1, 2], max: 4 },
    {
      type: 'table',
      probabilities: [
        [0.5, 0.5],
        [0, 1],
      ],
      min: [1, 2],
      max: 2,
    },
  ].map((duration) => ({ start: { a: 1, b: 0 }, transition: [0, 1, 1, 0], emission: [[1], [1]], duration })),
];
const VALUES = [
  undefined,
  null,
  true,
  false,
  0,
  -1,
  0.5,
  1,
  2,
  1e200,
  '',
  'a',
  'log',
  [],
  [1],
  [[1]],
  [[[1]]],
  ['a'],
  {},
  { a: 1 },
];
/** Constraints that JSON Schema cannot express: consistency of sizes, sums and labels, and which elements are on a diagonal. */
const RELATION_CODES = [
  'INVALID_SUM',
  'SHAPE_MISMATCH',
  'UNKNOWN_LABEL',
  'DUPLICATE_ENTRY',
  'LIMIT_EXCEEDED',
];
const RELATION_MESSAGES =
  /received (undefined|an array)|positive definite|rates\.a\.b: expected a number from 0|no duration from|zero with a duration type|mean² \/ variance|width: expected (\d|an integer of at least \d)/;

/** Every model that differs from `value` at one path. */
function* generateMutations(value) {
  yield* VALUES;
  if (typeof value !== 'object' || value === null) return;
  const fields = Array.isArray(value)
    ? value.keys()
    : new Set([...Object.keys(value), 'other', ...('start' in value ? Object.keys(schema.properties) : [])]);
  for (const key of fields) {
    for (const changed of generateMutations(value[key]))
      yield Array.isArray(value) ? value.with(key, changed) : { ...value, [key]: changed };
  }
}

test.each(SPECS)('the schema and the code agree on every change to %j', (spec) => {
  const disagreements = [spec, ...generateMutations(spec)].flatMap((changed) => {
    const text = JSON.stringify(changed ?? null);
    try {
      createHmm(JSON.parse(text));
      return validate(JSON.parse(text)) ? [] : `only the code accepts ${text}`;
    } catch (error) {
      if (!(error instanceof ModelError) && error.name !== 'LimitError') return `${error} for ${text}`;
      return validate(JSON.parse(text)) &&
        !RELATION_CODES.includes(error.code) &&
        !RELATION_MESSAGES.test(error.message)
        ? `only the schema accepts ${text}: ${error.message}`
        : [];
    }
  });
  expect([validate(spec), disagreements]).toEqual([true, []]);
});
