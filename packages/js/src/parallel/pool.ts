/// <reference lib="esnext.disposable" preserve="true" />

import { Decoding } from '../api/decoding.js';
import { cloneData } from '../core/clone.js';
import { mapSequences } from '../core/errors.js';
import { type OptionTypes, validateOptions } from '../core/options.js';
import type { Label, PlainSpec } from '../core/spec.js';
import type { InputSequence } from '../data/sequence.js';
import { type BatchOptions, splitBatch, type Tensor } from '../data/tensor.js';
import type { Observation, Observations } from '../data/types.js';
import { computeBatchLogLikelihoods, computeBatchPosteriors } from '../inference/forward-backward/batch.js';
import { ModelRuntime } from '../inference/runtime.js';
import type { ScoredPath } from '../inference/viterbi/decoder.js';
import { ENGINE_OPTIONS, type EngineOptions } from '../kernels/engine.js';
import { compileModel } from '../model/compile.js';
import { readSequence } from '../model/read-sequence.js';
import { decodeInGroups, decodeInPartitions, mapGroups, runBatchTask } from './batch.js';
import { resolveThreadCount, validateSignal } from './options.js';
import { type JobOptions, type JobPlan, JobScheduler } from './scheduler.js';
import { wrapSequences } from './tasks.js';

export interface PoolOptions extends EngineOptions {
  /** The maximum number of worker threads. The default is one for each core. */
  threads?: number;
}

const JOB_OPTIONS: OptionTypes<JobOptions> = { signal: 'object', onProgress: 'function' };

/**
 * Runs a model on several threads, with results that are bit-identical to those of `Hmm`. Each method reads its
 * observations before it returns, so the caller may then modify them.
 */
export class Pool<State extends Label = Label, Step = Observation> {
  /** The labels that a path's indices refer to. */
  readonly states: readonly State[];
  readonly threads: number;
  readonly #runtime: ModelRuntime;
  readonly #scheduler: JobScheduler;

  /** @internal */
  constructor(spec: PlainSpec, poolOptions: PoolOptions) {
    const { engine, wasmModule } = validateOptions('createPool', poolOptions, {
      threads: 'number',
      ...ENGINE_OPTIONS,
    });
    const threads = resolveThreadCount(poolOptions.threads);
    const options = { engine, wasmModule };
    this.#runtime = new ModelRuntime(compileModel(spec), options);
    this.#scheduler = new JobScheduler(this.#runtime, threads, { spec: cloneData(spec), options });
    this.states = this.#runtime.model.states.list as readonly State[];
    this.threads = threads;
  }

  /** Why no thread could start, once a job has needed one. Jobs then run on the calling thread. */
  get fallbackReason(): string | undefined {
    return this.#scheduler.fallbackReason;
  }

  /**
   * Like `Hmm.decode`. A long sequence is partitioned among the threads, and the result is exact.
   * @param observations One sequence, in any container that `Hmm.decode` accepts.
   * @param options Or the index that `Array.map` passes, with `mappedArray`.
   */
  async decode(
    observations: Observations<Step>,
    options: JobOptions | number = {},
    mappedArray?: unknown,
  ): Promise<Decoding<State>> {
    const isMapCallback = typeof options === 'number' && Array.isArray(mappedArray);
    const jobOptions = isMapCallback ? {} : validateJobOptions('decode', options as JobOptions, JOB_OPTIONS);
    const sequence = readSequence(this.#runtime.model, observations);
    const result = await this.#scheduler.runJob([sequence], jobOptions, {
      operation: 'decode',
      runLocally: () => this.#runtime.decoders.leaseValue((decoder) => decoder.decodeSequence(sequence)),
      runInTasks: (job) => decodeInPartitions(job, sequence),
    });
    return new Decoding(result, this.states);
  }

  /**
   * Like `Hmm.decodeBatch`.
   * @param sequences An iterable of sequences, or a tensor of [batch, steps, width].
   * @returns One result for each sequence, in order.
   */
  decodeBatch(
    sequences: Iterable<Observations<Step>> | Tensor,
    options: JobOptions & BatchOptions = {},
  ): Promise<Decoding<State>[]> {
    const createDecoding = (result: ScoredPath): Decoding<State> => new Decoding(result, this.states);
    return this.#runBatch('decodeBatch', sequences, options, (batch) => ({
      operation: 'decode',
      runLocally: () =>
        this.#runtime.decoders.leaseValue((decoder) =>
          mapSequences(batch, (sequence) => createDecoding(decoder.decodeSequence(sequence))),
        ),
      runInTasks: async (job) => (await decodeInGroups(job, batch)).map(createDecoding),
    }));
  }

  /**
   * Like `Hmm.computeBatchLogLikelihoods`. Each sequence runs on one thread.
   * @param sequences An iterable of sequences, or a tensor of [batch, steps, width].
   * @returns One natural log for each sequence, in order.
   */
  computeBatchLogLikelihoods(
    sequences: Iterable<Observations<Step>> | Tensor,
    options: JobOptions & BatchOptions = {},
  ): Promise<Float64Array> {
    const name = 'computeBatchLogLikelihoods';
    return this.#runBatch(name, sequences, options, (batch) => ({
      operation: 'logLikelihood',
      runLocally: () => computeBatchLogLikelihoods(this.#runtime.forwardBackwards, wrapSequences(batch)),
      runInTasks: async (job) =>
        new Float64Array(
          await mapGroups(job, batch, async (group) => (await runBatchTask(job, name, group)).results),
        ),
    }));
  }

  /**
   * Like `Hmm.computeBatchPosteriors`. Each sequence runs on one thread.
   * @param sequences An iterable of sequences, or a tensor of [batch, steps, width].
   * @returns For each sequence, stepCount × stateCount probabilities, row-major. Several may be views of one buffer.
   */
  computeBatchPosteriors(
    sequences: Iterable<Observations<Step>> | Tensor,
    options: JobOptions & BatchOptions = {},
  ): Promise<Float64Array[]> {
    const name = 'computeBatchPosteriors';
    return this.#runBatch(name, sequences, options, (batch) => ({
      operation: 'posteriors',
      runLocally: () => computeBatchPosteriors(this.#runtime.forwardBackwards, wrapSequences(batch)),
      runInTasks: (job) =>
        mapGroups(job, batch, async (group) => (await runBatchTask(job, name, group)).results),
    }));
  }

  /** Terminates the threads, and rejects every unsettled job. An idle pool does not have to be closed. */
  close(): Promise<void> {
    return this.#scheduler.closeScheduler();
  }

  /** Calls `close` at the end of the scope of `await using pool = createPool(spec)`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #runBatch<Result>(
    methodName: string,
    input: Iterable<unknown> | Tensor,
    options: JobOptions & BatchOptions,
    planJob: (sequences: InputSequence[]) => JobPlan<Result>,
  ): Promise<Result> {
    const batch = splitBatch(
      input,
      validateJobOptions(methodName, options, { ...JOB_OPTIONS, lengths: 'object' }),
    );
    const sequences: InputSequence[] = [];
    const runJob = (): Promise<Result> => this.#scheduler.runJob(sequences, options, planJob(sequences));
    try {
      mapSequences(batch, (observations) => {
        const sequence = readSequence(this.#runtime.model, observations);
        // A generator may reuse one buffer for all its sequences.
        sequences.push(Array.isArray(batch) ? sequence : sequence.copySequence());
      });
    } catch (error) {
      // An error in an earlier sequence takes precedence.
      await runJob();
      throw error;
    }
    return runJob();
  }
}

function validateJobOptions<Options extends JobOptions>(
  methodName: string,
  options: Options,
  types: OptionTypes<Options>,
): Options {
  validateSignal(validateOptions(methodName, options, types).signal);
  return options;
}
