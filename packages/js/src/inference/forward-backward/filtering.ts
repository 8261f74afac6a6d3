// Filtering: P(state at t | observations up to t) is the forward algorithm's α(t), normalized. It ignores `end`.

import { UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import { concatenateArrays, copyElements, copyVector } from '../../core/arrays.js';
import type { Sequence } from '../../data/sequence.js';
import type { WorkspaceCache } from '../../kernels/workspace.js';
import { log } from '../../math/functions.js';
import { convertToLogs } from './extended-range.js';
import type { ForwardState } from './forward.js';
import { allocateRows, type ForwardBackward } from './forward-backward.js';

/** One filter's state. Between calls, none of it is in a workspace. */
export class ForwardFilter {
  readonly state: ForwardState;
  /** If set, this extended vector replaces `state.predictions`. */
  extendedPredictions: Float64Array | undefined;
  logLikelihood = 0;
  /** The last result of `push`, if `reusesRows` is set. */
  private reusableRows: Float64Array | undefined;

  constructor(
    private readonly forwardBackwards: WorkspaceCache<ForwardBackward>,
    private readonly reusesRows?: boolean,
  ) {
    const initialState = forwardBackwards.leaseValue(({ pass }) => pass.initialState);
    this.state = { ...initialState, predictions: initialState.predictions.slice() };
  }

  /** The predictions as one list: those of `state`, then `extendedPredictions`, if it is set. */
  serializePredictions(): Float64Array {
    const { state, extendedPredictions } = this;
    if (!extendedPredictions) return state.predictions;
    convertToLogs(extendedPredictions, state.predictions);
    return concatenateArrays([state.predictions, extendedPredictions]);
  }

  deserializePredictions(values: Float64Array): void {
    const stateCount = this.state.predictions.length;
    this.state.predictions = values.slice(0, stateCount);
    if (values.length > stateCount) this.extendedPredictions = values.slice(stateCount);
  }

  /** An independent filter at the same position. */
  copyFilter(): ForwardFilter {
    const copy = new ForwardFilter(this.forwardBackwards);
    Object.assign(copy.state, this.state, { predictions: this.state.predictions.slice() });
    copy.extendedPredictions = this.extendedPredictions?.slice();
    copy.logLikelihood = this.logLikelihood;
    return copy;
  }

  /** Returns stepCount × stateCount probabilities. If it throws, the filter is unchanged. */
  pushChunk(chunk: Sequence): Float64Array {
    return this.forwardBackwards.leaseValue((forwardBackward) => this.filterChunk(chunk, forwardBackward));
  }

  private filterChunk(chunk: Sequence, { context, pass }: ForwardBackward): Float64Array {
    const { states, stateMap } = context.model;
    const stateCount = states.count;
    const stepCount = chunk.end - chunk.origin;
    const rows =
      this.reusableRows?.length === stepCount * stateCount
        ? this.reusableRows
        : allocateRows(stepCount, stateCount);
    const kernel = context.prepareKernel(stepCount);
    kernel.selectWindowRows(0);
    pass.loadState(kernel, this.state, UnderflowPolicy.Stop);
    let { logLikelihood } = this;
    const { extendedRangePass } = context;
    let isExtended = this.extendedPredictions !== undefined;
    if (this.extendedPredictions) copyVector(this.extendedPredictions, extendedRangePass.predictions);
    while (pass.position < chunk.end) {
      const offset = (pass.position - chunk.origin) * stateCount;
      const endStep = context.loadWindow(kernel, chunk, pass.position);
      context.loadTransitions(kernel, chunk, pass.position, endStep);
      for (let step = 0; step < endStep; ) {
        isExtended ||=
          pass.isLogDomain && !kernel.transitionWindow && extendedRangePass.loadLogPredictions(kernel, step);
        if (isExtended) {
          const nextStep = extendedRangePass.runSteps(kernel, step, endStep);
          if (nextStep > step) logLikelihood = extendedRangePass.logLikelihood;
          pass.position += nextStep - step;
          step = nextStep;
          if (step === endStep) break;
          convertToLogs(extendedRangePass.predictions, kernel.vector);
          isExtended = false;
        }
        const startStep = step;
        step = kernel.transitionWindow
          ? pass.advanceWithoutPrediction(kernel, chunk, startStep)
          : pass.advanceSteps(kernel, chunk, startStep, endStep);
        logLikelihood = pass.normalizeRows(kernel, startStep, step);
      }
      if (stateMap) logLikelihood += log(stateMap.sumFilteredRows(kernel.posteriors, endStep, rows, offset));
      else copyElements(kernel.posteriors, endStep * stateCount, rows, offset);
    }
    pass.storeState(kernel, this.state);
    if (isExtended) {
      this.extendedPredictions ??= new Float64Array(2 * context.scaled.stateCount);
      copyVector(extendedRangePass.predictions, this.extendedPredictions);
    } else this.extendedPredictions = undefined;
    this.logLikelihood = logLikelihood;
    if (this.reusesRows) this.reusableRows = rows;
    return rows;
  }
}
