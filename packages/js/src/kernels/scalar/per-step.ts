import { copyVector } from '../../core/arrays.js';
import type { ScoreLayout, ScoreWindow } from '../window.js';
import { ScalarExpectedCountKernel } from './expected-counts.js';
import { applyUnderflowPolicy, exponentiateRows } from './forward-backward.js';
import { resizeWindow } from './window.js';

/** Forward–backward for transitions that change at each step, in TypeScript. */
export class ScalarPerStepKernel extends ScalarExpectedCountKernel {
  transitionWindow!: ScoreWindow;

  override prepareJob(): this {
    this.transitionWindow = resizeWindow(
      this.workspace.transitionWindow,
      this.model.transitionLayout as ScoreLayout,
    );
    return super.prepareJob();
  }

  exponentiateTransitions(stepCount: number): void {
    const { scores, scratch, values } = this.transitionWindow;
    const layout = this.model.transitionLayout as ScoreLayout;
    exponentiateRows(scores, layout, layout.width, stepCount, 0, scratch, values);
  }

  override runForward(startStep: number, endStep: number, policy: number): number {
    const { vector, products, alphas, emissionProbabilities, emissionLogScales } = this;
    const { stateCount, transitions } = this.model;
    const { rowOffsets, columnIndices: sources } = transitions;
    const [edgeScale] = transitions.weights;
    const { scratch: weights, values: stepLogScales } = this.transitionWindow;
    for (let step = startStep; step < endStep; step++) {
      const row = this.getEmissionRow(step);
      const offset = step * stateCount;
      const weightOffset = step * sources.length;
      for (let state = 0; state < stateCount; state++)
        alphas[offset + state] = vector[state] * emissionProbabilities[row * stateCount + state];
      for (let target = 0, edge = 0; target < stateCount; target++) {
        let sum = 0;
        for (; edge < rowOffsets[target + 1]; edge++)
          sum += alphas[offset + sources[edge]] * weights[weightOffset + edge];
        products[target] = sum * edgeScale;
      }
      if (!applyUnderflowPolicy(products, policy, false)) return step;
      copyVector(products, vector);
      this.logScale[0] += emissionLogScales[row] + stepLogScales[step];
    }
    return endStep;
  }

  override runBackward(startStep: number, endStep: number): void {
    const { vector, products: betas, alphas, posteriors, emissionProbabilities, isCounting } = this;
    const { stateCount, transitions } = this.model;
    const { rowOffsets, columnIndices: sources } = transitions;
    const [edgeScale] = transitions.weights;
    const { scratch: weights } = this.transitionWindow;
    betas.fill(0);
    for (let step = endStep - 1; step >= startStep; step--) {
      const emissionOffset = this.getEmissionRow(step) * stateCount;
      const offset = step * stateCount;
      const weightOffset = step * sources.length;
      for (let target = 0, edge = 0; target < stateCount; target++) {
        const ratio = vector[target] * edgeScale;
        for (; edge < rowOffsets[target + 1]; edge++) {
          const term = weights[weightOffset + edge] * ratio;
          betas[sources[edge]] += term;
          if (isCounting) weights[weightOffset + edge] = alphas[offset + sources[edge]] * term;
        }
      }
      for (let state = 0; state < stateCount; state++) {
        posteriors[offset + state] = alphas[offset + state] * betas[state];
        vector[state] = betas[state] * emissionProbabilities[emissionOffset + state];
        betas[state] = 0;
      }
    }
  }
}
