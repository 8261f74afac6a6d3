// Arithmetic on vectors of natural logarithms.

/** A vector whose maximum exceeds this magnitude is renormalized, because later terms would lose precision. */
export const MAX_MAGNITUDE = 2 ** 22;

export function findMax(values: Float64Array): number {
  let maxValue = -Infinity;
  for (let state = 0; state < values.length; state++) if (values[state] > maxValue) maxValue = values[state];
  return maxValue;
}

/**
 * Writes `first + second - shift` to `sums`, and returns the shift: 0 if |max(first + second)| ≤
 * `MAX_MAGNITUDE`, and NaN if every sum is -Infinity. Otherwise the terms of the maximum are subtracted before
 * the addition, so that the differences between the entries keep their precision.
 */
export function addAndShiftLogVectors(first: Float64Array, second: Float64Array, sums: Float64Array): number {
  for (let state = 0; state < sums.length; state++) sums[state] = first[state] + second[state];
  const maxValue = findMax(sums);
  if (Math.abs(maxValue) <= MAX_MAGNITUDE) return 0;
  if (maxValue === -Infinity) return NaN;

  let argmaxState = sums.indexOf(maxValue);
  for (let state = 0; state < sums.length; state++) {
    if (first[state] - first[argmaxState] + (second[state] - second[argmaxState]) > 0) argmaxState = state;
  }
  const firstShift = Math.abs(first[argmaxState]) > MAX_MAGNITUDE / 2 ? first[argmaxState] : 0;
  for (let state = 0; state < sums.length; state++) {
    sums[state] = first[state] - firstShift + (second[state] - second[argmaxState]);
  }
  return firstShift + second[argmaxState];
}
