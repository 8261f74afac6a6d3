import type { Path } from '../../index.js';
import type { Destination } from '../output/destination.js';
import type { SequenceSummary, Writer } from '../output/writers.js';

/** Bounds the text that one call of `Writer.writePath` produces. */
const BLOCK_VALUE_COUNT = 2 ** 16;

/** Passes decoded states to a writer. A sequence leaves no trace in the output until it has a state or ends. */
export class PathOutput {
  /** The states written for all sequences. */
  totalStepCount = 0;
  #id = '';
  #confidence: Float64Array | undefined;
  /** The states written for the current sequence. */
  #stepCount = 0;

  constructor(
    private readonly writer: Writer,
    readonly destination: Destination,
  ) {}

  /** `confidence` has the posterior probability of each step's state. */
  beginSequence(id: string, confidence?: Float64Array): void {
    this.#id = id;
    this.#confidence = confidence;
  }

  /**
   * Writes the next states. The result is a promise only if the destination must be flushed, because awaiting one for
   * each short sequence would cost as much as decoding it.
   * @param probabilities With `--filter` or `--probabilities`: steps × states.
   */
  writePath(path: Path, probabilities?: Float64Array): Promise<void> | undefined {
    if ((probabilities ?? path).length > BLOCK_VALUE_COUNT && path.length > 1)
      return this.#writeBlocks(path, probabilities);
    if (path.length > 0) {
      if (this.#stepCount === 0) this.writer.beginSequence(this.#id, this.#confidence);
      this.writer.writePath(path, probabilities);
      this.#stepCount += path.length;
      this.totalStepCount += path.length;
    }
    return this.destination.isFull ? this.destination.flushText() : undefined;
  }

  endSequence(summary: SequenceSummary): void {
    if (this.#stepCount === 0) this.writer.beginSequence(this.#id, this.#confidence);
    this.writer.endSequence(this.#stepCount, summary);
    this.#stepCount = 0;
  }

  /** Writes a whole sequence. The result is as for `writePath`. */
  writeSequence(id: string, path: Path, logProbability: number): Promise<void> | undefined {
    this.beginSequence(id);
    const flushing = this.writePath(path);
    if (flushing) return flushing.then(() => this.endSequence({ logProbability }));
    this.endSequence({ logProbability });
  }

  /** After an error: writes the open segment of the current sequence, which ends at its last decided step. */
  abortSequence(): void {
    if (this.#stepCount > 0) this.endSequence({ incomplete: true });
  }

  async #writeBlocks(path: Path, probabilities?: Float64Array): Promise<void> {
    const width = (probabilities ?? path).length / path.length;
    const blockStepCount = Math.floor(BLOCK_VALUE_COUNT / width) || 1;
    for (let start = 0, end = blockStepCount; start < path.length; start = end, end += blockStepCount)
      await this.writePath(path.subarray(start, end), probabilities?.subarray(start * width, end * width));
  }
}
