// Transitions that change at each step. `model.weights` has a row of log weights for each step of the window.
// Invariant: the history holds an i32 backpointer for each step and state.

import { allocateLogZeros, loadFloat, loadInt, storeFloat, storeInt } from '../memory';
import { Model } from '../model';
import { ViterbiKernel } from './kernel';

export class PerStepKernel extends ViterbiKernel {
  private maxima: usize = 0;

  constructor(model: Model) {
    super(model);
    this.maxima = allocateLogZeros(model.stateCount);
    this.gatheredRow = 0;
    this.reserveHistory(model.stateCount << 2);
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    const model = this.model;
    const stateCount = model.stateCount;
    const scores = model.scores;
    const maxima = this.maxima;
    const firstWeights = model.weights;
    const weightBytes = usize(model.edgeCount) << 3;
    for (let step = 0; step < stepCount; step++, model.weights += weightBytes) {
      const backpointers = this.getHistoryRow(startStep + step);
      const emissions = table + (usize(loadInt(rowIndices, step) * model.columnCount) << 3);
      for (let state = 0; state < stateCount; state++)
        storeInt(backpointers, state, inline.always(model.findArgmaxSource(scores, state, maxima)));
      for (let state = 0; state < stateCount; state++)
        storeFloat(scores, state, loadFloat(maxima, state) + loadFloat(emissions, model.getColumn(state)));
    }
    model.weights = firstWeights;
  }

  getPredecessor(step: i32, state: i32): i32 {
    return loadInt(this.getHistoryRow(step), state);
  }
}
