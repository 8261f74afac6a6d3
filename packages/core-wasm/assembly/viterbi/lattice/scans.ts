// Scans of the lane-wise sums of two i32 rows, in whole groups of eight lanes.

export const GROUP_BYTES: usize = 32;
/** The size of the 64 lanes that `compareSums` takes at once. */
export const MASK_BYTES: usize = 256;

/** Sets every lane to the maximum of the four. */
export function broadcastMax(lanes: v128): v128 {
  const pairs = i32x4.max_s(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.max_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2));
}

/** The maximum of `scores[i] + weights[i]` over `byteCount` bytes of each. */
export function findMaxSum(scores: usize, weights: usize, byteCount: usize): i32 {
  let maxima = i32x4.add(v128.load(scores), v128.load(weights));
  const end = scores + byteCount;
  do {
    const lower = i32x4.add(v128.load(scores), v128.load(weights));
    maxima = i32x4.max_s(
      maxima,
      i32x4.max_s(lower, i32x4.add(v128.load(scores, 16), v128.load(weights, 16))),
    );
    scores += GROUP_BYTES;
    weights += GROUP_BYTES;
  } while (scores < end);
  return i32x4.extract_lane(broadcastMax(maxima), 0);
}

/** Bit `i` of the result is whether `scores[i] + weights[i]` > `threshold`, over the first MASK_BYTES of `byteCount`. */
export function compareSums(scores: usize, weights: usize, byteCount: usize, threshold: i32): u64 {
  const thresholds = i32x4.splat(threshold);
  let bits: u64 = 0;
  let offset = min(byteCount, MASK_BYTES);
  do {
    offset -= GROUP_BYTES;
    const lower = i32x4.add(v128.load(scores + offset), v128.load(weights + offset));
    const upper = i32x4.add(v128.load(scores + offset, 16), v128.load(weights + offset, 16));
    const masks = i16x8.narrow_i32x4_s(i32x4.gt_s(lower, thresholds), i32x4.gt_s(upper, thresholds));
    bits = (bits << 8) | u64(u32(i16x8.bitmask(masks)));
  } while (offset);
  return bits;
}
