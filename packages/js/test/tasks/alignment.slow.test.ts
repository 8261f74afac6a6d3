import { expect, test } from 'vitest';
import { forcedAlign } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { createRandomSource } from '../support/models.js';
import { alignWithFullTrellis, createSpeechCase } from './speech.js';

test('an unrelated transcript, which needs a longer checkpoint interval, equals the reference alignment', () => {
  const { rows, tokens } = createSpeechCase(createRandomSource(1), {
    frameCount: 26_000,
    tokenCount: 7000,
    classCount: 12,
    errorRate: 1,
  });
  const expected = alignWithFullTrellis(rows, tokens, 0);
  for (const engine of ENGINES) {
    const { path, logProbability } = forcedAlign(rows, tokens, { blank: 0, engine });
    expect([path.join() === expected.path.join(), logProbability]).toEqual([true, expected.logProbability]);
  }
});
