import * as fc from 'fast-check';

export const weather = {
  states: ['Rainy', 'Sunny'],
  symbols: ['walk', 'shop', 'clean'],
  start: [0.6, 0.4],
  transition: [
    [0.7, 0.3],
    [0.4, 0.6],
  ],
  emission: [
    [0.1, 0.4, 0.5],
    [0.6, 0.3, 0.1],
  ],
};

/** The weather model with the labels 0, 1, 2. */
export const indexedWeatherModel = {
  start: weather.start,
  transition: weather.transition,
  emission: weather.emission,
};
export const identity = [
  [1, 0],
  [0, 1],
];
export const logScores = { type: 'scores', scale: 'log' };
/** The two survivor paths never merge, so the last symbol determines the first state. */
export const lateEvidence = {
  start: [0.5, 0.5],
  transition: identity,
  emission: [
    [0.5, 0.4, 0.1],
    [0.5, 0.1, 0.4],
  ],
};

export function createRandomSource(seed) {
  let state = Math.imul(seed, 2654435761) || 1;
  const nextFloat = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const nextInt = (bound) => Math.floor(nextFloat() * bound);
  return { nextFloat, nextInt, pickElement: (choices) => choices[nextInt(choices.length)] };
}

export const createArray = (length, getElement) => Array.from({ length }, (_, index) => getElement(index));

const PROPERTY_TEST_SEED = Number(process.env.VITERBI_TEST_SEED || 2027);
if (!Number.isInteger(PROPERTY_TEST_SEED))
  throw new TypeError(`VITERBI_TEST_SEED must be an integer; received "${process.env.VITERBI_TEST_SEED}"`);

/** Calls `check` with `runCount` seeded random sources. A failure reports the seed that reproduces it. */
export function runPropertyTest(runCount, check) {
  const seeds = fc.noBias(fc.noShrink(fc.integer()));
  return fc.assert(
    fc.asyncProperty(seeds, async (seed) => void (await check(createRandomSource(seed)))),
    { seed: PROPERTY_TEST_SEED, numRuns: runCount },
  );
}

const TOPOLOGIES = {
  dense: () => true,
  sticky: () => true,
  holes: (_from, _to, _stateCount, random) => random.nextFloat() < 0.6,
  banded: (from, to) => Math.abs(from - to) <= 2,
  leftToRight: (from, to) => to === from || to === from + 1,
  disconnected: (from, to) => from % 2 === to % 2,
  chains: (from, to, stateCount) => to === (from + 1) % stateCount || (from % 7 === 6 && to % 7 === 0),
};

/** Returns a log-scale `spec` and its `observations`, with zero probabilities, ties, missing values and extreme scores. */
export function createRandomCase(
  random,
  { stateCount, stepCount, topology, family, hasExtremeScores = random.nextFloat() < 0.2 },
) {
  const hasTies = random.nextFloat() < 0.4;
  const drawLogWeight = () => (hasTies ? -random.nextInt(3) * 0.1 : Math.log(random.nextFloat() + 1e-9));
  const chosenTopology = topology ?? random.pickElement(Object.keys(TOPOLOGIES));
  const selfLoopBonus = chosenTopology === 'sticky' ? 4 : 0;
  const zeroFraction = random.pickElement([0, 0, 0.1, 0.5]);
  const drawScore = () => {
    if (hasExtremeScores && random.nextFloat() < 0.02)
      return random.pickElement([-3.14e100, -1e9, -3e6, 3e6, 2000, 1e30]);
    return random.nextFloat() < zeroFraction / Math.max(1, stepCount / 2 ** Math.min(stateCount, 9)) ** 0.5
      ? null
      : drawLogWeight();
  };
  const spec = {
    scale: 'log',
    start: createArray(stateCount, (state) =>
      state > 0 && random.nextFloat() < zeroFraction ? null : drawLogWeight(),
    ),
    transition: createArray(stateCount, (from) =>
      createArray(stateCount, (to) =>
        TOPOLOGIES[chosenTopology](from, to, stateCount, random)
          ? drawLogWeight() + (from === to ? selfLoopBonus : 0)
          : null,
      ),
    ),
    end:
      random.nextFloat() < 0.3
        ? createArray(stateCount, (state) => (state > 0 && random.nextFloat() < 0.3 ? null : drawLogWeight()))
        : undefined,
  };
  const dropRandomly = (value) => (random.nextFloat() < 0.03 ? null : value);
  const chosenFamily = family ?? random.pickElement(['symbols', 'symbols', 'scores', 'columns']);
  if (chosenFamily === 'symbols') {
    const symbolCount = 1 + random.nextInt(5);
    const emission = createArray(stateCount, () => createArray(symbolCount, drawScore));
    return {
      spec: { ...spec, emission },
      observations: createArray(stepCount, () => dropRandomly(random.nextInt(symbolCount))),
    };
  }
  const columns =
    chosenFamily === 'columns' ? createArray(stateCount, (state) => (state >> 2) % 3) : undefined;
  const width = columns ? Math.max(...columns) + 1 : stateCount;
  return {
    spec: { ...spec, emission: { ...logScores, columns } },
    observations: createArray(stepCount, () => dropRandomly(createArray(width, drawScore))),
  };
}

/** Lists every possible path of a result of `createRandomCase`, in descending order of score. */
export function enumeratePaths({ spec, observations }) {
  const stateCount = spec.start.length;
  const toLogWeight = (value) => value ?? -Infinity;
  const getEmissionScore = (state, observation) => {
    if (observation === null) return 0;
    return toLogWeight(
      Array.isArray(observation)
        ? observation[spec.emission.columns?.[state] ?? state]
        : spec.emission[state][observation],
    );
  };
  return createArray(stateCount ** observations.length, (code) => {
    const path = observations.map((_, step) => Math.floor(code / stateCount ** step) % stateCount);
    let score = spec.end ? toLogWeight(spec.end[path.at(-1)]) : 0;
    path.forEach((state, step) => {
      score +=
        toLogWeight(step ? spec.transition[path[step - 1]][state] : spec.start[state]) +
        getEmissionScore(state, observations[step]);
    });
    return { path, score };
  })
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score);
}

export function createTinyCase(random) {
  return createRandomCase(random, {
    stateCount: 1 + random.nextInt(4),
    stepCount: 1 + random.nextInt(6),
    hasExtremeScores: false,
  });
}
