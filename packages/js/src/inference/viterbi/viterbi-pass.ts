// The Viterbi algorithm (Viterbi, 1967; Rabiner, 1989, section III-B), in the log domain:
//
//   δ(0) = start + b(0)      δ(t)[j] = maxᵢ (δ(t − 1)[i] + A[i, j]) + b(t)[j]      ties go to the lowest i
//
// Every decoding method advances through this class. What it does at a step depends only on the scores and
// the absolute position, so all engines, chunkings and thread counts produce the same bits.

import { copyVector, findArgmax } from '../../core/arrays.js';
import { ObservationError } from '../../core/errors.js';
import type { Sequence } from '../../data/sequence.js';
import type { ViterbiKernel } from '../../kernels/interfaces.js';
import { getWindowStepCount, isBounded, readStepScores, setFirstStepMissing } from '../../kernels/window.js';
import { addAndShiftLogVectors, findMax, MAX_MAGNITUDE } from '../../math/log-vectors.js';
import type { Model } from '../../model/compile.js';
import { fillWindow } from '../../model/emissions/emission.js';
import { createForbiddenEndingError, createImpossibleStepError } from '../../model/impossible.js';
import { fillTransitionWindow, type StepTransitions } from '../../model/step-transitions/step-transitions.js';

/** The maximum score is subtracted from all scores at each multiple of this position. */
export const RESCALE_STEPS = 1024;
/**
 * A bounded step gains at most 2 × `SCORE_BOUND`, so an interval gains at most 2²¹. If the maximum score starts and
 * ends a window within ± this value, it stayed within ± `MAX_MAGNITUDE`, and no step needed renormalization.
 */
export const MAX_WINDOW_MAGNITUDE = MAX_MAGNITUDE / 2;

/** Plain data from which a pass can resume. */
export interface Checkpoint {
  /** The number of completed steps. */
  position: number;
  /** For each state, the log probability of the best path into it, minus the two offsets. */
  scores: Float64Array;
  /** The total subtracted in complete intervals, and in the current interval. */
  offset: number;
  intervalOffset: number;
}

/** What the passes over one model share. Its arrays, of `stateCount` elements, are scratch space. */
export class ViterbiContext {
  readonly nextScores: Float64Array;
  readonly emissionScores: Float64Array;
  private readonly hasBoundedTransitions: boolean;
  readonly windowStepCount: number;

  constructor(readonly model: Model) {
    this.nextScores = new Float64Array(model.trellisStateCount);
    this.emissionScores = new Float64Array(model.trellisStateCount);
    this.hasBoundedTransitions = isBounded(model.transitions.weights);
    this.windowStepCount = getWindowStepCount(model.emission, model.stepTransitions);
  }

  /** Fills the kernel's window. Returns whether its steps are valid, and their scores and the transitions are bounded. */
  fillBoundedWindow(kernel: ViterbiKernel, sequence: Sequence, position: number, stepCount: number): boolean {
    try {
      return (
        this.hasBoundedTransitions &&
        fillWindow(this.model.emission, sequence, kernel.window, position, stepCount) &&
        this.fillTransitions(kernel, sequence, position, stepCount)
      );
    } catch (error) {
      // An earlier step may be impossible, and the first error must be reported for every chunking.
      if (error instanceof ObservationError) return false;
      throw error;
    }
  }

  /** Fills the kernel's transition window, if it has one. Returns whether those weights are bounded. */
  fillTransitions(
    { transitionWindow }: ViterbiKernel,
    sequence: Sequence,
    position: number,
    stepCount: number,
  ): boolean {
    return (
      !transitionWindow ||
      fillTransitionWindow(
        this.model.stepTransitions as StepTransitions,
        sequence,
        transitionWindow,
        position,
        stepCount,
      )
    );
  }
}

export class ViterbiPass implements Checkpoint {
  position = 0;
  readonly scores: Float64Array;
  offset = 0;
  intervalOffset = 0;
  /** Whether the maximum score is known to be within ± `MAX_WINDOW_MAGNITUDE`. */
  private isMagnitudeVerified = false;
  /** Receives the offset of each interval as it ends. */
  onRescale: ((intervalOffset: number) => void) | undefined = undefined;

  constructor(private readonly context: ViterbiContext) {
    this.scores = new Float64Array(context.model.trellisStateCount);
  }

  resetPosition(): this {
    this.position = this.offset = this.intervalOffset = 0;
    return this;
  }

  restoreCheckpoint(checkpoint: Checkpoint): this {
    this.position = checkpoint.position;
    this.offset = checkpoint.offset;
    this.intervalOffset = checkpoint.intervalOffset;
    this.isMagnitudeVerified = false;
    copyVector(checkpoint.scores, this.scores);
    return this;
  }

  createCheckpoint(): Checkpoint {
    const { position, offset, intervalOffset } = this;
    return { position, scores: this.scores.slice(), offset, intervalOffset };
  }

  /** Advances to position `end`, recording the steps in the kernel's block, which starts at position `blockStart`. */
  advanceScores(kernel: ViterbiKernel, sequence: Sequence, blockStart: number, end: number): void {
    while (this.position < end) {
      const { position } = this;
      const stepCount =
        position &&
        Math.min(end - position, RESCALE_STEPS - (position % RESCALE_STEPS), this.context.windowStepCount);
      if (!stepCount || !this.runWindow(kernel, sequence, position - blockStart, stepCount)) {
        do this.runOneStep(kernel, sequence, this.position - blockStart);
        while (this.position < position + stepCount);
      }
      if (this.position % RESCALE_STEPS === 0) this.rescaleScores();
    }
  }

  /** The last state of the best path, if the sequence ends at this position. */
  findFinalState(): number {
    const { end } = this.context.model;
    if (!end) return findArgmax(this.scores);
    const { nextScores } = this.context;
    if (Number.isNaN(addAndShiftLogVectors(this.scores, end, nextScores)))
      throw createForbiddenEndingError(this.position);
    return findArgmax(nextScores);
  }

  getLogProbability(finalState: number): number {
    return (
      this.offset +
      this.intervalOffset +
      this.scores[finalState] +
      (this.context.model.end?.[finalState] ?? 0)
    );
  }

  /** Returns false, with the pass unchanged, if a step may be invalid, impossible, or in need of renormalization. */
  private runWindow(
    kernel: ViterbiKernel,
    sequence: Sequence,
    blockStep: number,
    stepCount: number,
  ): boolean {
    const { nextScores } = this.context;
    if (!(this.isMagnitudeVerified || isWithinMagnitudeLimit(findMax(this.scores)))) return false;
    if (!this.context.fillBoundedWindow(kernel, sequence, this.position, stepCount)) return false;
    if (!isWithinMagnitudeLimit(kernel.runForward(this.scores, nextScores, blockStep, stepCount)))
      return false;
    this.isMagnitudeVerified = true;
    copyVector(nextScores, this.scores);
    this.position += stepCount;
    return true;
  }

  /** The kernel applies only the transitions, so that `addAndShiftLogVectors` can add the emissions. */
  private runOneStep(kernel: ViterbiKernel, sequence: Sequence, blockStep: number): void {
    const { model, nextScores, emissionScores } = this.context;
    const { position } = this;
    fillWindow(model.emission, sequence, kernel.window, position, 1);
    readStepScores(model.emission, kernel.window, 0, emissionScores);
    if (position > 0) {
      setFirstStepMissing(model.emission, kernel.window);
      this.context.fillTransitions(kernel, sequence, position, 1);
      kernel.runForward(this.scores, nextScores, blockStep, 1);
    }
    const shift = addAndShiftLogVectors(position > 0 ? nextScores : model.start, emissionScores, this.scores);
    if (Number.isNaN(shift)) throw createImpossibleStepError(sequence, position, emissionScores);
    this.isMagnitudeVerified = false;
    this.intervalOffset += shift;
    this.position++;
  }

  private rescaleScores(): void {
    const { scores } = this;
    const maxScore = findMax(scores);
    for (let state = 0; state < scores.length; state++) scores[state] -= maxScore;
    this.intervalOffset += maxScore;
    this.onRescale?.(this.intervalOffset);
    this.offset += this.intervalOffset;
    this.intervalOffset = 0;
  }
}

function isWithinMagnitudeLimit(maxScore: number): boolean {
  return Math.abs(maxScore) <= MAX_WINDOW_MAGNITUDE;
}
