import Benchmark from 'benchmark';

export interface Timing {
  /** The minimum over samples, as for the peers, because other load on the machine can only add time. */
  seconds: number;
  /** The half-width of the 95% confidence interval of the samples' mean, relative to that mean. */
  margin: number;
}

/** `--smoke` checks that every suite runs. Its inputs are too short for meaningful timings. */
export const SMOKE = process.argv.includes('--smoke');
export const SCALE = SMOKE ? 0.002 : 1;

const OPTIONS = SMOKE
  ? { maxTime: 0, minTime: 1e-4, minSamples: 2 }
  : { maxTime: 0.25, minTime: 0.02, minSamples: 5 };
const WARM_UP_MS = SMOKE ? 0 : 150;

/** Measures the time of one call, after a warm-up. */
export function measureTime(run: () => unknown): Timing {
  const deadline = performance.now() + WARM_UP_MS;
  do run();
  while (performance.now() < deadline);
  return getTiming(new Benchmark(() => run(), OPTIONS).run());
}

export async function measureTimeAsync(run: () => Promise<unknown>): Promise<Timing> {
  await run();
  await run();
  return new Promise((resolve, reject) => {
    const runDeferred = (deferred: Benchmark.Deferred): unknown =>
      run().then(() => deferred.resolve(), reject);
    const benchmark = new Benchmark(runDeferred, { ...OPTIONS, defer: true });
    benchmark.on('complete', () => resolve(getTiming(benchmark))).run();
  });
}

export function measureOnce(run: () => unknown): number {
  const start = performance.now();
  run();
  return (performance.now() - start) / 1000;
}

function getTiming({ error, stats }: Benchmark): Timing {
  if (error) throw error;
  return { seconds: Math.min(...stats.sample), margin: stats.rme / 100 };
}

/** Measures two functions in the order ABBA and keeps the minimum of each, so that drift favors neither. */
export function measureInterleaved(first: () => unknown, second: () => unknown): [Timing, Timing] {
  const [a, b, c, d] = [first, second, second, first].map(measureTime);
  return [selectFaster(a, d), selectFaster(b, c)];
}

export function selectFaster(a: Timing, b: Timing): Timing {
  return a.seconds < b.seconds ? a : b;
}
