// Up to four states, in two registers. The maximum is a tree, over sources 0 and 1 and over 2 and 3, and the argmax is
// computed beside the chain of additions, which does not wait for it.
// Invariant: byte `j` of a step's four in the history is minus the predecessor of state `j`.

import { splatHighLane, splatLowLane } from '../lanes';
import { pathBuffer } from '../memory';
import { Model } from '../model';
import { ViterbiKernel } from './kernel';

// These vectors are loaded from memory, because V8 rebuilds a constant one at every use.
const IDENTITY_MAPS = memory.data<u8>([0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3], 16);
/** In a vector of four steps' maps: the offset of each byte's map, and the offsets of the four maps. */
const MAP_OFFSETS = memory.data<u8>([0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12], 16);
const STEP_OFFSETS = memory.data<u8>([0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16);

export class FourStateKernel extends ViterbiKernel {
  private matrix: usize;

  constructor(model: Model) {
    super(model);
    this.matrix = model.createTiledMatrix(4, 4, 4);
    assert(model.stateCount <= 4);
    this.reserveHistory(4);
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    const rowBytes = usize(this.model.columnCount) << 3;
    const matrix = this.matrix;
    let low = v128.load(this.model.scores);
    let high = v128.load(this.model.scores, 16);
    let history = this.getHistoryRow(startStep);
    for (const end = history + (stepCount << 2); history < end; history += 4, rowIndices += 4) {
      const low0 = f64x2.add(splatLowLane(low), v128.load(matrix, 0));
      const high0 = f64x2.add(splatLowLane(low), v128.load(matrix, 16));
      const low1 = f64x2.add(splatHighLane(low), v128.load(matrix, 32));
      const high1 = f64x2.add(splatHighLane(low), v128.load(matrix, 48));
      const isSource1 = compareTargets(low1, low0, high1, high0);
      const low01 = f64x2.pmax(low0, low1);
      const high01 = f64x2.pmax(high0, high1);

      const low2 = f64x2.add(splatLowLane(high), v128.load(matrix, 64));
      const high2 = f64x2.add(splatLowLane(high), v128.load(matrix, 80));
      const low3 = f64x2.add(splatHighLane(high), v128.load(matrix, 96));
      const high3 = f64x2.add(splatHighLane(high), v128.load(matrix, 112));
      const isSource3 = compareTargets(low3, low2, high3, high2);
      const low23 = f64x2.pmax(low2, low3);
      const high23 = f64x2.pmax(high2, high3);

      const emissions = table + load<u32>(rowIndices) * rowBytes;
      low = f64x2.add(f64x2.pmax(low01, low23), v128.load(emissions));
      high = f64x2.add(f64x2.pmax(high01, high23), v128.load(emissions, 16));

      // A true comparison is -1, so each lane is minus the argmax.
      const isUpper = compareTargets(low23, low01, high23, high01);
      const sources = i32x4.add(v128.bitselect(isSource3, isSource1, isUpper), i32x4.add(isUpper, isUpper));
      const halves = i16x8.narrow_i32x4_s(sources, sources);
      v128.store32_lane(history, i8x16.narrow_i16x8_s(halves, halves), 0);
    }
    v128.store(this.model.scores, low);
    v128.store(this.model.scores, high, 16);
  }

  getPredecessor(step: i32, state: i32): i32 {
    return -i32(load<i8>(this.history + (step << 2) + state));
  }

  /** Four steps at a time: two rounds of doubling compose each step's predecessor map with those of the later ones. */
  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    const history = this.history;
    const identity = v128.load(IDENTITY_MAPS);
    const mapOffsets = v128.load(MAP_OFFSETS);
    const stepOffsets = v128.load(STEP_OFFSETS);
    let states = i8x16.splat(i8(state));
    let step = endStep;
    if (endStep - 4 > startStep) store<u8>(pathBuffer + endStep - 1, state);
    for (; step - 4 > startStep; step -= 4) {
      let maps = i8x16.abs(v128.load(history + ((step - 4) << 2)));
      maps = i8x16.swizzle(maps, v128.or(v128.shuffle<u32>(maps, identity, 1, 2, 3, 4), mapOffsets));
      maps = i8x16.swizzle(maps, v128.or(v128.shuffle<u64>(maps, identity, 1, 2), mapOffsets));
      states = i8x16.swizzle(maps, v128.or(states, stepOffsets));
      v128.store32_lane(pathBuffer + step - 5, states, 0);
      states = v128.shuffle<u8>(states, states, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    for (state = i8x16.extract_lane_u(states, 0); step > startStep; ) {
      store<u8>(pathBuffer + --step, state);
      state = -i32(load<i8>(history + (step << 2) + state));
    }
    return state;
  }
}

/** A 32-bit mask for each of the four targets: whether its left value is greater than its right. */
function compareTargets(lowLeft: v128, lowRight: v128, highLeft: v128, highRight: v128): v128 {
  return i16x8.narrow_i32x4_s(f64x2.gt(lowLeft, lowRight), f64x2.gt(highLeft, highRight));
}
