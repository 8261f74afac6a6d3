import { ensureCapacity } from '../../core/arrays.js';
import { imputeDeviations } from '../../math/covariance.js';
import { MOMENT_COUNT, type Samples, type StatisticsKernel, type WeightedSteps } from '../statistics.js';

/** A column of this many steps is 17 cache lines. An odd number spreads the columns over the cache's sets. */
const BATCH_STEP_COUNT = 136;

/** The statistics loops in plain TypeScript: the reference that the WebAssembly ones must equal. */
export class ScalarStatisticsKernel implements StatisticsKernel {
  /** A batch of (1, d), and then of w (1, d), with a column for each dimension. */
  private batch: Float64Array = new Float64Array(0);
  private scatter: Float64Array = new Float64Array(0);

  addMoments(
    { firstStep, stepCount, weights }: WeightedSteps,
    { values, dimensions }: Samples,
    centers: Float64Array[] | undefined,
    statistics: Float64Array[],
  ): void {
    const stateCount = statistics.length;
    for (let state = 0; state < stateCount; state++) {
      for (let column = 0; column < dimensions; column++) {
        const center = centers ? centers[state][column] : 0;
        let weightSum = 0;
        let deviationSum = 0;
        let squareSum = 0;
        for (
          let step = 0, index = firstStep * dimensions + column;
          step < stepCount;
          step++, index += dimensions
        ) {
          const deviation = values[index] - center;
          if (Number.isNaN(deviation)) continue;
          const weight = weights[step * stateCount + state];
          weightSum += weight;
          deviationSum += weight * deviation;
          squareSum += weight * deviation * deviation;
        }
        statistics[state][MOMENT_COUNT * column] += weightSum;
        statistics[state][MOMENT_COUNT * column + 1] += deviationSum;
        statistics[state][MOMENT_COUNT * column + 2] += squareSum;
      }
    }
  }

  addScatterMatrices(
    steps: WeightedSteps,
    samples: Samples,
    gaussians: Float64Array[],
    statistics: Float64Array[],
  ): void {
    const completeSteps = samples.hasMissingValues
      ? addIncompleteRows(steps, samples, gaussians, statistics)
      : steps;
    this.addCompleteRows(completeSteps, samples, gaussians, statistics);
  }

  addBinnedMoments(
    { firstStep, stepCount, weights }: WeightedSteps,
    indices: Int32Array,
    offsets: Float64Array,
    statistics: Float64Array[],
  ): void {
    const stateCount = statistics.length;
    for (let state = 0; state < stateCount; state++) {
      const moments = statistics[state];
      for (let step = 0; step < stepCount; step++) {
        const weight = weights[step * stateCount + state];
        const offset = offsets[firstStep + step];
        const index = MOMENT_COUNT * indices[firstStep + step];
        moments[index] += weight;
        moments[index + 1] += weight * offset;
        moments[index + 2] += weight * offset * offset;
      }
    }
  }

  addHistograms(
    { firstStep, stepCount, weights }: WeightedSteps,
    indices: Int32Array,
    statistics: Float64Array[],
  ): void {
    const stateCount = statistics.length;
    for (let state = 0; state < stateCount; state++) {
      const histogram = statistics[state];
      for (let step = 0; step < stepCount; step++)
        histogram[indices[firstStep + step]] += weights[step * stateCount + state];
    }
  }

  /** `addScatterMatrices`, where every row with a missing value has weight 0. */
  protected addCompleteRows(
    { firstStep, stepCount, weights }: WeightedSteps,
    { values, dimensions }: Samples,
    centers: Float64Array[],
    statistics: Float64Array[],
  ): void {
    const order = dimensions + 1;
    const paddedOrder = order + (order % 2);
    const weightedOffset = paddedOrder * BATCH_STEP_COUNT;
    this.batch = ensureCapacity(this.batch, 2 * weightedOffset);
    this.scatter = ensureCapacity(this.scatter, paddedOrder ** 2);
    const { batch, scatter } = this;
    statistics.forEach((matrix, state) => {
      const center = centers[state];
      scatter.fill(0, 0, paddedOrder ** 2);
      for (let step = 0; step < stepCount; ) {
        let batchLength = 0;
        for (; step < stepCount && batchLength < BATCH_STEP_COUNT; step++) {
          const weight = weights[step * statistics.length + state];
          if (weight === 0) continue;
          for (let row = 0, index = (firstStep + step) * dimensions - 1; row < order; row++, index++) {
            const deviation = row === 0 ? 1 : values[index] - center[row - 1];
            batch[row * BATCH_STEP_COUNT + batchLength] = deviation;
            batch[weightedOffset + row * BATCH_STEP_COUNT + batchLength] = weight * deviation;
          }
          batchLength++;
        }
        addInnerProducts(batch, batchLength, paddedOrder, scatter);
      }
      addLowerTriangle(scatter, 0, paddedOrder, matrix, order);
    });
  }
}

/** Adds the lower triangle of order `order` of the matrix at `source[offset]`, whose rows are `stride` apart. */
export function addLowerTriangle(
  source: Float64Array,
  offset: number,
  stride: number,
  target: Float64Array,
  order: number,
): void {
  for (let row = 0; row < order; row++)
    for (let column = 0; column <= row; column++)
      target[row * order + column] += source[offset + row * stride + column];
}

/** Works on tiles of two rows by two columns, to reuse each value that it loads. */
function addInnerProducts(
  batch: Float64Array,
  stepCount: number,
  order: number,
  scatter: Float64Array,
): void {
  for (let row = 0; row < order; row += 2) {
    for (let column = 0; column <= row; column += 2) {
      const index = row * order + column;
      let topLeft = scatter[index];
      let topRight = scatter[index + 1];
      let bottomLeft = scatter[index + order];
      let bottomRight = scatter[index + order + 1];
      // `| 0` tells the compiler that no index overflows.
      for (
        let rowIndex = (order + row) * BATCH_STEP_COUNT,
          columnIndex = column * BATCH_STEP_COUNT,
          end = rowIndex + stepCount;
        rowIndex < end;
        rowIndex = (rowIndex + 1) | 0, columnIndex = (columnIndex + 1) | 0
      ) {
        const top = batch[rowIndex];
        const bottom = batch[(rowIndex + BATCH_STEP_COUNT) | 0];
        const left = batch[columnIndex];
        const right = batch[(columnIndex + BATCH_STEP_COUNT) | 0];
        topLeft += top * left;
        topRight += top * right;
        bottomLeft += bottom * left;
        bottomRight += bottom * right;
      }
      scatter[index] = topLeft;
      scatter[index + 1] = topRight;
      scatter[index + order] = bottomLeft;
      scatter[index + order + 1] = bottomRight;
    }
  }
}

/** Adds the rows that have some, but not all, of their values. Returns the steps with weight 0 at every incomplete row. */
function addIncompleteRows(
  steps: WeightedSteps,
  { values, dimensions }: Samples,
  gaussians: Float64Array[],
  statistics: Float64Array[],
): WeightedSteps {
  const { firstStep, stepCount } = steps;
  const weights = steps.weights.slice(0, stepCount * statistics.length);
  const deviations = new Float64Array(dimensions);
  for (let step = 0, offset = firstStep * dimensions; step < stepCount; step++, offset += dimensions) {
    let missingCount = 0;
    for (let column = 0; column < dimensions; column++)
      if (Number.isNaN(values[offset + column])) missingCount++;
    for (let state = 0; missingCount > 0 && state < statistics.length; state++) {
      const weight = weights[step * statistics.length + state];
      weights[step * statistics.length + state] = 0;
      if (weight === 0 || missingCount === dimensions) continue;
      for (let column = 0; column < dimensions; column++)
        deviations[column] = values[offset + column] - gaussians[state][column];
      const covariance = imputeDeviations(deviations, gaussians[state].subarray(dimensions));
      const matrix = statistics[state];
      matrix[0] += weight;
      for (let row = 0, index = dimensions + 1; row < dimensions; row++, index += dimensions + 1) {
        matrix[index] += weight * deviations[row];
        for (let column = 0; column <= row; column++)
          matrix[index + 1 + column] +=
            weight * (deviations[row] * deviations[column] + covariance[row * dimensions + column]);
      }
    }
  }
  return { firstStep, stepCount, weights };
}
