import { createArray, isList, isRecord, sliceWithoutCopy } from '../core/arrays.js';
import {
  createOptionError,
  createTypeError,
  formatMismatch,
  ObservationError,
  validateBatch,
} from '../core/errors.js';
import { checkCount } from '../core/limits.js';

/** Numbers in row-major order with their shape, as ONNX Runtime and transformers.js return them. */
export interface Tensor {
  readonly data: ArrayLike<unknown>;
  readonly dims: readonly number[];
}

export interface BatchOptions {
  /** For a tensor of [batch, steps, width]: the step count of each sequence. The padding is never read. */
  lengths?: ArrayLike<number | bigint>;
}

export function isTensor(value: unknown): value is Tensor {
  return isRecord(value) && 'dims' in value;
}

/** Returns the tensor's values and its last `rank` dimensions. Any earlier dimension must be 1. */
export function readTensor(
  tensor: Tensor,
  rank: 2 | 3,
  position: number,
  expected = rank === 2 ? '[steps, width] (decodeBatch takes a batch)' : '[batch, steps, width]',
): { data: ArrayLike<unknown>; shape: readonly number[] } {
  const { data, dims, type } = tensor as Tensor & { type?: unknown };
  if (!isList(data)) throw new ObservationError(formatMismatch("numbers as a tensor's data", data), position);
  const shape = Array.isArray(dims) ? dims.slice(-rank) : [];
  const isValid =
    shape.length === rank &&
    shape.every((size) => Number.isInteger(size) && size >= 0) &&
    dims.slice(0, -rank).every((size) => size === 1);
  if (!isValid || shape.reduce((product, size) => product * size) !== data.length) {
    throw new ObservationError(
      `expected a tensor of ${expected}; received ${data.length} values with dims [${dims}]`,
      position,
      { code: 'SHAPE_MISMATCH' },
    );
  }
  // Where a runtime has no Float16Array, ONNX Runtime returns the raw bits.
  const hasRawBits = type === 'float16' && data instanceof Uint16Array;
  return { data: hasRawBits ? new Float16Array(data.buffer, data.byteOffset, data.length) : data, shape };
}

/** The sequences of a batch. Those of a tensor are tensors, truncated to `lengths`. */
export function splitBatch(
  batch: Iterable<unknown> | Tensor,
  { lengths }: BatchOptions = {},
): Iterable<unknown> {
  if (!isTensor(batch)) {
    if (lengths)
      throw createTypeError('requires a tensor of [batch, steps, width]', {
        option: 'lengths',
        hint: 'Otherwise, pass an array of sequences.',
      });
    return validateBatch(batch);
  }
  const { data, shape } = readTensor(batch, 3, 0);
  const [sequenceCount, maxStepCount, width] = shape;
  if (lengths && lengths.length !== sequenceCount)
    throw createOptionError(
      'lengths',
      `an array with one entry for each of ${sequenceCount} sequences`,
      lengths,
    );
  return createArray(sequenceCount, (index) => {
    const entry = lengths ? lengths[index] : maxStepCount;
    const length = typeof entry === 'bigint' ? Number(entry) : entry;
    checkCount(`lengths[${index}]`, length, 0);
    if (length > maxStepCount)
      throw createOptionError(
        `lengths[${index}]`,
        `at most the tensor's step count, ${maxStepCount}`,
        length,
      );
    const start = index * maxStepCount * width;
    return {
      data: sliceWithoutCopy(data, start, start + length * width),
      dims: [length, width],
    };
  });
}
