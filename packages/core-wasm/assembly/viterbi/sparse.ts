// Any model, edge by edge. A chain is a run of states that each have one predecessor, where the predecessors are also
// consecutive, as in a beat or duration model. It is advanced as a vector, and needs no backpointers.
// Invariant: the history holds a backpointer for each state outside the chains, in the order of `statesWithBackpointers`.

import { loadPairSum } from '../lanes';
import {
  allocateLogZeros,
  allocateZeroed,
  fillPath,
  loadFloat,
  loadInt,
  storeFloat,
  storeInt,
  storePathState,
} from '../memory';
import { Model } from '../model';
import { ViterbiKernel } from './kernel';

const MIN_CHAIN_STATES = 3;

export function estimateSparseCost(model: Model): f64 {
  let cost: f64 = 0;
  for (let state = 0; state < model.stateCount; ) {
    const length = getChainLength(model, state);
    cost += length ? 20 + 2 * length : 12 + 6 * model.getInDegree(state);
    state += max(length, 1);
  }
  return cost;
}

export class SparseKernel extends ViterbiKernel {
  /** The first state and the length of each chain. */
  private chains: usize = 0;
  private chainCount: i32 = 0;
  private statesWithBackpointers: usize = 0;
  private backpointerCount: i32 = 0;
  /** Each state's index in `statesWithBackpointers` or, for one in a chain, the complement of its predecessor. */
  private slots: usize = 0;
  private spareScores: usize = 0;

  constructor(model: Model) {
    super(model);
    const listBytes = usize(model.stateCount) << 2;
    this.chains = allocateZeroed(listBytes);
    this.statesWithBackpointers = allocateZeroed(listBytes);
    this.slots = allocateZeroed(listBytes);
    this.spareScores = allocateLogZeros(model.stateCount);
    for (let state = 0; state < model.stateCount; ) {
      const length = getChainLength(model, state);
      if (length) {
        storeInt(this.chains, 2 * this.chainCount, state);
        storeInt(this.chains, 2 * this.chainCount++ + 1, length);
        for (const end = state + length; state < end; state++)
          storeInt(this.slots, state, ~model.getFirstSource(state));
      } else {
        storeInt(this.slots, state, this.backpointerCount);
        storeInt(this.statesWithBackpointers, this.backpointerCount++, state++);
      }
    }
    this.gatheredRow = 0;
    this.reserveHistory(this.backpointerCount << 2);
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    let previous = this.model.scores;
    let next = this.spareScores;
    for (let row = 0; row < stepCount; row++) {
      const emissions = table + (usize(loadInt(rowIndices, row) * this.model.columnCount) << 3);
      this.advanceChains(previous, next, emissions);
      this.advanceOtherStates(previous, next, emissions, this.getHistoryRow(startStep + row));
      const spareRow = previous;
      previous = next;
      next = spareRow;
    }
    if (stepCount & 1) memory.copy(next, previous, usize(this.model.stateCount) << 3);
  }

  getPredecessor(step: i32, state: i32): i32 {
    const slot = loadInt(this.slots, state);
    return slot < 0 ? ~slot : loadInt(this.getHistoryRow(step), slot);
  }

  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    const stateCount = this.model.stateCount;
    const slots = this.slots;
    for (; endStep > startStep && loadInt(slots, state) !== ~state; endStep--) {
      // Along a chain, the next state is known before its slot has loaded.
      for (; endStep > startStep + 1 && state > 0 && loadInt(slots, state) === -state; state--)
        inline.always(storePathState(stateCount, --endStep, state));
      inline.always(storePathState(stateCount, endStep - 1, state));
      const slot = loadInt(slots, state);
      state = slot < 0 ? ~slot : loadInt(this.getHistoryRow(endStep - 1), slot);
    }
    fillPath(stateCount, startStep, endStep, state);
    return state;
  }

  /** A chain of odd length writes one state too far, which a later chain or `advanceOtherStates` overwrites. */
  private advanceChains(previous: usize, next: usize, emissions: usize): void {
    const model = this.model;
    for (let chain = 0; chain < this.chainCount; chain++) {
      const state = loadInt(this.chains, 2 * chain);
      const byteCount = usize(loadInt(this.chains, 2 * chain + 1)) << 3;
      const scores = previous + (model.getFirstSource(state) << 3);
      const weights = model.weights + (loadInt(model.rowOffsets, state) << 3);
      const column = emissions + (model.getColumn(state) << 3);
      const result = next + (state << 3);
      if (model.getColumn(state + 1) === model.getColumn(state)) {
        const sharedEmission = v128.load64_splat(column);
        for (let offset: usize = 0; offset < byteCount; offset += 16) {
          v128.store(
            result + offset,
            f64x2.add(loadPairSum(scores + offset, weights + offset), sharedEmission),
          );
        }
      } else {
        for (let offset: usize = 0; offset < byteCount; offset += 16) {
          v128.store(
            result + offset,
            f64x2.add(loadPairSum(scores + offset, weights + offset), v128.load(column + offset)),
          );
        }
      }
    }
  }

  private advanceOtherStates(previous: usize, next: usize, emissions: usize, backpointers: usize): void {
    const model = this.model;
    const statesWithBackpointers = this.statesWithBackpointers;
    for (let slot = 0, slotCount = this.backpointerCount; slot < slotCount; slot++) {
      const state = loadInt(statesWithBackpointers, slot);
      storeInt(backpointers, slot, inline.always(model.findArgmaxSource(previous, state, next)));
      storeFloat(next, state, loadFloat(next, state) + loadFloat(emissions, model.getColumn(state)));
    }
  }
}

/** The length of the chain that starts at `firstState`, or 0. Its states read one column, or a run of them. */
function getChainLength(model: Model, firstState: i32): i32 {
  if (firstState + MIN_CHAIN_STATES > model.stateCount) return 0;
  const columnStep = model.getColumn(firstState + 1) === model.getColumn(firstState) ? 0 : 1;
  let length = 0;
  while (
    firstState + length < model.stateCount &&
    model.getInDegree(firstState + length) === 1 &&
    model.getFirstSource(firstState + length) === model.getFirstSource(firstState) + length &&
    model.getColumn(firstState + length) === model.getColumn(firstState) + length * columnStep
  ) {
    length++;
  }
  return length < MIN_CHAIN_STATES ? 0 : length;
}
