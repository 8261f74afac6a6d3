// A stream stores a backpointer for each state at each pending step, which is too much if the survivor paths never
// merge, as in a left-to-right model. The observations are much smaller. With them and a checkpoint of the scores, the
// rest of the sequence can be decoded as a whole, to the same bits, in memory that does not grow with the state count.

import { LimitError } from '../../core/errors.js';
import type { Hmm, HmmStream } from '../../index.js';
import type { ScoredPath } from '../../inference/viterbi/decoder.js';
import type { FileChunk } from '../../io/formats/chunk.js';
import { joinSequence } from '../../io/workflows/sequences.js';
import { createSequenceError } from '../errors.js';
import { estimateChunkBytes } from './chunk-decoder.js';

const MAX_BUFFERED_BYTES = 2 ** 29;
const MIN_CHECKPOINT_INTERVAL = 4096;

/** The chunks from one checkpoint up to the next. */
interface Interval {
  startPosition: number;
  decodeRemainder: ReturnType<HmmStream['createCheckpoint']>;
  chunks: FileChunk[];
  byteCount: number;
}

/** The observations of one stream's pending steps. */
export class ReplayBuffer {
  readonly #intervals: Interval[] = [];
  #byteCount = 0;

  constructor(private readonly hmm: Hmm) {}

  /** Records `chunk`, which is about to be pushed to `stream`, and discards what the stream has finalized. */
  recordChunk(chunk: FileChunk, stream: HmmStream): void {
    const intervals = this.#intervals;
    const { position, pending } = stream;
    if (position - (intervals.at(-1)?.startPosition ?? -Infinity) >= MIN_CHECKPOINT_INTERVAL)
      intervals.push({
        startPosition: position,
        decodeRemainder: stream.createCheckpoint(),
        chunks: [],
        byteCount: 0,
      });
    this.#appendChunk(chunk);
    while (
      intervals.length > 1 &&
      (intervals[1].startPosition <= position - pending || this.#byteCount > MAX_BUFFERED_BYTES)
    )
      this.#byteCount -= (intervals.shift() as Interval).byteCount;
  }

  /** Whether all steps from `position` on are buffered. */
  hasStepsFrom(position: number): boolean {
    return this.#intervals[0]?.startPosition <= position;
  }

  /** Adds a chunk after the stream has been abandoned. */
  bufferChunk(chunk: FileChunk): void {
    this.#appendChunk(chunk);
    if (this.#byteCount > MAX_BUFFERED_BYTES)
      throw createSequenceError(
        new LimitError(
          `the survivor paths do not merge, and the undecided observations exceed the limit of ${MAX_BUFFERED_BYTES} bytes`,
          { remedy: { option: 'maxLag', action: 'set', condition: 'To bound the delay' } },
        ),
        [chunk],
      );
  }

  /** The best path from `position` to the end of the buffered steps, and the whole sequence's log probability. */
  decodeFrom(position: number): ScoredPath {
    const [{ startPosition, decodeRemainder }] = this.#intervals;
    const chunks = this.#intervals.flatMap((interval) => interval.chunks);
    try {
      const { path, logProbability } = decodeRemainder(joinSequence(chunks, this.hmm.symbols));
      return { path: path.subarray(position - startPosition), logProbability };
    } catch (error) {
      throw createSequenceError(error, chunks, startPosition);
    }
  }

  #appendChunk(chunk: FileChunk): void {
    const interval = this.#intervals.at(-1) as Interval;
    const byteCount = estimateChunkBytes(chunk);
    interval.chunks.push(chunk);
    interval.byteCount += byteCount;
    this.#byteCount += byteCount;
  }
}
