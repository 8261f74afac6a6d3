import { findPartitionPoint, type NumericArray } from '../core/arrays.js';
import { addSequenceIndex, createRangeError, formatValue } from '../core/errors.js';
import type { Label } from '../core/spec.js';
import type { Regressor } from '../math/regression.js';
import type { ObservationBuffer, Sequence } from './sequence.js';
import { mapStepInputs, type StepInputs } from './step-inputs.js';
import { estimateNoiseVariance, estimateRoundingVariance } from './variance-floor.js';

/** Below this many values, a loop is faster than creating a view to copy from. */
const MIN_BULK_COPY_LENGTH = 64;
const MAX_FORMATTED_VALUES = 8;

export interface StepLocation {
  /** The zero-based index of the sequence, and the zero-based step within it. */
  sequence: number;
  position: number;
}

/** A batch of sequences in one flat array, for the many passes of training. Steps are numbered across all sequences. */
export class Dataset {
  readonly stepCount: number;
  /** The per-step inputs of all sequences, as `Float64Array`s that are indexed by step. */
  inputs: StepInputs | undefined;
  #hasMissingValues: boolean | undefined;

  constructor(
    /** Steps × `dimensions`: numbers with NaN for a missing value, or row indices of a symbol table. */
    readonly values: ObservationBuffer,
    readonly dimensions: number,
    /** The first step of each sequence, and then `stepCount`. */
    readonly sequenceOffsets: Uint32Array,
    /** For each column that holds indices of labels: the labels. */
    readonly columnLabels: (readonly Label[] | undefined)[] = [],
    /** For errors: the index of the first column among the caller's. */
    private readonly firstColumn = 0,
  ) {
    this.stepCount = values.length / dimensions;
  }

  get sequenceCount(): number {
    return this.sequenceOffsets.length - 1;
  }

  get hasMissingValues(): boolean {
    this.#hasMissingValues ??= this.values.includes(NaN);
    return this.#hasMissingValues;
  }

  get maxSequenceLength(): number {
    return this.sequenceOffsets.reduce(
      (max, end, index, offsets) => Math.max(max, end - offsets[index && index - 1]),
      0,
    );
  }

  setInputs(inputs: StepInputs | undefined): this {
    this.inputs = inputs;
    return this;
  }

  /** Visits the sequences from `first` up to `end`, and adds the sequence's index to a positioned error. */
  forEachSequence(visit: (sequence: DatasetSequence) => void, first = 0, end = this.sequenceCount): void {
    const { sequenceOffsets: offsets } = this;
    for (let index = first; index < end; index++) {
      try {
        visit(new DatasetSequence(this, offsets[index], offsets[index + 1] - offsets[index]));
      } catch (error) {
        throw addSequenceIndex(error, index);
      }
    }
  }

  /** A copy of some steps, as one sequence. */
  selectSteps(steps: ArrayLike<number>): Dataset {
    const { values, dimensions, inputs, columnLabels } = this;
    const selectRows = (source: NumericArray): ObservationBuffer => {
      const width = source.length / this.stepCount;
      const selected = new (source.constructor as Float64ArrayConstructor)(steps.length * width);
      for (let index = 0; index < steps.length; index++)
        for (let column = 0; column < width; column++)
          selected[index * width + column] = source[steps[index] * width + column];
      return selected;
    };
    return new Dataset(
      selectRows(values),
      dimensions,
      Uint32Array.of(0, steps.length),
      columnLabels,
    ).setInputs(inputs && mapStepInputs(inputs, 0, selectRows));
  }

  selectColumns(firstColumn: number, columnCount: number): Dataset {
    const { values, dimensions, stepCount } = this;
    if (columnCount === dimensions) return this;
    const selected = new Float64Array(stepCount * columnCount);
    for (let step = 0; step < stepCount; step++)
      for (let column = 0; column < columnCount; column++)
        selected[step * columnCount + column] = values[step * dimensions + firstColumn + column];
    const labels = this.columnLabels.slice(firstColumn, firstColumn + columnCount);
    return new Dataset(
      selected,
      columnCount,
      this.sequenceOffsets,
      labels,
      this.firstColumn + firstColumn,
    ).setInputs(this.inputs);
  }

  /** A copy in which each value that is not missing has been transformed. */
  mapValues(transformValue: (value: number) => number): Dataset {
    const { values, dimensions, sequenceOffsets, firstColumn } = this;
    const mapped = new Float64Array(values.length);
    for (let index = 0; index < values.length; index++)
      mapped[index] = Number.isNaN(values[index]) ? NaN : transformValue(values[index]);
    return new Dataset(mapped, dimensions, sequenceOffsets, [], firstColumn).setInputs(this.inputs);
  }

  /** For one column: its distinct values, and each step's index among them. A missing value has the next index. */
  indexDistinctValues(): { distinctValues: Float64Array; indices: Int32Array } {
    const indexByValue = new Map<number, number>();
    const indices = new Int32Array(this.stepCount).map((_, step) => {
      const value = this.values[step];
      if (Number.isNaN(value)) return -1;
      return indexByValue.get(value) ?? indexByValue.set(value, indexByValue.size).size - 1;
    });
    return {
      distinctValues: Float64Array.from(indexByValue.keys()),
      indices: indices.map((index) => (index < 0 ? indexByValue.size : index)),
    };
  }

  /** @throws {RangeError} If every value of the column is missing. */
  computeMoments(column: number): { mean: number; variance: number } {
    const { values, dimensions, stepCount } = this;
    let count = 0;
    let sum = 0;
    for (let index = column; index < values.length; index += dimensions) {
      if (Number.isNaN(values[index])) continue;
      count++;
      sum += values[index];
    }
    if (count === 0) {
      throw createRangeError(
        `cannot estimate emission parameters for column index ${this.firstColumn + column}: all ${stepCount} values are missing`,
      );
    }
    const mean = sum / count;
    let squareSum = 0;
    for (let index = column; index < values.length; index += dimensions)
      squareSum += (values[index] - mean) * (values[index] - mean) || 0;
    return { mean, variance: squareSum / count };
  }

  /** The smallest variance that a state can credibly have in one column. `variance-floor.ts` gives the reasons. */
  estimateVarianceFloor(column: number, guardsNoiseColumns: boolean, regressors?: Regressor[]): number {
    return Math.max(
      estimateRoundingVariance(this, column, regressors),
      guardsNoiseColumns ? estimateNoiseVariance(this, column) : 0,
    );
  }

  /** One step's observation, for a message. */
  formatStep(step: number): string {
    const { values, dimensions, columnLabels } = this;
    const row = values.subarray(
      step * dimensions,
      step * dimensions + Math.min(dimensions, MAX_FORMATTED_VALUES),
    );
    const texts = Array.from(row, (value, column) =>
      formatValue(columnLabels[column] ? (columnLabels[column][value] ?? null) : value),
    );
    return dimensions === 1 ? texts[0] : `[${texts.join(', ')}${dimensions > row.length ? ', …' : ''}]`;
  }

  locateStep(step: number): StepLocation {
    const { sequenceOffsets: offsets } = this;
    const sequence = findPartitionPoint(this.sequenceCount, (index) => offsets[index] <= step) - 1;
    return { sequence, position: step - offsets[sequence] };
  }
}

/** A view of one sequence of a data set. */
export class DatasetSequence implements Sequence {
  readonly origin = 0;
  readonly inputs: StepInputs | undefined;

  constructor(
    private readonly data: Dataset,
    readonly firstStep: number,
    readonly end: number,
  ) {
    this.inputs = data.inputs && { ...data.inputs, origin: -firstStep };
  }

  formatObservation(position: number): string {
    return this.data.formatStep(this.firstStep + position);
  }

  copyToBuffer(target: ObservationBuffer, position: number, stepCount: number): void {
    const { values, dimensions } = this.data;
    const offset = (this.firstStep + position) * dimensions;
    const length = stepCount * dimensions;
    if (length >= MIN_BULK_COPY_LENGTH) target.set(values.subarray(offset, offset + length));
    else for (let index = 0; index < length; index++) target[index] = values[offset + index];
  }
}
