import { allocateLogZeros, fillPath, loadFloat, loadInt } from '../memory';
import { Model } from '../model';
import { ViterbiKernel } from './kernel';
import { MAX_TILE_VECTORS } from './tile';

/** A block's scores should stay in the core's own cache, unless that makes it too short for paths to merge. */
const CACHED_HISTORY_BYTES = 640 << 10;
const MIN_CACHED_STEPS = 1280;

/** The cost of pruning is measured over a probe. If it is too high, the full loop runs for a backoff period. */
const PROBE_STEP_COUNT = 8;
const BACKOFF_STEP_COUNT = 1024;

/** The traceback has a separate loop for runs of self-transitions in a state of at most this in-degree. */
const MAX_SELF_LOOP_DEGREE = 3;
const SELF_LOOP_BATCH_STEPS = 256;

/**
 * A kernel that stores scores instead of backpointers.
 * Invariant: row `t` of the history holds the scores that step `t` started from, padded with -Infinity.
 */
export abstract class ScoreHistoryKernel extends ViterbiKernel {
  /** The states, padded to whole tiles. */
  laneCount: i32;
  /** Seeds for a tile that no source has reached yet. */
  logZeros: usize = allocateLogZeros(2 * MAX_TILE_VECTORS);
  isPruning: bool = false;
  private remainingBackoffSteps: i32 = 0;

  constructor(
    model: Model,
    public tileVectorCount: i32,
  ) {
    super(model);
    const tileLaneCount = 2 * tileVectorCount;
    this.laneCount = ((model.stateCount + tileLaneCount - 1) / tileLaneCount) * tileLaneCount;
    this.reserveHistory(this.laneCount << 3);
    this.blockStepCount = min(
      this.blockStepCount,
      max(CACHED_HISTORY_BYTES / (this.laneCount << 3), MIN_CACHED_STEPS),
    );
  }

  /** Computes the `stepCount` rows of the history after `previous`, from every source. */
  abstract computeRows(table: usize, rowIndices: usize, previous: usize, stepCount: i32): void;

  /** If `isPruning`: computes one row, skipping sources. Returns its cost, where a full step is 1. */
  computePrunedRow(_previous: usize, _emissions: usize): f32 {
    return unreachable();
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    // The caller may have rescaled since the last call, so its scores replace the row that is there.
    memory.copy(this.getHistoryRow(startStep), this.model.scores, this.historyStride);
    if (this.isPruning) this.computeRowsAdaptively(table, rowIndices, startStep, startStep + stepCount);
    else this.computeRows(table, rowIndices, this.getHistoryRow(startStep), stepCount);
    memory.copy(this.model.scores, this.getHistoryRow(startStep + stepCount), this.historyStride);
  }

  /**
   * Writes the run of steps before `endStep`, down to `startStep` at most, at which `state` is its own predecessor, and returns
   * the first of them. Its iterations are independent. It writes nothing for a state of high in-degree.
   */
  traceSelfLoopRun(state: i32, startStep: i32, endStep: i32): i32 {
    const model = this.model;
    const firstEdge = loadInt(model.rowOffsets, state);
    const endEdge = loadInt(model.rowOffsets, state + 1);
    if (endEdge - firstEdge > MAX_SELF_LOOP_DEGREE) return endStep;
    let selfLoopWeight = -Infinity;
    for (let edge = firstEdge; edge < endEdge; edge++)
      if (loadInt(model.sources, edge) === state) selfLoopWeight = loadFloat(model.weights, edge);
    if (selfLoopWeight === -Infinity) return endStep;
    const stride = this.historyStride;
    let runStart = endStep;
    for (let batchStart = endStep; runStart === batchStart && runStart > startStep; ) {
      const batchEnd = runStart;
      runStart = batchStart = max(batchEnd - SELF_LOOP_BATCH_STEPS, startStep);
      for (let edge = firstEdge; edge < endEdge; edge++) {
        const source = loadInt(model.sources, edge);
        const weight = loadFloat(model.weights, edge);
        if (source === state) continue;
        for (
          let step = batchEnd - 1, scores = this.getHistoryRow(step);
          step >= runStart;
          step--, scores -= stride
        ) {
          const selfScore = loadFloat(scores, state) + selfLoopWeight;
          const candidateScore = loadFloat(scores, source) + weight;
          if (candidateScore >= selfScore && (candidateScore > selfScore || source < state))
            runStart = step + 1;
        }
      }
    }
    fillPath(model.stateCount, runStart, endStep, state);
    return runStart;
  }

  private computeRowsAdaptively(table: usize, rowIndices: usize, step: i32, end: i32): void {
    const rowBytes = this.model.columnCount << 3;
    while (step < end) {
      const stepCount = min(
        end - step,
        this.remainingBackoffSteps ? this.remainingBackoffSteps : PROBE_STEP_COUNT,
      );
      if (this.remainingBackoffSteps) {
        this.computeRows(table, rowIndices, this.getHistoryRow(step), stepCount);
        this.remainingBackoffSteps -= stepCount;
      } else {
        let cost: f32 = 0;
        for (let row = 0; row < stepCount; row++) {
          cost += this.computePrunedRow(
            this.getHistoryRow(step + row),
            table + loadInt(rowIndices, row) * rowBytes,
          );
        }
        if (cost > f32(PROBE_STEP_COUNT)) this.remainingBackoffSteps = BACKOFF_STEP_COUNT;
      }
      step += stepCount;
      rowIndices += stepCount << 2;
    }
  }
}
