// Symbol models in which a symbol excludes most states, as a base does in a CpG model, or a word in a
// tagger. A step visits only the edges between the states that can emit its symbol and the previous one.
// Invariant: a state outside the current list has score -Infinity, whatever its element holds.

import { isLowLaneGreater } from '../lanes';
import { allocateLogZeros, allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from '../memory';
import { Model } from '../model';
import { ViterbiKernel } from './kernel';

export function estimateSparseEmissionCost(model: Model): f64 {
  if (!model.symbolCount) return Infinity;
  // Each symbol but the missing one is weighted by its maximum probability, which needs only one exponential.
  let totalWeight: f64 = 0;
  let weightedCount: f64 = 0;
  for (let symbol = 0; symbol < model.symbolCount - 1; symbol++) {
    let emitterCount = 0;
    let maxScore = -Infinity;
    for (let state = 0; state < model.stateCount; state++) {
      const score = loadFloat(model.table, symbol * model.columnCount + state);
      if (score > -Infinity) emitterCount++;
      if (score > maxScore) maxScore = score;
    }
    const weight = approximateExp(maxScore);
    totalWeight += weight;
    weightedCount += weight * emitterCount;
  }
  const meanCount = weightedCount / totalWeight;
  return 6 * meanCount * meanCount + 12 * meanCount;
}

/** Within a factor of two, without the kilobytes of tables that `Math.exp` would add to the module. */
function approximateExp(log: f64): f64 {
  return reinterpret<f64>(i64(min(max(log * Math.LOG2E, -900), 900) + 1023) << 52);
}

export class SparseEmissionKernel extends ViterbiKernel {
  /** The addresses at which each symbol's list of states starts. A state is held as 8 × its index. */
  private lists: usize = 0;
  private incoming: usize = 0;
  private spareScores: usize = 0;

  constructor(model: Model) {
    super(model);
    const stateCount = model.stateCount;
    assert(model.symbolCount > 0 && stateCount <= 1 << 16);
    this.incoming = model.createTiledMatrix(stateCount, stateCount, 1);
    this.spareScores = allocateLogZeros(2 * stateCount);
    this.lists = allocateZeroed(usize(model.symbolCount + 1) << 2);
    let entry = allocateZeroed(usize(model.symbolCount * stateCount) << 2);
    for (let symbol = 0; symbol < model.symbolCount; symbol++) {
      storeInt(this.lists, symbol, i32(entry));
      for (let state = 0; state < stateCount; state++) {
        if (loadFloat(model.table, symbol * stateCount + state) === -Infinity) continue;
        store<i32>(entry, state << 3);
        entry += 4;
      }
    }
    storeInt(this.lists, model.symbolCount, i32(entry));
    this.reserveHistory(stateCount << 1);
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    const model = this.model;
    const lists = this.lists;
    const incoming = this.incoming;
    const stateCount = usize(model.stateCount);
    let previous = this.spareScores;
    let next = previous + (stateCount << 3);
    let history = this.getHistoryRow(startStep);

    // The missing symbol lists every state, which is right for scores that come from the caller.
    let sources = usize(loadInt(lists, model.symbolCount - 1));
    let sourcesEnd = usize(loadInt(lists, model.symbolCount));
    memory.copy(previous, model.scores, stateCount << 3);
    for (
      const end = rowIndices + (stepCount << 2);
      rowIndices < end;
      rowIndices += 4, history += stateCount << 1
    ) {
      const symbol = load<i32>(rowIndices);
      const emissions = table + (usize(symbol) << 3) * stateCount;
      const targets = usize(loadInt(lists, symbol));
      const targetsEnd = usize(loadInt(lists, symbol + 1));
      for (let target = targets; target < targetsEnd; target += 4) {
        const targetOffset = load<usize>(target);
        const weights = incoming + targetOffset * stateCount;
        let maxScore = f64x2.splat(-Infinity);
        let argmaxSource: usize = 0;
        for (let source = sources; source < sourcesEnd; source += 4) {
          const sourceOffset = load<usize>(source);
          const score = f64x2.add(
            v128.load64_zero(previous + sourceOffset),
            v128.load64_zero(weights + sourceOffset),
          );
          argmaxSource = select<usize>(sourceOffset, argmaxSource, isLowLaneGreater(score, maxScore));
          maxScore = f64x2.pmax(maxScore, score);
        }
        store<f64>(
          next + targetOffset,
          f64x2.extract_lane(maxScore, 0) + load<f64>(emissions + targetOffset),
        );
        store<u16>(history + (targetOffset >> 2), argmaxSource >> 3);
      }
      sources = targets;
      sourcesEnd = targetsEnd;
      const spareRow = previous;
      previous = next;
      next = spareRow;
    }

    for (let state = 0; state < model.stateCount; state++) storeFloat(model.scores, state, -Infinity);
    for (; sources < sourcesEnd; sources += 4) {
      store<f64>(model.scores + load<usize>(sources), load<f64>(previous + load<usize>(sources)));
    }
  }

  getPredecessor(step: i32, state: i32): i32 {
    return load<u16>(this.getHistoryRow(step) + (state << 1));
  }
}
