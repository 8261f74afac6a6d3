import { getNodeWorkerThreads, type Reply, type Request } from './messages.js';

export interface WorkerScript {
  /** The bundled text. Embedding it means that no bundler has to find a file, and no origin to serve it. */
  getSource(): string;
  /** The same script as a file. Bundlers copy it if this is exactly `new URL('./name.js', import.meta.url)`. */
  getUrl(): URL;
}

/** One worker, in Node or in a browser, which replies to one request at a time. */
export class Thread {
  isAlive = true;
  private readonly worker: {
    postMessage(message: unknown, transferList: ArrayBuffer[]): void;
    terminate(): unknown;
    ref?(): void;
    unref?(): void;
  };
  private pendingReply: PromiseWithResolvers<Reply> | undefined;

  static isRuntimeSupported(): boolean {
    return Boolean(getNodeWorkerThreads() ?? globalThis.Worker);
  }

  /**
   * Resolves once the worker has processed `setup`. A page whose policy forbids `blob:` scripts loads the file.
   * @param threads Receives the thread at once, so that its owner can terminate it during the setup, and then remove it.
   */
  static async startThread(
    { getSource, getUrl }: WorkerScript,
    setup: unknown,
    threads: Set<Thread>,
  ): Promise<Thread> {
    let thread: Thread | undefined;
    const startWorker = (script: string): Promise<Thread> => {
      thread = new Thread(script);
      threads.add(thread);
      return thread.sendSetup(setup);
    };
    if (getNodeWorkerThreads()) return startWorker(getSource());
    const url = URL.createObjectURL(new Blob([getSource()], { type: 'text/javascript' }));
    try {
      return await startWorker(url);
    } catch (error) {
      if (thread && !threads.has(thread)) throw error;
      return startWorker(getUrl().href);
    } finally {
      URL.revokeObjectURL(url);
    }
  }

  /** @param script The source text in Node, and its URL in a browser. */
  private constructor(script: string) {
    const workerThreads = getNodeWorkerThreads();
    const handleReply = (reply: Reply): void => this.pendingReply?.resolve(reply);
    if (workerThreads) {
      this.worker = new workerThreads.Worker(script, { eval: true, execArgv: [] })
        .on('message', handleReply)
        .on('error', ({ message }: Error) => this.terminateWorker(message))
        .on('exit', () => this.terminateWorker('it exited'));
    } else {
      this.worker = Object.assign(new Worker(script), {
        onmessage: ({ data }: MessageEvent<Reply>) => handleReply(data),
        onerror: ({ message }: ErrorEvent) => this.terminateWorker(message ?? 'its script failed to load'),
      });
    }
  }

  /** Rejects if the request cannot be cloned or the worker stops. Keeps Node alive only until the reply. */
  async sendRequest(request: Request, transferList: ArrayBuffer[]): Promise<Reply> {
    this.worker.postMessage(request, transferList);
    this.worker.ref?.();
    this.pendingReply = Promise.withResolvers();
    const reply = await this.pendingReply.promise;
    if (this.isAlive) this.worker.unref?.();
    return reply;
  }

  terminateWorker(reason: string): unknown {
    this.isAlive = false;
    this.pendingReply?.reject(new Error(`A worker thread stopped: ${reason}`));
    // Node would otherwise exit before the returned promise settles.
    this.worker.ref?.();
    return this.worker.terminate();
  }

  private async sendSetup(setup: unknown): Promise<Thread> {
    try {
      const reply = await this.sendRequest({ setup }, []);
      if ('error' in reply) throw new Error(reply.error.message);
      return this;
    } catch (error) {
      this.terminateWorker('its setup failed');
      throw error;
    }
  }
}
