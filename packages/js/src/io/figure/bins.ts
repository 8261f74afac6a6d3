// Summarizes a sequence of any length in fixed memory. When all bins are full, adjacent pairs merge.
// A bin stores a count, a minimum and a maximum for each track, so a merge loses no short segment or outlier.

import { TRACK_COUNT } from './colors.js';
import { MAX_BINS } from './limits.js';

export interface Bins {
  stepCount: number;
  /** The number of steps per bin: a power of two. */
  binSize: number;
  /** binCount × trackCount: the number of steps. */
  counts: Float64Array;
  /** For each series, binCount × trackCount. An element with no values has Infinity and -Infinity. */
  ranges: { minima: Float64Array; maxima: Float64Array }[];
}

export function createBins(seriesCount: number): Bins {
  const createTable = (value: number): Float64Array => new Float64Array(MAX_BINS * TRACK_COUNT).fill(value);
  const ranges = Array.from({ length: seriesCount }, () => ({
    minima: createTable(Infinity),
    maxima: createTable(-Infinity),
  }));
  return { stepCount: 0, binSize: 1, counts: createTable(0), ranges };
}

export function countUsedBins({ stepCount, binSize }: Bins): number {
  return Math.ceil(stepCount / binSize);
}

/** Appends up to `requestedCount` steps to one bin. Returns the bin's offset and the number appended. */
export function reserveSteps(bins: Bins, requestedCount: number): [binOffset: number, stepCount: number] {
  if (bins.stepCount === MAX_BINS * bins.binSize) mergeAdjacentBins(bins);
  const { stepCount, binSize } = bins;
  const reservedCount = Math.min(requestedCount, binSize - (stepCount % binSize));
  bins.stepCount += reservedCount;
  return [Math.floor(stepCount / binSize) * TRACK_COUNT, reservedCount];
}

/** The total step count of each track. */
export function sumTrackCounts(binSets: Bins[]): number[] {
  const totals = new Array<number>(TRACK_COUNT).fill(0);
  for (const { counts } of binSets)
    for (let index = 0; index < counts.length; index++) totals[index % TRACK_COUNT] += counts[index];
  return totals;
}

function mergeAdjacentBins(bins: Bins): void {
  mergeTable(bins.counts, (a, b) => a + b, 0);
  for (const { minima, maxima } of bins.ranges) {
    mergeTable(minima, Math.min, Infinity);
    mergeTable(maxima, Math.max, -Infinity);
  }
  bins.binSize *= 2;
}

function mergeTable(table: Float64Array, merge: (a: number, b: number) => number, emptyValue: number): void {
  for (let index = 0; index < table.length / 2; index++) {
    const sourceIndex = 2 * index - (index % TRACK_COUNT);
    table[index] = merge(table[sourceIndex], table[sourceIndex + TRACK_COUNT]);
  }
  table.fill(emptyValue, table.length / 2);
}
