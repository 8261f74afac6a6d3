// The module's forward–backward exports. `ForwardBackwardKernel` documents the methods and tables.

import { UnderflowPolicy } from '../../contract';
import { loadInt, storeFloat } from '../memory';
import { ForwardBackwardKernel } from './kernel';

export { getBatchAddress, runBatch } from './batch';
export { chooseForwardBackwardStrategy, createForwardBackwardKernel } from './choose-kernel';
export { createPerStepKernel, exponentiateTransitions } from './per-step-kernel';

export function getRetainedStepCount(kernel: ForwardBackwardKernel): i32 {
  return kernel.retainedStepCount;
}

/** Returns the address of the window's α. */
export function setFirstRow(kernel: ForwardBackwardKernel, firstRow: i32): usize {
  kernel.setFirstRow(firstRow);
  return kernel.alphas;
}

export function getPosteriorsAddress(kernel: ForwardBackwardKernel): usize {
  return kernel.posteriors;
}

export function getEmissionsAddress(kernel: ForwardBackwardKernel): usize {
  return kernel.emissionProbabilities;
}

export function getEmissionLogScalesAddress(kernel: ForwardBackwardKernel): usize {
  return kernel.emissionLogScales;
}

export function getLogScaleAddress(kernel: ForwardBackwardKernel): usize {
  return kernel.logScale;
}

export function exponentiateScores(kernel: ForwardBackwardKernel, stepCount: i32): void {
  kernel.exponentiateScores(stepCount);
}

export function runForward(
  kernel: ForwardBackwardKernel,
  startStep: i32,
  endStep: i32,
  policy: UnderflowPolicy,
): i32 {
  kernel.policy = policy;
  return kernel.runForward(startStep, endStep);
}

export function runBackward(
  kernel: ForwardBackwardKernel,
  startStep: i32,
  endStep: i32,
  isCounting: bool,
): void {
  kernel.runBackward(startStep, endStep, isCounting);
}

export function normalizeRows(kernel: ForwardBackwardKernel, startStep: i32, endStep: i32): f64 {
  return kernel.normalizeRows(startStep, endStep);
}

export function countSymbols(kernel: ForwardBackwardKernel, stepCount: i32, symbolTotals: usize): void {
  kernel.countSymbols(stepCount, symbolTotals);
}

/** Writes an f64 for each edge, in the model's edge order. */
export function writeEdgeTotals(kernel: ForwardBackwardKernel, totals: usize): void {
  const model = kernel.model;
  for (let target = 0, edge = 0; target < model.stateCount; target++) {
    for (; edge < loadInt(model.rowOffsets, target + 1); edge++)
      storeFloat(totals, edge, kernel.getEdgeTotal(edge, loadInt(model.sources, edge), target));
  }
}

export function clearEdgeTotals(kernel: ForwardBackwardKernel): void {
  memory.fill(kernel.edgeTotals, 0, kernel.edgeTotalBytes);
}
