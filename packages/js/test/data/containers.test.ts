import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { captureError, captureResult, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomSource,
  indexedWeatherModel,
  logScores,
  runPropertyTest,
  weather,
} from '../support/models.js';

const TYPED_ARRAY_CLASSES = [
  Uint8Array,
  Buffer,
  Int8Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
];

describe.each(ENGINES)('on %s', (engine) => {
  const captureDecoding = (spec, observations) =>
    captureResult(() => createHmm(spec, { engine }).decode(observations));
  /** The log density of one observation, from a model of one state. */
  const computeLogDensity = (emission, observation) =>
    createHmm({ start: [1], transition: [[1]], emission }, { engine }).decode([observation]).logProbability;

  test('every container of symbols gives the same result', () =>
    runPropertyTest(60, (random) => {
      const indices = createArray(random.pickElement([3, 127, 130, 1024, 2051]), () => random.nextInt(3));
      const expected = captureDecoding(indexedWeatherModel, indices);
      const symbols = random.pickElement([
        [0, 1, 2],
        [2, 1, 0],
        [0, 1, 100],
        ['7', '5', '9'],
      ]);
      const labels = indices.map((index) => symbols[index]);
      const inputs = [
        labels,
        labels.map(String),
        labels.map(Number),
        { indices },
        ...TYPED_ARRAY_CLASSES.flatMap((ArrayClass) => [
          ArrayClass.from(labels),
          { indices: ArrayClass.from(indices) },
        ]),
      ];
      for (const input of inputs)
        expect(captureDecoding({ ...indexedWeatherModel, symbols }, input)).toEqual(expected);
      const characters = random.pickElement([
        ['A', 'C', 'G'],
        ['a', 'é', '中'],
        ['a', '🙂', '中'],
      ]);
      expect(
        captureDecoding(
          { ...indexedWeatherModel, symbols: characters },
          indices.map((index) => characters[index]).join(''),
        ),
      ).toEqual(expected);
    }));

  test('an invalid symbol is reported at any position, in any container', () =>
    runPropertyTest(200, (random) => {
      const length = random.pickElement([4, 129, 131, 1030, 2047]);
      const position = random.pickElement([0, length - 1, random.nextInt(length)]);
      const values = createArray(length, () => random.nextInt(3)).with(
        position,
        random.pickElement([3, 4, 127, 128, 255]),
      );
      const typedValues = random.pickElement(TYPED_ARRAY_CLASSES).from(values);
      const input = random.pickElement([
        values,
        typedValues,
        { indices: typedValues },
        String.fromCharCode(...values.map((value) => value + 48)),
      ]);
      expect(captureDecoding(indexedWeatherModel, input)).toMatchObject({
        error: 'ObservationError',
        position,
      });
    }));

  test.each([
    Uint32Array.of(2 ** 32 - 1),
    Float64Array.of(2 ** 32 + 1),
    Float32Array.of(1.5),
    Int8Array.of(-1),
  ])('%o is not narrowed to a symbol', (invalid) => {
    const values = new invalid.constructor(200);
    values.set(invalid, 150);
    for (const input of [values, { indices: values }])
      expect(captureDecoding(indexedWeatherModel, input)).toMatchObject({
        error: 'ObservationError',
        position: 150,
      });
  });

  test('an unlisted symbol follows the unknown policy', () => {
    const symbols = ['a', 'b', 'c'];
    const text = 'ab?c'.repeat(100);
    const decodeWithReplacement = (replacement) =>
      captureDecoding(
        { ...indexedWeatherModel, symbols },
        Array.from(text, (letter) => (letter === '?' ? replacement : letter)),
      );
    for (const input of [text, [...text]]) {
      expect(captureDecoding({ ...indexedWeatherModel, symbols, unknown: 'missing' }, input)).toEqual(
        decodeWithReplacement(null),
      );
      expect(captureDecoding({ ...indexedWeatherModel, symbols, unknown: { symbol: 'b' } }, input)).toEqual(
        decodeWithReplacement('b'),
      );
    }
    expect(captureDecoding({ ...indexedWeatherModel, unknown: 'missing' }, { indices: [0, 3] }).error).toBe(
      'ObservationError',
    );
  });

  test('scores may be rows or flat, logs or probabilities, and share columns', () => {
    const random = createRandomSource(2);
    const rows = createArray(1500, () => [random.nextInt(8) / 4, 1 + random.nextInt(8) / 4]);
    const logRows = rows.map((row) => row.map(Math.log));
    const probabilities = { ...indexedWeatherModel, emission: { type: 'scores', scale: 'probability' } };
    const expected = captureDecoding({ ...indexedWeatherModel, emission: logScores }, logRows);
    expect(expected.error).toBeUndefined();
    expect(
      captureDecoding({ ...indexedWeatherModel, emission: logScores }, Float64Array.from(logRows.flat())),
    ).toEqual(expected);
    expect(
      captureDecoding({ ...indexedWeatherModel, emission: logScores }, JSON.parse(JSON.stringify(logRows))),
    ).toEqual(expected);
    expect(captureDecoding(probabilities, Float32Array.from(rows.flat()))).toEqual(expected);
    expect(
      captureDecoding(
        { ...indexedWeatherModel, emission: { ...logScores, columns: [2, 0] } },
        logRows.map(([a, b]) => [b, 9, a]),
      ),
    ).toEqual(expected);
    expect(
      captureDecoding(probabilities, [
        [1, 1],
        [1, -0.5],
      ]),
    ).toMatchObject({ error: 'ObservationError', position: 1 });
    expect(captureDecoding(probabilities, [[1, 1], [1]])).toMatchObject({
      position: 1,
      message: expect.stringContaining('row of 2'),
    });
    expect(captureDecoding(probabilities, new Float64Array(5))).toMatchObject({
      position: 2,
      message: expect.stringContaining('1 of its 2'),
    });
  });

  test('Gaussian densities match SciPy', () => {
    expect(computeLogDensity({ type: 'gaussian', means: [1], variances: [4] }, 2)).toBeCloseTo(
      -1.737085713764618,
      13,
    );
    expect(
      computeLogDensity({ type: 'gaussian', means: [[1, 2, 3]], variances: [[4, 2, 1]] }, [2, 0, 3.5]),
    ).toBeCloseTo(-5.046536370453936, 13);
    const full = {
      type: 'gaussian',
      means: [[1, 2, 3]],
      covariances: [
        [
          [4, 1, 0.5],
          [1, 2, -0.3],
          [0.5, -0.3, 1],
        ],
      ],
    };
    expect(computeLogDensity(full, [2, 0, 3.5])).toBeCloseTo(-5.228222093924502, 13);
    expect(computeLogDensity(full, [2, NaN, 3.5])).toBeCloseTo(-2.6987549864005054, 13);
    expect(computeLogDensity(full, [2, null, NaN])).toBeCloseTo(-1.737085713764618, 13);
    expect([computeLogDensity(full, null), computeLogDensity(full, [NaN, NaN, NaN])]).toEqual([0, 0]);
    expect(() => computeLogDensity(full, [0, Infinity, 0])).toThrow(
      'column 1: expected a number within ±1e100 for emission "gaussian"; received Infinity',
    );
  });

  test('a run of Gaussian steps has the scores of its single steps', () =>
    runPropertyTest(40, (random) => {
      const [stateCount, dimensions] = [1 + random.nextInt(5), 1 + random.nextInt(5)];
      const means = createArray(stateCount, () => createArray(dimensions, () => 3 * random.nextFloat()));
      const full = random.nextFloat() < 0.5;
      const covariances = createArray(stateCount, () =>
        createArray(dimensions, (row) =>
          full
            ? createArray(dimensions, (column) => (row === column ? 1 + random.nextFloat() : 0.1))
            : 1 + random.nextFloat(),
        ),
      );
      const createEmission = (start, end) => ({
        type: 'gaussian',
        means: means.slice(start, end),
        [full ? 'covariances' : 'variances']: covariances.slice(start, end),
      });
      const rows = createArray(1 + random.nextInt(11), () =>
        createArray(dimensions, () => (random.nextFloat() < 0.1 ? NaN : 3 * random.nextFloat())),
      );
      const uniformChain = {
        scale: 'weight',
        start: means.map(() => 1),
        transition: means.map(() => means.map(() => 1)),
      };
      const scores = rows.map((row) =>
        means.map((_, state) => computeLogDensity(createEmission(state, state + 1), row)),
      );
      expect(
        captureDecoding(
          { ...uniformChain, emission: createEmission(0, stateCount) },
          Float64Array.from(rows.flat()),
        ),
      ).toEqual(captureDecoding({ ...uniformChain, emission: logScores }, scores));
    }));

  test('Poisson masses match SciPy', () => {
    const createPoisson = (rates) => ({ type: 'poisson', rates });
    expect(computeLogDensity(createPoisson([3.5]), 2)).toBeCloseTo(-1.6876212435692093, 13);
    expect(computeLogDensity(createPoisson([[3.5, 300]]), [2, 256])).toBeCloseTo(-8.776586294462176, 11);
    expect([
      computeLogDensity(createPoisson([0]), 0),
      computeLogDensity(createPoisson([3]), NaN),
      computeLogDensity(createPoisson([3]), null),
    ]).toEqual([0, 0, 0]);
    expect(captureError(() => computeLogDensity(createPoisson([0]), 1)).name).toBe('ImpossibleSequenceError');
    for (const invalid of [-1, 2.5, Infinity])
      expect(() => computeLogDensity(createPoisson([3]), invalid)).toThrow(
        `integer count for emission "poisson"; received ${invalid}`,
      );
  });

  test('an error in a batch names its sequence', () => {
    const error = captureError(() =>
      createHmm(weather, { engine }).decodeBatch([['walk'], [], ['shop', 'swim']]),
    );
    expect(error).toMatchObject({
      name: 'ObservationError',
      sequence: 2,
      position: 1,
      message: expect.stringMatching(/^Sequence 2, position 1: "swim"/),
    });
  });
});

test.each([undefined, 3, new Set([0]), new BigInt64Array(2), new DataView(new ArrayBuffer(2))])(
  '%o is not a sequence',
  (input) => {
    expect(captureError(() => createHmm(indexedWeatherModel).decode(input)).name).toBe('ObservationError');
    expect(
      captureError(() => createHmm({ ...indexedWeatherModel, emission: logScores }).decode(input)).name,
    ).toBe('ObservationError');
  },
);
