import { createOptionError, type ErrorDetails, LimitError } from './errors.js';

// docs/limits.md documents these limits. esbuild drops an unused `1 << n` from a bundle, but not `2 ** n`.
export const MAX_STATES = 1 << 20;
/** Elements of a transition table, an emission table or one emission parameter. */
export const MAX_TABLE_ELEMENTS = 1 << 26;
/** stepCount × stateCount, for methods that store the whole trellis. */
export const MAX_STEP_ELEMENTS = 1 << 28;
/** stepCount × stateCount for `trellis`, whose plain arrays are allocated on the JavaScript heap. */
export const MAX_TRELLIS_ELEMENTS = 1 << 22;
/** The non-zero transitions of a model whose matrix changes at each step. */
export const MAX_STEP_EDGES = 1 << 18;
/** The states of a model with transition rates, whose steps take time in proportion to the cube of this. */
export const MAX_RATE_STATES = 128;
/** The intercepts and coefficients that `train` fits for one state's transitions. It factors a matrix of that order. */
export const MAX_LOGIT_PARAMETERS = 256;
/** The columns and covariates of one emission factor whose coefficients are fitted, for the same reason. */
export const MAX_REGRESSION_TERMS = 256;
/** The magnitude of a covariate, a time, a coefficient or a rate, so that sums of their products are finite. */
export const MAX_INPUT_MAGNITUDE = 1e100;
export const MAX_SAMPLE_VALUES = 33_554_432;
/** The stationary distribution of a dense matrix takes cubic time. */
export const MAX_STATIONARY_STATES = 1024;
export const MAX_SAMPLED_PATHS = 1 << 20;
export const MAX_TOKENS = 4_194_304;
export const MAX_THREADS = 256;
/** Labels and segments are returned in plain arrays, which the heap must hold. */
export const MAX_LABELS = 1 << 25;
export const MAX_SEGMENTS = 1 << 24;
export const MAX_BEST_PATHS = 100_000;
export const STREAM_MEMORY_BYTES = 1 << 28;

/** @param quantity Names what `size` measures, such as "posteriors: stepCount × stateCount". */
export function checkLimit(quantity: string, size: number, limit: number, details?: ErrorDetails): void {
  if (size > limit)
    throw new LimitError(`${quantity} = ${size} exceeds the maximum of ${limit}`, {
      ...details,
      size,
      limit,
    });
}

/** Requires an option to be an integer of at least `minimum`, or Infinity. */
export function checkCount(option: string, value: number, minimum: number): void {
  if (!(typeof value === 'number' && value >= minimum && Math.floor(value) === value))
    throw createOptionError(option, `an integer of at least ${minimum}`, value);
}
