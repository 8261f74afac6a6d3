import type { Core } from '@viterbi-hmm/core-wasm';
import { MAX_ALIGNED_FRAMES } from '@viterbi-hmm/core-wasm/contract';
import { sumValues } from '../../core/arrays.js';
import type { AlignmentKernel, AlignmentLayout, FlatTranscript, TokenRange } from '../interfaces.js';
import type { Workspace } from '../workspace.js';
import { getWasmInstance } from './instance.js';

/** The alignment loops of `packages/core-wasm`. Its buffers are valid until any other kernel is opened. */
export class WasmAlignmentKernel implements AlignmentKernel {
  readonly input: Float32Array | Float64Array;
  readonly window: Float64Array;
  readonly stateScores: Float64Array;
  readonly history: Float64Array;
  readonly frameMaxima: Float64Array;
  private readonly core: Core;
  private readonly transcript: FlatTranscript;
  private columnClassesAddress = 0;
  private tokenColumnsAddress = 0;
  /** The array 1, 2, 3, …: the tokens' columns in a gathered row. */
  private gatheredColumnsAddress = 0;
  private skipWeightsAddress = 0;

  constructor(
    { transcript, inputFrameCount, windowLength, isFloat32 }: AlignmentLayout,
    workspace: Workspace,
    module: object,
  ) {
    const { classCount, columnClasses, tokenColumns, skipWeights } = transcript;
    const instance = getWasmInstance(workspace, module);
    const { core } = instance;
    const inputLength = inputFrameCount * classCount;
    const lengths = [
      2 * tokenColumns.length,
      2 * MAX_ALIGNED_FRAMES * (MAX_ALIGNED_FRAMES + 1),
      inputFrameCount,
      windowLength,
    ];
    let address = 0;
    instance.loadModel(() => {
      this.columnClassesAddress = instance.uploadArray(columnClasses);
      this.tokenColumnsAddress = instance.uploadArray(tokenColumns);
      this.gatheredColumnsAddress = instance.uploadArray(tokenColumns.map((_, token) => token + 1));
      this.skipWeightsAddress = instance.uploadArray(skipWeights);
      // One element aligns the buffers after `input`, and one is the padding that `packFrames` may write.
      address = core.reserveAlignmentBuffers(8 * (inputLength + 2 + sumValues(lengths))) >>> 0;
    });
    const { buffer } = core.memory;
    this.input = new (isFloat32 ? Float32Array : Float64Array)(buffer, address, inputLength);
    address += 16 * Math.ceil(inputLength / 2);
    [this.stateScores, this.history, this.frameMaxima, this.window] = lengths.map(
      (length, index) => new Float64Array(buffer, address + 8 * sumValues(lengths, 0, index), length),
    );
    this.core = core;
    this.transcript = transcript;
  }

  packFrames(inputOffset: number, frameCount: number, windowOffset: number): boolean {
    const { input, transcript } = this;
    return !!this.core.packFrames(
      input.byteOffset + input.BYTES_PER_ELEMENT * inputOffset,
      input.BYTES_PER_ELEMENT,
      transcript.classCount,
      frameCount,
      this.columnClassesAddress,
      transcript.columnClasses.length,
      this.window.byteOffset + 8 * windowOffset,
      this.frameMaxima.byteOffset,
    );
  }

  advanceFrames(
    windowOffset: number,
    frameCount: number,
    { startToken, endToken, tokenLimit, minFeasibleToken }: TokenRange,
    gatheredWidth: number,
    recordsHistory: boolean,
  ): void {
    this.core.advanceAlignment(
      this.stateScores.byteOffset,
      this.skipWeightsAddress,
      gatheredWidth ? this.gatheredColumnsAddress - 4 * startToken : this.tokenColumnsAddress,
      this.window.byteOffset + 8 * windowOffset,
      gatheredWidth || this.transcript.columnClasses.length,
      frameCount,
      startToken,
      endToken,
      tokenLimit,
      minFeasibleToken,
      recordsHistory ? this.history.byteOffset : 0,
    );
  }

  computeSoftmax(inputOffset: number, classIndex: number): number {
    const { input } = this;
    return this.core.computeSoftmax(
      input.byteOffset + input.BYTES_PER_ELEMENT * inputOffset,
      input.BYTES_PER_ELEMENT,
      this.transcript.classCount,
      classIndex,
    );
  }
}
