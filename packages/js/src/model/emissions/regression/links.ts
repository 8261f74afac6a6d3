// How a linear predictor η, here called a shift, acts on each family of one number.

import { exp, log, log1p } from '../../../math/functions.js';
import {
  computeLogFactorial,
  computeLogGammaRemainder,
  createLogPochhammerRatio,
} from '../../../math/special-functions.js';
import { computeLogComplement } from '../continuous.js';
import { computeLogNormalizer } from '../families/student-t.js';

/** The log density, or the log mass, of a valid value. */
export type LogDensity = (value: number, shift: number) => number;

/** `parameters` has a number for each of the family's fields, of which the first is its mean or location. */
export interface Link {
  /** The first parameter on the scale of the shift. Absent if the two scales are the same. */
  computeIntercept?(parameter: number): number;
  shiftParameters(parameters: number[], shift: number): number[];
  createLogDensity(parameters: number[]): LogDensity;
}

/** Counts below this repeat, so the terms that depend on the count alone are cached. */
const MAX_CACHED_COUNT = 1024;

export const LINKS: Record<string, Link | undefined> = {
  'student-t': {
    shiftParameters: (parameters, shift) => parameters.with(0, parameters[0] + shift),
    createLogDensity([location, scale, degrees]) {
      const constant = computeLogNormalizer(degrees) - log(scale);
      const inverseScale = 1 / (scale * Math.sqrt(degrees));
      return (value, shift) => {
        const deviation = (value - shift - location) * inverseScale;
        return constant - ((degrees + 1) / 2) * log1p(deviation * deviation);
      };
    },
  },

  gamma: {
    computeIntercept: log,
    shiftParameters: ([mean, variance, zeroProbability], shift) => [
      mean * exp(shift),
      variance * exp(2 * shift),
      zeroProbability,
    ],
    createLogDensity([mean, variance, zeroProbability]) {
      const shape = (mean * mean) / variance;
      const logMean = log(mean);
      const constant = computeLogComplement(zeroProbability) + computeLogGammaRemainder(shape);
      return (value, shift) => {
        if (value === 0) return log(zeroProbability);
        const logValue = log(value);
        const logRatio = logValue - logMean - shift;
        return constant - logValue + shape * (logRatio + 1 - exp(logRatio));
      };
    },
  },

  poisson: {
    computeIntercept: log,
    shiftParameters: scaleMean,
    createLogDensity([rate]) {
      const logRate = log(rate);
      return (count, shift) =>
        (count && count * (logRate + shift) - computeLogFactorial(count)) - exp(logRate + shift);
    },
  },

  'negative-binomial': {
    computeIntercept: log,
    shiftParameters: scaleMean,
    createLogDensity([mean, size]) {
      const [logMean, logSize] = [log(mean), log(size)];
      const computeLogPochhammerRatio = createLogPochhammerRatio(Float64Array.of(size));
      const cachedTerms: number[] = [];
      return (count, shift) => {
        const term = cachedTerms[count] ?? computeLogPochhammerRatio(0, count) - computeLogFactorial(count);
        if (count < MAX_CACHED_COUNT) cachedTerms[count] = term;
        return (
          (count && term + count * (logMean + shift)) -
          (count + size) * computeSoftplus(logMean + shift - logSize)
        );
      };
    },
  },

  bernoulli: {
    computeIntercept: computeLogOdds,
    shiftParameters: ([probability], shift) => [1 / (1 + exp(-computeLogOdds(probability) - shift))],
    createLogDensity([probability]) {
      const logOdds = computeLogOdds(probability);
      return (value, shift) => -computeSoftplus((1 - 2 * value) * (logOdds + shift));
    },
  },
};

function scaleMean(parameters: number[], shift: number): number[] {
  return parameters.with(0, exp(log(parameters[0]) + shift));
}

function computeLogOdds(probability: number): number {
  return log(probability) - computeLogComplement(probability);
}

/** log(1 + eˣ), without overflow. */
function computeSoftplus(x: number): number {
  return Math.max(x, 0) + log1p(exp(-Math.abs(x)));
}
