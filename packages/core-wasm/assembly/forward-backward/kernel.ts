import { MAX_WINDOW_STEPS, UnderflowPolicy } from '../../contract';
import { exponentiateRows } from '../exponentials';
import { loadPairSum, swapLanes } from '../lanes';
import {
  allocateZeroed,
  consecutiveRows,
  loadFloat,
  reserveBytes,
  SHARED_TABLE_BYTES,
  sharedHistory,
  symbolWindow,
} from '../memory';
import { Model } from '../model';
import { applyUnderflowPolicy, isUnderflowAllowed, selectUnderflowLanes } from './underflow';

/** A tile may write this many lanes past the end of a row. */
const MAX_PADDING_LANES = 16;

/**
 * Computes the forward and backward recurrences over a window. `ForwardBackwardKernel` in the library's
 * kernels/interfaces.ts specifies the methods. Every kernel adds its terms in the same order, and a zero term changes
 * no sum, so all give the same bits. `model.scores` is the input vector of both directions.
 */
export abstract class ForwardBackwardKernel {
  /** stateCount × 8. */
  rowBytes: usize;
  /** Four f64 tables of (windowStepCount + 1) × stateCount. `products` and `ratios` are scratch space. */
  alphas: usize = 0;
  posteriors: usize = 0;
  products: usize = 0;
  ratios: usize = 0;
  /** Scratch space of the same size, for a model with symbols. */
  batchTable: usize = 0;
  /** f64 rows of b, scaled to a maximum of 1: one for each symbol, or else for each step. */
  emissionProbabilities: usize = 0;
  /** f64 for each of those rows: the natural log of its scale, plus `transitionLogScale`. */
  emissionLogScales: usize = 0;
  /** i32 for each step: the index of its row in those two tables. */
  emissionRowIndices: usize;
  /** One f64, to which `runForward` adds each step's entry of `emissionLogScales`. */
  logScale: usize = allocateZeroed(8);
  /** f64 Σₜ α(t)[i] × r(t + 1)[j] for each edge, in the subclass's layout. */
  edgeTotals: usize = 0;
  edgeTotalBytes: usize = 0;
  windowStepCount: i32 = 0;
  /** The number of rows of α and b, in whole windows, that fit in memory beside one more window. */
  retainedStepCount: i32 = 0;
  hasExactZeros: bool = false;
  policy: UnderflowPolicy = UnderflowPolicy.Stop;
  /** Whether states share columns, and read all of them in ascending order, as the chains of durations do. */
  private readsEveryColumn: bool = false;
  private alphaTable: usize = 0;
  private transitionLogScale: f64 = 0;

  constructor(public model: Model) {
    this.rowBytes = usize(model.stateCount) << 3;
    this.emissionRowIndices = model.symbolCount ? symbolWindow : consecutiveRows;
    let columnCount = 0;
    for (let state = 0; state < model.stateCount; state++)
      columnCount += i32(model.getColumn(state) === columnCount);
    this.readsEveryColumn = model.columns !== 0 && columnCount === model.columnCount;
  }

  initializeTables(windowStepCount: i32, transitionLogScale: f64, hasExactZeros: bool): void {
    assert(windowStepCount > 0 && windowStepCount <= MAX_WINDOW_STEPS);
    const model = this.model;
    // An odd number of cache lines, so that the tables' rows map to different cache sets.
    const tableBytes =
      usize((((windowStepCount + 1) * (model.stateCount + MAX_PADDING_LANES)) >> 3) | 1) << 6;
    const byteCount = max(6 * tableBytes, SHARED_TABLE_BYTES);
    const tables = byteCount === SHARED_TABLE_BYTES ? sharedHistory : reserveBytes(byteCount);
    this.posteriors = tables;
    this.products = tables + tableBytes;
    this.ratios = tables + 2 * tableBytes;
    // The rest of the memory retains rows of α and, unless b has a row for each symbol, of b.
    const retainedBytes = ((byteCount - 6 * tableBytes) >> (model.symbolCount ? 0 : 1)) & ~4095;
    this.retainedStepCount = i32(retainedBytes / (windowStepCount * this.rowBytes)) * windowStepCount;
    this.batchTable = tables + 3 * tableBytes;
    this.alphaTable = tables + 4 * tableBytes;
    this.alphas = this.alphaTable;
    this.emissionProbabilities = model.symbolCount
      ? allocateZeroed(usize(model.symbolCount) * this.rowBytes)
      : this.alphaTable + retainedBytes + tableBytes;
    this.emissionLogScales = model.symbolCount
      ? allocateZeroed(usize(model.symbolCount) << 3)
      : tables + 3 * tableBytes;
    this.windowStepCount = windowStepCount;
    this.transitionLogScale = transitionLogScale;
    this.hasExactZeros = hasExactZeros;
    this.exponentiateScores(model.symbolCount);
  }

  /** Moves the window's rows of α and b to `firstRow` of their tables. */
  setFirstRow(firstRow: i32): void {
    assert(firstRow >= 0 && firstRow <= this.retainedStepCount);
    const alphas = this.alphaTable + firstRow * this.rowBytes;
    if (!this.model.symbolCount) this.emissionProbabilities += alphas - this.alphas;
    this.alphas = alphas;
  }

  exponentiateScores(rowCount: i32): void {
    const model = this.model;
    assert(rowCount <= (model.symbolCount ? model.symbolCount : this.windowStepCount));
    const probabilities = this.emissionProbabilities;
    const stride = usize(model.columnCount) << 3;
    // A score that no state reads must not set a row's scale, so such rows are gathered first.
    const gathersFirst = model.columns !== 0 && !this.readsEveryColumn;
    if (gathersFirst) this.gatherColumns(model.table, rowCount);
    const rowBytes = gathersFirst ? this.rowBytes : stride;
    exponentiateRows(
      gathersFirst ? probabilities : model.table,
      rowBytes,
      rowCount,
      this.transitionLogScale,
      this.readsEveryColumn ? this.products : probabilities,
      this.emissionLogScales,
    );
    if (this.readsEveryColumn) this.gatherColumns(this.products, rowCount);
  }

  /** Writes each state's column of `rowCount` rows of `columnCount` values to `emissionProbabilities`. */
  private gatherColumns(rows: usize, rowCount: i32): void {
    const columns = this.model.columns;
    const columnsEnd = columns + (this.rowBytes >> 1);
    for (
      let target = this.emissionProbabilities;
      rowCount > 0;
      rowCount--, rows += usize(this.model.columnCount) << 3
    ) {
      for (let column = columns; column < columnsEnd; column += 4, target += 8)
        store<f64>(target, loadFloat(rows, load<i32>(column)));
    }
  }

  abstract runForward(startStep: i32, endStep: i32): i32;

  abstract runBackward(startStep: i32, endStep: i32, isCounting: bool): void;

  /** The entry of `edgeTotals` for the edge with this index, which goes from state `source` to state `target`. */
  abstract getEdgeTotal(edge: i32, source: i32, target: i32): f64;

  assertStepRange(startStep: i32, endStep: i32): void {
    assert(startStep >= 0 && startStep < endStep && endStep <= this.windowStepCount);
  }

  normalizeRows(startStep: i32, endStep: i32): f64 {
    this.assertStepRange(startStep, endStep);
    const rowBytes = this.rowBytes;
    const posteriorOffset = this.posteriors - this.alphas;
    let total = f64x2.splat(0);
    for (
      let row = this.alphas + startStep * rowBytes, end = this.alphas + endStep * rowBytes;
      row < end;
      row += rowBytes
    ) {
      const oddBytes = rowBytes & 8;
      total = oddBytes ? v128.load64_zero(row) : f64x2.splat(0);
      for (let pair = row + oddBytes; pair < row + rowBytes; pair += 16)
        total = f64x2.add(total, v128.load(pair));
      total = f64x2.add(total, swapLanes(total));
      const scale = f64x2.splat(1 / f64x2.extract_lane(total, 0));
      if (oddBytes) v128.store64_lane(row + posteriorOffset, f64x2.mul(v128.load64_zero(row), scale), 0);
      for (let pair = row + oddBytes; pair < row + rowBytes; pair += 16)
        v128.store(pair + posteriorOffset, f64x2.mul(v128.load(pair), scale));
    }
    return f64x2.extract_lane(total, 0);
  }

  /** Adds each step's posteriors to its symbol's row of `symbolTotals`, an f64 table of symbolCount × stateCount. */
  countSymbols(stepCount: i32, symbolTotals: usize): void {
    assert(this.model.symbolCount > 0 && stepCount <= this.windowStepCount);
    const rowBytes = this.rowBytes;
    const oddBytes = rowBytes & 8;
    for (
      let symbol = symbolWindow, row = this.posteriors;
      symbol < symbolWindow + (stepCount << 2);
      symbol += 4, row += rowBytes
    ) {
      const totals = symbolTotals + load<u32>(symbol) * rowBytes;
      if (oddBytes) store<f64>(totals, load<f64>(totals) + load<f64>(row));
      for (let offset = oddBytes; offset < rowBytes; offset += 16)
        v128.store(totals + offset, loadPairSum(totals + offset, row + offset));
    }
  }

  /**
   * Applies `policy` to a row of predictions that has an underflow, and rewrites `nextAlphas` = predictions ⊙ `emissions`.
   * Returns whether the policy accepts the row.
   */
  resolveUnderflow(predictions: usize, emissions: usize, nextAlphas: usize): bool {
    const policy = this.policy;
    const hasExactZeros = this.hasExactZeros;
    let maxima = f64x2.splat(0);
    let underflowLanes = maxima;
    for (let offset: usize = 0, lastOffset = this.rowBytes - 8; offset <= lastOffset; offset += 16) {
      const pair =
        offset < lastOffset ? v128.load(predictions + offset) : v128.load64_splat(predictions + offset);
      maxima = f64x2.pmax(maxima, pair);
      underflowLanes = v128.or(underflowLanes, inline.always(selectUnderflowLanes(pair)));
      if (policy === UnderflowPolicy.Stop) continue;
      const kept = inline.always(applyUnderflowPolicy(policy, pair));
      v128.store(predictions + offset, kept);
      v128.store(nextAlphas + offset, f64x2.mul(kept, v128.load(emissions + offset)));
    }
    return inline.always(isUnderflowAllowed(policy, hasExactZeros, maxima, underflowLanes));
  }
}

/** With an odd element count, it also copies the element after the last. */
export function copyRow(source: usize, target: usize, rowBytes: usize): void {
  for (let offset: usize = 0; offset < rowBytes; offset += 16)
    v128.store(target + offset, v128.load(source + offset));
}
