// A GPS trace with a point every 50 m, as a lattice of candidate roads.

import { createArray, createRandom } from './models.js';

export interface RoadCandidate {
  /** Meters along the route. */
  position: number;
  /** Meters from the GPS point. */
  distance: number;
}

/** Returns 10 candidates for each step. */
export function drawRoadCandidates(stepCount: number): RoadCandidate[][] {
  const random = createRandom(10);
  return createArray(stepCount, (step) =>
    createArray(10, () => ({ position: 50 * step + 60 * random(), distance: 20 * random() })),
  );
}

export const scoreRoadEmission = ({ distance }: RoadCandidate): number => -0.5 * (distance / 5) ** 2;

export const scoreRoadTransition = (from: RoadCandidate, to: RoadCandidate): number =>
  -Math.abs(to.position - from.position - 50) / 10;
