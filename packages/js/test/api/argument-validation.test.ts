// Calls in the style of other libraries. Each must be rejected or give the correct result.
import { describe, expect, test } from 'vitest';
import { createPool } from '../../dist/parallel.js';
import { createHmm, estimate, sample, stringifyModel, train, viterbi } from '../../src/index.js';
import { createArray, indexedWeatherModel, logScores } from '../support/models.js';

const hmm = createHmm(indexedWeatherModel);
const twoStateChain = { start: indexedWeatherModel.start, transition: indexedWeatherModel.transition };
const gaussian = { type: 'gaussian', means: [0, 10], variances: [1, 1] };
const data = [[0.1, 9.8, 10.3, -0.2]];

describe('options and arguments', () => {
  test.each([
    [() => hmm.stream({ maxlag: 5 }), 'Did you mean "maxLag"?'],
    [() => hmm.stream(5), 'must be an object, { maxLag'],
    [() => hmm.stream().push([0], [1]), 'Pass all steps in one array'],
    [() => hmm.stream().end([0]), 'Push them first'],
    [() => hmm.decode([0, 1, 2], [1, 2]), 'use decodeBatch'],
    [() => hmm.logLikelihood([0, 1, 2], [1, 2]), 'received an extra argument'],
    [() => hmm.posteriors([0, 1, 2], Int32Array.of(3)), 'received an extra argument'],
    [() => hmm.decodeBatch([[0, 1]], [2]), '{ lengths }'],
    [() => hmm.decodeBatch([[0, 1]], { lengths: [1] }), 'requires a tensor'],
    [() => createHmm(indexedWeatherModel, 'pure'), '{ engine, wasmModule }'],
    [() => createHmm({ ...indexedWeatherModel, ends: [1, 1] }), 'Did you mean "end"?'],
    [() => createPool(indexedWeatherModel, { thread: 2 }), 'Did you mean "threads"?'],
    [
      () =>
        viterbi(
          [0],
          [0, 1],
          indexedWeatherModel.start,
          indexedWeatherModel.transition,
          indexedWeatherModel.emission,
          { start: [1, 0] },
        ),
      'start is not an option',
    ],
    [() => sample(indexedWeatherModel, 3, 42), '{ seed, total, covariates, times, transitions }'],
    [() => train(data, { states: 2, emissions: 'poisson' }), 'Did you mean "emission"?'],
    [() => train(data, { states: 2, n_iter: 5 }), 'Did you mean "maxIterations"?'],
    [() => train(data, { states: 2, params: 'st' }), 'params is not an option'],
    [() => train(data, { states: '2' }), 'must be of type number or object'],
    [
      () => train(data, { model: { ...twoStateChain, emission: gaussian }, emission: 'poisson' }),
      'emission must be "gaussian"',
    ],
    [
      () => train(data, { model: { ...twoStateChain, emission: gaussian }, covariance: 'full' }),
      'covariance must be "diagonal"',
    ],
    [() => train([[1, 2]], { states: 2, emission: 'symbols', dimensions: 2 }), 'dimensions must be 1'],
    [() => estimate([{ observations: 'ab', states: 'xy' }], { end: 'false' }), 'must be of type boolean'],
  ])('%s is rejected', (call, message) => expect(call).toThrow(message));

  test("a pool's job rejects a bare signal", () =>
    expect(createPool(indexedWeatherModel).decode([0], new AbortController().signal)).rejects.toThrow(
      '{ signal, onProgress }',
    ));

  test('a bound method still works in map', async () => {
    const sequences = [[0, 1], [2]];
    const pool = createPool(indexedWeatherModel);
    expect([indexedWeatherModel].map(createHmm)[0].states).toEqual([0, 1]);
    expect(sequences.map(hmm.decode.bind(hmm))).toEqual(hmm.decodeBatch(sequences));
    expect(await Promise.all(sequences.map(pool.decode.bind(pool)))).toEqual(hmm.decodeBatch(sequences));
  });
});

describe('train', () => {
  const rows = createArray(30, (step) => [step % 2, 5 + (step % 3)]);

  test("rejects hmmlearn's X, unless dimensions is set", () => {
    expect(() => train(rows, { states: 2 })).toThrow('train([rows])');
    expect(() =>
      train(
        createArray(9, (step) => [step % 2]),
        { model: indexedWeatherModel },
      ),
    ).toThrow('train([rows])');
    expect(train(rows, { states: 2, dimensions: 1 }).spec.emission.means).toHaveLength(2);
  });

  test('rejects rows in typed arrays too, but not those that can only be sequences', () => {
    const typedRows = rows.map((row) => Float64Array.from(row));
    const { spec } = train([typedRows], { states: 2 });
    expect(() => train(typedRows, { states: 2 })).toThrow('train([rows])');
    expect(() => train(typedRows, { model: spec })).toThrow('set dimensions to 2');
    const scalar = train(typedRows, { states: 2, dimensions: 1 }).spec;
    expect(train(typedRows, { model: scalar }).spec.emission.means).toHaveLength(2);
    expect(train(typedRows, { states: 2, emission: 'symbols' }).spec.symbols).toHaveLength(5);
  });

  test('copies what a generator yields before resuming it', () => {
    function* reuseBuffer(buffer) {
      for (const level of [0, 100])
        yield Object.assign(
          buffer,
          createArray(30, (step) => level + (step % 3)),
        );
    }
    for (const buffer of [[], new Float64Array(30)]) {
      expect(train(reuseBuffer(buffer), { states: 2 }).spec.emission.means.map(Math.round)).toEqual([1, 101]);
    }
  });

  test('rejects covariances above the limit before allocating any', () =>
    expect(() =>
      train([new Float64Array(16_000)], { states: 2, dimensions: 8000, covariance: 'full' }),
    ).toThrow('exceeds the maximum'));
});

describe('a wrong container is never an unknown symbol', () => {
  const letterModel = createHmm({ ...indexedWeatherModel, symbols: ['A', 'C', 'G'], unknown: 'missing' });
  const tagger = createHmm(
    estimate([{ observations: ['a', 'dog', 'runs', '2'], states: ['D', 'N', 'V', 'N'] }]),
  );

  test.each([
    [() => tagger.decode('the dog runs'), 'Pass an array'],
    [() => tagger.stream().push('a'), 'Pass an array'],
    [() => tagger.decode(Uint8Array.of(2, 0, 1)), '{ indices }'],
    [() => letterModel.decode(['ACGCCGG']), 'Pass text as a string'],
    [
      () =>
        createHmm({ ...indexedWeatherModel, symbols: ['1', '2', '6'], unknown: 'missing' }).decode(
          Buffer.from('66'),
        ),
      'Pass text as a string',
    ],
    [() => letterModel.decode(Buffer.from('ACG')), 'Pass text as a string'],
    [() => letterModel.decode(Buffer.from('ACG'.repeat(100))), 'Pass text as a string'],
  ])('%s', (call, message) => expect(call).toThrow(message));

  test('but an unknown symbol still is', () => {
    expect(tagger.decode(['a', 42, 'runs'])).toEqual(tagger.decode(['a', 'zebra', 'runs']));
    expect(tagger.decode([1999])).toEqual(tagger.decode(['zebra']));
    expect(createHmm({ ...indexedWeatherModel, symbols: ['a', '<s>', '</s>'] }).decode('aa')).toEqual(
      hmm.decode([0, 0]),
    );
    expect(letterModel.decode('ANG')).toEqual(letterModel.decode(['A', null, 'G']));
    expect(createHmm({ ...indexedWeatherModel, unknown: 'missing' }).decode(Uint8Array.of(0, 9))).toEqual(
      hmm.decode([0, null]),
    );
  });
});

describe('labels that are numbers', () => {
  const keyedSpec = { start: { 2: 0.5, 1: 0.5 }, transition: { 2: { 2: 1 }, 1: { 1: 1 } } };
  const createSparseLoops = (states) => ({ type: 'sparse', from: states, to: states, values: [1, 1] });

  test.each([
    [{ ...keyedSpec, emission: gaussian }, 'List the states in "states"'],
    [{ ...keyedSpec, emission: logScores }, 'List the states in "states"'],
    [{ ...keyedSpec, emission: [1, 0, 0, 1] }, 'List the states in "states"'],
    [
      { ...keyedSpec, transition: createSparseLoops([0, 1]), emission: { 1: [1], 2: [1] } },
      'List the states in "states"',
    ],
    [{ ...twoStateChain, emission: [{ 6: 0.9, 1: 0.1 }, [0.5, 0.5]] }, 'List the symbols in "symbols"'],
    [
      { ...indexedWeatherModel, states: [1, 0], transition: createSparseLoops([0, 1]) },
      'index of one state and the label of another',
    ],
  ])('are rejected where their order is ambiguous: %j', (spec, message) => {
    expect(() => createHmm(spec)).toThrow(message);
    expect(() => stringifyModel(spec)).toThrow(message);
  });

  test('are read where it is not', () => {
    expect(
      createHmm({ ...keyedSpec, states: [2, 1], emission: gaussian })
        .decode([0])
        .labels(),
    ).toEqual([2]);
    expect(
      createHmm({ ...indexedWeatherModel, states: [1, 2], transition: createSparseLoops([0, 1]) })
        .decode([0])
        .labels(),
    ).toEqual([2]);
    const model = { ...indexedWeatherModel, states: [1, 0], transition: createSparseLoops(['0', '1']) };
    expect(
      createHmm(train([[0, 0]], { model }).spec)
        .decode([0])
        .labels(),
    ).toEqual([0]);
  });
});
