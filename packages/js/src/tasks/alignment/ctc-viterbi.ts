// The best CTC path (Graves, Fernández, Gomez and Schmidhuber, 2006). With blanks around the tokens, state s has
//
//   δ(t)[s] = max(δ(t − 1)[s − 2] if s is a token unlike the previous one, δ(t − 1)[s − 1], δ(t − 1)[s]) + score(t, s)
//
// A path's score deficit is the sum, over its frames so far, of the frame's maximum score minus the path's score. It
// never decreases. A beam search finds one complete path, so a state whose deficit exceeds that path's final deficit
// is not on the best path, and is pruned. Checkpoints bound the memory. A path advances by at most one token a frame,
// so the traceback from a checkpoint recomputes only the tokens that can reach the known end state.

import { MAX_ALIGNED_FRAMES } from '@viterbi-hmm/core-wasm/contract';
import { findArgmax, sumValues } from '../../core/arrays.js';
import { ImpossibleSequenceError } from '../../core/errors.js';
import type { TokenRange } from '../../kernels/interfaces.js';
import { findMax } from '../../math/log-vectors.js';
import type { FrameLoader } from './frame-loader.js';

/** The beam search keeps this many tokens on either side of the best. */
const BEAM_RADIUS = 24;
/** For a shorter transcript, the beam search costs more than pruning saves. */
const MIN_BEAM_TOKEN_COUNT = 256;
const MAX_CHECKPOINT_ELEMENTS = 4_194_304;
/** The memory of a checkpoint object without its scores, in float64 elements. */
const CHECKPOINT_OVERHEAD = 32;
const MIN_CHECKPOINT_COUNT = 8;

/** The scores before `frame`, of the states from 2 × `startToken` on. */
interface Checkpoint {
  frame: number;
  startToken: number;
  scores: ArrayLike<number>;
}

const INITIAL_CHECKPOINT: Checkpoint = { frame: 0, startToken: 0, scores: [0, -Infinity] };

export class CtcViterbi {
  /** The state of each frame. State 2k is the blank before token k, and state 2k + 1 is that token. */
  readonly statePath: Int32Array;
  logProbability = 0;
  private readonly scores: Float64Array;
  private readonly tokenCount: number;
  private maxScoreDeficit = Infinity;

  constructor(private readonly loader: FrameLoader) {
    const { frameCount, cumulativeMaxima, kernel, transcript } = loader;
    const tokenCount = transcript.tokens.length;
    this.statePath = new Int32Array(frameCount);
    this.scores = kernel.stateScores;
    this.tokenCount = tokenCount;
    if (frameCount === 0) return;
    if (tokenCount >= MIN_BEAM_TOKEN_COUNT) {
      const deficit = cumulativeMaxima[frameCount] - this.runBeamSearch();
      const magnitude = cumulativeMaxima.reduce((max, sum) => Math.max(max, Math.abs(sum)), deficit);
      // Each addition, in either sum, has a rounding error below one ulp of the largest magnitude.
      if (deficit < Infinity)
        this.maxScoreDeficit = deficit + 4 * frameCount * Number.EPSILON * (magnitude + deficit);
    }
    const { checkpoints, range } = this.runForwardPass(
      INITIAL_CHECKPOINT,
      frameCount,
      tokenCount - 1,
      tokenCount + 1,
    );
    const state = this.selectFinalState(range);
    this.logProbability = this.getScore(state, range);
    if (this.logProbability === -Infinity) throw this.createDeadEndError(checkpoints);
    this.traceCheckpoints(checkpoints, frameCount, state);
  }

  /** Returns the score of one complete path, or -Infinity if the beam contains none. */
  private runBeamSearch(): number {
    const { loader, scores, tokenCount } = this;
    const { frameCount } = loader;
    const range = this.restoreCheckpoint(INITIAL_CHECKPOINT, frameCount, tokenCount - 1, tokenCount + 1);
    for (let frame = 0; frame < frameCount; frame += MAX_ALIGNED_FRAMES) {
      loader.advanceFrames(frame, Math.min(MAX_ALIGNED_FRAMES, frameCount - frame), range);
      if (frame + MAX_ALIGNED_FRAMES >= frameCount) break;
      const bestToken =
        range.startToken + (findArgmax(scores.subarray(2 * range.startToken, 2 * range.endToken)) >> 1);
      range.startToken = Math.max(range.startToken, bestToken - BEAM_RADIUS);
      range.endToken = Math.min(range.endToken, bestToken + BEAM_RADIUS);
    }
    return this.getScore(this.selectFinalState(range), range);
  }

  /** Computes the exact scores of the tokens in [targetToken, tokenLimit) at `endFrame`. Stops if no path is left. */
  private runForwardPass(
    origin: Checkpoint,
    endFrame: number,
    targetToken: number,
    tokenLimit: number,
  ): { checkpoints: Checkpoint[]; range: TokenRange } {
    const { loader, scores } = this;
    const range = this.restoreCheckpoint(origin, endFrame, targetToken, tokenLimit);
    let checkpoints = [origin];
    let elementCount = 0;
    for (let frame = origin.frame, interval = MAX_ALIGNED_FRAMES; ; ) {
      const frameCount = Math.min(MAX_ALIGNED_FRAMES, endFrame - frame);
      loader.advanceFrames(frame, frameCount, range);
      frame += frameCount;
      this.pruneRange(range, frame);
      const { startToken, endToken } = range;
      if (frame === endFrame || startToken >= endToken) return { checkpoints, range };
      if ((frame - origin.frame) % interval !== 0) continue;

      checkpoints.push({ frame, startToken, scores: scores.slice(2 * startToken, 2 * endToken) });
      elementCount += 2 * (endToken - startToken) + CHECKPOINT_OVERHEAD;
      if (elementCount < MAX_CHECKPOINT_ELEMENTS || checkpoints.length < MIN_CHECKPOINT_COUNT) continue;
      checkpoints = checkpoints.filter((_, index) => index % 2 === 0);
      elementCount = sumValues(checkpoints.map(({ scores }) => scores.length + CHECKPOINT_OVERHEAD));
      interval *= 2;
    }
  }

  /** Removes the tokens at both ends of `range` that are unreachable before `frame`, or exceed `maxScoreDeficit`. */
  private pruneRange(range: TokenRange, frame: number): void {
    const { scores } = this;
    const threshold = Math.max(
      this.loader.cumulativeMaxima[frame] - this.maxScoreDeficit || -Infinity,
      -Number.MAX_VALUE,
    );
    const isPruned = (token: number): boolean =>
      !(scores[2 * token] >= threshold || scores[2 * token + 1] >= threshold);
    while (range.startToken < range.endToken && isPruned(range.startToken)) range.startToken++;
    while (range.startToken < range.endToken && isPruned(range.endToken - 1)) range.endToken--;
  }

  /** Writes the path from the first checkpoint up to `endFrame`, given its last state. Returns the state before it. */
  private traceCheckpoints(checkpoints: Checkpoint[], endFrame: number, lastState: number): number {
    let state = lastState;
    for (
      let end = endFrame, origin = checkpoints.pop();
      origin;
      end = origin.frame, origin = checkpoints.pop()
    ) {
      const token = state >> 1;
      state =
        end - origin.frame <= MAX_ALIGNED_FRAMES
          ? this.traceFrames(origin, end, state)
          : this.traceCheckpoints(this.runForwardPass(origin, end, token, token + 1).checkpoints, end, state);
    }
    return state;
  }

  /** The same for at most `MAX_ALIGNED_FRAMES` frames after one checkpoint. A tie goes to the lowest state. */
  private traceFrames(origin: Checkpoint, endFrame: number, lastState: number): number {
    const { loader, statePath } = this;
    const { history } = loader.kernel;
    const { skipWeights } = loader.transcript;
    const range = this.restoreCheckpoint(origin, endFrame, lastState >> 1, (lastState >> 1) + 1);
    const { startToken, endToken } = range;
    loader.advanceFrames(origin.frame, endFrame - origin.frame - 1, range, true);
    let state = lastState;
    for (let step = endFrame - origin.frame - 1; step >= 0; step--) {
      statePath[origin.frame + step] = state;
      const scores = step > 0 ? history : origin.scores;
      const offset =
        step > 0 ? 2 * ((step - 1) * (MAX_ALIGNED_FRAMES + 1) - startToken) : -2 * origin.startToken;
      const lastSource = Math.min(state, 2 * (endToken + step) - 1);
      const canSkipBlank = state % 2 === 1 && skipWeights[state >> 1] === 0;
      let argmaxSource = Math.max(state - (canSkipBlank ? 2 : 1), 2 * startToken);
      for (let source = argmaxSource + 1; source <= lastSource; source++)
        if (scores[offset + source] > scores[offset + argmaxSource]) argmaxSource = source;
      state = argmaxSource;
    }
    return state;
  }

  /** Loads the scores of the tokens that can reach [targetToken, tokenLimit) by `endFrame`, and returns their range. */
  private restoreCheckpoint(
    checkpoint: Checkpoint,
    endFrame: number,
    targetToken: number,
    tokenLimit: number,
  ): TokenRange {
    const minFeasibleToken = targetToken - (endFrame - checkpoint.frame);
    const startToken = Math.max(checkpoint.startToken, minFeasibleToken);
    const endToken = Math.min(checkpoint.startToken + checkpoint.scores.length / 2, tokenLimit);
    for (let state = 2 * startToken; state < 2 * endToken; state++)
      this.scores[state] = checkpoint.scores[state - 2 * checkpoint.startToken];
    return { startToken, endToken, tokenLimit, minFeasibleToken };
  }

  private selectFinalState(range: TokenRange): number {
    const lastBlank = 2 * this.tokenCount;
    return this.getScore(lastBlank, range) > this.getScore(lastBlank - 1, range) ? lastBlank : lastBlank - 1;
  }

  private getScore(state: number, { startToken, endToken }: TokenRange): number {
    return state >= 2 * startToken && state < 2 * endToken ? this.scores[state] : -Infinity;
  }

  /** The error's position is the first frame after which no path can complete the transcript. */
  private createDeadEndError(checkpoints: Checkpoint[]): Error {
    const { loader, scores, tokenCount } = this;
    const origin = checkpoints[checkpoints.length - 1];
    const range = this.restoreCheckpoint(origin, loader.frameCount, tokenCount - 1, tokenCount + 1);
    let { frame } = origin;
    for (; frame < loader.frameCount - 1; frame++) {
      loader.advanceFrames(frame, 1, range);
      if (findMax(scores.subarray(2 * range.startToken, 2 * range.endToken)) === -Infinity) break;
    }
    return new ImpossibleSequenceError('scores of -Infinity leave no alignment of the tokens', frame);
  }
}
