import { isList } from '../core/arrays.js';
import {
  addSequenceIndex,
  createRangeError,
  formatMismatch,
  ObservationError,
  validateBatch,
} from '../core/errors.js';
import type { Label } from '../core/spec.js';
import { MAX_WINDOW_STEPS } from '../kernels/window.js';
import { Dataset } from './dataset.js';
import type { ObservationBuffer, Sequence } from './sequence.js';

/** Symbols are looked up four at a time, so a copy may write this far past its last step. */
const PADDING_LENGTH = 3;

/** Copies sequences, one at a time, to a flat array. It keeps no object for a sequence. */
export class DatasetBuilder {
  private values: ObservationBuffer;
  private offsets: Uint32Array = new Uint32Array(16);
  private sequenceCount = 0;

  constructor(
    BufferType: new (length: number) => ObservationBuffer,
    private readonly dimensions = 1,
  ) {
    this.values = new BufferType(0);
  }

  /** Calls `addSequence` for each item, which must add one sequence, and adds its index to a positioned error. */
  addBatch<Item>(batch: Iterable<Item>, addSequence: (item: Item) => void): this {
    for (const item of validateBatch(batch)) {
      const index = this.sequenceCount;
      try {
        addSequence(item);
      } catch (error) {
        throw addSequenceIndex(error, index);
      }
    }
    return this;
  }

  addSequence(sequence: Sequence): void {
    const offset = this.allocateSequence(sequence.end);
    for (let position = 0; position < sequence.end; position += MAX_WINDOW_STEPS) {
      const stepCount = Math.min(MAX_WINDOW_STEPS, sequence.end - position);
      sequence.copyToBuffer(this.values.subarray(offset + position * this.dimensions), position, stepCount);
    }
  }

  /** Adds a sequence of labels, or a string of one label for each code point, as indices. -1 is a missing step. */
  addLabels(sequence: unknown, counter: LabelCounter): void {
    const labels = typeof sequence === 'string' ? Array.from(sequence) : sequence;
    if (!isList(labels)) throw new ObservationError(formatMismatch('an array of labels', labels), 0);
    const offset = this.allocateSequence(labels.length);
    for (let position = 0; position < labels.length; position++) {
      const label = labels[position];
      if (label !== null && typeof label !== 'string' && !Number.isFinite(label))
        throw new ObservationError(formatMismatch('a string or a finite number', label), position);
      this.values[offset + position] = label === null ? -1 : counter.countLabel(label as Label);
    }
  }

  buildDataset(columnLabels?: Dataset['columnLabels']): Dataset {
    const { values, dimensions, offsets, sequenceCount } = this;
    const length = offsets[sequenceCount] * dimensions;
    return new Dataset(
      values.subarray(0, length),
      dimensions,
      offsets.subarray(0, sequenceCount + 1),
      columnLabels,
    );
  }

  /** Returns the index of the sequence's first value. */
  private allocateSequence(stepCount: number): number {
    const firstStep = this.offsets[this.sequenceCount++];
    this.offsets = growArray(this.offsets, this.sequenceCount + 1);
    this.offsets[this.sequenceCount] = firstStep + stepCount;
    this.values = growArray(this.values, (firstStep + stepCount) * this.dimensions + PADDING_LENGTH);
    return firstStep * this.dimensions;
  }
}

function growArray<Values extends ObservationBuffer | Uint32Array>(array: Values, minLength: number): Values {
  if (array.length >= minLength) return array;
  const ArrayType = array.constructor as new (length: number) => Values;
  const grown = new ArrayType(Math.max(minLength, Math.ceil(1.5 * array.length)));
  grown.set(array);
  return grown;
}

export function createEmptyDataError(): Error {
  return createRangeError('there are no observations to train on');
}

/** Numbers labels in the order of their first appearance, and counts them. */
export class LabelCounter {
  readonly labels: Label[] = [];
  readonly counts: number[] = [];
  /** Has a number both as itself and as a string. */
  private readonly indices = new Map<unknown, number>();

  /** Adds the label if it is new. Returns its index. */
  addLabel(label: Label): number {
    let index = this.indices.get(label);
    if (index === undefined) {
      index = this.indices.get(String(label)) ?? this.labels.push(label) - 1;
      this.counts[index] ??= 0;
      this.indices.set(label, index).set(String(label), index);
    }
    return index;
  }

  countLabel(label: Label): number {
    const index = this.addLabel(label);
    this.counts[index]++;
    return index;
  }
}
