// The inner loops of the E step for emissions: sums over steps, weighted by each state's posterior probability.

/** Consecutive steps of a data set, with a weight for each state. */
export interface WeightedSteps {
  firstStep: number;
  stepCount: number;
  /** `stepCount` × states. */
  weights: Float64Array;
}

/** All steps of a data set. NaN is a missing value. */
export interface Samples {
  /** Steps × `dimensions`. */
  values: Float64Array | Int32Array;
  dimensions: number;
  hasMissingValues: boolean;
}

/** The sums that `addMoments` has for each column. */
export const MOMENT_COUNT = 3;

/**
 * Each method adds to a row of `statistics` for each state. A call sums its steps from zero, in ascending order, so
 * both engines give the same bits. Below, w is a step's weight and d is its deviation from the state's center. A center
 * near the mean loses less to rounding than sums of raw values would.
 */
export interface StatisticsKernel {
  /**
   * Adds Σ w, Σ w d and Σ w d² for each column, over the steps at which it is not missing.
   * @param centers A row for each state that starts with a center for each column. The default is 0.
   */
  addMoments(
    steps: WeightedSteps,
    samples: Samples,
    centers: Float64Array[] | undefined,
    statistics: Float64Array[],
  ): void;
  /**
   * Adds the lower triangle of Σ w (1, d)(1, d)ᵀ to a square matrix of order `dimensions` + 1.
   * @param gaussians Each state's means, which are its center, and covariance matrix. A missing value contributes its
   * conditional expectation and covariance under them.
   */
  addScatterMatrices(
    steps: WeightedSteps,
    samples: Samples,
    gaussians: Float64Array[],
    statistics: Float64Array[],
  ): void;
  /** Adds w, w d and w d², where d is `offsets[step]`, to the moments of the bin `indices[step]`. */
  addBinnedMoments(
    steps: WeightedSteps,
    indices: Int32Array,
    offsets: Float64Array,
    statistics: Float64Array[],
  ): void;
  /** Adds w to the element `indices[step]`. */
  addHistograms(steps: WeightedSteps, indices: Int32Array, statistics: Float64Array[]): void;
}
