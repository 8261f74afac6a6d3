// Reads rows of numbers and labels that no model describes yet.

import { isList, isNumericArray, isRecord } from '../core/arrays.js';
import { createTypeError, formatMismatch, validateBatch } from '../core/errors.js';
import type { Label } from '../core/spec.js';
import type { ColumnEncoder } from '../data/column-encoder.js';
import type { Dataset } from '../data/dataset.js';
import { createEmptyDataError, DatasetBuilder, LabelCounter } from '../data/dataset-builder.js';
import { createValueShape, NumericSequence } from '../data/numeric-sequence.js';
import { isTensor, readTensor } from '../data/tensor.js';
import { createSupportError } from '../model/emissions/numeric-emission.js';
import { isInRange } from '../model/emissions/parameters.js';
import { getFamily } from '../model/emissions/registry.js';

/** @param areTypesInferred Whether a column is categorical only because its first value is text. */
export function readColumns(
  batch: Iterable<unknown>,
  columnTypes: string[],
  areTypesInferred: boolean,
): Dataset {
  const dimensions = columnTypes.length;
  const supports = columnTypes.map((type) => getFamily(type).support);
  const encoders = supports.map((support) =>
    support ? support.encoder : createLabelEncoder(areTypesInferred),
  );
  const shape = createValueShape(dimensions, encoders);
  const builder = new DatasetBuilder(Float64Array, dimensions);
  const data = builder
    .addBatch(batch, (observations) => builder.addSequence(new NumericSequence(observations, 0, shape)))
    .buildDataset(encoders.map((encoder) => encoder?.labels));
  if (data.stepCount === 0) throw createEmptyDataError();
  const { values } = data;
  data.forEachSequence(({ firstStep, end }) => {
    for (let index = firstStep * dimensions; index < (firstStep + end) * dimensions; ) {
      for (let column = 0; column < dimensions; column++, index++) {
        const support = supports[column];
        if (!support || isInRange(values[index], support) || Number.isNaN(values[index])) continue;
        const block = { values, position: -firstStep, firstColumn: dimensions > 1 ? 0 : undefined };
        throw createSupportError(block, index, dimensions, columnTypes[column], support);
      }
    }
  });
  return data;
}

/** A column that mixes text and numbers is more likely numbers with a missing-value mark than labels. */
function createLabelEncoder(requiresText: boolean): ColumnEncoder {
  const counter = new LabelCounter();
  return {
    description: requiresText ? 'text, like the first value' : 'a string or a finite number',
    labels: counter.labels,
    encodeElement: (label) =>
      typeof label === 'string' || (!requiresText && Number.isFinite(label))
        ? counter.addLabel(label as Label)
        : undefined,
  };
}

interface ColumnPreview {
  /** For each column: its first value that is not missing, if one was found. */
  firstValues: unknown[];
  /** Whether a step is a row, and not a bare value. */
  isRow: boolean;
  /** The whole batch. */
  sequences: Iterable<unknown>;
}

/**
 * Reads as few sequences as it can, and copies each but the last, because a generator may reuse one buffer.
 * @param needsEveryColumn If false, it stops at the first step that is not missing.
 */
export function peekColumns(batch: Iterable<unknown>, needsEveryColumn: boolean): ColumnPreview {
  const iterator = validateBatch(batch)[Symbol.iterator]();
  const consumed: unknown[] = [];
  function* resumeBatch(): Iterable<unknown> {
    yield* consumed;
    yield* Iterator.from(iterator);
  }
  let preview: ColumnPreview | undefined;
  for (let next = iterator.next(); !next.done; next = iterator.next()) {
    const sequence = next.value;
    consumed.push(sequence);
    if (isTensor(sequence))
      return (
        preview ?? {
          firstValues: new Array(readTensor(sequence, 2, 0).shape[1]),
          isRow: true,
          sequences: resumeBatch(),
        }
      );
    if (typeof sequence !== 'string' && !isList(sequence)) {
      throw createTypeError(
        isRecord(sequence) && 'indices' in sequence
          ? '{ indices } requires a model that lists the symbols'
          : formatMismatch('a sequence', sequence),
      );
    }
    for (let step = 0; step < sequence.length; step++) {
      const observation = sequence[step];
      if (observation === null) continue;
      const row = isList(observation) ? observation : [observation];
      preview ??= {
        firstValues: new Array(row.length).fill(null),
        isRow: row === observation,
        sequences: resumeBatch(),
      };
      const { firstValues } = preview;
      for (let column = 0; column < firstValues.length; column++)
        if (!Number.isNaN(row[column])) firstValues[column] ??= row[column];
      if (!needsEveryColumn || isNumericArray(sequence) || !firstValues.includes(null)) return preview;
    }
    consumed[consumed.length - 1] = Array.from(sequence as ArrayLike<unknown>, (row) =>
      isList(row) ? Array.from(row) : row,
    );
  }
  if (!preview) throw createEmptyDataError();
  return preview;
}
