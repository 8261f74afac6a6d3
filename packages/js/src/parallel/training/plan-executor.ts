import { sumValues } from '../../core/arrays.js';
import type { TrainingContext } from '../../training/context.js';
import { type Plan, type Schedule, TIME_SLICE_MS } from '../../training/plan.js';
import { createTrainingTasks, type TrainingTasks } from '../../training/tasks.js';
import { ThreadPool } from '../thread-pool.js';
import { type Outcome, PlanQueue, type QueuedCall } from './plan-queue.js';
import { createSetup } from './setup.js';

declare const TRAINING_WORKER_SOURCE: string;

/** Starting workers and optimizing their code delays a job by about half of this. */
const MIN_WORKER_JOB_MS = 400;
/** Messages cost more than threads gain unless a task's mean time, multiplied by the thread count, reaches this. */
const MIN_CONCURRENT_TASK_MS = 6;
/** Typical values: an iteration's time for each step and state, and a job's iterations for each initialization. */
const NODE_TIME_MS = 6e-6;
const RESTART_ITERATIONS = 20;

/** Runs one training plan: on the calling thread while the job may be too short to gain, and otherwise on workers. */
export class PlanExecutor implements Schedule {
  readonly timeSliceMs = TIME_SLICE_MS;
  private readonly queue = new PlanQueue();
  private readonly localTasks: TrainingTasks;
  private threadPool: ThreadPool<TrainingTasks> | undefined;
  private localTimeMs = 0;
  private localTaskCount = 0;
  private resumeLoop = (): void => {};

  constructor(
    private readonly context: TrainingContext,
    private readonly threadCount: number,
    private readonly signal: AbortSignal,
  ) {
    this.localTasks = createTrainingTasks(context);
  }

  countAvailableThreads(): number {
    return this.queue.countAvailableThreads(this.getUsablePool()?.concurrency ?? 1);
  }

  async executePlan<Result>(plan: Plan<Result>): Promise<Result> {
    const { queue, signal } = this;
    signal.addEventListener('abort', () => this.resumeLoop(), { once: true });
    if (estimateTimeMs(this.context) >= MIN_WORKER_JOB_MS) this.createThreadPool();
    queue.startPlan(plan);
    while (!queue.outcome && !signal.aborted) {
      if (this.shouldOffload()) this.createThreadPool();
      const threadPool = this.getUsablePool();
      await new Promise<void>((resolve) => {
        this.resumeLoop = resolve;
        if (threadPool) this.dispatchCalls(threadPool);
        else this.runTimeSlice();
      });
    }
    signal.throwIfAborted();
    const outcome = queue.outcome as Outcome;
    if ('error' in outcome) throw outcome.error;
    return outcome.result as Result;
  }

  /** Terminates the workers. The signal must have been aborted. */
  async closeExecutor(): Promise<void> {
    await this.threadPool?.closePool();
  }

  private shouldOffload(): boolean {
    const { localTimeMs, localTaskCount, threadCount } = this;
    return (
      localTimeMs >= MIN_WORKER_JOB_MS &&
      (localTimeMs / localTaskCount) * threadCount >= MIN_CONCURRENT_TASK_MS
    );
  }

  private createThreadPool(): void {
    const { context, threadCount, localTasks } = this;
    this.threadPool ??= new ThreadPool({
      script: {
        getSource: () => TRAINING_WORKER_SOURCE,
        getUrl: () => new URL('./training-worker.js', import.meta.url),
      },
      threadCount,
      usesWasm: context.options.engine !== 'pure',
      setup: createSetup(context),
      localTasks,
    });
  }

  private getUsablePool(): ThreadPool<TrainingTasks> | undefined {
    return this.threadPool?.failureMessage ? undefined : this.threadPool;
  }

  private dispatchCalls(threadPool: ThreadPool<TrainingTasks>): void {
    for (;;) {
      const call = this.queue.takeCall(threadPool.concurrency);
      if (!call) return;
      const settleCall = (outcome: Outcome): void => {
        if (!this.signal.aborted) call.reportOutcome(outcome);
        this.resumeLoop();
      };
      threadPool
        .runTask(call.name, () => ({ input: call.input as never }), this.signal)
        .then(
          (result) => settleCall({ result }),
          (error) => settleCall({ error }),
        );
    }
  }

  /** Runs tasks on the calling thread, and then yields to its event loop. */
  private runTimeSlice(): void {
    const { queue } = this;
    const startTime = performance.now();
    while (!this.signal.aborted && performance.now() - startTime < this.timeSliceMs) {
      const call = queue.takeCall(Infinity);
      if (!call) break;
      call.reportOutcome(this.runLocalTask(call));
      this.localTaskCount++;
    }
    this.localTimeMs += performance.now() - startTime;
    if (queue.outcome) this.resumeLoop();
    else setTimeout(this.resumeLoop);
  }

  private runLocalTask({ name, input }: QueuedCall): Outcome {
    try {
      return { result: this.localTasks[name](input as never) };
    } catch (error) {
      return { error };
    }
  }
}

/** The job's time on one thread. */
function estimateTimeMs({ eStep, candidates, options, restarts, maxIterations }: TrainingContext): number {
  const iterationCount =
    (options.model?.emission ? 1 : restarts) * Math.min(maxIterations + 1, RESTART_ITERATIONS);
  return (
    NODE_TIME_MS * eStep.data.stepCount * sumValues(candidates.map(({ count }) => count)) * iterationCount
  );
}
