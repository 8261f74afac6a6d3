import type { BenchmarkResult } from '../decoding/benchmark.js';
import { createElement, formatCount } from './dom.js';

export function renderBenchmark({
  stepCount,
  sequenceCount,
  results,
  isIdentical,
  fallbackReason,
}: BenchmarkResult): Element[] {
  const speeds = results.map(({ stepsPerSecond }) => stepsPerSecond);
  const bars = results.map(({ engine, stepsPerSecond }) => {
    const bar = createElement('div', { class: 'bar' });
    bar.style.width = `${(100 * stepsPerSecond) / Math.max(...speeds)}%`;
    const speed = `${(stepsPerSecond / 1e6).toLocaleString('en-US', { maximumSignificantDigits: 3 })} million steps per second`;
    const name = engine === 'wasm' ? 'WebAssembly' : 'TypeScript';
    return createElement(
      'div',
      { class: 'engine' },
      createElement(
        'div',
        { class: 'engine-label' },
        createElement('span', {}, name),
        createElement('span', {}, speed),
      ),
      bar,
    );
  });
  const workload = `${sequenceCount > 1 ? `${formatCount(sequenceCount)} sequences of ` : ''}${formatCount(stepCount)} sampled steps`;
  const summary =
    fallbackReason ??
    `${(speeds[0] / speeds[1]).toFixed(1)}× the speed over ${workload}, with ${isIdentical ? 'the same' : 'a different'} path and score.`;
  return [...bars, createElement('p', { class: 'note' }, summary)];
}
