import { cloneData } from '../../core/clone.js';
import type { Tensor } from '../../data/tensor.js';
import { createTrainingContext } from '../../training/context.js';
import { planTraining, type TrainResult } from '../../training/train.js';
import {
  type TrainingSequence,
  type TrainOptions,
  type TrainProgress,
  validateTrainOptions,
} from '../../training/train-options.js';
import { resolveThreadCount, validateSignal } from '../options.js';
import { PlanExecutor } from './plan-executor.js';

export interface AsyncTrainOptions extends TrainOptions {
  /** The maximum number of worker threads. The default is one for each core. */
  threads?: number;
  /** Aborting rejects the job with the signal's reason, and terminates its workers. */
  signal?: AbortSignal;
}

/**
 * Like `train`, with a bit-identical result, on worker threads. A short job runs on the calling thread, as does any job
 * where no worker can start. It reads its arguments before it returns, so the caller may then modify them.
 * @param sequences An array of sequences, even if there is only one, or a tensor of [batch, steps, width].
 * @param options Those of `train`, with `threads` and `signal`.
 * @example
 * const { spec } = await trainModelAsync([readings], { states: { min: 1, max: 6 } });
 */
export async function trainModelAsync(
  sequences: Iterable<TrainingSequence> | Tensor,
  options: AsyncTrainOptions = {},
): Promise<TrainResult> {
  validateTrainOptions(options, 'trainModelAsync', { threads: 'number', signal: 'object' });
  const { threads, signal: callerSignal, onProgress, ...trainOptions } = options;
  const threadCount = resolveThreadCount(threads);
  validateSignal(callerSignal);
  callerSignal?.throwIfAborted();
  const context = createTrainingContext(sequences, cloneData(trainOptions));
  const jobController = new AbortController();
  const signal = AbortSignal.any([jobController.signal, ...(callerSignal ? [callerSignal] : [])]);
  const reportProgress = (progress: TrainProgress): void => {
    try {
      if (!signal.aborted) onProgress?.(progress);
    } catch (error) {
      // An error in a speculative plan would otherwise be discarded with it.
      jobController.abort(error);
    }
  };
  const executor = new PlanExecutor(context, threadCount, signal);
  try {
    return await executor.executePlan(planTraining(context, executor, onProgress && reportProgress));
  } finally {
    // This cancels the speculative tasks that are still running.
    jobController.abort();
    await executor.closeExecutor();
  }
}
