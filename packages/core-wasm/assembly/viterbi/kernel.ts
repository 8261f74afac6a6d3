import {
  allocateZeroed,
  MAX_BLOCK_STEPS,
  SHARED_HISTORY_BYTES,
  sharedHistory,
  storePathState,
} from '../memory';
import { Model } from '../model';

const MIN_BLOCK_STEPS = 16;

/**
 * One way to compute `max over i of (previous[i] + transition[i][j]) + emission[j]`, on natural logs. Every kernel adds
 * in that order and gives a tie to the lowest `i`, so all of them produce the same bits. Steps are numbered within a block.
 */
export abstract class ViterbiKernel {
  blockStepCount: i32 = 0;
  /** The traceback's input: `historyStride` bytes for each step of the block. */
  history: usize = 0;
  historyStride: usize = 0;
  /** f64[stateCount] for one step's emission scores, if states share columns and the kernel cannot read them. Otherwise 0. */
  gatheredRow: usize = 0;

  constructor(public model: Model) {
    if (model.columns) this.gatheredRow = allocateZeroed(usize(model.stateCount) << 3);
  }

  /**
   * Advances `model.scores` by `stepCount` steps, and records them from `startStep` on.
   * @param table f64 rows of emission scores.
   * @param rowIndices i32[stepCount]: each step's row of `table`.
   */
  abstract advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void;

  /** The state before `step` on the best path into `state`, which must be on the best path into a state at the block's end. */
  abstract getPredecessor(step: i32, state: i32): i32;

  /** Writes steps [`startStep`, `endStep`) of the best path that ends in `state` to `pathBuffer`. Returns the state before them. */
  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    for (let step = endStep - 1; step >= startStep; step--) state = this.traceStep(step, state);
    return state;
  }

  /** Writes `state` at `step` of the path. Returns the state before it. */
  traceStep(step: i32, state: i32): i32 {
    assert(u32(state) < u32(this.model.stateCount));
    storePathState(this.model.stateCount, step, state);
    return this.getPredecessor(step, state);
  }

  /** Reserves one row more than a block has steps, for the kernels that store the scores after the last step. */
  reserveHistory(stride: i32): void {
    const capacity = SHARED_HISTORY_BYTES / max(stride, 1) - 1;
    this.historyStride = stride;
    this.blockStepCount = min(max(capacity, MIN_BLOCK_STEPS), MAX_BLOCK_STEPS);
    this.history =
      capacity < MIN_BLOCK_STEPS ? allocateZeroed(usize(stride) * (MIN_BLOCK_STEPS + 1)) : sharedHistory;
  }

  getHistoryRow(step: i32): usize {
    assert(u32(step) <= u32(this.blockStepCount));
    return this.history + usize(step) * this.historyStride;
  }

  assertStepRange(startStep: i32, endStep: i32): void {
    assert(startStep >= 0 && startStep <= endStep && endStep <= this.blockStepCount);
  }
}
