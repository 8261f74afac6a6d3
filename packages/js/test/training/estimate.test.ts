import { describe, expect, test } from 'vitest';
import { createHmm, estimate, sample } from '../../src/index.js';
import { captureError } from '../support/engines.js';
import { createArray, indexedWeatherModel } from '../support/models.js';
import {
  GROUND_TRUTH_MODELS,
  toCloseFieldMatchers,
  toCloseMatcher,
  twoStateChain,
} from '../support/training.js';

describe('estimate', () => {
  const tagged = [
    { observations: ['the', 'dog', 'runs'], states: ['DET', 'NOUN', 'VERB'] },
    { observations: ['the', 'cat', null, 'runs'], states: ['DET', 'NOUN', 'NOUN', 'VERB'] },
  ];

  test('counts', () => {
    expect(estimate(tagged, { smoothing: 0, end: true, rareSymbol: null })).toEqual({
      states: ['DET', 'NOUN', 'VERB'],
      symbols: ['the', 'dog', 'runs', 'cat'],
      start: [1, 0, 0],
      transition: [
        [0, 1, 0],
        [0, 1 / 3, 2 / 3],
        [0, 0, 0],
      ],
      end: [0, 0, 1],
      emission: [
        [1, 0, 0, 0],
        [0, 0.5, 0, 0.5],
        [0, 0, 1, 0],
      ],
    });
  });

  test('by default smooths, and estimates unseen words from rare ones', () => {
    const spec = estimate(tagged);
    expect(spec.start).toEqual(toCloseMatcher([7 / 9, 1 / 9, 1 / 9], 12));
    expect(createHmm(spec).decode(['the', 'zebra', 'runs']).labels()).toEqual(['DET', 'NOUN', 'VERB']);
    expect(spec.emission[1][spec.symbols.indexOf('<UNK>')]).toBeCloseTo(2.2 / 5, 12);
  });

  test.each(Object.keys(GROUND_TRUTH_MODELS))('recovers a %s model from its own sample', (family) => {
    const { path, observations } = sample(GROUND_TRUTH_MODELS[family], 60_000, { seed: 1 });
    const spec = estimate([{ observations, states: path }], { model: GROUND_TRUTH_MODELS[family] });
    expect(spec.transition).toEqual(toCloseMatcher(twoStateChain.transition, 1.7));
    expect(spec.emission).toEqual(
      family === 'symbols'
        ? toCloseMatcher(GROUND_TRUTH_MODELS.symbols.emission, 1.7)
        : toCloseFieldMatchers(GROUND_TRUTH_MODELS[family].emission, 0.8),
    );
  });

  test('finds narrow states however far apart they are, and respects an explicit floor', () => {
    const sequences = [{ observations: [-1, 0, 1, 1e9 - 1, 1e9, 1e9 + 1], states: 'aaabbb' }];
    expect(estimate(sequences).emission.variances).toEqual(toCloseMatcher([2 / 3, 2 / 3], 9));
    const model = {
      ...twoStateChain,
      states: ['a', 'b'],
      emission: { type: 'gaussian', means: [0, 0], variances: [1e-9, 1e-9] },
    };
    expect(estimate(sequences, { model, varianceFloor: 3 }).emission.variances).toEqual([3, 3]);
  });

  test('takes a column that a state never observes from the other states, however much is missing', () => {
    const sequences = [
      {
        observations: [
          [1, 100],
          [2, 102],
          [8, null],
          [9, null],
        ],
        states: 'XXYY',
      },
    ];
    expect(estimate(sequences).emission.means[1]).toEqual([8.5, 101]);
    const observations = createArray(400, (step) => [
      Math.sin(step),
      step % 40 ? null : 1e4 + Math.cos(step),
    ]);
    const { emission } = estimate([{ observations, states: 'X'.repeat(400) }], { covariance: 'full' });
    expect(emission.means[0][1]).toBeCloseTo(1e4, 0);
  });

  test('checks observations against an initial model', () => {
    const captureEstimateError = (emission, observations) =>
      captureError(() =>
        estimate([{ observations, states: [0, 0] }], { model: { ...twoStateChain, emission } }),
      );
    expect(captureEstimateError({ type: 'poisson', rates: [1, 2] }, [1, -5])).toMatchObject({
      name: 'ObservationError',
      position: 1,
    });
    expect(
      captureEstimateError(
        [
          [1, 0],
          [0, 1],
        ],
        [0, 1],
      ),
    ).toMatchObject({ name: 'ImpossibleSequenceError', position: 1 });
  });

  test.each(['', ' \t'])('rejects the blank state label %j', (label) =>
    expect(
      captureError(() => estimate([tagged[0], { observations: ['a', 'b'], states: ['X', label] }])),
    ).toMatchObject({
      name: 'ObservationError',
      sequence: 1,
      position: 1,
    }),
  );

  test('reports the location of an error', () => {
    expect(
      captureError(() => estimate([tagged[0], { observations: ['a', 'b'], states: ['X'] }])),
    ).toMatchObject({
      sequence: 1,
      position: 1,
    });
    const model = {
      ...indexedWeatherModel,
      transition: [
        [1, 0],
        [0.5, 0.5],
      ],
    };
    expect(() => estimate([{ observations: [0, 0], states: [0, 1] }], { model })).toThrow(
      'position 1: the model forbids the transition from 0 to 1',
    );
  });
});
