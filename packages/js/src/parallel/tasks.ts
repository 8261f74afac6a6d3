// The inference tasks that a thread can run. They take and return cloneable data, and keep no state.

import { findArgmax, type Path } from '../core/arrays.js';
import type { PlainSpec } from '../core/spec.js';
import type { Sequence } from '../data/sequence.js';
import {
  type Batch,
  computeBatchLogLikelihoods,
  computeBatchPosteriors,
} from '../inference/forward-backward/batch.js';
import type { ModelRuntime } from '../inference/runtime.js';
import type { Decoder } from '../inference/viterbi/decoder.js';
import {
  CheckpointTraceback,
  getSpanStepCount,
  partitionRange,
  type Span,
} from '../inference/viterbi/traceback.js';
import { type Checkpoint, ViterbiPass } from '../inference/viterbi/viterbi-pass.js';
import type { EngineOptions } from '../kernels/engine.js';
import { readSequence } from '../model/read-sequence.js';
import { type BatchSnapshot, splitSnapshot } from './snapshot.js';

export interface InferenceSetup {
  spec: PlainSpec;
  options: EngineOptions;
}

export type InferenceTasks = ReturnType<typeof createInferenceTasks>;

export function createInferenceTasks({ model, decoders, forwardBackwards }: ModelRuntime) {
  const readSnapshot = (snapshot: BatchSnapshot): Sequence[] =>
    splitSnapshot(snapshot, model.emission).map((observations) => readSequence(model, observations));
  return {
    decodeBatch: (snapshot: BatchSnapshot) =>
      decoders.leaseValue((decoder) => decoder.decodeConcatenated(readSnapshot(snapshot))),
    computeBatchLogLikelihoods: (snapshot: BatchSnapshot) => ({
      results: computeBatchLogLikelihoods(forwardBackwards, wrapSequences(readSnapshot(snapshot))),
    }),
    computeBatchPosteriors: (snapshot: BatchSnapshot) => ({
      results: computeBatchPosteriors(forwardBackwards, wrapSequences(readSnapshot(snapshot))),
    }),
    decodePartition: (input: PartitionInput) =>
      decoders.leaseValue((decoder) => decodePartition(decoder, input)),
    recomputeSpans: (input: SpansInput) => decoders.leaseValue((decoder) => recomputeSpans(decoder, input)),
  };
}

export function wrapSequences(items: Sequence[]): Batch<Sequence> {
  return { items, readSequence: (sequence) => sequence };
}

interface PartitionInput {
  /** From `start.position` on. They may extend past the last group. */
  observations: unknown;
  start: Checkpoint;
  /** Rescaling positions, or the end of the sequence. */
  groupEnds: number[];
  /** The length of the whole sequence. */
  stepCount: number;
}

export interface PartitionResult {
  path: Path;
  /** `intervalOffsets` has the amount subtracted in each complete rescaling interval of the group. */
  groups: { spans: Span[]; intervalOffsets: number[]; endCheckpoint: Checkpoint }[];
}

/** Traces the path of one partition speculatively. */
function decodePartition(
  decoder: Decoder,
  { observations, start, groupEnds, stepCount }: PartitionInput,
): PartitionResult {
  const { context } = decoder;
  const sequence = readSequence(decoder.model, observations, start.position);
  const path = decoder.createPath(sequence.end - sequence.origin);
  const kernel = decoder.engine.prepareKernel(path.length);
  const traceback = new CheckpointTraceback(context, kernel, sequence, path);
  const lookaheadLimit = {
    position: sequence.end,
    selectState: (pass: ViterbiPass) =>
      sequence.end === stepCount ? pass.findFinalState() : findArgmax(pass.scores),
  };
  const pass = new ViterbiPass(context).restoreCheckpoint(start);
  const groups = groupEnds.map((end) => {
    const intervalOffsets: number[] = [];
    pass.onRescale = (offset) => intervalOffsets.push(offset);
    const spanEnds = partitionRange(pass.position, end, getSpanStepCount(context, kernel, stepCount));
    const spans = traceback.traceSpeculatively(pass, spanEnds, lookaheadLimit);
    return { spans, intervalOffsets, endCheckpoint: pass.createCheckpoint() };
  });
  return { path, groups };
}

/** Consecutive spans, with their observations, their speculative path and their true last state. */
interface SpansInput {
  observations: unknown;
  spans: Span[];
  path: Path;
  lastState: number;
}

/** Makes the speculative path exact. `entryState` is the state before it. */
function recomputeSpans(
  decoder: Decoder,
  { observations, spans, path, lastState }: SpansInput,
): { path: Path; entryState: number } {
  const sequence = readSequence(decoder.model, observations, spans[0].start.position);
  const traceback = new CheckpointTraceback(
    decoder.context,
    decoder.engine.prepareKernel(path.length),
    sequence,
    path,
  );
  return { path, entryState: traceback.recomputeInvalidSpans(spans, lastState) };
}
