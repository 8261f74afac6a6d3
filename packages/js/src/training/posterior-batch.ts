import { copyElements, ensureCapacity } from '../core/arrays.js';
import type { WeightedSteps } from '../kernels/statistics.js';
import { computeStepCapacity } from '../kernels/window.js';

const BATCH_ELEMENT_COUNT = 1 << 12;

/** Joins the posteriors of consecutive short sequences, so that the cost of a call to an accumulator is amortized. */
export class PosteriorBatch {
  private weights: Float64Array = new Float64Array(0);
  private firstStep = 0;
  private stepCount = 0;
  private stateCount = 0;
  private capacity = 0;
  private accumulate: (steps: WeightedSteps) => void = () => {};

  resetBatch(stateCount: number, accumulate: (steps: WeightedSteps) => void): void {
    this.stateCount = stateCount;
    this.accumulate = accumulate;
    this.stepCount = 0;
    this.capacity = computeStepCapacity(stateCount, BATCH_ELEMENT_COUNT);
  }

  /** @param weights `stepCount` × states. They may be overwritten once this returns. */
  addSteps(firstStep: number, stepCount: number, weights: Float64Array): void {
    const { stateCount, capacity } = this;
    if (firstStep !== this.firstStep + this.stepCount || this.stepCount + stepCount > capacity)
      this.flushBatch();
    if (this.stepCount === 0) {
      if (2 * stepCount > capacity) {
        this.accumulate({ firstStep, stepCount, weights });
        return;
      }
      this.firstStep = firstStep;
      this.weights = ensureCapacity(this.weights, capacity * stateCount);
    }
    copyElements(weights, stepCount * stateCount, this.weights, this.stepCount * stateCount);
    this.stepCount += stepCount;
  }

  flushBatch(): void {
    const { firstStep, stepCount, weights } = this;
    if (stepCount > 0) this.accumulate({ firstStep, stepCount, weights });
    this.stepCount = 0;
  }
}
