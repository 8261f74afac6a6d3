// The numbers that both sides of the WebAssembly boundary must agree on. This file is valid TypeScript and
// valid AssemblyScript, and both compile it.

/** The most steps that are scored, and handed to a kernel, at once. */
export const MAX_WINDOW_STEPS = 1024;

/** The Viterbi kernels. Only tests and benchmarks force one, and they must pick one that fits the model. */
export enum Strategy {
  TwoStates,
  FourStates,
  Dense,
  PrunedDense,
  Banded,
  PrunedBands,
  Sparse,
  SparseEmission,
  Lattice,
  PrunedLattice,
  /** For transitions that change at each step, and only for those. */
  PerStep,
}

/** The forward–backward kernels. */
export enum ForwardBackwardStrategy {
  RegisterResident,
  Dense,
  Banded,
  Sparse,
  LeftToRight,
}

/** 2⁻⁴⁰⁰. A prediction of the forward algorithm is exact down to this, because underflow removes less than 2⁻⁶⁰⁰. */
export const MIN_PREDICTION = 3.8725919148493183e-121;

/** What the forward algorithm does with a prediction below that. See the library's inference/forward-backward/bounds.ts. */
export enum UnderflowPolicy {
  /** Stops, unless it is an exact zero. */
  Stop,
  /** Replaces a prediction below `MIN_KEPT` with zero, which gives a lower bound. */
  FlushToZero,
  /** Replaces it with `MIN_PREDICTION`, which gives an upper bound. */
  ClampToMinimum,
}

/** 2⁻⁶⁰⁰. */
export const MIN_KEPT = 2.409919865102884e-181;
/** 2³⁰⁰. A prediction is flushed or clamped only in a row whose maximum is at least this. */
export const MIN_ROW_MAXIMUM = 2.037035976334486e90;

/** The most frames that alignment hands to a kernel at once. */
export const MAX_ALIGNED_FRAMES = 32;

/** The memory for the arguments of the loops that sum an emission's sufficient statistics. */
export const STATISTICS_ARENA_BYTES = 1048576;
/** The steps whose deviations `sumScatter4x4` holds at once. */
export const SCATTER_BATCH_STEPS = 32;

/** The term g of a column's log density, c₀ + c₁ × value + c₂ × g. With d = (value − c₃) × c₄, it is: */
export enum ColumnTerm {
  /** A function of the value alone, which the caller computes. */
  Feature,
  /** d². */
  Square,
  /** log(1 + d²). */
  LogSquare,
}
