import type { ExpectedCountKernel } from '../interfaces.js';
import { WasmForwardBackwardKernel } from './forward-backward.js';

/** The expected counts of `packages/core-wasm`. */
export class WasmExpectedCountKernel extends WasmForwardBackwardKernel implements ExpectedCountKernel {
  private edgeTotalsAddress = 0;
  private symbolTotalsAddress = 0;

  countSymbols(stepCount: number): void {
    this.core.countSymbols(this.kernelAddress, stepCount, this.symbolTotalsAddress);
  }

  getSymbolTotals(): Float64Array {
    return new Float64Array(
      this.alphas.buffer,
      this.symbolTotalsAddress,
      this.model.layout.table?.length ?? 0,
    );
  }

  getEdgeTotals(): Float64Array {
    this.core.writeEdgeTotals(this.kernelAddress, this.edgeTotalsAddress);
    return new Float64Array(
      this.alphas.buffer,
      this.edgeTotalsAddress,
      this.model.transitions.weights.length,
    );
  }

  clearTotals(): void {
    this.core.clearEdgeTotals(this.kernelAddress);
    this.getSymbolTotals().fill(0);
  }

  protected override createKernel(modelAddress: number): void {
    super.createKernel(modelAddress);
    const { transitions, layout } = this.model;
    this.edgeTotalsAddress = this.instance.allocateBytes(transitions.weights.byteLength);
    this.symbolTotalsAddress = this.instance.allocateBytes(layout.table?.byteLength ?? 0);
  }
}
