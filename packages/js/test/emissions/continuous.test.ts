import { describe, expect, test } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { createArray, createRandomSource } from '../support/models.js';
import { twoStateChain } from '../support/training.js';

const createOneStateSpec = (emission) => ({ start: [1], transition: [[1]], emission });
const CONTINUOUS_FAMILIES = ['gamma', 'log-normal', 'beta', 'von-mises', 'student-t'];

describe('a sampler passes a chi-square test against the density', () => {
  const SAMPLE_SIZE = 40_000;
  const BIN_COUNT = 20;
  /** The 99.9th percentile at 19 degrees of freedom. */
  const CRITICAL_VALUE = 43.8;

  test.each([
    [{ type: 'gamma', means: [2], variances: [5] }, 0.05, 6],
    [{ type: 'gamma', means: [50], variances: [4] }, 46, 54],
    [{ type: 'log-normal', logMeans: [1], logVariances: [0.5] }, 0.7, 9],
    [{ type: 'beta', alphas: [0.4], betas: [2.5] }, 0.02, 0.7],
    [{ type: 'beta', alphas: [30], betas: [9] }, 0.62, 0.9],
    [{ type: 'von-mises', means: [3], concentrations: [0.6] }, -3, 3],
    [{ type: 'von-mises', means: [-1], concentrations: [1.5] }, -3, 3],
    [{ type: 'von-mises', means: [7], concentrations: [400] }, 0.6, 0.83],
    [{ type: 'student-t', locations: [1], scales: [2], degreesOfFreedom: [2.5] }, -9, 11],
  ])('%j', (emission, min, max) => {
    const spec = createOneStateSpec(emission);
    const hmm = createHmm(spec);
    // The last bin has every value outside the range.
    const binWidth = (max - min) / (BIN_COUNT - 1);
    const probabilities = createArray(BIN_COUNT - 1, (bin) =>
      createArray(
        200,
        (point) =>
          (Math.exp(hmm.logLikelihood([min + (bin + (point + 0.5) / 200) * binWidth])) * binWidth) / 200,
      ).reduce((sum, term) => sum + term),
    );
    probabilities.push(1 - probabilities.reduce((sum, probability) => sum + probability));
    const counts = createArray(BIN_COUNT, () => 0);
    for (const value of sample(spec, SAMPLE_SIZE, { seed: 1 }).observations)
      counts[value >= min && value < max ? Math.floor((value - min) / binWidth) : BIN_COUNT - 1]++;
    const terms = counts.map(
      (count, bin) => (count - SAMPLE_SIZE * probabilities[bin]) ** 2 / (SAMPLE_SIZE * probabilities[bin]),
    );
    expect(terms.reduce((sum, term) => sum + term)).toBeLessThan(CRITICAL_VALUE);
  });

  test.each([
    [
      { type: 'multinomial', probabilities: [[0.45, 0.55]] },
      createArray(13, (count) => [count, 12 - count]),
      32.9,
    ],
    [
      { type: 'multinomial', probabilities: [[0.2, 0, 0.5, 0.3]] },
      [
        [2, 0, 0, 0],
        [0, 0, 2, 0],
        [0, 0, 0, 2],
        [1, 0, 1, 0],
        [1, 0, 0, 1],
        [0, 0, 1, 1],
      ],
      20.5,
    ],
    [{ type: 'categorical', symbols: ['a', 7, 'c'], probabilities: [[0.2, 0.7, 0.1]] }, ['a', 7, 'c'], 13.8],
  ])('%j', (emission, outcomes, criticalValue) => {
    const spec = createOneStateSpec(emission);
    const total = Array.isArray(outcomes[0]) ? outcomes[0].reduce((sum, count) => sum + count) : 1;
    const groups = Map.groupBy(sample(spec, SAMPLE_SIZE, { seed: 1, total }).observations, String);
    const terms = outcomes.map((outcome) => {
      const expectedCount = SAMPLE_SIZE * Math.exp(createHmm(spec).logLikelihood([outcome]));
      return ((groups.get(String(outcome))?.length ?? 0) - expectedCount) ** 2 / expectedCount;
    });
    expect(outcomes.map(String)).toEqual(expect.arrayContaining([...groups.keys()]));
    expect(terms.reduce((sum, term) => sum + term)).toBeLessThan(criticalValue);
  });
});

test.each([
  { type: 'gamma', means: [2], variances: [5], zeroProbabilities: [0.1] },
  { type: 'gamma', means: [1000], variances: [1] },
  { type: 'log-normal', logMeans: [1], logVariances: [0.5], zeroProbabilities: [0.3] },
  { type: 'beta', alphas: [0.4], betas: [250] },
  { type: 'beta', alphas: [3000], betas: [900] },
  { type: 'von-mises', means: [3.1], concentrations: [2] },
  { type: 'student-t', locations: [5], scales: [2], degreesOfFreedom: [1.5] },
  { type: 'student-t', locations: [5], scales: [0.01], degreesOfFreedom: [8] },
])('no nearby parameters are more likely than those fitted to a sample of %j', (emission) => {
  const { observations } = sample(createOneStateSpec(emission), 3000);
  const { spec, logLikelihood } = train([observations], {
    states: 1,
    emission: emission.type,
    smoothing: 0,
    tolerance: 1e-12,
  });
  const { type, ...fields } = spec.emission;
  expect(Object.keys(spec.emission)).toEqual(Object.keys(emission));
  for (const [name, [value]] of Object.entries(fields)) {
    for (const factor of [0.999, 1.001]) {
      const neighbor = createOneStateSpec({ ...spec.emission, [name]: [value * factor] });
      expect(createHmm(neighbor).logLikelihood(observations), name).toBeLessThan(logLikelihood);
    }
  }
});

describe('data that invites collapse gives a finite model, and EM never loses likelihood', () => {
  const random = createRandomSource(3);
  const createNoise = () => createArray(200, () => 0.3 + 0.2 * random.nextFloat());
  const DATA_SETS = {
    'a constant': createArray(100, () => 0.25),
    'two repeated values': createArray(100, (step) => (step < 50 ? 0.25 : 0.75)),
    'a run of one value among others': [...createNoise(), ...createArray(80, () => 0.9)],
    'one distant step': createNoise().with(100, 0.999999),
    'two steps': [0.2, 0.6],
    'values near the smallest double': createNoise().map((value, step) =>
      step < 100 ? value * 1e-310 : value,
    ),
  };
  const expectFiniteFit = (observations, emission) => {
    const { spec, history, logLikelihood } = train([observations], { states: 2, emission });
    expect(createHmm(JSON.parse(JSON.stringify(spec))).logLikelihood(observations)).toBeCloseTo(
      logLikelihood,
      3,
    );
    expect(history.filter((value, index) => !(value >= (history[index - 1] ?? value) - 1e-4))).toEqual([]);
    return spec;
  };

  describe.each(CONTINUOUS_FAMILIES)('%s', (emission) => {
    test.each(Object.keys(DATA_SETS))('%s', (name) => void expectFiniteFit(DATA_SETS[name], emission));
  });

  test.each(['gamma', 'log-normal'])('%s, with only zeros or with a state of zeros', (emission) => {
    expect(
      Math.min(
        ...expectFiniteFit(
          createArray(100, () => 0),
          emission,
        ).emission.zeroProbabilities,
      ),
    ).toBeGreaterThan(0.95);
    const { zeroProbabilities } = expectFiniteFit(
      [...createNoise(), ...createArray(80, () => 0)],
      emission,
    ).emission;
    // The state of zeros may also take one positive value.
    expect(zeroProbabilities.toSorted()).toEqual([expect.closeTo(0, 2), expect.closeTo(1, 1.5)]);
  });

  test('angles on both sides of ±π are one state', () => {
    const emission = { type: 'von-mises', means: [0, Math.PI], concentrations: [5, 50] };
    const { path, observations } = sample({ ...twoStateChain, emission }, 2000);
    const spec = expectFiniteFit(observations, 'von-mises');
    const state = spec.emission.means.findIndex((mean) => Math.abs(mean) > 3.1);
    const matches = createHmm(spec)
      .decode(observations)
      .path.filter((decoded, step) => (decoded === state) === (path[step] === 1));
    expect(matches.length).toBeGreaterThan(1990);
  });

  test('a Student t fitted to Gaussian data converges, with many degrees of freedom', () => {
    const { observations } = sample(
      { ...twoStateChain, emission: { type: 'gaussian', means: [0, 6], variances: [1, 1] } },
      4000,
    );
    const [student, gaussian] = ['student-t', 'gaussian'].map((emission) =>
      train([observations], { states: 2, emission }),
    );
    expect([student.converged, student.iterations < 60]).toEqual([true, true]);
    expect(Math.min(...student.spec.emission.degreesOfFreedom)).toBeGreaterThan(20);
    expect(student.logLikelihood).toBeGreaterThan(gaussian.logLikelihood - 0.01);
  });
});

test.each([
  [{ type: 'gamma', means: [1], variances: [1] }, 0, 'give the emission zeroProbabilities'],
  [{ type: 'gamma', means: [1], variances: [1], zeroProbabilities: [0.5] }, -1, 'received -1'],
  [{ type: 'log-normal', logMeans: [0], logVariances: [1] }, 0, 'zeroProbabilities'],
  [{ type: 'beta', alphas: [1], betas: [1] }, 1, 'above 0 and below 1'],
  [{ type: 'von-mises', means: [0], concentrations: [1] }, Infinity, 'radians'],
  [{ type: 'student-t', locations: [0], scales: [1], degreesOfFreedom: [3] }, -Infinity, '±1e100'],
  [{ type: 'categorical', symbols: ['a', 'b'], probabilities: [[0.5, 0.5]] }, 'A', '("a", "b")'],
  [{ type: 'multinomial', probabilities: [[0.5, 0.5]] }, [0.5, 1], 'integer count'],
])('%j rejects %j, and names the step, the column and the family', (factor, value, text) => {
  const factors = [{ type: 'poisson', rates: [1] }, factor];
  const hmm = createHmm(createOneStateSpec({ type: 'independent', factors }));
  const error = captureError(() => hmm.decode([null, null, [1, value].flat()]));
  expect(error).toMatchObject({ name: 'ObservationError', position: 2 });
  for (const part of ['column 1', `"${factor.type}"`, text]) expect(error.message).toContain(part);
});

describe('a von Mises fit', () => {
  const random = createRandomSource(9);
  const fitAngles = (angles) =>
    train([angles.map((angle, step) => [step, angle])], { states: 1, emission: ['gaussian', 'von-mises'] });
  const wrapAngle = (angle) => (angle > Math.PI ? angle - 2 * Math.PI : angle);

  test.each([
    ['rounded to a few directions', () => 0.2 * Math.round(4 * random.nextFloat() - 2)],
    ['equal up to rounding error', () => (random.nextFloat() < 0.5 ? 0 : 5e-16)],
  ])('has the same concentration around ±π as around 1, for angles that are %s', (_, sampleDeviation) => {
    const deviations = createArray(400, sampleDeviation);
    const [expected, actual] = [1, Math.PI].map(
      (mean) =>
        fitAngles(deviations.map((deviation) => wrapAngle(mean + deviation))).spec.emission.factors[1]
          .concentrations[0],
    );
    expect(expected).toBeGreaterThan(10);
    expect(actual / expected).toBeCloseTo(1, 3);
  });

  test('reports no outlier that is a whole turn from the other angles', () => {
    const angles = createArray(400, () => 0.05 * random.nextFloat());
    expect(fitAngles(angles.with(7, 6.28)).diagnostics).toEqual([]);
  });

  test('reports angles in degrees', () => {
    const degrees = createArray(100, (step) => (step === 3 ? null : 2 * step - 20));
    expect(fitAngles(degrees).diagnostics).toEqual([
      { code: 'ANGLES_IN_DEGREES', column: 1, maxMagnitude: 178 },
    ]);
  });
});

test.each(CONTINUOUS_FAMILIES)('%s has the same bits on both engines at an odd state count', (type) => {
  const random = createRandomSource(5);
  const rows = createArray(1501, (step) => [step % 11 ? random.nextFloat() : null, random.nextFloat()]);
  const { spec } = train([rows], { states: 3, emission: type, restarts: 1, maxIterations: 2 });
  const [wasm, pure] = ENGINES.map((engine) => createHmm(spec, { engine }));
  expect(wasm.posteriors(rows)).toEqual(pure.posteriors(rows));
  expect(wasm.decode(rows).logProbability).toBe(pure.decode(rows).logProbability);
});

test('a gamma shape beyond 1e8 is rejected', () =>
  expect(
    captureError(() =>
      createHmm({ ...twoStateChain, emission: { type: 'gamma', means: [1, 1e5], variances: [1, 1] } }),
    ),
  ).toMatchObject({
    name: 'ModelError',
    path: ['emission', 'variances', 1],
  }));
