import type { ViterbiContext } from '../inference/viterbi/viterbi-pass.js';
import type { SnapshotAllocator } from './snapshot.js';
import type { InferenceTasks } from './tasks.js';
import type { InputFactory } from './thread-pool.js';

/** One call to a pool that is divided into tasks. */
export interface Job {
  context: ViterbiContext;
  allocator: SnapshotAllocator;
  threadCount: number;
  /** Below this many steps, a task's messages take a large share of its time. */
  minTaskSteps: number;
  /** Bounds a task's memory, and the latency of progress reports and aborts. */
  maxTaskSteps: number;
  runTask<Name extends keyof InferenceTasks>(
    name: Name,
    createInput: InputFactory<Parameters<InferenceTasks[Name]>[0]>,
  ): Promise<ReturnType<InferenceTasks[Name]>>;
  /** Reports that `stepCount` more steps are complete. */
  reportProgress(stepCount: number): void;
}
