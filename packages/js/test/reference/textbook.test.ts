import { describe, expect, test } from 'vitest';
import { createHmm, train } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import cases from './textbook.json';

describe.each(ENGINES)("hmmlearn's results, on the %s engine", (engine) => {
  test.each(cases)('$name', ({ spec, observations, ...expected }) => {
    const hmm = createHmm(spec, { engine });
    const { path, logProbability } = hmm.decode(observations);
    expect([...path]).toEqual(expected.path);
    expect(logProbability).toBeCloseTo(expected.logProbability, 10);
    expect(hmm.logLikelihood(observations)).toBeCloseTo(expected.logLikelihood, 10);
    expect([...hmm.posteriors(observations)]).toEqual(
      expected.posteriors.map((value) => expect.closeTo(value, 11)),
    );
    const { history } = train([observations], {
      model: spec,
      maxIterations: 1,
      fixed: spec.emission.weights ? ['emission'] : [],
      varianceFloor: 1e-9,
      engine,
    });
    expect(history[1]).toBeCloseTo(expected.logLikelihoodAfterOneIteration, 9);
  });
});
