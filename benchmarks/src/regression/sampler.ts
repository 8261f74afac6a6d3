// A child process that loads one revision of the library, and times a workload on each request.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { REGRESSION_WORKLOADS } from './workloads.js';

export interface SampleRequest {
  workload: string;
  /** The workload is repeated for this long, and runs at least once. */
  milliseconds: number;
}

const [rootDirectory, temporaryDirectory] = process.argv.slice(2);
const library = await import(pathToFileURL(join(rootDirectory, 'packages/js/dist/index.js')).href);
const preparedWorkloads = new Map<string, () => unknown>();

// Responds with the minimum time of a call, because other load on the machine can only add time.
process.on('message', ({ workload, milliseconds }: SampleRequest) => {
  const runWorkload =
    preparedWorkloads.get(workload) ??
    REGRESSION_WORKLOADS[workload](library, { rootDirectory, temporaryDirectory });
  preparedWorkloads.set(workload, runWorkload);
  let minTime = Infinity;
  for (let now = performance.now(), deadline = now + milliseconds; now < deadline; ) {
    const start = now;
    runWorkload();
    now = performance.now();
    minTime = Math.min(minTime, now - start);
  }
  process.send?.(minTime);
});
