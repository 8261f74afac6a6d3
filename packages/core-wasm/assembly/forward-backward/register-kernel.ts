// Two to eight states, in up to four registers. A step is latency-bound, so its dependency chain avoids memory.
// Invariant: the last register holds the last two states. With an odd state count it therefore repeats one state,
// and the matrix row of the repeated lane is zero.

import { splatHighLane, splatLowLane } from '../lanes';
import { allocateZeroed, loadFloat, loadInt, storeFloat } from '../memory';
import { Model } from '../model';
import { ForwardBackwardKernel } from './kernel';
import {
  applyUnderflowPolicy,
  isUnderflowAllowed,
  loadMinPrediction,
  selectUnderflowLanes,
} from './underflow';

export const MAX_REGISTER_STATES = 8;
const MATRIX_ROW_BYTES = MAX_REGISTER_STATES << 3;

export class RegisterKernel extends ForwardBackwardKernel {
  /** The matrix and its transpose: f64, 8 × 8 lanes. `edgeTotals` has the same layout. */
  incoming: usize;
  outgoing: usize;

  constructor(model: Model) {
    super(model);
    assert(model.stateCount >= 2 && model.stateCount <= MAX_REGISTER_STATES);
    this.edgeTotalBytes = MAX_REGISTER_STATES * MATRIX_ROW_BYTES;
    this.edgeTotals = allocateZeroed(this.edgeTotalBytes);
    this.incoming = packMatrix(model);
    this.outgoing = packMatrix(model.createTranspose());
  }

  runForward(startStep: i32, endStep: i32): i32 {
    this.assertStepRange(startStep, endStep);
    const stateCount = this.model.stateCount;
    if (stateCount <= 2) return inline.always(runForwardInRegisters(this, 1, startStep, endStep));
    if (stateCount <= 4) return inline.always(runForwardInRegisters(this, 2, startStep, endStep));
    if (stateCount <= 6) return inline.always(runForwardInRegisters(this, 3, startStep, endStep));
    return inline.always(runForwardInRegisters(this, 4, startStep, endStep));
  }

  runBackward(startStep: i32, endStep: i32, isCounting: bool): void {
    this.assertStepRange(startStep, endStep);
    const stateCount = this.model.stateCount;
    if (stateCount <= 2) inline.always(runBackwardInRegisters(this, 1, startStep, endStep, isCounting));
    else if (stateCount <= 4) inline.always(runBackwardInRegisters(this, 2, startStep, endStep, isCounting));
    else if (stateCount <= 6) inline.always(runBackwardInRegisters(this, 3, startStep, endStep, isCounting));
    else inline.always(runBackwardInRegisters(this, 4, startStep, endStep, isCounting));
  }

  getEdgeTotal(_edge: i32, source: i32, target: i32): f64 {
    return loadFloat(
      this.edgeTotals + getLaneIndex(this.model, source) * MATRIX_ROW_BYTES,
      getLaneIndex(this.model, target),
    );
  }
}

function getLaneIndex(model: Model, state: i32): i32 {
  return state === model.stateCount - 1 ? state | 1 : state;
}

function packMatrix(model: Model): usize {
  const matrix = allocateZeroed(MAX_REGISTER_STATES * MATRIX_ROW_BYTES);
  for (let target = 0, edge = 0; target < model.stateCount; target++) {
    for (; edge < loadInt(model.rowOffsets, target + 1); edge++) {
      const row = matrix + getLaneIndex(model, loadInt(model.sources, edge)) * MATRIX_ROW_BYTES;
      storeFloat(row, getLaneIndex(model, target), loadFloat(model.weights, edge));
      if (target === model.stateCount - 2 && target & 1)
        storeFloat(row, target + 1, loadFloat(model.weights, edge));
    }
  }
  return matrix;
}

/** The byte offset of a register's two states in a row. `lastOffset` is that of the last register. */
function getRegisterOffset(vectorCount: i32, register: i32, lastOffset: usize): usize {
  return register === vectorCount - 1 ? lastOffset : register << 4;
}

/** The row vector (a, b, c, d) times two adjacent columns of a matrix. */
function multiplyColumnPair(vectorCount: i32, a: v128, b: v128, c: v128, d: v128, columns: usize): v128 {
  let sum = f64x2.add(
    f64x2.mul(splatLowLane(a), v128.load(columns)),
    f64x2.mul(splatHighLane(a), v128.load(columns, MATRIX_ROW_BYTES)),
  );
  if (vectorCount > 1) sum = inline.always(addTerms(sum, b, columns + 2 * MATRIX_ROW_BYTES));
  if (vectorCount > 2) sum = inline.always(addTerms(sum, c, columns + 4 * MATRIX_ROW_BYTES));
  if (vectorCount > 3) sum = inline.always(addTerms(sum, d, columns + 6 * MATRIX_ROW_BYTES));
  return sum;
}

function addTerms(sum: v128, pair: v128, columns: usize): v128 {
  const low = f64x2.add(sum, f64x2.mul(splatLowLane(pair), v128.load(columns)));
  return f64x2.add(low, f64x2.mul(splatHighLane(pair), v128.load(columns, MATRIX_ROW_BYTES)));
}

/** Writes and returns `pair` × a pair of `row`. */
function storeProduct(pair: v128, row: usize, result: usize, offset: usize): v128 {
  const product = f64x2.mul(pair, v128.load(row + offset));
  v128.store(result + offset, product);
  return product;
}

function runForwardInRegisters(kernel: RegisterKernel, vectorCount: i32, startStep: i32, endStep: i32): i32 {
  const rowBytes = vectorCount === 1 ? 16 : kernel.rowBytes;
  const lastOffset = rowBytes - 16;
  const offsetB = getRegisterOffset(vectorCount, 1, lastOffset);
  const offsetC = getRegisterOffset(vectorCount, 2, lastOffset);
  const matrix = kernel.incoming;
  const vector = kernel.model.scores;
  const rowIndices = kernel.emissionRowIndices;
  const emissionProbabilities = kernel.emissionProbabilities;
  const emissionLogScales = kernel.emissionLogScales;
  const scratch = kernel.products;
  const minPrediction = inline.always(loadMinPrediction());
  let logScale = load<f64>(kernel.logScale);
  let predictionA = v128.load(vector);
  let predictionB = vectorCount > 1 ? v128.load(vector + offsetB) : predictionA;
  let predictionC = vectorCount > 2 ? v128.load(vector + offsetC) : predictionA;
  let predictionD = vectorCount > 3 ? v128.load(vector + lastOffset) : predictionA;
  let step = startStep;
  for (let alphas = kernel.alphas + startStep * rowBytes; step < endStep; step++, alphas += rowBytes) {
    const row = loadInt(rowIndices, step);
    const emissions = emissionProbabilities + row * rowBytes;
    const a = inline.always(storeProduct(predictionA, emissions, alphas, 0));
    const b = vectorCount > 1 ? inline.always(storeProduct(predictionB, emissions, alphas, offsetB)) : a;
    const c = vectorCount > 2 ? inline.always(storeProduct(predictionC, emissions, alphas, offsetC)) : a;
    const d = vectorCount > 3 ? inline.always(storeProduct(predictionD, emissions, alphas, lastOffset)) : a;
    // Without these stores, V8 loads the whole matrix before it computes, and spills registers.
    let nextA = inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix));
    if (vectorCount > 2) v128.store(scratch, nextA);
    let nextB =
      vectorCount > 1 ? inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix + 16)) : nextA;
    if (vectorCount > 2) v128.store(scratch, nextB);
    let nextC =
      vectorCount > 2 ? inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix + 32)) : nextA;
    if (vectorCount > 3) v128.store(scratch, nextC);
    let nextD =
      vectorCount > 3 ? inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix + 48)) : nextA;
    let minima = nextA;
    if (vectorCount > 1) minima = f64x2.pmin(minima, nextB);
    if (vectorCount > 2) minima = f64x2.pmin(minima, nextC);
    if (vectorCount > 3) minima = f64x2.pmin(minima, nextD);
    if (i64x2.bitmask(f64x2.lt(minima, minPrediction))) {
      const policy = kernel.policy;
      const hasExactZeros = kernel.hasExactZeros;
      const maxima = f64x2.pmax(f64x2.pmax(nextA, nextB), f64x2.pmax(nextC, nextD));
      const underflowLanes = v128.or(
        v128.or(selectUnderflowLanes(nextA), selectUnderflowLanes(nextB)),
        v128.or(selectUnderflowLanes(nextC), selectUnderflowLanes(nextD)),
      );
      if (!inline.always(isUnderflowAllowed(policy, hasExactZeros, maxima, underflowLanes))) break;
      nextA = inline.always(applyUnderflowPolicy(policy, nextA));
      if (vectorCount > 1) nextB = inline.always(applyUnderflowPolicy(policy, nextB));
      if (vectorCount > 2) nextC = inline.always(applyUnderflowPolicy(policy, nextC));
      if (vectorCount > 3) nextD = inline.always(applyUnderflowPolicy(policy, nextD));
    }
    predictionA = nextA;
    if (vectorCount > 1) predictionB = nextB;
    if (vectorCount > 2) predictionC = nextC;
    if (vectorCount > 3) predictionD = nextD;
    logScale += loadFloat(emissionLogScales, row);
  }
  v128.store(vector, predictionA);
  if (vectorCount > 1) v128.store(vector + offsetB, predictionB);
  if (vectorCount > 2) v128.store(vector + offsetC, predictionC);
  if (vectorCount > 3) v128.store(vector + lastOffset, predictionD);
  store<f64>(kernel.logScale, logScale);
  return step;
}

function runBackwardInRegisters(
  kernel: RegisterKernel,
  vectorCount: i32,
  startStep: i32,
  endStep: i32,
  isCounting: bool,
): void {
  const rowBytes = vectorCount === 1 ? 16 : kernel.rowBytes;
  const lastOffset = rowBytes - 16;
  const offsetB = getRegisterOffset(vectorCount, 1, lastOffset);
  const offsetC = getRegisterOffset(vectorCount, 2, lastOffset);
  const matrix = kernel.outgoing;
  const vector = kernel.model.scores;
  const rowIndices = kernel.emissionRowIndices;
  const emissionProbabilities = kernel.emissionProbabilities;
  const totals = kernel.edgeTotals;
  const posteriorOffset = kernel.posteriors - kernel.alphas;
  let a = v128.load(vector);
  let b = vectorCount > 1 ? v128.load(vector + offsetB) : a;
  let c = vectorCount > 2 ? v128.load(vector + offsetC) : a;
  let d = vectorCount > 3 ? v128.load(vector + lastOffset) : a;
  for (
    let step = endStep - 1, alphas = kernel.alphas + step * rowBytes;
    step >= startStep;
    step--, alphas -= rowBytes
  ) {
    for (let pair = 0; isCounting && pair < vectorCount; pair++) {
      const alpha = v128.load(alphas + getRegisterOffset(vectorCount, pair, lastOffset));
      const row = totals + 2 * pair * MATRIX_ROW_BYTES;
      inline.always(addProducts(alpha, a, row));
      if (vectorCount > 1) inline.always(addProducts(alpha, b, row + 16));
      if (vectorCount > 2) inline.always(addProducts(alpha, c, row + 32));
      if (vectorCount > 3) inline.always(addProducts(alpha, d, row + 48));
    }
    const emissions = emissionProbabilities + loadInt(rowIndices, step) * rowBytes;
    const posteriors = alphas + posteriorOffset;
    const betaA = inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix));
    inline.always(storeProduct(betaA, alphas, posteriors, 0));
    const betaB =
      vectorCount > 1 ? inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix + 16)) : betaA;
    if (vectorCount > 1) inline.always(storeProduct(betaB, alphas, posteriors, offsetB));
    const betaC =
      vectorCount > 2 ? inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix + 32)) : betaA;
    if (vectorCount > 2) inline.always(storeProduct(betaC, alphas, posteriors, offsetC));
    const betaD =
      vectorCount > 3 ? inline.always(multiplyColumnPair(vectorCount, a, b, c, d, matrix + 48)) : betaA;
    if (vectorCount > 3) inline.always(storeProduct(betaD, alphas, posteriors, lastOffset));
    a = f64x2.mul(betaA, v128.load(emissions));
    if (vectorCount > 1) b = f64x2.mul(betaB, v128.load(emissions + offsetB));
    if (vectorCount > 2) c = f64x2.mul(betaC, v128.load(emissions + offsetC));
    if (vectorCount > 3) d = f64x2.mul(betaD, v128.load(emissions + lastOffset));
  }
}

/** Adds to the totals of two sources. */
function addProducts(alpha: v128, ratios: v128, totals: usize): void {
  v128.store(totals, f64x2.add(v128.load(totals), f64x2.mul(splatLowLane(alpha), ratios)));
  v128.store(
    totals,
    f64x2.add(v128.load(totals, MATRIX_ROW_BYTES), f64x2.mul(splatHighLane(alpha), ratios)),
    MATRIX_ROW_BYTES,
  );
}
