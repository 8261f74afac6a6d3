// What the pruned float64 kernels share. A source's bound is its score plus its maximum weight. A first round applies
// the sources with the highest bounds, and the minimum result is a lower bound on every target. A second round applies
// the other sources whose bound exceeds that.
// Rounded addition is monotone, so no skipped source could have raised a score, and the bits do not change.

import { reduceMax } from '../lanes';
import { ENTRY_BYTES } from '../source-lists';

/** The maximum of `scores[i] + weights[i]` over `byteCount` of each, rounded up to eight sources. */
export function findMaxBound(scores: usize, weights: usize, byteCount: usize): f64 {
  let maxima = f64x2.splat(-Infinity);
  for (const end = scores + byteCount; scores < end; scores += 64, weights += 64) {
    const lower = f64x2.pmax(
      f64x2.add(v128.load(scores, 0), v128.load(weights, 0)),
      f64x2.add(v128.load(scores, 16), v128.load(weights, 16)),
    );
    const upper = f64x2.pmax(
      f64x2.add(v128.load(scores, 32), v128.load(weights, 32)),
      f64x2.add(v128.load(scores, 48), v128.load(weights, 48)),
    );
    maxima = f64x2.pmax(maxima, f64x2.pmax(lower, upper));
  }
  return reduceMax(maxima);
}

/**
 * Copies to `selected` the entries of `list` whose bound exceeds `threshold`. A first round writes a bit for each entry to
 * `selectionMasks`, and a second round skips the entries whose bit is set. Returns the end of the copied entries.
 */
export function selectSources(
  scores: usize,
  weights: usize,
  byteCount: usize,
  threshold: f64,
  isSecondRound: bool,
  selectionMasks: usize,
  list: usize,
  selected: usize,
): usize {
  const thresholds = f64x2.splat(threshold);
  // Comparisons are collected as bits, 64 at a time: a branch for each source would be mispredicted.
  for (let firstOffset: usize = 0; firstOffset < byteCount; firstOffset += 512, selectionMasks += 8) {
    const chunkBytes = min(byteCount - firstOffset, 512);
    let mask: u64 = 0;
    for (let shift: u64 = 0; shift < u64(chunkBytes >> 3); shift += 8, scores += 64, weights += 64) {
      const lower = i16x8.narrow_i32x4_s(
        f64x2.gt(f64x2.add(v128.load(scores, 0), v128.load(weights, 0)), thresholds),
        f64x2.gt(f64x2.add(v128.load(scores, 16), v128.load(weights, 16)), thresholds),
      );
      const upper = i16x8.narrow_i32x4_s(
        f64x2.gt(f64x2.add(v128.load(scores, 32), v128.load(weights, 32)), thresholds),
        f64x2.gt(f64x2.add(v128.load(scores, 48), v128.load(weights, 48)), thresholds),
      );
      mask |= u64(i16x8.bitmask(i16x8.narrow_i32x4_s(lower, upper))) << shift;
    }
    mask &= u64(-1) >> u64(64 - (chunkBytes >> 3));
    if (isSecondRound) mask &= ~load<u64>(selectionMasks);
    else store<u64>(selectionMasks, mask);
    for (; mask; mask &= mask - 1, selected += ENTRY_BYTES) {
      store<u64>(selected, load<u64>(list + firstOffset + usize(ctz(mask)) * ENTRY_BYTES));
    }
  }
  return selected;
}

/** Keeps an adaptive beam width, in nats, in a range from which multiplicative updates recover quickly. */
export function clampBeamWidth(beamWidth: f64): f64 {
  return beamWidth < 1e-6 ? 1e-6 : beamWidth < 100 ? beamWidth : 100;
}
