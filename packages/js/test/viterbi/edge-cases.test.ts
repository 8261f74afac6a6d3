// Classes of bugs that users have reported in other decoders.
import { describe, expect, test } from 'vitest';
import { createHmm, ImpossibleSequenceError, ObservationError } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomSource,
  identity,
  indexedWeatherModel,
  logScores,
} from '../support/models.js';

const METHODS = {
  decode: (hmm, observations) => hmm.decode(observations),
  decodeBatch: (hmm, observations) => hmm.decodeBatch([[], observations])[1],
  nBest: (hmm, observations) => hmm.nBest(observations, 2)[0],
  stream(hmm, observations) {
    const stream = hmm.stream();
    const finalizedStates = observations.flatMap((observation) => [...stream.push([observation])]);
    const { path, logProbability } = stream.end();
    return { path: [...finalizedStates, ...path], logProbability };
  },
};

describe.each(ENGINES.flatMap((engine) => Object.keys(METHODS).map((method) => [method, engine])))(
  '%s on %s',
  (method, engine) => {
    const runMethod = (spec, observations) => METHODS[method](createHmm(spec, { engine }), observations);
    const decodePath = (spec, observations) => [...runMethod(spec, observations).path];
    const expectResult = (spec, observations, path, probability) => {
      expect(decodePath(spec, observations)).toEqual(path);
      expect(Math.exp(runMethod(spec, observations).logProbability)).toBeCloseTo(probability, 14);
    };
    const random = createRandomSource(9);
    const typicalScores = createArray(1500, () => [-3 * random.nextFloat(), -3 * random.nextFloat()]);
    const scoreSpec = { ...indexedWeatherModel, emission: logScores };

    test('does not underflow', () => {
      const { path, logProbability } = runMethod(
        indexedWeatherModel,
        createArray(1000, () => 2),
      );
      expect(new Set(path)).toEqual(new Set([0]));
      expect(logProbability).toBeCloseTo(Math.log(0.3) + 999 * Math.log(0.35), 8);
    });

    test('no legal path', () => {
      const error = captureError(() =>
        runMethod({ start: [1, 0], transition: identity, emission: identity }, [0, 1, 0]),
      );
      expect(error).toBeInstanceOf(ImpossibleSequenceError);
      expect(error.position).toBe(1);
    });

    test('a symbol that no state emits', () => {
      const error = captureError(() =>
        runMethod(
          { ...indexedWeatherModel, emission: indexedWeatherModel.emission.map((row) => [...row, 0]) },
          [0, 3, 2],
        ),
      );
      expect(error).toMatchObject({
        name: 'ImpossibleSequenceError',
        position: 1,
        message: expect.stringContaining('no state can emit 3'),
      });
    });

    test('zero is not "very unlikely"', () => {
      const spec = {
        start: [1, 0],
        transition: identity,
        emission: [
          [0.001, 0.999],
          [0.999, 0.001],
        ],
      };
      expect(
        new Set(
          decodePath(
            spec,
            createArray(500, () => 0),
          ),
        ),
      ).toEqual(new Set([0]));
    });

    test.each([-3.14e100, 3.14e100, -1e15])(
      'a step that scores %d in every state is equivalent to a missing step',
      (hugeScore) => {
        expect(decodePath(scoreSpec, typicalScores.with(700, [hugeScore, hugeScore]))).toEqual(
          decodePath(scoreSpec, typicalScores.with(700, null)),
        );
      },
    );

    test('a huge score in the only reachable state', () => {
      const spec = { ...scoreSpec, start: [1, 0] };
      expect(decodePath(spec, [[-3.14e100, 0], ...typicalScores])).toEqual(
        decodePath(spec, [[0, 0], ...typicalScores]),
      );
    });

    test('a huge score that comes to matter only a step later', () => {
      const spec = {
        ...scoreSpec,
        start: [0.5, 0.5, 0],
        transition: [
          [0, 0, 1],
          [0.5, 0.5, 0],
          [0, 0, 1],
        ],
      };
      const laterScores = [[null, 0, null], ...typicalScores.map((row) => [row[0], row[1], -2])];
      expect(decodePath(spec, [[0, -3.14e100, 0], ...laterScores])).toEqual(
        decodePath(spec, [[null, 0, 0], ...laterScores]),
      );
    });

    test('a huge start weight in every state', () => {
      const createSpec = (logWeight) => ({
        scale: 'log',
        start: [logWeight, logWeight],
        transition: [
          [-1, -2],
          [-2, -1],
        ],
        emission: logScores,
      });
      expect(decodePath(createSpec(-3.14e100), typicalScores)).toEqual(
        decodePath(createSpec(0), typicalScores),
      );
    });

    test('a Gaussian outlier at a billion standard deviations', () => {
      const spec = {
        ...indexedWeatherModel,
        emission: { type: 'gaussian', means: [0, 1], variances: [1, 1] },
      };
      const readings = typicalScores.map(([value]) => value + 2);
      expect(decodePath(spec, readings.with(5, 1e9))).toEqual(decodePath(spec, readings.with(5, 50)));
    });

    test.each([256, 257, 65_536, 65_537])('narrow indices: %i states', (stateCount) => {
      const loops = createArray(stateCount, (state) => state);
      const ones = new Float64Array(stateCount).fill(1);
      const spec = {
        start: new Float64Array(stateCount).fill(1, -1),
        transition: { type: 'sparse', from: loops, to: loops, values: ones },
        emission: ones,
      };
      expect(decodePath(spec, [0, 0, 0])).toEqual(createArray(3, () => stateCount - 1));
    });

    test.each([3, -1, 1.5, 2 ** 32 + 1, 'swim', NaN, undefined, true])(
      'the invalid symbol %s',
      (invalidValue) => {
        const error = captureError(() =>
          runMethod(indexedWeatherModel, [...createArray(20, () => 0), invalidValue, 1]),
        );
        expect(error).toBeInstanceOf(ObservationError);
        expect(error).toMatchObject({ position: 20, message: expect.stringContaining(String(invalidValue)) });
      },
    );

    test.each([NaN, Infinity, '1'])('the invalid score %s', (invalidValue) => {
      const error = captureError(() => runMethod(scoreSpec, typicalScores.with(1100, [0, invalidValue])));
      expect(error).toMatchObject({
        name: 'ObservationError',
        position: 1100,
        message: expect.stringContaining(String(invalidValue)),
      });
    });

    test.each(['__proto__', 'constructor', 'type', 'length', 'indices'])('the label %s is data', (label) => {
      const createRow = (labelValue, other) => ({ [label]: labelValue, other });
      const spec = {
        start: createRow(0.6, 0.4),
        transition: createRow(createRow(0.7, 0.3), createRow(0.4, 0.6)),
        emission: createRow(createRow(0.9, 0.1), createRow(0.2, 0.8)),
      };
      expect(createHmm(spec).states).toEqual([label, 'other']);
      expectResult(spec, [label, 'other'], [0, 1], 0.6 * 0.9 * 0.3 * 0.8);
    });

    test('missing data', () => expectResult(indexedWeatherModel, [0, null, 2], [1, 0, 0], 0.0336));
    test('length 1', () => expectResult(indexedWeatherModel, [0], [1], 0.24));
    test('length 0', () => expectResult({ ...indexedWeatherModel, end: [0, 0.5] }, [], [], 1));
    test('end weights', () =>
      expectResult({ ...indexedWeatherModel, end: [0, 1] }, [0, 1, 2], [1, 1, 1], 0.002592));

    test('a forbidden ending is reported at the last step', () => {
      const error = captureError(() =>
        runMethod({ ...indexedWeatherModel, start: [1, 0], transition: identity, end: [0, 1] }, [0, 1, 2]),
      );
      expect(error).toMatchObject({ name: 'ImpossibleSequenceError', position: 2 });
    });
  },
);
