import type { Core } from '@viterbi-hmm/core-wasm';
import type { PackedGaussians } from '../gaussians.js';
import {
  type ColumnBatch,
  getCoefficientOffset,
  getWindowElementCount,
  MAX_WINDOW_STEPS,
  SCORE_BOUND,
  type ScoreLayout,
  type ScoreWindow,
} from '../window.js';

/** The bytes of a window's `scores`, `values` and `scratch`, and of the kernels' own scratch array, which lie in that order. */
export function getWindowByteCount(layout: ScoreLayout): number {
  return 8 * getWindowElementCount(layout) * (layout.scratchWidth ? 4 : 2);
}

/** A window in WebAssembly memory. Its views are valid until the memory grows. */
export class WasmWindow implements ScoreWindow {
  readonly symbols: Int32Array;
  readonly scores: Float64Array;
  readonly values: Float64Array;
  readonly scratch: Float64Array;
  private readonly views = new Map<Float64Array, Float64Array>();

  /** @param bufferAddresses Of the copies of the layout's `buffers`. */
  constructor(
    private readonly core: Core,
    layout: ScoreLayout,
    address: number,
    bufferAddresses: number[],
  ) {
    const memory = core.memory.buffer;
    const length = getWindowElementCount(layout);
    this.symbols = new Int32Array(memory, core.getSymbolWindowAddress(), MAX_WINDOW_STEPS);
    this.scores = new Float64Array(memory, address, length);
    this.values = new Float64Array(memory, address + 8 * length, length);
    this.scratch = new Float64Array(memory, address + 16 * length, layout.scratchWidth ? length : 0);
    layout.buffers?.forEach((buffer, index) => {
      this.views.set(buffer, new Float64Array(memory, bufferAddresses[index], buffer.length));
    });
  }

  getBuffer(buffer: Float64Array): Float64Array {
    return this.views.get(buffer) as Float64Array;
  }

  computeGaussianLogDensities(
    { buffer, count, dimensions, isFull }: PackedGaussians,
    values: Float64Array,
    stepCount: number,
    scores: Float64Array,
    threshold: number,
  ): boolean {
    const address = this.getBuffer(buffer).byteOffset;
    return !!this.core.computeGaussianLogDensities(
      address,
      count,
      dimensions,
      isFull,
      values.byteOffset,
      stepCount,
      scores.byteOffset,
      threshold,
    );
  }

  sumMixtureComponents(
    mixtures: Float64Array,
    stateCount: number,
    componentScores: Float64Array,
    stepCount: number,
    scores: Float64Array,
  ): void {
    const address = this.getBuffer(mixtures).byteOffset;
    const componentCount = mixtures.length - stateCount - 1;
    this.core.sumMixtureComponents(
      address,
      stateCount,
      componentCount,
      componentScores.byteOffset,
      stepCount,
      scores.byteOffset,
      this.scratch.byteOffset + this.scratch.byteLength,
    );
  }

  copyCachedScores(
    cache: Float64Array,
    entryCount: number,
    dimensions: number,
    values: Float64Array,
    stepCount: number,
    scores: Float64Array,
    stateCount: number,
  ): number {
    return this.core.copyCachedScores(
      cache.byteOffset,
      entryCount,
      dimensions,
      values.byteOffset,
      stepCount,
      scores.byteOffset,
      stateCount,
    );
  }

  copyColumns(
    source: Float64Array,
    rowLength: number,
    firstColumn: number,
    columnCount: number,
    stepCount: number,
    target: Float64Array,
  ): void {
    this.core.copyColumns(
      source.byteOffset + 8 * firstColumn,
      rowLength,
      columnCount,
      stepCount,
      target.byteOffset,
    );
  }

  gatherColumn(
    { column, stateCount, values, rowOffsets }: ColumnBatch,
    source: Float64Array,
    rowLength: number,
    stepCount: number,
    min: number,
    max: number,
  ): number {
    return this.core.gatherColumn(
      source.byteOffset + 8 * column,
      rowLength,
      stepCount,
      min,
      max,
      stateCount,
      values.byteOffset,
      rowOffsets.byteOffset,
    );
  }

  addColumnScores(
    { column, stateCount, count, values, features, rowOffsets, scores }: ColumnBatch,
    term: number,
    coefficients: Float64Array,
  ): void {
    this.core.addColumnScores(
      term,
      this.getBuffer(coefficients).byteOffset + 8 * getCoefficientOffset(column, 0, stateCount),
      stateCount,
      count,
      values.byteOffset,
      features.byteOffset,
      rowOffsets.byteOffset,
      scores.byteOffset,
    );
  }

  computeLogs({ byteOffset }: Float64Array, length: number): void {
    this.core.computeLogsInPlace(byteOffset, byteOffset + 8 * length);
  }

  addVector(source: Float64Array, length: number, target: Float64Array): void {
    this.core.addVector(source.byteOffset, length, target.byteOffset);
  }

  isBounded(scores: Float64Array, length: number): boolean {
    return !!this.core.isBounded(scores.byteOffset, length, SCORE_BOUND);
  }
}
