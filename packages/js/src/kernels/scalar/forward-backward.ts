import { MIN_KEPT, MIN_PREDICTION, MIN_ROW_MAXIMUM, UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import { copyVector, ensureCapacity, splitIntoViews } from '../../core/arrays.js';
import { type CsrMatrix, transposeMatrix } from '../../math/csr-matrix.js';
import { exp } from '../../math/functions.js';
import { findMax } from '../../math/log-vectors.js';
import type { ForwardBackwardKernel, ScaledModel } from '../interfaces.js';
import type { ScoreLayout, ScoreWindow } from '../window.js';
import type { Workspace } from '../workspace.js';
import { resizeWindow } from './window.js';

const TABLE_COUNT = 5;

/** The forward and backward recurrences in TypeScript: the reference that the WebAssembly kernels must equal. */
export class ScalarForwardBackwardKernel implements ForwardBackwardKernel {
  window!: ScoreWindow;
  readonly logScale = new Float64Array(1);
  readonly vector: Float64Array;
  alphas!: Float64Array;
  posteriors!: Float64Array;
  /** Row t is r(t + 1), the input of backward step t. */
  protected ratios!: Float64Array;
  emissionProbabilities!: Float64Array;
  emissionLogScales!: Float64Array;
  /** The result of one matrix multiplication. */
  protected readonly products: Float64Array;
  /** The workspace's array that the tables are views of. */
  private viewedRows: Float64Array | undefined;
  private transposedTransitions: CsrMatrix | undefined;

  constructor(
    protected readonly model: ScaledModel,
    protected readonly workspace: Workspace,
  ) {
    const { stateCount, layout } = model;
    this.vector = new Float64Array(stateCount);
    this.products = new Float64Array(stateCount);
    if (!layout.table) return;
    this.emissionProbabilities = new Float64Array(layout.table.length);
    this.emissionLogScales = new Float64Array(layout.table.length / stateCount);
    this.exponentiateEmissions(layout.table, this.emissionLogScales.length);
  }

  prepareJob(): this {
    const { stateCount, layout, windowStepCount } = this.model;
    const elementCount = TABLE_COUNT * stateCount * windowStepCount;
    this.window = resizeWindow(this.workspace.window, layout);
    const rows = ensureCapacity(this.workspace.forwardBackwardRows, elementCount);
    this.workspace.forwardBackwardRows = rows;
    if (this.viewedRows === rows) return this;
    this.viewedRows = rows;
    const tables = splitIntoViews(rows.subarray(0, elementCount), TABLE_COUNT);
    [this.alphas, this.posteriors, this.ratios] = tables;
    if (!layout.table) [this.emissionProbabilities, this.emissionLogScales] = tables.slice(3);
    return this;
  }

  /** All windows share one set of rows. */
  selectWindowRows(): boolean {
    return false;
  }

  exponentiateScores(stepCount: number): void {
    this.exponentiateEmissions(this.window.scores, stepCount);
  }

  runForward(startStep: number, endStep: number, policy: UnderflowPolicy): number {
    const { vector, products, alphas, emissionProbabilities, emissionLogScales } = this;
    const { stateCount, transitions, hasExactZeros } = this.model;
    for (let step = startStep; step < endStep; step++) {
      const row = this.getEmissionRow(step);
      for (let state = 0; state < stateCount; state++)
        alphas[step * stateCount + state] = vector[state] * emissionProbabilities[row * stateCount + state];
      multiplyMatrix(transitions, alphas, step * stateCount, products);
      if (!applyUnderflowPolicy(products, policy, hasExactZeros)) return step;
      copyVector(products, vector);
      this.logScale[0] += emissionLogScales[row];
    }
    return endStep;
  }

  runBackward(startStep: number, endStep: number): void {
    const { vector, products, alphas, posteriors, ratios, emissionProbabilities } = this;
    const { stateCount, transitions } = this.model;
    this.transposedTransitions ??= transposeMatrix(transitions);
    for (let step = endStep - 1; step >= startStep; step--) {
      const emissionOffset = this.getEmissionRow(step) * stateCount;
      multiplyMatrix(this.transposedTransitions, vector, 0, products);
      for (let state = 0, index = step * stateCount; state < stateCount; state++, index++) {
        ratios[index] = vector[state];
        posteriors[index] = alphas[index] * products[state];
        vector[state] = products[state] * emissionProbabilities[emissionOffset + state];
      }
    }
  }

  normalizeRows(startStep: number, endStep: number): number {
    const { alphas, posteriors } = this;
    const { stateCount } = this.model;
    let sum = 0;
    for (let offset = startStep * stateCount; offset < endStep * stateCount; offset += stateCount) {
      let lowLaneSum = stateCount % 2 ? alphas[offset] : 0;
      let highLaneSum = 0;
      for (let index = offset + (stateCount % 2); index < offset + stateCount; index += 2) {
        lowLaneSum += alphas[index];
        highLaneSum += alphas[index + 1];
      }
      sum = lowLaneSum + highLaneSum;
      for (let index = offset, scale = 1 / sum; index < offset + stateCount; index++)
        posteriors[index] = alphas[index] * scale;
    }
    return sum;
  }

  protected getEmissionRow(step: number): number {
    return this.model.layout.table ? this.window.symbols[step] : step;
  }

  private exponentiateEmissions(scores: Float64Array, rowCount: number): void {
    const { stateCount, transitionLogScale, layout } = this.model;
    exponentiateRows(
      scores,
      layout,
      stateCount,
      rowCount,
      transitionLogScale,
      this.emissionProbabilities,
      this.emissionLogScales,
    );
  }
}

/** For each row of `scores`: writes `length` values of exp(score − rowMax) to `probabilities`, and rowMax + `logOffset` to `logScales`. */
export function exponentiateRows(
  scores: Float64Array,
  { width, columns }: ScoreLayout,
  length: number,
  rowCount: number,
  logOffset: number,
  probabilities: Float64Array,
  logScales: Float64Array,
): void {
  for (let row = 0, offset = 0; row < rowCount; row++, offset += length) {
    // A finite rowMax keeps a row of -Infinity from becoming NaN.
    let rowMax = -Number.MAX_VALUE;
    for (let index = 0; index < length; index++) {
      const score = scores[row * width + (columns ? columns[index] : index)];
      probabilities[offset + index] = score;
      if (score > rowMax) rowMax = score;
    }
    for (let index = offset; index < offset + length; index++)
      probabilities[index] = exp(probabilities[index] - rowMax);
    logScales[row] = rowMax + logOffset;
  }
}

/** Applies `policy` to the `predictions` below `MIN_PREDICTION`. Returns whether the policy accepts the row. */
export function applyUnderflowPolicy(
  predictions: Float64Array,
  policy: UnderflowPolicy,
  hasExactZeros: boolean,
): boolean {
  let requiredMax = 0;
  for (let state = 0; state < predictions.length; state++) {
    const prediction = predictions[state];
    if (prediction >= MIN_PREDICTION) continue;
    if (policy === UnderflowPolicy.Stop && (prediction > 0 || !hasExactZeros)) return false;
    requiredMax = policy === UnderflowPolicy.Stop ? MIN_PREDICTION : MIN_ROW_MAXIMUM;
    predictions[state] =
      policy === UnderflowPolicy.ClampToMinimum ? MIN_PREDICTION : prediction < MIN_KEPT ? 0 : prediction;
  }
  return !requiredMax || findMax(predictions) >= requiredMax;
}

/** `products[j] = Σ values[offset + i] × weight(i, j)`, over the edges into `j`. */
function multiplyMatrix(
  { rowOffsets, columnIndices: sources, weights }: CsrMatrix,
  values: Float64Array,
  offset: number,
  products: Float64Array,
): void {
  const stateCount = products.length;
  let target = 0;
  // In a dense matrix two targets share each loop, so that their additions overlap.
  for (; weights.length === stateCount * stateCount && target + 1 < stateCount; target += 2) {
    let firstSum = 0;
    let secondSum = 0;
    for (let source = 0, edge = target * stateCount; source < stateCount; source++, edge++) {
      firstSum += values[offset + source] * weights[edge];
      secondSum += values[offset + source] * weights[edge + stateCount];
    }
    products[target] = firstSum;
    products[target + 1] = secondSum;
  }
  for (; target < stateCount; target++) {
    let sum = 0;
    for (let edge = rowOffsets[target], endEdge = rowOffsets[target + 1]; edge < endEdge; edge++)
      sum += values[offset + sources[edge]] * weights[edge];
    products[target] = sum;
  }
}
