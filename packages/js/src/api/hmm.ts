import type { Path } from '../core/arrays.js';
import { mapSequences } from '../core/errors.js';
import { checkLimit, MAX_TRELLIS_ELEMENTS } from '../core/limits.js';
import { rejectExtraArgument, validateOptions } from '../core/options.js';
import type { Label } from '../core/spec.js';
import type { Sequence } from '../data/sequence.js';
import { type BatchOptions, splitBatch, type Tensor } from '../data/tensor.js';
import type { Observation, Observations } from '../data/types.js';
import {
  type Batch,
  computeBatchLogLikelihoods,
  computeBatchPosteriors,
} from '../inference/forward-backward/batch.js';
import type { ModelRuntime } from '../inference/runtime.js';
import type { ConcatenatedPaths } from '../inference/viterbi/decoder.js';
import { findBestPaths } from '../inference/viterbi/n-best.js';
import { scorePath } from '../inference/viterbi/score-path.js';
import { readSequence } from '../model/read-sequence.js';
import { Decoding, StatePath } from './decoding.js';
import { type FilterOptions, HmmFilter } from './filter.js';
import { HmmStream, type StreamOptions } from './stream.js';

/** A validated and compiled model. All its methods are synchronous, and it holds no resource that must be released. */
export class Hmm<State extends Label = Label, Step = Observation> {
  /** The labels that a path's indices refer to. */
  readonly states: readonly State[];
  /** The labels that `{ indices }` refer to, if the model emits symbols. */
  readonly symbols: readonly Label[] | undefined;
  /** The number of values in one observation: 1 for symbols. */
  readonly dimensions: number;
  /** @internal The number of states that the algorithms run on. Durations make it exceed `states.length`. */
  readonly trellisStateCount: number;
  readonly #runtime: ModelRuntime;

  /** @internal */
  constructor(runtime: ModelRuntime) {
    const { states, emission } = runtime.model;
    this.#runtime = runtime;
    this.states = states.list as readonly State[];
    this.symbols = emission.symbols?.list;
    this.dimensions = emission.dimensions;
    this.trellisStateCount = runtime.model.trellisStateCount;
  }

  /** The engine that runs all but the smallest jobs. */
  get engine(): 'wasm' | 'pure' {
    return this.#runtime.decoders.leaseValue(({ engine }) => engine.name);
  }

  /** Why `engine: 'auto'` does not use WebAssembly. */
  get fallbackReason(): string | undefined {
    return this.#runtime.decoders.leaseValue(({ engine }) => engine.fallbackReason);
  }

  /**
   * The path that maximizes P(path, observations), by the Viterbi algorithm. Of states whose scores are equal as
   * computed, the lowest index wins.
   * @param observations One sequence: a symbol, a number or a row of `dimensions` numbers for each step.
   * @param index Not used. It lets `Array.map` call this method.
   * @throws {ObservationError} For a step that the model cannot read.
   * @throws {ImpossibleSequenceError} If every path has probability zero.
   * @example
   * const best = hmm.decode(['walk', 'shop', 'clean']);
   * best.labels(); // ['Sunny', 'Rainy', 'Rainy']
   */
  decode(observations: Observations<Step>, index?: number): Decoding<State> {
    rejectExtraArgument('decode', index, 'For several sequences, use decodeBatch.');
    const sequence = this.#readSequence(observations);
    return new Decoding(
      this.#runtime.decoders.leaseValue((decoder) => decoder.decodeSequence(sequence)),
      this.states,
    );
  }

  /**
   * `decode` for each sequence, in order.
   * @param sequences An iterable of sequences, or a tensor of [batch, steps, width].
   * @param options For a padded tensor, the `lengths` of its sequences.
   * @throws The same errors as `decode`, with the index of the sequence in the error's `sequence`.
   * @example
   * hmm.decodeBatch(sentences).map((best) => best.labels());
   */
  decodeBatch(
    sequences: Iterable<Observations<Step>> | Tensor,
    options: BatchOptions = {},
  ): Decoding<State>[] {
    validateOptions('decodeBatch', options, { lengths: 'object' });
    return mapSequences(splitBatch(sequences, options), (observations) =>
      this.decode(observations as Observations<Step>),
    );
  }

  /** @internal Like `decodeBatch`, but with all paths in one array, which saves an allocation for each sequence. */
  decodeConcatenated(sequences: Iterable<Observations<Step>>): ConcatenatedPaths {
    const batch = mapSequences(sequences, (observations) => this.#readSequence(observations));
    return this.#runtime.decoders.leaseValue((decoder) => decoder.decodeConcatenated(batch));
  }

  /**
   * The Viterbi table, for teaching and debugging: `[t][state]` is the log probability of the best path that is in
   * `state` at step `t`, without `end`.
   * @throws The same errors as `decode`, and a {@link LimitError} above 2²² steps × states.
   */
  trellis(observations: Observations<Step>, index?: number): number[][] {
    rejectExtraArgument('trellis', index);
    const sequence = this.#readSequence(observations);
    checkLimit('trellis: stepCount × stateCount', sequence.end * this.states.length, MAX_TRELLIS_ELEMENTS);
    const { stateMap } = this.#runtime.model;
    const rows: number[][] = [];
    this.#runtime.decoders.leaseValue((decoder) =>
      decoder.forEachStep(sequence, ({ scores, offset, intervalOffset }) => {
        rows.push(
          Array.from(stateMap?.findMaxScores(scores) ?? scores, (score) => offset + intervalOffset + score),
        );
      }),
    );
    return rows;
  }

  /**
   * Starts decoding a sequence that arrives in chunks.
   * @example
   * const stream = hmm.stream();
   * for await (const chunk of source) use(stream.push(chunk));
   * use(stream.end().path);
   */
  stream(options: StreamOptions = {}): HmmStream<State, Step> {
    return new HmmStream(this.#runtime, options);
  }

  /**
   * Starts filtering: each state's probability given the observations so far. Unlike `posteriors`, it never looks ahead.
   * @example
   * const filter = hmm.filter();
   * const [calm, stormy] = filter.push([todaysReturn]);
   */
  filter(options: FilterOptions = {}): HmmFilter<State, Step> {
    return new HmmFilter(this.#runtime, options);
  }

  /**
   * The most likely paths, best first. The first is `decode`'s.
   * @param k The number of paths to find. If fewer have non-zero probability, all of those are returned.
   * @throws The same errors as `decode`, and a {@link LimitError} above 2²⁸ steps × states.
   * @example
   * const [best, second] = hmm.nBest(observations, 2);
   */
  nBest(observations: Observations<Step>, k: number, extra?: never): Decoding<State>[] {
    rejectExtraArgument('nBest', extra);
    const sequence = this.#readSequence(observations);
    const paths = this.#runtime.decoders.leaseValue((decoder) => findBestPaths(decoder, sequence, k));
    return paths.map((scoredPath) => new Decoding(scoredPath, this.states));
  }

  /**
   * log P(observations), summed over all paths by the forward algorithm.
   * @throws The same errors as `decode`.
   * @example
   * const logOdds = hmm.logLikelihood(observations) - other.logLikelihood(observations);
   */
  logLikelihood(observations: Observations<Step>, index?: number): number {
    rejectExtraArgument('logLikelihood', index);
    const sequence = this.#readSequence(observations);
    return this.#runtime.forwardBackwards.leaseValue((forwardBackward) =>
      forwardBackward.computeLogLikelihood(sequence),
    );
  }

  /**
   * P(state at step t | all observations), by forward–backward. It looks ahead; `filter` does not.
   * @returns Steps × states, row-major.
   * @throws The same errors as `decode`, and a {@link LimitError} above 2²⁸ steps × states.
   * @example
   * hmm.posteriors(observations)[step * hmm.states.length + state];
   */
  posteriors(observations: Observations<Step>, index?: number): Float64Array {
    rejectExtraArgument('posteriors', index);
    const sequence = this.#readSequence(observations);
    return this.#runtime.forwardBackwards.leaseValue((forwardBackward) =>
      forwardBackward.computePosteriors(sequence),
    );
  }

  /**
   * `logLikelihood` for each sequence, in order, with the same bits. For short sequences it is faster than separate calls.
   * @param sequences An iterable of sequences, or a tensor of [batch, steps, width].
   * @param options For a padded tensor, the `lengths` of its sequences.
   * @returns One natural log for each sequence.
   * @throws The same errors as `decodeBatch`.
   * @example
   * const scores = hmm.computeBatchLogLikelihoods(reads);
   */
  computeBatchLogLikelihoods(
    sequences: Iterable<Observations<Step>> | Tensor,
    options: BatchOptions = {},
  ): Float64Array {
    return computeBatchLogLikelihoods(
      this.#runtime.forwardBackwards,
      this.#readBatch('computeBatchLogLikelihoods', sequences, options),
    );
  }

  /**
   * `posteriors` for each sequence, in order, with the same bits. For short sequences it is faster than separate calls.
   * @param sequences An iterable of sequences, or a tensor of [batch, steps, width].
   * @param options For a padded tensor, the `lengths` of its sequences.
   * @returns For each sequence, stepCount × stateCount probabilities, row-major. Several may be views of one buffer.
   * @throws The same errors as `posteriors`, with the index of the sequence in the error's `sequence`.
   * @example
   * hmm.computeBatchPosteriors(sentences)[sentence][step * hmm.states.length + state];
   */
  computeBatchPosteriors(
    sequences: Iterable<Observations<Step>> | Tensor,
    options: BatchOptions = {},
  ): Float64Array[] {
    return computeBatchPosteriors(
      this.#runtime.forwardBackwards,
      this.#readBatch('computeBatchPosteriors', sequences, options),
    );
  }

  /**
   * Each step's most probable state, given all the observations. This maximizes the expected number of correct
   * steps, but unlike the path of `decode`, it may contain a transition that has probability zero.
   * @throws The same errors as `posteriors`.
   * @example
   * hmm.posteriorPath(observations).segments();
   */
  posteriorPath(observations: Observations<Step>, index?: number): StatePath<State> {
    rejectExtraArgument('posteriorPath', index);
    const sequence = this.#readSequence(observations);
    return new StatePath(
      this.#runtime.forwardBackwards.leaseValue((forwardBackward) =>
        forwardBackward.findMostProbableStates(sequence),
      ),
      this.states,
    );
  }

  /**
   * log P(path, observations), which is -Infinity if the model forbids the path.
   * @param path One state for each step: a typed array of indices, or a plain array of labels.
   * @throws {RangeError} If the path does not have one of the model's states for each step.
   * @example
   * hmm.scorePath(['walk', 'shop'], ['Sunny', 'Rainy']);
   */
  scorePath(observations: Observations<Step>, path: Path | readonly State[], extra?: never): number {
    rejectExtraArgument('scorePath', extra);
    return scorePath(this.#runtime.model, this.#readSequence(observations), path);
  }

  #readBatch(
    methodName: string,
    sequences: Iterable<unknown> | Tensor,
    options: BatchOptions,
  ): Batch<unknown> {
    validateOptions(methodName, options, { lengths: 'object' });
    return {
      items: splitBatch(sequences, options),
      readSequence: (observations) => this.#readSequence(observations),
    };
  }

  #readSequence(observations: unknown): Sequence {
    return readSequence(this.#runtime.model, observations);
  }
}
