// A window in plain TypeScript: the reference that the WebAssembly one must equal.

import { ColumnTerm } from '@viterbi-hmm/core-wasm/contract';
import { ensureCapacity } from '../../core/arrays.js';
import { exp, log, log1pNonNegative } from '../../math/functions.js';
import {
  getCoefficientOffset,
  getWindowElementCount,
  MAX_WINDOW_STEPS,
  SCORE_BOUND,
  type ScoreLayout,
  type ScoreWindow,
} from '../window.js';
import { computeGaussianLogDensities } from './gaussian-densities.js';

/** exp of a number below this is lost in rounding when it is added to 1. */
const NEGLIGIBLE_LOG = -40;

/** @param elementCount The initial length of `values`, `scores` and `scratch`. */
export function createWindow(elementCount = 0): ScoreWindow {
  return {
    symbols: new Int32Array(MAX_WINDOW_STEPS),
    values: new Float64Array(elementCount),
    scores: new Float64Array(elementCount),
    scratch: new Float64Array(elementCount),
    getBuffer: (buffer) => buffer,

    computeGaussianLogDensities(gaussians, values, stepCount, scores, threshold) {
      computeGaussianLogDensities(gaussians, values, stepCount, scores);
      for (let step = 0; step < stepCount; step++)
        if (!(scores[step * gaussians.count] > threshold)) return false;
      return true;
    },

    sumMixtureComponents(mixtures, stateCount, componentScores, stepCount, scores) {
      const componentCount = mixtures.length - stateCount - 1;
      for (let step = 0, row = 0, index = 0; step < stepCount; step++, row += componentCount) {
        for (let state = 0, first = 0, end = 0; state < stateCount; state++, first = end) {
          end = mixtures[componentCount + state + 1] | 0;
          let maxTerm = -Infinity;
          for (let component = first; component < end; component++)
            maxTerm = Math.max(maxTerm, componentScores[row + component] + mixtures[component]);
          let total = 0;
          for (let component = first; component < end; component++) {
            const difference = componentScores[row + component] + mixtures[component] - maxTerm;
            if (difference > NEGLIGIBLE_LOG) total += difference === 0 ? 1 : exp(difference);
          }
          scores[index++] = total > 1 ? maxTerm + log(total) : maxTerm;
        }
      }
    },

    copyCachedScores: () => 0,

    copyColumns(source, rowLength, firstColumn, columnCount, stepCount, target) {
      for (let column = 0; column < columnCount; column++)
        for (let step = 0; step < stepCount; step++)
          target[step * columnCount + column] = source[step * rowLength + firstColumn + column];
    },

    gatherColumn({ column, stateCount, values, rowOffsets }, source, rowLength, stepCount, min, max) {
      let count = 0;
      for (let step = 0; step < stepCount; step++) {
        const value = source[step * rowLength + column];
        if (!(value >= min && value <= max)) continue;
        rowOffsets[count] = step * stateCount;
        values[count++] = value;
      }
      return count;
    },

    addColumnScores({ column, stateCount, count, values, features, rowOffsets, scores }, term, coefficients) {
      for (let state = 0; state < stateCount; state++) {
        const offset = getCoefficientOffset(column, state, stateCount);
        const constant = coefficients[offset];
        const valueWeight = coefficients[offset + 2];
        const termWeight = coefficients[offset + 4];
        const center = coefficients[offset + 6];
        const inverseScale = coefficients[offset + 8];
        for (let index = 0; index < count; index++) {
          const deviation = (values[index] - center) * inverseScale;
          let feature = term === ColumnTerm.Feature ? features[index] : deviation * deviation;
          if (term === ColumnTerm.LogSquare) feature = log1pNonNegative(feature);
          scores[(rowOffsets[index] + state) | 0] +=
            constant + valueWeight * values[index] + termWeight * feature;
        }
      }
    },

    computeLogs(values, length) {
      for (let index = 0; index < length; index++) values[index] = log(values[index]);
    },

    addVector(source, length, target) {
      for (let index = 0; index < length; index++) target[index] += source[index];
    },

    isBounded(scores, length) {
      for (let index = 0; index < length; index++) if (!(scores[index] <= SCORE_BOUND)) return false;
      return true;
    },
  };
}

/** Grows the arrays of a scalar window to the capacity that `layout` needs. */
export function resizeWindow(window: ScoreWindow, layout: ScoreLayout): ScoreWindow {
  if (layout.table) return window;
  const elementCount = getWindowElementCount(layout);
  window.values = ensureCapacity(window.values, elementCount);
  window.scores = ensureCapacity(window.scores, elementCount);
  if (layout.scratchWidth) window.scratch = ensureCapacity(window.scratch, elementCount);
  return window;
}
