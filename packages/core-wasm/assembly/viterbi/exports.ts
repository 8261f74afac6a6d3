// The module's Viterbi exports. `ViterbiKernel` in the library's kernels/interfaces.ts specifies them.

import { MAX_WINDOW_STEPS } from '../../contract';
import { reduceMax } from '../lanes';
import {
  consecutiveRows,
  loadFloat,
  loadInt,
  pathBuffer,
  storeFloat,
  storePathState,
  symbolWindow,
} from '../memory';
import { ViterbiKernel } from './kernel';

export { chooseViterbiStrategy, createViterbiKernel } from './choose-kernel';
export { latticeStepCount } from './lattice/kernel';

/** The address at which `traceViterbiPath` writes. */
export function getPathAddress(): usize {
  return pathBuffer;
}

export function getBlockStepCount(kernel: ViterbiKernel): i32 {
  return kernel.blockStepCount;
}

/** Advances `model.scores` by `stepCount` steps, which it records in the block from `startStep` on. Returns the maximum score. */
export function advanceViterbi(kernel: ViterbiKernel, startStep: i32, stepCount: i32): f64 {
  return advanceFromRow(kernel, 0, startStep, stepCount);
}

/** Like `advanceViterbi`, but it starts at row `firstRow` of the window. */
function advanceFromRow(kernel: ViterbiKernel, firstRow: i32, startStep: i32, stepCount: i32): f64 {
  assert(stepCount > 0 && firstRow + stepCount <= MAX_WINDOW_STEPS);
  kernel.assertStepRange(startStep, startStep + stepCount);
  const model = kernel.model;
  const table = model.symbolCount ? model.table : model.table + (usize(firstRow * model.columnCount) << 3);
  const rowIndices = model.symbolCount ? symbolWindow + (usize(firstRow) << 2) : consecutiveRows;
  const gatheredRow = kernel.gatheredRow;
  if (!gatheredRow) kernel.advanceScores(table, rowIndices, startStep, stepCount);
  for (let row = 0; gatheredRow && row < stepCount; row++) {
    for (let state = 0; state < model.stateCount; state++)
      storeFloat(gatheredRow, state, loadFloat(table, row * model.columnCount + model.getColumn(state)));
    kernel.advanceScores(gatheredRow, consecutiveRows, startStep + row, 1);
  }
  const lastAddress = model.scores + (usize(model.stateCount - 1) << 3);
  let maxima = v128.load64_splat(lastAddress);
  for (let address = model.scores; address < lastAddress; address += 16)
    maxima = f64x2.pmax(maxima, v128.load(address));
  return reduceMax(maxima);
}

export function getPredecessor(kernel: ViterbiKernel, step: i32, state: i32): i32 {
  kernel.assertStepRange(step, step + 1);
  assert(u32(state) < u32(kernel.model.stateCount));
  return kernel.getPredecessor(step, state);
}

export function traceViterbiPath(kernel: ViterbiKernel, state: i32, startStep: i32, endStep: i32): i32 {
  kernel.assertStepRange(startStep, endStep);
  assert(u32(state) < u32(kernel.model.stateCount));
  return kernel.tracePath(state, startStep, endStep);
}

/**
 * Writes the best path through the window's first `stepCount` steps to `pathBuffer`.
 * @param start f64[stateCount]: log start probabilities.
 * @param end f64[stateCount]: log end probabilities, which are 0 for a model without them.
 * @returns The path's log probability, or NaN if the magnitude of the maximum score exceeds `maxMagnitude` at the first
 * step, at the last step, or after adding `end`.
 */
export function decodeWindow(
  kernel: ViterbiKernel,
  start: usize,
  end: usize,
  stepCount: i32,
  maxMagnitude: f64,
): f64 {
  const model = kernel.model;
  const stateCount = model.stateCount;
  const scores = model.scores;
  const rowOffset = model.symbolCount ? loadInt(symbolWindow, 0) * model.columnCount : 0;
  let maxScore = -Infinity;
  for (let state = 0; state < stateCount; state++) {
    const score = loadFloat(start, state) + loadFloat(model.table, rowOffset + model.getColumn(state));
    storeFloat(scores, state, score);
    maxScore = selectMax(maxScore, score);
  }
  if (!(abs(maxScore) <= maxMagnitude)) return NaN;
  if (stepCount > 1 && !(abs(advanceFromRow(kernel, 1, 1, stepCount - 1)) <= maxMagnitude)) return NaN;

  let finalState = 0;
  maxScore = -Infinity;
  for (let state = 0; state < stateCount; state++) {
    const score = loadFloat(scores, state) + loadFloat(end, state);
    finalState = select(state, finalState, score > maxScore);
    maxScore = selectMax(maxScore, score);
  }
  if (!(abs(maxScore) <= maxMagnitude)) return NaN;
  storePathState(stateCount, 0, kernel.tracePath(finalState, 1, stepCount));
  return maxScore;
}

/** V8 compiles a scalar maximum to branches, which the scores would mispredict. */
function selectMax(first: f64, second: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(first), f64x2.splat(second)), 0);
}
