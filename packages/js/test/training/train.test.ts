import { describe, expect, test } from 'vitest';
import { createHmm, sample, stringifyModel, train } from '../../src/index.js';
import { captureError } from '../support/engines.js';
import {
  createArray,
  createTinyCase,
  enumeratePaths,
  indexedWeatherModel,
  logScores,
  runPropertyTest,
} from '../support/models.js';
import { GROUND_TRUTH_MODELS, toCloseMatcher, twoStateChain } from '../support/training.js';

const OPTIONS = { symbols: {}, poisson: { emission: 'poisson' }, diagonal: {}, full: { covariance: 'full' } };

function expectNonDecreasing(history) {
  for (let index = 1; index < history.length; index++)
    expect(history[index]).toBeGreaterThanOrEqual(
      history[index - 1] - 1e-9 * Math.abs(history[index - 1]) - 1e-12,
    );
}

function addMissingValues(observations, random) {
  const dropValue = (value) =>
    random.nextFloat() < 0.15 ? null : Array.isArray(value) ? value.map(dropValue) : value;
  return observations.map(dropValue);
}

describe('train', () => {
  test('one iteration gives the expected counts that enumerating all paths does', () =>
    runPropertyTest(150, (random) => {
      const { spec: initialSpec, observations } = createTinyCase(random);
      const stateCount = initialSpec.start.length;
      const normalizeModel = () => train([observations], { model: initialSpec, maxIterations: 0 }).spec;
      const hasEmptyRow =
        Array.isArray(initialSpec.emission) &&
        initialSpec.emission.some((row) => row.every((log) => log === null));
      const hasZeroRow = initialSpec.transition.some(
        (row, state) => row.every((log) => log === null) && (initialSpec.end?.[state] ?? null) === null,
      );
      if (hasEmptyRow || hasZeroRow) return expect(normalizeModel).toThrow('all weights are zero');
      if (enumeratePaths({ spec: initialSpec, observations }).length === 0)
        return expect(captureError(normalizeModel).name).toBe('ImpossibleSequenceError');
      const model = normalizeModel();
      const takeLogs = (row) => row?.map(Math.log);
      const emission = Array.isArray(model.emission) ? model.emission.map(takeLogs) : model.emission;
      const paths = enumeratePaths({
        spec: {
          start: takeLogs(model.start),
          transition: model.transition.map(takeLogs),
          end: takeLogs(model.end),
          emission,
        },
        observations,
      });
      const transitionCounts = createArray(stateCount, () => createArray(stateCount + 1, () => 0));
      for (const { path, score } of paths) {
        path.forEach((state, step) => {
          if (step + 1 < path.length || model.end)
            transitionCounts[state][path[step + 1] ?? stateCount] += Math.exp(score);
        });
      }
      const { spec } = train([observations], { model, maxIterations: 1, smoothing: 0 });
      transitionCounts.forEach((row, state) => {
        const total = row.reduce((sum, count) => sum + count);
        if (total > 0)
          expect([...spec.transition[state], spec.end?.[state] ?? 0]).toEqual(
            toCloseMatcher(
              row.map((count) => count / total),
              9,
            ),
          );
      });
    }));

  test.each(Object.keys(GROUND_TRUTH_MODELS))(
    'from a state count, fits %s data with missing values as well as its source does',
    (family) =>
      runPropertyTest(2, (random) => {
        const data = createArray(3, (seed) =>
          addMissingValues(sample(GROUND_TRUTH_MODELS[family], 400, { seed }).observations, random),
        );
        const computeLogLikelihood = (spec) =>
          data.reduce((sum, sequence) => sum + createHmm(spec).logLikelihood(sequence), 0);
        const histories = [];
        const onProgress = ({ restart, iteration, logLikelihood }) => {
          histories[restart] ??= [];
          histories[restart][iteration] = logLikelihood;
        };
        const result = train(data, { states: 2, restarts: 3, onProgress, ...OPTIONS[family] });
        expect(result.converged).toBe(true);
        expect(result.logLikelihood).toBeGreaterThan(computeLogLikelihood(GROUND_TRUTH_MODELS[family]));
        expect(result.logLikelihood).toBeCloseTo(
          computeLogLikelihood(JSON.parse(stringifyModel(result.spec))),
          8,
        );
        expect(histories.length).toBeGreaterThanOrEqual(3);
        expect(histories).toContainEqual(result.history);
        histories.forEach(expectNonDecreasing);
      }),
  );

  test('selects from a range as separate searches do, with fewer iterations for the counts that cannot win', () => {
    const data = [sample(GROUND_TRUTH_MODELS.diagonal, 3000).observations];
    function countIterations(states) {
      const iterations = new Set();
      const onProgress = ({ states, restart, iteration }) =>
        iterations.add(`${states} ${restart} ${iteration}`);
      return { ...train(data, { states, onProgress }), iterationCount: iterations.size };
    }
    const range = countIterations({ min: 1, max: 4 });
    const separate = [1, 2, 3, 4].map(countIterations);
    expect(range.spec).toEqual(separate[1].spec);
    expect(Math.min(...separate.map(({ bic }) => bic))).toBe(range.bic);
    expect(range.iterationCount).toBeLessThan(
      separate.reduce((sum, { iterationCount }) => sum + iterationCount, 0) / 2,
    );
  });

  test('is repeatable, and reports when it has not converged', () => {
    const runTraining = (seed) =>
      train([sample(GROUND_TRUTH_MODELS.symbols, 200).observations], { states: 3, maxIterations: 2, seed });
    expect(runTraining(1)).toEqual(runTraining(1));
    expect(runTraining(1)).not.toEqual(runTraining(2));
    expect(runTraining(1)).toMatchObject({ converged: false, iterations: 2 });
  });

  test('keeps zeros, sparseness and shared score columns', () => {
    const transition = {
      type: 'sparse',
      from: [0, 0, 1, 1, 2],
      to: [0, 1, 1, 2, 2],
      values: [0.5, 0.5, 0.5, 0.5, 1],
    };
    const emission = { ...logScores, columns: [0, 1, 0] };
    const scores = [0, 0, 0, 0, 1, 1, 0].map((column) => (column ? [-2000, 0] : [0, -2000]));
    expect(
      train([scores], { model: { start: [1, 0, 0], transition, emission }, smoothing: 0 }).spec,
    ).toMatchObject({
      start: [1, 0, 0],
      transition: { ...transition, values: toCloseMatcher([0.75, 0.25, 0.5, 0.5, 1], 9) },
      emission,
    });
  });

  test('counts the transitions of a state whose probability would underflow before it becomes the most likely', () => {
    const model = {
      start: [0.5, 0.5, 0],
      transition: [
        [1, 0, 0],
        [0, 0.5, 0.5],
        [0, 0.5, 0.5],
      ],
      emission: logScores,
    };
    const scores = [
      [null, 0, 0],
      [0, -3000, null],
      [0, -3000, null],
      [0, null, -3000],
    ];
    expect(train([scores], { model, maxIterations: 1, smoothing: 0 }).spec.transition[1]).toEqual(
      toCloseMatcher([0, 2 / 3, 1 / 3], 9),
    );
  });

  test.each(['diagonal', 'full'])(
    'keeps %s variances off zero on repeated and collinear values',
    (covariance) => {
      const rows = createArray(60, (step) => (step % 20 < 10 ? [5, 10, 1] : [step, 2 * step, 1]));
      const { spec, history } = train([rows], { states: 3, covariance, varianceFloor: 0.01 });
      const variances =
        spec.emission.variances ??
        spec.emission.covariances.map((matrix) => matrix.map((row, index) => row[index]));
      expect(Math.min(...variances.flat())).toBeGreaterThanOrEqual(0.00999);
      expectNonDecreasing(history);
    },
  );

  test('finds a short burst of tiny values among many zeros', () => {
    const readings = new Float64Array(100_000).map((_, step) =>
      step > 70_000 && step < 70_040 ? (5 + Math.sin(step) / 9) * 1e-6 : 0,
    );
    const model = {
      ...twoStateChain,
      emission: { type: 'gaussian', means: [0, 1e-6], variances: [1e-12, 1e-11] },
    };
    expect(train([readings], { model }).spec.emission.means[1] * 1e6).toBeCloseTo(5, 1);
  });

  test('gives one extreme outlier its own state', () => {
    const emission = { type: 'gaussian', means: [0, 5], variances: [1, 1] };
    const readings = sample({ ...twoStateChain, emission }, 2000).observations.with(700, 999_999);
    expect(train([readings], { states: 3 }).spec.emission.means.toSorted((a, b) => a - b)).toEqual(
      toCloseMatcher([0, 5, 999_999], 0.5),
    );
  });

  test('does not mistake rounding for convergence after a huge step', () => {
    const fitModel = (first) =>
      train(
        [
          [
            [first, 0],
            [-1, -2],
            [-2, -1],
            [-1, -1],
          ],
        ],
        { model: { ...indexedWeatherModel, start: [1, 0], emission: logScores } },
      );
    expect(fitModel(-3.14e100).spec.transition).toEqual(toCloseMatcher(fitModel(0).spec.transition, 3));
  });

  test('rejects data that it cannot fit', () => {
    expect(() => train([[], [null]], { states: 2 })).toThrow('no observations');
    expect(() => train([1, 2, 3], { states: 2 })).toThrow('array of sequences');
    expect(() => train([[1, 2]], {})).toThrow('exactly one of the options model and states');
    expect(captureError(() => train([[1], [2, 2.5]], { states: 2, emission: 'poisson' }))).toMatchObject({
      sequence: 1,
      position: 1,
    });
  });
});

test.each([
  ['the data is short', [3, 3, 0, 3, 0, 3], 800, 8],
  ['a smaller count is more likely', [3, 3, 0, 3, 0, 3], 2000, 9],
  ['a larger count has the lowest BIC', [3, 3, 0, 3, 0], 2000, 44],
])('a range of states gives a count the full search if %s', (_, means, stepCount, seed) => {
  // In a cycle whose states share means, EM has many poor local maxima.
  const stateCount = means.length;
  const transition = means.map((_, source) =>
    means
      .map(() => 0)
      .with(source, 0.07)
      .with((source + 1) % stateCount, 0.93),
  );
  const emission = { type: 'gaussian', means, variances: means.map(() => 1) };
  const start = means.map(() => 0).with(0, 1);
  const data = [sample({ start, transition, emission }, stepCount, { seed }).observations];
  const { bic } = train(data, { states: { min: 1, max: 6 } });
  expect(bic).toBeCloseTo(train(data, { states: stateCount }).bic, 1);
});
