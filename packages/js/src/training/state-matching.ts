// Clustering numbers its states arbitrarily. Where known states or a topology distinguish them, they must be permuted.

import { createArray } from '../core/arrays.js';

const MAX_SWEEPS = 8;

/**
 * Finds a locally best assignment of clusters to states, by exchanging pairs.
 * @param computeScore The terms of the objective that involve `state`, given each state's cluster.
 * @returns The cluster of each state.
 */
export function matchStates(
  stateCount: number,
  computeScore: (clusters: number[], state: number) => number,
  clusters = createArray(stateCount, (state) => state),
): number[] {
  const swapClusters = (first: number, second: number): void => {
    [clusters[first], clusters[second]] = [clusters[second], clusters[first]];
  };
  for (let sweep = 0, hasChanged = true; hasChanged && sweep < MAX_SWEEPS; sweep++) {
    hasChanged = false;
    for (let first = 0; first < stateCount; first++) {
      for (let second = first + 1; second < stateCount; second++) {
        const previousScore = computeScore(clusters, first) + computeScore(clusters, second);
        swapClusters(first, second);
        if (computeScore(clusters, first) + computeScore(clusters, second) > previousScore) hasChanged = true;
        else swapClusters(first, second);
      }
    }
  }
  return clusters;
}
