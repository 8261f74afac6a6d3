import { expectTypeOf, test } from 'vitest';
import weatherFile from '../../../examples/weather.json' with { type: 'json' };
import { createHmm, type HmmSpec, type Label, sample, stringifyModel, train, viterbi } from '../src/index.js';
import { createPool } from '../src/parallel.js';

const start = { Rainy: 0.6, Sunny: 0.4 };
const transition = { Rainy: { Rainy: 0.7, Sunny: 0.3 }, Sunny: { Rainy: 0.4, Sunny: 0.6 } };
const emission = { Rainy: { walk: 0.1, shop: 0.9 }, Sunny: { walk: 0.6, shop: 0.4 } };
type Weather = 'Rainy' | 'Sunny';

test('the five-tuple infers its labels', () => {
  expectTypeOf(viterbi(['walk', null], ['Rainy', 'Sunny'], start, transition, emission).path).toEqualTypeOf<
    Weather[]
  >();
  expectTypeOf(
    viterbi(
      [0, 1],
      ['Rainy', 'Sunny'],
      [1, 0],
      [
        [1, 0],
        [0, 1],
      ],
      [
        [1, 0],
        [0, 1],
      ],
    ).path,
  ).toEqualTypeOf<Weather[]>();
  viterbi(['swim'], ['Rainy', 'Sunny'], start, transition, emission, { unknown: 'missing' });
  viterbi(['walk', 'shop'], ['Rainy', 'Sunny'], start, transition, {
    Rainy: { walk: 1 },
    Sunny: { shop: 1 },
  });
});

test('a mistyped label does not compile', () => {
  // @ts-expect-error: an observation
  viterbi(['wlak'], ['Rainy', 'Sunny'], start, transition, emission);
  // @ts-expect-error: an observation, with options
  viterbi(['wlak'], ['Rainy', 'Sunny'], start, transition, emission, { engine: 'pure' });
  // @ts-expect-error: a start state
  viterbi(['walk'], ['Rainy', 'Sunny'], { Rainy: 0.6, Suny: 0.4 }, transition, emission);
  // @ts-expect-error: a destination
  viterbi(['walk'], ['Rainy', 'Sunny'], start, { Rainy: { Rainy: 0.7, Suny: 0.3 } }, emission);
  // @ts-expect-error: an emitting state
  viterbi(['walk'], ['Rainy', 'Sunny'], start, transition, { Rainy: { walk: 1 }, Suny: { walk: 1 } });
  // @ts-expect-error: an observation of a compiled model
  createHmm({ start, transition, emission }).decode(['wlak']);
});

test('createHmm infers labels from keys or lists', () => {
  expectTypeOf(createHmm({ start, transition, emission }).decode(['walk']).labels()).toEqualTypeOf<
    Weather[]
  >();
  const die = createHmm({
    states: ['Fair'],
    symbols: [1, 2],
    start: [1],
    transition: [[1]],
    emission: [[0.5, 0.5]],
  });
  expectTypeOf(die.decode([1, '2']).segments()[0].state).toEqualTypeOf<'Fair'>();
  createHmm({ start, transition, emission: { Rainy: { walk: 1 }, Sunny: { shop: 1 } } }).decode([
    'walk',
    'shop',
  ]);
  createHmm({ start, transition, emission: { type: 'gaussian', means: [0, 1], variances: [1, 1] } }).decode([
    0.5,
    null,
    [1],
  ]);
  expectTypeOf(createPool({ start, transition, emission }).states).toEqualTypeOf<readonly Weather[]>();
});

test('a model that is only known at run time takes any observations', () => {
  for (const hmm of [createHmm(JSON.parse('')), createHmm({} as HmmSpec)]) {
    expectTypeOf(hmm.decode(['a', 1, [2, 3]]).labels()).toEqualTypeOf<Label[]>();
  }
});

test('imported JSON and a spec in a plain const compile, but a misspelt word does not', () => {
  const plain = {
    version: 1,
    scale: 'weight',
    start: [1],
    transition: { type: 'sparse', from: [0], to: [0], values: [1] },
    emission: { type: 'scores', scale: 'log' },
  };
  createHmm(plain).decode({ data: new Float32Array(1), dims: [1, 1] });
  createHmm(weatherFile).decode(['walk']);
  createPool(plain);
  train([sample(weatherFile, 9).observations], { model: weatherFile });
  stringifyModel(plain);
  // @ts-expect-error: a scale
  createHmm({ start, transition, emission, scale: 'logs' });
  // @ts-expect-error: an emission kind
  createHmm({ start, transition, emission: { type: 'gauss', means: [0, 1], variances: [1, 1] } });
});

test('a Float16Array is a sequence, and only a Bernoulli model accepts booleans', () => {
  const bernoulli = createHmm({
    start,
    transition,
    emission: { type: 'bernoulli', probabilities: [0.1, 0.8] },
  });
  const poisson = createHmm({ start, transition, emission: { type: 'poisson', rates: [1, 5] } });
  bernoulli.decode([false, true, null, [true]]);
  poisson.decode(new Float16Array(3));
  // @ts-expect-error: a boolean is not a count
  poisson.decode([true]);
});

test('the batch methods type their observations and results', () => {
  const hmm = createHmm({
    states: ['Rainy', 'Sunny'],
    symbols: ['walk', 'shop'],
    start,
    transition,
    emission,
  });
  expectTypeOf(hmm.computeBatchLogLikelihoods([['walk'], ['shop', null]])).toEqualTypeOf<Float64Array>();
  expectTypeOf(hmm.computeBatchPosteriors(new Set([['walk'] as const]))).toEqualTypeOf<Float64Array[]>();
  // @ts-expect-error: a mistyped observation
  hmm.computeBatchPosteriors([['wlak']]);
});
