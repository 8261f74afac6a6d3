import { expect, test } from 'vitest';
import { sample, train } from '../../src/index.js';
import { createArray, runPropertyTest } from '../support/models.js';

const EMISSION_FACTORIES = {
  diagonal: (createTable) => ({ type: 'gaussian', means: createTable(9), variances: createTable(2) }),
  full: (createTable) => ({
    type: 'gaussian',
    means: createTable(9),
    covariances: createTable(2).map((row) =>
      row.map((variance, index) => row.map((_, column) => 0.3 + (column === index ? variance : 0))),
    ),
  }),
  poisson: (createTable) => ({ type: 'poisson', rates: createTable(400) }),
  'negative-binomial': (createTable) => ({
    type: 'negative-binomial',
    means: createTable(50_000),
    sizes: createTable(9),
  }),
  mixture: (createTable) => ({
    type: 'gaussian-mixture',
    weights: createTable(1).map(() => [0.25, 0.75]),
    means: createTable(9).map((row) => [row, row.map((mean) => mean + 3)]),
    variances: createTable(2).map((row) => [row, row]),
  }),
};

test.each(Object.keys(EMISSION_FACTORIES))('both engines train %s emissions to the same bits', (family) =>
  runPropertyTest(12, (random) => {
    const stateCount = 1 + random.nextInt(7);
    const dimensions = 1 + random.nextInt(9);
    const createTable = (scale) =>
      createArray(stateCount, () => createArray(dimensions, () => 0.1 + scale * random.nextFloat()));
    const uniformRow = createArray(stateCount, () => 1 / stateCount);
    const model = {
      start: uniformRow,
      transition: uniformRow.map(() => uniformRow),
      emission: EMISSION_FACTORIES[family](createTable),
    };
    const missingRate = random.pickElement([0, 0.05]);
    const addMissingValues = (value) =>
      random.nextFloat() < missingRate ? null : Array.isArray(value) ? value.map(addMissingValues) : value;
    const sequences = [3, 21, 40, 1100].map((length, seed) =>
      sample(model, length, { seed }).observations.map(addMissingValues),
    );
    const [wasm, pure] = ['wasm', 'pure'].map((engine) =>
      train(sequences, { model, maxIterations: 2, engine }),
    );
    expect(wasm).toEqual(pure);
    expect(wasm.history[2]).toBeGreaterThan(wasm.history[0]);
  }),
);

test('the statistics of several partitions add up to those of the whole', () => {
  const model = {
    start: [0.5, 0.5],
    transition: [
      [0.9, 0.1],
      [0.2, 0.8],
    ],
    emission: { type: 'gaussian', means: [0, 2], variances: [1, 1] },
  };
  const symbolModel = {
    ...model,
    emission: [
      [0.7, 0.3],
      [0.2, 0.8],
    ],
  };
  for (const initial of [model, symbolModel]) {
    const { observations } = sample(initial, 5000);
    const options = { model: initial, maxIterations: 1, smoothing: 0 };
    const single = train([observations], options);
    const repeated = train(
      createArray(20, () => observations),
      options,
    );
    expect(repeated.history).toEqual(
      single.history.map((logLikelihood) => expect.closeTo(20 * logLikelihood, 6)),
    );
  }
});
