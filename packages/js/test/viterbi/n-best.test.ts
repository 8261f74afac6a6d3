import { describe, expect, test } from 'vitest';
import { createHmm, ImpossibleSequenceError } from '../../src/index.js';
import { captureResult, ENGINES } from '../support/engines.js';
import {
  createRandomCase,
  createTinyCase,
  enumeratePaths,
  indexedWeatherModel,
  lateEvidence,
  runPropertyTest,
} from '../support/models.js';

describe.each(ENGINES)('nBest on the %s engine', (engine) => {
  test('lists the three best weather paths', () => {
    const decodings = createHmm(indexedWeatherModel, { engine }).nBest([0, 1, 2], 3);
    expect(decodings.map(({ path }) => path.join(''))).toEqual(['100', '110', '000']);
    expect(decodings.map(({ logProbability }) => Math.exp(logProbability))).toEqual(
      [0.01344, 0.00864, 0.00588].map((probability) => expect.closeTo(probability, 12)),
    );
  });

  test('agrees with brute force', () =>
    runPropertyTest(300, (random) => {
      const testCase = createTinyCase(random);
      const paths = enumeratePaths(testCase);
      const hmm = createHmm(testCase.spec, { engine });
      const k = random.pickElement([1, 2, 5, 30, Infinity]);
      if (paths.length === 0)
        return expect(() => hmm.nBest(testCase.observations, k)).toThrow(ImpossibleSequenceError);
      const decodings = hmm.nBest(testCase.observations, k);
      const scoresByPath = new Map(paths.map(({ path, score }) => [path.join(), score]));
      expect(new Set(decodings.map(({ path }) => path.join())).size).toBe(Math.min(k, paths.length));
      const errors = decodings.flatMap(({ path, logProbability }, rank) => [
        logProbability - paths[rank].score,
        logProbability - scoresByPath.get(path.join()),
      ]);
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-9);
    }));

  test('takes any k where few paths exist', () => {
    expect(createHmm(lateEvidence, { engine }).nBest(new Uint8Array(30), Infinity)).toHaveLength(2);
  });

  test("starts with decode's result", () =>
    runPropertyTest(60, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 1 + random.nextInt(9),
        stepCount: random.nextInt(1200),
      });
      const hmm = createHmm(spec, { engine });
      expect(captureResult(() => hmm.nBest(observations, 3)[0])).toEqual(
        captureResult(() => hmm.decode(observations)),
      );
    }));
});
