import { copySlice, isList, isNumericArray, sliceWithoutCopy } from '../core/arrays.js';
import { formatMismatch, ObservationError } from '../core/errors.js';
import type { ColumnEncoder } from './column-encoder.js';
import type { InputSequence, ObservationBuffer } from './sequence.js';
import { isTensor, readTensor } from './tensor.js';

/** What an emission requires of observations that are rows of numbers. */
interface RowShape {
  dimensions: number;
  /** Whether rows may be longer than `dimensions`. The extra columns are not read. */
  allowsExtraColumns?: boolean;
  /** For each column that accepts more than numbers. */
  encoders?: (ColumnEncoder | undefined)[];
  /** Whether some encoder has `labels`, so that numbers cannot be copied as they are. */
  hasLabels?: boolean;
  /** The value that replaces `null` as one element, and the value of each element of a `null` row. */
  nullElementValue: number;
  nullRowValue: number;
}

/** The shape of observed values, among which NaN is missing. */
export function createValueShape(dimensions: number, encoders?: RowShape['encoders']): RowShape {
  const hasLabels = !!encoders?.some((encoder) => encoder?.labels);
  return { dimensions, encoders, hasLabels, nullElementValue: NaN, nullRowValue: NaN };
}

/** Reads numbers, rows of numbers, a flat typed array, or a tensor. */
export class NumericSequence implements InputSequence {
  readonly values: ArrayLike<unknown>;
  /** The elements per step if `values` is flat, or 0 if each element is a step. */
  private readonly stride: number = 0;
  readonly end: number;

  constructor(
    observations: unknown,
    readonly origin: number,
    private readonly shape: RowShape,
  ) {
    if (isList(observations)) {
      this.values = observations;
      if (isNumericArray(observations)) this.stride = shape.dimensions;
      if (this.stride && shape.allowsExtraColumns && observations.length > 0) {
        throw new ObservationError('the row length of a flat array is unknown', origin, {
          hint: "Set the model's emission.width, or pass a tensor.",
        });
      }
    } else if (isTensor(observations)) {
      const tensor = readTensor(observations, 2, origin);
      this.values = tensor.data;
      this.stride = tensor.shape[1];
      if (!this.isValidWidth(this.stride))
        throw new ObservationError(
          `expected ${this.describeRow()}; received a tensor with rows of length ${this.stride}`,
          origin,
          { code: 'SHAPE_MISMATCH' },
        );
    } else {
      throw new ObservationError(
        formatMismatch('an array, a typed array or a tensor of numbers', observations),
        origin,
      );
    }
    const remainder = this.values.length % (this.stride || 1);
    this.end = origin + (this.values.length - remainder) / (this.stride || 1);
    if (remainder)
      throw new ObservationError(`the last row has ${remainder} of its ${this.stride} values`, this.end, {
        code: 'SHAPE_MISMATCH',
      });
  }

  get layout(): number {
    return this.stride;
  }

  get hasLabels(): boolean {
    return !!this.shape.hasLabels;
  }

  formatObservation(): string {
    return 'this observation';
  }

  wrapValues(data: ArrayLike<unknown>): unknown {
    const { stride } = this;
    return stride ? { data, dims: [data.length / stride, stride] } : data;
  }

  sliceObservations(start: number, end: number): unknown {
    const { values, origin } = this;
    const stride = this.stride || 1;
    return this.wrapValues(sliceWithoutCopy(values, (start - origin) * stride, (end - origin) * stride));
  }

  copySequence(): InputSequence {
    const { values } = this;
    const copy = isNumericArray(values)
      ? this.wrapValues(copySlice(values, 0, values.length))
      : this.copyRows();
    return new NumericSequence(copy, this.origin, this.shape);
  }

  copyToBuffer(target: ObservationBuffer, position: number, stepCount: number): void {
    const { values, stride } = this;
    const { dimensions, nullRowValue, hasLabels } = this.shape;
    const start = position - this.origin;
    if (stride === dimensions && isNumericArray(values)) {
      target.set(values.subarray(start * stride, (start + stepCount) * stride));
      for (let step = 0, index = 0; hasLabels && step < stepCount; step++)
        for (let column = 0; column < dimensions; column++, index++)
          target[index] = this.encodeElement(target[index], column, position + step);
      return;
    }
    for (let step = 0, offset = 0; step < stepCount; step++, offset += dimensions) {
      const row = stride ? values : values[start + step];
      if (typeof row === 'number' && dimensions === 1 && !hasLabels) target[offset] = row;
      else if (row === null) target.fill(nullRowValue, offset, offset + dimensions);
      else if (isList(row) && (stride || this.isValidWidth(row.length)))
        this.copyRow(row, (start + step) * stride, target, offset, position + step);
      else if (dimensions === 1 && this.shape.encoders?.[0] && !isList(row))
        target[offset] = this.encodeElement(row, 0, position + step);
      else
        throw new ObservationError(formatMismatch(this.describeRow(), row), position + step, {
          code: 'SHAPE_MISMATCH',
        });
    }
  }

  /** Copies `columns[start]` up to `columns[end]` of one step, which `copyToBuffer` has already validated. */
  gatherColumns(
    target: Float64Array,
    targetOffset: number,
    position: number,
    columns: Int32Array,
    start: number,
    end: number,
  ): void {
    const { values, stride, shape } = this;
    const row = (stride ? values : values[position - this.origin]) as ArrayLike<number | null> | null;
    const rowOffset = (position - this.origin) * stride;
    for (let index = start; index < end; index++)
      target[targetOffset + index - start] = row
        ? (row[rowOffset + columns[index]] ?? shape.nullElementValue)
        : shape.nullRowValue;
  }

  /** A flat tensor if every step is valid numbers. Otherwise a deep copy, so that an error is reported in its order. */
  private copyRows(): unknown {
    const { dimensions, hasLabels } = this.shape;
    const stepCount = this.end - this.origin;
    try {
      if (!hasLabels) {
        const data = new Float64Array(stepCount * dimensions);
        this.copyToBuffer(data, this.origin, stepCount);
        return { data, dims: [stepCount, dimensions] };
      }
    } catch (error) {
      if (!(error instanceof ObservationError)) throw error;
    }
    return this.wrapValues(Array.from(this.values, (row) => (isList(row) ? Array.from(row) : row)));
  }

  private copyRow(
    row: ArrayLike<unknown>,
    rowOffset: number,
    target: ObservationBuffer,
    targetOffset: number,
    position: number,
  ): void {
    const { dimensions, hasLabels } = this.shape;
    for (let column = 0; column < dimensions; column++) {
      const element = row[rowOffset + column];
      target[targetOffset + column] =
        typeof element === 'number' && !hasLabels ? element : this.encodeElement(element, column, position);
    }
  }

  private encodeElement(element: unknown, column: number, position: number): number {
    const { encoders, nullElementValue, dimensions } = this.shape;
    const encoder = encoders?.[column];
    if (element === null) return nullElementValue;
    if (typeof element === 'number' && (!encoder?.labels || Number.isNaN(element))) return element;
    const value = encoder?.encodeElement(element);
    if (value !== undefined) return value;
    throw new ObservationError(formatMismatch(encoder?.description ?? 'a number', element), position, {
      ...(encoder?.labels && { code: 'UNKNOWN_SYMBOL' }),
      column: dimensions > 1 ? column : undefined,
    });
  }

  private isValidWidth(width: number): boolean {
    return this.shape.allowsExtraColumns ? width >= this.shape.dimensions : width === this.shape.dimensions;
  }

  private describeRow(): string {
    const { dimensions, allowsExtraColumns, hasLabels } = this.shape;
    if (dimensions === 1 && !allowsExtraColumns) return hasLabels ? 'a label' : 'a number';
    return `a row of ${allowsExtraColumns ? 'at least ' : ''}${dimensions} ${hasLabels ? 'values' : 'numbers'}`;
  }
}

/** The error for `values[index]`, which is out of range. `position` is that of the first row of `values`. */
export function createValueError(
  values: ArrayLike<number>,
  index: number,
  dimensions: number,
  position: number,
  expected: string,
  hint?: string,
  firstColumn = dimensions > 1 ? 0 : undefined,
): ObservationError {
  return new ObservationError(
    formatMismatch(expected, values[index]),
    position + Math.floor(index / dimensions),
    { hint, column: firstColumn === undefined ? undefined : firstColumn + (index % dimensions) },
  );
}
