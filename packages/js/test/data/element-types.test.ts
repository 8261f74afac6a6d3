import { describe, expect, test } from 'vitest';
import { createHmm, train } from '../../src/index.js';
import { createArray, indexedWeatherModel } from '../support/models.js';

const { start, transition } = indexedWeatherModel;
const createModel = (emission) => createHmm({ start, transition, emission });

describe('booleans', () => {
  test('are 0 and 1 for a Bernoulli model, alone or in rows', () => {
    const scalarModel = createModel({ type: 'bernoulli', probabilities: [0.1, 0.8] });
    expect(scalarModel.decode([false, true, null, 1])).toEqual(scalarModel.decode([0, 1, null, 1]));
    const rowModel = createModel({
      type: 'bernoulli',
      probabilities: [
        [0.1, 0.6],
        [0.8, 0.3],
      ],
    });
    expect(
      rowModel.posteriors([
        [true, false],
        [null, true],
      ]),
    ).toEqual(
      rowModel.posteriors([
        [1, 0],
        [null, 1],
      ]),
    );
    expect(() => rowModel.decode([true])).toThrow('expected a row of 2 numbers; received true');
  });

  test('train a Bernoulli model', () => {
    const flags = createArray(60, (step) => step % 20 < 8 !== (step % 7 === 0));
    const options = { states: 2, emission: 'bernoulli' };
    expect(train([flags], options)).toEqual(train([flags.map(Number)], options));
  });

  test('are rejected by other families', () => {
    expect(() => createModel({ type: 'poisson', rates: [1, 5] }).decode([1, true])).toThrow(
      'Position 1: expected a number; received true',
    );
  });
});

describe('a Float16Array', () => {
  const values = createArray(3000, (step) => (step * step + (step >> 4)) % 3);

  test.each([3, 40, 3000])('of %i symbols or indices reads as an array does', (length) => {
    const hmm = createHmm(indexedWeatherModel);
    const symbols = values.slice(0, length);
    for (const observations of [Float16Array.from(symbols), { indices: Float16Array.from(symbols) }])
      expect(hmm.decode(observations)).toEqual(hmm.decode(symbols));
  });

  test('of scores reads as a Float64Array does, flat, in a tensor, or as the raw bits of ONNX Runtime', () => {
    const hmm = createModel({ type: 'scores', scale: 'log' });
    const data = Float16Array.from(values, (value) => -value / 3);
    const expected = hmm.decode(Float64Array.from(data));
    const rawTensor = { type: 'float16', data: new Uint16Array(data.buffer), dims: [1, 1500, 2] };
    for (const observations of [data, { data, dims: [1500, 2] }, rawTensor])
      expect(hmm.decode(observations)).toEqual(expected);
    expect(hmm.decodeBatch(rawTensor)).toEqual([expected]);
  });
});
