import { createTypeError, ImpossibleSequenceError, ModelError } from '../core/errors.js';
import { Labels } from '../core/labels.js';
import { validateOptions } from '../core/options.js';
import type { HmmSpec, Label, PlainSpec } from '../core/spec.js';
import { Dataset } from '../data/dataset.js';
import { mergeRequirements } from '../data/step-inputs.js';
import type { ObservationsWithInputs } from '../data/types.js';
import { getScore } from '../kernels/window.js';
import { findEdge } from '../math/csr-matrix.js';
import type { Model } from '../model/compile.js';
import { forEachScoredStep } from '../model/emissions/emission.js';
import { AssignedStepFitter } from './assigned-steps.js';
import { type DurationOptions, validateDurationOptions } from './duration-options.js';
import { countLabeledRuns } from './durations.js';
import { compileInitialModel, ModelStructure } from './model-structure.js';
import {
  createEmissionEstimator,
  DATA_OPTIONS,
  type DataOptions,
  readTypedData,
  resolveEmissionInputs,
} from './read-data.js';
import { type LabeledPath, StateLabelReader } from './state-labels.js';
import { SufficientStatistics } from './sufficient-statistics.js';

export interface LabelledSequence extends ObservationsWithInputs {
  /** The label of each step's state. */
  states: ArrayLike<Label>;
}

export interface EstimateOptions extends DataOptions {
  /** Sets the labels, the emission family and the entries that are zero. Without it they come from the data. */
  model?: PlainSpec;
  /** The total pseudocount of each row of probabilities, so that none is zero. The default is 1. */
  smoothing?: number;
  /** Whether to estimate where sequences end, which suits many short ones. The default is false. */
  end?: boolean;
  /** Without a `model`: the minimum duration of a run, or the type of its distribution. */
  duration?: DurationOptions;
  /**
   * The symbol that represents unseen ones, estimated from those that occur only once. The default is `'<UNK>'`. With
   * `null`, or if no symbol is that rare, an unseen symbol is an error.
   */
  rareSymbol?: Label | null;
}

const MAX_REFITS = 100;

/**
 * Estimates a model by counting, from sequences whose states are known.
 * @param sequences Each has `observations` and as many `states`.
 * @returns A model with probabilities.
 * @throws {ObservationError} For an invalid value, or states that do not match the observations.
 * @throws {ImpossibleSequenceError} If `options.model` forbids a labeled path.
 * @example
 * const spec = estimate([{ observations: ['the', 'dog'], states: ['DET', 'NOUN'] }]);
 */
export function estimate(sequences: Iterable<LabelledSequence>, options: EstimateOptions = {}): HmmSpec {
  const {
    model: spec,
    smoothing = 1,
    end = false,
    rareSymbol = '<UNK>',
  } = validateOptions('estimate', options, {
    model: 'object',
    smoothing: 'number',
    end: 'boolean',
    duration: 'object',
    rareSymbol: ['string', 'number'],
    ...DATA_OPTIONS,
  });
  if (spec && end) {
    throw createTypeError(
      'cannot be combined with a model, whose own end weights determine whether ends are estimated',
      {
        option: 'end',
        remedy: { option: 'end', action: 'remove' },
      },
    );
  }
  validateDurationOptions(options);
  const initialModel = spec ? compileInitialModel(spec) : undefined;
  const model = initialModel?.model;
  if (model?.stepTransitions)
    throw new ModelError('must be constant to be estimated by counting', ['transition'], {
      hint: 'Use train.',
    });
  const reader = new StateLabelReader(model?.states, false);
  const dataOptions = {
    ...options,
    smoothing,
    rareSymbol,
    requiredInputs: mergeRequirements(resolveEmissionInputs(options, model)),
  };
  const typedData = readTypedData(reader.extractStates(sequences), dataOptions, model);
  const estimator = createEmissionEstimator(typedData, dataOptions, model);
  const { data } = typedData;
  const { labels, path } = reader.buildPath(data) as LabeledPath;
  const paths = new Dataset(path, 1, data.sequenceOffsets);

  const structure = new ModelStructure(model?.states ?? new Labels('state', labels), estimator, {
    initialModel,
    duration: options.duration,
    hasEnd: end,
  });
  const statistics = new SufficientStatistics(structure, { ...structure.initialParameters, emission: [] });
  const isInsideRun = countLabeledRuns(structure, paths, statistics.rows.duration);
  if (model) checkPathsPossible(path, isInsideRun, data, model);
  countPaths(structure, paths, isInsideRun, statistics);
  const parameters = statistics.runMStep({ smoothing, isEmIteration: false }, ['emission']);
  return structure.createSpec({ ...parameters, emission: fitEmissions(structure, path, smoothing) });
}

function checkPathsPossible(
  path: ArrayLike<number>,
  isInsideRun: Uint8Array,
  data: Dataset,
  { states, start, transitions, end, emission }: Model,
): void {
  data.forEachSequence((sequence) =>
    forEachScoredStep(emission, sequence, (position, window, step) => {
      const state = path[sequence.firstStep + position];
      const previous = path[sequence.firstStep + position - 1];
      const rejectEvent = (event: string): never => {
        throw new ImpossibleSequenceError(
          `the model forbids ${event} ${states.formatLabel(state)}`,
          position,
        );
      };
      if (position === 0 && start[state] === -Infinity) rejectEvent('starting in');
      if (
        position > 0 &&
        !isInsideRun[sequence.firstStep + position] &&
        findEdge(transitions, previous, state) < 0
      )
        rejectEvent(`the transition from ${states.formatLabel(previous)} to`);
      if (getScore(emission, window, step, state) === -Infinity)
        rejectEvent(`${sequence.formatObservation(position)} in`);
      if (position === sequence.end - 1 && end?.[state] === -Infinity) rejectEvent('ending in');
    }),
  );
}

/** Adds the statistics of the initial and transition components. */
function countPaths(
  structure: ModelStructure,
  paths: Dataset,
  isInsideRun: Uint8Array,
  { rows }: SufficientStatistics,
): void {
  const { transition } = structure.estimators;
  const { values: path } = paths;
  paths.forEachSequence(({ firstStep, end: length }) => {
    if (length === 0) return;
    const lastStep = firstStep + length - 1;
    rows.start[0][path[firstStep]]++;
    for (let step = firstStep; step < lastStep; step++)
      if (!isInsideRun[step + 1]) transition.addTransition(rows.transition, path[step], path[step + 1]);
    transition.addLastStep(rows.transition, path[lastStep], 1);
  });
}

/** A fit may depend on the previous one, as its center or to impute missing values, so it is repeated until it is stable. */
function fitEmissions(
  { estimators, initialParameters }: ModelStructure,
  path: ArrayLike<number>,
  smoothing: number,
): Float64Array[] {
  const fitter = new AssignedStepFitter(estimators.emission);
  for (let previous = initialParameters.emission, refitCount = 0; ; refitCount++) {
    const fitted = fitter.fitParameters(previous, smoothing, (assign) => {
      for (let start = 0, end = 0; start < path.length; start = end) {
        while (end < path.length && path[end] === path[start]) end++;
        assign(path[start], start, end - start);
      }
    });
    const isStable = (row: Float64Array, state: number): boolean =>
      row.every((value, index) => Math.abs(value - previous[state][index]) <= 1e-9 * Math.abs(value) + 1e-15);
    if (refitCount === MAX_REFITS || (refitCount > 0 && fitted.every(isStable))) return fitted;
    previous = fitted;
  }
}
