// Gaussian log densities. JavaScript checks every array access, so each loop works on four steps at once, and on two
// Gaussians or two rows, to reuse what it loads. The loops round the step count up to a multiple of four.

import type { PackedGaussians } from '../gaussians.js';

/** Reads `stepCount` × `dimensions` values, and writes `stepCount` × `count` scores. */
type DensityLoop = (
  gaussians: PackedGaussians,
  values: Float64Array,
  stepCount: number,
  scores: Float64Array,
) => void;

export const computeGaussianLogDensities: DensityLoop = (gaussians, values, stepCount, scores) =>
  (gaussians.isFull ? scoreFull : gaussians.dimensions === 1 ? scoreUnivariate : scoreDiagonal)(
    gaussians,
    values,
    stepCount,
    scores,
  );

const scoreUnivariate: DensityLoop = ({ count, logNormalizers, parameters }, values, stepCount, scores) => {
  for (let first = 0; first < count; first += 2) {
    const second = Math.min(first + 1, count - 1);
    const firstNormalizer = logNormalizers[first];
    const firstMean = parameters[2 * first];
    const firstWeight = parameters[2 * first + 1];
    const secondNormalizer = logNormalizers[second];
    const secondMean = parameters[2 * second];
    const secondWeight = parameters[2 * second + 1];
    for (let step = 0, row = 0; step < stepCount; step += 2, row += 2 * count) {
      const value0 = values[step];
      const value1 = values[step + 1];
      scores[row + first] = firstNormalizer - computeSquare((value0 - firstMean) * firstWeight);
      scores[row + second] = secondNormalizer - computeSquare((value0 - secondMean) * secondWeight);
      scores[row + count + first] = firstNormalizer - computeSquare((value1 - firstMean) * firstWeight);
      scores[row + count + second] = secondNormalizer - computeSquare((value1 - secondMean) * secondWeight);
    }
  }
};

const scoreDiagonal: DensityLoop = (gaussians, values, stepCount, scores) => {
  const { count, dimensions, logNormalizers, parameters, scratch } = gaussians;
  for (let step = 0; step < stepCount; step += 4) {
    interleaveSteps(values, step, dimensions, scratch);
    for (let first = 0; first < count; first += 2) {
      const second = Math.min(first + 1, count - 1);
      let first0 = 0,
        first1 = 0,
        first2 = 0,
        first3 = 0,
        second0 = 0,
        second1 = 0,
        second2 = 0,
        second3 = 0;
      for (
        let index = 0, firstOffset = 2 * first * dimensions, secondOffset = 2 * second * dimensions;
        index < 4 * dimensions;
        index += 4
      ) {
        const firstMean = parameters[firstOffset++];
        const firstWeight = parameters[firstOffset++];
        const secondMean = parameters[secondOffset++];
        const secondWeight = parameters[secondOffset++];
        first0 += computeSquare((scratch[index] - firstMean) * firstWeight);
        first1 += computeSquare((scratch[index + 1] - firstMean) * firstWeight);
        first2 += computeSquare((scratch[index + 2] - firstMean) * firstWeight);
        first3 += computeSquare((scratch[index + 3] - firstMean) * firstWeight);
        second0 += computeSquare((scratch[index] - secondMean) * secondWeight);
        second1 += computeSquare((scratch[index + 1] - secondMean) * secondWeight);
        second2 += computeSquare((scratch[index + 2] - secondMean) * secondWeight);
        second3 += computeSquare((scratch[index + 3] - secondMean) * secondWeight);
      }
      writeScores(scores, step * count + first, count, logNormalizers[first], first0, first1, first2, first3);
      writeScores(
        scores,
        step * count + second,
        count,
        logNormalizers[second],
        second0,
        second1,
        second2,
        second3,
      );
    }
  }
};

const scoreFull: DensityLoop = (gaussians, values, stepCount, scores) => {
  const { count, dimensions, logNormalizers, parameters, scratch } = gaussians;
  const deviations = scratch.subarray(4 * dimensions);
  for (let step = 0; step < stepCount; step += 4) {
    interleaveSteps(values, step, dimensions, scratch);
    for (let gaussian = 0, offset = 0; gaussian < count; gaussian++) {
      for (let index = 0; index < 4 * dimensions; index += 4) {
        const mean = parameters[offset++];
        deviations[index] = scratch[index] - mean;
        deviations[index + 1] = scratch[index + 1] - mean;
        deviations[index + 2] = scratch[index + 2] - mean;
        deviations[index + 3] = scratch[index + 3] - mean;
      }
      let total0 = 0,
        total1 = 0,
        total2 = 0,
        total3 = 0;
      for (let end = 4 * dimensions; end > 0; end -= 8) {
        let lower0 = 0,
          lower1 = 0,
          lower2 = 0,
          lower3 = 0,
          upper0 = 0,
          upper1 = 0,
          upper2 = 0,
          upper3 = 0;
        // `| 0` tells the compiler that no index overflows.
        for (let index = 0; index < end; index = (index + 4) | 0, offset = (offset + 2) | 0) {
          const lowerWeight = parameters[offset];
          const upperWeight = parameters[(offset + 1) | 0];
          const deviation0 = deviations[index];
          const deviation1 = deviations[index | 1];
          const deviation2 = deviations[index | 2];
          const deviation3 = deviations[index | 3];
          lower0 += lowerWeight * deviation0;
          lower1 += lowerWeight * deviation1;
          lower2 += lowerWeight * deviation2;
          lower3 += lowerWeight * deviation3;
          upper0 += upperWeight * deviation0;
          upper1 += upperWeight * deviation1;
          upper2 += upperWeight * deviation2;
          upper3 += upperWeight * deviation3;
        }
        total0 += lower0 * lower0 + upper0 * upper0;
        total1 += lower1 * lower1 + upper1 * upper1;
        total2 += lower2 * lower2 + upper2 * upper2;
        total3 += lower3 * lower3 + upper3 * upper3;
      }
      writeScores(
        scores,
        step * count + gaussian,
        count,
        logNormalizers[gaussian],
        total0,
        total1,
        total2,
        total3,
      );
    }
  }
};

/** Copies the values of four steps to `target`, dimension by dimension. */
function interleaveSteps(values: Float64Array, step: number, dimensions: number, target: Float64Array): void {
  for (let index = 0, offset = step * dimensions; index < 4 * dimensions; index += 4, offset++) {
    target[index] = values[offset];
    target[index + 1] = values[offset + dimensions];
    target[index + 2] = values[offset + 2 * dimensions];
    target[index + 3] = values[offset + 3 * dimensions];
  }
}

function writeScores(
  scores: Float64Array,
  index: number,
  stride: number,
  logNormalizer: number,
  distance0: number,
  distance1: number,
  distance2: number,
  distance3: number,
): void {
  scores[index] = logNormalizer - distance0;
  scores[index + stride] = logNormalizer - distance1;
  scores[index + 2 * stride] = logNormalizer - distance2;
  scores[index + 3 * stride] = logNormalizer - distance3;
}

function computeSquare(value: number): number {
  return value * value;
}
