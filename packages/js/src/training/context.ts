import { isList } from '../core/arrays.js';
import type { Labels } from '../core/labels.js';
import { type InputRequirements, mergeRequirements } from '../data/step-inputs.js';
import { splitBatch, type Tensor } from '../data/tensor.js';
import type { Model } from '../model/compile.js';
import type { EmissionEstimator } from '../model/emissions/family.js';
import { resolveDurationOptions } from './duration-options.js';
import { EStep } from './e-step.js';
import { validateFixedNames } from './fixed.js';
import { readInitialModel } from './initial-model.js';
import { labelStates, resolveCountedStates } from './known-states.js';
import {
  COMPONENT_NAMES,
  type ComponentName,
  type ComponentRows,
  createNumberedStates,
  type InitialModel,
  ModelStructure,
} from './model-structure.js';
import {
  createEmissionEstimator,
  readTypedData,
  resolveEmissionInputs,
  type TypedData,
} from './read-data.js';
import { StateLabelReader } from './state-labels.js';
import { listCandidateStates, rejectAmbiguousBatch, type TrainOptions } from './train-options.js';
import { createStepEstimator, resolveTransitionInputs } from './transition-options.js';

/** Everything that is constant during one call to `train`. Each worker constructs its own from `options` and `typedData`. */
export class TrainingContext {
  readonly typedData: TypedData;
  readonly eStep: EStep;
  readonly initialModel: InitialModel | undefined;
  /** The states of each model to try, in ascending order of their count. */
  readonly candidates: Labels[];
  /** The components that are fixed as a whole. The emission's estimator handles single fields. */
  readonly fixed: readonly ComponentName[];
  readonly smoothing: number;
  readonly restarts: number;
  readonly seed: number;
  readonly maxIterations: number;
  /** A run has converged when an iteration gains less log likelihood than this for each step of the data. */
  readonly tolerance: number;
  readonly estimator: EmissionEstimator;
  private readonly transitionInputs: InputRequirements | undefined;
  /** By state count. The search ignores the `duration` option, which only the second list has. */
  private readonly structures: ModelStructure[][] = [[], []];

  /** @param options Already validated. */
  constructor(
    readonly options: TrainOptions,
    readData: (
      options: TrainOptions & { smoothing: number },
      initialModel: Model | undefined,
      minStates: Labels,
    ) => TypedData,
  ) {
    this.smoothing = options.smoothing ?? 0.1;
    this.restarts = options.restarts ?? 10;
    this.seed = options.seed ?? 0;
    this.maxIterations = options.maxIterations ?? 500;
    this.tolerance = options.tolerance ?? 1e-8;
    this.initialModel = readInitialModel(options);
    const model = this.initialModel?.model;
    validateFixedNames(options);
    this.fixed = COMPONENT_NAMES.filter((name) => options.fixed?.includes(name));
    this.candidates = model ? [model.states] : listCandidateStates(options.states);
    // Checks the limit on trellis states before the search, which does not use them.
    resolveDurationOptions(options.duration, (this.candidates.at(-1) as Labels).count);
    this.transitionInputs = resolveTransitionInputs(options, this.initialModel);
    const requiredInputs = mergeRequirements(resolveEmissionInputs(options, model), this.transitionInputs);
    const dataOptions = { ...options, smoothing: this.smoothing, requiredInputs };
    const emissionModel = options.model?.emission ? model : undefined;
    this.typedData = readData(dataOptions, emissionModel, this.candidates[0]);
    const { knownStates } = this.typedData;
    if (knownStates && !model)
      this.candidates = this.candidates.map(({ count }) => labelStates(knownStates.labels, count));
    this.estimator = createEmissionEstimator(this.typedData, dataOptions, emissionModel);
    this.eStep = new EStep(this.typedData.data, options, knownStates?.path);
  }

  /** @param stateCount That of a candidate, or one more for a model in which the search has split a state. */
  getStructure(stateCount: number, hasDurations = false): ModelStructure {
    const duration = hasDurations ? this.options.duration : undefined;
    const structures = this.structures[duration ? 1 : 0];
    if (structures[stateCount]) return structures[stateCount];
    const { initialModel, fixed, transitionInputs } = this;
    const states =
      this.candidates.find(({ count }) => count === stateCount) ?? createNumberedStates(stateCount);
    structures[stateCount] = new ModelStructure(states, this.estimator, {
      initialModel,
      fixed,
      duration,
      start: this.options.start,
      stepEstimator:
        transitionInputs &&
        createStepEstimator(states, transitionInputs, this.eStep.data, initialModel?.model),
    });
    return structures[stateCount];
  }

  findStructure({
    stateCount,
    parameters,
  }: {
    stateCount: number;
    parameters: ComponentRows;
  }): ModelStructure {
    return this.getStructure(stateCount, parameters.duration.length > 0);
  }
}

/** Reads all of the caller's sequences before it returns. */
export function createTrainingContext(
  sequences: Iterable<unknown> | Tensor,
  options: TrainOptions,
): TrainingContext {
  return new TrainingContext(options, (dataOptions, model, minStates) => {
    const areStatesListed = !!options.model || isList(options.states);
    const reader = new StateLabelReader(areStatesListed ? minStates : undefined, true);
    const batch = rejectAmbiguousBatch(splitBatch(sequences, options), options, model?.emission.dimensions);
    const typedData = readTypedData(reader.extractStates(batch), dataOptions, model);
    const knownStates = reader.buildPath(typedData.data);
    if (!knownStates) return typedData;
    // `maskEmission` locates a sequence by the origin of its inputs.
    typedData.data.inputs ??= { origin: 0, covariates: {} };
    return {
      ...typedData,
      knownStates: areStatesListed ? knownStates : resolveCountedStates(knownStates, minStates.count),
    };
  });
}
