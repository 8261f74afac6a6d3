import { deserializeError, type TaskTable } from './messages.js';
import { getMaxWorkerCount } from './system-limits.js';
import { Thread, type WorkerScript } from './thread.js';

/** Workers terminate after this long without a task, so that a pool that is never closed holds no resources. */
export const IDLE_TIMEOUT_MS = 2000;

/** A task's input, and the buffers in it that may be detached. It is created only when a thread is free. */
export type InputFactory<Input> = () => { input: Input; transferList?: ArrayBuffer[] };

interface QueuedTask extends PromiseWithResolvers<unknown> {
  name: string;
  createInput: InputFactory<unknown>;
  signal: AbortSignal;
}

export interface ThreadPoolOptions<Tasks> {
  script: WorkerScript;
  threadCount: number;
  usesWasm: boolean;
  /** The cloneable data from which `script` creates its task table. */
  setup: unknown;
  /** The same table on the calling thread, for tasks that no worker can run. */
  localTasks: Tasks;
  /** Called when the workers have been terminated. */
  onIdle?(): void;
}

/** A first-in, first-out queue of tasks, served by workers that start on demand. */
export class ThreadPool<Tasks extends TaskTable> {
  /** Why no worker could start. */
  failureMessage: string | undefined;
  private readonly threads = new Set<Thread>();
  private readonly idleThreads: Thread[] = [];
  private readonly queue: QueuedTask[] = [];
  /** In a runtime without workers, the last task of each job, by the job's signal. */
  private readonly lastLocalTasks = new WeakMap<AbortSignal, Promise<void>>();
  private consumerCount = 0;
  private maxWorkerCount: number | undefined;
  private isClosed = false;
  /** A failed startup is not retried until the idle timeout. */
  private hasStartupFailed = false;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: ThreadPoolOptions<Tasks>) {}

  /** How many tasks run at once. */
  get concurrency(): number {
    this.maxWorkerCount ??= getMaxWorkerCount(this.options.usesWasm);
    return Math.min(this.options.threadCount, this.maxWorkerCount || 1);
  }

  get hasThreads(): boolean {
    return this.threads.values().some(({ isAlive }) => isAlive);
  }

  /** Posts the task before returning if a worker is idle. Once `signal` aborts, a queued task rejects without running. */
  runTask<Name extends keyof Tasks & string>(
    name: Name,
    createInput: InputFactory<Parameters<Tasks[Name]>[0]>,
    signal: AbortSignal,
  ): Promise<ReturnType<Tasks[Name]>> {
    const task = { name, createInput, signal, ...Promise.withResolvers() };
    if (Thread.isRuntimeSupported()) {
      this.queue.push(task);
      if (this.consumerCount < this.concurrency) void this.consumeQueue();
    } else this.chainLocalTask(task);
    return task.promise as Promise<ReturnType<Tasks[Name]>>;
  }

  /** The signals of all unsettled tasks must have been aborted. */
  async closePool(): Promise<void> {
    this.isClosed = true;
    await this.terminateThreads();
  }

  /** workerd cancels a request that waits for another request's timer, so jobs there must not share a queue. */
  private chainLocalTask(task: QueuedTask): void {
    this.failureMessage = 'No thread can start here: this runtime has no Worker';
    const previousTask = this.lastLocalTasks.get(task.signal) ?? Promise.resolve();
    this.lastLocalTasks.set(
      task.signal,
      previousTask.then(() => this.executeTask(task)).then(task.resolve, task.reject),
    );
  }

  private async consumeQueue(): Promise<void> {
    this.consumerCount++;
    clearTimeout(this.idleTimer);
    let thread = this.idleThreads.pop();
    for (let task = this.queue.shift(); task; task = this.queue.shift()) {
      if (!thread?.isAlive && !task.signal.aborted) thread = await this.startThread();
      await this.executeTask(task, thread).then(task.resolve, task.reject);
    }
    if (thread) this.idleThreads.push(thread);
    if (--this.consumerCount > 0 || this.isClosed) return;
    this.idleTimer = setTimeout(() => this.terminateThreads(), IDLE_TIMEOUT_MS);
    this.idleTimer.unref?.();
  }

  private async executeTask({ name, createInput, signal }: QueuedTask, thread?: Thread): Promise<unknown> {
    signal.throwIfAborted();
    const { input, transferList = [] } = createInput();
    // If the worker stops or the input cannot be cloned, the task runs below, unless its input has been detached.
    const reply = await thread?.sendRequest({ name, input }, transferList).catch((error) => {
      if (transferList.some(({ detached }) => detached)) throw error;
    });
    if (reply && 'error' in reply) throw deserializeError(reply.error);
    if (reply) return reply.result;
    // Yielding to the event loop between tasks lets a signal abort.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    return this.options.localTasks[name](input as never);
  }

  private async startThread(): Promise<Thread | undefined> {
    if (this.hasStartupFailed) return;
    try {
      if (this.maxWorkerCount === 0) throw new Error('the address space limit (ulimit -v) is too low');
      const thread = await Thread.startThread(this.options.script, this.options.setup, this.threads);
      this.failureMessage = undefined;
      return thread;
    } catch (error) {
      this.hasStartupFailed = true;
      if (!this.hasThreads && !this.isClosed)
        this.failureMessage = `No thread can start here: ${(error as Error).message}`;
    }
  }

  private terminateThreads(): Promise<unknown> {
    clearTimeout(this.idleTimer);
    this.hasStartupFailed = false;
    const terminations = Array.from(this.threads, (thread) => thread.terminateWorker('the pool is closed'));
    this.threads.clear();
    this.idleThreads.length = 0;
    this.options.onIdle?.();
    return Promise.all(terminations);
  }
}
