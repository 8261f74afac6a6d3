// A state whose variance approached 0 would make its steps arbitrarily likely. These bounds come from the data itself.

import { sumValues } from '../core/arrays.js';
import { selectRank } from '../math/quantiles.js';
import { computeResiduals, type Regressor } from '../math/regression.js';

interface Table {
  /** Steps × `dimensions`, with NaN for a missing value. */
  values: ArrayLike<number>;
  dimensions: number;
  stepCount: number;
}

const SAMPLE_STEP_COUNT = 2048;
const MIN_DISTINCT_VALUES = 256;
const MIN_PAIR_COUNT = 50;
const MIN_REPEAT_PROBABILITY = 0.05;
const MAX_Z_SCORE = 3.5;
/** Values this close, relative to their magnitude, differ only by floating-point rounding. */
const RELATIVE_ROUNDING_ERROR = 64 * Number.EPSILON;

/**
 * Rounding to a resolution s adds s² / 12 to any variance, so the data cannot show a smaller one. The resolution is a
 * low quantile of the differences between adjacent distinct values, which outliers and distant levels do not affect.
 */
export function estimateRoundingVariance(table: Table, column: number, regressors?: Regressor[]): number {
  const sorted = sampleDistinctValues(table, column);
  const differences = listDifferences(sorted);
  // A constant column has no scale, and any variance that all states share is equivalent.
  if (differences.length === 0) return 1e-6 * Math.max(sorted[0] * sorted[0] || 0, 1);
  let resolution = selectResolution(differences);
  // A trend or a steep regression can spread values further apart than their noise. If most are distinct, the
  // resolution is therefore that of the residuals, or of the differences, which are multiples of any rounding unit.
  const steps = regressors && sampleSteps(table, column);
  if (steps && 2 * differences.length > steps.length) {
    const residuals = computeResiduals(
      sampleColumn(table, column),
      regressors.map(({ values, center, scale }) => steps.map((step) => (values[step] - center) / scale)),
    );
    const magnitude = Math.max(-sorted[0], sorted[sorted.length - 1]);
    const resolutions = [residuals, differences].map((values) =>
      selectResolution(listDifferences(values.sort(), magnitude)),
    );
    resolution = Math.min(resolution, Math.max(...resolutions));
  }
  return (resolution * resolution) / 12;
}

/**
 * The differences between adjacent values that exceed floating-point rounding.
 * @param magnitude Of the numbers that `sorted` was computed from. The default is each value's own.
 */
function listDifferences(sorted: Float64Array, magnitude?: number): Float64Array {
  const differences = new Float64Array(sorted.length);
  let count = 0;
  for (let index = 1; index < sorted.length; index++) {
    const difference = sorted[index] - sorted[index - 1];
    if (difference > RELATIVE_ROUNDING_ERROR * (magnitude ?? Math.abs(sorted[index - 1])))
      differences[count++] = difference;
  }
  return differences.subarray(0, count);
}

/** Returns Infinity if there are no `differences`. */
function selectResolution(differences: Float64Array): number {
  return selectRank(differences, Math.floor(differences.length / 20)) ?? Infinity;
}

/** Sorted values from all over the data. If the first sample has few distinct ones, further steps are searched for more. */
function sampleDistinctValues(table: Table, column: number): Float64Array {
  const { values, dimensions, stepCount } = table;
  const sorted = sampleColumn(table, column).sort();
  let distinctCount = 0;
  for (let index = 0; index < sorted.length; index++)
    if (sorted[index] !== sorted[index - 1]) distinctCount++;
  if (distinctCount >= MIN_DISTINCT_VALUES) return sorted;
  const distinctValues = new Set(sorted);
  const stride = Math.ceil(stepCount / SAMPLE_STEP_COUNT);
  for (let first = 1; first < stride && distinctValues.size < MIN_DISTINCT_VALUES; first++)
    for (let step = first; step < stepCount; step += stride)
      distinctValues.add(values[step * dimensions + column]);
  return Float64Array.from(distinctValues).filter(Number.isFinite).sort();
}

/** The finite values of a column at up to `SAMPLE_STEP_COUNT` evenly spaced steps. */
export function sampleColumn(table: Table, column: number): Float64Array {
  const steps = sampleSteps(table, column);
  for (let index = 0; index < steps.length; index++)
    steps[index] = table.values[steps[index] * table.dimensions + column];
  return steps;
}

/** The indices of the steps that `sampleColumn` reads. */
function sampleSteps({ values, dimensions, stepCount }: Table, column: number): Float64Array {
  const steps = new Float64Array(Math.min(stepCount, SAMPLE_STEP_COUNT));
  let length = 0;
  for (let step = 0, stride = Math.ceil(stepCount / SAMPLE_STEP_COUNT); step < stepCount; step += stride)
    if (Number.isFinite(values[step * dimensions + column])) steps[length++] = step;
  return steps.subarray(0, length);
}

/**
 * A binary column, or one of rounding errors, has a few exact values, and a state could gain much likelihood by
 * collapsing onto one. If consecutive values are equal only as often as by chance, they say nothing about the states.
 * @returns The whole variance of such a column, which removes that gain. For any other column, 0.
 */
export function estimateNoiseVariance({ values, dimensions, stepCount }: Table, column: number): number {
  const sample: number[] = [];
  let repeatCount = 0;
  for (let step = 1, stride = Math.ceil(stepCount / SAMPLE_STEP_COUNT); step < stepCount; step += stride) {
    const previous = values[(step - 1) * dimensions + column];
    const value = values[step * dimensions + column];
    if (Number.isNaN(previous + value)) continue;
    sample.push(value);
    repeatCount += Number(value === previous);
  }
  const pairCount = sample.length;
  // Most columns repeat too seldom to pass the test below, and their values need not be counted.
  const minExpectedCount = MIN_REPEAT_PROBABILITY * pairCount;
  if (
    pairCount < MIN_PAIR_COUNT ||
    repeatCount < minExpectedCount - MAX_Z_SCORE * Math.sqrt(minExpectedCount)
  )
    return 0;
  const counts = new Map<number, number>();
  for (const value of sample) counts.set(value, (counts.get(value) ?? 0) + 1);
  const computeExpectation = (computeTerm: (value: number, frequency: number) => number): number =>
    sumValues(
      Array.from(counts, ([value, count]) => (count / pairCount) * computeTerm(value, count / pairCount)),
    );
  const repeatProbability = computeExpectation((_, frequency) => frequency);
  const expectedCount = pairCount * repeatProbability;
  const zScore = (repeatCount - expectedCount) / Math.sqrt(expectedCount * (1 - repeatProbability));
  if (!(repeatProbability > MIN_REPEAT_PROBABILITY && Math.abs(zScore) < MAX_Z_SCORE)) return 0;
  const mean = computeExpectation((value) => value);
  return computeExpectation((value) => (value - mean) * (value - mean));
}
