import type { UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import type { BatchKernel, ForwardBackwardKernel, ScaledModel } from '../interfaces.js';
import { WasmBatchKernel } from './batch.js';
import { WasmModelHandle } from './model-handle.js';

/** The forward–backward kernels of `packages/core-wasm`. */
export class WasmForwardBackwardKernel extends WasmModelHandle<ScaledModel> implements ForwardBackwardKernel {
  alphas!: Float64Array;
  posteriors!: Float64Array;
  logScale!: Float64Array;
  emissionProbabilities!: Float64Array;
  emissionLogScales!: Float64Array;
  isCounting = false;
  protected kernelAddress = 0;
  /** Windows that start before this position have their own rows. All later ones share the rows from here on. */
  retainedStepCount = 0;
  private firstRow = 0;
  private batchKernel: BatchKernel | undefined;

  selectWindowRows(position: number): boolean {
    const firstRow = Math.min(position, this.retainedStepCount);
    if (firstRow !== this.firstRow) this.setFirstRow(firstRow);
    return position < this.retainedStepCount;
  }

  exponentiateScores(stepCount: number): void {
    this.core.exponentiateScores(this.kernelAddress, stepCount);
  }

  exponentiateTransitions(stepCount: number): void {
    this.core.exponentiateTransitions(this.kernelAddress, stepCount);
  }

  runForward(startStep: number, endStep: number, policy: UnderflowPolicy): number {
    return this.core.runForward(this.kernelAddress, startStep, endStep, policy);
  }

  runBackward(startStep: number, endStep: number): void {
    this.core.runBackward(this.kernelAddress, startStep, endStep, this.isCounting);
  }

  normalizeRows(startStep: number, endStep: number): number {
    return this.core.normalizeRows(this.kernelAddress, startStep, endStep);
  }

  getBatchKernel(): BatchKernel | undefined {
    const { windowStepCount, layout } = this.model;
    if (layout.table && !this.transitionWindow)
      this.batchKernel ??= new WasmBatchKernel(
        this.core,
        this.kernelAddress,
        this.window.symbols.subarray(0, windowStepCount),
      );
    return this.batchKernel;
  }

  protected createKernel(modelAddress: number): void {
    const { core } = this;
    const { windowStepCount, transitionLogScale, hasExactZeros } = this.model;
    const transitionWindow = this.createTransitionWindow?.();
    if (transitionWindow) {
      this.kernelAddress = core.createPerStepKernel(
        modelAddress,
        transitionWindow.scratch.byteOffset,
        transitionWindow.values.byteOffset,
        this.model.transitions.weights[0],
        windowStepCount,
        transitionLogScale,
      );
    } else {
      this.strategy ??= core.chooseForwardBackwardStrategy(modelAddress);
      this.kernelAddress = core.createForwardBackwardKernel(
        modelAddress,
        this.strategy,
        windowStepCount,
        transitionLogScale,
        hasExactZeros,
      );
    }
    this.retainedStepCount = core.getRetainedStepCount(this.kernelAddress);
  }

  protected createViews(buffer: ArrayBuffer): void {
    const { core, kernelAddress } = this;
    const { stateCount, windowStepCount, layout } = this.model;
    const emissionRowCount = layout.table ? layout.table.length / stateCount : windowStepCount;
    const createView = (address: number, length: number): Float64Array =>
      new Float64Array(buffer, address >>> 0, length);
    this.posteriors = createView(core.getPosteriorsAddress(kernelAddress), windowStepCount * stateCount);
    this.logScale = createView(core.getLogScaleAddress(kernelAddress), 1);
    this.batchKernel = undefined;
    this.setFirstRow(0);
    this.emissionProbabilities = createView(
      core.getEmissionsAddress(kernelAddress),
      emissionRowCount * stateCount,
    );
    this.emissionLogScales = createView(core.getEmissionLogScalesAddress(kernelAddress), emissionRowCount);
  }

  private setFirstRow(firstRow: number): void {
    const { buffer, length } = this.posteriors;
    this.alphas = new Float64Array(buffer, this.core.setFirstRow(this.kernelAddress, firstRow) >>> 0, length);
    this.firstRow = firstRow;
  }
}
