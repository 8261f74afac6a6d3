import { Strategy } from '@viterbi-hmm/core-wasm/contract';
import { copyVector, getPathConstructor, type Path } from '../../core/arrays.js';
import type { ViterbiKernel, ViterbiModel } from '../interfaces.js';
import { WasmModelHandle } from './model-handle.js';

/** Below this many values, a loop is faster than the call into the runtime that `set` makes. */
const MIN_BULK_COPY = 24;

/** The Viterbi kernels of `packages/core-wasm`. */
export class WasmViterbiKernel extends WasmModelHandle<ViterbiModel> implements ViterbiKernel {
  blockStepCount = 0;
  private kernel = 0;
  private path!: Path;
  /** The range of `path` last copied. A stream requests the same steps of every survivor. */
  private tracedView!: Path;
  private tracedStartStep = 0;
  /** By length, the views of the start of `path`. Creating one takes longer than copying a short path. */
  private prefixViews: Path[] = [];
  private startAddress = 0;
  private endAddress = 0;

  runForward(scores: Float64Array, nextScores: Float64Array, startStep: number, stepCount: number): number {
    const { vector } = this;
    copyVector(scores, vector);
    const maxScore = this.core.advanceViterbi(this.kernel, startStep, stepCount);
    copyVector(vector, nextScores);
    return maxScore;
  }

  getPredecessor(step: number, state: number): number {
    return this.core.getPredecessor(this.kernel, step, state);
  }

  tracePath(state: number, startStep: number, endStep: number, path: Path, offset: number): number {
    const entryState = this.core.traceViterbiPath(this.kernel, state, startStep, endStep);
    const stepCount = endStep - startStep;
    if (stepCount < MIN_BULK_COPY)
      for (let step = startStep; step < endStep; step++) path[offset + step] = this.path[step];
    else {
      if (startStep !== this.tracedStartStep || stepCount !== this.tracedView.length)
        this.tracedView = this.path.subarray(startStep, endStep);
      this.tracedStartStep = startStep;
      path.set(this.tracedView, offset + startStep);
    }
    return entryState;
  }

  decodeWindow(stepCount: number, maxMagnitude: number, path: Path, offset: number): number {
    const logProbability = this.core.decodeWindow(
      this.kernel,
      this.startAddress,
      this.endAddress,
      stepCount,
      maxMagnitude,
    );
    if (Number.isNaN(logProbability)) return NaN;
    this.prefixViews[stepCount] ??= this.path.subarray(0, stepCount);
    path.set(this.prefixViews[stepCount], offset);
    return logProbability;
  }

  protected createKernel(model: number): void {
    const { start, end = new Float64Array(start.length) } = this.model;
    this.startAddress = this.instance.uploadArray(start);
    this.endAddress = this.instance.uploadArray(end);
    this.strategy ??= this.model.transitionLayout ? Strategy.PerStep : this.core.chooseViterbiStrategy(model);
    this.kernel = this.core.createViterbiKernel(model, this.strategy);
    this.blockStepCount = this.core.getBlockStepCount(this.kernel);
  }

  protected createViews(buffer: ArrayBuffer): void {
    this.tracedStartStep = 0;
    this.prefixViews = [];
    this.tracedView = this.path = new (getPathConstructor(this.model.stateCount))(
      buffer,
      this.core.getPathAddress(),
      this.blockStepCount,
    );
  }
}
