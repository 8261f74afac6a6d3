import type { Core } from '@viterbi-hmm/core-wasm';
import type { BatchKernel } from '../interfaces.js';
import { MAX_WINDOW_STEPS } from '../window.js';

/** The batch kernel of `packages/core-wasm`. It is valid as long as `symbols` is. */
export class WasmBatchKernel implements BatchKernel {
  readonly ends: Int32Array;
  readonly logScalesAndSums: Float64Array;
  /** Creating a view takes longer than copying a short sequence. */
  private readonly symbolViews = new Array<Int32Array | undefined>(MAX_WINDOW_STEPS);

  constructor(
    private readonly core: Core,
    private readonly kernelAddress: number,
    private readonly symbols: Int32Array,
  ) {
    const address = core.getBatchAddress(kernelAddress) >>> 0;
    this.logScalesAndSums = new Float64Array(symbols.buffer, address, 2 * symbols.length);
    this.ends = new Int32Array(symbols.buffer, address + this.logScalesAndSums.byteLength, symbols.length);
  }

  getSymbolView(startStep: number): Int32Array {
    this.symbolViews[startStep] ??= this.symbols.subarray(startStep);
    return this.symbolViews[startStep];
  }

  runBatch(sequenceCount: number, needsPosteriors: boolean): void {
    this.core.runBatch(this.kernelAddress, sequenceCount, needsPosteriors);
  }
}
