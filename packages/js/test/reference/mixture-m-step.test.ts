import { describe, expect, test } from 'vitest';
import { train } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { toCloseFieldMatchers } from '../support/training.js';
import cases from './mixture-m-step.json';

describe.each(ENGINES)("a mixture's M step equals hmmlearn's, on the %s engine", (engine) => {
  test.each(cases)('with $name', ({ spec, observations, fitted }) => {
    const options = { model: spec, maxIterations: 1, smoothing: 0, varianceFloor: 1e-9, engine };
    expect(train([observations], options).spec.emission).toEqual({
      type: 'gaussian-mixture',
      ...toCloseFieldMatchers(fitted, 10),
    });
  });
});
