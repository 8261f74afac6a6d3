// Reads the `states` of sequences, for `estimate` and `train`.

import { isNumericArray, isRecord } from '../core/arrays.js';
import {
  addSequenceIndex,
  createTypeError,
  formatMismatch,
  formatValue,
  ObservationError,
  pluralizeCount,
  validateBatch,
} from '../core/errors.js';
import { hasIndexCollision, type Labels } from '../core/labels.js';
import type { Label } from '../core/spec.js';
import type { Dataset } from '../data/dataset.js';
import { DatasetBuilder, LabelCounter } from '../data/dataset-builder.js';

export const UNKNOWN_STATE = -1;

export interface LabeledPath {
  /** The listed states or, without them, the labels in the order of their first appearance. */
  labels: Label[];
  /** For each step of the data: an index into `labels`, or `UNKNOWN_STATE`. */
  path: Int32Array;
}

export class StateLabelReader {
  readonly #counter = new LabelCounter();
  readonly #builder = new DatasetBuilder(Int32Array);
  /** The sequences that have `states`. */
  readonly #sequenceIndices: number[] = [];

  /** @param listedStates Without them, any label that is not blank is a state. */
  constructor(
    private readonly listedStates: Labels | undefined,
    private readonly allowsUnknownStates: boolean,
  ) {
    for (const label of listedStates?.list ?? []) this.#counter.addLabel(label);
  }

  /** Yields each sequence, after copying its states. */
  *extractStates(batch: Iterable<unknown>): Iterable<unknown> {
    const areIndicesAmbiguous = this.listedStates && hasIndexCollision(this.listedStates);
    let index = 0;
    for (const sequence of validateBatch(batch)) {
      const states = isRecord(sequence) && sequence.observations != null ? sequence.states : undefined;
      if (states == null && !this.allowsUnknownStates)
        throw createTypeError(`sequence ${index} must have both observations and states`);
      if (areIndicesAmbiguous && isNumericArray(states)) {
        throw createTypeError("a typed array of states could hold the model's labels or their indices", {
          hint: 'Pass the labels in a plain array.',
        });
      }
      if (states != null) {
        try {
          this.#builder.addLabels(states, this.#counter);
        } catch (error) {
          throw addSequenceIndex(error, index);
        }
        this.#sequenceIndices.push(index);
      }
      index++;
      yield sequence;
    }
  }

  /** Validates the states against the sequences of `data`. Returns `undefined` if no step has a state. */
  buildPath({ sequenceOffsets, stepCount }: Dataset): LabeledPath | undefined {
    const { listedStates, allowsUnknownStates } = this;
    const { labels, counts } = this.#counter;
    const { values, sequenceOffsets: offsets } = this.#builder.buildDataset();
    const isValid = labels.map((label, state) =>
      listedStates ? state < listedStates.count : String(label).trim() !== '',
    );
    const path = counts.some(Boolean) ? new Int32Array(stepCount).fill(UNKNOWN_STATE) : undefined;
    this.#sequenceIndices.forEach((sequence, index) => {
      const firstStep = sequenceOffsets[sequence];
      const length = sequenceOffsets[sequence + 1] - firstStep;
      const labelCount = offsets[index + 1] - offsets[index];
      const createError = (reason: string, position: number): unknown =>
        addSequenceIndex(new ObservationError(reason, position), sequence);
      if (labelCount !== length)
        throw createError(
          `the sequence has ${pluralizeCount(length, 'observation')} but ${pluralizeCount(labelCount, 'state')}`,
          Math.min(length, labelCount),
        );
      for (let position = 0; position < length; position++) {
        const state = values[offsets[index] + position];
        if (path) path[firstStep + position] = state;
        if (isValid[state] ?? allowsUnknownStates) continue;
        const label = labels[state] ?? null;
        throw createError(
          listedStates
            ? `${formatValue(label)} is not one of the model's states`
            : formatMismatch('a state label', label),
          position,
        );
      }
    });
    return path && { labels, path };
  }
}
