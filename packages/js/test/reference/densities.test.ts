import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import {
  computeLogBeta,
  computeLogGamma,
  computeLogScaledBesselI0,
} from '../../src/math/special-functions.js';
import { computeAngle, computeCosineAndSine } from '../../src/math/trigonometry.js';
import { ENGINES } from '../support/engines.js';
import { densities, functions } from './densities.json';

/** Relative, or absolute for values below 1. */
const computeError = (actual, expected) => Math.abs(actual - expected) / Math.max(Math.abs(expected), 1);

describe.each(ENGINES)("log densities match SciPy's, on the %s engine", (engine) => {
  test.each(densities)('$emission', ({ emission, values, logDensities }) => {
    const hmm = createHmm({ start: [1], transition: [[1]], emission }, { engine });
    const errors = values.map((value, index) =>
      computeError(hmm.decode([value]).logProbability, logDensities[index]),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-12);
  });
});

test.each([
  ['logGamma', computeLogGamma],
  ['logScaledBesselI0', computeLogScaledBesselI0],
  ['logBeta', computeLogBeta],
])("%s matches SciPy's to 1e-12", (name, computeValue) =>
  expect(
    functions[name].filter((row) => !(computeError(computeValue(...row.slice(0, -1)), row.at(-1)) < 1e-12)),
  ).toEqual([]),
);

test("cosines and sines match NumPy's, and determine their angle", () => {
  for (const [angle, cosine, sine] of functions.cosineAndSine) {
    expect(computeCosineAndSine(angle)).toEqual([expect.closeTo(cosine, 14), expect.closeTo(sine, 14)]);
    expect(computeAngle(cosine, sine)).toBeCloseTo(Math.atan2(sine, cosine), 14);
  }
});
