// Applies an `UnderflowPolicy` to predictions below `MIN_PREDICTION`. Loops inline these functions, because a call
// would make V8 spill their vectors to memory.

import { MIN_KEPT, MIN_PREDICTION, MIN_ROW_MAXIMUM, UnderflowPolicy } from '../../contract';

/**
 * Each policy's flush threshold, each policy's lower limit, and then `MIN_ROW_MAXIMUM`. V8 rebuilds a vector constant
 * at each use, which costs more than a load.
 */
const CONSTANTS = memory.data<f64>([0, MIN_KEPT, MIN_KEPT, 0, 0, MIN_PREDICTION, MIN_ROW_MAXIMUM]);

export function loadMinPrediction(): v128 {
  return v128.load64_splat(CONSTANTS, 40);
}

/** Keeps the lanes that are below `MIN_PREDICTION`, and zeroes the others. */
export function selectUnderflowLanes(pair: v128): v128 {
  return v128.and(pair, f64x2.lt(pair, loadMinPrediction()));
}

/**
 * Whether `policy` accepts a row that has a prediction below `MIN_PREDICTION`.
 * @param maxima The lane-wise maximum of the row's pairs.
 * @param underflowLanes The bitwise OR of `selectUnderflowLanes` over the row's pairs.
 */
export function isUnderflowAllowed(
  policy: UnderflowPolicy,
  hasExactZeros: bool,
  maxima: v128,
  underflowLanes: v128,
): bool {
  if (policy !== UnderflowPolicy.Stop) return hasRequiredMaximum(maxima);
  return hasExactZeros && v128.any_true(maxima) && !v128.any_true(underflowLanes);
}

/** Whether a row's lane-wise `maxima` permit flushing or clamping. */
export function hasRequiredMaximum(maxima: v128): bool {
  return v128.any_true(f64x2.ge(maxima, v128.load64_splat(CONSTANTS, 48)));
}

export function loadFlushThreshold(policy: UnderflowPolicy): v128 {
  return v128.load64_splat(CONSTANTS + (policy << 3));
}

export function loadLowerLimit(policy: UnderflowPolicy): v128 {
  return v128.load64_splat(CONSTANTS + (policy << 3), 24);
}

/** Zeroes the lanes below `flushThreshold`, and then raises each lane to at least `lowerLimit`. */
export function limitPair(pair: v128, flushThreshold: v128, lowerLimit: v128): v128 {
  return f64x2.pmax(v128.and(pair, f64x2.ge(pair, flushThreshold)), lowerLimit);
}

export function applyUnderflowPolicy(policy: UnderflowPolicy, pair: v128): v128 {
  return limitPair(pair, loadFlushThreshold(policy), loadLowerLimit(policy));
}
