// Model files, streams and filters saved by release ae12638 must open in every later release.
import { describe, expect, test, vi } from 'vitest';
import { createHmm, stringifyModel } from '../../src/index.js';
import { ExtendedRangePass } from '../../src/inference/forward-backward/extended-range.js';
import { ENGINES } from '../support/engines.js';
import records from './ae12638/snapshots.json';
import { resumeSnapshot } from './results.js';

describe.each(records)('saved by ae12638: $name', ({ modelFile, remainder, snapshots }) => {
  const spec = JSON.parse(modelFile);

  test('the model file keeps every field when it is written again', () =>
    expect(JSON.parse(stringifyModel(spec))).toEqual({ ...spec, version: expect.any(Number) }));

  describe.each(ENGINES)('on the %s engine', (engine) => {
    test.each(snapshots)('$method %# resumes to the same results', ({ method, saved, expected }) => {
      const resumeSaved = () => resumeSnapshot(createHmm(spec, { engine }), { method, saved, remainder });
      // That release ran in the log domain where a filter now has an exponent for each state. Nothing else changes a bit.
      using loadLogPredictions = vi.spyOn(ExtendedRangePass.prototype, 'loadLogPredictions');
      const results = resumeSaved();
      if (!loadLogPredictions.mock.results.some(({ value }) => value))
        return expect(results).toEqual(expected);
      expect(results).toEqual({
        output: expected.output.map((value) => expect.closeTo(value, 13)),
        position: expected.position,
        logLikelihood: expect.closeTo(expected.logLikelihood, 10),
      });
      loadLogPredictions.mockReturnValue(false);
      expect(resumeSaved()).toEqual(expected);
    });
  });
});

test('the fixtures cover each state that the saved format can hold', () => {
  const savedStates = records.flatMap(({ snapshots }) => snapshots.map(({ saved }) => saved));
  const fields = ['pending', 'moves', 'maxLag', 'forced', 'offset', 'halfCharacter', 'inLogs', 'logScale'];
  const isSet = (value) => Boolean(value?.length ?? value);
  expect(fields.filter((field) => !savedStates.some((saved) => isSet(saved[field])))).toEqual([]);
});
