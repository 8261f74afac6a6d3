// Divides a batch into groups of consecutive sequences, one task each. Every function here takes its snapshots
// before its first `await`.

import { addSequenceIndex, type PositionedError } from '../core/errors.js';
import { countSteps, type InputSequence } from '../data/sequence.js';
import type { ScoredPath } from '../inference/viterbi/decoder.js';
import { readSequence } from '../model/read-sequence.js';
import type { Job } from './job.js';
import { PartitionedDecoder } from './partitioned-decoder.js';
import { type BatchSnapshot, createSnapshot, listObservationBuffers, splitSnapshot } from './snapshot.js';
import type { InferenceTasks } from './tasks.js';

type BatchTaskName = 'decodeBatch' | 'computeBatchLogLikelihoods' | 'computeBatchPosteriors';

/**
 * Runs `runGroup` on all groups concurrently, and concatenates the results. It throws the error of the first
 * sequence that has one.
 *
 * Groups shrink with the remaining work (guided self-scheduling; Polychronopoulos and Kuck, 1987). The first ones keep
 * the workers busy while this thread copies the rest, and the last ones balance the load.
 */
export async function mapGroups<Result>(
  { threadCount, minTaskSteps, maxTaskSteps }: Job,
  sequences: InputSequence[],
  runGroup: (group: InputSequence[]) => Promise<Iterable<Result>>,
): Promise<Result[]> {
  const groupResults: Promise<Iterable<Result>>[] = [];
  let remainingSteps = countSteps(sequences);
  for (let end = 0; end < sequences.length; ) {
    const start = end;
    const maxStepCount = Math.min(Math.max(remainingSteps / (2 * threadCount), minTaskSteps), maxTaskSteps);
    let stepCount = sequences[end++].end;
    while (end < sequences.length && stepCount + sequences[end].end <= maxStepCount)
      stepCount += sequences[end++].end;
    remainingSteps -= stepCount;
    const groupResult = runGroup(sequences.slice(start, end)).catch((error: PositionedError) => {
      throw addSequenceIndex(error, start + (error?.sequence ?? 0));
    });
    // A rejection is handled below, unless an earlier group has already failed.
    groupResult.catch(() => {});
    groupResults.push(groupResult);
  }
  const results: Result[] = [];
  for (const groupResult of groupResults) for (const result of await groupResult) results.push(result);
  return results;
}

export async function runBatchTask<Name extends BatchTaskName>(
  job: Job,
  name: Name,
  group: InputSequence[],
): Promise<ReturnType<InferenceTasks[Name]>> {
  const input: BatchSnapshot = createSnapshot(group, job.allocator);
  const transferList = (Array.isArray(input) ? input : [input.observations]).flatMap(listObservationBuffers);
  const result = await job.runTask(name, () => ({ input, transferList }));
  job.reportProgress(countSteps(group));
  return result;
}

/** A sequence that is too long for one task, or for one thread's share of the batch, is partitioned. */
export async function decodeInGroups(job: Job, sequences: InputSequence[]): Promise<ScoredPath[]> {
  const shareSteps = countSteps(sequences) / (2 * job.threadCount);
  return mapGroups(job, sequences, async (group) => {
    const [first] = group;
    if (group.length === 1 && first.end > Math.min(shareSteps, job.maxTaskSteps)) {
      const threadCount = Math.min(Math.ceil(first.end / shareSteps), job.threadCount);
      return [await decodeInPartitions({ ...job, threadCount }, first)];
    }
    const { path, logProbabilities } = await runBatchTask(job, 'decodeBatch', group);
    let offset = 0;
    return group.map(({ end }, index) => {
      offset += end;
      return {
        path: group.length === 1 ? path : path.slice(offset - end, offset),
        logProbability: logProbabilities[index],
      };
    });
  });
}

export async function decodeInPartitions(job: Job, sequence: InputSequence): Promise<ScoredPath> {
  const { model } = job.context;
  const [observations] = splitSnapshot(createSnapshot([sequence], job.allocator), model.emission);
  return new PartitionedDecoder(job, readSequence(model, observations)).decodeSequence();
}
