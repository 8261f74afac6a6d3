import { MAX_ALIGNED_FRAMES } from '@viterbi-hmm/core-wasm/contract';
import { exp } from '../../math/functions.js';
import { findMax } from '../../math/log-vectors.js';
import type { AlignmentKernel, AlignmentLayout, FlatTranscript, TokenRange } from '../interfaces.js';

/** The loops of CTC alignment in plain TypeScript: the reference that the WebAssembly ones must equal. */
export class ScalarAlignmentKernel implements AlignmentKernel {
  readonly input: Float64Array;
  readonly window: Float64Array;
  readonly stateScores: Float64Array;
  readonly history = new Float64Array(2 * MAX_ALIGNED_FRAMES * (MAX_ALIGNED_FRAMES + 1));
  readonly frameMaxima: Float64Array;
  private readonly transcript: FlatTranscript;

  constructor({ transcript, inputFrameCount, windowLength }: AlignmentLayout) {
    this.transcript = transcript;
    this.input = new Float64Array(inputFrameCount * transcript.classCount);
    this.window = new Float64Array(windowLength);
    this.stateScores = new Float64Array(2 * transcript.tokenColumns.length);
    this.frameMaxima = new Float64Array(inputFrameCount);
  }

  packFrames(inputOffset: number, frameCount: number, windowOffset: number): boolean {
    const { input, window, frameMaxima } = this;
    const { classCount, columnClasses } = this.transcript;
    const inputEnd = inputOffset + frameCount * classCount;
    for (let index = inputOffset; index < inputEnd; index++) if (!(input[index] < Infinity)) return false;
    for (let frame = 0, target = windowOffset; frame < frameCount; frame++) {
      const rowOffset = inputOffset + frame * classCount;
      let maximum = -Infinity;
      for (let column = 0; column < columnClasses.length; column++) {
        const score = input[rowOffset + columnClasses[column]];
        window[target++] = score;
        if (score > maximum) maximum = score;
      }
      frameMaxima[frame] = maximum;
    }
    return true;
  }

  advanceFrames(
    windowOffset: number,
    frameCount: number,
    range: TokenRange,
    gatheredWidth: number,
    recordsHistory: boolean,
  ): void {
    const { window, stateScores, history } = this;
    const { columnClasses, tokenColumns, skipWeights } = this.transcript;
    const rowWidth = gatheredWidth || columnClasses.length;
    const gatheredShift = 1 - range.startToken;
    let { startToken, endToken } = range;
    for (let frame = 0, offset = windowOffset; frame < frameCount; frame++, offset += rowWidth) {
      if (endToken < range.tokenLimit) stateScores.fill(-Infinity, 2 * endToken, 2 * ++endToken);
      const firstToken = Math.max(startToken, range.minFeasibleToken + frame + 1);
      const blankEmission = window[offset];
      let previousScore = firstToken > startToken ? stateScores[2 * firstToken - 1] : -Infinity;
      for (let token = firstToken; token < endToken; token++) {
        const blankScore = stateScores[2 * token];
        const tokenScore = stateScores[2 * token + 1];
        const blankMax = selectMax(previousScore, blankScore);
        const entryScore = skipWeights[token] === 0 ? blankMax : blankScore;
        const column = gatheredWidth ? token + gatheredShift : tokenColumns[token];
        stateScores[2 * token] = blankMax + blankEmission;
        stateScores[2 * token + 1] = selectMax(entryScore, tokenScore) + window[offset + column];
        previousScore = tokenScore;
      }
      startToken = firstToken;
      if (!recordsHistory) continue;
      const historyOffset = 2 * (frame * (MAX_ALIGNED_FRAMES + 1) - range.startToken);
      for (let state = 2 * startToken; state < 2 * endToken; state++)
        history[historyOffset + state] = stateScores[state];
    }
  }

  computeSoftmax(inputOffset: number, classIndex: number): number {
    const scores = this.input.subarray(inputOffset, inputOffset + this.transcript.classCount);
    const rowMax = findMax(scores);
    const laneSums = [0, 0];
    for (let index = 0; index < scores.length; index++) laneSums[index % 2] += exp(scores[index] - rowMax);
    return exp(scores[classIndex] - rowMax) / (laneSums[0] + laneSums[1]);
  }
}

/** Faster than `Math.max`, which also handles NaN and -0. */
function selectMax(left: number, right: number): number {
  if (left > right) return left;
  return right;
}
