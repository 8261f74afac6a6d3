// Hidden semi-Markov models from their definition, by enumeration of all segmentations.
import { createArray } from '../support/models.js';

export const sumNumbers = (values) => values.reduce((sum, value) => sum + value, 0);
const normalizeWeights = (weights) => weights.map((weight) => weight / sumNumbers(weights));
const multiplyTerms = (count, getTerm) =>
  createArray(count, getTerm).reduce((product, term) => product * term, 1);
const getBound = (bounds, state) => (Array.isArray(bounds) ? bounds[state] : bounds);

/** P(duration = d) at index d - 1, for a `duration` with a type. */
export function computeDurationMasses(duration, state) {
  const min = getBound(duration.min ?? 1, state);
  const max = getBound(duration.max ?? duration.probabilities[state].length, state);
  const computeWeight = (count) => {
    if (duration.type === 'table') return duration.probabilities[state][min - 1 + count] ?? 0;
    if (duration.type === 'poisson')
      return multiplyTerms(count, (index) => duration.rates[state] / (index + 1));
    const [mean, size] = [duration.means[state], duration.sizes[state]];
    return multiplyTerms(count, (index) => (size + index) / (index + 1)) * (mean / (mean + size)) ** count;
  };
  return normalizeWeights(
    createArray(max, (index) => (index + 1 < min ? 0 : computeWeight(index + 1 - min))),
  );
}

export function splitIntoRuns(path) {
  const runs = [];
  for (const state of path) {
    if (runs.at(-1)?.state === state) runs.at(-1).length++;
    else runs.push({ state, length: 1 });
  }
  return runs;
}

/** The probability of `path` before the observations. */
export function computePathPrior({ start, transition, end, duration }, path) {
  const runs = splitIntoRuns(path);
  return multiplyTerms(runs.length, (index) => {
    const { state, length } = runs[index];
    const isLast = index === runs.length - 1;
    const isCensored = isLast && !end;
    const weight =
      (index === 0 ? start[state] : transition[runs[index - 1].state][state]) *
      (isLast && end ? end[state] : 1);
    if (duration.type) {
      const masses = computeDurationMasses(duration, state);
      return weight * sumNumbers(masses.slice(length - 1, isCensored ? undefined : length));
    }
    const extraCount = length - getBound(duration.min, state);
    return extraCount < 0 ? weight * Number(isCensored) : weight * transition[state][state] ** extraCount;
  });
}

/** Every labeling with its joint probability, the most probable first. `likelihoods` is steps × states. */
export function enumerateLabelings(spec, likelihoods) {
  const stateCount = spec.start.length;
  return createArray(stateCount ** likelihoods.length, (code) => {
    const path = likelihoods.map((_, step) => Math.floor(code / stateCount ** step) % stateCount);
    const likelihood = multiplyTerms(path.length, (step) => likelihoods[step][path[step]]);
    return { path, probability: computePathPrior(spec, path) * likelihood };
  }).sort((first, second) => second.probability - first.probability);
}

function createRandomDuration(random, stateCount, maxDuration) {
  const createValues = (getValue) => createArray(stateCount, getValue);
  const min = random.pickElement([1, 2, createValues(() => 1 + random.nextInt(3))]);
  const max = createValues((state) => getBound(min, state) + random.nextInt(maxDuration));
  const means = createValues(() => (random.nextFloat() < 0.1 ? 0 : maxDuration * random.nextFloat()));
  const probabilities = max.map((length) =>
    normalizeWeights(
      createArray(length + random.nextInt(2), (index) =>
        index !== length - 1 && random.nextFloat() < 0.3 ? 0 : 0.1 + random.nextFloat(),
      ),
    ),
  );
  return random.pickElement([
    { min },
    { type: 'poisson', rates: means, min, max },
    { type: 'negative-binomial', means, sizes: createValues(() => 0.2 + 5 * random.nextFloat()), min, max },
    { type: 'table', probabilities },
    { type: 'table', probabilities, min, max },
  ]);
}

/** A model with durations, its `observations`, and their `likelihoods` in each state. */
export function createDurationCase(random, { stateCount, stepCount, maxDuration }) {
  const duration = createRandomDuration(random, stateCount, maxDuration);
  const createRow = (length) => normalizeWeights(createArray(length, () => 0.05 + random.nextFloat()));
  const transition = createArray(stateCount, (source) =>
    normalizeWeights(
      createRow(stateCount).map((weight, target) => {
        if (target === source) return duration.type ? 0 : weight;
        return target !== (source + 1) % stateCount && random.nextFloat() < 0.3 ? 0 : weight;
      }),
    ),
  );
  const end = random.nextFloat() < 0.3 ? createRow(stateCount) : undefined;
  const chain = { start: createRow(stateCount), transition, duration, end };
  const family = random.pickElement(['symbols', 'gaussian', 'scores']);
  if (family === 'symbols') {
    const emission = createArray(stateCount, () => createRow(3));
    const observations = createArray(stepCount, () => random.pickElement([0, 0, 1, 1, 2, 2, null]));
    const likelihoods = observations.map((symbol) => emission.map((row) => row[symbol] ?? 1));
    return { spec: { ...chain, emission }, observations, likelihoods };
  }
  if (family === 'gaussian') {
    const means = createArray(stateCount, () => 4 * random.nextFloat());
    const observations = createArray(stepCount, () => 4 * random.nextFloat());
    const likelihoods = observations.map((value) =>
      means.map((mean) => Math.exp(-((value - mean) ** 2) / 2) / Math.sqrt(2 * Math.PI)),
    );
    const emission = { type: 'gaussian', means, variances: means.map(() => 1) };
    return { spec: { ...chain, emission }, observations, likelihoods };
  }
  const columns = createArray(stateCount, () => random.nextInt(4));
  const observations = createArray(stepCount, () => createRow(4));
  const likelihoods = observations.map((row) => columns.map((column) => row[column]));
  const emission = { type: 'scores', scale: 'probability', columns, width: 4 };
  return { spec: { ...chain, emission }, observations, likelihoods };
}

export const ALTERNATING_SPEC = {
  states: ['rest', 'move'],
  start: [0.5, 0.5],
  transition: [
    [0, 1],
    [1, 0],
  ],
  emission: { type: 'gaussian', means: [0, 2], variances: [1, 1] },
  duration: { type: 'negative-binomial', means: [20, 8], sizes: [10, 3], max: 150 },
};
