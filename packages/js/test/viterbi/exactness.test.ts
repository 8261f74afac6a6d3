import { Strategy } from '@viterbi-hmm/core-wasm/contract';
import { describe, expect, test } from 'vitest';
import { createHmm, ImpossibleSequenceError, ObservationError } from '../../src/index.js';
import { captureResult, createHmmWithKernel, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomCase,
  createRandomSource,
  createTinyCase,
  enumeratePaths,
  runPropertyTest,
} from '../support/models.js';

const decodeCase = (hmm, { observations }) => captureResult(() => hmm.decode(observations));
const decodeWithScalarKernel = (testCase) =>
  decodeCase(createHmm(testCase.spec, { engine: 'pure' }), testCase);

describe.each(ENGINES)('on the %s engine', (engine) => {
  test('the path is one that brute force ranks first', () =>
    runPropertyTest(400, (random) => {
      const testCase = createTinyCase(random);
      const paths = enumeratePaths(testCase);
      const decodeCase = () => createHmm(testCase.spec, { engine }).decode(testCase.observations);
      if (paths.length === 0) return expect(decodeCase).toThrow(ImpossibleSequenceError);
      const { path, logProbability } = decodeCase();
      expect(logProbability).toBeCloseTo(paths[0].score, 10);
      expect(paths.find((candidate) => candidate.path.join() === path.join()).score).toBeCloseTo(
        paths[0].score,
        10,
      );
    }));

  test.each([1, 2, 3, 4, 5, 17, 40, 300])('a tie among %i states goes to the lowest', (stateCount) => {
    const ones = createArray(stateCount, () => 1);
    const spec = {
      scale: 'weight',
      start: ones,
      transition: createArray(stateCount, () => ones),
      emission: createArray(stateCount, () => [1]),
    };
    expect(new Set(createHmm(spec, { engine }).decode(new Uint8Array(600)).path)).toEqual(new Set([0]));
  });

  test('the length of a block changes nothing', () =>
    runPropertyTest(150, (random) => {
      const testCase = createRandomCase(random, {
        stateCount: 1 + random.nextInt(12),
        stepCount: 1 + random.nextInt(1500),
      });
      const blockStepCount = random.pickElement([1, 2, 7, 32, 64, 511, 512]);
      expect(decodeCase(createHmmWithKernel(testCase.spec, { engine, blockStepCount }), testCase)).toEqual(
        decodeWithScalarKernel(testCase),
      );
    }));

  test('more blocks than the checkpoint limit change nothing', () =>
    runPropertyTest(12, (random) => {
      const testCase = createRandomCase(random, { stateCount: 4, stepCount: 30_000, family: 'symbols' });
      expect(decodeCase(createHmmWithKernel(testCase.spec, { engine, blockStepCount: 2 }), testCase)).toEqual(
        decodeWithScalarKernel(testCase),
      );
    }));
});

describe('the engines give the same path and the same bits', () => {
  test('around rescaling points', () =>
    runPropertyTest(300, (random) => {
      const stepCount = random.pickElement([1, 2, 1023, 1024, 1025, 2047, 2048, 2049]);
      const testCase = createRandomCase(random, {
        stateCount: 1 + random.nextInt(random.pickElement([5, 20, 70])),
        stepCount,
      });
      expect(decodeCase(createHmm(testCase.spec, { engine: 'wasm' }), testCase)).toEqual(
        decodeWithScalarKernel(testCase),
      );
    }));

  test.each([65_535, 65_536, 65_537, 126_976, 126_977])('around the ends of blocks: %i steps', (stepCount) =>
    runPropertyTest(5, (random) => {
      const testCase = createRandomCase(random, {
        stateCount: 2 + random.nextInt(6),
        stepCount,
        family: 'symbols',
        hasExtremeScores: false,
      });
      expect(decodeCase(createHmm(testCase.spec, { engine: 'wasm' }), testCase)).toEqual(
        decodeWithScalarKernel(testCase),
      );
    }),
  );

  test.each([
    ['TwoStates', 1, 2],
    ['FourStates', 1, 4],
    ['Dense', 1, 70],
    ['PrunedDense', 28, 140],
    ['PrunedBands', 1, 140],
    ['Banded', 1, 70],
    ['Sparse', 1, 70],
    ['SparseEmission', 1, 40],
  ])('with the %s kernel', (name, minStateCount, maxStateCount) =>
    runPropertyTest(100, (random) => {
      const stateCount = minStateCount + random.nextInt(maxStateCount - minStateCount + 1);
      const family = name === 'SparseEmission' ? 'symbols' : undefined;
      const testCase = createRandomCase(random, {
        stateCount,
        stepCount: 1 + random.nextInt(700),
        family,
      });
      expect(decodeCase(createHmmWithKernel(testCase.spec, { strategy: Strategy[name] }), testCase)).toEqual(
        decodeWithScalarKernel(testCase),
      );
    }),
  );

  test('when more models are in use than stay in WebAssembly memory', () => {
    const testCase = createRandomCase(createRandomSource(1), {
      stateCount: 600,
      stepCount: 20,
      topology: 'dense',
      hasExtremeScores: false,
    });
    const expected = decodeWithScalarKernel(testCase);
    const models = createArray(10, () => createHmm(testCase.spec, { engine: 'wasm' }));
    for (const hmm of [...models, ...models]) expect(decodeCase(hmm, testCase)).toEqual(expected);
  });

  test('when a large model makes that memory grow under a small one', () => {
    const random = createRandomSource(2);
    const small = createRandomCase(random, {
      stateCount: 9,
      stepCount: 200,
      topology: 'dense',
      family: 'scores',
    });
    const hmm = createHmm(small.spec, { engine: 'wasm' });
    const before = decodeCase(hmm, small);
    const createWeights = (length) => new Float64Array(length).map(() => random.nextFloat());
    const spec = {
      scale: 'weight',
      start: createWeights(2300),
      transition: createWeights(2300 ** 2),
      emission: createWeights(2300 * 3),
    };
    const large = { spec, observations: createArray(12, () => random.nextInt(3)) };
    expect(decodeCase(createHmm(spec, { engine: 'wasm' }), large)).toEqual(decodeWithScalarKernel(large));
    expect([before, decodeCase(hmm, small)]).toEqual([
      decodeWithScalarKernel(small),
      decodeWithScalarKernel(small),
    ]);
  });

  test('after a rejected sequence has left NaN in the shared arena', () =>
    runPropertyTest(40, (random) => {
      const stateCount = 1 + random.nextInt(40);
      const testCase = createRandomCase(random, { stateCount, stepCount: 9, family: 'scores' });
      const hmm = createHmm(testCase.spec, { engine: 'wasm' });
      const invalidScores = new Float64Array(stateCount * 30).fill(
        random.pickElement([NaN, Infinity]),
        stateCount * random.pickElement([2, 9]),
      );
      expect(() => hmm.decode(invalidScores)).toThrow(ObservationError);
      expect(decodeCase(hmm, testCase)).toEqual(decodeWithScalarKernel(testCase));
    }));
});
