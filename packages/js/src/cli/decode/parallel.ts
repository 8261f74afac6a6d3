import type { Hmm } from '../../index.js';
import type { FileChunk } from '../../io/formats/chunk.js';
import { joinSequence } from '../../io/workflows/sequences.js';
import type { Pool } from '../../parallel.js';
import { type ChunkDecoder, estimateChunkBytes } from './chunk-decoder.js';
import type { PathOutput } from './path-output.js';
import { PosteriorDecoder } from './posteriors.js';

const BATCH_BYTES = 2 ** 24;
const MAX_SEQUENCE_BYTES = 2 ** 27;
/** Steps × states. Below it, buffering and sending a sequence takes about as long as decoding it. */
const MIN_OFFLOADED_ELEMENTS = 4096;
/** With fewer states, WebAssembly decodes a symbol in about the time that buffering and sending it takes. */
const MIN_OFFLOADED_SYMBOL_STATES = 5;
/** Bytes of symbols × states. Below it, threads take longer to start than they save. */
const MIN_OFFLOADED_INPUT_ELEMENTS = 1.5e8;

/**
 * Whether threads can be faster than one thread.
 * @param inputBytes The total size of the files, or 0 if it is unknown.
 */
export function isWorthOffloading({ symbols, trellisStateCount, engine }: Hmm, inputBytes: number): boolean {
  if (!symbols || engine === 'pure') return true;
  const elementCount = (inputBytes || Infinity) * trellisStateCount;
  return trellisStateCount >= MIN_OFFLOADED_SYMBOL_STATES && elementCount >= MIN_OFFLOADED_INPUT_ELEMENTS;
}

/**
 * For `--threads`. Buffers whole sequences, and decodes one batch on the pool while the next is read. Whatever the
 * pool cannot take goes to `serialDecoder`, so the output and the errors are those of one thread.
 */
export class ParallelDecoder implements ChunkDecoder {
  #batch: FileChunk[][] = [];
  #batchBytes = 0;
  #sequence: FileChunk[] = [];
  #sequenceBytes = 0;
  /** Whether the current sequence is too long to buffer. */
  #isSerial = false;
  /** The batch on the pool. Once rejected it is never replaced, so nothing after an error is written. */
  #runningBatch: Promise<void> | undefined;

  constructor(
    private readonly hmm: Hmm,
    private readonly output: PathOutput,
    private readonly pool: Pool,
    private readonly serialDecoder: ChunkDecoder,
  ) {}

  async decodeChunks(chunks: FileChunk[]): Promise<void> {
    const serialChunkCount = this.#hasShortSequences(chunks)
      ? chunks.findLastIndex(({ isLast }) => isLast) + 1
      : 0;
    if (serialChunkCount > 0) {
      await this.flushInput();
      await this.serialDecoder.decodeChunks(chunks.slice(0, serialChunkCount));
      this.#resetSequence();
    }
    for (const chunk of chunks.slice(serialChunkCount)) {
      this.#sequence.push(chunk);
      this.#sequenceBytes += estimateChunkBytes(chunk);
      this.#isSerial ||= this.#sequenceBytes > MAX_SEQUENCE_BYTES;
      if (this.#isSerial) await this.flushInput();
      if (!chunk.isLast) continue;
      if (!this.#isSerial) this.#batch.push(this.#sequence);
      this.#batchBytes += this.#sequenceBytes;
      this.#resetSequence();
      if (this.#batchBytes >= BATCH_BYTES) await this.#startBatch();
    }
  }

  async flushInput(): Promise<void> {
    await this.#startBatch();
    await this.#runningBatch;
    await this.serialDecoder.decodeChunks(this.#sequence.splice(0));
  }

  /** Whether the sequences that end in `chunks` are, on average, too short to offload. */
  #hasShortSequences(chunks: FileChunk[]): boolean {
    const sequenceCount = chunks.reduce((count, { isLast }) => count + Number(isLast), 0);
    if (sequenceCount === 0) return false;
    const stepCount = this.#sequence.concat(chunks).reduce((count, chunk) => count + chunk.stepCount, 0);
    return stepCount * this.hmm.trellisStateCount < sequenceCount * MIN_OFFLOADED_ELEMENTS;
  }

  #resetSequence(): void {
    this.#sequence = [];
    this.#sequenceBytes = 0;
    this.#isSerial = false;
  }

  async #startBatch(): Promise<void> {
    const batch = this.#batch;
    this.#batch = [];
    this.#batchBytes = 0;
    await this.#runningBatch;
    if (batch.length === 0) return;
    this.#runningBatch = this.#decodeBatch(batch);
    // A rejection is handled where the batch is next awaited.
    this.#runningBatch.catch(() => {});
  }

  async #decodeBatch(batch: FileChunk[][]): Promise<void> {
    const { hmm, output, pool, serialDecoder } = this;
    const sequences = batch.map((chunks) => joinSequence(chunks, hmm.symbols));
    const decodings = await pool.decodeBatch(sequences).catch(() => undefined);
    if (!decodings) return serialDecoder.decodeChunks(batch.flat());
    for (const [index, decoding] of decodings.entries()) {
      const flushing =
        serialDecoder instanceof PosteriorDecoder
          ? serialDecoder.writeSequence(batch[index], decoding)
          : output.writeSequence(batch[index][0].id, decoding.path, decoding.logProbability);
      if (flushing) await flushing;
    }
    await output.destination.flushText();
  }
}
