import { expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { ALTERNATING_SPEC } from './support.js';

test('the memory of decode beside its input and its path does not grow with the steps', () => {
  const hmm = createHmm({ ...ALTERNATING_SPEC, emission: [0.9, 0.1, 0.2, 0.8] });
  /** The bytes of arrays that are allocated, and not yet collected, when `decode` reads its last step. */
  function measureWorkingBytes(stepCount) {
    const observations = Array.from({ length: stepCount }, (_, step) => Number(step % 30 > 20));
    let peakBytes = 0;
    Object.defineProperty(observations, stepCount - 1, {
      get() {
        peakBytes = process.memoryUsage().arrayBuffers;
        return 0;
      },
    });
    const initialBytes = process.memoryUsage().arrayBuffers;
    const { path } = hmm.decode(observations);
    expect(peakBytes).toBeGreaterThan(0);
    return peakBytes - initialBytes - path.byteLength;
  }
  measureWorkingBytes(100_000);
  // A path of this model's 302 trellis states would take 2 bytes for each step.
  expect(measureWorkingBytes(1_000_000)).toBeLessThan(500_000);
});
