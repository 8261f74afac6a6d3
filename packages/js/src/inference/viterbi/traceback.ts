// The Viterbi traceback, path(t − 1) = argmaxᵢ (δ(t − 1)[i] + A[i, path(t)]), in bounded memory by checkpoints
// (Grice, Hughey and Speck, 1997). A kernel stores one block only, so each block is traced back immediately and
// speculatively, from the best state a few steps later. Paths merge quickly, so the speculation is nearly always
// valid. A backward walk from the true final state finds the invalid spans, which are recomputed from their
// checkpoints. The result is exact for any model; speculation affects only the time.

import { createPath, findArgmax, type Path } from '../../core/arrays.js';
import type { Sequence } from '../../data/sequence.js';
import type { ViterbiKernel } from '../../kernels/interfaces.js';
import { type Checkpoint, type ViterbiContext, ViterbiPass } from './viterbi-pass.js';

/** One or more blocks whose path has been traced speculatively. */
export interface Span {
  start: Checkpoint;
  end: number;
  /** The trellis states of the speculative path before the span, and at its last step. */
  entryState: number;
  exitState: number;
  /** Whether each block's path continues that of the block before it. */
  isContinuous: boolean;
}

/** The last position that may be read, and how to select the state there. */
interface LookaheadLimit {
  position: number;
  selectState(pass: ViterbiPass): number;
}

const LOOKAHEAD_FRACTION = 1 / 32;
const MAX_CHECKPOINT_BYTES = 24 * 2 ** 20;
const CHECKPOINT_OVERHEAD_BYTES = 4096;
const MIN_SPAN_COUNT = 8;

export class CheckpointTraceback {
  /** With a state map: one block's trellis states, which may not fit the type of `path`. */
  private readonly blockPath: Path | undefined;
  /** The trellis state at the last step of the latest block. */
  private blockExitState = 0;

  /** @param path Receives one of the model's own states for each step of `sequence`. */
  constructor(
    private readonly context: ViterbiContext,
    private readonly kernel: ViterbiKernel,
    private readonly sequence: Sequence,
    private readonly path: Path,
  ) {
    const { stateMap, trellisStateCount } = context.model;
    this.blockPath = stateMap && createPath(trellisStateCount, Math.min(kernel.blockStepCount, path.length));
  }

  /** Advances the pass to `limit` and writes the exact path. Returns the state before that path. */
  traceExactPath(pass: ViterbiPass, limit: LookaheadLimit): number {
    const { position } = limit;
    const stepCount = position - pass.position;
    if (stepCount <= this.kernel.blockStepCount) return this.decodeBlock(pass, position, limit);
    const spanEnds = partitionRange(
      pass.position,
      position,
      getSpanStepCount(this.context, this.kernel, stepCount),
    );
    const spans = this.traceSpeculatively(pass, spanEnds, limit);
    return this.recomputeInvalidSpans(spans, this.blockExitState);
  }

  /** Advances the pass through the spans that end at `spanEnds`, and writes their speculative path. */
  traceSpeculatively(pass: ViterbiPass, spanEnds: number[], limit: LookaheadLimit): Span[] {
    const maxBlockLength = this.kernel.blockStepCount - getLookaheadStepCount(this.kernel);
    return spanEnds.map((end) => {
      const span = { start: pass.createCheckpoint(), end, entryState: 0, exitState: 0, isContinuous: true };
      for (const blockEnd of partitionRange(pass.position, end, maxBlockLength)) {
        const blockStart = pass.position;
        const entryState = this.decodeBlock(pass, blockEnd, limit);
        if (blockStart === span.start.position) span.entryState = entryState;
        else if (entryState !== span.exitState) span.isContinuous = false;
        span.exitState = this.blockExitState;
      }
      return span;
    });
  }

  /** Makes the path of `spans` exact, given its true last state. Returns the state before it. */
  recomputeInvalidSpans(spans: Span[], lastState: number): number {
    return spans.reduceRight((exitState, span) => {
      if (isSpanValid(span, exitState)) return span.entryState;
      return this.traceExactPath(new ViterbiPass(this.context).restoreCheckpoint(span.start), {
        position: span.end,
        selectState: () => exitState,
      });
    }, lastState);
  }

  /** Advances the pass to `end`, and traces back from the lookahead position. Returns the state before the block. */
  private decodeBlock(pass: ViterbiPass, end: number, limit: LookaheadLimit): number {
    const { kernel, sequence, path, blockPath } = this;
    const start = pass.position;
    pass.advanceScores(kernel, sequence, start, end);
    const lookaheadEnd = Math.min(end + getLookaheadStepCount(kernel), limit.position);
    const lookaheadPass = lookaheadEnd > end ? new ViterbiPass(this.context).restoreCheckpoint(pass) : pass;
    lookaheadPass.advanceScores(kernel, sequence, start, lookaheadEnd);
    const state =
      lookaheadEnd === limit.position ? limit.selectState(lookaheadPass) : findArgmax(lookaheadPass.scores);
    const target = blockPath ?? path;
    const offset = blockPath ? 0 : start - sequence.origin;
    const entryState = traceBlock(kernel, state, start, lookaheadEnd - start, target, offset);
    this.blockExitState = target[offset + end - start - 1];
    this.context.model.stateMap?.mapStates(target, end - start, path, start - sequence.origin);
    return entryState;
  }
}

/** Whether a span's speculative path is the true one, which ends in `exitState`. */
export function isSpanValid(span: Span, exitState: number): boolean {
  return span.isContinuous && span.exitState === exitState;
}

/** `ViterbiKernel.tracePath` over the first `stepCount` steps of a block. Position 0 has no predecessor. */
export function traceBlock(
  kernel: ViterbiKernel,
  lastState: number,
  blockStart: number,
  stepCount: number,
  path: Path,
  offset: number,
): number {
  const entryState = kernel.tracePath(lastState, blockStart === 0 ? 1 : 0, stepCount, path, offset);
  if (blockStart === 0) path[offset] = entryState;
  return entryState;
}

function getLookaheadStepCount(kernel: ViterbiKernel): number {
  return Math.floor(kernel.blockStepCount * LOOKAHEAD_FRACTION);
}

/** One block per span, unless the checkpoints for `stepCount` steps would exceed `MAX_CHECKPOINT_BYTES`. */
export function getSpanStepCount(context: ViterbiContext, kernel: ViterbiKernel, stepCount: number): number {
  const checkpointBytes = context.nextScores.byteLength + CHECKPOINT_OVERHEAD_BYTES;
  const maxSpanCount = Math.max(MAX_CHECKPOINT_BYTES / checkpointBytes, MIN_SPAN_COUNT);
  const blockLength = kernel.blockStepCount - getLookaheadStepCount(kernel);
  return blockLength * Math.ceil(stepCount / blockLength / maxSpanCount);
}

/** Divides `start` to `end` into the minimum number of equal parts of at most `maxLength`. Returns their ends. */
export function partitionRange(start: number, end: number, maxLength: number): number[] {
  const partCount = Math.ceil((end - start) / maxLength);
  return Array.from(
    { length: partCount },
    (_, index) => start + Math.ceil(((index + 1) * (end - start)) / partCount),
  );
}
