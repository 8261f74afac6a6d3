// The candidate lattice kernels against the scalar kernel. Each test also checks that the lattice, and not its
// fallback, produced the result.
import { Strategy } from '@viterbi-hmm/core-wasm/contract';
import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { captureResult, countLatticeSteps, createHmmWithKernel } from '../support/engines.js';
import { createArray, createRandomCase, logScores, runPropertyTest } from '../support/models.js';

/** The quantization unit, in nats, of a model with a zero transition. */
const UNIT = 2 ** -17;

function drawDenseCase(random, stateCount, stepCount, drawWeight) {
  const drawRows = (rowCount, length) => createArray(rowCount, () => createArray(length, drawWeight));
  const spec = {
    scale: 'log',
    start: createArray(stateCount, drawWeight),
    transition: drawRows(stateCount, stateCount),
  };
  return random.nextFloat() < 0.5
    ? { spec: { ...spec, emission: logScores }, observations: drawRows(stepCount, stateCount) }
    : {
        spec: { ...spec, emission: drawRows(stateCount, 6) },
        observations: createArray(stepCount, () => random.nextInt(6)),
      };
}

/**
 * Two states that only stay for `stepCount` steps, and then both lead to a third. Each weight of one rounds up by 0.49
 * units, and each of the other rounds down as much, so the quantized scores differ by 1.96 units a step.
 * The exact scores differ by `advantage`, in favor of the state that is rounded down.
 */
function createOppositeRoundingCase(random, stateCount, stepCount, advantage) {
  const firstState = random.nextInt(stateCount);
  const [raised, lowered] = random
    .pickElement([
      [0, 1],
      [1, 0],
    ])
    .map((offset) => (firstState + offset) % stateCount);
  // Nothing reaches `rowMaxState`. Its emission score of 0 is each row's maximum, which quantization subtracts.
  const [mergeState, rowMaxState] = [2, 3].map((offset) => (firstState + offset) % stateCount);
  const createRow = (entries) => Object.assign(new Array(stateCount).fill(null), entries);
  const units = random.nextInt(1000);
  const weights = { [raised]: -(units + 0.49) * UNIT, [lowered]: -(units + 0.51) * UNIT };
  const transition = createArray(stateCount, (state) =>
    createRow(
      state in weights
        ? { [state]: weights[state], [mergeState]: 0 }
        : state === mergeState
          ? { [state]: 0 }
          : {},
    ),
  );
  const start = createRow({ [raised]: 0, [lowered]: 0.04 * stepCount * UNIT + advantage });
  const observations = [
    createRow({ [raised]: 0, [lowered]: 0 }),
    ...createArray(stepCount, () => createRow({ ...weights, [rowMaxState]: 0 })),
    ...createArray(1 + random.nextInt(3), () => createRow({ [mergeState]: 0 })),
  ];
  return { spec: { scale: 'log', start, transition, emission: logScores }, observations, raised, lowered };
}

describe.each(['Lattice', 'PrunedLattice'])('the %s kernel gives the same path and bits', (name) => {
  const strategy = Strategy[name];

  /** Returns the number of steps taken on the lattice. */
  function compareWithScalarKernel({ spec, observations }, blockStepCount = Infinity) {
    const expected = captureResult(() => createHmm(spec, { engine: 'pure' }).decode(observations));
    const hmm = createHmmWithKernel(spec, { strategy, blockStepCount });
    return countLatticeSteps(() => expect(captureResult(() => hmm.decode(observations))).toEqual(expected));
  }

  /** Runs `createCase` on `runCount` seeds, and returns the share of the steps taken on the lattice. */
  async function measureLatticeShare(runCount, createCase) {
    let latticeStepCount = 0;
    let stepCount = 0;
    await runPropertyTest(runCount, (random) => {
      const testCase = createCase(random);
      stepCount += testCase.observations.length;
      latticeStepCount += compareWithScalarKernel(testCase, random.pickElement([300, Infinity]));
    });
    return latticeStepCount / stepCount;
  }

  test('when rounding errors add up to the edge of the margin', () =>
    runPropertyTest(30, (random) => {
      const stepCount = random.pickElement([100, 500, 1020]);
      const advantage = random.pickElement([-1e-9, 1e-9]);
      const testCase = createOppositeRoundingCase(
        random,
        random.pickElement([32, 64, 72]),
        stepCount,
        advantage,
      );
      // A window of scores has at most 2¹⁴ elements, so longer cases use a symbol for each distinct row.
      const symbolCase = convertToSymbols(testCase);
      expect(compareWithScalarKernel(symbolCase)).toBe(testCase.observations.length - 1);
      compareWithScalarKernel(testCase);
      expect(createHmm(symbolCase.spec).decode(symbolCase.observations).path[0]).toBe(
        advantage > 0 ? testCase.lowered : testCase.raised,
      );
    }));

  test('on exact ties, and on near ties that quantization cannot order', async () => {
    const share = await measureLatticeShare(60, (random) => {
      const jitter = random.pickElement([0, 1e-12, 1e-7, 1e-5]);
      const drawWeight = () => -random.nextInt(64) / 16 + jitter * random.nextFloat();
      return drawDenseCase(random, 5 + random.nextInt(random.pickElement([4, 30, 70])), 1200, drawWeight);
    });
    expect(share).toBeGreaterThan(0.6);
  });

  test('on weights far outside the quantized range', async () => {
    const share = await measureLatticeShare(40, (random) => {
      const outlier = random.pickElement([-60, -130, -520, -4100, -1e6, -1e300, null]);
      const outlierShare = random.pickElement([0.02, 0.3]);
      const offset = random.pickElement([0, 900, -900]);
      const drawWeight = () =>
        random.nextFloat() < outlierShare ? outlier : offset - 5 * random.nextFloat();
      return drawDenseCase(random, 5 + random.nextInt(70), 700, drawWeight);
    });
    expect(share).toBeGreaterThan(0.3);
  });

  test('on random topologies, with windows that fall back', async () => {
    const share = await measureLatticeShare(100, (random) =>
      createRandomCase(random, {
        stateCount: 5 + random.nextInt(random.pickElement([12, 100])),
        stepCount: 1 + random.nextInt(1500),
        family: random.pickElement(['symbols', 'scores']),
      }),
    );
    expect(share).toBeGreaterThan(0.1);
    expect(share).toBeLessThan(0.9);
  });

  test('in a stream, whose chunks alternate between the lattice and its fallback', () =>
    runPropertyTest(20, (random) => {
      const { spec, observations } = drawDenseCase(
        random,
        8 + random.nextInt(60),
        2500,
        () => -3 * random.nextFloat(),
      );
      const actual = createHmmWithKernel(spec, { strategy }).stream();
      const expected = createHmm(spec, { engine: 'pure' }).stream();
      const latticeStepCount = countLatticeSteps(() => {
        for (let start = 0, index = 0; start < observations.length; index++) {
          const chunk = observations.slice(
            start,
            start + (index % 2 ? 1 + random.nextInt(40) : 200 + random.nextInt(900)),
          );
          expect(actual.push(chunk)).toEqual(expected.push(chunk));
          start += chunk.length;
        }
      });
      expect(actual.save()).toEqual(expected.save());
      expect(latticeStepCount).toBeGreaterThan(1000);
    }));
});

// The last state's sources start near the end of a row, and the first state's make every column as long as a row.
test('a band with a reset state ignores what posteriors left in memory', () =>
  runPropertyTest(4, (random) => {
    const stateCount = 84;
    const drawWeight = () => -3 * random.nextFloat();
    const hasEdge = (source, target) =>
      target === 0 || Math.abs(source - target) <= (target === stateCount - 1 ? 1 : 10);
    const spec = {
      scale: 'log',
      start: createArray(stateCount, drawWeight),
      transition: createArray(stateCount, (source) =>
        createArray(stateCount, (target) => (hasEdge(source, target) ? drawWeight() : null)),
      ),
      emission: createArray(stateCount, () => createArray(6, drawWeight)),
    };
    const observations = new Uint8Array(20_000).map(() => random.nextInt(6));
    const prefix = observations.subarray(0, 1000);
    const hmm = createHmmWithKernel(spec, { strategy: Strategy.Lattice });
    createHmm(spec).posteriors(observations);
    const expected = createHmm(spec, { engine: 'pure' }).decode(prefix);
    expect(countLatticeSteps(() => expect(hmm.decode(prefix)).toEqual(expected))).toBe(999);
  }));

function convertToSymbols({ spec, observations }) {
  const keys = observations.map(String);
  const distinctKeys = [...new Set(keys)];
  const emission = spec.start.map((_, state) =>
    distinctKeys.map((key) => observations[keys.indexOf(key)][state]),
  );
  return { spec: { ...spec, emission }, observations: keys.map((key) => distinctKeys.indexOf(key)) };
}
