// A matrix whose edges lead from state i to i, i + 1 or i + 2, stored as three diagonals. Each pair of targets has a
// vector from each diagonal, in ascending order of source. Some state underflows at most steps of such a model, so
// the forward loop applies the underflow policy as it computes.
// Invariant: the padding lane of an odd state count has NaN weights, so that every comparison ignores it.

import { UnderflowPolicy } from '../../contract';
import { allocateZeroed, loadFloat, loadInt } from '../memory';
import { Model } from '../model';
import { ForwardBackwardKernel } from './kernel';
import { Matrix } from './matrix';
import {
  hasRequiredMaximum,
  limitPair,
  loadFlushThreshold,
  loadLowerLimit,
  loadMinPrediction,
} from './underflow';

const MAX_JUMP = 2;
const PAIR_WEIGHT_BYTES = 16 * (MAX_JUMP + 1);

export function isLeftToRight(model: Model): bool {
  for (let target = 0, edge = 0; target < model.stateCount; target++) {
    for (; edge < loadInt(model.rowOffsets, target + 1); edge++)
      if (u32(target - loadInt(model.sources, edge)) > u32(MAX_JUMP)) return false;
  }
  return true;
}

export class LeftToRightMatrix extends Matrix {
  /** `totals` has the same layout. */
  private weights: usize;
  /** Whether any edge leads from state i to i + 2. */
  private hasSkips: bool = false;

  constructor(model: Model, isTranspose: bool) {
    super();
    this.paddedRowBytes = usize(model.stateCount) << 3;
    this.totalBytes = usize(model.stateCount / 2 + 1) * PAIR_WEIGHT_BYTES;
    if (!isTranspose) this.totals = allocateZeroed(this.totalBytes);
    const weights = allocateZeroed(this.totalBytes);
    let hasSkips = false;
    for (let target = 0, edge = 0; target < model.stateCount; target++) {
      for (; edge < loadInt(model.rowOffsets, target + 1); edge++) {
        const diagonal = loadInt(model.sources, edge) - target + (isTranspose ? 0 : MAX_JUMP);
        if (diagonal === (isTranspose ? MAX_JUMP : 0)) hasSkips = true;
        store<f64>(weights + getWeightOffset(target, diagonal), loadFloat(model.weights, edge));
      }
    }
    store<f64>(weights + getWeightOffset(model.stateCount, 1), NaN);
    this.weights = weights;
    this.hasSkips = hasSkips;
  }

  propagateRows(
    kernel: ForwardBackwardKernel,
    values: usize,
    stride: usize,
    rowIndex: usize,
    rowIndexStride: isize,
    stepCount: i32,
  ): i32 {
    assert(stride === this.paddedRowBytes);
    const weights = this.weights;
    if (this.hasSkips)
      return inline.always(
        propagateDiagonals(true, weights, kernel, values, stride, rowIndex, rowIndexStride, stepCount),
      );
    return inline.always(
      propagateDiagonals(false, weights, kernel, values, stride, rowIndex, rowIndexStride, stepCount),
    );
  }

  accumulateTotals(alphas: usize, ratios: usize, stepCount: i32): void {
    assert(this.totals !== 0);
    const rowBytes = this.paddedRowBytes;
    for (
      let offset: usize = 0, totals = this.totals;
      offset < rowBytes;
      offset += 16, totals += PAIR_WEIGHT_BYTES
    ) {
      let total0 = v128.load(totals);
      let total1 = v128.load(totals, 16);
      let total2 = v128.load(totals, 32);
      const end = ratios + offset + stepCount * rowBytes;
      // A lane that reads outside its row belongs to no edge.
      for (
        let ratio = ratios + offset, alpha = alphas + offset - 16;
        ratio < end;
        ratio += rowBytes, alpha -= rowBytes
      ) {
        const pair = v128.load(ratio);
        total0 = f64x2.add(total0, f64x2.mul(v128.load(alpha), pair));
        total1 = f64x2.add(total1, f64x2.mul(v128.load(alpha, 8), pair));
        total2 = f64x2.add(total2, f64x2.mul(v128.load(alpha, 16), pair));
      }
      v128.store(totals, total0);
      v128.store(totals, total1, 16);
      v128.store(totals, total2, 32);
    }
  }

  getEdgeTotal(_edge: i32, source: i32, target: i32): f64 {
    return load<f64>(this.totals + getWeightOffset(target, source - target + MAX_JUMP));
  }
}

function propagateDiagonals(
  hasSkips: bool,
  firstWeights: usize,
  kernel: ForwardBackwardKernel,
  values: usize,
  stride: usize,
  rowIndex: usize,
  rowIndexStride: isize,
  stepCount: i32,
): i32 {
  const policy = kernel.policy;
  const flushThreshold = inline.always(loadFlushThreshold(policy));
  const lowerLimit = inline.always(loadLowerLimit(policy));
  const minPrediction = inline.always(loadMinPrediction());
  const lastOffset = (stride - 8) & ~15;
  for (
    let step = 0, products = kernel.products;
    step < stepCount;
    step++, rowIndex += rowIndexStride, values += stride, products += stride
  ) {
    const emissions = kernel.emissionProbabilities + load<u32>(rowIndex) * stride;
    const nextValues = values + stride;
    let lower = f64x2.splat(0);
    let upper = lower;
    if (rowIndexStride < 0) {
      // The pairs descend, so that only the first load can reach past the row.
      lower = stride & 8 ? v128.load64_zero(values + lastOffset) : v128.load(values + lastOffset);
      for (
        let offset = isize(lastOffset), weights = firstWeights + 3 * lastOffset;
        offset >= 0;
        offset -= 16, weights -= PAIR_WEIGHT_BYTES
      ) {
        const sum = inline.always(sumDiagonals1x2(true, hasSkips, lower, upper, weights));
        upper = lower;
        lower = v128.load(values + offset - 16);
        v128.store(nextValues + offset, f64x2.mul(sum, v128.load(emissions + offset)));
        v128.store(products + offset, sum);
      }
      continue;
    }
    let minima = minPrediction;
    let maxima = lower;
    for (
      let offset: usize = 0, weights = firstWeights;
      offset < stride;
      offset += 16, weights += PAIR_WEIGHT_BYTES
    ) {
      upper = v128.load(values + offset);
      const sum = inline.always(sumDiagonals1x2(hasSkips, true, lower, upper, weights));
      const predictions = inline.always(limitPair(sum, flushThreshold, lowerLimit));
      v128.store(nextValues + offset, f64x2.mul(predictions, v128.load(emissions + offset)));
      v128.store(products + offset, predictions);
      minima = f64x2.pmin(minima, sum);
      maxima = f64x2.pmax(maxima, sum);
      lower = upper;
    }
    if (!i64x2.bitmask(f64x2.lt(minima, minPrediction))) continue;
    const isAccepted =
      policy === UnderflowPolicy.Stop
        ? kernel.resolveUnderflow(products, emissions, nextValues)
        : inline.always(hasRequiredMaximum(maxima));
    if (!isAccepted) return step;
  }
  return stepCount;
}

function getWeightOffset(target: i32, diagonal: i32): usize {
  assert(diagonal >= 0 && diagonal <= MAX_JUMP);
  return (target >> 1) * PAIR_WEIGHT_BYTES + (diagonal << 4) + ((target & 1) << 3);
}

/** The sums of two targets, whose sources are the four states in `lower` and `upper`. An unused diagonal is all zero. */
function sumDiagonals1x2(usesLower: bool, usesUpper: bool, lower: v128, upper: v128, weights: usize): v128 {
  let sum = f64x2.mul(v128.shuffle<f64>(lower, upper, 1, 2), v128.load(weights, 16));
  if (usesLower) sum = f64x2.add(f64x2.mul(lower, v128.load(weights)), sum);
  return usesUpper ? f64x2.add(sum, f64x2.mul(upper, v128.load(weights, 32))) : sum;
}
