import { createPath, type Path } from '../core/arrays.js';
import { createOptionError, createTypeError, ModelError } from '../core/errors.js';
import { checkCount, STREAM_MEMORY_BYTES } from '../core/limits.js';
import { rejectExtraArgument, validateOptions } from '../core/options.js';
import type { Label } from '../core/spec.js';
import type { Observation, Observations } from '../data/types.js';
import { OnlineViterbi } from '../inference/online/online-viterbi.js';
import { deserializeBackpointers, serializeBackpointers } from '../inference/online/serialization.js';
import type { ModelRuntime } from '../inference/runtime.js';
import type { ScoredPath } from '../inference/viterbi/decoder.js';
import { ChunkReader } from './chunk-reader.js';
import {
  createCorruptSnapshotError,
  parseLogVector,
  parseSnapshot,
  type Saved,
  serializeLogVector,
  serializeSnapshot,
} from './saved.js';

export interface StreamOptions {
  /** The maximum number of pending steps. Beyond it, a decision is forced, so the path may not be the most likely one. */
  maxLag?: number;
  /** The maximum number of bytes for pending steps. The default is 256 MiB. */
  memoryLimit?: number;
  /** The result of `save()` on a stream of the same model, to resume from. It supplies `maxLag`, and the default `memoryLimit`. */
  from?: Saved;
}

/** Decodes one sequence as it arrives. Without `maxLag`, the paths that it returns concatenate to exactly the path of `decode`. */
export class HmmStream<State extends Label = Label, Step = Observation> {
  /** The labels that a path's indices refer to. */
  readonly states: readonly State[];
  readonly #runtime: ModelRuntime;
  readonly #online: OnlineViterbi;
  readonly #reader: ChunkReader;
  #logProbability: number | undefined;

  /** @internal */
  constructor(runtime: ModelRuntime, options: StreamOptions) {
    const { model, onlineScratches } = runtime;
    const { from } = validateOptions('stream', options, {
      maxLag: 'number',
      memoryLimit: 'number',
      from: 'object',
    });
    const saved = from === undefined ? undefined : parseSnapshot('stream', model, from);
    const savedMaxLag = (saved?.maxLag ?? Infinity) as number;
    const {
      maxLag = savedMaxLag,
      memoryLimit = saved ? ((saved.memoryLimit ?? Infinity) as number) : STREAM_MEMORY_BYTES,
    } = options;
    checkCount('maxLag', maxLag, 0);
    // A decision that is forced at the newest step would discard every path on which the run ends there.
    if (maxLag === 0 && model.stateMap?.hasDuplicateExits)
      throw new ModelError('a duration type requires a maximum lag of at least 1; received 0', ['duration'], {
        remedy: { option: 'maxLag', action: 'increase' },
      });
    checkCount('memoryLimit', memoryLimit, 1);
    if (saved && maxLag !== savedMaxLag)
      throw createOptionError('maxLag', `${savedMaxLag}, as in the saved stream`, maxLag);
    this.states = model.states.list as readonly State[];
    this.#runtime = runtime;
    this.#online = new OnlineViterbi(onlineScratches, maxLag, memoryLimit);
    this.#reader = new ChunkReader(model, saved?.halfCharacter as string, saved?.time as number);
    if (!saved) return;
    this.#online.pass.restoreCheckpoint({
      position: saved.position as number,
      offset: saved.offset as number,
      intervalOffset: saved.intervalOffset as number,
      scores: parseLogVector(saved.scores),
    });
    this.#online.forcedCount = saved.forced as number;
    if (
      !deserializeBackpointers(
        this.#online,
        model.transitions,
        saved.pending as number,
        saved.moves as number[],
      )
    )
      throw createCorruptSnapshotError('stream');
  }

  /** The number of steps accepted so far. */
  get position(): number {
    return this.#online.pass.position;
  }

  /** The number of accepted steps whose state is not final yet. */
  get pending(): number {
    return this.#logProbability === undefined ? this.#online.backpointers.length : 0;
  }

  /** The number of decisions that `maxLag` has forced. While it is 0, the output is exact. */
  get forced(): number {
    return this.#online.forcedCount;
  }

  /** The natural log of the joint probability of the whole path and the observations, once the stream has ended. */
  get logProbability(): number | undefined {
    return this.#logProbability;
  }

  /**
   * Processes the next steps. If it throws, the stream is unchanged.
   * @param chunk Any number of observations, in any container that `decode` accepts.
   * @param index Not used. It lets `Array.map` call this method.
   * @returns The state index of each step that has just become final. It may be empty.
   * @throws The same errors as `decode`, and a {@link LimitError} beyond `memoryLimit` or if `maxLag` has caused a dead end.
   */
  push(chunk: Observations<Step>, index?: number): Path {
    rejectExtraArgument('push', index, 'Pass all steps in one array.');
    this.#assertOpen();
    return this.#reader.readChunk(chunk, this.position, this.#online);
  }

  /**
   * The stream's state, as plain data. `hmm.stream({ from })` resumes from it with bit-identical results, in any process, on
   * either engine, and in any later release. The stream itself is not changed.
   * @example
   * writeFileSync('stream.json', JSON.stringify(stream.save()));
   */
  save(): Saved {
    this.#assertOpen();
    const { model } = this.#runtime;
    const { pass, forcedCount, maxLag, memoryLimit } = this.#online;
    const { position, offset, intervalOffset, scores } = pass;
    const serializeLimit = (value: number): number | null => (value < Infinity ? value : null);
    return serializeSnapshot('stream', model, {
      position,
      halfCharacter: this.#reader.pendingSurrogate,
      time: this.#reader.previousTime,
      maxLag: serializeLimit(maxLag),
      memoryLimit: serializeLimit(memoryLimit),
      forced: forcedCount,
      offset,
      intervalOffset,
      scores: serializeLogVector(scores),
      pending: this.pending,
      moves: serializeBackpointers(this.#online, model.transitions),
    });
  }

  /** @internal Returns a function that decodes the rest of the sequence, from the current position, without the stream. */
  createCheckpoint(): (observations: Observations<Step>) => ScoredPath {
    const checkpoint = this.#online.pass.createCheckpoint();
    const { decoders } = this.#runtime;
    const { previousTime } = this.#reader;
    return (observations) =>
      decoders.leaseValue((decoder) => decoder.decodeFromCheckpoint(checkpoint, observations, previousTime));
  }

  /** The state index of each `pending` step on the path that is best so far. Later observations may change them. */
  guess(): Path {
    this.#reader.assertUnlocked();
    return this.pending ? this.#online.traceBestPath() : createPath(this.states.length, 0);
  }

  /**
   * Ends the sequence. If the model's `end` forbids that at this position, it throws and the stream stays open.
   * @returns The state index of each pending step, and the log probability of the whole path.
   */
  end(...chunks: never[]): { path: Path; logProbability: number } {
    if (chunks.length > 0) throw createTypeError('end takes no observations', { hint: 'Push them first.' });
    this.#assertOpen();
    this.#reader.assertCompleteCharacter(this.position);
    const result = this.#online.traceFinalPath();
    this.#logProbability = result.logProbability;
    return result;
  }

  #assertOpen(): void {
    this.#reader.assertUnlocked();
    if (this.#logProbability !== undefined) throw createTypeError('the stream has ended');
  }
}
