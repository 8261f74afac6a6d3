import { expect, test } from 'vitest';
import { createHmm, sample } from '../../src/index.js';
import { createHmmWithKernel, ENGINES } from '../support/engines.js';
import { computeLogSumExp } from '../support/log-domain.js';
import { createArray, createRandomSource, runPropertyTest } from '../support/models.js';
import { createStepCase, sliceSequence, splitSequence, TRANSITION_TYPES } from './support.js';

/** Every path with a non-zero probability, best first. */
function enumerateStepPaths({ spec: { start, end }, matrices, scores }) {
  let paths = start.map((logWeight, state) => ({ path: [state], score: logWeight + scores[0][state] }));
  for (let step = 1; step < scores.length; step++)
    paths = paths.flatMap(({ path, score }) =>
      start.map((_, state) => ({
        path: [...path, state],
        score: score + matrices[step][path.at(-1)][state] + scores[step][state],
      })),
    );
  return paths
    .map(({ path, score }) => ({ path, score: score + (end?.[path.at(-1)] ?? 0) }))
    .filter(({ score }) => score > -Infinity)
    .sort((first, second) => second.score - first.score);
}

function computeMarginals(paths, stateCount) {
  const logTotal = computeLogSumExp(paths.map(({ score }) => score));
  const marginals = new Array(paths[0].path.length * stateCount).fill(0);
  for (const { path, score } of paths)
    for (const [step, state] of path.entries())
      marginals[step * stateCount + state] += Math.exp(score - logTotal);
  return marginals;
}

const getMaxDifference = (actual, expected) =>
  expected.reduce(
    (max, value, index) => Math.max(max, Math.abs(value - actual[index])),
    Math.abs(actual.length - expected.length),
  );

test.each(TRANSITION_TYPES)('every method agrees with enumeration of all paths, for "%s"', (type) =>
  runPropertyTest(150, (random) => {
    const stateCount = 1 + random.nextInt(4);
    const stepCase = createStepCase(random, { stateCount, stepCount: 1 + random.nextInt(5), type });
    const { spec, sequence } = stepCase;
    const hmm = createHmm(spec, { engine: random.pickElement(ENGINES) });
    const paths = enumerateStepPaths(stepCase);
    const best = hmm.decode(sequence);
    expect(best.logProbability).toBeCloseTo(paths[0].score, 8);
    expect(hmm.scorePath(sequence, best.path)).toBeCloseTo(paths[0].score, 8);
    expect(hmm.logLikelihood(sequence)).toBeCloseTo(computeLogSumExp(paths.map(({ score }) => score)), 8);
    expect(getMaxDifference(hmm.posteriors(sequence), computeMarginals(paths, stateCount))).toBeLessThan(
      1e-9,
    );

    const bestPaths = hmm.nBest(sequence, Infinity);
    const scoresByPath = new Map(paths.map(({ path, score }) => [path.join(), score]));
    const expectedScores = paths.map(({ score }) => score);
    expect(
      getMaxDifference(
        bestPaths.map(({ logProbability }) => logProbability),
        expectedScores,
      ),
    ).toBeLessThan(1e-8);
    expect(
      getMaxDifference(
        bestPaths.map(({ path }) => scoresByPath.get(path.join())),
        expectedScores,
      ),
    ).toBeLessThan(1e-8);

    const unendedPaths = enumerateStepPaths({ ...stepCase, spec: { start: spec.start } });
    const filter = hmm.filter();
    expect(
      getMaxDifference(
        filter.push(sequence).slice(-stateCount),
        computeMarginals(unendedPaths, stateCount).slice(-stateCount),
      ),
    ).toBeLessThan(1e-9);
    expect(filter.logLikelihood).toBeCloseTo(computeLogSumExp(unendedPaths.map(({ score }) => score)), 8);
  }),
);

/** The textbook algorithm in the log domain. */
function runStepForwardBackward({ spec: { start, end = start.map(() => 0) }, matrices, scores }) {
  const alphas = [start.map((logWeight, state) => logWeight + scores[0][state])];
  for (let step = 1; step < scores.length; step++)
    alphas.push(
      scores[step].map(
        (score, target) =>
          score +
          computeLogSumExp(alphas[step - 1].map((alpha, source) => alpha + matrices[step][source][target])),
      ),
    );
  const logLikelihood = computeLogSumExp(alphas.at(-1).map((alpha, state) => alpha + end[state]));
  const rows = [];
  for (let step = scores.length - 1, betas = end; step >= 0; step--) {
    rows.push(alphas[step].map((alpha, state) => Math.exp(alpha + betas[state] - logLikelihood)));
    betas = matrices[step].map((row) =>
      computeLogSumExp(row.map((weight, target) => weight + scores[step][target] + betas[target])),
    );
  }
  return { logLikelihood, posteriors: rows.reverse().flat() };
}

test('over many windows, both engines give the same bits, and agree with the log-domain algorithm', () =>
  runPropertyTest(45, (random) => {
    const stepCase = createStepCase(random, {
      stateCount: random.pickElement([1, 2, 3, 5, 8]),
      stepCount: random.pickElement([256, 257, 1024, 1025, 2100]),
    });
    const { spec, sequence } = stepCase;
    const [actual, pureResults] = ENGINES.map((engine) => {
      const hmm = createHmmWithKernel(spec, { engine, blockStepCount: random.pickElement([50, Infinity]) });
      const { path, logProbability } = hmm.decode(sequence);
      expect(hmm.scorePath(sequence, path)).toBeCloseTo(logProbability, 5);
      return {
        path: path.join(),
        logProbability,
        logLikelihood: hmm.computeBatchLogLikelihoods([sequence])[0],
        posteriors: hmm.posteriors(sequence),
        filtered: hmm.filter().push(sequence).join(),
      };
    });
    expect({ ...actual, posteriors: actual.posteriors.join() }).toEqual({
      ...pureResults,
      posteriors: pureResults.posteriors.join(),
    });
    const expected = runStepForwardBackward(stepCase);
    expect(actual.logLikelihood).toBeCloseTo(expected.logLikelihood, 5);
    expect(getMaxDifference(actual.posteriors, expected.posteriors)).toBeLessThan(1e-6);
  }));

test('posteriors are the same where the cache of weights ends', () => {
  const stateCount = 64;
  const stepCount = 1100;
  const random = createRandomSource(1);
  const base = createArray(stateCount, () => createArray(stateCount, random.nextFloat));
  const spec = { scale: 'log', start: base[0], emission: { type: 'scores', scale: 'log' } };
  const observations = createArray(stepCount, () => createArray(stateCount, random.nextFloat));
  // Each step adds its own constant to all transitions, which changes no posterior.
  const transitions = new Float64Array(stepCount * stateCount ** 2).map(
    (_, index) => base[(index >> 6) & 63][index & 63] + (index >> 12),
  );
  const actual = createHmm({ ...spec, transition: spec.emission }).posteriors({ observations, transitions });
  const expected = createHmm({ ...spec, transition: base }).posteriors(observations);
  expect(getMaxDifference(actual, expected)).toBeLessThan(1e-12);
});

test('every chunking, resumed from saved data, gives the bits of one call', () =>
  runPropertyTest(45, (random) => {
    const { spec, sequence } = createStepCase(random, {
      stateCount: 1 + random.nextInt(5),
      stepCount: random.pickElement([7, 200, 1300]),
    });
    const models = ENGINES.map((engine) => createHmm(spec, { engine }));
    const copySaved = (source) => ({ from: JSON.parse(JSON.stringify(source.save())) });
    let stream = models[0].stream();
    let filter = models[0].filter();
    const path = [];
    const rows = [];
    for (const chunk of splitSequence(random, sequence)) {
      path.push(...stream.push(chunk));
      rows.push(...filter.push(chunk));
      if (random.nextFloat() > 0.1) continue;
      stream = random.pickElement(models).stream(copySaved(stream));
      filter = random.pickElement(models).filter(copySaved(filter));
    }
    path.push(...stream.end().path);
    const best = models[0].decode(sequence);
    const wholeFilter = models[0].filter();
    expect([path.join(), stream.logProbability]).toEqual([best.path.join(), best.logProbability]);
    expect([rows.join(), filter.logLikelihood]).toEqual([
      wholeFilter.push(sequence).join(),
      wholeFilter.logLikelihood,
    ]);
  }));

test('a batch of short sequences gives the results of separate calls', () => {
  const { spec, sequence } = createStepCase(createRandomSource(3), {
    stateCount: 3,
    stepCount: 400,
    type: 'logit',
  });
  const hmm = createHmm(
    { ...spec, end: undefined, emission: createArray(3, (state) => [-1, -state, -2]) },
    { engine: 'wasm' },
  );
  const symbols = { ...sequence, observations: createArray(400, (step) => step % 3) };
  const batch = createArray(40, (index) => sliceSequence(symbols, 10 * index, 10 * index + (index % 7)));
  expect(hmm.computeBatchPosteriors(batch)).toEqual(batch.map((item) => hmm.posteriors(item)));
  expect(hmm.decodeBatch(batch)).toEqual(batch.map((item) => hmm.decode(item)));
});

test.each(TRANSITION_TYPES)('sample draws each path in proportion to its weight, for "%s"', (type) =>
  runPropertyTest(3, (random) => {
    const stepCase = createStepCase(random, { stateCount: 2, stepCount: 3, type });
    const { observations, ...inputs } = stepCase.sequence;
    const paths = enumerateStepPaths({ ...stepCase, scores: createArray(3, () => [0, 0]) });
    const logTotal = computeLogSumExp(paths.map(({ score }) => score));
    const spec = { ...stepCase.spec, emission: { type: 'scores', scale: 'log' } };
    const samples = createArray(1500, (seed) => sample(spec, 3, { ...inputs, seed }).path.join());
    const frequencies = paths.map(
      ({ path }) => samples.filter((drawn) => drawn === path.join()).length / samples.length,
    );
    expect(
      getMaxDifference(
        frequencies,
        paths.map(({ score }) => Math.exp(score - logTotal)),
      ),
    ).toBeLessThan(0.05);
  }),
);
