// A job reads its observations once, at the call, so the caller may then modify them. Typed arrays are copied into
// shared memory, which workers read in place, or where there is none into a buffer that is transferred.

import { isNumericArray, isRecord, type NumericArray } from '../core/arrays.js';
import type { InputSequence } from '../data/sequence.js';
import type { Model } from '../model/compile.js';
import type { Emission } from '../model/emissions/emission.js';
import { readSequence } from '../model/read-sequence.js';
import { listTransferables } from './messages.js';

/** Consecutive sequences, either as a list of observations or concatenated into one. */
export type BatchSnapshot = unknown[] | { observations: unknown; stepCounts: Uint32Array };

type NumericArrayConstructor = new (
  buffer: ArrayBufferLike,
  byteOffset: number,
  length: number,
) => NumericArray;

/** Allocates the snapshots of one job. */
export class SnapshotAllocator {
  private readonly usedBuffers: SharedArrayBuffer[] = [];

  /**
   * @param freeBuffers The shared buffers of the pool's finished jobs. Reusing them avoids page faults, which cost
   * more than the copy, and does not depend on every worker's garbage collector to free them.
   */
  constructor(private readonly freeBuffers: SharedArrayBuffer[]) {}

  /** An array of the same element type as `template`, with unspecified contents. */
  allocateArray(template: NumericArray, length: number): NumericArray {
    // The tag names the built-in class even for a `Buffer`, or an array from another realm.
    const ArrayClass: NumericArrayConstructor = globalThis[template[Symbol.toStringTag]];
    return new ArrayClass(this.allocateBuffer(length * template.BYTES_PER_ELEMENT), 0, length);
  }

  /** A task of an aborted job may still read these buffers, but its result is discarded. */
  releaseBuffers(): void {
    this.freeBuffers.push(...this.usedBuffers.splice(0));
  }

  private allocateBuffer(byteLength: number): ArrayBufferLike {
    // Only a cross-origin isolated page has shared memory.
    if (!globalThis.SharedArrayBuffer) return new ArrayBuffer(byteLength);
    const capacity = 2 ** Math.ceil(Math.log2(byteLength));
    const index = this.freeBuffers.findIndex((buffer) => buffer.byteLength === capacity);
    const buffer = index < 0 ? new SharedArrayBuffer(capacity) : this.freeBuffers.splice(index, 1)[0];
    this.usedBuffers.push(buffer);
    return buffer;
  }
}

/** Copies one or more sequences. Typed arrays of one format are concatenated, which makes the message small. */
export function createSnapshot(sequences: InputSequence[], allocator: SnapshotAllocator): BatchSnapshot {
  // Copying converts rows of numbers to a typed array.
  const sources = sequences.map((sequence) =>
    Array.isArray(sequence.values) ? sequence.copySequence() : sequence,
  );
  const [{ values: template, layout }] = sources;
  const isUniform = sources.every(
    (source) =>
      !source.inputs && source.values.constructor === template.constructor && source.layout === layout,
  );
  if (!isUniform || !isNumericArray(template)) {
    return sources.map((source) =>
      (source.inputs || isNumericArray(source.values) ? source.copySequence() : source).sliceObservations(
        0,
        source.end,
      ),
    );
  }
  const elementCount = sources.reduce((sum, { values }) => sum + values.length, 0);
  const concatenated = allocator.allocateArray(template, elementCount);
  const stepCounts = new Uint32Array(sources.length);
  let offset = 0;
  sources.forEach(({ values, end }, index) => {
    concatenated.set(values as NumericArray, offset);
    stepCounts[index] = end;
    offset += values.length;
  });
  return { observations: sources[0].wrapValues(concatenated), stepCounts };
}

/** The observations of each sequence in a snapshot. */
export function splitSnapshot(snapshot: BatchSnapshot, emission: Emission): unknown[] {
  if (Array.isArray(snapshot)) return snapshot;
  const concatenated = emission.readSequence(snapshot.observations, 0);
  let end = 0;
  return Array.from(snapshot.stepCounts, (stepCount) => {
    end += stepCount;
    return concatenated.sliceObservations(end - stepCount, end);
  });
}

/** The transfer list for observations that the calling thread does not use again. */
export function listObservationBuffers(observations: unknown): ArrayBuffer[] {
  return listTransferables(isRecord(observations) ? Object.values(observations) : [observations]);
}

/** The steps from `start` up to `end` of a snapshot, in a form whose buffers may be transferred. */
export function sliceSnapshot(sequence: InputSequence, start: number, end: number, model: Model): unknown {
  const observations = sequence.sliceObservations(start, end);
  const { values } = sequence;
  const isUnshared = sequence.inputs || (isNumericArray(values) && values.buffer instanceof ArrayBuffer);
  return isUnshared
    ? readSequence(model, observations, start).copySequence().sliceObservations(start, end)
    : observations;
}
