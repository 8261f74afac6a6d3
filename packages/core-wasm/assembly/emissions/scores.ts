// The methods of the library's `ScoreWindow`, which documents them. Arrays are byte addresses of f64.

import { exponentiateInPlace } from '../exponentials';
import { computeLogsInPlace } from '../logarithms';
import { loadFloat } from '../memory';

const NEGLIGIBLE_LOG: f64 = -40;
/** `exponentiateInPlace` maps this to 0. `pmax` substitutes it for NaN, which the mask of a negligible lane is. */
const UNDERFLOWING_LOG: f64 = -1000;

/** A batch is short enough that its rows stay in the L1 cache while each column is read. */
const BATCH_STEP_COUNT = 64;
/** Each step's largest term in one state. */
const MAXIMA = memory.data(64 * 8, 64);

/**
 * A vector holds two steps, so `stepCount` is rounded up to an even number.
 * @param terms Scratch space as large as `componentScores`.
 */
export function sumMixtureComponents(
  mixtures: usize,
  stateCount: i32,
  componentCount: i32,
  componentScores: usize,
  stepCount: i32,
  scores: usize,
  terms: usize,
): void {
  assert(stateCount > 0 && componentCount >= stateCount);
  const inputBytes = usize(componentCount) << 3;
  const outputBytes = usize(stateCount) << 3;
  const offsets = mixtures + inputBytes;
  const negligible = f64x2.splat(NEGLIGIBLE_LOG);
  const underflowing = f64x2.splat(UNDERFLOWING_LOG);
  const one = f64x2.splat(1);
  for (let step = 0; step < stepCount; step += BATCH_STEP_COUNT) {
    // `terms` has a column of this size for each component of one state.
    const columnBytes = usize((min(stepCount - step, BATCH_STEP_COUNT) + 1) & ~1) << 3;
    for (let state = 0, component = 0; state < stateCount; state++) {
      let end = terms;
      for (
        const last = i32(loadFloat(offsets, state + 1));
        component < last;
        component++, end += columnBytes
      ) {
        const logWeight = v128.load64_splat(mixtures + (component << 3));
        const previousMaxima = end === terms ? terms : MAXIMA;
        let input = componentScores + step * inputBytes + (component << 3);
        for (let offset: usize = 0; offset < columnBytes; offset += 16, input += 2 * inputBytes) {
          const term = f64x2.add(loadColumnPair(input, inputBytes), logWeight);
          v128.store(end + offset, term);
          v128.store(MAXIMA + offset, f64x2.pmax(term, v128.load(previousMaxima + offset)));
        }
      }
      for (let column = terms; column < end; column += columnBytes) {
        for (let offset: usize = 0; offset < columnBytes; offset += 16) {
          const difference = f64x2.sub(v128.load(column + offset), v128.load(MAXIMA + offset));
          v128.store(
            column + offset,
            f64x2.pmax(underflowing, v128.or(difference, f64x2.le(difference, negligible))),
          );
        }
      }
      exponentiateInPlace(terms, end);
      for (let first = terms; first < terms + columnBytes; first += 16) {
        let total = v128.load(first);
        for (let term = first + columnBytes; term < end; term += columnBytes)
          total = f64x2.add(total, v128.load(term));
        v128.store(first, f64x2.pmax(one, total));
      }
      computeLogsInPlace(terms, terms + columnBytes);
      let result = scores + step * outputBytes + (state << 3);
      for (let offset: usize = 0; offset < columnBytes; offset += 16, result += 2 * outputBytes)
        storeColumnPair(
          result,
          outputBytes,
          f64x2.add(v128.load(MAXIMA + offset), v128.load(terms + offset)),
        );
    }
  }
}

export function copyCachedScores(
  cache: usize,
  entryCount: i32,
  dimensions: i32,
  values: usize,
  stepCount: i32,
  scores: usize,
  stateCount: i32,
): i32 {
  assert(popcnt(entryCount) === 1);
  const rowBytes = usize(stateCount) << 3;
  const entryBytes = rowBytes + 8;
  const mask = entryCount - 1;
  // Adding 1.5 × 2⁵² leaves an integer in the low bits.
  const rounder: f64 = 6755399441055744;
  let step = 0;
  // For one column, at least 32 bytes are copied. What passes a row's end is overwritten by the following rows.
  for (; dimensions === 1 && step < stepCount - 3; step++, values += 8, scores += rowBytes) {
    const count = load<f64>(values);
    const entry = cache + usize(i32(reinterpret<i64>(count + rounder)) & mask) * entryBytes;
    if (load<f64>(entry) !== count) break;
    v128.store(scores, v128.load(entry, 8));
    v128.store(scores, v128.load(entry, 24), 16);
    if (rowBytes > 32) {
      for (let offset: usize = 32; offset < rowBytes; offset += 16)
        v128.store(scores + offset, v128.load(entry + offset, 8));
    }
  }
  for (; step < stepCount; step++, scores += rowBytes) {
    for (let column = 0; column < dimensions; column++, values += 8) {
      const count = load<f64>(values);
      const entry =
        cache + usize(column * entryCount + (i32(reinterpret<i64>(count + rounder)) & mask)) * entryBytes;
      // With an odd state count, a store reaches one element into the next row, which is written later.
      if (load<f64>(entry) !== count) {
        if (!Number.isNaN(count)) return step;
        if (column === 0)
          for (let offset: usize = 0; offset < rowBytes; offset += 16)
            v128.store(scores + offset, f64x2.splat(0));
      } else if (column === 0) {
        for (let offset: usize = 0; offset < rowBytes; offset += 16)
          v128.store(scores + offset, v128.load(entry + offset, 8));
      } else {
        for (let offset: usize = 0; offset < rowBytes; offset += 16)
          v128.store(scores + offset, f64x2.add(v128.load(scores + offset), v128.load(entry + offset, 8)));
      }
    }
  }
  return stepCount;
}

export function copyColumns(
  source: usize,
  rowLength: i32,
  columnCount: i32,
  stepCount: i32,
  target: usize,
): void {
  const sourceBytes = usize(rowLength) << 3;
  const targetBytes = usize(columnCount) << 3;
  for (let offset: usize = 0; offset < targetBytes; offset += 8) {
    const end = source + offset + stepCount * sourceBytes;
    for (
      let input = source + offset, output = target + offset;
      input < end;
      input += sourceBytes, output += targetBytes
    )
      store<f64>(output, load<f64>(input));
  }
}

/** With an odd `length` it also changes the next element of `target`. */
export function addVector(source: usize, length: i32, target: usize): void {
  for (const end = source + (usize(length) << 3); source < end; source += 16, target += 16)
    v128.store(target, f64x2.add(v128.load(target), v128.load(source)));
}

export function isBounded(scores: usize, length: i32, bound: f64): bool {
  const bounds = f64x2.splat(bound);
  const end = scores + (usize(length) << 3);
  let mask = f64x2.eq(bounds, bounds);
  for (; scores + 32 <= end; scores += 32)
    mask = v128.and(
      mask,
      v128.and(f64x2.le(v128.load(scores), bounds), f64x2.le(v128.load(scores, 16), bounds)),
    );
  for (; scores < end; scores += 8) mask = v128.and(mask, f64x2.le(v128.load64_splat(scores), bounds));
  return i64x2.all_true(mask);
}

function loadColumnPair(address: usize, rowBytes: usize): v128 {
  return v128.load64_lane(address + rowBytes, v128.load64_zero(address), 1);
}

export function storeColumnPair(address: usize, rowBytes: usize, pair: v128): void {
  v128.store64_lane(address, pair, 0);
  v128.store64_lane(address + rowBytes, pair, 1);
}
