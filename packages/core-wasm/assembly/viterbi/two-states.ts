// One or two states. A step is bound by latency, so the scores never leave their register, and a second
// register computes them with the lanes swapped, which takes the swap out of the dependency chain.
// Invariant: bit `j` of a step's history byte is the predecessor of state `j`.

import { swapLanes } from '../lanes';
import { loadFloat, pathBuffer } from '../memory';
import { Model } from '../model';
import { ViterbiKernel } from './kernel';

const IDENTITY_MAP: i8 = 0b10;

/** A history byte maps a state to its predecessor. Entry 4f + g is the byte of the map f ∘ g. */
const COMPOSED_MAPS = memory.data(16, 16);
for (let f = 0; f < 4; f++) {
  for (let g = 0; g < 4; g++)
    store<u8>(COMPOSED_MAPS + 4 * f + g, ((f >> (g & 1)) & 1) | (((f >> (g >> 1)) & 1) << 1));
}

export class TwoStateKernel extends ViterbiKernel {
  private matrix: usize;

  constructor(model: Model) {
    super(model);
    this.matrix = model.createTiledMatrix(2, 2, 2);
    assert(model.stateCount <= 2);
    this.reserveHistory(1);
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    const rowBytes = usize(this.model.columnCount) << 3;
    const matrix = this.matrix;
    const selfLoopWeights = f64x2(loadFloat(matrix, 0), loadFloat(matrix, 3));
    const offDiagonalWeights = f64x2(loadFloat(matrix, 2), loadFloat(matrix, 1));
    const swappedSelfLoop = swapLanes(selfLoopWeights);
    const swappedOffDiagonal = swapLanes(offDiagonalWeights);
    let scores = v128.load(this.model.scores);
    let swapped = swapLanes(scores);
    let history = this.getHistoryRow(startStep);
    for (const end = history + stepCount; history < end; history++, rowIndices += 4) {
      const emissions = v128.load(table + load<u32>(rowIndices) * rowBytes);
      const selfScores = f64x2.add(scores, selfLoopWeights);
      const offDiagonalScores = f64x2.add(swapped, offDiagonalWeights);
      const swappedMaxima = f64x2.pmax(
        f64x2.add(swapped, swappedSelfLoop),
        f64x2.add(scores, swappedOffDiagonal),
      );
      scores = f64x2.add(f64x2.pmax(selfScores, offDiagonalScores), emissions);
      swapped = f64x2.add(swappedMaxima, swapLanes(emissions));
      const viaFirst = v128.shuffle<f64>(selfScores, offDiagonalScores, 0, 3);
      const viaSecond = v128.shuffle<f64>(selfScores, offDiagonalScores, 2, 1);
      store<u8>(history, i64x2.bitmask(f64x2.gt(viaSecond, viaFirst)));
    }
    v128.store(this.model.scores, scores);
  }

  getPredecessor(step: i32, state: i32): i32 {
    return (i32(load<u8>(this.history + step)) >> state) & 1;
  }

  /** Sixteen steps at a time: four rounds of doubling compose each step's map with those of all later ones. */
  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    const history = this.history;
    const table = v128.load(COMPOSED_MAPS);
    const identity = i8x16.splat(IDENTITY_MAP);
    const one = i8x16.splat(1);
    let step = endStep;
    store<u8>(pathBuffer + endStep - 1, state);
    for (; step - 16 > startStep; step -= 16) {
      let maps = v128.load(history + step - 16);
      maps = composeMaps(
        table,
        maps,
        v128.shuffle<u8>(maps, identity, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
      );
      maps = composeMaps(table, maps, v128.shuffle<u16>(maps, identity, 1, 2, 3, 4, 5, 6, 7, 8));
      maps = composeMaps(table, maps, v128.shuffle<u32>(maps, identity, 1, 2, 3, 4));
      maps = composeMaps(table, maps, v128.shuffle<u64>(maps, identity, 1, 2));
      v128.store(pathBuffer + step - 17, v128.and(i16x8.shr_u(maps, state), one));
      state = (i8x16.extract_lane_u(maps, 0) >> u8(state)) & 1;
    }
    return super.tracePath(state, startStep, step);
  }
}

function composeMaps(table: v128, earlier: v128, later: v128): v128 {
  return i8x16.swizzle(table, v128.or(i16x8.shl(earlier, 2), later));
}
