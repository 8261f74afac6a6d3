// The forward algorithm, with scaling (Rabiner, 1989, sections III-A and V-A):
//
//   p(0) = start      α(t) = p(t) ⊙ b(t)      p(t + 1) = Aᵀα(t)      likelihood = Σ α(last) ⊙ end
//
// Scaling alone loses a state whose prediction p falls below 10⁻³⁰⁸ of the maximum, although later steps may favor it
// by more than that. So a kernel runs only while every prediction is within 2^±400. A step that would leave this range
// runs in the log domain, unless the underflow policy selects one of the bounds of bounds.ts.
// The choice depends only on p and the step, so all engines and chunk sizes give the same bits.

import { MIN_PREDICTION, UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import { copyElements, copyVector } from '../../core/arrays.js';
import type { Sequence } from '../../data/sequence.js';
import type { ForwardBackwardKernel } from '../../kernels/interfaces.js';
import { applyUnderflowPolicy } from '../../kernels/scalar/forward-backward.js';
import { readStepScores, SCORE_BOUND } from '../../kernels/window.js';
import { exp, log } from '../../math/functions.js';
import { addAndShiftLogVectors, findMax } from '../../math/log-vectors.js';
import { createForbiddenEndingError, createImpossibleStepError } from '../../model/impossible.js';
import type { ForwardBackwardContext } from './context.js';

/** 2⁴⁰⁰, the maximum of a rescaled row of predictions. */
const MAX_PREDICTION = 1 / MIN_PREDICTION;
/** The widest row of logs that returns to the scaled domain. It is less than log 2⁸⁰⁰, so that the row stays there. */
const MAX_LOG_RANGE = 500;

/** Plain data from which a forward pass can continue. */
export interface ForwardState {
  /** The number of steps completed. */
  position: number;
  /** The next step's p / exp(`logScale`), for each state: as natural logs if `isLogDomain`, and otherwise times 2⁴⁰⁰. */
  predictions: Float64Array;
  isLogDomain: boolean;
  logScale: number;
}

/** A forward pass in progress. Its predictions and log scale are the kernel's `vector` and `logScale`. */
export class ForwardPass {
  readonly initialState: Readonly<ForwardState>;
  position = 0;
  /** Whether the last row of α that was written holds normalized logs. */
  isLastRowLogDomain = false;
  /** Whether the predictions are logs. */
  isLogDomain = true;
  private policy = UnderflowPolicy.Stop;
  /** Whether the kernel has already rejected the next step at the current scale. */
  private needsRescaling = false;
  /** The log-likelihood up to the last step that ran in the log domain. */
  private logDomainLogLikelihood = 0;
  private readonly emissionScores: Float64Array;
  private readonly logAlphas: Float64Array;

  constructor(private readonly context: ForwardBackwardContext) {
    const predictions = context.model.start.slice();
    const logScale = new Float64Array(1);
    this.convertToScaledDomain(predictions, logScale);
    this.initialState = { position: 0, predictions, isLogDomain: this.isLogDomain, logScale: logScale[0] };
    this.emissionScores = new Float64Array(predictions.length);
    this.logAlphas = new Float64Array(predictions.length);
  }

  loadState(kernel: ForwardBackwardKernel, state: ForwardState, policy: UnderflowPolicy): void {
    this.policy = policy;
    this.position = state.position;
    this.isLogDomain = state.isLogDomain;
    this.needsRescaling = false;
    kernel.logScale[0] = state.logScale;
    copyVector(state.predictions, kernel.vector);
  }

  storeState(kernel: ForwardBackwardKernel, state: ForwardState): void {
    state.position = this.position;
    state.isLogDomain = this.isLogDomain;
    state.logScale = kernel.logScale[0];
    copyVector(kernel.vector, state.predictions);
  }

  /** Runs at least one of the window's steps in [`startStep`, `endStep`), and writes their α. Returns the next step. */
  advanceSteps(
    kernel: ForwardBackwardKernel,
    sequence: Sequence,
    startStep: number,
    endStep: number,
  ): number {
    let nextStep = startStep;
    if (!this.isLogDomain) {
      if (!this.needsRescaling) nextStep = kernel.runForward(startStep, endStep, this.policy);
      if (nextStep === startStep) {
        rescalePredictions(kernel);
        nextStep = kernel.runForward(startStep, endStep, this.policy);
      }
    }
    this.isLastRowLogDomain = nextStep === startStep;
    this.needsRescaling = nextStep > startStep && nextStep < endStep;
    this.position += nextStep - startStep;
    if (!this.isLastRowLogDomain) return nextStep;
    this.runLogDomainStep(kernel, sequence, startStep);
    return startStep + 1;
  }

  /**
   * `advanceSteps` for a filter whose transitions change at each step. The next step's are not known yet, so a step
   * starts with the transitions into it, and leaves its α in place of the predictions, as normalized logs.
   */
  advanceWithoutPrediction(kernel: ForwardBackwardKernel, sequence: Sequence, step: number): number {
    if (this.position > 0) {
      this.context.logDomainStep.normalizeRow(kernel.vector);
      this.predictInLogDomain(kernel, step);
    }
    this.computeLogAlphas(kernel, sequence, step);
    copyVector(this.logAlphas, kernel.vector);
    this.isLastRowLogDomain = true;
    return step + 1;
  }

  /** Runs the sequence's last step, unless it has run, and writes its posteriors. Returns the log-likelihood. */
  finishSequence(kernel: ForwardBackwardKernel, sequence: Sequence, lastStep: number): number {
    const { end } = this.context.model;
    if (end) this.applyEndWeights(kernel, sequence, lastStep, end);
    else if (this.position < sequence.end) this.advanceSteps(kernel, sequence, lastStep, lastStep + 1);
    return this.normalizeRows(kernel, lastStep, lastStep + 1);
  }

  /** Normalizes rows of α that the last `advanceSteps` wrote into `kernel.posteriors`. Returns the log-likelihood so far. */
  normalizeRows(kernel: ForwardBackwardKernel, startStep: number, endStep: number): number {
    if (!this.isLastRowLogDomain) {
      const lastRowSum = kernel.normalizeRows(startStep, endStep);
      return this.computeLogLikelihood(kernel.logScale[0], lastRowSum);
    }
    exponentiateRow(this.logAlphas, kernel.posteriors, startStep * this.logAlphas.length);
    return this.logDomainLogLikelihood;
  }

  /** From a kernel's log scale after a step, and the sum of that step's α. */
  computeLogLikelihood(logScale: number, alphaSum: number): number {
    return logScale - this.context.scaled.transitionLogScale + log(alphaSum / MAX_PREDICTION);
  }

  private runLogDomainStep(kernel: ForwardBackwardKernel, sequence: Sequence, step: number): void {
    const { logAlphas } = this;
    this.computeLogAlphas(kernel, sequence, step);
    copyElements(logAlphas, logAlphas.length, kernel.alphas, step * logAlphas.length);
    this.predictInLogDomain(kernel, step);
    this.convertToScaledDomain(kernel.vector, kernel.logScale);
  }

  /** @param step The row of the transition window to apply, if there is one. */
  private predictInLogDomain(kernel: ForwardBackwardKernel, step: number): void {
    const { context } = this;
    context.selectTransitions(kernel, step);
    context.logDomainStep.computePredictions(kernel.vector);
    kernel.logScale[0] += context.scaled.transitionLogScale;
  }

  private applyEndWeights(
    kernel: ForwardBackwardKernel,
    sequence: Sequence,
    step: number,
    end: Float64Array,
  ): void {
    const { logAlphas } = this;
    this.computeLogAlphas(kernel, sequence, step);
    copyVector(logAlphas, kernel.vector);
    const shift = addAndShiftLogVectors(kernel.vector, end, logAlphas);
    if (Number.isNaN(shift)) throw createForbiddenEndingError(this.position);
    this.logDomainLogLikelihood += shift + this.context.logDomainStep.normalizeRow(logAlphas);
    this.isLastRowLogDomain = true;
  }

  /** Writes the step's α to `logAlphas`, as normalized logs. */
  private computeLogAlphas(kernel: ForwardBackwardKernel, sequence: Sequence, step: number): void {
    const { emissionScores, logAlphas, context } = this;
    const { vector: predictions, logScale } = kernel;
    if (!this.isLogDomain) convertToLogDomain(predictions);
    this.isLogDomain = true;
    readStepScores(context.model.emission, kernel.window, step, emissionScores);
    const shift = addAndShiftLogVectors(predictions, emissionScores, logAlphas);
    if (Number.isNaN(shift)) throw createImpossibleStepError(sequence, this.position, emissionScores);
    logScale[0] += shift + context.logDomainStep.normalizeRow(logAlphas);
    this.logDomainLogLikelihood = logScale[0];
    this.position++;
  }

  /** Converts log `predictions` to scaled probabilities, if a kernel can represent them under the current policy. */
  private convertToScaledDomain(predictions: Float64Array, logScale: Float64Array): void {
    const { policy } = this;
    const rowMax = findMax(predictions);
    const { hasExactZeros, transitionLogScale } = this.context.scaled;
    // `normalizeRows` subtracts `transitionLogScale`, and a huge one would have rounded the other terms away.
    if (Math.abs(transitionLogScale) > SCORE_BOUND || rowMax === -Infinity) return;
    for (let state = 0; policy === UnderflowPolicy.Stop && state < predictions.length; state++) {
      const logRatio = predictions[state] - rowMax;
      if (!(logRatio > -MAX_LOG_RANGE || (hasExactZeros && logRatio === -Infinity))) return;
    }
    for (let state = 0; state < predictions.length; state++)
      predictions[state] = exp(predictions[state] - rowMax) * MAX_PREDICTION;
    applyUnderflowPolicy(predictions, policy, true);
    logScale[0] += rowMax;
    this.isLogDomain = false;
  }
}

function rescalePredictions({ vector: predictions, logScale }: ForwardBackwardKernel): void {
  const scale = MAX_PREDICTION / findMax(predictions);
  for (let state = 0; state < predictions.length; state++) predictions[state] *= scale;
  logScale[0] -= log(scale);
}

function convertToLogDomain(predictions: Float64Array): void {
  for (let state = 0; state < predictions.length; state++)
    predictions[state] = log(predictions[state] / MAX_PREDICTION);
}

function exponentiateRow(logValues: Float64Array, output: Float64Array, offset: number): void {
  for (let state = 0; state < logValues.length; state++) output[offset + state] = exp(logValues[state]);
}
