import { expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { compileModel } from '../../src/model/compile.js';
import { captureError } from '../support/engines.js';
import { createArray } from '../support/models.js';
import { ALTERNATING_SPEC } from './support.js';

const poisson = { type: 'poisson', rates: [2, 3], max: 9 };

test.each([
  [3, ['duration'], 'expected an object'],
  [{}, ['duration', 'min'], 'required field is missing'],
  [{ min: 0 }, ['duration', 'min'], 'expected an integer of at least 1; received 0'],
  [{ min: [2, 2.5] }, ['duration', 'min', 'move'], 'expected an integer of at least 1; received 2.5'],
  [{ min: { rest: 2, run: 2 } }, ['duration', 'min', 'run'], 'is not a listed state'],
  [{ min: 2, max: 5 }, ['duration', 'max'], 'unknown field'],
  [{ type: 'gamma' }, ['duration', 'type'], '"negative-binomial"'],
  [{ ...poisson, max: undefined }, ['duration', 'max'], 'required field is missing'],
  [
    { ...poisson, max: Infinity },
    ['duration', 'max'],
    'expected an integer of at least 1; received Infinity',
  ],
  [{ ...poisson, rates: [2, -1] }, ['duration', 'rates', 'move'], 'received -1'],
  [
    { ...poisson, min: [1, 10] },
    ['duration'],
    'no duration from min = 10 to max = 9 has a positive probability in state "move"',
  ],
  [
    { type: 'table', probabilities: [[1], [0.5, 0.2]] },
    ['duration', 'probabilities', 'move'],
    'must sum to 1',
  ],
  [
    { type: 'table', probabilities: { rest: [1] } },
    ['duration', 'probabilities', 'move'],
    'expected an array',
  ],
  [
    {
      type: 'table',
      probabilities: [
        [1, 0],
        [0, 1],
      ],
      min: 2,
    },
    ['duration'],
    'in state "rest"',
  ],
])('duration %j is a ModelError at %j', (duration, path, message) => {
  expect(captureError(() => createHmm({ ...ALTERNATING_SPEC, duration }))).toMatchObject({
    name: 'ModelError',
    path,
    message: expect.stringContaining(message),
  });
});

test('a duration type rejects a self-transition', () => {
  const spec = { ...ALTERNATING_SPEC, transition: [0, 1, 0.5, 0.5] };
  expect(captureError(() => createHmm(spec))).toMatchObject({
    name: 'ModelError',
    path: ['transition', 'move', 'move'],
  });
});

test.each([
  { type: 'rates', rates: [0, 1, 1, 0] },
  { type: 'scores', scale: 'log' },
  { type: 'logit', base: [0, 1, 1, 0], coefficients: { x: [0, 1, 1, 0] } },
])('durations reject transitions of type $type', (transition) => {
  for (const duration of [{ min: 2 }, poisson]) {
    expect(captureError(() => createHmm({ ...ALTERNATING_SPEC, transition, duration }))).toMatchObject({
      name: 'ModelError',
      message: expect.stringContaining('requires constant transitions'),
    });
  }
});

test('a duration type rejects a stream with maxLag 0', () => {
  expect(captureError(() => createHmm(ALTERNATING_SPEC).stream({ maxLag: 0 }))).toMatchObject({
    name: 'ModelError',
    remedy: { option: 'maxLag', action: 'increase' },
  });
});

test.each([{ min: 2 ** 19 + 1 }, { ...poisson, max: 2 ** 19 }, { ...poisson, max: 1e15 }])(
  'duration %j exceeds the limit on trellis states',
  (duration) => {
    expect(captureError(() => createHmm({ ...ALTERNATING_SPEC, duration }))).toMatchObject({
      name: 'LimitError',
      limit: 2 ** 20,
      path: ['duration'],
    });
  },
);

test('a rate far above max puts the probability on max, without underflow', () => {
  const hmm = createHmm({ ...ALTERNATING_SPEC, duration: { type: 'poisson', rates: [1e90, 1e90], max: 6 } });
  const observations = new Array(15).fill(1);
  expect(
    hmm
      .decode(observations)
      .segments()
      .map(({ start, end }) => end - start),
  ).toEqual([6, 6, 3]);
  expect(hmm.logLikelihood(observations)).toBeCloseTo(15 * (-0.5 - 0.5 * Math.log(2 * Math.PI)), 10);
});

test('the number of edges is the sum of the chains and the transitions, not their product', () => {
  const [stateCount, max] = [20, 100];
  const { transitions } = compileModel({
    scale: 'weight',
    start: createArray(stateCount, () => 1),
    transition: createArray(stateCount, (source) =>
      createArray(stateCount, (target) => Number(source !== target)),
    ),
    emission: { type: 'scores', scale: 'log' },
    duration: { type: 'poisson', rates: createArray(stateCount, () => 30), max },
  });
  expect(transitions.weights.length).toBe(2 * stateCount * (max - 1 + stateCount - 1));
});
