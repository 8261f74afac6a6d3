// A window holds the consecutive steps whose emission scores are computed, and passed to a kernel, at once.

import * as contract from '@viterbi-hmm/core-wasm/contract';
import { findMax } from '../math/log-vectors.js';
import type { PackedGaussians } from './gaussians.js';

/** The layout of a model's emission scores, which is all that a kernel knows of the emission. */
export interface ScoreLayout {
  /** The scores in a row. */
  width: number;
  /** The values in one observation. */
  dimensions: number;
  /** Each state's column, where states share them. Otherwise state `j` reads column `j`. */
  columns?: Int32Array;
  /** For symbols: a row for each, then a row of zeros for a missing observation. */
  table?: Float64Array;
  /** The elements of `ScoreWindow.scratch` that one step needs. */
  scratchWidth?: number;
  /** The parameters and caches that the emission passes to a window's methods. An engine may copy them once. */
  buffers?: Float64Array[];
}

/**
 * The arrays of one window, and the inner loops of emissions. An array argument is one of the window's arrays or a view
 * of one, unless it is named as one of the layout's `buffers`. Tables are row-major, with a row for each step.
 */
export interface ScoreWindow {
  /** If the layout has a table: each step's row index in it. */
  symbols: Int32Array;
  /** Otherwise: steps × `dimensions` observed values, and steps × `width` log scores. */
  values: Float64Array;
  scores: Float64Array;
  scratch: Float64Array;
  /** The engine's copy of one of the layout's `buffers`. */
  getBuffer(buffer: Float64Array): Float64Array;
  /**
   * Writes `stepCount` × `gaussians.count` log densities, and may round `stepCount` up to a multiple of eight.
   * @returns Whether the first density of every step is above `threshold`, which NaN is not.
   */
  computeGaussianLogDensities(
    gaussians: PackedGaussians,
    values: Float64Array,
    stepCount: number,
    scores: Float64Array,
    threshold: number,
  ): boolean;
  /**
   * Writes log Σₖ wₖ exp(componentScores[k]) for each step and state.
   * @param mixtures A buffer: each component's log wₖ, then the offset of each state's first component, then their count.
   */
  sumMixtureComponents(
    mixtures: Float64Array,
    stateCount: number,
    componentScores: Float64Array,
    stepCount: number,
    scores: Float64Array,
  ): void;
  /**
   * A shortcut for the loop in `createCachingScorer`, which describes `cache`. It may stop at any step, and does at a miss.
   * @returns The number of steps that it scored.
   */
  copyCachedScores(
    cache: Float64Array,
    entryCount: number,
    dimensions: number,
    values: Float64Array,
    stepCount: number,
    scores: Float64Array,
    stateCount: number,
  ): number;
  /** Copies `columnCount` columns of `source`, from `firstColumn` on, to `target`, whose rows have that length. */
  copyColumns(
    source: Float64Array,
    rowLength: number,
    firstColumn: number,
    columnCount: number,
    stepCount: number,
    target: Float64Array,
  ): void;
  /** Fills the batch's `values` and `rowOffsets` from the steps whose value in its column is from `min` to `max`, and returns their count. */
  gatherColumn(
    batch: ColumnBatch,
    source: Float64Array,
    rowLength: number,
    stepCount: number,
    min: number,
    max: number,
  ): number;
  /**
   * @internal Adds the log density of each of the batch's values in each state, in the form that `ColumnTerm` defines.
   * @param coefficients A buffer: for each column and each pair of states, the pairs c₀ to c₄. Zeros pad an odd state count.
   */
  addColumnScores(batch: ColumnBatch, term: contract.ColumnTerm, coefficients: Float64Array): void;
  /** Replaces the first `length` values, which are positive and finite, with their logs. An odd length overwrites one more. */
  computeLogs(values: Float64Array, length: number): void;
  /** Adds the first `length` elements of `source` to those of `target`. */
  addVector(source: Float64Array, length: number, target: Float64Array): void;
  /** Whether each of the first `length` scores is at most `SCORE_BOUND`, which NaN is not. */
  isBounded(scores: Float64Array, length: number): boolean;
}

/** The steps at which one column has a value with a density. */
export interface ColumnBatch {
  column: number;
  stateCount: number;
  /** The number of those steps. */
  count: number;
  values: Float64Array;
  /** Has capacity for four elements for each value. */
  features: Float64Array;
  /** The offset of each value's row in `scores`. */
  rowOffsets: Int32Array;
  scores: Float64Array;
}

/** The index of c₀ in the `coefficients` of `addColumnScores`. Each later coefficient is two elements further. */
export function getCoefficientOffset(column: number, state: number, stateCount: number): number {
  return 10 * (column * ((stateCount + 1) >> 1) + (state >> 1)) + (state & 1);
}

/** Scores up to this are *bounded*. It exceeds the log of any double, so nearly all are. */
export const SCORE_BOUND = 1 << 10;

export const MAX_WINDOW_STEPS: number = contract.MAX_WINDOW_STEPS;
/** Small enough to stay in the processor's cache between being written and being read. */
const WINDOW_ELEMENT_COUNT = 1 << 14;

/** The steps that fit in about `elementCount` elements: a multiple of eight, for the loops that score eight at once. */
export function computeStepCapacity(elementsPerStep: number, elementCount = WINDOW_ELEMENT_COUNT): number {
  return Math.min(8 * Math.ceil(elementCount / 8 / elementsPerStep), MAX_WINDOW_STEPS);
}

export function getWindowStepCount(layout: ScoreLayout, transitionLayout?: ScoreLayout): number {
  return computeStepCapacity(Math.max(getMaxRowLength(layout), transitionLayout?.width ?? 1));
}

/**
 * The length of each of a window's `values`, `scores` and `scratch`. It includes a cache line of padding, because these
 * arrays are adjacent in WebAssembly memory, and a vector store may pass the end of the last row.
 */
export function getWindowElementCount(layout: ScoreLayout): number {
  return getWindowStepCount(layout) * getMaxRowLength(layout) + 8;
}

function getMaxRowLength({ table, width, dimensions, scratchWidth = 0 }: ScoreLayout): number {
  return table ? 0 : Math.max(width, dimensions, scratchWidth);
}

/** One state's score at one step of the window. */
export function getScore(
  { table, columns, width }: ScoreLayout,
  window: ScoreWindow,
  step: number,
  state: number,
): number {
  return table
    ? table[window.symbols[step] * width + state]
    : window.scores[step * width + (columns ? columns[state] : state)];
}

/** Writes each state's score at one step of the window to `scores`. */
export function readStepScores(
  layout: ScoreLayout,
  window: ScoreWindow,
  step: number,
  scores: Float64Array,
): void {
  for (let state = 0; state < scores.length; state++) scores[state] = getScore(layout, window, step, state);
}

export function setFirstStepMissing({ table, width }: ScoreLayout, window: ScoreWindow): void {
  if (table) window.symbols[0] = table.length / width - 1;
  else window.scores.fill(0, 0, width);
}

export function isBounded(scores: Float64Array): boolean {
  return findMax(scores) <= SCORE_BOUND;
}
