// Decodes one sequence on several threads, with the bits that one thread would give. It relies on rank
// convergence (Maleki, Musuvathi and Mytkowicz, 2014).
//
// Each partition after the first starts speculatively, from uniform scores. Once its paths have merged, rescaling
// leaves exactly the scores that the true start would, and all its later work is valid. So the head of each partition
// is recomputed from the verified scores, one group of spans at a time, until the scores match. If they never do,
// the whole partition is recomputed.

import { createPath, type Path } from '../core/arrays.js';
import { PositionedError } from '../core/errors.js';
import type { InputSequence } from '../data/sequence.js';
import type { ScoredPath } from '../inference/viterbi/decoder.js';
import { isSpanValid, partitionRange, type Span } from '../inference/viterbi/traceback.js';
import { type Checkpoint, RESCALE_STEPS, ViterbiPass } from '../inference/viterbi/viterbi-pass.js';
import type { Job } from './job.js';
import { listObservationBuffers, sliceSnapshot } from './snapshot.js';
import type { PartitionResult } from './tasks.js';

/** The observations sent past the end of a partition, to predict its last state. */
const LOOKAHEAD_STEPS = 2048;
const GROUP_GROWTH_FACTOR = 4;

export class PartitionedDecoder {
  private readonly stateCount: number;
  private readonly path: Path;
  private readonly spans: Span[] = [];
  /** The last position whose scores are known to equal those of a sequential pass. */
  private verifiedCheckpoint: Checkpoint;

  /** @param sequence A snapshot of at least one step. */
  constructor(
    private readonly job: Job,
    private readonly sequence: InputSequence,
  ) {
    this.stateCount = job.context.model.trellisStateCount;
    this.path = createPath(job.context.model.states.count, sequence.end);
    this.verifiedCheckpoint = this.createUniformCheckpoint(0);
  }

  async decodeSequence(): Promise<ScoredPath> {
    const { threadCount, context } = this.job;
    const partitionEnds = this.planPartitions();
    let failureCount = 0;
    // The model's paths may never merge, so speculation backs off exponentially after a partition fails to converge.
    for (let backoffRounds = 0; partitionEnds.length > 0; backoffRounds--) {
      const hasConverged = await this.runRound(partitionEnds.splice(0, backoffRounds > 0 ? 1 : threadCount));
      if (!hasConverged) backoffRounds = threadCount * 2 ** ++failureCount;
    }
    const finalState = (this.spans.at(-1) as Span).exitState;
    await this.recomputeInvalidSpans(finalState);
    const pass = new ViterbiPass(context).restoreCheckpoint(this.verifiedCheckpoint);
    return { path: this.path, logProbability: pass.getLogProbability(finalState) };
  }

  /** The ends of equal partitions, at rescaling positions. Their number is a multiple of `threadCount`. */
  private planPartitions(): number[] {
    const { threadCount, maxTaskSteps } = this.job;
    const stepCount = this.sequence.end;
    const partitionCount = threadCount * Math.ceil(stepCount / maxTaskSteps / threadCount);
    const intervalCount = Math.ceil(stepCount / RESCALE_STEPS);
    return partitionRange(0, intervalCount, Math.ceil(intervalCount / partitionCount)).map((end) =>
      Math.min(end * RESCALE_STEPS, stepCount),
    );
  }

  /** Decodes consecutive partitions concurrently. Returns whether each converged before its end. */
  private async runRound([firstEnd, ...laterEnds]: number[]): Promise<boolean> {
    const pendingResults = Promise.all([
      this.decodePartition(this.verifiedCheckpoint, [firstEnd]),
      ...laterEnds.map((end, index) => {
        const start = index === 0 ? firstEnd : laterEnds[index - 1];
        // An error found from uniform scores may not be the first one. Recomputing the partition finds that.
        return this.decodePartition(this.createUniformCheckpoint(start), planGroupEnds(start, end)).catch(
          (error) => {
            if (!(error instanceof PositionedError)) throw error;
          },
        );
      }),
    ]);
    // Takes the path's page faults while the workers run, and not afterward.
    this.path.fill(0, this.verifiedCheckpoint.position, laterEnds.at(-1) ?? firstEnd);
    const [firstResult, ...speculativeResults] = await pendingResults;
    this.acceptGroups(firstResult, 0);
    let hasConverged = true;
    for (const [index, result] of speculativeResults.entries()) {
      if (result) hasConverged = (await this.verifyPartition(result)) && hasConverged;
      else await this.extendVerifiedPrefix(laterEnds[index]);
    }
    return hasConverged;
  }

  /** Recomputes the partition's groups until one starts from the verified scores. Returns whether one did. */
  private async verifyPartition(result: PartitionResult): Promise<boolean> {
    for (const [index, { spans, endCheckpoint }] of result.groups.entries()) {
      if (spans[0].start.scores.every((score, state) => score === this.verifiedCheckpoint.scores[state])) {
        this.acceptGroups(result, index);
        return true;
      }
      await this.extendVerifiedPrefix(endCheckpoint.position);
    }
    return false;
  }

  private async extendVerifiedPrefix(end: number): Promise<void> {
    this.acceptGroups(await this.decodePartition(this.verifiedCheckpoint, [end]), 0);
  }

  private decodePartition(start: Checkpoint, groupEnds: number[]): Promise<PartitionResult> {
    const stepCount = this.sequence.end;
    const end = Math.min(groupEnds[groupEnds.length - 1] + LOOKAHEAD_STEPS, stepCount);
    return this.job.runTask('decodePartition', () =>
      this.createTaskInput(start.position, end, { start, groupEnds, stepCount }),
    );
  }

  /** Takes the groups from `firstGroupIndex` on, which start from the verified scores. */
  private acceptGroups({ path, groups }: PartitionResult, firstGroupIndex: number): void {
    const origin = groups[0].spans[0].start.position;
    const start = this.verifiedCheckpoint.position;
    for (const { spans, intervalOffsets, endCheckpoint } of groups.slice(firstGroupIndex)) {
      for (const span of spans) this.spans.push(span);
      const offset = intervalOffsets.reduce((sum, term) => sum + term, this.verifiedCheckpoint.offset);
      this.verifiedCheckpoint = { ...endCheckpoint, offset };
    }
    const end = this.verifiedCheckpoint.position;
    this.path.set(path.subarray(start - origin, end - origin), start);
    this.job.reportProgress(end - start);
  }

  /** Walks the spans backward. Consecutive invalid spans are sent in growing groups, to save round trips. */
  private async recomputeInvalidSpans(finalState: number): Promise<void> {
    const { spans, path, job } = this;
    let lastState = finalState;
    for (let minStepCount = 1; spans.length > 0; ) {
      const group = [spans.pop() as Span];
      const { end } = group[0];
      if (isSpanValid(group[0], lastState)) {
        lastState = group[0].entryState;
        minStepCount = 1;
        continue;
      }
      while (spans.length > 0 && end - group[0].start.position < minStepCount)
        group.unshift(spans.pop() as Span);
      const start = group[0].start.position;
      const result = await job.runTask('recomputeSpans', () =>
        this.createTaskInput(start, end, { spans: group, path: path.slice(start, end), lastState }),
      );
      path.set(result.path, start);
      lastState = result.entryState;
      minStepCount = Math.min(GROUP_GROWTH_FACTOR * (end - start), job.maxTaskSteps);
    }
  }

  /** `fields` with the observations from `start` up to `end`. */
  private createTaskInput<Fields>(start: number, end: number, fields: Fields) {
    const observations = sliceSnapshot(this.sequence, start, end, this.job.context.model);
    return { input: { ...fields, observations }, transferList: listObservationBuffers(observations) };
  }

  private createUniformCheckpoint(position: number): Checkpoint {
    return { position, scores: new Float64Array(this.stateCount), offset: 0, intervalOffset: 0 };
  }
}

/** Groups grow geometrically, so that a partition that converges early has little to recompute. */
function planGroupEnds(start: number, end: number): number[] {
  const groupEnds: number[] = [];
  const firstLength = end - start > 256 * RESCALE_STEPS ? GROUP_GROWTH_FACTOR * RESCALE_STEPS : RESCALE_STEPS;
  for (let length = firstLength; start + length < end; length *= GROUP_GROWTH_FACTOR)
    groupEnds.push(start + length);
  return [...groupEnds, end];
}
