// An emission whose observations are rows of numbers, in which NaN is a missing value.

import { ObservationError } from '../../core/errors.js';
import type { ColumnEncoder } from '../../data/column-encoder.js';
import { createValueError, createValueShape, NumericSequence } from '../../data/numeric-sequence.js';
import type { StepInputs } from '../../data/step-inputs.js';
import type { ScoreWindow } from '../../kernels/window.js';
import type { Emission } from './emission.js';
import type { Support } from './family.js';

/** Consecutive steps to score. The arrays belong to the window, and have capacity for its steps. */
export interface ScoreBlock {
  /** Input: `stepCount` × `dimensions`. */
  values: Float64Array;
  /** Output: `stepCount` × `width`. */
  scores: Float64Array;
  /** Has `scratchWidth` elements for each step. */
  scratch: Float64Array;
  stepCount: number;
  /** For errors: the position of the first step, and the index of the first column unless a step is one number. */
  position: number;
  firstColumn: number | undefined;
  /** The first step's covariates are at index `position - inputs.origin`. */
  inputs?: StepInputs;
}

/** The distribution of some columns in each state. */
export interface EmissionFactor
  extends Pick<
    Emission,
    'type' | 'width' | 'dimensions' | 'scratchWidth' | 'buffers' | 'covariateNames' | 'getFingerprintParts'
  > {
  /** For each column that accepts more than numbers. */
  encoders?: (ColumnEncoder | undefined)[];
  /** Validates and scores the block. A missing value contributes 0. Returns whether no score exceeds `SCORE_BOUND`. */
  computeScores(block: ScoreBlock, window: ScoreWindow): boolean;
}

export type NumericEmission<Parameters = unknown> = Emission & EmissionFactor & { parameters: Parameters };

/** @param parameters What the family's sampler and estimator need to know of the model. */
export function createNumericEmission<Parameters>(
  factor: EmissionFactor,
  parameters: Parameters,
): NumericEmission<Parameters> {
  const { dimensions, encoders, computeScores } = factor;
  const shape = createValueShape(dimensions, encoders);
  const firstColumn = dimensions > 1 ? 0 : undefined;
  function scoreWindow(
    window: ScoreWindow,
    stepCount: number,
    position: number,
    inputs?: StepInputs,
  ): boolean {
    const { values, scores, scratch } = window;
    try {
      return computeScores({ values, scores, scratch, stepCount, position, firstColumn, inputs }, window);
    } catch (error) {
      // A later column may reject an earlier step, and the first invalid step must be reported.
      if (error instanceof ObservationError && error.position > position)
        scoreWindow(window, error.position - position, position, inputs);
      throw error;
    }
  }
  // Every family has these fields in this order, so the loops that read an emission see one hidden class.
  return {
    type: factor.type,
    width: factor.width,
    dimensions,
    scratchWidth: factor.scratchWidth,
    buffers: factor.buffers,
    covariateNames: factor.covariateNames,
    getFingerprintParts: factor.getFingerprintParts,
    encoders,
    computeScores,
    parameters,
    inputBuffer: 'values',
    readSequence: (observations, origin) => new NumericSequence(observations, origin, shape),
    scoreWindow,
  };
}

/** The error for `block.values[index]`, which is outside the support of the family `type`. */
export function createSupportError(
  {
    values,
    position,
    firstColumn,
  }: Pick<ScoreBlock, 'position' | 'firstColumn'> & { values: ArrayLike<number> },
  index: number,
  dimensions: number,
  type: string,
  { description }: Support,
  hint?: string,
): ObservationError {
  return createValueError(
    values,
    index,
    dimensions,
    position,
    `${description} for emission "${type}"`,
    hint,
    firstColumn,
  );
}
