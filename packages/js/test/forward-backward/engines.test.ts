import { ForwardBackwardStrategy } from '@viterbi-hmm/core-wasm/contract';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';
import { WasmForwardBackwardKernel } from '../../src/kernels/wasm/forward-backward.js';
import { ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomCase,
  createRandomSource,
  logScores,
  runPropertyTest,
} from '../support/models.js';

const STRATEGIES = [
  ['RegisterResident', (random) => 2 + random.nextInt(7)],
  ['Dense', (random) => 1 + random.nextInt(random.pickElement([20, 70]))],
  ['Banded', (random) => 1 + random.nextInt(70)],
  ['Sparse', (random) => 1 + random.nextInt(40)],
  ['LeftToRight', (random) => 1 + random.nextInt(24)],
];

/** Returns the result of `run`, or the message of a library error. */
function captureOutcome(run) {
  try {
    return run();
  } catch (error) {
    if (!/Error$/.test(error.name) || ['Error', 'TypeError', 'RuntimeError'].includes(error.name))
      throw error;
    return error.message;
  }
}

const encodeBytes = (array) => Buffer.from(array.buffer).toString('latin1');

/** Keeps the transitions from state i to i up to i + `maxJump`. */
const restrictToLeftToRight = (transition, maxJump) =>
  transition.map((row, source) =>
    row.map((weight, target) => (target >= source && target <= source + maxJump ? weight : null)),
  );

describe.each(STRATEGIES)('the %s kernel', (name, drawStateCount) => {
  beforeEach(() => {
    const { prototype } = WasmForwardBackwardKernel;
    const { createKernel } = prototype;
    prototype.createKernel = function (...parameters) {
      this.strategy = ForwardBackwardStrategy[name];
      createKernel.apply(this, parameters);
    };
    return () => Object.assign(prototype, { createKernel });
  });

  test('gives the bits of the pure engine', () =>
    runPropertyTest(120, (random) => {
      const stepCount = random.pickElement([1, 2, 9, 70, 300, 1100]);
      const { spec, observations } = createRandomCase(random, {
        stateCount: drawStateCount(random),
        stepCount,
      });
      if (name === 'LeftToRight')
        spec.transition = restrictToLeftToRight(spec.transition, 1 + random.nextInt(2));
      const [wasm, pure] = ['wasm', 'pure'].map((engine) => [
        captureOutcome(() => createHmm(spec, { engine }).logLikelihood(observations)),
        captureOutcome(() => encodeBytes(createHmm(spec, { engine }).posteriors(observations))),
        captureOutcome(() =>
          JSON.stringify(train([observations], { model: spec, maxIterations: 1, engine })),
        ),
      ]);
      expect(wasm.map((result, index) => result === pure[index])).toEqual([true, true, true]);
    }));

  test('keeps a state that underflows and then becomes the most probable', () =>
    runPropertyTest(40, (random) => {
      // No state can be left, so each one's likelihood is a plain sum.
      const stateCount = Math.max(drawStateCount(random), 2);
      const favoredState = random.nextInt(stateCount);
      const [loss, halfStepCount] = random.pickElement([
        [1, 1500],
        [7, 300],
        [90, 40],
        [800, 3],
      ]);
      const createRow = (favoredScore, otherScore) =>
        createArray(stateCount, (state) => (state === favoredState ? favoredScore : otherScore));
      const rows = [createRow(-loss, 0), createRow(0, -loss), createRow(0, -1)];
      const indices = [...createArray(halfStepCount, () => 0), ...createArray(halfStepCount, () => 1), 2];
      const usesSymbols = random.nextFloat() < 0.5;
      const spec = {
        scale: 'log',
        start: createRow(0, 0),
        transition: createArray(stateCount, (source) =>
          createArray(stateCount, (target) => (source === target ? 0 : null)),
        ),
        emission: usesSymbols
          ? createArray(stateCount, (state) => rows.map((scores) => scores[state]))
          : logScores,
      };
      const observations = usesSymbols ? indices : indices.map((index) => rows[index]);
      const total = 1 + (stateCount - 1) / Math.E;
      expect(createHmm(spec, { engine: 'wasm' }).logLikelihood(observations)).toBeCloseTo(
        Math.log(total) - loss * halfStepCount,
        8,
      );
      expect(
        createHmm(spec, { engine: 'wasm' }).posteriors(observations)[
          halfStepCount * stateCount + favoredState
        ],
      ).toBeCloseTo(1 / total, 9);
    }));
});

test('both engines give Gaussian scores the same bits', () =>
  runPropertyTest(100, (random) => {
    const [stateCount, dimensions] = [1 + random.nextInt(9), random.pickElement([1, 1, 2, 3, 6, 13])];
    const createRows = (createValue) => createArray(stateCount, () => createArray(dimensions, createValue));
    const covarianceFields = random.pickElement([
      { variances: createRows(() => 0.1 + random.nextFloat()) },
      {
        covariances: createRows((row) =>
          createArray(dimensions, (column) => (row === column ? 1 + random.nextFloat() : 0.3)),
        ),
      },
    ]);
    const ones = createArray(stateCount, () => 1);
    const spec = {
      scale: 'weight',
      start: ones,
      transition: ones.map(() => ones),
      emission: { type: 'gaussian', means: createRows(() => 4 * random.nextFloat()), ...covarianceFields },
    };
    const values = Float64Array.from(sample(spec, random.pickElement([1, 7, 1030])).observations.flat());
    if (random.nextFloat() < 0.5) values[random.nextInt(values.length)] = NaN;
    const [wasm, pure] = ['wasm', 'pure'].map((engine) => createHmm(spec, { engine }));
    expect(wasm.decode(values)).toEqual(pure.decode(values));
    expect(encodeBytes(wasm.posteriors(values)) === encodeBytes(pure.posteriors(values))).toBe(true);
  }));

test.each([
  ['symbols', 4400],
  ['scores', 2300],
])(
  'both engines give the same posteriors for more rows of %s than WebAssembly retains',
  (family, stepCount) => {
    const stateCount = 1001;
    const random = createRandomSource(1);
    const states = createArray(stateCount, (state) => state);
    const createWeights = (length) => createArray(length, () => 0.5 + random.nextFloat());
    const spec = {
      scale: 'weight',
      start: createWeights(stateCount),
      transition: {
        type: 'sparse',
        from: [...states, ...states],
        to: [...states, ...states.map((state) => (state + 37) % stateCount)],
        values: createWeights(2 * stateCount),
      },
      emission:
        family === 'symbols'
          ? states.map(() => createWeights(3))
          : { ...logScores, columns: states.map((state) => state % 3) },
    };
    const observations = createArray(stepCount, () =>
      family === 'symbols' ? random.nextInt(3) : createWeights(3),
    );
    using selectWindowRows = vi.spyOn(WasmForwardBackwardKernel.prototype, 'selectWindowRows');
    const [wasm, pure] = ENGINES.map((engine) =>
      Buffer.from(createHmm(spec, { engine }).posteriors(observations).buffer),
    );
    expect(wasm.equals(pure)).toBe(true);
    const retainedFraction =
      selectWindowRows.mock.results.filter(({ value }) => value).length / selectWindowRows.mock.calls.length;
    expect(retainedFraction).toBeGreaterThan(0.8);
    expect(retainedFraction).toBeLessThan(0.98);
  },
);
