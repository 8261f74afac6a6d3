import { expect, test } from 'vitest';
import { formatProbability } from '../../src/io/formats/writers/probability.js';

test.each([
  [Math.log(0.0000999), '0.0000999'],
  [Math.log(2.5) - 400 * Math.LN10, '2.5e-400'],
  [Math.log(9.99999) - 400 * Math.LN10, '1e-399'],
  [-Infinity, '0'],
])('the probability whose log is %d is written %s', (log, text) => {
  expect(formatProbability(log, 4)).toBe(text);
});
