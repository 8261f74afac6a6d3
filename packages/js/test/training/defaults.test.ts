// `train` on ordinary data, with default options.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';
import { createArray, createRandomSource, indexedWeatherModel } from '../support/models.js';
import derivedColumnCase from './inputs/mixture-derived-column.json';

/** The first `columns` of each line, below any header. */
const readColumns = (name, columns = 1) =>
  readFileSync(new URL(`inputs/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .slice(name.endsWith('.csv') ? 1 : 0)
    .map((line) => line.split(',').slice(0, columns).map(Number));
const chain = {
  start: [0.5, 0.5],
  transition: [
    [0.95, 0.05],
    [0.05, 0.95],
  ],
};
const sampleLevels = (means) =>
  sample({ ...chain, emission: { type: 'gaussian', means, variances: [1, 1] } }, 600).observations;

describe('finds the best known fit', () => {
  test.each([
    ['count-levels.txt', 1, { states: 5, emission: 'poisson' }, -3468.28, -3468.82],
    ['power-levels.txt', 1, { states: 4 }, -2019.25, -2019.73],
    ['twelve-states.csv', 4, { states: 12 }, -9145.3, -9146.24],
  ])(
    'of %s, on every seed, with the states in order',
    (name, columns, options, bestLogLikelihood, minSmoothedLogLikelihood) => {
      for (let seed = 0; seed < 3; seed++) {
        const { spec, history, logLikelihood, warnings } = train([readColumns(name, columns)], {
          ...options,
          seed,
        });
        expect(history.at(-1)).toBeGreaterThan(bestLogLikelihood - 0.02);
        expect(logLikelihood).toBeGreaterThan(minSmoothedLogLikelihood);
        const firstParameters = (spec.emission.rates ?? spec.emission.means).map(
          (level) => level[0] ?? level,
        );
        expect([firstParameters, warnings]).toEqual([firstParameters.toSorted((a, b) => a - b), []]);
      }
    },
  );
});

describe('no degenerate fit', () => {
  test.each(
    ['rounding-column.csv', 'flag-column.csv'].flatMap((name) => [
      [name, 'diagonal'],
      [name, 'full'],
    ]),
  )('the second column of %s does not capture %s states', (name, covariance) =>
    expect(
      train([readColumns(name, 2)], { states: 2, covariance }).spec.emission.means.map(([x]) =>
        Math.round(x),
      ),
    ).toEqual([0, 5]),
  );

  const random = createRandomSource(5);
  const drawPrice = () => random.nextInt(10_000) / 100;
  test.each([
    ['one-hot flags', (_, flag = random.nextInt(2)) => [flag, 1 - flag]],
    ['a flag with one imputed cell', (step) => [step === 9 ? 0.5 : random.nextInt(2)]],
    ['three codes', () => [random.pickElement([0, 1, 100])]],
    ['rounding errors around zero', (_, a = drawPrice(), b = drawPrice()) => [a + b - a - b]],
  ])('nor do %s', (_, createExtraColumns) => {
    const rows = sampleLevels([0, 3]).map((x, step) => [x, ...createExtraColumns(step)]);
    expect(train([rows], { states: 2 }).spec.emission.means.map(([x]) => Math.round(x) + 0)).toEqual([0, 3]);
  });

  test('outliers without a state of their own, and duplicate states, are reported', () => {
    const counts = sampleLevels([5, 25]).map(Math.round);
    expect(
      train([counts.with(7, 65_535)], { states: 2, emission: 'negative-binomial' }).warnings,
    ).toContainEqual(expect.stringContaining('65535 at position 7'));
    expect(train([createArray(200, () => 3)], { states: 2 }).warnings).toContainEqual(
      expect.stringMatching(/same emission distribution|never used/),
    );
  });

  test.each([
    ['the sum of two others', ([x, y]) => [x, y, x + y]],
    ['a multiple of another', ([x, y]) => [x, -3 * x, y]],
  ])('a mixture finds the states when a column is %s', (_, deriveRow) => {
    const { rows, states } = derivedColumnCase;
    const observations = rows.map((row) => deriveRow(row).map((value) => Number(value.toFixed(2))));
    for (let seed = 0; seed < 3; seed++) {
      const { spec } = train([observations], { states: 2, components: 2, covariance: 'full', seed });
      const agreement =
        createHmm(spec)
          .decode(observations)
          .path.filter((state, step) => state === states[step]).length / states.length;
      expect(Math.max(agreement, 1 - agreement)).toBeGreaterThanOrEqual(0.95);
    }
  });

  test('a device that is off is a state', () => {
    const readings = sampleLevels([-100, 3]).map((value) => (value < -50 ? 0 : value));
    const { spec, warnings } = train([readings], { states: 2 });
    expect([...createHmm(spec).decode(readings).path]).toEqual(readings.map((value) => Number(value !== 0)));
    expect(warnings).toEqual([]);
  });

  test('an outlier, an unused state and a short run are each reported', () => {
    const readings = sampleLevels([0, 10]);
    expect(train([[], readings.with(321, -9999)], { states: 2 }).warnings).toEqual([
      expect.stringContaining('State 0 is fitted to only 1 step: -9999 at sequence 1, position 321.'),
    ]);
    expect(train([[], readings.with(321, -9999)], { states: 2 }).diagnostics).toEqual([
      {
        code: 'LOW_OCCUPANCY',
        state: 0,
        stepCount: 1,
        steps: [{ sequence: 1, position: 321, value: '-9999' }],
      },
    ]);
    const model = { ...chain, emission: { type: 'gaussian', means: [5, 1e6], variances: [9, 1] } };
    expect(train([readings], { model }).warnings).toEqual(['State 1 is never used. Try fewer states.']);
    expect(train([readings], { states: 2, maxIterations: 1 }).warnings).toEqual([
      expect.stringContaining('not converged after 1 iteration'),
    ]);
  });

  test.each(['gaussian', 'poisson', 'bernoulli'])(
    'a %s column that is always missing is rejected',
    (emission) =>
      expect(() =>
        train(
          [
            [
              [1, null],
              [0, NaN],
            ],
          ],
          { states: 2, emission },
        ),
      ).toThrow('column index 1'),
  );
});

describe('a fitted model works on new data', () => {
  test('that starts in another state', () => {
    const { spec } = train([readColumns('start-train.txt')], { states: 2 });
    expect([...createHmm(spec).decode([8.1, 7.9, 8.3, 8, 7.7]).path]).toEqual([1, 1, 1, 1, 1]);
    expect(Math.min(...spec.start)).toBeGreaterThan(0.2);
  });

  test.each([
    [
      'poisson',
      readColumns('unseen-train.csv', 2),
      [
        [2, 0],
        [11, 1],
      ],
      -15.5,
    ],
    [
      'negative-binomial',
      readColumns('unseen-train.csv', 2),
      [
        [2, 0],
        [11, 1],
      ],
      -15.5,
    ],
    ['bernoulli', createArray(40, (step) => [Number(step > 20), 0, 1]), [[1, 1, 0]], -13.5],
    ['symbols', `${'a'.repeat(50)}${'b'.repeat(50)}`, 'baba', -13.5],
    ['symbols', [...createArray(30, () => 'the'), 'dog', 'cat', 'runs'], ['the', 'zebra'], -0.3],
  ])('with %s values that it never saw', (emission, seen, unseen, minLogLikelihood) =>
    expect(createHmm(train([seen], { states: 2, emission }).spec).logLikelihood(unseen)).toBeGreaterThan(
      minLogLikelihood,
    ),
  );

  test("but an initial model's zeros stay, and smoothing can be turned off", () => {
    const model = {
      start: [1, 0],
      transition: [
        [0.5, 0.5],
        [0, 1],
      ],
      emission: [
        [0.5, 0.5, 0],
        [0.2, 0.2, 0.6],
      ],
    };
    const { spec } = train([[0, 0, 0, 2, 2]], { model });
    expect([spec.start[1], spec.transition[1][0], spec.emission[0][2]]).toEqual([0, 0, 0]);
    expect(spec.emission[0][1]).toBeGreaterThan(0.01);
    expect(train([[0, 0, 0, 2, 2]], { model, smoothing: 0 }).spec.emission[0][1]).toBeLessThan(1e-40);
  });
});

describe('controls', () => {
  const data = [sample(indexedWeatherModel, 300).observations];

  test.each([
    ['start', 6],
    ['transition', 5],
    ['emission', 3],
  ])('a fixed %s is returned unchanged, and is not counted', (component, freeParameterCount) => {
    const { spec, logLikelihood, aic, bic } = train(data, {
      model: indexedWeatherModel,
      fixed: [component],
      maxIterations: 9,
    });
    expect(
      ['start', 'transition', 'emission'].filter(
        (name) => String(spec[name]) === String(indexedWeatherModel[name]),
      ),
    ).toEqual([component]);
    expect(logLikelihood).toBeCloseTo(createHmm(spec).logLikelihood(data[0]), 9);
    expect([aic, bic]).toEqual(
      [2, Math.log(300)].map((penalty) =>
        expect.closeTo(freeParameterCount * penalty - 2 * logLikelihood, 9),
      ),
    );
  });

  test('fixed rows are used exactly as they were given', () => {
    const model = { ...indexedWeatherModel, end: [1, 0] };
    const { history, logLikelihood } = train(data, { model, fixed: ['transition'], smoothing: 0 });
    expect([history[0], history.at(-1)]).toEqual(
      [createHmm(model).logLikelihood(data[0]), logLikelihood].map((score) => expect.closeTo(score, 9)),
    );
  });

  test('BIC picks the number of states', () => {
    const { spec, comparison, bic } = train([readColumns('power-levels.txt')], {
      states: { min: 2, max: 6 },
    });
    expect(comparison.map(({ states }) => states)).toEqual([2, 3, 4, 5, 6]);
    expect([spec.states.length, bic]).toEqual([4, Math.min(...comparison.map((row) => row.bic))]);
  });

  test.each([
    [{ states: 2, fixed: ['emission'] }, 'requires a model'],
    [{ model: indexedWeatherModel, fixed: 'start' }, 'must be an array'],
    [{ model: indexedWeatherModel, fixed: ['transitions'] }, '"transition"'],
    [{ states: { min: 3, max: 2 } }, 'states.max'],
    [{ states: 2, smoothing: -1 }, 'smoothing'],
    [{ states: 2, emission: 'poisson', components: 2 }, 'components must be 1 for emission "poisson"'],
  ])('%j is rejected', (options, message) => expect(() => train(data, options)).toThrow(message));
});
