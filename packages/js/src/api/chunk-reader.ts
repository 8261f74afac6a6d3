import { createTypeError, ObservationError } from '../core/errors.js';
import type { Sequence } from '../data/sequence.js';
import { getPreviousTime } from '../data/step-inputs.js';
import type { Model } from '../model/compile.js';
import { readSequence } from '../model/read-sequence.js';

/** Reads the chunks of one sequence. A chunk of text may end within a surrogate pair. */
export class ChunkReader {
  private isLocked = false;

  constructor(
    private readonly model: Model,
    /** The high surrogate that ended the previous chunk, if any. */
    public pendingSurrogate = '',
    /** The time of the last step, if the model reads times. */
    public previousTime?: number,
  ) {}

  /** Pushes the chunk's complete steps to `consumer`. If that throws, the reader is unchanged. */
  readChunk<Result>(
    chunk: unknown,
    position: number,
    consumer: { pushChunk(steps: Sequence): Result },
  ): Result {
    this.assertUnlocked();
    let input = chunk;
    let highSurrogate = '';
    if (typeof chunk === 'string') {
      const text = this.pendingSurrogate + chunk;
      if ((text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800) highSurrogate = text.slice(-1);
      input = highSurrogate ? text.slice(0, -1) : text;
    } else this.assertCompleteCharacter(position);
    this.isLocked = true;
    try {
      const sequence = readSequence(this.model, input, position, this.previousTime);
      const result = consumer.pushChunk(sequence);
      if (sequence.inputs) this.previousTime = getPreviousTime(sequence.inputs, sequence.end);
      this.pendingSurrogate = highSurrogate;
      return result;
    } finally {
      this.isLocked = false;
    }
  }

  assertUnlocked(): void {
    if (this.isLocked)
      throw createTypeError(
        'the stream or filter is locked: a getter or Proxy in a chunk called it during its own push',
      );
  }

  assertCompleteCharacter(position: number): void {
    if (this.pendingSurrogate)
      throw new ObservationError('the text ends in the middle of a surrogate pair', position);
  }
}
