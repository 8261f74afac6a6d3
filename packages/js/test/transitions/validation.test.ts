import { describe, expect, test } from 'vitest';
import { createHmm, sample, stringifyModel } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { createArray, identity, logScores } from '../support/models.js';

const createSpec = (transition) => ({
  states: ['rest', 'move'],
  start: [1, 0],
  transition,
  emission: { type: 'gaussian', means: [0, 3], variances: [1, 1] },
});
const logit = { type: 'logit', base: [0.9, 0.1, 0.2, 0.8], coefficients: { water: [0, 1, -1, 0] } };
const rates = { type: 'rates', rates: { rest: { move: 0.5 } } };
const observations = [0, 1, 3];

describe('an invalid transition', () => {
  test.each([
    [
      { type: 'probit' },
      'transition.type: expected "sparse" or "logit" or "rates" or "scores"; received "probit"',
    ],
    [{ ...logit, base: undefined }, 'transition.base: expected an array or plain object'],
    [{ ...logit, base: { rest: { rest: 1 } } }, 'transition.base.move: all weights are absent or zero'],
    [{ ...logit, base: [1, -1, 1, 1] }, 'transition.base.rest.move: expected a finite, non-negative'],
    [{ ...logit, coefficients: identity }, 'transition.coefficients: expected a plain object with a table'],
    [
      { ...logit, coefficients: { water: [0, NaN, 0, 0] } },
      'transition.coefficients.water.rest.move: expected a number from -1e+100',
    ],
    [{ type: 'rates', rates: [0, -1, 0, 0] }, 'transition.rates.rest.move: expected a number from 0 to'],
    [
      { type: 'rates', rates: [0.9, 0.1, 0.2, 0.8] },
      "transition.rates.rest.rest: expected 0, or minus the sum of the row's other rates, -0.1; received 0.9",
    ],
    [{ ...rates, base: [] }, 'transition.base: unknown field'],
    [{ type: 'scores' }, 'transition.scale: expected "log" or "probability"'],
  ])('%j is a ModelError', (transition, message) => {
    expect(captureError(() => createHmm(createSpec(transition)))).toMatchObject({
      name: 'ModelError',
      message: expect.stringContaining(message),
    });
  });

  test.each([
    [{ type: 'rates', rates: {} }, 129, 128],
    [logScores, 513, 2 ** 18],
  ])('%j with %d states exceeds a limit', (transition, stateCount, limit) => {
    const spec = { scale: 'log', start: new Float64Array(stateCount), transition, emission: logScores };
    expect(captureError(() => createHmm(spec))).toMatchObject({ name: 'LimitError', limit });
  });
});

describe.each(ENGINES)('invalid inputs on the %s engine', (engine) => {
  test.each([
    [logit, {}, 0, 'expected covariates["water"] with an entry for each step; received undefined'],
    [logit, { covariates: { water: [0, NaN, 0] } }, 1, 'in covariates["water"]; received NaN'],
    [logit, { covariates: { water: [0, 0, null] } }, 2, 'in covariates["water"]; received NaN'],
    [
      logit,
      { covariates: { water: [0, '1', 0] } },
      1,
      'expected a number in covariates["water"]; received "1"',
    ],
    [logit, { covariates: { water: Float32Array.of(Infinity, 0, 0) } }, 0, 'received Infinity'],
    [logit, { covariates: { water: [0, 0] } }, 2, 'expected 3 values in covariates["water"]'],
    [rates, {}, 0, 'expected times with an entry for each step'],
    [rates, { times: [0, 2, 1] }, 2, 'times must not decrease; received 1 after 2'],
    [rates, { times: [0, NaN, 1] }, 1, 'in times; received NaN'],
    [rates, { times: [0, 1, 2, 3] }, 3, 'expected 3 values in times'],
    [
      logScores,
      { transitions: [identity, identity] },
      2,
      'expected 12 values in transitions, 4 for each step',
    ],
    [
      logScores,
      { transitions: [identity, [[0, 0], [0]], identity] },
      1,
      'expected an array of length 2 in transitions',
    ],
    [logScores, { transitions: { data: new Float32Array(12), dims: [3, 4, 1] } }, 0, 'dims [steps,2,2]'],
    [logScores, { transitions: new Float32Array(12).fill(NaN, 9) }, 2, 'in transitions; received NaN'],
    [
      { type: 'scores', scale: 'probability' },
      { transitions: new Float32Array(12).fill(-1, 4) },
      1,
      'a number from 0 to',
    ],
  ])('%j rejects %j at position %d', (transition, inputs, position, message) => {
    const spec = createSpec(transition);
    const hmm = createHmm(spec, { engine });
    const sequence = { observations, ...inputs };
    for (const run of [
      () => hmm.decode(sequence),
      () => hmm.posteriors(sequence),
      () => hmm.scorePath(sequence, Uint8Array.of(0, 0, 0)),
      () => hmm.stream().push(sequence),
      () => hmm.filter().push(sequence),
      () => sample(spec, 3, inputs),
    ])
      expect(captureError(run)).toMatchObject({
        name: 'ObservationError',
        position,
        message: expect.stringContaining(message),
      });
  });

  test('an impossible step is reported before a later invalid input', () => {
    const hmm = createHmm({ ...createSpec(rates), emission: identity }, { engine });
    const sequence = { observations: [0, 1, 0, 1], times: [0, 1, 2, NaN] };
    for (const method of ['decode', 'logLikelihood'])
      expect(captureError(() => hmm[method](sequence))).toMatchObject({
        name: 'ImpossibleSequenceError',
        position: 2,
      });
  });
});

test('a stream and a filter reject a time before that of the previous chunk, and are then unchanged', () => {
  const hmm = createHmm(createSpec(rates));
  for (const consumer of [hmm.stream(), hmm.filter()]) {
    consumer.push({ observations, times: [0, 1, 5] });
    consumer.push([]);
    const saved = consumer.save();
    expect(() => consumer.push({ observations, times: [4, 6, 7] })).toThrow(
      'Position 3: times must not decrease; received 4 after 5',
    );
    expect(consumer.save()).toEqual(saved);
  }
});

test('saved data belongs to its coefficients, and its time is under the checksum', () => {
  const from = createHmm(createSpec(logit)).stream().save();
  const other = createHmm(createSpec({ ...logit, coefficients: { water: [0, 2, -1, 0] } }));
  expect(() => other.stream({ from })).toThrow('belongs to another model');
  const hmm = createHmm(createSpec(rates));
  const filter = hmm.filter();
  filter.push({ observations, times: [0, 1, 5] });
  expect(() => hmm.filter({ from: { ...filter.save(), time: 4 } })).toThrow('is corrupt');
});

test('transition scores are the same nested, flat, in a tensor, and as probabilities', () => {
  const transitions = createArray(3, (step) => [
    [-step, null],
    [-1, -2],
  ]);
  const flat = transitions.flat(2).map((score) => score ?? -Infinity);
  const spec = { ...createSpec(logScores), start: [0.5, 0.5] };
  const expected = createHmm(spec).logLikelihood({ observations, transitions });
  for (const container of [flat, { data: Float32Array.from(flat), dims: [1, 3, 2, 2] }])
    expect(createHmm(spec).logLikelihood({ observations, transitions: container })).toBe(expected);
  const hmm = createHmm({ ...spec, transition: { type: 'scores', scale: 'probability' } });
  expect(hmm.logLikelihood({ observations, transitions: flat.map(Math.exp) })).toBeCloseTo(expected, 12);
});

test('rates keep the relative accuracy of tiny probabilities, and reach the stationary distribution', () => {
  const scoreTransition = (table, interval, target) =>
    createHmm({
      start: [1, 0, 0],
      transition: { type: 'rates', rates: table },
      emission: logScores,
    }).scorePath({ observations: [null, null], times: [0, interval] }, [0, target]);
  const chain = [-1, 1, 0, 0, -1, 1, 0, 0, 0];
  expect(scoreTransition(chain, 1e-30, 2)).toBeCloseTo(Math.log(0.5e-60), 12);
  expect(scoreTransition(chain, 600, 0)).toBeCloseTo(-600, 9);
  expect(scoreTransition([0, 3e6, 0, 1e6, 0, 0, 0, 0, 0], 1e90, 1)).toBeCloseTo(Math.log(0.75), 12);
});

test('a model file keeps its per-step transitions', () => {
  const spec = createSpec({ ...logit, base: Float64Array.of(-1200, 0, 0, -3), scale: 'log' });
  const sequence = { observations, covariates: { water: [0, -1199, 2] } };
  expect(createHmm(JSON.parse(stringifyModel(spec))).posteriors(sequence)).toEqual(
    createHmm(spec).posteriors(sequence),
  );
});
