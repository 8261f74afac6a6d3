// Initial assignments of steps to states, by k-means with the seeding of k-means++ (Arthur and Vassilvitskii, 2007).

import { createArray, findPartitionPoint, sumValues } from '../core/arrays.js';
import type { Dataset } from '../data/dataset.js';
import { type Random, sampleCumulative } from '../math/random.js';
import type { ClusterFeature } from '../model/emissions/family.js';

const SAMPLE_STEP_COUNT = 768;
const ITERATION_COUNT = 3;
/** Symbols are hashed to this many coordinates. */
const SYMBOL_COORDINATE_COUNT = 32;

/** How steps become points. No one transform suits all data, so restarts use several in turn. */
export interface FeatureTransform {
  /** A step's point is the mean over this many steps on each side, because neighboring steps tend to share a state. */
  windowRadius: number;
  /** Ranks separate levels that are orders of magnitude below the highest. */
  usesRanks: boolean;
  /** A step's point is taken from the step this far after it. */
  shift?: number;
}

/**
 * Clusters a sample of `steps`, or of all steps.
 * @returns The sampled steps of each cluster.
 */
export function clusterSteps(
  data: Dataset,
  features: ClusterFeature[],
  steps: Int32Array | undefined,
  clusterCount: number,
  transform: FeatureTransform,
  random: Random,
): number[][] {
  const stepCount = steps?.length ?? data.stepCount;
  const pointCount = Math.min(stepCount, Math.max(SAMPLE_STEP_COUNT, 8 * clusterCount));
  const sample = new Int32Array(pointCount);
  const centers = new Int32Array(pointCount);
  for (let point = 0; point < pointCount; point++) {
    const index = Math.floor(((point + random()) * stepCount) / pointCount);
    sample[point] = steps ? steps[index] : index;
    centers[point] = Math.min(Math.max(sample[point] + (transform.shift ?? 0), 0), data.stepCount - 1);
  }
  const coordinates =
    data.values instanceof Int32Array
      ? computeSymbolCoordinates(data, centers, transform)
      : features.map((feature) => computeCoordinate(data, feature, centers, transform));
  const clusters = createArray(clusterCount, (): number[] => []);
  runKMeans(coordinates, pointCount, clusterCount, random).forEach((cluster, point) => {
    clusters[cluster].push(sample[point]);
  });
  return clusters;
}

/** Returns each point's cluster. `coordinates` has an array of `pointCount` values for each axis. */
function runKMeans(
  coordinates: Float64Array[],
  pointCount: number,
  clusterCount: number,
  random: Random,
): Int32Array {
  const assignments = new Int32Array(pointCount);
  const minDistances = new Float64Array(pointCount).fill(Number.MAX_VALUE);
  const distances = new Float64Array(pointCount);
  const assignNearerPoints = (cluster: number, centroid: number[]): void => {
    distances.fill(0);
    coordinates.forEach((values, axis) => {
      for (let point = 0, center = centroid[axis]; point < pointCount; point++)
        distances[point] += (values[point] - center) * (values[point] - center);
    });
    for (let point = 0; point < pointCount; point++) {
      if (!(distances[point] < minDistances[point])) continue;
      minDistances[point] = distances[point];
      assignments[point] = cluster;
    }
  };

  for (let cluster = 0; cluster < clusterCount; cluster++) {
    for (let point = 0, sum = 0; point < pointCount; point++) {
      sum += cluster === 0 ? 1 : minDistances[point] + 1e-9;
      distances[point] = sum;
    }
    const seedPoint = sampleCumulative(distances, random);
    assignNearerPoints(
      cluster,
      coordinates.map((values) => values[seedPoint]),
    );
  }
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    const sizes = new Int32Array(clusterCount);
    for (const cluster of assignments) sizes[cluster]++;
    const sums = coordinates.map((values) => {
      const axisSums = new Float64Array(clusterCount);
      for (let point = 0; point < pointCount; point++) axisSums[assignments[point]] += values[point];
      return axisSums;
    });
    minDistances.fill(Infinity);
    // An empty cluster's centroid is NaN, which is nearest to no point.
    for (let cluster = 0; cluster < clusterCount; cluster++)
      assignNearerPoints(
        cluster,
        sums.map((axisSums) => axisSums[cluster] / sizes[cluster]),
      );
  }
  return assignments;
}

/** One feature at each of `steps`, standardized to mean 0 and variance 1. A missing value is at the mean. */
function computeCoordinate(
  { stepCount }: Dataset,
  computeFeature: ClusterFeature,
  steps: Int32Array,
  { windowRadius, usesRanks }: FeatureTransform,
): Float64Array {
  let coordinate = new Float64Array(steps.length).map((_, point) => {
    const end = Math.min(steps[point] + windowRadius + 1, stepCount);
    let sum = 0;
    let count = 0;
    for (let step = Math.max(steps[point] - windowRadius, 0); step < end; step++) {
      const feature = computeFeature(step);
      if (Number.isNaN(feature)) continue;
      sum += feature;
      count++;
    }
    return sum / count;
  });
  if (usesRanks) {
    const sorted = coordinate.filter(Number.isFinite).sort();
    coordinate = coordinate.map((value) =>
      Number.isFinite(value) ? findPartitionPoint(sorted.length, (index) => sorted[index] < value) : NaN,
    );
  }
  const observed = coordinate.filter(Number.isFinite);
  const mean = sumValues(observed) / observed.length;
  const deviation = Math.sqrt(
    sumValues(observed.map((value) => (value - mean) * (value - mean))) / observed.length,
  );
  return coordinate.map((value) => (Number.isFinite(value) && (value - mean) / deviation) || 0);
}

/** The square root of each symbol's count near each of `steps`. */
function computeSymbolCoordinates(
  { values, stepCount }: Dataset,
  steps: Int32Array,
  { windowRadius }: FeatureTransform,
): Float64Array[] {
  const counts: Float64Array[] = [];
  steps.forEach((center, point) => {
    const end = Math.min(center + 2 * windowRadius + 1, stepCount);
    for (let step = Math.max(center - 2 * windowRadius, 0); step < end; step++) {
      const axis = values[step] % SYMBOL_COORDINATE_COUNT;
      counts[axis] ??= new Float64Array(steps.length);
      counts[axis][point]++;
    }
  });
  return counts.filter(Boolean).map((axisCounts) => axisCounts.map(Math.sqrt));
}
