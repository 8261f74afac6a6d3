import { createArray, isList, isNumericArray } from '../core/arrays.js';
import { createOptionError, createTypeError } from '../core/errors.js';
import { Labels } from '../core/labels.js';
import { checkCount } from '../core/limits.js';
import { validateEnum, validateOptions } from '../core/options.js';
import type { Label, PlainSpec } from '../core/spec.js';
import type { BatchOptions } from '../data/tensor.js';
import type { Observations, ObservationsWithInputs } from '../data/types.js';
import { ENGINE_OPTIONS, type EngineOptions } from '../kernels/engine.js';
import { checkDenseSize } from '../math/csr-matrix.js';
import { type DurationOptions, validateDurationOptions } from './duration-options.js';
import { type ComponentName, createNumberedStates } from './model-structure.js';
import { DATA_OPTIONS, type DataOptions } from './read-data.js';
import { TRANSITION_OPTIONS, type TransitionOptions } from './transition-options.js';

/** Observations, or an object with them, their per-step inputs and optionally `states`, in which `null` is unknown. */
export type TrainingSequence = Observations | (ObservationsWithInputs & { states?: ArrayLike<Label | null> });

export interface TrainProgress {
  /** The number of states that is being tried. */
  states: number;
  /** Counts from 0. Each model that splitting and merging tries is one more restart. */
  restart: number;
  /** Iteration 0 scores the restart's initial parameters. */
  iteration: number;
  logLikelihood: number;
  /** An estimate of how much of the whole job is done. It never decreases, and is 1 in the last report only. */
  fraction: number;
}

export interface TrainOptions extends DataOptions, TransitionOptions, BatchOptions, EngineOptions {
  /**
   * The initial model, whose zeros remain zero. Give this, or `states`. Without `emission` it is a topology, and the
   * search initializes its emissions.
   */
  model?: Omit<PlainSpec, 'emission'> & Partial<Pick<PlainSpec, 'emission'>>;
  /** The number of states, or their labels, or a range of numbers from which the lowest BIC selects one. */
  states?: number | readonly Label[] | { min: number; max: number };
  /**
   * The parts of `model` to keep unchanged: components, where `end` belongs to `'transition'`, or fields of the emission,
   * such as `'means'`. For one factor of an `'independent'` emission, write `'factors.1.means'`.
   */
  fixed?: readonly (ComponentName | (string & {}))[];
  /** Without a `model`: the minimum duration of a run, or the type of its distribution. */
  duration?: DurationOptions;
  /** Makes the start the stationary distribution of the transitions, so that it has no free parameters. */
  start?: 'stationary' | (string & {});
  /**
   * The total pseudocount of each row of the result, so that nothing unseen is impossible. `start`, which has one
   * observation for each sequence, gets ten times as much. The default is 0.1, and 0 is plain maximum likelihood.
   */
  smoothing?: number;
  /** The number of initializations to try before splitting and merging states. The default is 10. */
  restarts?: number;
  /** A non-negative integer. The default is 0. */
  seed?: number;
  /** For each run of EM. The default is 500. */
  maxIterations?: number;
  /** A run has converged when an iteration gains less log likelihood than this for each step. The default is 1e-8. */
  tolerance?: number;
  onProgress?: (progress: TrainProgress) => void;
}

const HMMLEARN_NAMES = {
  n_components: 'states',
  n_iter: 'maxIterations',
  tol: 'tolerance',
  random_state: 'seed',
  covariance_type: 'covariance',
  min_covar: 'varianceFloor',
  init_params: 'model',
  params: 'fixed',
  n_mix: 'components',
} as const;

/** @param extraTypes The options that the function has in addition to those of `train`. */
export function validateTrainOptions(options: TrainOptions, functionName = 'train', extraTypes = {}): void {
  const {
    model,
    states,
    restarts = 1,
    maxIterations = 0,
    tolerance = 0,
  } = validateOptions(
    functionName,
    options,
    {
      states: ['number', 'object'],
      model: 'object',
      fixed: ['object', 'string'],
      duration: 'object',
      start: 'string',
      smoothing: 'number',
      restarts: 'number',
      seed: 'number',
      maxIterations: 'number',
      tolerance: 'number',
      onProgress: 'function',
      lengths: 'object',
      ...DATA_OPTIONS,
      ...TRANSITION_OPTIONS,
      ...ENGINE_OPTIONS,
      ...extraTypes,
    },
    HMMLEARN_NAMES,
  );
  checkCount('maxIterations', maxIterations, 0);
  validateEnum('start', options.start, ['stationary']);
  checkCount('restarts', restarts, 1);
  validateDurationOptions(options);
  if (!(tolerance >= 0)) throw createOptionError('tolerance', 'at least 0', tolerance);
  if (!model === (states == null))
    throw createTypeError(`${functionName} requires exactly one of the options model and states`);
}

/** The states of each model to try. */
export function listCandidateStates(states: TrainOptions['states']): Labels[] {
  if (isList(states)) return [new Labels('state', states)];
  if (typeof states === 'number') return [createNumberedStates(states)];
  const { min, max } = validateOptions('states', states as { min: number; max: number }, {
    min: 'number',
    max: 'number',
  });
  checkCount('states.min', min, 1);
  checkCount('states.max', max, min);
  checkDenseSize(max);
  return createArray(max - min + 1, (index) => createNumberedStates(min + index));
}

/**
 * hmmlearn's `fit` takes one sequence of rows, which `train` would read as many short sequences.
 * @param rowLength The values in one step of the initial model. A typed array of another length is not a row.
 */
export function* rejectAmbiguousBatch(
  batch: Iterable<unknown>,
  { dimensions, emission }: TrainOptions,
  rowLength = emission === 'symbols' ? 1 : undefined,
): Iterable<unknown> {
  const lengths = new Set<number>();
  let sequenceCount = 0;
  for (const sequence of batch) {
    if (typeof sequence === 'number') {
      throw createTypeError('must be an array of sequences; received an array of numbers', {
        option: 'sequences',
        hint: 'Put a single sequence in brackets.',
      });
    }
    const isRow = isNumericArray(sequence)
      ? sequence.length === (rowLength ?? sequence.length)
      : Array.isArray(sequence) && typeof (sequence.find((value) => value !== null) ?? 0) === 'number';
    if (sequence !== null) lengths.add(isRow ? (sequence as ArrayLike<number>).length : Infinity);
    sequenceCount++;
    yield sequence;
  }
  const [length] = lengths;
  if (dimensions !== undefined || lengths.size !== 1 || sequenceCount <= length || length === 0) return;
  throw createTypeError(`these ${sequenceCount} lists of ${length} numbers may be the rows of one sequence`, {
    hint: 'If so, put them in brackets: train([rows]).',
    remedy: {
      option: 'dimensions',
      action: 'set',
      value: rowLength ?? 1,
      condition: 'If each is a sequence',
    },
  });
}
