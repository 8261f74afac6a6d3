import type { Labels } from '../../core/labels.js';
import type { InputSequence, Sequence } from '../../data/sequence.js';
import type { StepInputs } from '../../data/step-inputs.js';
import { resizeWindow } from '../../kernels/scalar/window.js';
import { getWindowStepCount, type ScoreLayout, type ScoreWindow } from '../../kernels/window.js';
import { leaseWorkspace } from '../../kernels/workspace.js';

/** The emission component: it maps observations to log scores, so that no algorithm depends on the family. */
export interface Emission extends ScoreLayout {
  /** The family's key in the registry. */
  type: string;
  /** The window's array that observations are copied to. */
  inputBuffer: 'symbols' | 'values' | 'scores';
  /** The labels of the rows of `table`. */
  symbols?: Labels;
  /** The covariates that `scoreWindow` reads. */
  covariateNames?: readonly string[];
  /** The values that identify the emission in a saved stream. They must be the same in every later release. */
  getFingerprintParts(): unknown[];
  /** Validates the container, but not yet its elements. `origin` is the position of its first step. */
  readSequence(observations: unknown, origin: number): InputSequence;
  /**
   * Validates and scores the first `stepCount` steps in the input buffer, of which the first is at `position`.
   * @returns Whether no score exceeds `SCORE_BOUND`.
   */
  scoreWindow(window: ScoreWindow, stepCount: number, position: number, inputs?: StepInputs): boolean;
}

/** Copies `stepCount` steps from `position` on to the window, and returns the result of `scoreWindow`. */
export function fillWindow(
  emission: Emission,
  sequence: Sequence,
  window: ScoreWindow,
  position: number,
  stepCount: number,
): boolean {
  const target = emission.table
    ? window.symbols
    : emission.inputBuffer === 'values'
      ? window.values
      : window.scores;
  sequence.copyToBuffer(target, position, stepCount);
  return emission.scoreWindow(window, stepCount, position, sequence.inputs);
}

/** Scores a whole sequence, and calls `visit` with each position and its row in the window. */
export function forEachScoredStep(
  emission: Emission,
  sequence: Sequence,
  visit?: (position: number, window: ScoreWindow, step: number) => void,
): void {
  leaseWorkspace((workspace) => {
    const window = resizeWindow(workspace.window, emission);
    const maxStepCount = getWindowStepCount(emission);
    for (let first = 0; first < sequence.end; first += maxStepCount) {
      const stepCount = Math.min(maxStepCount, sequence.end - first);
      fillWindow(emission, sequence, window, first, stepCount);
      for (let step = 0; visit && step < stepCount; step++) visit(first + step, window, step);
    }
  });
}
