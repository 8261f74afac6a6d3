import { UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import { describe, expect, test, vi } from 'vitest';
import { createHmm } from '../../src/index.js';
import { computeBoundedLogLikelihood } from '../../src/inference/forward-backward/bounds.js';
import { ScalarForwardBackwardKernel } from '../../src/kernels/scalar/forward-backward.js';
import { WasmForwardBackwardKernel } from '../../src/kernels/wasm/forward-backward.js';
import { runReferenceForwardBackward } from '../support/log-domain.js';
import { createArray, logScores, runPropertyTest } from '../support/models.js';

/** A left-to-right model, and scores that favor each of `favoredStates` by `margin` for `runLength` steps. */
function createLeftToRightCase(stateCount, favoredStates, runLength, margin, random) {
  const getWeight = (source, target) => (target === source ? -0.1 : target === source + 1 ? -2 : -Infinity);
  const spec = {
    scale: 'log',
    start: createArray(stateCount, (state) => (state ? -Infinity : 0)),
    transition: createArray(stateCount, (source) =>
      createArray(stateCount, (target) => getWeight(source, target)),
    ),
    end: createArray(stateCount, () => -random.nextFloat()),
    emission: logScores,
  };
  const createRow = (favoredState) =>
    createArray(stateCount, (state) => -random.nextFloat() - (state === favoredState ? 0 : margin));
  return { spec, scores: favoredStates.flatMap((state) => createArray(runLength, () => createRow(state))) };
}

function createDisconnectedSpec(start, end = start.map(() => 0)) {
  const transition = start.map((_, source) => start.map((_, target) => (source === target ? 0 : -Infinity)));
  return { scale: 'log', start, transition, end, emission: logScores };
}

describe.each([
  ['wasm', WasmForwardBackwardKernel],
  ['pure', ScalarForwardBackwardKernel],
])('with states that underflow, the %s engine', (engine, Kernel) => {
  /** Returns the underflow policy of the last forward pass. */
  function expectReferenceResults({ spec, scores }) {
    using runForward = vi.spyOn(Kernel.prototype, 'runForward');
    const hmm = createHmm(spec, { engine });
    const expected = runReferenceForwardBackward(spec, scores);
    expect(hmm.logLikelihood(scores)).toBeCloseTo(expected.logLikelihood, 7);
    const errors = hmm.posteriors(scores).map((value, index) => Math.abs(value - expected.posteriors[index]));
    expect(Math.max(...errors)).toBeLessThan(1e-8);
    return runForward.mock.lastCall?.[2];
  }

  test('flushes them to zero if they never become probable again', () =>
    runPropertyTest(20, (random) => {
      const stateCount = 2 + random.nextInt(12);
      const allStates = createArray(stateCount, (state) => state);
      const testCase = createLeftToRightCase(
        stateCount,
        allStates,
        60,
        random.pickElement([20, 60, 900]),
        random,
      );
      expect(expectReferenceResults(testCase)).toBe(UnderflowPolicy.FlushToZero);
    }));

  test('is accurate if they recover to near the most probable state', () =>
    runPropertyTest(150, (random) => {
      const stateCount = 2 + random.nextInt(11);
      const favoredStates = createArray(2 + random.nextInt(6), () => random.nextInt(stateCount));
      const runLength = 10 + random.nextInt(40);
      const margin = (200 + 900 * random.nextFloat()) / runLength;
      expectReferenceResults(createLeftToRightCase(stateCount, favoredStates, runLength, margin, random));
    }));

  test('returns a posterior as 0 only if it is below the documented bound', async () => {
    const spec = createDisconnectedSpec([0, 0, 0, 0]);
    const hmm = createHmm(spec, { engine });
    let maxFlushedPosterior = 0;
    await runPropertyTest(600, (random) => {
      // State 1 underflows and partly recovers. State 3 makes the two bounding passes rescale at different steps.
      const [loss, gain] = [625 + 15 * random.nextFloat(), 555 + 5 * random.nextFloat()];
      const recovery = loss - 20 - 130 * random.nextFloat();
      const drift = 55 + 14 * random.nextFloat();
      const scores = [
        [0, 0, -900, -900],
        [0, 0, 0, 0],
        [-gain, -gain, -gain, 0],
        [0, 0, 0, -900],
        [-drift, -drift, 0, 0],
        [0, -loss, -50, -50],
        [0, 0, 0, 0],
        ...createArray(2, () => [-recovery / 2, 0, -recovery, -recovery]),
        ...createArray(8, () => [0, 0, -1, -1]),
      ];
      const expected = runReferenceForwardBackward(spec, scores).posteriors[1];
      if (hmm.posteriors(scores)[1] > 0) return;
      expect(expected).toBeLessThan(scores.length * 4 * 3e-30);
      maxFlushedPosterior = Math.max(maxFlushedPosterior, expected);
    });
    expect(maxFlushedPosterior).toBeGreaterThan(1e-60);
  });

  // Each case rounds both bounds to the same number, and only one guard detects it.
  const [zeros, huge, hugeNegative] = [0, 1e30, -1e30].map((score) => [score, score]);
  test.each([
    ['a huge negative score', { lastRows: [hugeNegative] }],
    ['huge scores that cancel', { lastRows: [huge, hugeNegative] }],
    ['huge start weights that cancel', { start: huge, lastRows: [hugeNegative] }],
    ['huge end weights that cancel', { end: huge, lastRows: [hugeNegative] }],
  ])('keeps a state that recovers, despite %s', (_, { start = zeros, end = zeros, lastRows }) => {
    const scores = [...createArray(40, () => [0, -30]), ...createArray(80, () => [-30, 0]), ...lastRows];
    expect(createHmm(createDisconnectedSpec(start, end), { engine }).posteriors(scores)[1]).toBeCloseTo(
      1,
      12,
    );
  });
});

test('an error without a position propagates from a bounding pass', () => {
  const throwError = () => {
    throw new RangeError('Out of memory');
  };
  expect(() => computeBoundedLogLikelihood({ model: {} }, throwError)).toThrow('Out of memory');
});
