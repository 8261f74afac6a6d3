import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const LIBRARY = new URL('../../dist/index.js', import.meta.url).href;

test.each([
  ['symbols', "index % 3 ? 'A' : 'C'", '{ states: 2, restarts: 1, maxIterations: 1 }'],
  ['numbers', '[index % 7]', '{ states: 2, restarts: 1, maxIterations: 1, dimensions: 1 }'],
])('train holds two million sequences of %s in under 100 bytes each', (_, sequence, options) => {
  const script = `
    import { train } from '${LIBRARY}';
    function* generateSequences() { for (let index = 0; index < 2e6; index++) yield ${sequence}; }
    function measureBytes() { gc(); const { heapUsed, arrayBuffers } = process.memoryUsage(); return heapUsed + arrayBuffers; }
    const baseline = measureBytes();
    let peak = 0;
    train(generateSequences(), { ...${options}, onProgress() { peak = Math.max(peak, measureBytes() - baseline); } });
    console.log(peak / 2e6);`;
  const flags = ['--expose-gc', '--max-old-space-size=100', '--input-type=module', '--eval', script];
  const bytesPerSequence = Number(execFileSync(process.execPath, flags, { encoding: 'utf8' }));
  expect(bytesPerSequence).toBeGreaterThan(4);
  expect(bytesPerSequence).toBeLessThan(100);
});
