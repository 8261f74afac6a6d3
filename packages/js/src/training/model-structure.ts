import { createArray } from '../core/arrays.js';
import type { ModelPath } from '../core/errors.js';
import { Labels } from '../core/labels.js';
import { checkCount } from '../core/limits.js';
import { isTagged } from '../core/shapes.js';
import type { HmmSpec, PlainSpec } from '../core/spec.js';
import { checkDenseSize } from '../math/csr-matrix.js';
import { log } from '../math/functions.js';
import { compileModel, type Model } from '../model/compile.js';
import type { Durations } from '../model/durations/distributions.js';
import { DurationEstimator } from '../model/durations/duration-estimator.js';
import type { EmissionEstimator } from '../model/emissions/family.js';
import { constrainParameterRows } from '../model/estimator.js';
import { InitialEstimator } from '../model/initial-estimator.js';
import { exponentiateWeights, normalizeLogWeights } from '../model/probabilities.js';
import { computeStationaryStart } from '../model/stationary-start.js';
import { TransitionEstimator } from '../model/transition-estimator.js';
import { type DurationOptions, resolveDurationOptions } from './duration-options.js';

/** The components of a model, by their fields in a spec. `end` belongs to `'transition'`. */
export const COMPONENT_NAMES = ['start', 'transition', 'emission', 'duration'] as const;
export type ComponentName = (typeof COMPONENT_NAMES)[number];

/** Rows of parameters, or of sufficient statistics, for each component. Its estimator defines their layout. */
export type ComponentRows = Record<ComponentName, Float64Array[]>;

export function mapComponents(createRows: (name: ComponentName) => Float64Array[]): ComponentRows {
  return {
    start: createRows('start'),
    transition: createRows('transition'),
    emission: createRows('emission'),
    duration: createRows('duration'),
  };
}

/** The model that training starts from, if the caller has one. */
export interface InitialModel {
  spec: PlainSpec;
  /** Not expanded, because each component has its own estimator. */
  model: Model;
  durations?: Durations;
}

export function compileInitialModel(spec: PlainSpec): InitialModel {
  const model = compileModel(spec);
  return { spec, model, ...model.unexpanded };
}

interface StructureOptions {
  initialModel?: InitialModel;
  /** Whether to fit end probabilities, if there is no initial model. */
  hasEnd?: boolean;
  /** Applies if there is no initial model. */
  start?: string;
  /** The durations to fit, if there is no initial model. */
  duration?: DurationOptions;
  fixed?: readonly ComponentName[];
  /** For transitions that change at each step. */
  stepEstimator?: TransitionEstimator;
}

/** What training does not change: the states, the transitions that exist, and the emission family. */
export class ModelStructure {
  readonly estimators: {
    start: InitialEstimator;
    transition: TransitionEstimator;
    emission: EmissionEstimator;
    duration: DurationEstimator;
  };
  /** Those of the initial model with its rows normalized, or else uniform ones. */
  readonly initialParameters: ComponentRows;
  readonly initialModel: InitialModel | undefined;
  /** If set, the transitions determine the start, and the row of parameters for `start` is unused. */
  readonly hasStationaryStart: boolean;

  constructor(
    readonly states: Labels,
    emission: EmissionEstimator,
    { initialModel, hasEnd = false, start, duration, fixed = [], stepEstimator }: StructureOptions = {},
  ) {
    const { spec, model } = initialModel ?? {};
    const createConverter =
      (name: ComponentName) =>
      (logWeights: Float64Array, path: ModelPath): Float64Array =>
        listVerbatimComponents(spec, fixed).includes(name)
          ? exponentiateWeights(logWeights)
          : normalizeLogWeights(logWeights, path);
    this.initialModel = initialModel;
    this.hasStationaryStart = (spec?.start ?? start) === 'stationary';
    this.estimators = {
      start: new InitialEstimator(model && createConverter('start')(model.start, ['start'])),
      transition:
        stepEstimator ??
        new TransitionEstimator(
          states,
          hasEnd || !!model?.end,
          model && {
            ...model,
            isSparse: isTagged(spec?.transition),
            convertRow: createConverter('transition'),
          },
        ),
      emission,
      duration: new DurationEstimator(
        initialModel?.durations ?? resolveDurationOptions(duration, states.count),
      ),
    };
    this.initialParameters = mapComponents((name) =>
      constrainParameterRows(
        this.estimators[name],
        this.estimators[name].createInitialParameters(states.count),
      ),
    );
    // With a duration type, a transition selects another state.
    if (!initialModel && this.estimators.duration.type)
      this.initialParameters.transition = this.initialParameters.transition.map((row, state) =>
        normalizeLogWeights(row.map(log).with(state, -Infinity), ['transition']),
      );
  }

  compileParameters(parameters: ComponentRows): Model {
    const { states, estimators } = this;
    const { start } = estimators.start.compileParameters(parameters.start);
    const { transitions, stepTransitions, end } = estimators.transition.compileParameters(
      parameters.transition,
    );
    return estimators.duration.compileParameters(parameters.duration, {
      states,
      trellisStateCount: states.count,
      start: this.hasStationaryStart ? computeStationaryStart(transitions, states) : start,
      end,
      transitions,
      stepTransitions,
      emission: estimators.emission.compileParameters(parameters.emission),
    });
  }

  createSpec(parameters: ComponentRows): HmmSpec {
    const { start, transition, emission, duration } = this.estimators;
    const { columnNames } = this.initialModel?.spec ?? {};
    return {
      states: [...this.states.list],
      ...(this.hasStationaryStart ? { start: 'stationary' } : start.createSpec(parameters.start)),
      ...transition.createSpec(parameters.transition),
      ...emission.createSpec(parameters.emission),
      ...duration.createSpec(parameters.duration),
      ...(columnNames && { columnNames: [...columnNames] }),
    };
  }
}

export function createNumberedStates(stateCount: number): Labels {
  checkCount('states', stateCount, 1);
  checkDenseSize(stateCount);
  return new Labels(
    'state',
    createArray(stateCount, (state) => state),
  );
}

/** The fixed components that keep the caller's numbers. Weights and logs cannot, because a result has probabilities. */
export function listVerbatimComponents(
  spec: PlainSpec | undefined,
  fixed: readonly ComponentName[],
): readonly ComponentName[] {
  return spec && (spec.scale ?? 'probability') === 'probability' ? fixed : [];
}
