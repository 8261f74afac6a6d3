import { forEachEdge } from '../../math/csr-matrix.js';
import type { ExpectedCountKernel } from '../interfaces.js';
import { ScalarForwardBackwardKernel } from './forward-backward.js';

/** Expected counts in TypeScript. */
export class ScalarExpectedCountKernel extends ScalarForwardBackwardKernel implements ExpectedCountKernel {
  isCounting = false;
  private readonly edgeTotals = new Float64Array(this.model.transitions.weights.length);
  private readonly symbolTotals = new Float64Array(this.model.layout.table?.length ?? 0);

  override runBackward(startStep: number, endStep: number): void {
    super.runBackward(startStep, endStep);
    if (!this.isCounting) return;
    const { alphas, ratios, edgeTotals } = this;
    const { stateCount, transitions } = this.model;
    forEachEdge(transitions, (source, target, edge) => {
      let total = edgeTotals[edge];
      for (let offset = (endStep - 1) * stateCount; offset >= startStep * stateCount; offset -= stateCount)
        total += alphas[offset + source] * ratios[offset + target];
      edgeTotals[edge] = total;
    });
  }

  countSymbols(stepCount: number): void {
    const { posteriors, window, symbolTotals } = this;
    const { stateCount } = this.model;
    for (let step = 0, posteriorIndex = 0; step < stepCount; step++) {
      for (let index = window.symbols[step] * stateCount, end = index + stateCount; index < end; index++)
        symbolTotals[index] += posteriors[posteriorIndex++];
    }
  }

  getEdgeTotals(): Float64Array {
    return this.edgeTotals;
  }

  getSymbolTotals(): Float64Array {
    return this.symbolTotals;
  }

  clearTotals(): void {
    this.edgeTotals.fill(0);
    this.symbolTotals.fill(0);
  }
}
