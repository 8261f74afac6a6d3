// Hashes the bits of many results, to be compared between runtimes. It makes its inputs by basic arithmetic alone.
import { createHmm, sample, train } from 'viterbi-hmm';

const createArray = (length, make) => Array.from({ length }, (_, index) => make(index));

function createRandomModel(seed) {
  let state = 1 + seed * 7919;
  const nextFloat = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const stateCount = 2 + (seed % 9);
  // Two decimal places make many paths tie, or nearly.
  const createRow = (length) => createArray(length, () => Math.ceil(100 * nextFloat()) / 100);
  const createTable = (width) => createArray(stateCount, () => createRow(width));
  const createMatrix = ([a, b]) => [
    [1 + a, b],
    [b, 2],
  ];
  const emissions = [
    createTable(3),
    { type: 'gaussian', means: createTable(2), variances: createTable(2) },
    { type: 'gaussian', means: createTable(2), covariances: createTable(2).map(createMatrix) },
    { type: 'bernoulli', probabilities: createTable(3) },
    {
      type: 'negative-binomial',
      means: createTable(2).map(([a, b]) => [9 * a, 900 * b]),
      sizes: createTable(2),
    },
    {
      type: 'gaussian-mixture',
      weights: createArray(stateCount, () => [0.25, 0.75]),
      means: createTable(2),
      variances: createTable(2),
    },
    { type: 'poisson', rates: createRow(stateCount).map((rate) => 300 * rate * rate) },
  ];
  return {
    scale: 'weight',
    start: createRow(stateCount),
    transition: createTable(stateCount),
    emission: emissions[seed % emissions.length],
  };
}

export function computeDigest(modelCount) {
  const hashes = { sampling: 0, decoding: 0, forwardBackward: 0, training: 0 };
  const addToHash = (name, ...results) => {
    // JSON gives every double its shortest exact spelling.
    for (const letter of JSON.stringify(results))
      hashes[name] = (Math.imul(hashes[name], 31) + letter.charCodeAt(0)) | 0;
  };
  for (let seed = 0; seed < modelCount; seed++) {
    const spec = createRandomModel(seed);
    const hmm = createHmm(spec, { engine: seed % 5 ? 'wasm' : 'pure' });
    const { observations } = sample(spec, 40, { seed });
    addToHash('sampling', observations);
    addToHash('decoding', hmm.decode(observations), hmm.nBest(observations, 2));
    addToHash('forwardBackward', hmm.logLikelihood(observations), hmm.posteriors(observations));
    addToHash('training', train([observations], { model: spec, maxIterations: 2 }));
    addToHash(
      'training',
      train([observations], {
        states: 2,
        emission: spec.emission.type ?? 'symbols',
        restarts: 1,
        maxIterations: 2,
        seed,
      }),
    );
  }
  const coins = {
    start: [0.5, 0.5],
    transition: [
      [0.42, 0.58],
      [0.58, 0.42],
    ],
    emission: [
      [0.97, 0.03],
      [0.56, 0.44],
    ],
  };
  return { ...hashes, nearTie: createHmm(coins).decode([1, 0, 0, 0, 0, 1]).path.join('') };
}
