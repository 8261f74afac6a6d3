// One training job that is long enough to be sent to threads.
import { train } from 'viterbi-hmm';
import { trainModelAsync } from 'viterbi-hmm/parallel';

export async function trainDirectAndOnWorkers() {
  const values = new Float64Array(120_000).map(
    (_, step) => 10 * ((step >> 6) % 3) + ((step * step) % 17) / 4,
  );
  const options = { states: 3, maxIterations: 30 };
  return {
    threaded: await trainModelAsync([values], { ...options, threads: 2 }),
    direct: train([values], options),
  };
}
