import { describe, expect, test } from 'vitest';
import { createPool } from '../../dist/parallel.js';
import { createHmm, sample, stringifyModel } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { captureError, captureResult, createHmmWithKernel, ENGINES } from '../support/engines.js';
import { createArray, runPropertyTest } from '../support/models.js';
import {
  ALTERNATING_SPEC,
  createDurationCase,
  enumerateLabelings,
  splitIntoRuns,
  sumNumbers,
} from './support.js';

const { writeFile, getOutput } = createTestDirectory();
const sumProbabilities = (labelings) => sumNumbers(labelings.map(({ probability }) => probability));
const toCloseMatchers = (values) => values.map((value) => expect.closeTo(value, 10));
const computeMarginals = (labelings, step, stateCount) =>
  createArray(
    stateCount,
    (state) =>
      sumProbabilities(labelings.filter(({ path }) => path[step] === state)) / sumProbabilities(labelings),
  );
const createTinyCase = (random) =>
  createDurationCase(random, {
    stateCount: 2 + random.nextInt(2),
    stepCount: 1 + random.nextInt(6),
    maxDuration: 4,
  });

describe.each(ENGINES)('against enumeration of all segmentations, on the %s engine', (engine) => {
  test('decode, nBest, scorePath, likelihoods and posteriors', () =>
    runPropertyTest(150, (random) => {
      const { spec, observations, likelihoods } = createTinyCase(random);
      const hmm = createHmm(spec, { engine });
      const labelings = enumerateLabelings(spec, likelihoods);
      expect(labelings.map(({ path }) => hmm.scorePath(observations, path))).toEqual(
        toCloseMatchers(labelings.map(({ probability }) => Math.log(probability))),
      );
      const possible = labelings.filter(({ probability }) => probability > 0);
      if (possible.length === 0) {
        expect(captureError(() => hmm.decode(observations)).code).toBe('DEAD_END');
        expect(captureError(() => hmm.posteriors(observations)).code).toBe('DEAD_END');
        return;
      }
      const bestPaths = hmm.nBest(observations, Infinity);
      const expectedScores = toCloseMatchers(possible.map(({ probability }) => Math.log(probability)));
      expect(bestPaths.map(({ logProbability }) => logProbability)).toEqual(expectedScores);
      expect(bestPaths.map(({ path }) => hmm.scorePath(observations, path))).toEqual(expectedScores);
      expect(new Set(bestPaths.map(({ path }) => path.join())).size).toBe(possible.length);
      expect(hmm.decodeBatch([observations])).toEqual([bestPaths[0]]);

      const logLikelihood = hmm.logLikelihood(observations);
      const posteriors = hmm.posteriors(observations);
      const marginals = observations.map((_, step) => computeMarginals(possible, step, hmm.states.length));
      expect(logLikelihood).toBeCloseTo(Math.log(sumProbabilities(possible)), 10);
      expect([...posteriors]).toEqual(toCloseMatchers(marginals.flat()));
      expect([...hmm.posteriorPath(observations).path].map((state, step) => marginals[step][state])).toEqual(
        toCloseMatchers(marginals.map((row) => Math.max(...row))),
      );
      const batch = [observations, observations];
      expect([...hmm.computeBatchLogLikelihoods(batch)]).toEqual([logLikelihood, logLikelihood]);
      expect(hmm.computeBatchPosteriors(batch)).toEqual([posteriors, posteriors]);
    }));

  test('filters, trellis rows and guesses treat the current run as right-censored', () =>
    runPropertyTest(100, (random) => {
      const { spec, observations, likelihoods } = createTinyCase(random);
      const hmm = createHmm(spec, { engine });
      const [filter, stream, trellis] = [hmm.filter(), hmm.stream(), hmm.trellis(observations)];
      const censoredSpec = { ...spec, end: undefined };
      const finalized = [];
      observations.forEach((observation, step) => {
        const labelings = enumerateLabelings(censoredSpec, likelihoods.slice(0, step + 1));
        expect([...filter.push([observation])]).toEqual(
          toCloseMatchers(computeMarginals(labelings, step, hmm.states.length)),
        );
        expect(filter.logLikelihood).toBeCloseTo(Math.log(sumProbabilities(labelings)), 10);
        expect(trellis[step]).toEqual(
          toCloseMatchers(
            hmm.states.map((state) =>
              Math.log(labelings.find(({ path }) => path[step] === state).probability),
            ),
          ),
        );
        finalized.push(...stream.push([observation]));
        const guess = [...finalized, ...stream.guess()].join();
        expect(
          labelings.find(({ path }) => path.join() === guess).probability / labelings[0].probability,
        ).toBeCloseTo(1, 10);
      });
    }));
});

test(
  'every chunking, save, block length and engine gives the same bits',
  () =>
    runPropertyTest(40, (random) => {
      const { spec, observations } = createDurationCase(random, {
        stateCount: 2 + random.nextInt(4),
        stepCount: random.pickElement([300, 1500]),
        maxDuration: random.pickElement([3, 20, 120]),
      });
      const hmms = ENGINES.map((engine) => createHmm(spec, { engine }));
      const expected = captureResult(() => hmms[1].decode(observations));
      expect(
        captureResult(() => createHmmWithKernel(spec, { blockStepCount: 64 }).decode(observations)),
      ).toEqual(expected);
      const [path, rows] = [[], []];
      let [stream, filter] = [hmms[0].stream(), hmms[0].filter()];
      for (let start = 0, end = 0; start < observations.length; start = end) {
        end = start + random.nextInt(random.pickElement([3, 400]));
        path.push(...stream.push(observations.slice(start, end)));
        rows.push(...filter.push(observations.slice(start, end)));
        stream = random.pickElement(hmms).stream({ from: JSON.parse(JSON.stringify(stream.save())) });
        filter = random.pickElement(hmms).filter({ from: JSON.parse(JSON.stringify(filter.save())) });
      }
      expect(
        captureResult(() => {
          const result = stream.end();
          return { ...result, path: [...path, ...result.path] };
        }),
      ).toEqual(expected);
      const wholeFilter = hmms[1].filter();
      expect(Float64Array.from(rows)).toEqual(wholeFilter.push(observations));
      expect(filter.logLikelihood).toBe(wholeFilter.logLikelihood);
      if (expected.error) return;
      expect(hmms[0].posteriors(observations)).toEqual(hmms[1].posteriors(observations));
      if (!spec.end) expect(hmms[0].logLikelihood(observations)).toBeCloseTo(filter.logLikelihood, 8);
    }),
  30_000,
);

test('a path has the type for the number of states of the model, however long its chains are', () => {
  const hmm = createHmm(ALTERNATING_SPEC);
  const stream = hmm.stream();
  const { path, observations } = sample(ALTERNATING_SPEC, 400);
  const paths = [
    path,
    hmm.decode(observations).path,
    hmm.nBest(observations, 2)[1].path,
    stream.push(observations),
    stream.guess(),
    stream.end().path,
  ];
  expect(paths.map((result) => result.constructor)).toEqual(paths.map(() => Uint8Array));
});

test.each([1, 2, 10])('a stream with maxLag %d returns a possible path that follows the data', (maxLag) => {
  const { path: truePath, observations } = sample(ALTERNATING_SPEC, 2000);
  const hmm = createHmm(ALTERNATING_SPEC);
  const stream = hmm.stream({ maxLag });
  const path = [...stream.push(observations), ...stream.end().path];
  expect(hmm.scorePath(observations, Uint8Array.from(path))).toBeCloseTo(stream.logProbability, 8);
  expect(path.filter((state, step) => state === truePath[step]).length / path.length).toBeGreaterThan(0.6);
});

test('a saved stream does not open with other durations', () => {
  const from = createHmm(ALTERNATING_SPEC).stream().save();
  const other = createHmm({
    ...ALTERNATING_SPEC,
    duration: { ...ALTERNATING_SPEC.duration, sizes: [10, 4] },
  });
  expect(captureError(() => other.stream({ from })).code).toBe('INVALID_SNAPSHOT');
});

test('a pool gives the results of one thread', async () => {
  const { observations } = sample(ALTERNATING_SPEC, 400_000);
  const values = Float64Array.from(observations);
  const batch = createArray(8, (index) => values.subarray(1500 * index, 1500 * (index + 1)));
  const hmm = createHmm(ALTERNATING_SPEC);
  await using pool = createPool(ALTERNATING_SPEC, { threads: 2 });
  let reportCount = 0;
  const decoding = await pool.decode(values, { onProgress: () => reportCount++ });
  expect(reportCount).toBeGreaterThan(1);
  expect(captureResult(() => decoding)).toEqual(captureResult(() => hmm.decode(values)));
  expect(await pool.decodeBatch(batch)).toEqual(hmm.decodeBatch(batch));
  expect(await pool.computeBatchPosteriors(batch)).toEqual(hmm.computeBatchPosteriors(batch));
}, 30_000);

test(
  'sample draws each labeling with its probability',
  () =>
    runPropertyTest(12, (random) => {
      const { spec } = createDurationCase(random, { stateCount: 2, stepCount: 0, maxDuration: 4 });
      const labelings = enumerateLabelings(
        spec,
        createArray(5, () => [1, 1]),
      );
      const total = sumProbabilities(labelings);
      if (total === 0) {
        expect(() => sample(spec, 5)).toThrow('the model allows no path of 5 steps');
        return;
      }
      const sampleCount = 1000;
      const paths = createArray(sampleCount, (seed) => sample(spec, 5, { seed }).path.join());
      for (const { path, probability } of labelings) {
        const expectedCount = (sampleCount * probability) / total;
        const count = paths.filter((sampled) => sampled === path.join()).length;
        expect(Math.abs(count - expectedCount)).toBeLessThanOrEqual(
          probability && 5 * Math.sqrt(expectedCount) + 2,
        );
      }
    }),
  30_000,
);

test('the command line writes the states of the model', () => {
  const spec = { ...ALTERNATING_SPEC, duration: { type: 'poisson', rates: [2, 2], min: 3, max: 200 } };
  const observations = [0, 0, 3, 0, 0, 0, 2, 2, 2, 2];
  const hmm = createHmm(spec);
  const expectedLabels = hmm.decode(observations).labels();
  expect(splitIntoRuns(expectedLabels)).toEqual([
    { state: 'rest', length: 6 },
    { state: 'move', length: 4 },
  ]);
  const args = ['decode', '--model', writeFile('model.json', stringifyModel(spec)), '--format', 'csv'];
  const runDecode = (...flags) => getOutput([...args, ...flags], `x\n${observations.join('\n')}\n`);
  const readLabels = (csv) =>
    csv
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',')[1]);
  for (const flags of [[], ['--posterior'], ['--confidence'], ['--threads', '2']])
    expect(readLabels(runDecode('--output', 'csv', ...flags))).toEqual(expectedLabels);
  expect(runDecode('--filter').trim().split('\n').at(-1)).toContain(
    hmm.filter().push(observations).at(-1).toFixed(6),
  );
  expect(runDecode('--output', 'svg')).toMatch(/rest[\s\S]*move/);
});
