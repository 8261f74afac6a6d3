import { describe, expect, test } from 'vitest';
import { createHmm, forcedAlign, train } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { createArray, indexedWeatherModel } from '../support/models.js';

const symbols = createArray(1500, (step) => (step * step + (step >> 3)) % 3);
const otherSymbols = createArray(1100, (step) => (step >> 2) % 3);

/** A copy of `values` that calls `callback` whenever the element at `index` is read. */
const addGetter = (values, index, callback) =>
  Object.defineProperty([...values], index, {
    get() {
      callback();
      return values[index];
    },
  });

describe.each(ENGINES)('on the %s engine', (engine) => {
  const hmm = createHmm(indexedWeatherModel, { engine });
  const calls = {
    decode: (input) => hmm.decode(input),
    decodeBatch: (input) => hmm.decodeBatch([[0, 1], input, [2]]),
    nBest: (input) => hmm.nBest(input, 2),
    posteriors: (input) => hmm.posteriors(input),
    scorePath: (input) => hmm.scorePath(input, new Uint8Array(input.length)),
    stream: (input) => hmm.stream().push(input),
    filter: (input) => hmm.filter().push(input),
    train: (input) => train([input], { model: indexedWeatherModel, maxIterations: 1, engine }),
  };

  test.each(Object.keys(calls))('a getter in the input of %s may make any other call', (name) => {
    for (const innerCall of Object.values(calls)) {
      let innerResult: unknown;
      const input = addGetter(symbols, 1300, () => {
        innerResult = innerCall(otherSymbols);
      });
      expect(calls[name](input)).toEqual(calls[name](symbols));
      expect(innerResult).toEqual(innerCall(otherSymbols));
    }
  });

  test('a getter in the scores of forcedAlign may call a model', () => {
    const scores = symbols.slice(0, 40).map((symbol) => [-symbol, -1, symbol - 2]);
    const alignScores = (input) => forcedAlign(input, [1, 2, 1], { blank: 0, engine }).spans();
    expect(alignScores(addGetter(scores, 30, () => hmm.posteriors(otherSymbols)))).toEqual(
      alignScores(scores),
    );
  });

  test('onProgress of train may call a model', () => {
    const options = { model: indexedWeatherModel, maxIterations: 3, engine };
    expect(train([symbols], { ...options, onProgress: () => hmm.posteriors(otherSymbols) })).toEqual(
      train([symbols], options),
    );
  });

  test.each([
    ['stream', 'push', [[0]]],
    ['stream', 'end', []],
    ['stream', 'save', []],
    ['stream', 'guess', []],
    ['filter', 'push', [[0]]],
  ])('a %s rejects %s during its own push, and stays unchanged', (factory, method, parameters) => {
    const target = hmm[factory]();
    const input = addGetter(symbols, 1300, () => target[method](...parameters));
    expect(() => target.push(input)).toThrow(/is locked/);
    expect(target.push(symbols)).toEqual(hmm[factory]().push(symbols));
  });
});
