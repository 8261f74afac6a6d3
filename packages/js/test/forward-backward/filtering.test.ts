import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { runReferenceForwardBackward } from '../support/log-domain.js';
import {
  createArray,
  createRandomCase,
  identity,
  indexedWeatherModel,
  logScores,
  runPropertyTest,
} from '../support/models.js';

describe.each(ENGINES)('a filter on the %s engine', (engine) => {
  test("gives the last row of each prefix's posteriors, and is unchanged by a rejected chunk", () =>
    runPropertyTest(150, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 1 + random.nextInt(11),
        stepCount: 1 + random.nextInt(random.pickElement([20, 1200])),
      });
      const hmmWithoutEnd = createHmm({ ...spec, end: undefined }, { engine });
      const filter = createHmm(spec, { engine }).filter();
      const stateCount = spec.start.length;
      for (let position = 0; position < observations.length; position = filter.position) {
        const chunk = observations.slice(position, position + 1 + random.nextInt(observations.length / 3));
        const error = captureError(() => filter.push([...chunk, 'bad']));
        expect(error.message).toBe(
          captureError(() =>
            hmmWithoutEnd.logLikelihood([...observations.slice(0, position), ...chunk, 'bad']),
          ).message,
        );
        if (error.name !== 'ObservationError') return;
        const [rows, step] = [filter.push(chunk), random.nextInt(chunk.length)];
        const expected = [
          ...hmmWithoutEnd.posteriors(observations.slice(0, position + step + 1)).slice(-stateCount),
        ];
        expect([...rows.subarray(step * stateCount, (step + 1) * stateCount)]).toEqual(
          expected.map((value) => expect.closeTo(value, 12)),
        );
        const expectedLogLikelihood = hmmWithoutEnd.logLikelihood(observations.slice(0, filter.position));
        expect(Math.abs(filter.logLikelihood - expectedLogLikelihood)).toBeLessThan(
          1e-12 * (1 + Math.abs(expectedLogLikelihood)),
        );
      }
    }));

  test('overwrites its last rows only with reuseRows', () => {
    const hmm = createHmm(indexedWeatherModel, { engine });
    const chunks = [[0, 1], [2, 2], [1], [0, 2]];
    const [defaultFilter, reusingFilter] = [hmm.filter(), hmm.filter({ reuseRows: true })];
    const expectedRows = chunks.map((chunk) => defaultFilter.push(chunk));
    expect(chunks.map((chunk) => reusingFilter.push(chunk).slice())).toEqual(expectedRows);
    expect(reusingFilter.push([0])).toBe(reusingFilter.push([1]));
  });

  test('keeps a state that underflows and then recovers', () => {
    const filter = createHmm(
      { start: [0.5, 0.5], transition: identity, emission: logScores },
      { engine },
    ).filter();
    expect([...filter.push(createArray(30, () => [0, -100])).slice(-2)]).toEqual([1, 0]);
    expect(filter.push(createArray(30, () => [-100, 0])).at(-1)).toBeCloseTo(0.5, 12);
  });
});

describe('a filter whose states differ by more than the range of a double', () => {
  /** Each run of steps favors one state by a margin, so states underflow and later recover. */
  function createWideRangeCase(random) {
    const stateCount = 2 + random.nextInt(12);
    const maxJump = random.nextInt(3);
    const getWeight = (jump) =>
      jump >= 0 && jump <= maxJump ? -random.pickElement([1, 1, 1, 150]) * random.nextFloat() : -Infinity;
    const spec = {
      scale: 'log',
      start: createArray(stateCount, (state) =>
        state && random.nextFloat() < 0.3 ? -Infinity : -random.nextFloat(),
      ),
      transition: createArray(stateCount, (source) =>
        createArray(stateCount, (target) => getWeight(target - source)),
      ),
      emission: logScores,
    };
    const margin = random.pickElement([20, 100, 900]);
    const scores = createArray(6, () => random.nextInt(stateCount)).flatMap((favoredState) =>
      createArray(40, () =>
        createArray(stateCount, (state) => (state === favoredState ? 0 : -margin * random.nextFloat())),
      ),
    );
    return { spec, scores };
  }

  test('equals the log-domain reference', () =>
    runPropertyTest(100, (random) => {
      const { spec, scores } = createWideRangeCase(random);
      const expected = runReferenceForwardBackward({ ...spec, end: spec.start.map(() => 0) }, scores);
      const filter = createHmm(spec).filter();
      const relativeErrors = filter
        .push(scores)
        .map(
          (value, index) => Math.abs(value - expected.filtered[index]) / (expected.filtered[index] + 1e-50),
        );
      expect(Math.max(...relativeErrors)).toBeLessThan(1e-8);
      expect(filter.logLikelihood).toBeCloseTo(expected.logLikelihood, 8);
    }));

  test('gives the same bits in any chunks, on both engines and after save()', () =>
    runPropertyTest(100, (random) => {
      const { spec, scores } = createWideRangeCase(random);
      for (const row of scores)
        if (random.nextFloat() < 0.02)
          row[random.nextInt(row.length)] = random.pickElement([-1e9, -1e30, 1e30]);
      const models = ENGINES.map((engine) => createHmm(spec, { engine }));
      const uninterrupted = models[0].filter();
      const expectedRows = [...uninterrupted.push(scores)];
      const rows = [];
      let filter = models[1].filter();
      while (filter.position < scores.length) {
        rows.push(...filter.push(scores.slice(filter.position, filter.position + random.nextInt(30))));
        filter = random.pickElement(models).filter({ from: JSON.parse(JSON.stringify(filter.save())) });
      }
      expect(rows).toEqual(expectedRows);
      expect(filter.save()).toEqual(uninterrupted.save());
    }));

  test('loses no precision when only an improbable state explains a huge score', () => {
    const transition = [0, 1, 2].map((source) => [0, 1, 2].map((target) => Number(source === target)));
    const filter = createHmm({ start: [0.25, 0.25, 0.5], transition, emission: logScores }).filter();
    filter.push([[0, -1, -1e40], ...createArray(3, () => [0, 0, 0])]);
    expect(filter.push([[-1e20, -1e20, 0]])[0]).toBeCloseTo(1 / (1 + Math.exp(-1)), 12);
  });

  test('reports an impossible step, and is unchanged by it', () => {
    const filter = createHmm({ start: [0.5, 0.5], transition: identity, emission: logScores }).filter();
    filter.push(createArray(30, () => [0, -100]));
    const saved = filter.save();
    const error = captureError(() =>
      filter.push([
        [0, -1],
        [null, 0],
        [0, null],
      ]),
    );
    expect(error).toMatchObject({ name: 'ImpossibleSequenceError', position: 32 });
    expect(filter.save()).toEqual(saved);
  });
});
