// What a Newton step needs to know of each family in links.ts.

import { exp, log } from '../../../math/functions.js';
import { addGammaValue } from '../families/gamma.js';
import { MAX_SIZE, MIN_SIZE } from '../families/negative-binomial.js';
import { addStandardizedValue } from '../families/student-t.js';
import { LINKS, type Link } from './links.js';

/**
 * Writes the first derivative of a value's log density in the shift to `derivatives[0]`, and minus the second to
 * `derivatives[1]`. It also adds the value, with `weight`, to the statistics of the family's other parameters.
 */
export type ValueVisitor = (value: number, shift: number, weight: number, derivatives: Float64Array) => void;

export interface LinkTraining {
  /** The field that the intercept is stored in. */
  interceptField: string;
  /** Keeps that field within its range, and a probability distinct from 1. Absent if there is no limit. */
  interceptRange?: [min: number, max: number];
  createVisitor(parameters: number[], statistics: Float64Array): ValueVisitor;
  /** If set, the visitor's statistics are those of the family's own estimator, for the value without its shift. */
  usesFamilyEstimator?: boolean;
  /** Otherwise: a step in the other parameters that may overshoot, from `statisticCount` statistics. */
  dispersion?: {
    statisticCount: number;
    fitParameters(statistics: Float64Array, parameters: number[]): number[];
  };
}

const LOG_MEAN_RANGE: [number, number] = [-100, 100];
/** In units of the log of the size. */
const DIFFERENCE_STEP = 0.01;

export const LINK_TRAINING: Record<string, LinkTraining> = {
  // In place of the second derivative, this has the weight of iteratively reweighted least squares, whose step is safe.
  'student-t': {
    interceptField: 'locations',
    usesFamilyEstimator: true,
    createVisitor:
      ([location, scale, degrees], moments) =>
      (value, shift, weight, derivatives) => {
        const deviation = (value - shift - location) / scale;
        derivatives[1] = 1 / (1 + (deviation * deviation) / degrees);
        derivatives[0] = derivatives[1] * deviation * scale;
        addStandardizedValue(moments, deviation, weight);
      },
  },

  // Both derivatives omit a factor of the shape, which cancels in the step.
  gamma: {
    interceptField: 'means',
    interceptRange: LOG_MEAN_RANGE,
    usesFamilyEstimator: true,
    createVisitor:
      ([mean], moments) =>
      (value, shift, weight, derivatives) => {
        const unshiftedValue = value && Math.max(value * exp(-shift), Number.MIN_VALUE);
        derivatives[1] = unshiftedValue / mean;
        derivatives[0] = value && derivatives[1] - 1;
        addGammaValue(moments, unshiftedValue, weight);
      },
  },

  poisson: {
    interceptField: 'rates',
    interceptRange: LOG_MEAN_RANGE,
    createVisitor([rate]) {
      const logRate = log(rate);
      return (count, shift, _, derivatives) => {
        derivatives[1] = exp(logRate + shift);
        derivatives[0] = count - derivatives[1];
      };
    },
  },

  // The size takes a Newton step in its log, from the log likelihood at three sizes.
  'negative-binomial': {
    interceptField: 'means',
    interceptRange: LOG_MEAN_RANGE,
    createVisitor([mean, size], statistics) {
      const { createLogDensity } = LINKS['negative-binomial'] as Link;
      const [computeBelow, computeCurrent, computeAbove] = [-1, 0, 1].map((direction) =>
        createLogDensity([mean, size * exp(direction * DIFFERENCE_STEP)]),
      );
      const logRatio = log(size) - log(mean);
      return (count, shift, weight, derivatives) => {
        const share = 1 / (1 + exp(logRatio - shift));
        derivatives[0] = count - (count + size) * share;
        derivatives[1] = (count + size) * share * (1 - share);
        const current = computeCurrent(count, shift);
        statistics[0] += weight * (computeBelow(count, shift) - current);
        statistics[1] += weight * (computeAbove(count, shift) - current);
      };
    },
    dispersion: {
      statisticCount: 2,
      fitParameters([below, above], [mean, size]) {
        const step =
          (DIFFERENCE_STEP * (above - below)) / (2 * Math.max(-above - below, Number.MIN_VALUE)) || 0;
        const fitted = size * exp(Math.min(Math.max(step, -1), 1));
        return [mean, fitted >= MIN_SIZE && fitted <= MAX_SIZE ? fitted : size];
      },
    },
  },

  bernoulli: {
    interceptField: 'probabilities',
    interceptRange: [-100, 30],
    createVisitor([probability]) {
      const logOdds = log(probability / (1 - probability));
      return (value, shift, _, derivatives) => {
        const sign = 2 * value - 1;
        const otherProbability = 1 / (1 + exp(sign * (logOdds + shift)));
        derivatives[0] = sign * otherProbability;
        derivatives[1] = otherProbability * (1 - otherProbability);
      };
    },
  },
};
