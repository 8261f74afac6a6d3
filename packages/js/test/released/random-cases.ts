// Seeded models and observations. The recorded results depend on every value generated here, so this file
// imports nothing and uses only arithmetic that IEEE 754 specifies exactly. Append cases; never edit one.

/** Xorshift32. */
function createRandom(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  const drawUniform = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 4294967296;
  };
  return { drawUniform, drawInteger: (bound) => Math.floor(drawUniform() * bound) };
}

const createArray = (length, getElement) => Array.from({ length }, (_, index) => getElement(index));

/** Whether the transition from `source` to `target` exists. */
const TOPOLOGIES = {
  dense: () => true,
  sticky: () => true,
  banded: (source, target, stateCount) => Math.abs(source - target) <= 1 + (stateCount >> 4),
  sparse: (source, target, stateCount) =>
    target === (source + 1) % stateCount || (source % 5 === 0 && target === (source * 7) % stateCount),
  'left-to-right': (source, target) => target >= source && target <= source + 2,
  disconnected: (source, target) => source % 2 === target % 2,
};

function createGaussian({ drawUniform }, dimensionCount) {
  const factors = createArray(dimensionCount, () => drawUniform() - 0.5);
  const variances = createArray(dimensionCount, () => 0.25 + drawUniform());
  return {
    means: createArray(dimensionCount, () => 10 * drawUniform()),
    variances,
    // A positive diagonal plus a rank-one matrix is positive definite.
    covariances: factors.map((left, row) =>
      factors.map((right, column) => left * right + (row === column ? variances[row] : 0)),
    ),
  };
}

const addNoise = ({ drawUniform }, means) => means.map((mean) => mean + 4 * (drawUniform() - 0.5));
const drawCounts = ({ drawUniform }, means) => means.map((mean) => Math.floor(mean * (0.5 + drawUniform())));
const selectField = (records, field) => records.map((record) => record[field]);

const createGaussianFamily = (dimensionCount, field) => (random, stateCount) => {
  const gaussians = createArray(stateCount, () => createGaussian(random, dimensionCount));
  return {
    emission: {
      type: 'gaussian',
      means: selectField(gaussians, 'means'),
      [field]: selectField(gaussians, field),
    },
    drawObservation: (state) => addNoise(random, gaussians[state].means),
  };
};

const createMixtureFamily = (field) => (random, stateCount) => {
  const mixtures = createArray(stateCount, () => createArray(3, () => createGaussian(random, 2)));
  return {
    emission: {
      type: 'gaussian-mixture',
      weights: mixtures.map(() => [0.5, 0.125, 0.375]),
      means: mixtures.map((components) => selectField(components, 'means')),
      [field]: mixtures.map((components) => selectField(components, field)),
    },
    drawObservation: (state) => addNoise(random, mixtures[state][random.drawInteger(3)].means),
  };
};

/** Each returns the model's `emission`, and a function that draws an observation that `state` can emit. */
const FAMILIES = {
  symbols(random, stateCount, drawWeight) {
    const symbolCount = 2 + random.drawInteger(15);
    return {
      emission: createArray(stateCount, (state) =>
        createArray(symbolCount, (symbol) => drawWeight() * (symbol === state % symbolCount ? 4 : 1)),
      ),
      drawObservation: (state) => (random.drawInteger(2) ? state : random.drawInteger(1000)) % symbolCount,
    };
  },
  'sparse-symbols': (random, stateCount, drawWeight) => ({
    emission: createArray(stateCount, (state) =>
      createArray(12, (symbol) => ((symbol + 12 - (state % 12)) % 12 < 2 ? drawWeight() : 0)),
    ),
    drawObservation: (state) => (state + random.drawInteger(2)) % 12,
  }),
  'log-scores': (random, stateCount, drawWeight) => ({
    emission: { type: 'scores', scale: 'log' },
    drawObservation: (state) =>
      createArray(stateCount, (column) => {
        if (column === state) return drawWeight();
        // Rare scores that underflow in the scaled domain, and rare zeros.
        if (random.drawInteger(100) === 0) return column % 2 ? -900 : null;
        return -4 * drawWeight();
      }),
  }),
  'shared-scores': (_random, stateCount, drawWeight) => ({
    emission: {
      type: 'scores',
      scale: 'probability',
      columns: createArray(stateCount, (state) => state % 3),
    },
    drawObservation: () => createArray(3, drawWeight),
  }),
  gaussian: createGaussianFamily(1, 'variances'),
  'gaussian-diagonal': createGaussianFamily(3, 'variances'),
  'gaussian-full': createGaussianFamily(3, 'covariances'),
  'mixture-diagonal': createMixtureFamily('variances'),
  'mixture-full': createMixtureFamily('covariances'),
  poisson(random, stateCount, drawWeight) {
    const rates = createArray(stateCount, () => [8 * drawWeight(), 3000 * drawWeight()]);
    return {
      emission: { type: 'poisson', rates },
      drawObservation: (state) => drawCounts(random, rates[state]),
    };
  },
  'negative-binomial'(random, stateCount, drawWeight) {
    const means = createArray(stateCount, () => [20 * drawWeight(), 40000 * drawWeight()]);
    const sizes = means.map((row) => row.map(() => 30 * drawWeight()));
    return {
      emission: { type: 'negative-binomial', means, sizes },
      drawObservation: (state) => drawCounts(random, means[state]),
    };
  },
  bernoulli(random, stateCount, drawWeight) {
    const probabilities = createArray(stateCount, () => createArray(3, () => 0.9 * drawWeight()));
    return {
      emission: { type: 'bernoulli', probabilities },
      drawObservation: (state) => probabilities[state].map((mean) => Number(random.drawUniform() < mean)),
    };
  },
};

export const FAMILY_NAMES = Object.keys(FAMILIES);

/** Returns `{ spec, observations }`. The observations follow a path that the model allows. */
export function createCase({ seed, family, topology, stateCount, stepCount, hasTies, hasEnd, hasMissing }) {
  const random = createRandom(seed);
  const drawWeight = () =>
    hasTies ? 1 / (1 << random.drawInteger(3)) : 0.001 + 0.999 * random.drawUniform();
  const transition = createArray(stateCount, (source) =>
    createArray(stateCount, (target) => {
      if (!TOPOLOGIES[topology](source, target, stateCount)) return 0;
      return drawWeight() * (topology === 'sticky' && source === target ? 8 * stateCount : 1);
    }),
  );
  const start = createArray(stateCount, (state) =>
    topology === 'left-to-right' && state ? 0 : drawWeight(),
  );
  const { emission, drawObservation } = FAMILIES[family](random, stateCount, drawWeight);

  const targets = transition.map((row) => row.flatMap((weight, target) => (weight ? [target] : [])));
  const meanDuration = { sticky: 20, 'left-to-right': stepCount / stateCount }[topology] ?? 1;
  let state = 0;
  const observations = createArray(stepCount, (step) => {
    if (step > 0 && random.drawUniform() * meanDuration < 1)
      state = targets[state][random.drawInteger(targets[state].length)];
    const observation = drawObservation(state);
    if (!hasMissing || random.drawInteger(20)) return observation;
    const allowsPartialRows = observation.length > 1 && emission.type !== 'scores';
    return allowsPartialRows && random.drawInteger(2) ? observation.with(0, null) : null;
  });
  const end = createArray(stateCount, (index) => (index % 3 === 1 && index !== state ? 0 : drawWeight()));
  return { spec: { scale: 'weight', start, transition, emission, ...(hasEnd && { end }) }, observations };
}

const STATE_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 16, 17, 24, 31, 32, 33, 48, 64, 65, 100, 129, 256, 300];

function listShapes() {
  const topologies = Object.keys(TOPOLOGIES);
  // Over 1,024 steps where the TypeScript engine allows it in a fraction of a second.
  const chooseStepCount = (stateCount) => (stateCount <= 65 ? 1100 + 7 * stateCount : 150);
  const everyFamilyAndTopology = FAMILY_NAMES.flatMap((family, familyIndex) =>
    topologies.map((topology, topologyIndex) => {
      const stateCount = STATE_COUNTS[(5 * (6 * familyIndex + topologyIndex)) % STATE_COUNTS.length];
      return [family, topology, stateCount, chooseStepCount(stateCount)];
    }),
  );
  const everyStateCount = STATE_COUNTS.flatMap((stateCount, index) => [
    ['symbols', 'dense', stateCount, chooseStepCount(stateCount)],
    ['log-scores', topologies[index % 4], stateCount, chooseStepCount(stateCount)],
  ]);
  const shortSequences = FAMILY_NAMES.map((family, index) => [family, 'dense', 2 + index, 1 + 2 * index]);
  const longSequences = [
    ['symbols', 'dense', 2, 140_000],
    ['symbols', 'sticky', 4, 70_000],
    ['symbols', 'dense', 16, 66_000],
    ['symbols', 'left-to-right', 6, 70_000],
    ['symbols', 'disconnected', 4, 70_000],
    ['log-scores', 'banded', 7, 66_000],
    ['gaussian', 'sticky', 4, 70_000],
    ['poisson', 'dense', 3, 66_000],
    ['symbols', 'sticky', 128, 1100],
    ['symbols', 'banded', 300, 1100],
    ['symbols', 'left-to-right', 300, 1100],
    ['shared-scores', 'sparse', 300, 1100],
  ];
  return [...everyFamilyAndTopology, ...everyStateCount, ...shortSequences, ...longSequences];
}

/** The arguments of `createCase`, each with a unique `name`. */
export const RANDOM_CASES = listShapes().map(([family, topology, stateCount, stepCount], seed) => {
  const { drawInteger } = createRandom(1000 + seed);
  const flags = { hasTies: !drawInteger(3), hasEnd: !drawInteger(3), hasMissing: !drawInteger(3) };
  const flagNames = Object.keys(flags).filter((flag) => flags[flag]);
  const name = [`seed ${seed}`, family, topology, `${stateCount} × ${stepCount}`, ...flagNames].join(', ');
  return { name, seed, family, topology, stateCount, stepCount, ...flags };
});
