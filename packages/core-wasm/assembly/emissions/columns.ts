// The loops of `ScoreWindow` that score one column of a continuous family. The library documents their arguments.

import { ColumnTerm } from '../../contract';
import { computeLog1pInPlace } from '../logarithms';

/** @param rowOffsets Receives an i32 for each value that is copied to `target`. */
export function gatherColumn(
  source: usize,
  rowLength: i32,
  stepCount: i32,
  min: f64,
  max: f64,
  stateCount: i32,
  target: usize,
  rowOffsets: usize,
): i32 {
  let count = 0;
  for (let offset = 0; offset < stepCount * stateCount; offset += stateCount, source += rowLength << 3) {
    const value = load<f64>(source);
    if (!(value >= min && value <= max)) continue;
    store<f64>(target + (count << 3), value);
    store<i32>(rowOffsets + (count << 2), offset);
    count++;
  }
  return count;
}

/** A vector holds two states. With an odd `stateCount`, the last lane adds 0 to the element after each row. */
export function addColumnScores(
  term: i32,
  coefficients: usize,
  stateCount: i32,
  count: i32,
  values: usize,
  features: usize,
  rowOffsets: usize,
  scores: usize,
): void {
  for (let state = 0; state < stateCount; state += 2, coefficients += 80, scores += 16) {
    const constant = v128.load(coefficients);
    const valueWeight = v128.load(coefficients, 16);
    const termWeight = v128.load(coefficients, 32);
    const center = v128.load(coefficients, 48);
    const inverseScale = v128.load(coefficients, 64);
    if (term !== ColumnTerm.Feature) {
      for (let index = 0; index < count; index++) {
        const deviation = f64x2.mul(
          f64x2.sub(v128.load64_splat(values + (index << 3)), center),
          inverseScale,
        );
        v128.store(features + (index << 4), f64x2.mul(deviation, deviation));
      }
      if (term === ColumnTerm.LogSquare) computeLog1pInPlace(features, features + (count << 4));
    }
    for (let index = 0; index < count; index++) {
      const value = v128.load64_splat(values + (index << 3));
      const feature =
        term === ColumnTerm.Feature
          ? v128.load64_splat(features + (index << 3))
          : v128.load(features + (index << 4));
      const score = f64x2.add(
        f64x2.add(constant, f64x2.mul(valueWeight, value)),
        f64x2.mul(termWeight, feature),
      );
      const address = scores + (load<i32>(rowOffsets + (index << 2)) << 3);
      v128.store(address, f64x2.add(v128.load(address), score));
    }
  }
}
