import { WorkerClient } from '../worker-client.js';
import type { Reply, Request } from './messages.js';

export const workerClient = new WorkerClient<Request, Reply>({
  createWorker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  isFinalReply: ({ type }) => type === 'done',
  errorReplies: [
    { type: 'failure', error: { message: 'The decoder stopped. The input may be too large.' } },
    { type: 'done' },
  ],
});
