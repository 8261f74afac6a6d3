import { expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { lateEvidence, weather } from '../support/models.js';

test('scorePath takes labels or indices', () => {
  const hmm = createHmm(weather);
  const days = ['walk', 'shop', 'clean'];
  expect(Math.exp(hmm.scorePath(days, ['Sunny', 'Sunny', 'Rainy']))).toBeCloseTo(0.00864, 12);
  expect(Math.exp(hmm.scorePath(days, Uint8Array.of(0, 0, 0)))).toBeCloseTo(0.00588, 12);
  expect(createHmm(lateEvidence).scorePath([0, 0], [0, 1])).toBe(-Infinity);
  expect(() => hmm.scorePath(days, ['Sunny'])).toThrow('each of 3 steps');
  expect(() => hmm.scorePath(days, ['Sunny', 'Foggy', 'Rainy'])).toThrow(
    'path[1] must be a state label; received "Foggy"',
  );
});
