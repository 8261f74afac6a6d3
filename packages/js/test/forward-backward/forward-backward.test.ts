import { describe, expect, test } from 'vitest';
import { createHmm, LimitError } from '../../src/index.js';
import { captureError, captureResult } from '../support/engines.js';
import { computeLogSumExp } from '../support/log-domain.js';
import {
  createArray,
  createRandomCase,
  createTinyCase,
  enumeratePaths,
  identity,
  indexedWeatherModel,
  lateEvidence,
  logScores,
  runPropertyTest,
} from '../support/models.js';

/** Multiplies a case's logs by `factor`, so that its paths are thousands of orders of magnitude apart. */
const scaleLogValues = (testCase, factor) =>
  JSON.parse(JSON.stringify(testCase), (key, value) =>
    key === 'columns' || (key === 'observations' && Array.isArray(testCase.spec.emission))
      ? (testCase.spec.emission[key] ?? testCase[key])
      : typeof value === 'number'
        ? value * factor
        : value,
  );

describe('the likelihood and posteriors', () => {
  test('sum over all paths', () => {
    expect(Math.exp(createHmm(indexedWeatherModel).logLikelihood([0, 1, 2]))).toBeCloseTo(0.033612, 12);
  });

  test.each([1, 60, 5000])('agree with brute force when logs are multiplied by %i', (factor) =>
    runPropertyTest(300, (random) => {
      const testCase = scaleLogValues(createTinyCase(random), factor);
      const paths = enumeratePaths(testCase);
      const hmm = createHmm(testCase.spec);
      if (paths.length === 0) {
        const expected = captureResult(() => hmm.decode(testCase.observations));
        return expect(captureResult(() => hmm.logLikelihood(testCase.observations))).toEqual(expected);
      }
      const logLikelihood = computeLogSumExp(paths.map(({ score }) => score));
      expect(hmm.logLikelihood(testCase.observations)).toBeCloseTo(logLikelihood, 8);
      const stateCount = testCase.spec.start.length;
      const expected = createArray(testCase.observations.length * stateCount, () => 0);
      for (const { path, score } of paths) {
        for (const [step, state] of path.entries())
          expected[step * stateCount + state] += Math.exp(score - logLikelihood);
      }
      expect([...hmm.posteriors(testCase.observations)]).toEqual(
        expected.map((value) => expect.closeTo(value, 8)),
      );
    }),
  );

  test('are accurate if a state underflows by thousands of orders of magnitude and then recovers', () => {
    const observations = [...createArray(10_000, () => 1), ...createArray(10_001, () => 2)];
    const hmm = createHmm(lateEvidence);
    expect(hmm.logLikelihood(observations)).toBeCloseTo(10_000 * Math.log(0.04) + Math.log(0.25), 6);
    const posteriors = hmm.posteriors(observations);
    for (const step of [0, 10_000, 20_000]) expect(posteriors[2 * step + 1]).toBeCloseTo(0.8, 7);
  });

  test('lose no precision to a step with huge negative scores', () => {
    const hmm = createHmm({ ...indexedWeatherModel, emission: logScores });
    const computeWithMiddleRow = (middle) => [...hmm.posteriors([[-1, -2], middle, [-3, -1]])];
    expect(computeWithMiddleRow([-3.14e100, -3.14e100])).toEqual(
      computeWithMiddleRow(null).map((value) => expect.closeTo(value, 12)),
    );
  });

  test('lose no precision to an outlier that only an unreachable state could explain', () => {
    const emission = { type: 'gaussian', means: [0, 3, 0], variances: [1, 1, 4] };
    const hmm = createHmm({
      start: [1, 0, 0],
      transition: [
        [0.9, 0.1, 0],
        [0.3, 0.7, 0],
        [0, 0, 1],
      ],
      emission,
    });
    expect(hmm.posteriors([0, 1.5, 1.5, 1e9])[6]).toBeCloseTo(3 / 7, 12);
  });

  test('report the first error, as decode does', () => {
    const hmm = createHmm({ start: [1, 0], transition: identity, emission: identity });
    expect(captureError(() => hmm.posteriors([0, 1, 9]))).toMatchObject({
      name: 'ImpossibleSequenceError',
      position: 1,
    });
    expect(captureError(() => hmm.logLikelihood([0, 0, 9]))).toMatchObject({
      name: 'ObservationError',
      position: 2,
    });
  });

  test('are 0 and empty for an empty sequence', () => {
    const hmm = createHmm(indexedWeatherModel);
    expect([hmm.logLikelihood([]), hmm.posteriors([]).length, hmm.scorePath([], [])]).toEqual([0, 0, 0]);
  });
});

test('tables above the size limit are rejected', () => {
  const hmm = createHmm(indexedWeatherModel);
  const longSequence = new Uint8Array(2 ** 27 + 1);
  for (const run of [
    () => hmm.posteriors(longSequence),
    () => hmm.nBest(longSequence, 2),
    () => hmm.trellis(longSequence),
    () => hmm.nBest(longSequence.subarray(0, 50), 1e9),
  ]) {
    expect(run).toThrow(LimitError);
  }
});

test('huge transition logs round no other term away', () => {
  const lowWeight = -1e30;
  const allLowHmm = createHmm({
    scale: 'log',
    start: [-1, -2],
    transition: [
      [lowWeight, lowWeight],
      [lowWeight, lowWeight],
    ],
    emission: logScores,
  });
  expect(allLowHmm.logLikelihood([[-1, -2]])).toBeCloseTo(Math.log(Math.exp(-2) + Math.exp(-4)), 12);
  expect(
    allLowHmm.posteriors([
      [0, 0],
      [0, -2],
    ])[2],
  ).toBeCloseTo(1 / (1 + Math.exp(-2)), 12);
  const maskedHmm = createHmm({
    scale: 'log',
    start: [0, -2, lowWeight],
    transition: [
      [lowWeight, lowWeight, lowWeight],
      [lowWeight, lowWeight, lowWeight],
      [0, 0, 0],
    ],
    emission: logScores,
  });
  expect(
    maskedHmm.posteriors([
      [0, 0, null],
      [0, -1, 0],
    ])[0],
  ).toBeCloseTo(1 / (1 + Math.exp(-2)), 12);
});

test("posteriorPath has each step's most probable state", () =>
  runPropertyTest(60, (random) => {
    const { spec, observations } = createRandomCase(random, {
      stateCount: 1 + random.nextInt(9),
      stepCount: random.nextInt(1300),
      topology: 'dense',
      hasExtremeScores: false,
    });
    const hmm = createHmm({
      ...spec,
      emission: spec.start.map(() => createArray(5, () => -random.nextInt(3))),
    });
    const symbols = observations.map(() => random.nextInt(5));
    const [rows, stateCount] = [hmm.posteriors(symbols), hmm.states.length];
    const getRow = (step) => rows.subarray(step * stateCount, (step + 1) * stateCount);
    expect(hmm.posteriorPath(symbols).labels()).toEqual(
      symbols.map((_, step) => getRow(step).indexOf(Math.max(...getRow(step)))),
    );
  }));
