// Forward–backward (Rabiner, 1989, section III), with the backward pass in its smoothing form (Cappé, Moulines
// and Rydén, 2005, chapter 3). From the forward pass's α and p, the posteriors γ and expected transitions ξ are
//
//   r(t) = γ(t) / p(t)      ξ(t)[i, j] = α(t)[i] A[i, j] r(t + 1)[j]      γ(t)[i] = Σⱼ ξ(t)[i, j]
//
// This form only redistributes a total of 1, so it needs no scaling, and any term that underflows is negligible.

import { UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import {
  concatenateArrays,
  copyElements,
  getPathConstructor,
  type Path,
  sumValues,
} from '../../core/arrays.js';
import { checkLimit, MAX_STEP_ELEMENTS } from '../../core/limits.js';
import type { Sequence } from '../../data/sequence.js';
import type { ForwardBackwardKernel } from '../../kernels/interfaces.js';
import { computeBoundedLogLikelihood } from './bounds.js';
import type { ForwardBackwardContext } from './context.js';
import { ForwardPass } from './forward.js';

/** All passes but the last resort are abandoned once their log-domain steps exceed this count plus this fraction of all steps. */
const MAX_LOG_STEP_COUNT = 4;
const MAX_LOG_STEP_FRACTION = 1 / 32;

/**
 * Receives each window's posteriors, from the last window to the first.
 * @param position The position of the window's first step.
 * @param posteriors Starts with `stepCount` × stateCount probabilities of the model's own states, which are valid only during the call.
 */
export type PosteriorVisitor = (position: number, stepCount: number, posteriors: Float64Array) => void;

/** Computes likelihoods and posteriors under one model. */
export class ForwardBackward {
  /** Filters use it too. */
  readonly pass: ForwardPass;
  /** A stack with a record for each range of steps that the kernel ran forward: the p after it, its start and its end. */
  private ranges: Float64Array = new Float64Array(0);
  private rangesLength = 0;
  /** Whether the kernel's window holds the whole sequence, so that another pass need not score it again. */
  private isSequenceLoaded = false;
  /** γ of the earliest step that the backward pass has completed. */
  private readonly nextPosteriors: Float64Array;
  /** One step's α and γ, in a log-domain step of the backward pass. */
  private readonly logAlphas: Float64Array;
  private readonly stepPosteriors: Float64Array;
  /** With a state map: one window's γ of the model's own states. */
  private readonly mappedPosteriors: Float64Array;

  constructor(readonly context: ForwardBackwardContext) {
    const { stateCount, windowStepCount } = context.scaled;
    this.mappedPosteriors = new Float64Array(windowStepCount * (context.model.stateMap?.stateCount ?? 0));
    this.pass = new ForwardPass(context);
    this.nextPosteriors = new Float64Array(stateCount);
    this.logAlphas = new Float64Array(stateCount);
    this.stepPosteriors = new Float64Array(stateCount);
  }

  /**
   * Returns log P(sequence). Without `alphas` it runs in constant memory.
   * @param alphas Prepares for a backward pass, and receives the rows of α that the kernel does not retain.
   */
  computeLogLikelihood(
    sequence: Sequence,
    kernel = this.context.prepareKernel(sequence.end),
    alphas?: Float64Array,
  ): number {
    this.context.hasBoundedScores = true;
    this.isSequenceLoaded = false;
    const logLikelihood = this.runForwardPass(
      kernel,
      sequence,
      alphas,
      UnderflowPolicy.Stop,
      MAX_LOG_STEP_COUNT,
    );
    return Number.isNaN(logLikelihood) ? this.retryForwardPass(kernel, sequence, alphas) : logLikelihood;
  }

  /** Returns stepCount × stateCount probabilities, in `rows` if that is passed. */
  computePosteriors(
    sequence: Sequence,
    rows = allocateRows(sequence.end, this.context.model.states.count),
  ): Float64Array {
    const { states, stateMap, trellisStateCount } = this.context.model;
    const stateCount = states.count;
    const alphas = stateMap ? allocateRows(sequence.end, trellisStateCount) : rows;
    this.visitPosteriors(
      this.context.prepareKernel(sequence.end),
      sequence,
      alphas,
      (position, stepCount, posteriors) =>
        copyElements(posteriors, stepCount * stateCount, rows, position * stateCount),
    );
    return rows;
  }

  findMostProbableStates(sequence: Sequence): Path {
    const stateCount = this.context.model.states.count;
    const alphas = allocateRows(sequence.end, this.context.model.trellisStateCount);
    const path = new (getPathConstructor(stateCount))(sequence.end);
    this.visitPosteriors(
      this.context.prepareKernel(sequence.end),
      sequence,
      alphas,
      writeMostProbable(path, stateCount),
    );
    return path;
  }

  /**
   * Runs both passes, and returns the log-likelihood.
   * @param alphas Scratch space of at least stepCount × trellisStateCount. `visitWindow` may overwrite its window's rows.
   * @param visitWindow If the model emits symbols, `kernel.window.symbols` holds the window's during the call.
   * @param edgeCounts For each edge: log-domain steps add their ξ to it. A kernel with `isCounting` adds ξ / A of the
   * other steps to its edge totals. If the kernel has a transition window, both write each step's ξ to its `scratch` instead.
   */
  visitPosteriors(
    kernel: ForwardBackwardKernel,
    sequence: Sequence,
    alphas: Float64Array,
    visitWindow: PosteriorVisitor,
    edgeCounts?: Float64Array,
  ): number {
    const { stateCount, windowStepCount, layout } = this.context.scaled;
    const { stateMap } = this.context.model;
    const logLikelihood = this.computeLogLikelihood(sequence, kernel, alphas);
    for (let end = sequence.end; end > 0; ) {
      const start = end - 1 - ((end - 1) % windowStepCount);
      let step = end - start;
      // The last window is still loaded, and the forward pass has written its last row of posteriors.
      if (end === sequence.end) this.storeNextPosteriors(kernel, --step);
      else {
        const isRetained = kernel.selectWindowRows(start);
        if (layout.table || !isRetained) this.context.loadWindow(kernel, sequence, start);
        this.context.loadTransitions(kernel, sequence, start + 1, step, 'read');
        if (!isRetained) kernel.alphas.set(alphas.subarray(start * stateCount, end * stateCount));
      }
      while (step > 0) {
        const hasKernelRange = this.rangesLength > 0 && this.ranges[this.rangesLength - 1] === start + step;
        if (hasKernelRange) step = this.runBackwardRange(kernel, start, step);
        else this.runLogDomainBackwardStep(kernel, --step, edgeCounts);
        if (start + step > 0) this.storeNextPosteriors(kernel, step);
      }
      stateMap?.sumRows(kernel.posteriors, end - start, this.mappedPosteriors);
      visitWindow(start, end - start, stateMap ? this.mappedPosteriors : kernel.posteriors);
      end = start;
    }
    return logLikelihood;
  }

  /** For a sequence with many log-domain steps: tries the bounds, and otherwise accepts those steps. */
  private retryForwardPass(kernel: ForwardBackwardKernel, sequence: Sequence, alphas?: Float64Array): number {
    const logLikelihood = computeBoundedLogLikelihood(this.context, (policy) => {
      const isLowerBound = policy === UnderflowPolicy.FlushToZero;
      return this.runForwardPass(
        kernel,
        sequence,
        isLowerBound ? alphas : undefined,
        policy,
        MAX_LOG_STEP_COUNT,
      );
    });
    return Number.isNaN(logLikelihood)
      ? this.runForwardPass(kernel, sequence, alphas, UnderflowPolicy.Stop, Infinity)
      : logLikelihood;
  }

  /** Returns the log-likelihood, or NaN if too many steps run in the log domain. */
  private runForwardPass(
    kernel: ForwardBackwardKernel,
    sequence: Sequence,
    alphas: Float64Array | undefined,
    policy: UnderflowPolicy,
    maxLogStepCount: number,
  ): number {
    const { pass, context } = this;
    const { stateCount } = context.scaled;
    // The last step runs separately if it has end weights, or if the backward pass needs its p.
    const separateStepCount = alphas || context.model.end ? 1 : 0;
    pass.loadState(kernel, pass.initialState, policy);
    this.rangesLength = 0;
    for (let logStepCount = 0; pass.position < sequence.end; ) {
      const windowStart = pass.position;
      const isRetained = kernel.selectWindowRows(alphas ? windowStart : 0);
      const stepCount = this.isSequenceLoaded
        ? sequence.end
        : context.loadWindow(kernel, sequence, windowStart);
      if (!this.isSequenceLoaded)
        context.loadTransitions(kernel, sequence, windowStart + 1, stepCount, alphas && 'write');
      this.isSequenceLoaded = stepCount === sequence.end;
      const isLastWindow = windowStart + stepCount === sequence.end;
      for (
        let step = 0, endStep = isLastWindow ? stepCount - separateStepCount : stepCount;
        step < endStep;
      ) {
        const start = pass.position;
        step = pass.advanceSteps(kernel, sequence, step, endStep);
        if (pass.isLastRowLogDomain && ++logStepCount > maxLogStepCount + MAX_LOG_STEP_FRACTION * start)
          return NaN;
        if (alphas && !pass.isLastRowLogDomain) this.pushRange(kernel.vector, start, pass.position);
      }
      if (isLastWindow) return pass.finishSequence(kernel, sequence, stepCount - 1);
      if (!isRetained)
        alphas?.set(kernel.alphas.subarray(0, stepCount * stateCount), windowStart * stateCount);
    }
    return 0;
  }

  private pushRange(predictions: Float64Array, start: number, end: number): void {
    const offset = this.rangesLength;
    this.rangesLength += predictions.length + 2;
    if (this.rangesLength > this.ranges.length)
      this.ranges = concatenateArrays([this.ranges, new Float64Array(this.rangesLength)]);
    copyElements(predictions, predictions.length, this.ranges, offset);
    this.ranges[this.rangesLength - 2] = start;
    this.ranges[this.rangesLength - 1] = end;
  }

  /** Pops the range that ends at `endStep` of the window, and writes its posteriors. Returns its first step. */
  private runBackwardRange(kernel: ForwardBackwardKernel, windowStart: number, endStep: number): number {
    const { nextPosteriors, ranges } = this;
    const { vector: ratios } = kernel;
    const startStep = (ranges[this.rangesLength - 2] - windowStart) | 0;
    const offset = this.rangesLength - ratios.length - 2;
    for (let state = 0; state < ratios.length; state++)
      ratios[state] = nextPosteriors[state] && nextPosteriors[state] / ranges[offset + state];
    this.rangesLength = offset;
    kernel.runBackward(startStep, endStep);
    return startStep;
  }

  private runLogDomainBackwardStep(
    kernel: ForwardBackwardKernel,
    step: number,
    edgeCounts?: Float64Array,
  ): void {
    const { logAlphas, stepPosteriors } = this;
    const { logDomainStep } = this.context;
    const offset = step * logAlphas.length;
    for (let state = 0; state < logAlphas.length; state++) logAlphas[state] = kernel.alphas[offset + state];
    logDomainStep.normalizeRow(logAlphas);
    this.context.selectTransitions(kernel, step);
    const edgeCount = edgeCounts?.length ?? 0;
    const stepCounts =
      edgeCounts &&
      kernel.transitionWindow?.scratch.subarray(step * edgeCount, (step + 1) * edgeCount).fill(0);
    logDomainStep.computePosteriors(this.nextPosteriors, stepPosteriors, stepCounts ?? edgeCounts);
    kernel.posteriors.set(stepPosteriors, offset);
  }

  /** It normalizes them, so that rounding errors do not accumulate along the sequence. */
  private storeNextPosteriors({ posteriors }: ForwardBackwardKernel, step: number): void {
    const { nextPosteriors } = this;
    const offset = step * nextPosteriors.length;
    const sum = sumValues(posteriors, offset, offset + nextPosteriors.length);
    for (let state = 0; state < nextPosteriors.length; state++)
      nextPosteriors[state] = posteriors[offset + state] / sum;
  }
}

export function allocateRows(stepCount: number, stateCount: number): Float64Array {
  checkLimit('posteriors: stepCount × stateCount', stepCount * stateCount, MAX_STEP_ELEMENTS);
  return new Float64Array(stepCount * stateCount);
}

/** Returns a visitor that writes each step's most probable state to `path`. The lowest index wins a tie. */
export function writeMostProbable(path: Path, stateCount: number): PosteriorVisitor {
  return (position, stepCount, posteriors) => {
    for (let step = 0, offset = 0; step < stepCount; step++, offset += stateCount) {
      let argmaxState = 0;
      for (let state = 1; state < stateCount; state++)
        if (posteriors[offset + state] > posteriors[offset + argmaxState]) argmaxState = state;
      path[position + step] = argmaxState;
    }
  };
}
