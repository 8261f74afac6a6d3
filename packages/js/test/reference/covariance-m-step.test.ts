import { describe, expect, test } from 'vitest';
import { train } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { countParameters, toCloseFieldMatchers } from '../support/training.js';
import { cases, observations } from './covariance-m-step.json';

describe.each(ENGINES)("a constrained M step equals hmmlearn's, on the %s engine", (engine) => {
  test.each(cases)('for a $covariance $fitted.type with fixed $fixed', (reference) => {
    const { spec: model, covariance, fixed, fitted, parameterCount } = reference;
    const options = { model, covariance, fixed, maxIterations: 1, smoothing: 0, varianceFloor: 1e-9, engine };
    const result = train([observations], options);
    expect(result.spec.emission).toEqual(toCloseFieldMatchers(fitted, 10));
    expect(countParameters(result)).toBe(parameterCount);
  });
});
