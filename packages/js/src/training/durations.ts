// The parts of `train` and `estimate` that are specific to the `duration` option and field.

import { ImpossibleSequenceError, pluralizeCount } from '../core/errors.js';
import type { Dataset } from '../data/dataset.js';
import { exp } from '../math/functions.js';
import { computeLogDistribution, type Durations } from '../model/durations/distributions.js';
import { fitProbabilities } from '../model/probabilities.js';
import type { ComponentRows, ModelStructure } from './model-structure.js';

/** `max` truncates a fitted distribution if it has this fraction of the probability that a uniform one would give it. */
const MIN_TRUNCATED_DENSITY = 0.25;
/** The pseudocount of a converted transition row, relative to its probability of leaving the state. */
const RELATIVE_PSEUDOCOUNT = 0.01;

/**
 * Converts the parameters of a model without durations to those of `structure`, with similar mean durations.
 * @param structure Has durations, and dense transitions.
 */
export function addDurations(structure: ModelStructure, parameters: ComponentRows): ComponentRows {
  const { estimators, initialParameters } = structure;
  return {
    ...parameters,
    // EM barely raises a transition that it has driven near zero, so the rows are smoothed.
    transition: parameters.transition.map((row, state) =>
      fitProbabilities(row, initialParameters.transition[state], {
        smoothing: RELATIVE_PSEUDOCOUNT * (1 - row[state]) || RELATIVE_PSEUDOCOUNT,
        isEmIteration: false,
      }),
    ),
    duration: initialParameters.duration.map((row, state) =>
      estimators.duration.matchMeanDuration(row, 1 / (1 - parameters.transition[state][state])),
    ),
  };
}

/** Whether the state's distribution has much probability at `max`, which suggests that its runs are longer. */
export function isTruncated({ type, min, max, parameters }: Durations, state: number): boolean {
  if (!type || min[state] === max[state]) return false;
  const { masses } = computeLogDistribution(type, parameters[state], min[state], max[state]);
  return exp(masses[max[state] - 1] ?? -Infinity) * (max[state] - min[state] + 1) > MIN_TRUNCATED_DENSITY;
}

/**
 * Adds the runs of labeled `paths` to the duration component's `statistics`.
 * @returns For each step: 1 if its state is that of the previous step because of a duration, and not of a transition.
 * @throws {ImpossibleSequenceError} For a run whose duration the model forbids.
 */
export function countLabeledRuns(
  structure: ModelStructure,
  paths: Dataset,
  statistics: Float64Array[],
): Uint8Array {
  const { states, estimators, initialParameters } = structure;
  const { type, min, max, parameters } = estimators.duration.toDurations(initialParameters.duration);
  const { values: path } = paths;
  const isInsideRun = new Uint8Array(path.length);
  if (min.length === 0) return isInsideRun;
  const distributions =
    type && min.map((_, state) => computeLogDistribution(type, parameters[state], min[state], max[state]));
  paths.forEachSequence(({ firstStep, end: length }) => {
    const lastEnd = firstStep + length;
    for (let start = firstStep, end = start; start < lastEnd; start = end) {
      const state = path[start];
      while (end < lastEnd && path[end] === state) end++;
      const stepCount = end - start;
      const isCensored = end === lastEnd && !estimators.transition.hasEnd;
      const isPossible = distributions
        ? distributions[state][isCensored ? 'survivals' : 'masses'][stepCount - 1] > -Infinity
        : isCensored || stepCount >= min[state];
      if (!isPossible)
        throw new ImpossibleSequenceError(
          `the model forbids a run of ${pluralizeCount(stepCount, 'step')} in ${states.formatLabel(state)}, whose minimum duration is ${min[state]}${type ? ` and maximum is ${max[state]}` : ''}`,
          start - firstStep,
        );
      estimators.duration.addRun(statistics[state], stepCount, isCensored, 1);
      isInsideRun.fill(1, start + 1, Math.min(end, start + max[state]));
    }
  });
  return isInsideRun;
}
