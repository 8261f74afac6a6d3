// Operations on a vector of two float64 lanes.

export function splatLowLane(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 0, 0);
}

export function splatHighLane(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 1);
}

export function swapLanes(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 0);
}

/** The lane-wise sum of the vectors at two addresses. */
export function loadPairSum(leftAddress: usize, rightAddress: usize): v128 {
  return f64x2.add(v128.load(leftAddress), v128.load(rightAddress));
}

export function isLowLaneGreater(left: v128, right: v128): bool {
  return f64x2.extract_lane(left, 0) > f64x2.extract_lane(right, 0);
}

export function reduceMax(pair: v128): f64 {
  return f64x2.extract_lane(f64x2.pmax(pair, swapLanes(pair)), 0);
}

export function reduceMin(pair: v128): f64 {
  return f64x2.extract_lane(f64x2.pmin(pair, swapLanes(pair)), 0);
}

/** The maximum of the eight f64 at `address`. */
export function reduceMax8(address: usize): f64 {
  const lower = f64x2.pmax(v128.load(address), v128.load(address, 16));
  return reduceMax(f64x2.pmax(lower, f64x2.pmax(v128.load(address, 32), v128.load(address, 48))));
}

/** The minimum of the eight f64 at `address`. */
export function reduceMin8(address: usize): f64 {
  const lower = f64x2.pmin(v128.load(address), v128.load(address, 16));
  return reduceMin(f64x2.pmin(lower, f64x2.pmin(v128.load(address, 32), v128.load(address, 48))));
}
