import { describe, expect, test } from 'vitest';
import { createHmm, estimate, sample, train } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { captureError } from '../support/engines.js';
import { createArray, runPropertyTest } from '../support/models.js';
import {
  ALTERNATING_SPEC,
  computeDurationMasses,
  createDurationCase,
  enumerateLabelings,
  splitIntoRuns,
  sumNumbers,
} from './support.js';

const { writeFile, getOutput, getErrorMessage } = createTestDirectory();
const sumLogLikelihoods = (spec, sequences) =>
  sumNumbers([...createHmm(spec).computeBatchLogLikelihoods(sequences)]);
const toCloseRows = (rows, digits = 9) =>
  rows.map((row) => row.map((value) => expect.closeTo(value, digits)));
const addDuration = (duration) => ({ ...ALTERNATING_SPEC, duration });
const sampleLabeled = (spec, sequenceCount, stepCount) =>
  createArray(sequenceCount, (seed) => {
    const { path, observations } = sample(spec, stepCount, { seed });
    return { observations, states: Array.from(path, (state) => spec.states[state]) };
  });
const sampleSequences = (...args) => sampleLabeled(...args).map(({ observations }) => observations);
const labelRuns = (states) => ({ states: [...states], observations: 'x'.repeat(states.length) });

describe('train from a model', () => {
  test(
    'never lowers the likelihood, and gives the same bits on both engines',
    () =>
      runPropertyTest(40, (random) => {
        const { spec, observations } = createDurationCase(random, {
          stateCount: 2 + random.nextInt(3),
          stepCount: 120,
          maxDuration: 8,
        });
        const sequences = [observations.slice(0, 90), observations.slice(90, 91), observations.slice(91)];
        const options = { model: { ...spec, end: undefined }, maxIterations: 8, tolerance: 0, smoothing: 0 };
        const result = train(sequences, { ...options, engine: 'wasm' });
        expect(train(sequences, { ...options, engine: 'pure' })).toEqual(result);
        expect(result.history[0]).toBeCloseTo(sumLogLikelihoods(options.model, sequences), 8);
        expect(result.logLikelihood).toBeCloseTo(sumLogLikelihoods(result.spec, sequences), 8);
        for (const [index, logLikelihood] of result.history.slice(1).entries())
          expect(logLikelihood).toBeGreaterThan(result.history[index] - 1e-9);
      }),
    30_000,
  );

  test('one iteration gives the transitions and hazards that enumeration of all segmentations expects', () =>
    runPropertyTest(100, (random) => {
      const { spec, observations, likelihoods } = createDurationCase(random, {
        stateCount: 3,
        stepCount: 6,
        maxDuration: 3,
      });
      const { type, min } = spec.duration;
      if (spec.end) {
        spec.transition = spec.transition.map((row, state) =>
          row.map((value) => value * (1 - spec.end[state])),
        );
      }
      const labelings = enumerateLabelings(spec, likelihoods).filter(({ probability }) => probability > 0);
      if (labelings.length === 0) return;
      const counts = createArray(3, () => [0, 0, 0, 0]);
      const [endCounts, riskCounts] = createArray(2, () => createArray(3, () => new Array(6).fill(0)));
      for (const { path, probability } of labelings) {
        splitIntoRuns(path).forEach(({ state, length }, index, runs) => {
          const isComplete = index + 1 < runs.length || spec.end;
          if (isComplete) {
            counts[state][runs[index + 1]?.state ?? 3] += probability;
            endCounts[state][length - 1] += probability;
          }
          for (let age = 0; age < length - (isComplete ? 0 : 1); age++) riskCounts[state][age] += probability;
          if (!type) counts[state][state] += probability * Math.max(length - (min[state] ?? min), 0);
        });
      }
      const fitted = train([observations], { model: spec, maxIterations: 1, smoothing: 0 }).spec;
      counts.forEach((row, state) => {
        if (sumNumbers(row) === 0) return;
        expect([[...fitted.transition[state], fitted.end?.[state] ?? 0]]).toEqual(
          toCloseRows([row.map((count) => count / sumNumbers(row))]),
        );
        if (type !== 'table') return;
        const masses = fitted.duration.probabilities[state];
        riskCounts[state].forEach((riskCount, age) => {
          if (riskCount > 0)
            expect(masses[age] / sumNumbers(masses.slice(age))).toBeCloseTo(
              endCounts[state][age] / riskCount,
              9,
            );
        });
      });
    }));

  test('keeps a fixed duration, which AIC and BIC then do not count', () => {
    const sequences = sampleSequences(ALTERNATING_SPEC, 1, 300);
    const { spec, aic, logLikelihood } = train(sequences, { model: ALTERNATING_SPEC, fixed: ['duration'] });
    expect(spec.duration).toEqual(ALTERNATING_SPEC.duration);
    expect(aic / 2 + logLikelihood).toBeCloseTo(5, 9);
  });
});

describe('train without starting values', () => {
  test.each([
    [{ type: 'negative-binomial', max: 60 }, { means: [14, 6], sizes: [10, 3] }, 4],
    [{ type: 'poisson', min: 3, max: 40 }, { rates: [12, 4] }, 2],
    [
      { type: 'table', min: 2, max: 12 },
      {
        probabilities: [
          [0, 0.5, 0, 0, 0, 0, 0, 0.5],
          [0, 0, 0, 0.3, 0.7],
        ],
      },
      20,
    ],
  ])('%j is at least as likely as the true model', (duration, parameters, parameterCount) => {
    const model = addDuration({ ...duration, ...parameters });
    const sequences = sampleSequences(model, 5, 800);
    const { spec, logLikelihood, bic, warnings } = train(sequences, { states: 2, duration, smoothing: 0 });
    expect(logLikelihood).toBeGreaterThan(sumLogLikelihoods(model, sequences));
    expect(logLikelihood).toBeCloseTo(sumLogLikelihoods(spec, sequences), 6);
    expect((bic + 2 * logLikelihood) / Math.log(4000)).toBeCloseTo(5 + parameterCount, 9);
    expect(warnings).toEqual([]);
    for (const state of [0, 1]) {
      const [fitted, expected] = [spec, model].map((source) => computeDurationMasses(source.duration, state));
      const distance = sumNumbers(fitted.map((mass, index) => Math.abs(mass - (expected[index] ?? 0)))) / 2;
      expect(distance).toBeLessThan(0.12);
    }
  });

  test('a minimum alone keeps the self-transitions', () => {
    const model = { ...addDuration({ min: 6 }), transition: [0.8, 0.2, 0.4, 0.6] };
    const sequences = sampleSequences(model, 2, 3000);
    const { spec, logLikelihood, aic } = train(sequences, { states: 2, duration: { min: 6 } });
    expect(spec.duration).toEqual({ min: 6 });
    expect(spec.transition).toEqual(
      toCloseRows(
        [
          [0.8, 0.2],
          [0.4, 0.6],
        ],
        1,
      ),
    );
    expect(aic / 2 + logLikelihood).toBeCloseTo(7, 9);
  });

  test('BIC selects the number of states, and a single state has no duration type', () => {
    const duration = { type: 'poisson', max: 25 };
    const sequences = sampleSequences(addDuration({ ...duration, rates: [8, 4] }), 1, 1000);
    const { spec, comparison } = train(sequences, { states: { min: 1, max: 3 }, duration });
    expect([spec.states.length, spec.duration.type]).toEqual([2, 'poisson']);
    expect(comparison[0].bic).toBe(train(sequences, { states: 1 }).bic);
  });

  test('warns if max is shorter than the runs', () => {
    const sequences = sampleSequences(addDuration({ type: 'poisson', rates: [30, 3], max: 60 }), 1, 1000);
    const { diagnostics } = train(sequences, {
      states: ['rest', 'move'],
      duration: { type: 'poisson', max: 28 },
    });
    expect(diagnostics).toContainEqual({ code: 'TRUNCATED_DURATION', state: 'rest', max: 28 });
  });
});

describe('estimate', () => {
  test('gives the Kaplan–Meier table, in which a censored run counts as at least its length', () => {
    const sequences = ['abbaab', 'aaaba', 'baa'].map(labelRuns);
    const { duration, transition } = estimate(sequences, {
      duration: { type: 'table', max: 3 },
      smoothing: 0,
    });
    // a has completed runs of 1, 2 and 3 steps, and censored ones of 1 and 2. b has 2, 1 and 1, and a censored 1.
    expect(duration.probabilities).toEqual(
      toCloseRows([
        [1 / 4, 3 / 8, 3 / 8],
        [2 / 3, 1 / 3, 0],
      ]),
    );
    expect(transition).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test('with end, the last run is complete', () => {
    const options = { duration: { type: 'poisson', min: 2, max: 60 }, end: true, smoothing: 0 };
    const { duration, end } = estimate([labelRuns('aaabbaaaaaabbbbb')], options);
    expect([duration.rates, end]).toEqual(
      toCloseRows(
        [
          [2.5, 1.5],
          [0, 0.5],
        ],
        4,
      ),
    );
  });

  test('with a minimum alone, only the steps beyond it are self-transitions', () => {
    const { transition } = estimate([labelRuns('aaaaabbbaaab')], { duration: { min: 3 }, smoothing: 0 });
    expect(transition).toEqual([
      [0.5, 0.5],
      [1, 0],
    ]);
  });

  test.each([{ duration: { type: 'negative-binomial', max: 150 } }, { model: ALTERNATING_SPEC }])(
    'maximizes the likelihood of heavily censored runs (%#)',
    (options) => {
      const sequences = sampleLabeled(ALTERNATING_SPEC, 400, 25);
      const spec = estimate(sequences, { ...options, smoothing: 0 });
      const scorePaths = (duration) => {
        const hmm = createHmm({ ...spec, duration });
        return sumNumbers(sequences.map(({ observations, states }) => hmm.scorePath(observations, states)));
      };
      const { duration } = spec;
      expect(duration.means[spec.states.indexOf('rest')] / 20).toBeCloseTo(1, 1);
      for (const field of ['means', 'sizes']) {
        for (const factor of [0.99, 1.01])
          expect(
            scorePaths({ ...duration, [field]: duration[field].map((value) => value * factor) }),
          ).toBeLessThan(scorePaths(duration));
      }
    },
  );

  test.each([
    [{ min: 3 }, 4, 'a run of 2 steps in "b", whose minimum duration is 3'],
    [{ type: 'poisson', max: 3 }, 0, 'a run of 4 steps in "a", whose minimum duration is 1 and maximum is 3'],
  ])('rejects a labeled run that %j forbids', (duration, position, message) => {
    expect(
      captureError(() => estimate([labelRuns('aaab'), labelRuns('aaaabba')], { duration })),
    ).toMatchObject({
      name: 'ImpossibleSequenceError',
      sequence: 1,
      position,
      message: expect.stringContaining(message),
    });
  });
});

test.each([
  [{ duration: {} }, 'duration.min'],
  [{ duration: { min: 1.5 } }, 'duration.min'],
  [{ duration: { max: 9 } }, 'duration.max'],
  [{ duration: { type: 'poisson' } }, 'duration.max'],
  [{ duration: { type: 'poisson', min: 5, max: 4 } }, 'duration.max'],
  [{ duration: { type: 'poisson', max: Infinity } }, 'duration.max'],
  [{ duration: { type: 'gamma', max: 9 } }, 'duration.type'],
  [{ duration: { minimum: 3 } }, 'minimum'],
  [{ duration: { min: 3 }, model: ALTERNATING_SPEC }, 'duration'],
])('train and estimate reject %j', (options, option) => {
  const states = options.model ? undefined : 2;
  expect(captureError(() => train([[0, 1, 2]], { ...options, states })).option).toBe(option);
  expect(captureError(() => estimate([labelRuns('aab')], options)).option).toBe(option);
});

test('train rejects durations with a stationary start', () => {
  const options = { states: 2, duration: { min: 2 }, start: 'stationary' };
  expect(captureError(() => train([[0, 1, 2]], options)).option).toBe('duration');
  expect(captureError(() => train([[0, 1, 2]], { model: ALTERNATING_SPEC, start: 'stationary' })).name).toBe(
    'ModelError',
  );
});

test.each([{ transition: 'rates' }, { transitionCovariates: ['x'] }])(
  'train rejects durations with %j',
  (options) => {
    const sequence = { observations: [0, 1, 2], times: [0, 1, 2], covariates: { x: [0, 1, 0] } };
    expect(
      captureError(() => train([sequence], { ...options, states: 2, duration: { min: 2 } })).option,
    ).toBe('duration');
  },
);

test('train rejects a max beyond the limit before its first iteration', () => {
  const reports = [];
  const options = {
    states: 2,
    duration: { type: 'table', max: 1e12 },
    onProgress: (report) => reports.push(report),
  };
  expect(captureError(() => train([[0, 1, 2]], options))).toMatchObject({
    name: 'LimitError',
    limit: 2 ** 20,
  });
  expect(reports).toEqual([]);
});

describe('the command line', () => {
  const [sequence] = sampleLabeled(addDuration({ type: 'poisson', rates: [8, 4], min: 2, max: 30 }), 1, 300);
  const rows = sequence.observations.map((value, step) => `${value},${sequence.states[step]}\n`);
  const args = ['train', writeFile('runs.csv', `x,label\n${rows.join('')}`), '--column', 'x'];
  const flags = ['--duration', 'poisson', '--min-duration', '2', '--max-duration', '30'];
  const duration = { type: 'poisson', min: 2, max: 30 };

  test('fits the durations that the library fits', () => {
    expect(JSON.parse(getOutput([...args, '--states', '2', ...flags])).duration).toEqual(
      train([sequence.observations], { states: 2, duration }).spec.duration,
    );
    expect(JSON.parse(getOutput([...args, '--state-column', 'label', ...flags])).duration).toEqual(
      estimate([sequence], { duration }).duration,
    );
    expect(JSON.parse(getOutput([...args, '--states', '2', '--min-duration', '4'])).duration).toEqual({
      min: 4,
    });
  });

  test.each([
    [['--states', '2', '--duration', 'poisson'], '--max-duration is required with a duration type'],
    [['--states', '2', '--max-duration', '9'], /--max-duration requires a duration type.*--duration/],
    [['--state-column', 'label', '--min-duration', '25'], /runs\.csv, line 2: .*forbids a run of/],
  ])('explains the error in %j', (extraArgs, message) => {
    expect(getErrorMessage([...args, ...extraArgs])).toMatch(message);
  });
});
