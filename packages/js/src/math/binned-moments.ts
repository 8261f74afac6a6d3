// A weighted sample, summarized by Σ w, Σ w d and Σ w d² in each of some narrow bins. Two points with a bin's mean and
// variance give the sum of a smooth function over its values, up to a term in the cube of the bin's width.

export interface WeightedPoint {
  value: number;
  weight: number;
}

/** Below these, a bin's weight is too close to underflow, or is lost in rounding beside the total. */
const MIN_WEIGHT = 1e-200;
const MIN_RELATIVE_WEIGHT = 1e-16;

/** @param centers The value that each bin's deviations d are taken from. The default is 0. */
export function listBinPoints(moments: Float64Array, centers?: Float64Array): WeightedPoint[] {
  let total = 0;
  for (let index = 0; index < moments.length; index += 3) total += moments[index];
  const points: WeightedPoint[] = [];
  for (let index = 0; index < moments.length; index += 3) {
    const weight = moments[index];
    if (!(weight > MIN_WEIGHT && weight > MIN_RELATIVE_WEIGHT * total)) continue;
    const shift = moments[index + 1] / weight;
    const mean = (centers?.[index / 3] ?? 0) + shift;
    const deviation = Math.sqrt(Math.max(moments[index + 2] / weight - shift * shift, 0));
    if (deviation === 0) points.push({ value: mean, weight });
    else
      points.push(
        { value: mean - deviation, weight: weight / 2 },
        { value: mean + deviation, weight: weight / 2 },
      );
  }
  return points;
}

export function sumWeighted(points: WeightedPoint[], computeTerm: (value: number) => number): number {
  return points.reduce((sum, { value, weight }) => sum + weight * computeTerm(value), 0);
}
