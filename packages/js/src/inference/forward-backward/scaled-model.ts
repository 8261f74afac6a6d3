import type { ScaledModel } from '../../kernels/interfaces.js';
import { computeStepCapacity, getWindowStepCount } from '../../kernels/window.js';
import { exp, log } from '../../math/functions.js';
import { findMax } from '../../math/log-vectors.js';
import type { Model } from '../../model/compile.js';

/** prediction × transition × emission cannot underflow if the logs of the last two are within this of their maxima. */
const MAX_EXACT_LOG_RANGE = 200;

/** A kernel uses up to five tables of this many elements, which should fit in the L2 cache together. */
const WINDOW_ELEMENT_COUNT = 1 << 12;

/** Converts a model's log transition weights to probabilities, scaled so that the largest row sum is 1. */
export function scaleModel({
  trellisStateCount: stateCount,
  transitions,
  stepTransitions,
  emission,
}: Model): ScaledModel {
  const { rowOffsets, columnIndices: sources, weights: logWeights } = transitions;
  const maxLogWeight = Math.max(findMax(logWeights), -Number.MAX_VALUE);
  const weights = logWeights.map((logWeight) => exp(logWeight - maxLogWeight));
  const rowSums = new Float64Array(stateCount);
  for (let edge = 0; edge < weights.length; edge++) rowSums[sources[edge]] += weights[edge];
  const maxRowSum = findMax(rowSums);
  for (let edge = 0; edge < weights.length; edge++) weights[edge] /= maxRowSum || 1;
  return {
    stateCount,
    transitions: { rowOffsets, columnIndices: sources, weights },
    layout: emission,
    transitionLayout: stepTransitions,
    transitionLogScale: maxRowSum && maxLogWeight + log(maxRowSum),
    hasExactZeros:
      !stepTransitions &&
      !!emission.table &&
      isWithinExactRange(logWeights) &&
      isWithinExactRange(emission.table),
    windowStepCount: Math.min(
      getWindowStepCount(emission, stepTransitions),
      computeStepCapacity(stateCount, WINDOW_ELEMENT_COUNT),
    ),
  };
}

export function isWithinExactRange(logValues: Float64Array): boolean {
  const lowerBound = findMax(logValues) - MAX_EXACT_LOG_RANGE;
  return logValues.every((logValue) => logValue > lowerBound || logValue === -Infinity);
}
