// A model has three components: initial, transition and emission. An estimator fits one of them. Parameters and
// sufficient statistics are rows of plain numbers, so statistics of separate data merge by addition.

export interface MStepOptions {
  /** The total pseudocount of each probability row, divided equally among the row's non-zero entries. */
  smoothing: number;
  /** Whether the result must not lower the likelihood, nor reach a boundary that a later iteration could not leave. */
  isEmIteration: boolean;
  /** Whether a numerical step may lower the likelihood after all, because the caller then repeats it without this. */
  isSpeculative?: boolean;
}

/** An expected count below this is too close to underflow to divide by. */
export const MIN_WEIGHT = 1e-200;
/** EM lowers no probability or rate below this, because it could never raise one that had underflowed to 0. */
export const MIN_EM_PARAMETER = 1e-50;

export interface Estimator {
  /** The rows of the initial model. Without one: equal rows, with no zeros, that suit the pooled data. */
  createInitialParameters(stateCount: number): Float64Array[];
  /** The length of the row of sufficient statistics that belongs to a row of `parameters`. */
  countStatistics(parameters: Float64Array): number;
  /**
   * The M step for one row. Zeros in `parameters` are structural and remain zero.
   * @param statistics Accumulated under `parameters`.
   * @returns `parameters` if the accumulated weight is zero.
   */
  fitParameters(statistics: Float64Array, parameters: Float64Array, options: MStepOptions): Float64Array;
  /** The degrees of freedom of one row, for AIC and BIC. */
  countFreeParameters(parameters: Float64Array): number;
  /** Where rows share parameters: the M step for all rows at once. Call it through `fitParameterRows`. */
  fitRows?(statistics: Float64Array[], parameters: Float64Array[], options: MStepOptions): Float64Array[];
  /** The degrees of freedom of the shared parameters, which `countFreeParameters` omits. */
  sharedParameterCount?: number;
  /** Makes the parameters equal that must be. From other rows, an M step could lower the likelihood. */
  constrainParameters?(parameters: Float64Array[]): Float64Array[];
}

/** The M step for all rows of one component. */
export function fitParameterRows(
  estimator: Estimator,
  statistics: Float64Array[],
  parameters: Float64Array[],
  options: MStepOptions,
): Float64Array[] {
  return (
    estimator.fitRows?.(statistics, parameters, options) ??
    parameters.map((row, index) => estimator.fitParameters(statistics[index], row, options))
  );
}

export function constrainParameterRows(estimator: Estimator, parameters: Float64Array[]): Float64Array[] {
  return estimator.constrainParameters?.(parameters) ?? parameters;
}
