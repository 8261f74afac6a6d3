import { getPathConstructor } from '../../core/arrays.js';
import { STREAM_MEMORY_BYTES } from '../../core/limits.js';
import type { Hmm, HmmStream } from '../../index.js';
import type { ConcatenatedPaths, ScoredPath } from '../../inference/viterbi/decoder.js';
import type { FileChunk } from '../../io/formats/chunk.js';
import { sliceChunk, toObservations } from '../../io/workflows/sequences.js';
import { createSequenceError } from '../errors.js';
import { type ChunkDecoder, pushValidSteps } from './chunk-decoder.js';
import type { PathOutput } from './path-output.js';
import { ReplayBuffer } from './replay-buffer.js';

/** Up to this many states for each value of a step, observations take about as much memory as backpointers. */
const MAX_STATES_WITHOUT_REPLAY = 4;

/** Writes each state as soon as it is final. */
export class StreamingDecoder implements ChunkDecoder {
  #sequence: StreamedSequence | undefined;

  constructor(
    private readonly hmm: Hmm,
    private readonly output: PathOutput,
    private readonly maxLag?: number,
  ) {}

  async decodeChunks(chunks: FileChunk[]): Promise<void> {
    for (let start = 0; start < chunks.length; ) {
      // A run of whole sequences is faster as one batch.
      let end = start;
      if (!this.#sequence && this.maxLag === undefined) while (chunks[end]?.isLast) end++;
      const run = chunks.slice(start, Math.max(end, start + 1));
      const paths = end > start ? this.#tryDecodeBatch(run) : undefined;
      if (paths) await this.#writeBatch(run, paths);
      else for (const chunk of run) await this.#streamChunk(chunk);
      start += run.length;
    }
  }

  /** If it fails, streams write the states before the error, and then throw the same error. */
  #tryDecodeBatch(chunks: FileChunk[]): ConcatenatedPaths | undefined {
    try {
      return this.hmm.decodeConcatenated(chunks.map(toObservations));
    } catch {
      return undefined;
    }
  }

  async #writeBatch(chunks: FileChunk[], { path, logProbabilities }: ConcatenatedPaths): Promise<void> {
    for (let index = 0, offset = 0; index < chunks.length; index++) {
      const { id, stepCount } = chunks[index];
      const flushing = this.output.writeSequence(
        id,
        path.subarray(offset, offset + stepCount),
        logProbabilities[index],
      );
      if (flushing) await flushing;
      offset += stepCount;
    }
  }

  async #streamChunk(chunk: FileChunk): Promise<void> {
    if (!this.#sequence) {
      this.output.beginSequence(chunk.id);
      this.#sequence = new StreamedSequence(this.hmm, this.output, this.maxLag);
    }
    await this.#sequence.pushChunk(chunk);
    if (!chunk.isLast) return;
    await this.#sequence.endSequence();
    this.#sequence = undefined;
  }
}

class StreamedSequence {
  /** `undefined` once its memory is exhausted. From then on, `#replayBuffer` holds the rest of the sequence. */
  #stream: HmmStream | undefined;
  readonly #replayBuffer: ReplayBuffer | undefined;
  readonly #maxPendingStepCount: number = Infinity;
  #finalizedStepCount = 0;
  /** The last non-empty chunk, which locates an error at the end of the sequence. */
  #lastChunk!: FileChunk;

  constructor(
    hmm: Hmm,
    private readonly output: PathOutput,
    private readonly maxLag: number | undefined,
  ) {
    const stateCount = hmm.trellisStateCount;
    this.#stream = hmm.stream({ maxLag });
    if (maxLag !== undefined || stateCount <= MAX_STATES_WITHOUT_REPLAY * hmm.dimensions) return;
    this.#replayBuffer = new ReplayBuffer(hmm);
    const bytesPerStep = stateCount * getPathConstructor(stateCount).BYTES_PER_ELEMENT;
    this.#maxPendingStepCount = Math.floor(STREAM_MEMORY_BYTES / bytesPerStep);
  }

  async pushChunk(chunk: FileChunk): Promise<void> {
    if (chunk.stepCount > 0 || !this.#lastChunk) this.#lastChunk = chunk;
    let start = 0;
    while (this.#stream && start < chunk.stepCount) {
      const stream = this.#stream;
      // Stopping exactly at the limit makes the finalized steps independent of the chunking.
      const capacity = this.#maxPendingStepCount - stream.pending;
      if (capacity <= 0 && this.#replayBuffer?.hasStepsFrom(this.#finalizedStepCount)) {
        this.#stream = undefined;
        break;
      }
      const slice = sliceChunk(chunk, start, Math.min(start + Math.max(capacity, 1), chunk.stepCount));
      this.#replayBuffer?.recordChunk(slice, stream);
      await pushValidSteps(slice, stream.position, (validChunk) =>
        this.output.writePath(stream.push(toObservations(validChunk))),
      );
      this.#finalizedStepCount = stream.position - stream.pending;
      start += slice.stepCount;
    }
    if (start < chunk.stepCount) this.#replayBuffer?.bufferChunk(sliceChunk(chunk, start, chunk.stepCount));
  }

  async endSequence(): Promise<void> {
    const { path, logProbability } = this.#decodePendingSteps();
    await this.output.writePath(path);
    this.output.endSequence({
      logProbability,
      forced: this.maxLag === undefined ? undefined : this.#stream?.forced,
    });
  }

  #decodePendingSteps(): ScoredPath {
    const stream = this.#stream;
    if (!stream) return (this.#replayBuffer as ReplayBuffer).decodeFrom(this.#finalizedStepCount);
    try {
      return stream.end();
    } catch (error) {
      throw createSequenceError(error, [this.#lastChunk], stream.position - this.#lastChunk.stepCount);
    }
  }
}
