// Estimates, in nanoseconds on a current core. They determine where a job runs and how it is divided, never its result.

import type { InputSequence } from '../data/sequence.js';
import type { Model } from '../model/compile.js';

/** A shorter job finishes before a running worker could reply. */
const MIN_JOB_NS = 2e6;
/** Starting workers and optimizing their code delays a job by about half of this. */
export const MIN_STARTUP_JOB_NS = 1e8;
const MIN_TASK_NS = 5e5;
const MAX_TASK_NS = 1e8;
const MAX_TASK_VALUES = 2 ** 24;
/** The scalar kernels' time relative to WebAssembly's. */
const SCALAR_SLOWDOWN = 5;

/** The calling thread's time to pass a job to workers. */
const COPY_NS_PER_BYTE = 0.2;
const FLATTEN_NS_PER_NUMBER = 6;
const CLONE_NS_PER_VALUE = 30;
const CLONE_NS_PER_ROW = 200;
const SEND_NS_PER_SEQUENCE = { decode: 300, logLikelihood: 300, posteriors: 1200 };

export type Operation = 'decode' | 'logLikelihood' | 'posteriors';

export interface JobEstimate {
  /** The time on one thread. */
  nanoseconds: number;
  /** Whether running workers would finish sooner than the calling thread. */
  shouldOffload: boolean;
  minTaskSteps: number;
  maxTaskSteps: number;
}

export function estimateJob(
  model: Model,
  usesWasm: boolean,
  operation: Operation,
  sequences: InputSequence[],
): JobEstimate {
  const stepNs = estimateStepTime(model, operation) * (usesWasm ? 1 : SCALAR_SLOWDOWN);
  let nanoseconds = 0;
  let sendNs = 0;
  for (const sequence of sequences) {
    nanoseconds += sequence.end * stepNs;
    sendNs += SEND_NS_PER_SEQUENCE[operation] + estimateCopyTime(model, sequence);
  }
  return {
    nanoseconds,
    // Otherwise the snapshot alone would block the calling thread for about as long as the job.
    shouldOffload: nanoseconds >= MIN_JOB_NS && sendNs < nanoseconds / 2,
    minTaskSteps: Math.ceil(MIN_TASK_NS / stepNs),
    maxTaskSteps: Math.ceil(Math.min(MAX_TASK_NS / stepNs, MAX_TASK_VALUES / model.emission.dimensions)),
  };
}

function estimateStepTime(
  { trellisStateCount: stateCount, transitions, stepTransitions, emission }: Model,
  operation: Operation,
): number {
  const scoringNs = emission.table
    ? 0
    : emission.width * (emission.inputBuffer === 'values' ? 0.25 * (1 + emission.dimensions) : 1);
  const edgeCount = transitions.weights.length;
  // Computing a step's matrix takes longer than applying it.
  if (stepTransitions) return (10 + 6 * edgeCount + scoringNs) * (operation === 'posteriors' ? 2.5 : 1);
  // Pruning bounds the time of large dense models.
  if (operation === 'decode')
    return 2 + stateCount + Math.min(edgeCount / 24, 0.3 * stateCount ** 1.5) + scoringNs;
  return (2 + stateCount / 2 + edgeCount / 8 + 2 * scoringNs) * (operation === 'posteriors' ? 2.5 : 1);
}

function estimateCopyTime(
  { emission: { dimensions } }: Model,
  { values, end, hasLabels }: InputSequence,
): number {
  if (typeof values === 'string') return values.length * COPY_NS_PER_BYTE;
  if (!Array.isArray(values)) return (values as Uint8Array).byteLength * COPY_NS_PER_BYTE;
  if (!hasLabels) return end * dimensions * FLATTEN_NS_PER_NUMBER;
  return end * (dimensions * CLONE_NS_PER_VALUE + (dimensions > 1 ? CLONE_NS_PER_ROW : 0));
}
