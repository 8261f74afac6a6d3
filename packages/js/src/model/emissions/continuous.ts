// What the families of continuous distributions share. They score a column at a time, from its observed values.

import type { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import type { Dataset } from '../../data/dataset.js';
import { MOMENT_COUNT } from '../../kernels/statistics.js';
import { type ColumnBatch, getCoefficientOffset, type ScoreWindow } from '../../kernels/window.js';
import { log, log1p } from '../../math/functions.js';
import { MIN_WEIGHT } from '../estimator.js';
import type { Accumulator, ValueRange } from './family.js';
import { createSupportError, type ScoreBlock } from './numeric-emission.js';
import { createRange } from './parameters.js';
import type { Scorer, UnivariateModel } from './univariate-family.js';

/** A log density is a sum of terms as large as its shape, so a larger one would leave fewer than six decimals. */
export const MAX_SHAPE = 1e8;
export const MIN_SHAPE = 1e-8;
export const SHAPES = /* @__PURE__ */ createRange('a number from 1e-8 to 1e8', MIN_SHAPE, MAX_SHAPE);

/** A log density in the form that `ColumnTerm` defines. */
interface ColumnDensity {
  term: ColumnTerm;
  /** Returns c₀, c₁… for the parameters at `index` in the model's fields. The rest are 0. */
  computeCoefficients(index: number): number[];
  /** Replaces the batch's values, and writes its features, as the coefficients require. */
  transformValues?(batch: ColumnBatch, window: ScoreWindow): void;
  /** Of a point mass at 0, for each state and column. c₀ must include log(1 − z). */
  zeroProbabilities?: Float64Array;
}

/** @param range The values that have a density. */
export function createColumnScorer(
  { type, stateCount, dimensions }: UnivariateModel,
  range: ValueRange,
  { term, computeCoefficients, transformValues, zeroProbabilities }: ColumnDensity,
): Scorer {
  const { min, max } = range;
  const coefficients = new Float64Array(getCoefficientOffset(dimensions, 0, stateCount));
  const acceptsZero: boolean[] = [];
  for (let state = 0, index = 0; state < stateCount; state++) {
    for (let column = 0; column < dimensions; column++, index++) {
      computeCoefficients(index).forEach((coefficient, order) => {
        coefficients[getCoefficientOffset(column, state, stateCount) + 2 * order] = coefficient;
      });
      acceptsZero[column] ||= !!zeroProbabilities?.[index];
    }
  }
  const zeroScores = zeroProbabilities?.map(log);

  /** Scores a column's zeros, and rejects its other values outside `range`. */
  function scoreRemainingValues(block: ScoreBlock, column: number): void {
    const { values, scores, stepCount } = block;
    for (let step = 0, index = column; step < stepCount; step++, index += dimensions) {
      const value = values[index];
      if (!(value < min || value > max)) continue;
      if (value !== 0 || !zeroScores || !acceptsZero[column]) {
        const hint =
          value === 0 && zeroScores ? 'To allow zeros, give the emission zeroProbabilities.' : undefined;
        throw createSupportError(block, index, dimensions, type, range, hint);
      }
      for (let state = 0; state < stateCount; state++)
        scores[step * stateCount + state] += zeroScores[state * dimensions + column];
    }
  }

  return {
    scratchWidth: 5,
    buffers: [coefficients],
    computeScores(block, window) {
      const { scores, scratch: values, stepCount } = block;
      const features = values.subarray(stepCount + (stepCount % 2));
      // A numeric emission has no other use for the window's symbols.
      const batch = { column: 0, stateCount, count: 0, values, features, rowOffsets: window.symbols, scores };
      scores.fill(0, 0, stepCount * stateCount);
      for (; batch.column < dimensions; batch.column++) {
        batch.count = window.gatherColumn(batch, block.values, dimensions, stepCount, min, max);
        if (batch.count < stepCount) scoreRemainingValues(block, batch.column);
        transformValues?.(batch, window);
        window.addColumnScores(batch, term, coefficients);
      }
      return window.isBounded(scores, stepCount * stateCount);
    },
  };
}

/** log(1 − z), which a density is scaled by beside a point mass z at 0. */
export function computeLogComplement(probability: number): number {
  return log1p(-probability);
}

/** Sums the moments of each of `features` in turn. Those of the first are centered on a state's first parameter. */
export function createMomentAccumulator(
  features: Dataset[],
  statistics: Float64Array[],
  parameters?: Float64Array[],
): Accumulator {
  const views = features.map((_, index) => statistics.map((row) => row.subarray(MOMENT_COUNT * index)));
  return (steps, kernel) =>
    features.forEach((feature, index) => {
      kernel.addMoments(steps, feature, index === 0 ? parameters : undefined, views[index]);
    });
}

/** The weighted mean of each feature, or `undefined` if the state has no weight. */
export function computeFeatureMeans(moments: Float64Array, featureCount: number): number[] | undefined {
  const [weight] = moments;
  if (!(weight > MIN_WEIGHT)) return undefined;
  return Array.from({ length: featureCount }, (_, index) => moments[MOMENT_COUNT * index + 1] / weight);
}

/** The largest shape that a fit may choose. EM may keep an initial shape above `bound`, or the likelihood could fall. */
export function getMaxShape(bound: number, currentShape: number, isEmIteration: boolean): number {
  return Math.max(Math.min(bound, MAX_SHAPE), isEmIteration ? currentShape : MIN_SHAPE);
}
