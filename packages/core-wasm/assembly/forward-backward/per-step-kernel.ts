// Transitions that change at each step. `model.weights` has a row of log weights for each step of the window.
// The library's kernels/scalar/per-step.ts has the same operations in the same order.

import { MIN_PREDICTION } from '../../contract';
import { exponentiateRows } from '../exponentials';
import { loadFloat, loadInt, storeFloat } from '../memory';
import { Model } from '../model';
import { ForwardBackwardKernel } from './kernel';

class PerStepKernel extends ForwardBackwardKernel {
  constructor(
    model: Model,
    /** f64[windowStepCount × edgeCount], and the natural log of each row's scale. */
    public probabilities: usize,
    public stepLogScales: usize,
    private edgeScale: f64,
  ) {
    super(model);
  }

  runForward(startStep: i32, endStep: i32): i32 {
    this.assertStepRange(startStep, endStep);
    const model = this.model;
    const stateCount = model.stateCount;
    const rowOffsets = model.rowOffsets;
    const sources = model.sources;
    const vector = model.scores;
    const products = this.products;
    const rowBytes = this.rowBytes;
    const edgeScale = this.edgeScale;
    const weightBytes = usize(model.edgeCount) << 3;
    let logScale = load<f64>(this.logScale);
    let step = startStep;
    for (; step < endStep; step++) {
      const row = loadInt(this.emissionRowIndices, step);
      const emissions = this.emissionProbabilities + row * rowBytes;
      const alphas = this.alphas + step * rowBytes;
      const weights = this.probabilities + step * weightBytes;
      for (let state = 0; state < stateCount; state++)
        storeFloat(alphas, state, loadFloat(vector, state) * loadFloat(emissions, state));
      let hasUnderflow = 0;
      for (let target = 0, edge = 0; target < stateCount; target++) {
        let sum: f64 = 0;
        for (const endEdge = loadInt(rowOffsets, target + 1); edge < endEdge; edge++)
          sum += loadFloat(alphas, loadInt(sources, edge)) * loadFloat(weights, edge);
        sum *= edgeScale;
        storeFloat(products, target, sum);
        hasUnderflow |= i32(!(sum >= MIN_PREDICTION));
      }
      if (hasUnderflow && !this.resolveUnderflow(products, emissions, this.ratios)) break;
      for (let state = 0; state < stateCount; state++) storeFloat(vector, state, loadFloat(products, state));
      logScale += loadFloat(this.emissionLogScales, row) + loadFloat(this.stepLogScales, step);
    }
    store<f64>(this.logScale, logScale);
    return step;
  }

  runBackward(startStep: i32, endStep: i32, isCounting: bool): void {
    this.assertStepRange(startStep, endStep);
    const model = this.model;
    const stateCount = model.stateCount;
    const rowOffsets = model.rowOffsets;
    const sources = model.sources;
    const vector = model.scores;
    const betas = this.products;
    const rowBytes = this.rowBytes;
    const edgeScale = this.edgeScale;
    const weightBytes = usize(model.edgeCount) << 3;
    memory.fill(betas, 0, rowBytes);
    for (let step = endStep - 1; step >= startStep; step--) {
      const emissions = this.emissionProbabilities + loadInt(this.emissionRowIndices, step) * rowBytes;
      const alphas = this.alphas + step * rowBytes;
      const posteriors = this.posteriors + step * rowBytes;
      const weights = this.probabilities + step * weightBytes;
      for (let target = 0, edge = 0; target < stateCount; target++) {
        const ratio = loadFloat(vector, target) * edgeScale;
        for (const endEdge = loadInt(rowOffsets, target + 1); edge < endEdge; edge++) {
          const source = loadInt(sources, edge);
          const term = loadFloat(weights, edge) * ratio;
          storeFloat(betas, source, loadFloat(betas, source) + term);
          if (isCounting) storeFloat(weights, edge, loadFloat(alphas, source) * term);
        }
      }
      for (let state = 0; state < stateCount; state++) {
        const beta = loadFloat(betas, state);
        storeFloat(betas, state, 0);
        storeFloat(posteriors, state, loadFloat(alphas, state) * beta);
        storeFloat(vector, state, beta * loadFloat(emissions, state));
      }
    }
  }

  /** The expected counts are kept for each step, and not summed. */
  getEdgeTotal(_edge: i32, _source: i32, _target: i32): f64 {
    return 0;
  }
}

/** `probabilities` and `stepLogScales` are the `scratch` and `values` of the library's transition window. */
export function createPerStepKernel(
  model: Model,
  probabilities: usize,
  stepLogScales: usize,
  edgeScale: f64,
  windowStepCount: i32,
  transitionLogScale: f64,
): ForwardBackwardKernel {
  const kernel = new PerStepKernel(model, probabilities, stepLogScales, edgeScale);
  kernel.initializeTables(windowStepCount, transitionLogScale, false);
  return kernel;
}

export function exponentiateTransitions(kernel: ForwardBackwardKernel, stepCount: i32): void {
  assert(stepCount <= kernel.windowStepCount);
  const perStepKernel = changetype<PerStepKernel>(kernel);
  const weightBytes = usize(kernel.model.edgeCount) << 3;
  exponentiateRows(
    kernel.model.weights,
    weightBytes,
    stepCount,
    0,
    perStepKernel.probabilities,
    perStepKernel.stepLogScales,
  );
}
