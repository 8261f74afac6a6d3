// In a left-to-right or banded model, some prediction would underflow at most steps, and the log domain is over ten
// times slower than a kernel. Such a state rarely becomes probable again, and two kernel passes can prove that it does not.
//
// A kernel keeps each row's maximum between 2³⁰⁰ and about 2⁴⁰⁰. One pass flushes predictions below 2⁻⁶⁰⁰ to zero, and
// computes a likelihood L. The other clamps predictions to at least 2⁻⁴⁰⁰, and computes U. Relative to the row's
// maximum, a clamped prediction is at least 2¹⁰⁰ times any flushed one, so
//
//   L ≤ likelihood ≤ L + stepCount × stateCount × 2⁻¹⁰⁰ × U
//
// If log U − log L < 1, the flushed paths are therefore below the rounding error of L and of each step's sum of
// posteriors. A posterior that consists of flushed paths alone is returned as 0.

import { UnderflowPolicy } from '@viterbi-hmm/core-wasm/contract';
import { PositionedError } from '../../core/errors.js';
import { isBounded } from '../../kernels/window.js';
import type { ForwardBackwardContext } from './context.js';

/** Above this magnitude, or after an unbounded score, rounding could hide the difference between log U and log L. */
const MAX_LOG_LIKELIHOOD = 2 ** 36;

/** Returns log L, or NaN if the bounds do not prove it accurate. The pass that flushes runs last. */
export function computeBoundedLogLikelihood(
  context: ForwardBackwardContext,
  runForwardPass: (policy: UnderflowPolicy) => number,
): number {
  const { start, end = start } = context.model;
  try {
    const upperBound = runForwardPass(UnderflowPolicy.ClampToMinimum);
    const isPrecise =
      context.hasBoundedScores &&
      isBounded(start) &&
      isBounded(end) &&
      Math.abs(upperBound) < MAX_LOG_LIKELIHOOD;
    const lowerBound = isPrecise ? runForwardPass(UnderflowPolicy.FlushToZero) : NaN;
    if (upperBound - lowerBound < 1) return lowerBound;
  } catch (error) {
    // Only the exact pass finds the position of the first error.
    if (!(error instanceof PositionedError)) throw error;
  }
  return NaN;
}
