import type { Path } from '../../core/arrays.js';
import { createCategoricalSampler, type Random } from '../../math/random.js';
import { computeLogDistribution, type Durations } from './distributions.js';

/**
 * Repeats each state of `embeddedPath` for a random duration, or for one step if it follows itself.
 * @param embeddedPath A sample from `start` and `transition` alone.
 * @returns A path of the same length, whose last run is truncated.
 */
export function sampleRuns(
  embeddedPath: Path,
  { type, min, max, parameters }: Durations,
  random: Random,
): Path {
  const samplers = min.map((minDuration, state) => {
    if (!type) return () => minDuration;
    const { masses } = computeLogDistribution(type, parameters[state], minDuration, max[state]);
    const sampleIndex = createCategoricalSampler(masses, random);
    return () => sampleIndex() + 1;
  });
  const path = embeddedPath.slice();
  for (let index = 0, step = 0; step < path.length; index++) {
    const state = embeddedPath[index];
    const stepCount = state === embeddedPath[index - 1] ? 1 : samplers[state]();
    path.fill(state, step, step + stepCount);
    step += stepCount;
  }
  return path;
}
