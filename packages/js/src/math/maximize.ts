import { exp } from './functions.js';

const MAX_ITERATIONS = 30;
/** In units of log x: the step of the finite differences, and the Newton step at which the search has converged. */
const DIFFERENCE_STEP = 0.002;
const TOLERANCE = 1e-5;

/**
 * Maximizes a smooth unimodal function of a positive number, by Newton's method on its logarithm. The result is never
 * worse than any of `initialPoints`, clamped to the range from `min` to `max`, so an M step that includes its current value cannot lower the likelihood.
 */
export function maximizeUnimodal(
  computeObjective: (point: number) => number,
  initialPoints: number[],
  min: number,
  max: number,
): number {
  const clampPoint = (point: number): number => (point >= min ? Math.min(point, max) : min);
  let [point, objective] = initialPoints
    .map(clampPoint)
    .map((candidate) => [candidate, computeObjective(candidate)])
    .reduce((best, candidate) => (candidate[1] > best[1] ? candidate : best));
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const below = computeObjective(point * exp(-DIFFERENCE_STEP));
    const above = computeObjective(point * exp(DIFFERENCE_STEP));
    const curvature = Math.max(2 * objective - above - below, Number.MIN_VALUE);
    const newtonStep = Math.min(Math.max((DIFFERENCE_STEP * (above - below)) / (2 * curvature), -1), 1);
    const previousPoint = point;
    // A step that overshoots is shortened.
    for (let step = newtonStep; point === previousPoint && Math.abs(step) > TOLERANCE; step /= 4) {
      const candidate = clampPoint(point * exp(step));
      if (candidate === point) break;
      const candidateObjective = computeObjective(candidate);
      if (candidateObjective > objective) [point, objective] = [candidate, candidateObjective];
    }
    if (point === previousPoint) break;
  }
  return point;
}
