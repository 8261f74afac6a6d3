import {
  getNodeWorkerThreads,
  listTransferables,
  type Reply,
  type Request,
  serializeError,
  type TaskTable,
} from './messages.js';

/** The worker's side of the protocol, in Node or in a browser. */
export function serveTasks<Setup>(createTasks: (setup: Setup) => TaskTable): void {
  const port = (getNodeWorkerThreads()?.parentPort ?? globalThis) as unknown as MessagePort;
  let tasks: TaskTable;

  function handleRequest(request: Request): unknown {
    if ('name' in request) return tasks[request.name](request.input as never);
    tasks = createTasks(request.setup as Setup);
  }

  port.addEventListener('message', ({ data }: MessageEvent<Request>) => {
    try {
      const result = handleRequest(data);
      port.postMessage({ result } satisfies Reply, listTransferables(Object.values(result ?? {}).flat()));
    } catch (error) {
      port.postMessage({ error: serializeError(error as Error) } satisfies Reply);
    }
  });
}
