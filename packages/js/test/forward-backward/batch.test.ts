import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomCase,
  identity,
  indexedWeatherModel,
  logScores,
  runPropertyTest,
} from '../support/models.js';

const METHODS = [
  ['computeBatchLogLikelihoods', 'logLikelihood'],
  ['computeBatchPosteriors', 'posteriors'],
];

function isValid(hmm, sequence) {
  try {
    return hmm.logLikelihood(sequence) > -Infinity;
  } catch (error) {
    if (error.name === 'ImpossibleSequenceError') return false;
    throw error;
  }
}

const encodeBits = (result) =>
  Buffer.from(Float64Array.from(result.length === undefined ? [result] : result).buffer).toString('hex');

describe.each(METHODS)('%s', (batchMethod, method) => {
  describe.each(ENGINES)('on the %s engine', (engine) => {
    test('gives the bits of separate calls', () =>
      runPropertyTest(engine === 'wasm' ? 250 : 40, (random) => {
        const stateCount = 1 + random.nextInt(random.pickElement([4, 4, 12]));
        const { spec, observations } = createRandomCase(random, { stateCount, stepCount: 400 });
        const hmm = createHmm(spec, { engine });
        const maxLength = random.pickElement([3, 35, 300]);
        const sequences = createArray(random.nextInt(maxLength > 35 ? 20 : 150), () => {
          const start = random.nextInt(100);
          return observations.slice(start, start + random.nextInt(maxLength));
        }).filter((sequence) => isValid(hmm, sequence));
        expect(Array.from(hmm[batchMethod](sequences), encodeBits)).toEqual(
          sequences.map((sequence) => encodeBits(hmm[method](sequence))),
        );
      }));

    test('gives the bits of separate calls if some sequences need rescaling, or end in a state with no successor', () => {
      const emission = [
        [0, -30, null],
        [-30, 0, null],
        [null, null, 0],
      ];
      const transition = [
        [0, -30, -1],
        [-30, 0, -1],
        [null, null, null],
      ];
      const hmm = createHmm({ scale: 'log', start: [0, -1, -2], transition, emission }, { engine });
      const sequences = createArray(90, (length) => [...createArray(length, (step) => step % 2), length % 3]);
      expect(Array.from(hmm[batchMethod](sequences), encodeBits)).toEqual(
        sequences.map((sequence) => encodeBits(hmm[method](sequence))),
      );
    });

    test('fills a window with sequences of one step', () => {
      const hmm = createHmm(indexedWeatherModel, { engine });
      const sequences = createArray(2100, (index) => [index % 3]);
      expect([...hmm[batchMethod](sequences)]).toEqual(sequences.map((sequence) => hmm[method](sequence)));
    });

    test('reports the first error, with the index of its sequence', () => {
      const hmm = createHmm({ start: [1, 0], transition: identity, emission: identity }, { engine });
      const validSequences = createArray(600, () => [0, 0]);
      const getError = (...sequences) =>
        captureError(() => hmm[batchMethod]([...validSequences, ...sequences]));
      expect(getError([0, 1], [9])).toMatchObject({
        name: 'ImpossibleSequenceError',
        sequence: 600,
        position: 1,
      });
      expect(getError([0], [0, 0, 9], [1])).toMatchObject({
        name: 'ObservationError',
        sequence: 601,
        position: 2,
      });
      expect(getError(7)).toMatchObject({ name: 'ObservationError', sequence: 600 });
    });
  });

  test('reads each sequence of an iterator before it requests the next', () => {
    const hmm = createHmm(indexedWeatherModel, { engine: 'wasm' });
    const buffer = new Uint8Array(5);
    const sequences = [0, 1, 2].values().map((symbol) => buffer.fill(symbol));
    expect([...hmm[batchMethod](sequences)]).toEqual(
      [0, 1, 2].map((symbol) => hmm[method](buffer.fill(symbol))),
    );
  });

  test('takes a padded tensor', () => {
    const hmm = createHmm({ ...indexedWeatherModel, emission: logScores });
    const tensor = { data: Float32Array.of(-1, -2, NaN, NaN, -3, -1, -2, -2), dims: [2, 2, 2] };
    expect([...hmm[batchMethod](tensor, { lengths: [1, 2] })]).toEqual([
      hmm[method]([[-1, -2]]),
      hmm[method]([
        [-3, -1],
        [-2, -2],
      ]),
    ]);
  });

  test('rejects an unknown option, and a string in place of a batch', () => {
    const hmm = createHmm(indexedWeatherModel);
    expect(() => hmm[batchMethod]([], { length: [] })).toThrow(batchMethod);
    expect(() => hmm[batchMethod]('012')).toThrow(TypeError);
  });
});
