// The recurrence reads each frame several times, but only the classes of the transcript. Those are packed into the
// kernel's window: once if all frames fit, and otherwise again for each pass.

import { MAX_ALIGNED_FRAMES } from '@viterbi-hmm/core-wasm/contract';
import { ObservationError } from '../../core/errors.js';
import { createValueError, type NumericSequence } from '../../data/numeric-sequence.js';
import type { AlignmentKernel, AlignmentLayout, TokenRange } from '../../kernels/interfaces.js';
import type { Transcript } from './transcript.js';

/** Scores in the kernel's input buffer, unless one frame has more. They fit in a level 2 cache. */
const INPUT_ELEMENT_COUNT = 65_536;
/** Up to this many packed scores (6 MiB) stay in the window for all passes. */
const MAX_CACHED_ELEMENT_COUNT = 786_432;
/** Gathering the scores of a token range is faster than packing the frame if it has this many classes per token. */
const MIN_GATHER_RATIO = 4;
/** A sum of this magnitude leaves a float64 too few bits to distinguish ordinary scores. */
const MAX_SCORE_SUM = 1e12;

export function planBuffers(
  { classCount, columnClasses, tokenColumns }: Transcript,
  frameCount: number,
): Pick<AlignmentLayout, 'inputFrameCount' | 'windowLength'> {
  const inputFrameCount = Math.min(frameCount, Math.ceil(INPUT_ELEMENT_COUNT / classCount));
  const packedLength = frameCount * columnClasses.length;
  if (packedLength <= MAX_CACHED_ELEMENT_COUNT) return { inputFrameCount, windowLength: packedLength };
  const maxGatheredWidth = 1 + Math.min(Math.ceil(classCount / MIN_GATHER_RATIO), tokenColumns.length);
  const windowLength = Math.max(
    Math.max(inputFrameCount, MAX_ALIGNED_FRAMES) * columnClasses.length,
    MAX_ALIGNED_FRAMES * maxGatheredWidth,
  );
  return { inputFrameCount, windowLength };
}

/** Supplies the caller's scores to a kernel. */
export class FrameLoader {
  readonly frameCount: number;
  /** Prefix sums of each frame's maximum score among the transcript's classes. Shape [frameCount + 1]. */
  readonly cumulativeMaxima: Float64Array;
  private readonly columnCount: number;
  /** Whether the window holds the packed scores of all frames. */
  private readonly isCached: boolean;
  /** The class of each entry of `tokenColumns`. Only gathering needs it. */
  private tokenClasses: Int32Array | undefined;
  /** The range of frames in the kernel's input buffer. */
  private inputStart = 0;
  private inputEnd = 0;

  /**
   * Validates every score.
   * @param float32Scores The data of `sequence`, if it is a float32 tensor.
   */
  constructor(
    private readonly sequence: NumericSequence,
    private readonly float32Scores: Float32Array | undefined,
    readonly transcript: Transcript,
    readonly kernel: AlignmentKernel,
  ) {
    const { window, frameMaxima } = kernel;
    const frameCount = sequence.end;
    const sums = new Float64Array(frameCount + 1);
    this.frameCount = frameCount;
    this.cumulativeMaxima = sums;
    this.columnCount = transcript.columnClasses.length;
    this.isCached = frameCount * this.columnCount <= window.length;
    const minMaximum = transcript.wildcardColumn < 0 ? -Infinity : 0;
    for (let start = 0; start < frameCount; start += frameMaxima.length) {
      const end = Math.min(start + frameMaxima.length, frameCount);
      this.packFrames(start, end, this.isCached ? start * this.columnCount : 0);
      for (let frame = start; frame < end; frame++) {
        const maximum = Math.max(frameMaxima[frame - start], minMaximum);
        sums[frame + 1] = sums[frame] + maximum;
        checkScoreSum(sums[frame + 1], maximum, frame);
      }
    }
  }

  /** Advances the kernel's state scores, and `range`, by up to `MAX_ALIGNED_FRAMES` frames from frame `start`. */
  advanceFrames(start: number, frameCount: number, range: TokenRange, recordsHistory = false): void {
    const { kernel, columnCount, isCached } = this;
    const end = start + frameCount;
    const endToken = Math.min(range.endToken + frameCount, range.tokenLimit);
    let gatheredWidth = 0;
    if (!isCached && this.transcript.classCount > MIN_GATHER_RATIO * (endToken - range.startToken)) {
      gatheredWidth = this.gatherFrames(start, end, range.startToken, endToken);
    } else if (!isCached) {
      const batchSize = kernel.frameMaxima.length;
      for (let frame = start; frame < end; frame += batchSize)
        this.packFrames(frame, Math.min(frame + batchSize, end), (frame - start) * columnCount);
    }
    kernel.advanceFrames(
      isCached ? start * columnCount : 0,
      frameCount,
      range,
      gatheredWidth,
      recordsHistory,
    );
    range.minFeasibleToken += frameCount;
    range.startToken = Math.max(range.startToken, range.minFeasibleToken);
    range.endToken = endToken;
  }

  /** Rejects a best path whose sum has lost the precision of its other frames, as one through a mask of -1e30 has. */
  checkPathPrecision(path: ArrayLike<number>, logProbability: number): void {
    if (!(Math.abs(logProbability) > MAX_SCORE_SUM)) return;
    for (let frame = 0, sum = 0; frame < path.length; frame++) {
      if (path[frame] === this.transcript.wildcard) continue;
      const score = this.kernel.input[this.loadFrames(frame, frame + 1) + path[frame]];
      sum += score;
      checkScoreSum(sum, score, frame);
    }
  }

  /** Returns the softmax probability of a class in a frame, or 1 for the wildcard. */
  computeProbability(frame: number, classIndex: number): number {
    if (classIndex === this.transcript.wildcard) return 1;
    return this.kernel.computeSoftmax(this.loadFrames(frame, frame + 1), classIndex);
  }

  /** Puts the frames in [start, end) in the kernel's input buffer. Returns the offset of the first. */
  private loadFrames(start: number, end: number): number {
    const { input } = this.kernel;
    const { classCount, wildcard } = this.transcript;
    if (start >= this.inputStart && end <= this.inputEnd) return (start - this.inputStart) * classCount;
    if (this.float32Scores) input.set(this.float32Scores.subarray(start * classCount, end * classCount));
    else this.sequence.copyToBuffer(input as Float64Array, start, end - start);
    if (wildcard >= 0 && wildcard < classCount)
      for (let row = 0; row < end - start; row++) input[row * classCount + wildcard] = -Infinity;
    this.inputStart = start;
    this.inputEnd = end;
    return 0;
  }

  private packFrames(start: number, end: number, windowOffset: number): void {
    const { kernel, columnCount } = this;
    const { classCount, wildcardColumn } = this.transcript;
    if (!kernel.packFrames(this.loadFrames(start, end), end - start, windowOffset)) {
      const scores = Float64Array.from(kernel.input);
      const index = scores.findIndex((score) => !(score < Infinity));
      throw createValueError(scores, index, classCount, this.inputStart, 'a log score');
    }
    if (wildcardColumn < 0) return;
    for (let row = 0; row < end - start; row++)
      kernel.window[windowOffset + row * columnCount + wildcardColumn] = 0;
  }

  /** Writes the blank's score, then one score per token of the range, for each frame. Returns the row width. */
  private gatherFrames(start: number, end: number, startToken: number, endToken: number): number {
    const { sequence } = this;
    const { window } = this.kernel;
    const { columnClasses, tokenColumns, wildcardColumn } = this.transcript;
    this.tokenClasses ??= tokenColumns.map((column) => columnClasses[column]);
    const width = 1 + endToken - startToken;
    for (let frame = start, offset = 0; frame < end; frame++, offset += width) {
      sequence.gatherColumns(window, offset, frame, columnClasses, 0, 1);
      sequence.gatherColumns(window, offset + 1, frame, this.tokenClasses, startToken, endToken);
      if (wildcardColumn < 0) continue;
      for (let token = startToken; token < endToken; token++)
        if (tokenColumns[token] === wildcardColumn) window[offset + 1 + token - startToken] = 0;
    }
    return width;
  }
}

function checkScoreSum(sum: number, score: number, frame: number): void {
  if (!(Math.abs(sum) > MAX_SCORE_SUM && Number.isFinite(sum))) return;
  throw new ObservationError(
    `the best alignment cannot avoid the score ${score}, and its sum loses precision beyond ±1e12`,
    frame,
    { hint: 'Remove padding frames, and use no masked class as a token.' },
  );
}
