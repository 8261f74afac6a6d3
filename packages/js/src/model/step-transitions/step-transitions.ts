// The transition component of a model whose matrix changes at each step. Its edges are fixed. A type only fills a window
// with their log weights, so no algorithm depends on the type.

import type { ModelPath } from '../../core/errors.js';
import type { Labels } from '../../core/labels.js';
import type { Scale } from '../../core/spec.js';
import type { Sequence } from '../../data/sequence.js';
import type { InputRequirements, StepInputs } from '../../data/step-inputs.js';
import type { ScoreLayout, ScoreWindow } from '../../kernels/window.js';
import type { CsrMatrix } from '../../math/csr-matrix.js';

/** As a layout, it describes the transition window, in which a step has a score and a scratch element for each edge. */
export interface StepTransitions extends ScoreLayout {
  /** The transitions that any step may have. Their weights are 0. */
  edges: CsrMatrix;
  requiredInputs: InputRequirements;
  /** The values that identify the transitions in a saved stream. They must be the same in every later release. */
  fingerprintParts: unknown[];
  /**
   * Writes the log weights of the transitions into `stepCount` steps, from `position` on, to `window.scores`. Each row
   * is in the order of `edges`. It may overwrite the element after the last.
   * @returns Whether no weight exceeds `SCORE_BOUND`.
   */
  computeWeights(window: ScoreWindow, inputs: StepInputs, position: number, stepCount: number): boolean;
}

/** The unvalidated `transition` of a model. */
export interface TransitionSource {
  node: Record<string, unknown>;
  path: ModelPath;
  states: Labels;
  /** The model's `scale`. */
  scale: Scale;
}

export function createTransitionLayout({ weights }: CsrMatrix): ScoreLayout {
  return { width: weights.length, dimensions: 1, scratchWidth: weights.length };
}

/** Calls `computeWeights` for the steps that have valid inputs. Later steps, such as the one after the last, get weights of 0. */
export function fillTransitionWindow(
  transitions: StepTransitions,
  sequence: Pick<Sequence, 'end' | 'inputs'>,
  window: ScoreWindow,
  position: number,
  stepCount: number,
): boolean {
  const inputs = sequence.inputs as StepInputs;
  const validCount = Math.min(stepCount, (inputs.error?.position ?? sequence.end) - position);
  const isBounded = validCount === 0 || transitions.computeWeights(window, inputs, position, validCount);
  if (validCount < stepCount)
    window.scores.fill(0, validCount * transitions.width, stepCount * transitions.width);
  return isBounded;
}
