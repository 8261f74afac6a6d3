// NumPy's .npy format: a magic string, a version, the length of a header, that header as a Python dictionary, and
// the values. The shape is (stepCount), (stepCount, dimensions) or (sequenceCount, stepCount, dimensions).

import { checkLimit } from '../../core/limits.js';
import { type Bytes, type Chunks, createNumericValues, type InputSchema } from './chunk.js';
import { InputError } from './errors.js';
import { MAX_BUFFERED_VALUES } from './limits.js';

const MAGIC = '\x93NUMPY';
const MAX_HEADER_BYTES = 2 ** 16;
const CHUNK_VALUE_COUNT = 2 ** 16;

/** By NumPy type code, whose digit is the size in bytes. */
const ARRAY_CLASSES: Record<
  string,
  new (
    buffer: ArrayBuffer,
    offset: number,
    length: number,
  ) => ArrayLike<number | bigint>
> = {
  b1: Uint8Array,
  f2: Float16Array,
  f4: Float32Array,
  f8: Float64Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  i8: BigInt64Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  u8: BigUint64Array,
};

interface Header {
  type: string;
  valueBytes: number;
  isBigEndian: boolean;
  isColumnMajor: boolean;
  shape: number[];
}

export async function* readNpy(bytes: Bytes, schema: InputSchema): Chunks {
  try {
    const reader = new ByteReader(bytes);
    const header = await readHeader(reader);
    const { shape, valueBytes } = header;
    const [sequenceCount, stepCount, dimensions] = shape.length === 3 ? shape : [1, shape[0], shape[1] ?? 1];
    if (
      dimensions !== (schema.dimensions ?? (schema.kind === 'symbols' ? 1 : dimensions)) ||
      dimensions === 0
    ) {
      throw new InputError(
        'SHAPE_MISMATCH',
        `the shape is (${shape.join(', ')}), but the model takes ${schema.dimensions ?? 1} values a step`,
        { hint: stepCount === schema.dimensions ? 'Save its transpose: a row is a step.' : undefined },
      );
    }
    checkLimit('Values in a step', dimensions, MAX_BUFFERED_VALUES);

    // The values of a step are not contiguous in a column-major file, so it is buffered whole.
    let columns: Float64Array | undefined;
    if (header.isColumnMajor) {
      const valueCount = sequenceCount * stepCount * dimensions;
      checkLimit('Values in a column-major (Fortran order) array', valueCount, MAX_BUFFERED_VALUES);
      columns = convertValues(await reader.readExactly(valueCount * valueBytes), header);
    }
    const maxChunkSteps = Math.ceil(CHUNK_VALUE_COUNT / dimensions);
    for (let sequence = 0; sequence < sequenceCount && stepCount > 0; sequence++) {
      const leadingIndex = shape.length === 3 ? [sequence] : [];
      for (let end = 0; end < stepCount; ) {
        const start = end;
        const valueCount = Math.min(maxChunkSteps, stepCount - start) * dimensions;
        const values = columns
          ? new Float64Array(valueCount).map((_, index) => {
              const step = start + Math.floor(index / dimensions);
              return columns[((index % dimensions) * stepCount + step) * sequenceCount + sequence];
            })
          : convertValues(await reader.readUnits(valueCount * valueBytes, dimensions * valueBytes), header);
        end += values.length / dimensions;
        // Among symbols, only `null` is missing.
        const observations =
          schema.kind === 'symbols' && values.includes(NaN)
            ? Array.from(values, (value) => (Number.isNaN(value) ? null : value))
            : createNumericValues(values, dimensions, schema);
        yield [
          {
            id: leadingIndex[0]?.toString(),
            observations,
            stepCount: end - start,
            isLast: end === stepCount,
            getLocation: (step) => ({ arrayIndex: [...leadingIndex, start + step] }),
          },
        ];
      }
    }
    if (await reader.hasMoreBytes())
      throw new InputError('INVALID_SYNTAX', 'more data follows the array; a file must hold just one');
  } finally {
    await bytes.return();
  }
}

async function readHeader(reader: ByteReader): Promise<Header> {
  const prefix = await reader.readExactly(8);
  const lengthBytes = prefix[6] === 1 ? 2 : 4;
  const length = String.fromCharCode(...prefix).startsWith(MAGIC)
    ? (await reader.readExactly(lengthBytes)).reduceRight((value, byte) => 256 * value + byte, 0)
    : Infinity;
  if (length > MAX_HEADER_BYTES)
    throw new InputError('UNSUPPORTED_FORMAT', 'this is not a .npy file', {
      hint: 'Write it with numpy.save.',
    });
  const text = new TextDecoder().decode(await reader.readExactly(length));
  const [, byteOrder, type = ''] = /'descr':\s*'([<>|=])(\w+)'/.exec(text) ?? [];
  if (!Object.hasOwn(ARRAY_CLASSES, type))
    throw new InputError(
      'UNSUPPORTED_FORMAT',
      `the array must hold booleans, integers or floats of up to 64 bits: ${text.trim()}`,
    );
  const shape = (/'shape':\s*\(([^)]*)\)/.exec(text)?.[1].match(/\d+/g) ?? []).map(Number);
  if (shape.length < 1 || shape.length > 3)
    throw new InputError('SHAPE_MISMATCH', `the array must have one to three axes, not ${shape.length}`);
  const isColumnMajor = /'fortran_order':\s*True/.test(text);
  return { type, valueBytes: Number(type[1]), isBigEndian: byteOrder === '>', isColumnMajor, shape };
}

/** `bytes` must start its buffer, and may be modified. */
function convertValues(
  bytes: Uint8Array<ArrayBuffer>,
  { type, valueBytes, isBigEndian }: Header,
): Float64Array {
  // Reversing the bytes swaps each value's byte order, and also the order of the values, which is undone below.
  if (isBigEndian) bytes.reverse();
  const source = new ARRAY_CLASSES[type](bytes.buffer, 0, bytes.length / valueBytes);
  const values =
    source instanceof Float64Array
      ? source
      : valueBytes === 8
        ? Float64Array.from(source, Number)
        : new Float64Array(source as ArrayLike<number>);
  return isBigEndian ? values.reverse() : values;
}

/** Copies requested numbers of bytes out of a stream, each time into a new buffer. */
class ByteReader {
  #remainder: Uint8Array = new Uint8Array(0);
  #readError: unknown;

  constructor(private readonly source: Bytes) {}

  readExactly(byteCount: number): Promise<Uint8Array<ArrayBuffer>> {
    return this.readUnits(byteCount, byteCount);
  }

  /** If the stream ends or fails early, returns its whole units of `unitBytes`, and the next call throws. */
  async readUnits(byteCount: number, unitBytes: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(byteCount);
    let length = 0;
    try {
      while (length < byteCount) {
        if (this.#remainder.length === 0 && !(await this.hasMoreBytes()))
          throw new InputError('INVALID_SYNTAX', 'the file is truncated');
        const part = this.#remainder.subarray(0, byteCount - length);
        bytes.set(part, length);
        length += part.length;
        this.#remainder = this.#remainder.subarray(part.length);
      }
      return bytes;
    } catch (error) {
      if (length < unitBytes) throw error;
      this.#readError = error;
      return bytes.subarray(0, length - (length % unitBytes));
    }
  }

  async hasMoreBytes(): Promise<boolean> {
    if (this.#readError) throw this.#readError;
    while (this.#remainder.length === 0) {
      const { value, done } = await this.source.next();
      if (done) return false;
      this.#remainder = value;
    }
    return true;
  }
}
