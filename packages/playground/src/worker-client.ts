export interface WorkerClientOptions<Reply> {
  createWorker(): Worker;
  isFinalReply(reply: Reply): boolean;
  /** Delivered in place of the remaining replies if the worker fails. */
  errorReplies: Reply[];
}

/**
 * Runs one request at a time on a worker, which is terminated only to cancel a request. An idle worker is reused, because
 * its code is already optimized, and because Chromium can leak a worker that is terminated just after its nested workers.
 */
export class WorkerClient<Request, Reply> {
  #worker: Worker | undefined;
  #isBusy = false;

  constructor(private readonly options: WorkerClientOptions<Reply>) {}

  /** Stops a request that is still running, so that none of its replies arrives. */
  cancelRequest(): void {
    if (!this.#worker || !this.#isBusy) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }

  /** A new request replaces one that is still running. */
  sendRequest(request: Request, onReply: (reply: Reply) => void): void {
    const { createWorker, isFinalReply, errorReplies } = this.options;
    this.cancelRequest();
    this.#worker ??= createWorker();
    this.#isBusy = true;
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      this.#isBusy = !isFinalReply(data);
      onReply(data);
    };
    this.#worker.onerror = () => {
      this.cancelRequest();
      for (const reply of errorReplies) onReply(reply);
    };
    this.#worker.postMessage(request);
  }
}
