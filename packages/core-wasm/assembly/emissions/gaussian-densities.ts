// The loops of the library's kernels/scalar/gaussian-densities.ts, with the same operations in the same order.
// kernels/gaussians.ts describes the buffer. The loops round the step count up to a multiple of eight.

import { loadFloat } from '../memory';
import { storeColumnPair } from './scores';

/** One dimension's values at eight steps. */
const TILE_BYTES: usize = 64;

/** Writes `stepCount` × `count` scores. Returns whether the first score of every step is above `threshold`. */
export function computeGaussianLogDensities(
  buffer: usize,
  count: i32,
  dimensions: i32,
  isFull: bool,
  values: usize,
  stepCount: i32,
  scores: usize,
  threshold: f64,
): bool {
  assert(count > 0 && dimensions > 0);
  const rowBytes = usize(count) << 3;
  const tileBytes = usize(dimensions) * TILE_BYTES;
  const logNormalizers = buffer + 2 * tileBytes + TILE_BYTES;
  if (dimensions === 1 && count > 1) scoreUnivariate2x2(logNormalizers, count, values, stepCount, scores);
  else {
    for (let step = 0; step < stepCount; step += 8) {
      interleaveSteps(values + ((step * dimensions) << 3), usize(dimensions) << 3, buffer);
      if (isFull) scoreFull8x1(buffer, tileBytes, logNormalizers, rowBytes, scores + step * rowBytes);
      else scoreDiagonal8x1(buffer, tileBytes, logNormalizers, rowBytes, scores + step * rowBytes);
    }
  }
  for (const end = scores + stepCount * rowBytes; scores < end; scores += rowBytes)
    if (!(load<f64>(scores) > threshold)) return false;
  return true;
}

/** Two steps by two Gaussians at a time. With an odd count, the last pair overlaps the one before. */
function scoreUnivariate2x2(
  logNormalizers: usize,
  count: i32,
  values: usize,
  stepCount: i32,
  scores: usize,
): void {
  const rowBytes = usize(count) << 3;
  const parameters = logNormalizers + rowBytes;
  for (let pair = 0; pair < count; pair += 2) {
    const first = min(pair, count - 2);
    const normalizers = v128.load(logNormalizers + (first << 3));
    const means = f64x2(loadFloat(parameters, 2 * first), loadFloat(parameters, 2 * first + 2));
    const weights = f64x2(loadFloat(parameters, 2 * first + 1), loadFloat(parameters, 2 * first + 3));
    for (
      let value = values, end = values + (stepCount << 3), result = scores + (first << 3);
      value < end;
      value += 16, result += 2 * rowBytes
    ) {
      v128.store(
        result,
        f64x2.sub(normalizers, inline.always(computeDistance(v128.load64_splat(value), means, weights))),
      );
      v128.store(
        result + rowBytes,
        f64x2.sub(normalizers, inline.always(computeDistance(v128.load64_splat(value, 8), means, weights))),
      );
    }
  }
}

/** Copies the values of eight steps to `tile`, dimension by dimension. */
function interleaveSteps(values: usize, stepBytes: usize, tile: usize): void {
  for (let pair = tile, end = pair + TILE_BYTES; pair < end; pair += 16, values += 2 * stepBytes) {
    for (let offset: usize = 0; offset < stepBytes; offset += 8)
      v128.store(
        pair + (offset << 3),
        v128.load64_lane(values + stepBytes + offset, v128.load64_zero(values + offset), 1),
      );
  }
}

function scoreDiagonal8x1(
  tile: usize,
  tileBytes: usize,
  logNormalizers: usize,
  rowBytes: usize,
  scores: usize,
): void {
  const end = tile + tileBytes;
  for (let offset: usize = 0, parameter = logNormalizers + rowBytes; offset < rowBytes; offset += 8) {
    let total0 = f64x2.splat(0);
    let total1 = f64x2.splat(0);
    let total2 = f64x2.splat(0);
    let total3 = f64x2.splat(0);
    for (let values = tile; values < end; values += TILE_BYTES, parameter += 16) {
      const mean = v128.load64_splat(parameter);
      const weight = v128.load64_splat(parameter, 8);
      total0 = f64x2.add(total0, inline.always(computeDistance(v128.load(values, 0), mean, weight)));
      total1 = f64x2.add(total1, inline.always(computeDistance(v128.load(values, 16), mean, weight)));
      total2 = f64x2.add(total2, inline.always(computeDistance(v128.load(values, 32), mean, weight)));
      total3 = f64x2.add(total3, inline.always(computeDistance(v128.load(values, 48), mean, weight)));
    }
    inline.always(
      writeScores(scores + offset, rowBytes, logNormalizers + offset, total0, total1, total2, total3),
    );
  }
}

/** The totals stay in memory, because the sums of two rows of the matrix take half of the registers. */
function scoreFull8x1(
  tile: usize,
  tileBytes: usize,
  logNormalizers: usize,
  rowBytes: usize,
  scores: usize,
): void {
  const deviations = tile + tileBytes;
  const totals = deviations + tileBytes;
  for (let offset: usize = 0, parameter = logNormalizers + rowBytes; offset < rowBytes; offset += 8) {
    for (let values = tile; values < deviations; values += TILE_BYTES, parameter += 8) {
      const mean = v128.load64_splat(parameter);
      v128.store(values + tileBytes, f64x2.sub(v128.load(values, 0), mean), 0);
      v128.store(values + tileBytes, f64x2.sub(v128.load(values, 16), mean), 16);
      v128.store(values + tileBytes, f64x2.sub(v128.load(values, 32), mean), 32);
      v128.store(values + tileBytes, f64x2.sub(v128.load(values, 48), mean), 48);
    }
    for (let pair: usize = 0; pair < TILE_BYTES; pair += 16) v128.store(totals + pair, f64x2.splat(0));
    for (let end = totals; end > deviations; end -= 2 * TILE_BYTES) {
      let lower0 = f64x2.splat(0);
      let lower1 = f64x2.splat(0);
      let lower2 = f64x2.splat(0);
      let lower3 = f64x2.splat(0);
      let upper0 = f64x2.splat(0);
      let upper1 = f64x2.splat(0);
      let upper2 = f64x2.splat(0);
      let upper3 = f64x2.splat(0);
      for (let deviation = deviations; deviation < end; deviation += TILE_BYTES, parameter += 16) {
        const lowerWeight = v128.load64_splat(parameter);
        const upperWeight = v128.load64_splat(parameter, 8);
        lower0 = f64x2.add(lower0, f64x2.mul(lowerWeight, v128.load(deviation, 0)));
        upper0 = f64x2.add(upper0, f64x2.mul(upperWeight, v128.load(deviation, 0)));
        lower1 = f64x2.add(lower1, f64x2.mul(lowerWeight, v128.load(deviation, 16)));
        upper1 = f64x2.add(upper1, f64x2.mul(upperWeight, v128.load(deviation, 16)));
        lower2 = f64x2.add(lower2, f64x2.mul(lowerWeight, v128.load(deviation, 32)));
        upper2 = f64x2.add(upper2, f64x2.mul(upperWeight, v128.load(deviation, 32)));
        lower3 = f64x2.add(lower3, f64x2.mul(lowerWeight, v128.load(deviation, 48)));
        upper3 = f64x2.add(upper3, f64x2.mul(upperWeight, v128.load(deviation, 48)));
      }
      v128.store(
        totals,
        f64x2.add(v128.load(totals, 0), f64x2.add(squareLanes(lower0), squareLanes(upper0))),
        0,
      );
      v128.store(
        totals,
        f64x2.add(v128.load(totals, 16), f64x2.add(squareLanes(lower1), squareLanes(upper1))),
        16,
      );
      v128.store(
        totals,
        f64x2.add(v128.load(totals, 32), f64x2.add(squareLanes(lower2), squareLanes(upper2))),
        32,
      );
      v128.store(
        totals,
        f64x2.add(v128.load(totals, 48), f64x2.add(squareLanes(lower3), squareLanes(upper3))),
        48,
      );
    }
    inline.always(
      writeScores(
        scores + offset,
        rowBytes,
        logNormalizers + offset,
        v128.load(totals),
        v128.load(totals, 16),
        v128.load(totals, 32),
        v128.load(totals, 48),
      ),
    );
  }
}

/** Writes one Gaussian's scores at eight steps, from the squared distances of four pairs of steps. */
function writeScores(
  scores: usize,
  rowBytes: usize,
  logNormalizer: usize,
  pair0: v128,
  pair1: v128,
  pair2: v128,
  pair3: v128,
): void {
  const normalizer = v128.load64_splat(logNormalizer);
  storeColumnPair(scores, rowBytes, f64x2.sub(normalizer, pair0));
  storeColumnPair(scores + 2 * rowBytes, rowBytes, f64x2.sub(normalizer, pair1));
  storeColumnPair(scores + 4 * rowBytes, rowBytes, f64x2.sub(normalizer, pair2));
  storeColumnPair(scores + 6 * rowBytes, rowBytes, f64x2.sub(normalizer, pair3));
}

function computeDistance(values: v128, means: v128, weights: v128): v128 {
  return inline.always(squareLanes(f64x2.mul(f64x2.sub(values, means), weights)));
}

function squareLanes(pair: v128): v128 {
  return f64x2.mul(pair, pair);
}
