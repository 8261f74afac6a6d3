// Converts a window of observations to rows of the emission table through a lookup table. Each function writes -1 for
// a value that has no entry, and then returns a negative number. There is one for each container, because V8
// specializes a loop for the types that it has seen there.

import type { NumericArray } from '../core/arrays.js';
import { leaseWorkspace, type Workspace } from '../kernels/workspace.js';

/** For shorter windows, a call into the runtime costs more than it saves. */
const MIN_BULK_CHARACTERS = 128;
const MIN_BULK_BYTES = 256;
const MIN_COPIED_STEPS = 48;

const encoder = /* @__PURE__ */ new TextEncoder();

/** @param identityLength `table` maps every number below this to itself. */
export function lookUpTypedArray(
  values: NumericArray,
  start: number,
  stepCount: number,
  table: Int32Array,
  identityLength: number,
  rows: Int32Array,
): number {
  if (values instanceof Uint8Array && stepCount < MIN_BULK_BYTES)
    return lookUpBytes(values, start, stepCount, table, rows);
  if (stepCount >= MIN_COPIED_STEPS) {
    const windowValues = values.subarray(start, start + stepCount);
    return leaseWorkspace((workspace) => lookUpInBulk(windowValues, table, identityLength, rows, workspace));
  }
  let signBits = 0;
  for (let step = 0; step < stepCount; step++)
    signBits |= rows[step] = lookUpNumber(values[start + step], table);
  return signBits;
}

function lookUpBytes(
  bytes: Uint8Array,
  start: number,
  stepCount: number,
  table: Int32Array,
  rows: Int32Array,
): number {
  let signBits = 0;
  for (let step = 0; step < stepCount; step++) signBits |= rows[step] = table[bytes[start + step]];
  return signBits;
}

function lookUpInBulk(
  windowValues: NumericArray,
  table: Int32Array,
  identityLength: number,
  rows: Int32Array,
  { lookupBytes: bytes, lookupWords: words, lookupDoubles: doubles }: Workspace,
): number {
  const stepCount = windowValues.length;
  let signBits = 0;
  if (windowValues instanceof Uint8Array) {
    bytes.set(windowValues);
    bytes.fill(0, stepCount, stepCount + 3);
    if (!areAllBytesBelow(words, stepCount, Math.min(identityLength, 128)))
      return lookUpWords(words, stepCount, table, rows);
    rows.set(windowValues);
    return 0;
  }
  // A double holds any other type's values exactly.
  doubles.set(windowValues);
  for (let step = 0; step < stepCount; step++) signBits |= rows[step] = lookUpNumber(doubles[step], table);
  return signBits;
}

export function lookUpText(
  text: string,
  start: number,
  stepCount: number,
  table: Int32Array,
  rows: Int32Array,
): number {
  if (stepCount >= MIN_BULK_CHARACTERS && text.charCodeAt(start) < 128) {
    const windowValues = text.slice(start, start + stepCount);
    const asciiSignBits = leaseWorkspace(({ lookupBytes, lookupWords }) => {
      const { read, written } = encoder.encodeInto(windowValues, lookupBytes);
      return read === stepCount && written === stepCount
        ? lookUpWords(lookupWords, stepCount, table, rows)
        : undefined;
    });
    if (asciiSignBits !== undefined) return asciiSignBits;
  }
  let signBits = 0;
  for (let step = 0; step < stepCount; step++) {
    const code = text.charCodeAt(start + step);
    signBits |= rows[step] = code < table.length ? table[code] : -1;
  }
  return signBits;
}

export function lookUpArray(
  values: ArrayLike<unknown>,
  start: number,
  stepCount: number,
  table: Int32Array,
  rows: Int32Array,
): number {
  let signBits = 0;
  for (let step = 0; step < stepCount; step++) {
    const value = values[start + step];
    signBits |= rows[step] = typeof value === 'number' ? lookUpNumber(value, table) : -1;
  }
  return signBits;
}

function lookUpNumber(value: number, table: Int32Array): number {
  const key = value | 0;
  return key === value && key >= 0 && key < table.length ? table[key] : -1;
}

/** Four bytes at a time, in the little-endian order of every platform that runs V8, WebKit or Gecko. */
function lookUpWords(words: Int32Array, stepCount: number, table: Int32Array, rows: Int32Array): number {
  let signBits = 0;
  for (let step = 0; step < stepCount; step += 4) {
    const word = words[step >> 2];
    signBits |= rows[step + 3] = table[word >>> 24];
    signBits |= rows[step + 2] = table[(word >> 16) & 0xff];
    signBits |= rows[step + 1] = table[(word >> 8) & 0xff];
    signBits |= rows[step] = table[word & 0xff];
  }
  return signBits;
}

/** Adding 128 - `limit` to each byte of a word sets the high bit of those that reach the limit. */
function areAllBytesBelow(words: Int32Array, stepCount: number, limit: number): boolean {
  const addend = Math.imul(128 - limit, 0x01010101);
  let highBits = 0;
  for (let index = (stepCount - 1) >> 2; index >= 0; index--)
    highBits |= words[index] | (words[index] + addend);
  return (highBits & 0x80808080) === 0;
}
