import { log } from '../math/functions.js';
import type { Estimator } from './estimator.js';
import { countFreeProbabilities, fitProbabilities } from './probabilities.js';

/** The initial component has one row: each state's probability at the first step. Its statistics are Σ γ(0). */
export class InitialEstimator implements Estimator {
  readonly fitParameters = fitProbabilities;
  readonly countFreeParameters = countFreeProbabilities;

  /** @param probabilities Those of the initial model, if there is one. */
  constructor(private readonly probabilities?: Float64Array) {}

  createInitialParameters(stateCount: number): Float64Array[] {
    return [this.probabilities ?? new Float64Array(stateCount).fill(1 / stateCount)];
  }

  countStatistics(probabilities: Float64Array): number {
    return probabilities.length;
  }

  /** @param posteriors Starts with the row of a sequence's first step. */
  addFirstStep([counts]: Float64Array[], posteriors: Float64Array): void {
    for (let state = 0; state < counts.length; state++) counts[state] += posteriors[state];
  }

  compileParameters([probabilities]: Float64Array[]): { start: Float64Array } {
    return { start: probabilities.map(log) };
  }

  createSpec([probabilities]: Float64Array[]): { start: number[] } {
    return { start: Array.from(probabilities) };
  }
}
