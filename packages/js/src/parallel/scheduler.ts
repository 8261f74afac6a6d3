import { countSteps, type InputSequence } from '../data/sequence.js';
import type { ModelRuntime } from '../inference/runtime.js';
import { estimateJob, type JobEstimate, MIN_STARTUP_JOB_NS, type Operation } from './cost-model.js';
import type { Job } from './job.js';
import { SnapshotAllocator } from './snapshot.js';
import { createInferenceTasks, type InferenceSetup, type InferenceTasks } from './tasks.js';
import { IDLE_TIMEOUT_MS, ThreadPool } from './thread-pool.js';

declare const WORKER_SOURCE: string;

export interface JobOptions {
  /** Aborting rejects the job with the signal's reason. The pool remains usable. */
  signal?: AbortSignal;
  /** Called as the job advances. `done` and `total` count steps. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** @internal The two ways to compute one result. Both read all observations before they return, and `runInTasks` is `async`. */
export interface JobPlan<Result> {
  operation: Operation;
  runLocally(): Result;
  runInTasks(job: Job): Promise<Result>;
}

/** @internal Runs each of a pool's jobs on the calling thread or on workers, whichever is estimated to be faster. */
export class JobScheduler {
  private readonly threadPool: ThreadPool<InferenceTasks>;
  private readonly jobControllers = new Set<AbortController>();
  private isClosed = false;
  private readonly freeBuffers: SharedArrayBuffer[] = [];
  private readonly usesWasm: boolean;
  /** The estimated time of the jobs that workers could have run, since the pool was last idle. */
  private recentWorkNs = 0;
  private lastJobTimestamp = 0;

  constructor(
    private readonly runtime: ModelRuntime,
    threadCount: number,
    setup: InferenceSetup,
  ) {
    this.usesWasm = setup.options.engine !== 'pure';
    this.threadPool = new ThreadPool({
      script: { getSource: () => WORKER_SOURCE, getUrl: () => new URL('./worker.js', import.meta.url) },
      threadCount,
      usesWasm: this.usesWasm,
      setup,
      localTasks: createInferenceTasks(runtime),
      onIdle: () => this.freeBuffers.splice(0),
    });
  }

  get fallbackReason(): string | undefined {
    return this.threadPool.failureMessage;
  }

  async runJob<Result>(
    sequences: InputSequence[],
    options: JobOptions,
    plan: JobPlan<Result>,
  ): Promise<Result> {
    if (this.isClosed) throw createClosedError();
    options.signal?.throwIfAborted();
    const total = countSteps(sequences);
    const estimate = estimateJob(this.runtime.model, this.usesWasm, plan.operation, sequences);
    if (estimate.shouldOffload && this.amortizeStartup(estimate))
      return this.offloadJob(total, estimate, options, plan);
    const result = plan.runLocally();
    options.onProgress?.({ done: total, total });
    return result;
  }

  closeScheduler(): Promise<void> {
    this.isClosed = true;
    for (const controller of this.jobControllers) controller.abort(createClosedError());
    return this.threadPool.closePool();
  }

  /** Adds the job to the recent work. Returns whether workers are running, or that work justifies starting them. */
  private amortizeStartup({ nanoseconds }: JobEstimate): boolean {
    const timestamp = performance.now();
    if (timestamp - this.lastJobTimestamp > IDLE_TIMEOUT_MS) this.recentWorkNs = 0;
    this.lastJobTimestamp = timestamp;
    this.recentWorkNs += nanoseconds;
    return this.threadPool.hasThreads || this.recentWorkNs >= MIN_STARTUP_JOB_NS;
  }

  /** Rejects as soon as the caller's signal aborts or the pool closes. */
  private async offloadJob<Result>(
    total: number,
    { minTaskSteps, maxTaskSteps }: JobEstimate,
    { signal: callerSignal, onProgress }: JobOptions,
    plan: JobPlan<Result>,
  ): Promise<Result> {
    const { threadPool } = this;
    const jobController = new AbortController();
    const signal = AbortSignal.any([jobController.signal, ...(callerSignal ? [callerSignal] : [])]);
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    const allocator = new SnapshotAllocator(this.freeBuffers);
    let done = 0;
    this.jobControllers.add(jobController);
    try {
      plan
        .runInTasks({
          context: this.runtime.decoders.leaseValue(({ context }) => context),
          allocator,
          threadCount: threadPool.concurrency,
          minTaskSteps,
          maxTaskSteps,
          runTask: (name, createInput) => threadPool.runTask(name, createInput, signal),
          reportProgress(stepCount) {
            signal.throwIfAborted();
            done += stepCount;
            onProgress?.({ done, total });
          },
        })
        .then(resolve, reject);
      return await promise;
    } finally {
      // After an error, this cancels the tasks that are still queued.
      jobController.abort();
      this.jobControllers.delete(jobController);
      allocator.releaseBuffers();
    }
  }
}

function createClosedError(): Error {
  return Object.assign(new Error('The pool is closed'), { code: 'POOL_CLOSED' });
}
