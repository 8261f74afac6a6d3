// Likelihoods and posteriors of many sequences. Short sequences of symbols share a window, which a kernel's `runBatch`
// runs in one call. Any other sequence, and any that underflows or is invalid, goes through `ForwardBackward`.

import { UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import { addSequenceIndex, mapSequences } from '../../core/errors.js';
import type { Sequence } from '../../data/sequence.js';
import type { BatchKernel } from '../../kernels/interfaces.js';
import type { WorkspaceCache } from '../../kernels/workspace.js';
import type { ForwardBackward } from './forward-backward.js';

/** A longer sequence is likely to need rescaling, which `runBatch` does not do. */
const MAX_PACKED_STEP_COUNT = 256;
/** An estimate, by which the engine decides whether a batch repays loading the model. */
const TYPICAL_STEP_COUNT = 20;
/** Posteriors up to this length share buffers of up to four times that, which saves an allocation for each. */
const MAX_SHARED_LENGTH = 1 << 12;

export interface Batch<Item> {
  items: Iterable<Item>;
  readSequence(item: Item): Sequence;
}

interface BatchTask<Result> {
  needsPosteriors: boolean;
  computeResult(forwardBackward: ForwardBackward, sequence: Sequence): Result;
  /** The result of a sequence that `runBatch` completed, which starts at `offset` of the window's `posteriors`. */
  getPackedResult(logLikelihood: number, posteriors: Float64Array, offset: number, length: number): Result;
}

export function computeBatchLogLikelihoods<Item>(
  forwardBackwards: WorkspaceCache<ForwardBackward>,
  batch: Batch<Item>,
): Float64Array {
  return new Float64Array(
    runTask(forwardBackwards, batch, {
      needsPosteriors: false,
      computeResult: (forwardBackward, sequence) => forwardBackward.computeLogLikelihood(sequence),
      getPackedResult: (logLikelihood) => logLikelihood,
    }),
  );
}

/** Returns stepCount × stateCount probabilities for each sequence. Those of short sequences are views of shared buffers. */
export function computeBatchPosteriors<Item>(
  forwardBackwards: WorkspaceCache<ForwardBackward>,
  batch: Batch<Item>,
): Float64Array[] {
  let sharedRows = new Float64Array(0);
  let usedLength = 0;
  return runTask(forwardBackwards, batch, {
    needsPosteriors: true,
    computeResult(forwardBackward, sequence) {
      const length = sequence.end * forwardBackward.context.model.states.count;
      if (length > MAX_SHARED_LENGTH) return forwardBackward.computePosteriors(sequence);
      if (usedLength + length > sharedRows.length) {
        sharedRows = new Float64Array(Math.min(2 * sharedRows.length + length, 4 * MAX_SHARED_LENGTH));
        usedLength = 0;
      }
      usedLength += length;
      return forwardBackward.computePosteriors(
        sequence,
        sharedRows.subarray(usedLength - length, usedLength),
      );
    },
    getPackedResult: (_, posteriors, offset, length) => posteriors.subarray(offset, offset + length),
  });
}

function runTask<Item, Result>(
  forwardBackwards: WorkspaceCache<ForwardBackward>,
  batch: Batch<Item>,
  task: BatchTask<Result>,
): Result[] {
  const { items, readSequence } = batch;
  // An iterator may overwrite a sequence once it yields the next, and may call a model. So it runs outside the lease.
  if (!Array.isArray(items)) {
    return mapSequences(items, (item) => {
      const sequence = readSequence(item);
      return forwardBackwards.leaseValue((forwardBackward) => task.computeResult(forwardBackward, sequence));
    });
  }
  return forwardBackwards.leaseValue((forwardBackward) => {
    const results = runPackedSequences(forwardBackward, items, readSequence, task);
    for (let index = 0; index < items.length; index++) {
      try {
        results[index] ??= task.computeResult(forwardBackward, readSequence(items[index]));
      } catch (error) {
        throw addSequenceIndex(error, index);
      }
    }
    return results as Result[];
  });
}

/** Leaves the results of the other sequences undefined. */
function runPackedSequences<Item, Result>(
  { context, pass }: ForwardBackward,
  items: Item[],
  readSequence: (item: Item) => Sequence,
  task: BatchTask<Result>,
): (Result | undefined)[] {
  const results = new Array<Result | undefined>(items.length);
  if (context.model.end || context.model.stateMap || pass.initialState.isLogDomain) return results;
  const kernel = context.prepareKernel(TYPICAL_STEP_COUNT * items.length);
  const batchKernel = kernel.getBatchKernel?.();
  if (!batchKernel) return results;
  const { stateCount } = context.scaled;
  const { ends, logScalesAndSums } = batchKernel;
  const itemIndices: number[] = [];
  kernel.selectWindowRows(0);
  pass.loadState(kernel, pass.initialState, UnderflowPolicy.Stop);
  for (let index = 0; index < items.length; ) {
    index = packWindow(batchKernel, items, index, readSequence, itemIndices);
    if (itemIndices.length === 0) break;
    batchKernel.runBatch(itemIndices.length, task.needsPosteriors);
    const posteriors = task.needsPosteriors
      ? kernel.posteriors.slice(0, ends[itemIndices.length - 1] * stateCount)
      : kernel.posteriors;
    for (let packed = 0, start = 0; packed < itemIndices.length; start = ends[packed++]) {
      const logLikelihood = pass.computeLogLikelihood(
        logScalesAndSums[2 * packed],
        logScalesAndSums[2 * packed + 1],
      );
      if (!Number.isNaN(logLikelihood))
        results[itemIndices[packed]] = task.getPackedResult(
          logLikelihood,
          posteriors,
          start * stateCount,
          (ends[packed] - start) * stateCount,
        );
    }
  }
  return results;
}

/** Copies short sequences to the window, from `startIndex` on, and lists them in `itemIndices`. Returns the next index. */
function packWindow<Item>(
  batchKernel: BatchKernel,
  items: Item[],
  startIndex: number,
  readSequence: (item: Item) => Sequence,
  itemIndices: number[],
): number {
  const windowStepCount = batchKernel.ends.length;
  const maxStepCount = Math.min(MAX_PACKED_STEP_COUNT, windowStepCount);
  let index = startIndex;
  let sequenceCount = 0;
  try {
    for (let stepCount = 0; index < items.length; index++) {
      const sequence = readSequence(items[index]);
      if (sequence.end === 0 || sequence.end > maxStepCount) continue;
      if (stepCount + sequence.end > windowStepCount) break;
      sequence.copyToBuffer(batchKernel.getSymbolView(stepCount), 0, sequence.end);
      stepCount += sequence.end;
      batchKernel.ends[sequenceCount] = stepCount;
      itemIndices[sequenceCount++] = index;
    }
  } catch {
    // `runTask` reads this sequence again, after the earlier ones, whose errors come first.
    index = items.length;
  }
  itemIndices.length = sequenceCount;
  return index;
}
