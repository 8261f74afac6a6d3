import { expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { createArray } from '../support/models.js';

test.each(ENGINES)('steps × states above 2³¹, in bounded memory, on %s', (engine) => {
  // Two cycles that never merge, of which the last symbol selects the second.
  const cycleLength = 2048;
  const stepCount = 2 ** 31 / (2 * cycleLength) + 100;
  const sources = createArray(2 * cycleLength, (state) => state);
  const transition = {
    type: 'sparse',
    from: sources,
    to: sources.map((state) => state - (state % cycleLength) + ((state + 1) % cycleLength)),
    values: sources.map(() => 1),
  };
  const spec = {
    scale: 'weight',
    start: sources.map((state) => Number(state % cycleLength === 0)),
    transition,
    emission: sources.map((state) => [1, state < cycleLength ? 0.5 : 1]),
  };
  const initialRss = process.memoryUsage().rss;
  const { path } = createHmm(spec, { engine }).decode(new Uint8Array(stepCount).fill(1, -1));
  expect(path.findIndex((state, step) => state !== cycleLength + (step % cycleLength))).toBe(-1);
  expect(process.memoryUsage().rss - initialRss).toBeLessThan(200e6);
});
