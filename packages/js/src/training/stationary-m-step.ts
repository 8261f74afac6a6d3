// With a stationary start, the transitions A also determine the start π(A). From the expected transitions n and first
// states g, the M step maximizes
//
//   Q(A) = Σ n[i, j] log A[i, j] + Σ g[k] log π(A)[k]
//
// which has no closed form. The derivative of its second term by A[i, j] is π[i] h[j], where (I − A) h = g / π − Σ g
// (Schweitzer, 1968). Each iteration multiplies A by the ratio of the gradient's positive and negative parts, and
// shortens that step until Q increases. So the likelihood never decreases.

import { findArgmax, sumValues } from '../core/arrays.js';
import { exp, log } from '../math/functions.js';
import { computeLogStationary, reduceStates, solvePoissonEquation } from '../math/stationary.js';
import type { MStepOptions } from '../model/estimator.js';
import { fitProbabilities } from '../model/probabilities.js';
import type { ComponentRows } from './model-structure.js';

const MAX_ITERATIONS = 50;
/** In nats. */
const MIN_GAIN = 1e-9;
const MIN_STEP_SIZE = 1e-6;

interface Iterate {
  rows: Float64Array[];
  logStart: Float64Array;
  objective: number;
}

/**
 * @param successors For each state, the target of each element of its row, but for the last, which is for `end`.
 * @returns The new rows of transition probabilities.
 */
export function fitStationaryTransitions(
  statistics: ComponentRows,
  currentRows: Float64Array[],
  successors: Int32Array[],
  options: MStepOptions,
): Float64Array[] {
  const [startCounts] = statistics.start;
  const sequenceCount = sumValues(startCounts);
  const counts = currentRows.map((row, source) =>
    row.map(
      (probability, index) =>
        probability && statistics.transition[source][index] + options.smoothing / successors[source].length,
    ),
  );
  const normalizeRow = (weights: Float64Array, source: number): Float64Array =>
    fitProbabilities(weights, currentRows[source], { ...options, smoothing: 0 });
  const reduceChain = (rows: Float64Array[], lastState?: number) =>
    reduceStates(
      rows.map((row, source) => {
        const denseRow = new Float64Array(rows.length);
        for (const [index, target] of successors[source].entries()) denseRow[target] = row[index];
        return denseRow;
      }),
      lastState,
    );

  function evaluateRows(rows: Float64Array[]): Iterate {
    const reduction = reduceChain(rows);
    const logStart = reduction ? computeLogStationary(reduction) : startCounts.map(() => -Infinity);
    const rowTerms = rows.map((row, source) => sumLogTerms(counts[source], row.map(log)));
    return { rows, logStart, objective: sumLogTerms(startCounts, logStart) + sumValues(rowTerms) };
  }

  function improveRows({ rows, logStart, objective }: Iterate): Iterate | undefined {
    // Relative to a rare state, all other values of h would have a common offset that rounds their differences away.
    const reduction = reduceChain(rows, findArgmax(logStart));
    if (!reduction) return undefined;
    const start = logStart.map(exp);
    const rewards = startCounts.map((count, state) => (count && count / start[state]) - sequenceCount);
    const potentials = solvePoissonEquation(reduction, rewards);
    const logRatios = rows.map((row, source) => {
      const targets = successors[source];
      const meanPotential = targets.reduce((sum, target, index) => sum + row[index] * potentials[target], 0);
      const total = sumValues(counts[source]);
      return row.map((probability, index) => {
        if (probability === 0) return 0;
        const derivative = start[source] * (potentials[targets[index]] - meanPotential);
        const ratio =
          (counts[source][index] / probability + Math.max(derivative, 0)) /
          (total + Math.max(-derivative, 0));
        return Math.min(Math.max(log(ratio), -1), 1) || 0;
      });
    });
    for (let stepSize = 1; stepSize > MIN_STEP_SIZE; stepSize /= 3) {
      const next = evaluateRows(
        rows.map((row, source) =>
          normalizeRow(
            row.map((probability, index) => probability * exp(stepSize * logRatios[source][index])),
            source,
          ),
        ),
      );
      if (next.objective >= objective) return next;
    }
    return undefined;
  }

  // For long sequences, the estimate that ignores the start is close to the maximum.
  let best = [currentRows, counts.map(normalizeRow)]
    .map(evaluateRows)
    .reduce((first, second) => (second.objective > first.objective ? second : first));
  for (let iteration = 0, gain = Infinity; iteration < MAX_ITERATIONS && gain > MIN_GAIN; iteration++) {
    const next = improveRows(best) ?? best;
    gain = next.objective - best.objective;
    best = next;
  }
  return best.rows;
}

/** Σ count × logProbability, where 0 × -Infinity is 0. */
function sumLogTerms(counts: Float64Array, logProbabilities: Float64Array): number {
  return counts.reduce((sum, count, index) => sum + (count && count * logProbabilities[index]), 0);
}
