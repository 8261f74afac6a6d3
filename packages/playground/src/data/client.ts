import { WorkerClient } from '../worker-client.js';
import type { Reply, Request } from './messages.js';

export const workerClient = new WorkerClient<Request, Reply>({
  createWorker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  isFinalReply: ({ type }) => type === 'result' || type === 'failure',
  errorReplies: [
    {
      type: 'failure',
      error: { message: 'The worker stopped. The file may be too large for this browser.' },
    },
  ],
});
