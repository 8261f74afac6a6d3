// Compares results with those of established decoders.
import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { CASES_DIRECTORY, listReferenceCases, readReferenceCase } from '../support/reference-cases.js';

const fileNames = listReferenceCases();
/** These have several optimal paths, so the path is checked only by its score. */
const CASES_WITH_TIES = ['eisner-ice-cream.json', 'pyin-trumpet.json', 'crepe-smoothing.json'];
const computeRelativeError = (actual, expected) => Math.abs(actual / expected - 1);

describe.runIf(CASES_DIRECTORY).each(ENGINES)('reference cases on the %s engine', (engine) => {
  test('are all present', () => expect(fileNames.length).toBeGreaterThanOrEqual(19));

  test.each(fileNames)('%s', (name) => {
    const { model, sequences, inputs } = readReferenceCase(name);
    const hmm = createHmm(model, { engine });
    hmm.decodeBatch(inputs).forEach(({ path, logProbability }, index) => {
      const expected = sequences[index];
      if (!CASES_WITH_TIES.includes(name)) expect([...path]).toEqual(expected.path);
      expect(computeRelativeError(logProbability, expected.logProbability)).toBeLessThan(1e-9);
      expect(computeRelativeError(hmm.scorePath(inputs[index], path), expected.logProbability)).toBeLessThan(
        1e-9,
      );
      if (expected.logLikelihood === undefined) return;
      expect(computeRelativeError(hmm.logLikelihood(inputs[index]), expected.logLikelihood)).toBeLessThan(
        1e-9,
      );
    });
  });
});
