import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { captureResult, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomCase,
  indexedWeatherModel,
  lateEvidence,
  runPropertyTest,
  weather,
} from '../support/models.js';
import released from './saved-version-1.json';

const cloneThroughJson = (saved) => JSON.parse(JSON.stringify(saved));

/** Pushes random chunks, and at random points moves to the other engine through JSON. */
function pushRandomChunks(random, spec, observations, createTarget, resumes) {
  const models = ENGINES.map((engine) => createHmm(spec, { engine }));
  const maxChunkLength = random.pickElement([2, 9, 400]);
  let target = createTarget(models[0]);
  const output = [];
  for (let start = 0, engineIndex = 1; start < observations.length; start = target.position) {
    output.push(...target.push(observations.slice(start, start + random.nextInt(maxChunkLength))));
    if (resumes && random.nextFloat() < maxChunkLength / 60)
      target = createTarget(models[engineIndex++ % 2], { from: cloneThroughJson(target.save()) });
  }
  return { target, output };
}

test.each([Infinity, 0, 7, 90])('a stream with maxLag %d resumes to the uninterrupted result', (maxLag) =>
  runPropertyTest(80, (random) => {
    const { spec, observations } = createRandomCase(random, {
      stateCount: 1 + random.nextInt(12),
      stepCount: random.nextInt(1300),
    });
    const [uninterrupted, resumed] = [false, true].map((resumes) =>
      captureResult(() => {
        const { target, output } = pushRandomChunks(
          random,
          spec,
          observations,
          (hmm, options = { maxLag }) => hmm.stream(options),
          resumes,
        );
        const saved = JSON.stringify(target.save());
        const remainder = target.end();
        return { path: [...output, ...remainder.path, saved], logProbability: remainder.logProbability };
      }),
    );
    expect(resumed).toEqual(uninterrupted);
  }),
);

test('a filter resumes to the uninterrupted result', () =>
  runPropertyTest(120, (random) => {
    const { spec, observations } = createRandomCase(random, {
      stateCount: 1 + random.nextInt(12),
      stepCount: random.nextInt(1300),
    });
    const [uninterrupted, resumed] = [false, true].map((resumes) =>
      captureResult(() => {
        const { target, output } = pushRandomChunks(
          random,
          spec,
          observations,
          (hmm, options) => hmm.filter(options),
          resumes,
        );
        return { path: output, logProbability: target.logLikelihood };
      }),
    );
    expect(resumed).toEqual(uninterrupted);
  }));

test('paths that never merge, but never change state, add nothing to the saved data', () => {
  const stream = createHmm(lateEvidence).stream();
  stream.push(new Uint8Array(100_000));
  expect([stream.pending, JSON.stringify(stream.save()).length < 400]).toEqual([100_000, true]);
});

test('a stream resumes within a surrogate pair, and with another representation of the model', () => {
  const spec = { ...indexedWeatherModel, symbols: ['😀', 'b', 'c'] };
  const stream = createHmm(spec).stream();
  stream.push('😀'[0]);
  const resumed = createHmm({ ...spec, transition: spec.transition.flat() }).stream({
    from: cloneThroughJson(stream.save()),
  });
  resumed.push('😀'[1]);
  expect(resumed.end().logProbability).toBeCloseTo(Math.log(0.24), 14);
});

describe.each(['stream', 'filter'])('a saved %s', (name) => {
  const target = createHmm(weather)[name]();
  target.push(createArray(9, (step) => weather.symbols[step % 3]));
  const saved = target.save();
  const createResumeCall =
    (from, spec = weather) =>
    () =>
      createHmm(spec)[name]({ from });

  test('is rejected if any field is changed or lost', () => {
    for (const [field, value] of Object.entries(saved).slice(2)) {
      expect(
        createResumeCall({ ...saved, [field]: Array.isArray(value) ? [...value, 1] : value + 1 }),
      ).toThrow('is corrupt');
      if (value !== null) expect(createResumeCall({ ...saved, [field]: undefined })).toThrow('is corrupt');
    }
  });

  test('is rejected by another model, as the other format, or from a later release', () => {
    const perturbedSpec = { ...weather, emission: [[0.1 + 1e-12, 0.4, 0.5], weather.emission[1]] };
    for (const spec of [perturbedSpec, { ...weather, states: ['Wet', 'Dry'] }])
      expect(createResumeCall(saved, spec)).toThrow('belongs to another model');
    expect(() => createHmm(weather)[name === 'stream' ? 'filter' : 'stream']({ from: saved })).toThrow(
      `received "viterbi-hmm ${name}"`,
    );
    expect(createResumeCall({ ...saved, version: 2 })).toThrow('has version 2');
    expect(createResumeCall(null)).toThrow('received null');
  });
});

// These were written by the first release that could save. Never write them again.
test.each(released)(
  'a $name saved in version 1 gives the recorded results',
  ({ spec, call, saved, rest, output, score }) => {
    const target = createHmm(spec)[call]({ from: saved });
    const pushed = [...target.push(rest), ...(call === 'stream' ? target.end().path : [])];
    expect([...pushed, target.logProbability ?? target.logLikelihood]).toEqual(
      [...output, score].map((value) => expect.closeTo(value, 11)),
    );
  },
);
