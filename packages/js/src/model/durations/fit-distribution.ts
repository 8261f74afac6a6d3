// The M step of one state's duration distribution. With n(d) completed runs and c(d) right-censored runs of d steps,
// it maximizes
//
//   Σ n(d) log P(duration = d) + c(d) log P(duration ≥ d)

import { maximizeUnimodal } from '../../math/maximize.js';
import { MIN_EM_PARAMETER, MIN_WEIGHT, type MStepOptions } from '../estimator.js';
import { countFreeProbabilities } from '../probabilities.js';
import { computeLogDistribution, type DurationType } from './distributions.js';

/** The counts, or expected counts, of the runs of d steps, at index d - 1. */
export interface RunCounts {
  completed: Float64Array;
  censored: Float64Array;
}

/** The range of a fitted mean, rate or size. The maximum size represents a Poisson count. */
const MIN_PARAMETER = 1e-8;
const MAX_PARAMETER = 1e10;
/** An EM iteration need only increase the objective, and the next one continues from its result. */
const MAX_EM_ROUNDS = 2;
const MAX_ROUNDS = 200;

/**
 * The Kaplan–Meier estimate. Beyond the longest observed run, it keeps the proportions of `probabilities`.
 * @param probabilities The current estimate, whose last element is positive. Its zeros remain zero.
 */
export function fitTable(
  { completed, censored }: RunCounts,
  probabilities: Float64Array,
  { smoothing, isEmIteration }: MStepOptions,
): Float64Array {
  const pseudocount = smoothing / (countFreeProbabilities(probabilities) + 1);
  const hazards = new Float64Array(probabilities.length);
  const continuations = new Float64Array(probabilities.length);
  for (let index = hazards.length - 1, longerCount = 0, longerMass = 0; index >= 0; index--) {
    const mass = probabilities[index];
    const count = mass && completed[index] + pseudocount;
    const [ending, continuing] = count + longerCount > MIN_WEIGHT ? [count, longerCount] : [mass, longerMass];
    hazards[index] = ending / (ending + continuing);
    continuations[index] = continuing / (ending + continuing);
    longerCount += count + censored[index];
    longerMass += mass;
  }
  let survival = 1;
  return probabilities.map((probability, index) => {
    const estimate = survival * hazards[index];
    survival *= continuations[index];
    return isEmIteration ? Math.max(estimate, Math.min(MIN_EM_PARAMETER, probability)) : estimate;
  });
}

/**
 * Truncation and censoring leave no closed form, so it uses coordinate ascent.
 * @param parameters The current [mean, size] or [rate]. The result is at least as likely. A mean of 0 remains 0.
 */
export function fitCountDistribution(
  type: DurationType,
  { completed, censored }: RunCounts,
  parameters: Float64Array,
  min: number,
  { isEmIteration }: MStepOptions,
): Float64Array {
  const runCount = completed.reduce((sum, count, index) => sum + count + censored[index], 0);
  if (!(runCount > MIN_WEIGHT) || parameters[0] === 0) return parameters;
  function computeObjective(candidate: Float64Array): number {
    const { masses, survivals } = computeLogDistribution(type, candidate, min, completed.length);
    let sum = 0;
    for (let index = min - 1; index < masses.length; index++)
      sum += completed[index] * masses[index] + censored[index] * survivals[index];
    return sum / runCount;
  }
  let fitted = parameters;
  for (let round = 0; round < (isEmIteration ? MAX_EM_ROUNDS : MAX_ROUNDS); round++) {
    const previous = fitted;
    previous.forEach((current, index) => {
      const value = maximizeUnimodal(
        (candidate) => computeObjective(fitted.with(index, candidate)),
        [current],
        Math.min(current, MIN_PARAMETER),
        Math.max(current, MAX_PARAMETER),
      );
      fitted = fitted.with(index, value);
    });
    if (fitted.every((value, index) => value === previous[index])) break;
  }
  return fitted;
}
