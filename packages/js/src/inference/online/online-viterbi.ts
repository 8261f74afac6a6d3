// Online Viterbi (Šrámek, Brejová and Vinař, 2007). A survivor is the best path into one state, and the final path
// extends some survivor, so every step up to the last one that all survivors share is final. Only the pass and the
// backpointers of the later, pending steps persist between chunks, so a stream keeps no state in a workspace.

import { createPath, findArgmax, type Path } from '../../core/arrays.js';
import { ImpossibleSequenceError, LimitError } from '../../core/errors.js';
import type { Sequence } from '../../data/sequence.js';
import type { ViterbiKernel } from '../../kernels/interfaces.js';
import type { WorkspaceCache } from '../../kernels/workspace.js';
import { toModelPath } from '../../model/state-map.js';
import type { Decoder, ScoredPath } from '../viterbi/decoder.js';
import { traceBlock } from '../viterbi/traceback.js';
import { ViterbiPass } from '../viterbi/viterbi-pass.js';
import { Backpointers } from './backpointers.js';
import { FinalizedPathBuffer } from './finalized-path.js';
import type { TracebackSegment } from './path-rows.js';
import { Survivors } from './survivors.js';

/** Bounds the steps × states of the paths that are traced in one block. */
const MAX_BLOCK_ELEMENTS = 1 << 25;
/** Above this mean in-degree, finding a predecessor is slow, so survivors are first merged one step at a time. */
const MAX_SEGMENT_IN_DEGREE = 4;

/** Scratch space and tuning parameters for all the streams of one model in one workspace. */
export class OnlineScratch {
  /** The states that some path reaches, and the states of those paths at an earlier step. */
  readonly reachableStates: Survivors;
  readonly survivors: Survivors;
  readonly output: FinalizedPathBuffer;
  /** A block's rows, newest first, and the segment of each row that has one. */
  rows: Path;
  readonly segments: (TracebackSegment | undefined)[] = [];
  /** A shorter segment does not amortize its allocation. */
  readonly minSegmentLength: number;
  /** From an in-degree of about 2, paths merge quickly, so a short first segment leaves few survivors to trace. */
  readonly firstSegmentLength: number;
  /** The number of single-step rows before the first segment. */
  readonly singleStepCount: number;

  constructor(readonly decoder: Decoder) {
    const stateCount = decoder.model.trellisStateCount;
    this.reachableStates = new Survivors(stateCount);
    this.survivors = new Survivors(stateCount);
    this.output = new FinalizedPathBuffer(stateCount);
    this.rows = createPath(stateCount, stateCount);
    const inDegree = decoder.model.transitions.weights.length / stateCount;
    this.minSegmentLength = stateCount < 256 ? 64 : 8;
    this.firstSegmentLength = inDegree > 1.9 ? this.minSegmentLength : 64;
    this.singleStepCount =
      inDegree > MAX_SEGMENT_IN_DEGREE ? this.minSegmentLength : stateCount < 256 ? 4 : 0;
  }
}

export class OnlineViterbi {
  readonly pass: ViterbiPass;
  /** The number of decisions that `maxLag` has forced. */
  forcedCount = 0;
  readonly backpointers: Backpointers;
  /** The scratch space of the workspace that the current or last push leased. */
  private scratch: OnlineScratch;

  /**
   * @param maxLag In steps.
   * @param memoryLimit In bytes.
   */
  constructor(
    private readonly scratches: WorkspaceCache<OnlineScratch>,
    readonly maxLag: number,
    readonly memoryLimit: number,
  ) {
    this.scratch = scratches.leaseValue((scratch) => scratch);
    const { decoder } = this.scratch;
    this.pass = new ViterbiPass(decoder.context);
    this.backpointers = new Backpointers(decoder.model.trellisStateCount, memoryLimit);
  }

  /** Processes the whole chunk or, if it throws, none of it. Returns the newly finalized states. */
  pushChunk(chunk: Sequence): Path {
    return this.scratches.leaseValue((scratch) => this.decodeChunk(chunk, scratch));
  }

  /** The pending steps of the path that is best so far. */
  traceBestPath(): Path {
    return this.tracePendingSteps(findArgmax(this.pass.scores));
  }

  /** The pending steps of the best path, if the sequence ends here, and the log probability of the whole path. */
  traceFinalPath(): ScoredPath {
    if (this.pass.position === 0) return { path: this.traceBestPath(), logProbability: 0 };
    try {
      const state = this.pass.findFinalState();
      return { path: this.tracePendingSteps(state), logProbability: this.pass.getLogProbability(state) };
    } catch (error) {
      throw this.translateError(error);
    }
  }

  private decodeChunk(chunk: Sequence, scratch: OnlineScratch): Path {
    this.scratch = scratch;
    const { decoder, output } = scratch;
    const { pass, backpointers, forcedCount } = this;
    const checkpoint = decoder.pass.restoreCheckpoint(pass);
    const kernel = decoder.engine.prepareKernel(chunk.end - chunk.origin);
    const maxBlockLength = Math.min(
      kernel.blockStepCount,
      Math.ceil(MAX_BLOCK_ELEMENTS / pass.scores.length),
    );
    const maxPendingCount = Math.min(this.maxLag, backpointers.maxStepCount);
    output.length = 0;
    try {
      while (pass.position < chunk.end) {
        const start = pass.position;
        // A block ends at the first step that could exceed a limit, so the outcome is independent of the chunking.
        const stepCount = Math.min(
          chunk.end - start,
          maxBlockLength,
          maxPendingCount + 1 - backpointers.length,
        );
        pass.advanceScores(kernel, chunk, start, start + stepCount);
        this.mergeBlock(kernel, start, stepCount);
        if (backpointers.length > this.maxLag) this.forceDecision();
        backpointers.checkCapacity();
      }
    } catch (error) {
      const translatedError = this.translateError(error);
      pass.restoreCheckpoint(checkpoint);
      backpointers.rollBackChanges();
      this.forcedCount = forcedCount;
      throw translatedError;
    }
    backpointers.commitChanges();
    return toModelPath(decoder.model, output.copyPath());
  }

  /** Traces the survivors back through the block that was just run, and through the pending rows if they do not merge. */
  private mergeBlock(kernel: ViterbiKernel, start: number, stepCount: number): void {
    const { backpointers, scratch } = this;
    const {
      reachableStates,
      survivors,
      output,
      segments,
      singleStepCount,
      minSegmentLength,
      firstSegmentLength,
    } = scratch;
    const stateCount = this.pass.scores.length;
    reachableStates.setToReachableStates(this.pass.scores);
    survivors.copyMembers(reachableStates);
    // Position 0 has no predecessor.
    const minStep = start === 0 ? 1 : 0;
    let mergeStep = stepCount;
    let rowCount = 0;
    while (mergeStep > 0 && survivors.size > 1) {
      // A segment is as long as the steps already traced, so the trace overshoots the merge point by at most 2 times.
      // Many pending steps indicate slow merging, which justifies a longer one.
      const tracedCount = stepCount - mergeStep;
      const maxLength = Math.max(
        tracedCount,
        firstSegmentLength,
        Math.ceil(backpointers.length / stateCount),
      );
      const length =
        tracedCount < singleStepCount || mergeStep < minSegmentLength
          ? 1
          : Math.min(maxLength, mergeStep - minStep);
      const segment = length >= minSegmentLength ? this.createSegment(length) : undefined;
      segments[rowCount] = segment;
      if (mergeStep > minStep) this.traceRow(kernel, mergeStep, rowCount * stateCount, segment);
      mergeStep -= segment?.stepCount ?? 1;
      rowCount++;
    }

    if (mergeStep === 0) backpointers.finalizeMergedSteps(survivors, output);
    else {
      const offset = output.reserveSteps(backpointers.length + mergeStep) + backpointers.length;
      const entryState = traceBlock(kernel, survivors.members[0], start, mergeStep, output.path, offset);
      // The pending steps precede those of the block.
      output.length -= backpointers.length + mergeStep;
      backpointers.finalizeAllSteps(entryState, output);
      output.length += mergeStep;
    }
    const mergesInSegment = backpointers.length === 0 && rowCount > 0 && segments[rowCount - 1] !== undefined;
    for (let row = rowCount - 1; row >= 0; row--) {
      backpointers.appendRowCompactly(scratch.rows, row * stateCount, segments[row]);
      segments[row] = undefined;
    }
    if (mergesInSegment) this.finalizeMergedSteps();
  }

  private createSegment(stepCount: number): TracebackSegment {
    const { survivors } = this.scratch;
    const offsets = new Int32Array(this.pass.scores.length);
    return { stepCount, offsets, paths: createPath(offsets.length, stepCount * survivors.size) };
  }

  /** Traces the survivors at step `end - 1` of the block back over one row, which it writes at `rowOffset`. */
  private traceRow(
    kernel: ViterbiKernel,
    end: number,
    rowOffset: number,
    segment: TracebackSegment | undefined,
  ): void {
    const { scratch } = this;
    const { members, size } = scratch.survivors;
    const minCapacity = rowOffset + 2 * this.pass.scores.length;
    if (scratch.rows.length < minCapacity) {
      const grownRows = createPath(this.pass.scores.length, 2 * minCapacity);
      grownRows.set(scratch.rows);
      scratch.rows = grownRows;
    }
    const { rows } = scratch;
    for (let index = 0; index < size; index++) {
      const state = members[index];
      if (segment) segment.offsets[state] = index * segment.stepCount;
      rows[rowOffset + state] = segment
        ? kernel.tracePath(
            state,
            end - segment.stepCount,
            end,
            segment.paths,
            (index + 1) * segment.stepCount - end,
          )
        : kernel.getPredecessor(end - 1, state);
    }
    scratch.survivors.followBackpointers(rows, rowOffset);
  }

  private finalizeMergedSteps(): void {
    const { reachableStates, survivors, output } = this.scratch;
    survivors.copyMembers(reachableStates);
    this.backpointers.finalizeMergedSteps(survivors, output);
  }

  /** Finalizes the oldest step by discarding every path that differs there from the best one. */
  private forceDecision(): void {
    const { scores } = this.pass;
    const { reachableStates } = this.scratch;
    const { members, size } = reachableStates;
    this.backpointers.joinRows(reachableStates);
    const getAncestor = this.backpointers.createAncestorLookup(reachableStates);
    let bestState = members[0];
    for (let index = 1; index < size; index++)
      if (scores[members[index]] > scores[bestState]) bestState = members[index];
    const bestAncestor = getAncestor(bestState);
    reachableStates.size = 0;
    for (let index = 0; index < size; index++) {
      if (getAncestor(members[index]) === bestAncestor) members[reachableStates.size++] = members[index];
      else scores[members[index]] = -Infinity;
    }
    this.forcedCount++;
    this.finalizeMergedSteps();
  }

  private tracePendingSteps(lastState: number): Path {
    const path = createPath(this.pass.scores.length, this.backpointers.length);
    this.backpointers.tracePath(lastState, path);
    return toModelPath(this.scratch.decoder.model, path);
  }

  /** After a forced decision, a dead end does not show that the sequence is impossible, unless no state can emit. */
  private translateError(error: unknown): unknown {
    if (!this.forcedCount || !(error instanceof ImpossibleSequenceError) || error.code !== 'DEAD_END')
      return error;
    return new LimitError(
      `no surviving path has non-zero probability after the decisions forced by a maximum lag of ${this.maxLag}`,
      {
        code: 'FORCED_DEAD_END',
        position: error.position,
        limit: this.maxLag,
        remedy: { option: 'maxLag', action: 'increase' },
      },
    );
  }
}
