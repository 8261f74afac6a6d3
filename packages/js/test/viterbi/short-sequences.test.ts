import { expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { captureResult } from '../support/engines.js';
import { createArray, createRandomCase, indexedWeatherModel, runPropertyTest } from '../support/models.js';

const createHmms = (spec) => ['wasm', 'pure'].map((engine) => createHmm(spec, { engine }));

test('a sequence of up to one window gives the result or the error of the scalar engine', () =>
  runPropertyTest(400, (random) => {
    const { spec, observations } = createRandomCase(random, {
      stateCount: random.pickElement([1, 2, 3, 4, 5, 9, 17, 40]),
      stepCount: random.pickElement([1, 2, 3, 20, 20, 150, 1023, 1024]),
    });
    const [actual, expected] = createHmms(spec).map((hmm) => captureResult(() => hmm.decode(observations)));
    expect(actual).toEqual(expected);
  }));

test.each([
  ['start', { start: [-1e17, -1e17] }],
  ['end', { end: [-1e17, -1e17] }],
  ['transition', { transition: createArray(2, () => [-1e17, -1e17]) }],
  ['start of -0', { start: [-0, -0], end: [-0, -0], emission: createArray(2, () => [-0, -0]) }],
])('an extreme %s gives the bits of the scalar engine', (_, fields) => {
  const transition = createArray(2, () => [-1, -1]);
  const spec = {
    scale: 'log',
    start: [0, 0],
    transition,
    emission: [
      [-2, -1],
      [-1, -2],
    ],
    ...fields,
  };
  for (const observations of [[0], [0, 1, 0]]) {
    const [actual, expected] = createHmms(spec).map((hmm) => hmm.decode(observations));
    expect(actual).toEqual(expected);
  }
});

test('concatenated paths equal separate ones', () => {
  const batch = [5, 0, 2000, 1, 30].map((length) =>
    createArray(length, (step) => (step * step + (step >> 2)) % 3),
  );
  for (const hmm of createHmms(indexedWeatherModel)) {
    const decodings = hmm.decodeBatch(batch);
    expect(hmm.decodeConcatenated(batch)).toEqual({
      path: Uint8Array.from(decodings.flatMap(({ path }) => [...path])),
      logProbabilities: decodings.map(({ logProbability }) => logProbability),
    });
  }
});
