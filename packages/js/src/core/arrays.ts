/// <reference lib="es2025.float16" preserve="true" />

/** State indices, in the narrowest unsigned type that fits the model. */
export type Path = Uint8Array | Uint16Array | Uint32Array;

export type NumericArray =
  Path | Uint8ClampedArray | Int8Array | Int16Array | Int32Array | Float16Array | Float32Array | Float64Array;

export function getPathConstructor(
  stateCount: number,
): Uint8ArrayConstructor | Uint16ArrayConstructor | Uint32ArrayConstructor {
  return stateCount <= 2 ** 8 ? Uint8Array : stateCount <= 2 ** 16 ? Uint16Array : Uint32Array;
}

/** An array of `length` state indices, all 0. */
export function createPath(stateCount: number, length: number): Path {
  return new (getPathConstructor(stateCount))(length);
}

export function isNumericArray(value: unknown): value is NumericArray {
  return (
    ArrayBuffer.isView(value) &&
    'length' in value &&
    !(value instanceof BigInt64Array || value instanceof BigUint64Array)
  );
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || isNumericArray(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !isList(value);
}

/** The index of the maximum. Ties go to the lowest index. */
export function findArgmax(values: Float64Array): number {
  let argmax = 0;
  for (let index = 1; index < values.length; index++) if (values[index] > values[argmax]) argmax = index;
  return argmax;
}

/** For up to 32 elements, a loop is faster than the runtime call that `set` makes. */
export function copyVector(source: Float64Array, target: Float64Array): void {
  if (source.length > 32) target.set(source);
  else for (let index = 0; index < source.length; index++) target[index] = source[index];
}

/** Copies the first `count` elements to `offset`. For short runs, a loop is faster than allocating a view. */
export function copyElements(
  source: Float64Array,
  count: number,
  target: Float64Array,
  offset: number,
): void {
  if (count > 128) target.set(source.subarray(0, count), offset);
  else for (let index = 0; index < count; index++) target[offset + index] = source[index];
}

/** `slice` for a string, an array or a typed array, including a Node `Buffer`, whose `slice` returns a view. */
export function copySlice(values: ArrayLike<unknown>, start: number, end: number): ArrayLike<unknown> {
  return values instanceof Uint8Array
    ? new Uint8Array(values.subarray(start, end))
    : (values as unknown[]).slice(start, end);
}

/** A view of a typed array, or a slice of a string or an array. */
export function sliceWithoutCopy(values: ArrayLike<unknown>, start: number, end: number): ArrayLike<unknown> {
  return isNumericArray(values) ? values.subarray(start, end) : (values as unknown[]).slice(start, end);
}

/** Binary search: the first index below `length` for which `isBefore` is false, or else `length`. */
export function findPartitionPoint(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Converts a row-major array to nested arrays of `width` elements. */
export function toNestedRows(values: ArrayLike<number>, width: number): number[][] {
  return createArray(values.length / width, (row) =>
    createArray(width, (column) => values[row * width + column]),
  );
}

/** Views of `viewCount` equal parts of an array. */
export function splitIntoViews(values: Float64Array, viewCount: number): Float64Array[] {
  const size = values.length / viewCount;
  return createArray(viewCount, (part) => values.subarray(part * size, (part + 1) * size));
}

export function concatenateArrays(parts: ArrayLike<number>[]): Float64Array {
  const joined = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function sumValues(values: ArrayLike<number>, start = 0, end = values.length): number {
  let total = 0;
  for (let index = start; index < end; index++) total += values[index];
  return total;
}

export function createArray<Item>(length: number, createItem: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => createItem(index));
}

/** Returns `array` if it has at least `length` elements, or else a new zero-filled array. */
export function ensureCapacity(array: Float64Array, length: number): Float64Array {
  return array.length < length ? new Float64Array(length) : array;
}
