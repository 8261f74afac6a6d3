// The stationary distribution π = πA of a Markov chain, by state reduction (Grassmann, Taksar and Heyman, 1985). It
// never subtracts, so it stays accurate when the chain rarely leaves its states.

import { createArray } from '../core/arrays.js';
import { exp, log } from './functions.js';
import { findMax } from './log-vectors.js';

/** The record of removing all states but one from a chain. Each removal reroutes the paths through that state. */
export interface StateReduction {
  /** For each removed state: its column at the time, and its row divided by `exitProbability`. */
  matrix: Float64Array[];
  /** The state that remains. */
  root: number;
  removals: { state: number; exitProbability: number; remainingStates: number[] }[];
}

/**
 * @param matrix A row of probabilities for each source state. It is overwritten, and its diagonal is ignored.
 * @param lastState Becomes the root, unless it is transient.
 * @returns `undefined` if the chain has more than one closed class, and so no unique stationary distribution.
 */
export function reduceStates(
  matrix: Float64Array[],
  lastState = matrix.length - 1,
): StateReduction | undefined {
  const order = createArray(matrix.length, (index) => (lastState + 1 + index) % matrix.length);
  const removals: StateReduction['removals'] = [];
  const roots: number[] = [];
  for (const [index, state] of order.entries()) {
    const remainingStates = [...roots, ...order.slice(index + 1)];
    const row = matrix[state];
    const targets = remainingStates.filter((target) => row[target] > 0);
    const exitProbability = targets.reduce((sum, target) => sum + row[target], 0);
    if (exitProbability === 0) {
      if (roots.push(state) > 1) return undefined;
      continue;
    }
    for (const target of targets) row[target] /= exitProbability;
    for (const source of remainingStates) {
      const sourceRow = matrix[source];
      const weight = sourceRow[state];
      if (weight > 0) for (const target of targets) sourceRow[target] += weight * row[target];
    }
    removals.push({ state, exitProbability, remainingStates });
  }
  return { matrix, root: roots[0], removals };
}

/** Returns log π, whose range may exceed that of a double. */
export function computeLogStationary({ matrix, root, removals }: StateReduction): Float64Array {
  const logWeights = new Float64Array(matrix.length).fill(-Infinity);
  logWeights[root] = 0;
  for (const { state, exitProbability, remainingStates } of removals.toReversed()) {
    const logInflows = Float64Array.from(
      remainingStates,
      (source) => logWeights[source] + log(matrix[source][state]),
    );
    logWeights[state] = sumLogs(logInflows) - log(exitProbability);
  }
  const logTotal = sumLogs(logWeights);
  return logWeights.map((logWeight) => logWeight - logTotal);
}

function sumLogs(logValues: Float64Array): number {
  const maxLogValue = Math.max(findMax(logValues), -Number.MAX_VALUE);
  return maxLogValue + log(logValues.reduce((sum, logValue) => sum + exp(logValue - maxLogValue), 0));
}

/**
 * Solves (I − A) h = `rewards` for the h that is 0 at the root.
 * @param rewards One for each state, with mean 0 under π. They are overwritten.
 */
export function solvePoissonEquation(
  { matrix, removals }: StateReduction,
  rewards: Float64Array,
): Float64Array {
  for (const { state, exitProbability, remainingStates } of removals) {
    rewards[state] /= exitProbability;
    for (const source of remainingStates) rewards[source] += matrix[source][state] * rewards[state];
  }
  const solution = new Float64Array(matrix.length);
  for (const { state, remainingStates } of removals.toReversed())
    solution[state] = remainingStates.reduce(
      (sum, target) => sum + matrix[state][target] * solution[target],
      rewards[state],
    );
  return solution;
}
