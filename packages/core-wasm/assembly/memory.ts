// The module's memory: arenas that all models share, whose contents last until another model runs, and then a bump
// allocator for the models' own arrays.

import { MAX_WINDOW_STEPS, STATISTICS_ARENA_BYTES } from '../contract';
import { GAP_BYTES, markValid, resetValidLines, VALID_LINES_BYTES } from './bounds-checks';

/** The maximum number of steps in one block, and so in one traceback. */
export const MAX_BLOCK_STEPS: i32 = 1 << 16;
export const SHARED_HISTORY_BYTES: i32 = 8 << 20;
/** The forward–backward tables start at `sharedHistory` too, and extend past Viterbi's history. */
export const SHARED_TABLE_BYTES: usize = 32 << 20;
const SHARED_WINDOW_BYTES: usize = 1 << 20;
/** A tile may access this many bytes past the end of a row. */
const PADDING_BYTES: usize = 256;

/** Separates two arenas. A multiple of 64. */
const SEPARATOR_BYTES: usize = PADDING_BYTES + GAP_BYTES;
const PATH_BYTES: usize = MAX_BLOCK_STEPS * 4;
const ROW_INDEX_BYTES: usize = MAX_WINDOW_STEPS * 4;

export const sharedHistory: usize = (__heap_base + VALID_LINES_BYTES + SEPARATOR_BYTES + 63) & ~63;
/** A state for each step of a block, in the narrowest unsigned type that holds every state. */
export const pathBuffer: usize = sharedHistory + SHARED_TABLE_BYTES + SEPARATOR_BYTES;
/** i32[MAX_WINDOW_STEPS]: each step's symbol. */
export const symbolWindow: usize = pathBuffer + PATH_BYTES + SEPARATOR_BYTES;
/** i32[MAX_WINDOW_STEPS] = 0, 1, 2…: each step's row index in a table that has a row for each step. */
export const consecutiveRows: usize = symbolWindow + ROW_INDEX_BYTES + SEPARATOR_BYTES;
const sharedWindow: usize = consecutiveRows + ROW_INDEX_BYTES + SEPARATOR_BYTES;
export const statisticsArena: usize = sharedWindow + SHARED_WINDOW_BYTES + SEPARATOR_BYTES;
const ARENAS_END: usize = statisticsArena + STATISTICS_ARENA_BYTES + SEPARATOR_BYTES;

/** The address at which the caller writes a window's symbols. */
export function getSymbolWindowAddress(): usize {
  return symbolWindow;
}

/** Frees every allocation. */
export function resetHeap(): void {
  heap.reset();
  heap.alloc(ARENAS_END - __heap_base + 64);
  resetValidLines();
  // The forward–backward kernels read up to 16 bytes before a table.
  markValid(sharedHistory - 16, 16 + SHARED_TABLE_BYTES);
  markValid(pathBuffer, PATH_BYTES);
  // The forward pass temporarily overwrites the row index of the step after its last.
  markValid(symbolWindow, ROW_INDEX_BYTES + 4);
  markValid(consecutiveRows, ROW_INDEX_BYTES + 4);
  markValid(sharedWindow, SHARED_WINDOW_BYTES);
  markValid(statisticsArena, STATISTICS_ARENA_BYTES);
  for (let row = 0; row < MAX_WINDOW_STEPS; row++) storeInt(consecutiveRows, row, row);
}

/** Memory for a window's values and scores: the shared arena, unless `byteCount` exceeds it. */
export function reserveWindow(byteCount: usize): usize {
  return byteCount + PADDING_BYTES <= SHARED_WINDOW_BYTES ? sharedWindow : reserveBytes(byteCount);
}

/** Uninitialized memory, aligned to a cache line. Pages that are never accessed cost nothing. */
export function reserveBytes(byteCount: usize): usize {
  const address = (heap.alloc(byteCount + SEPARATOR_BYTES + 63) + 63) & ~63;
  markValid(address, byteCount + PADDING_BYTES);
  return address;
}

export function allocateZeroed(byteCount: usize): usize {
  const address = reserveBytes(byteCount);
  memory.fill(address, 0, byteCount + PADDING_BYTES);
  return address;
}

/** f64[length], filled with -Infinity. */
export function allocateLogZeros(length: i32): usize {
  return allocateFilled(length, -Infinity);
}

/** f64[length], filled with `value`. */
export function allocateFilled(length: i32, value: f64): usize {
  const address = allocateZeroed(usize(length) << 3);
  for (let index = 0; index < length; index++) storeFloat(address, index, value);
  return address;
}

export function loadInt(array: usize, index: i32): i32 {
  return load<i32>(array + (usize(index) << 2));
}

export function storeInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + (usize(index) << 2), value);
}

export function loadFloat(array: usize, index: i32): f64 {
  return load<f64>(array + (usize(index) << 3));
}

export function storeFloat(array: usize, index: i32, value: f64): void {
  store<f64>(array + (usize(index) << 3), value);
}

export function loadPathState(stateCount: i32, step: i32): i32 {
  if (stateCount <= 1 << 8) return load<u8>(pathBuffer + step);
  return stateCount <= 1 << 16 ? load<u16>(pathBuffer + (step << 1)) : load<i32>(pathBuffer + (step << 2));
}

export function storePathState(stateCount: i32, step: i32, state: i32): void {
  if (stateCount <= 1 << 8) store<u8>(pathBuffer + step, state);
  else if (stateCount <= 1 << 16) store<u16>(pathBuffer + (step << 1), state);
  else store<u32>(pathBuffer + (step << 2), state);
}

/** Writes `state` at the steps in [`startStep`, `endStep`). */
export function fillPath(stateCount: i32, startStep: i32, endStep: i32, state: i32): void {
  const shift = stateCount <= 1 << 8 ? 0 : stateCount <= 1 << 16 ? 1 : 2;
  const states =
    shift === 0 ? i8x16.splat(i8(state)) : shift === 1 ? i16x8.splat(i16(state)) : i32x4.splat(state);
  let step = startStep;
  for (; (endStep - step) << shift >= 16; step += 16 >> shift)
    v128.store(pathBuffer + (step << shift), states);
  for (; step < endStep; step++) storePathState(stateCount, step, state);
}
