import { expect, onTestFinished, test } from 'vitest';
import { createPool } from '../../dist/parallel.js';
import { createHmm, estimate, train } from '../../src/index.js';
import { createArray, createRandomSource, indexedWeatherModel, logScores } from '../support/models.js';

const random = createRandomSource(1);
const twoStateChain = { start: indexedWeatherModel.start, transition: indexedWeatherModel.transition };
const sharedColumnSpec = { ...twoStateChain, emission: { ...logScores, columns: [0, 1] } };
const createRows = (stepCount, width) =>
  createArray(stepCount, () => createArray(width, () => Math.fround(-5 * random.nextFloat())));
const createTensor = (rows, ...dims) => ({ data: Float32Array.from(rows.flat(2)), dims });

test.each([
  [logScores, 2],
  [sharedColumnSpec.emission, 5],
  [{ ...sharedColumnSpec.emission, width: 5 }, 5],
  [
    {
      type: 'gaussian',
      means: [
        [0, 0, 0],
        [-3, -3, -3],
      ],
      variances: [
        [1, 1, 1],
        [1, 1, 1],
      ],
    },
    3,
  ],
])('every method reads a tensor as it does rows: %j', (emission, width) => {
  const model = { ...twoStateChain, emission };
  const hmm = createHmm(model);
  const rows = createRows(1500, width);
  const callAllMethods = (input) => [
    hmm.decode(input),
    hmm.posteriors(input),
    hmm.stream().push(input),
    train([input], { model, maxIterations: 1 }),
    estimate([{ observations: input, states: rows.map((_, step) => step % 2) }], { model }),
  ];
  for (const input of [
    createTensor(rows, 1500, width),
    createTensor(rows, 1, 1500, width),
    { data: rows.flat(), dims: [1500, width] },
  ]) {
    expect(callAllMethods(input)).toEqual(callAllMethods(rows));
  }
});

test('with columns, a flat array needs the width', () => {
  const rows = createRows(2, 4);
  const flat = Float64Array.from(rows.flat());
  expect(() => createHmm(sharedColumnSpec).decode(flat)).toThrow('emission.width');
  const hmm = createHmm({ ...twoStateChain, emission: { ...sharedColumnSpec.emission, width: 4 } });
  expect(hmm.decode(flat)).toEqual(createHmm(sharedColumnSpec).decode(rows.map((row) => row.slice(0, 2))));
  expect(() => hmm.decode(createRows(2, 3))).toThrow('a row of 4 numbers');
});

test("a batch's padding is never read", async () => {
  const lengths = [3, 0, 300_000];
  const sequences = lengths.map((length) => createRows(length, 3));
  const data = new Float32Array(3 * 300_000 * 3).fill(NaN);
  for (const [index, rows] of sequences.entries()) data.set(rows.flat(), index * 900_000);
  const batch = { data, dims: [3, 300_000, 3] };
  const getLogProbabilities = (results) => results.map(({ logProbability }) => logProbability);
  const expected = getLogProbabilities(createHmm(sharedColumnSpec).decodeBatch(sequences));
  const pool = createPool(sharedColumnSpec, { threads: 2 });
  onTestFinished(() => pool.close());
  expect(
    getLogProbabilities(
      createHmm(sharedColumnSpec).decodeBatch(batch, { lengths: BigInt64Array.from(lengths, BigInt) }),
    ),
  ).toEqual(expected);
  expect(getLogProbabilities(await pool.decodeBatch(batch, { lengths }))).toEqual(expected);
  const options = { model: sharedColumnSpec, maxIterations: 0 };
  expect(train(batch, { ...options, lengths })).toEqual(train(sequences, options));
});

test('training takes its dimensions from a tensor', () =>
  expect(train(createTensor(createRows(40, 3), 2, 20, 3), { states: 2 }).spec.emission.means[0]).toHaveLength(
    3,
  ));

test.each([
  [(hmm) => hmm.decode(createTensor(createRows(2, 3), 2, 3)), 'a tensor with rows of length 3'],
  [(hmm) => hmm.decode(createTensor(createRows(4, 2), 2, 2, 2)), 'decodeBatch takes a batch'],
  [(hmm) => hmm.decode(createTensor(createRows(4, 2), 3, 2)), '8 values with dims [3,2]'],
  [(hmm) => hmm.decodeBatch(createTensor(createRows(2, 2), 2, 2)), '[batch, steps, width]'],
  [
    (hmm) => hmm.decodeBatch(createTensor(createRows(2, 2), 1, 2, 2), { lengths: [3] }),
    "the tensor's step count, 2",
  ],
  [
    (hmm) => hmm.decodeBatch(createTensor(createRows(2, 2), 1, 2, 2), { lengths: [1, 1] }),
    'each of 1 sequences',
  ],
])('%s is rejected', (call, message) =>
  expect(() => call(createHmm({ ...twoStateChain, emission: logScores }))).toThrow(message),
);
