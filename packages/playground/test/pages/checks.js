// The checks, which run in a page or in a worker.
import { decodeDirectAndPooled } from './decode.js';
import { computeDigest } from './digest.js';
import { trainDirectAndOnWorkers } from './train.js';

/** The scheme of each worker's script, once the worker has answered for its model and then for a task. */
const workers = [];
globalThis.Worker = class extends Worker {
  constructor(script, options) {
    super(script, options);
    let replyCount = 0;
    this.addEventListener('message', () => ++replyCount === 2 && workers.push(new URL(script).protocol));
  }
};

const checks = {
  digest: async () => computeDigest(3000),
  train: async () => ({ ...(await trainDirectAndOnWorkers()), workers }),
  decode: async () => ({
    ...(await decodeDirectAndPooled()),
    workers,
    isCrossOrigin: !import.meta.url.startsWith(`${location.origin}/`),
    sharedMemory: 'SharedArrayBuffer' in globalThis,
  }),
};

export const runCheck = (name) => checks[name]().catch((error) => ({ error: String(error) }));
