// The initial parameters of the search's runs: from a clustering of the data, a split state, or two merged states.

import { createArray } from '../core/arrays.js';
import { createRandom, type Random } from '../math/random.js';
import { constrainParameterRows } from '../model/estimator.js';
import { AssignedStepFitter } from './assigned-steps.js';
import { clusterSteps, type FeatureTransform } from './clustering.js';
import type { TrainingContext } from './context.js';
import type { EmRun } from './em-run.js';
import { matchKnownStates, sampleKnownSteps } from './known-states.js';
import type { ComponentRows, ModelStructure } from './model-structure.js';
import {
  findMergeCandidates,
  mergeTransitionCounts,
  splitTransitionCounts,
  subsampleSteps,
} from './split-merge.js';
import type { SufficientStatistics } from './sufficient-statistics.js';
import { TopologyInitializer } from './topology.js';

/** The most states that one round splits. */
export const MAX_SPLIT_STATES = 16;

const RESTART_TRANSFORMS: FeatureTransform[] = [
  { windowRadius: 0, usesRanks: false },
  { windowRadius: 2, usesRanks: true },
  { windowRadius: 2, usesRanks: false },
  { windowRadius: 0, usesRanks: true },
  { windowRadius: 4, usesRanks: false },
];
/** The extra weight of a self-transition, for each state. Most data has long segments, but some alternates. */
const RESTART_SELF_WEIGHTS = [10, 10, 3, 0];

/** Where states alternate, two that were fitted as one differ in the steps before and after them. */
const SPLIT_TRANSFORMS: FeatureTransform[] = [
  { windowRadius: 2, usesRanks: false },
  { windowRadius: 0, usesRanks: false },
  { windowRadius: 0, usesRanks: true, shift: -1 },
  { windowRadius: 4, usesRanks: true },
  { windowRadius: 0, usesRanks: true },
  { windowRadius: 0, usesRanks: true, shift: 1 },
];

const KNOWN_STEPS_RESTART_PERIOD = 3;
const RELOCATION_COUNT = 4;

/** The first key of a random stream. Each restart and each round has its own, so none depends on another's draws. */
const RESTART_STREAM = 0;
const ROUND_STREAM = 1;

export interface Split {
  splitState: number;
  /** Those of a model with one more state. */
  parameters: ComponentRows;
}

export class CandidateGenerator {
  private readonly fitter: AssignedStepFitter;
  /** A sample for each state, up to the last that is known anywhere. */
  private readonly knownSteps: Int32Array[];
  private topology: TopologyInitializer | undefined;

  constructor(private readonly context: TrainingContext) {
    this.fitter = new AssignedStepFitter(context.estimator);
    this.knownSteps = sampleKnownSteps(context.typedData.knownStates?.path);
  }

  initializeParameters(structure: ModelStructure, restart: number): ComponentRows {
    const stateCount = structure.states.count;
    const random = createRandom(this.context.seed, RESTART_STREAM, restart);
    const selfWeight = RESTART_SELF_WEIGHTS[restart % RESTART_SELF_WEIGHTS.length] * stateCount;
    const counts = createArray(stateCount, (source) =>
      createArray(stateCount + 1, (target) => random() + (source === target ? selfWeight : 0)),
    );
    const transform = RESTART_TRANSFORMS[restart % RESTART_TRANSFORMS.length];
    const fitRow = (steps: number[]): Float64Array =>
      this.fitEmission(steps, structure.initialParameters.emission[0]);
    const fitClusters = (): Float64Array[] =>
      this.clusterSteps(undefined, stateCount, transform, random).map(fitRow);
    const topology = this.getTopology();
    let emission = topology?.initializeEmission(fitClusters, restart, random) ?? fitClusters();
    if (!topology)
      emission = this.matchKnownStates(emission)?.map((cluster) => emission[cluster]) ?? emission;
    // A few known steps may be unrepresentative, so only some restarts begin with their distribution.
    if (restart % KNOWN_STEPS_RESTART_PERIOD === 0)
      emission = emission.map((row, state) =>
        this.knownSteps[state]?.length ? fitRow([...this.knownSteps[state]]) : row,
      );
    return topology?.createParameters(emission) ?? createParameters(structure, counts, emission);
  }

  /** For a topology: the most likely ways to move one of the distributions of `run` to another state. */
  relocateEmissions({ structure, parameters }: EmRun, round: number): ComponentRows[] {
    const { eStep, seed } = this.context;
    return selectTop(
      this.getTopology()?.relocateEmissions(parameters, createRandom(seed, ROUND_STREAM, round)) ?? [],
      (candidate) => eStep.computeLogLikelihood(structure.compileParameters(candidate)),
      RELOCATION_COUNT,
    );
  }

  /** Returns one split of each state of `run`, or of a random selection that favors frequent states. */
  splitStates({ structure, parameters, statistics }: EmRun, round: number): Split[] {
    const { context } = this;
    const stateCount = structure.states.count;
    const random = createRandom(context.seed, ROUND_STREAM, round);
    const { path, stepsByState } = context.eStep.assignStates(structure.compileParameters(parameters));
    const splittableStates = createArray(stateCount, (state) => state).filter(
      (state) => stepsByState[state].length > 3,
    );
    const transform = SPLIT_TRANSFORMS[round % SPLIT_TRANSFORMS.length];
    return selectTop(
      splittableStates,
      (state) => stepsByState[state].length * random(),
      MAX_SPLIT_STATES,
    ).map((splitState) => {
      const halves = this.clusterSteps(stepsByState[splitState], 2, transform, random);
      const [keptRow, newRow] = halves.map((steps) =>
        this.fitEmission(steps, structure.initialParameters.emission[0]),
      );
      return {
        splitState,
        parameters: this.createMatchedParameters(
          context.getStructure(stateCount + 1),
          splitTransitionCounts(
            (statistics as SufficientStatistics).rows.transition,
            splitState,
            halves,
            path,
          ),
          [...parameters.emission.with(splitState, keptRow), newRow],
        ),
      };
    });
  }

  /** The most likely way to remove one state, other than undoing the split of `splitState`. */
  mergeBestPair({ structure: enlarged, parameters, statistics }: EmRun, splitState: number): ComponentRows {
    const { eStep } = this.context;
    const stateCount = enlarged.states.count - 1;
    const structure = this.context.getStructure(stateCount);
    const model = enlarged.compileParameters(parameters);
    const { stepsByState } = eStep.assignStates(model);
    const candidates = findMergeCandidates(eStep.data, model.emission, stepsByState)
      .filter(([keptState, removedState]) => keptState !== splitState || removedState !== stateCount)
      .map(([keptState, removedState]) => {
        const stepCount = stepsByState[keptState].length + stepsByState[removedState].length;
        const steps = [keptState, removedState].flatMap((state) => [
          ...subsampleSteps(stepsByState[state], stepCount),
        ]);
        return this.createMatchedParameters(
          structure,
          mergeTransitionCounts(
            (statistics as SufficientStatistics).rows.transition,
            keptState,
            removedState,
          ),
          parameters.emission
            .with(keptState, this.fitEmission(steps, parameters.emission[keptState]))
            .toSpliced(removedState, 1),
        );
      });
    return selectTop(
      candidates,
      (merged) => eStep.computeLogLikelihood(structure.compileParameters(merged)),
      1,
    )[0];
  }

  private getTopology(): TopologyInitializer | undefined {
    const model = this.context.initialModel?.model;
    this.topology ??=
      model && new TopologyInitializer(this.context, model, (steps, row) => this.fitEmission(steps, row));
    return this.topology;
  }

  /** The row of `emission` for each state, or `undefined` if no state is known. */
  private matchKnownStates(emission: Float64Array[]): number[] | undefined {
    const { eStep, estimator } = this.context;
    if (this.knownSteps.length === 0) return undefined;
    return matchKnownStates(eStep.data, estimator.compileParameters(emission), this.knownSteps);
  }

  /** A split or a merge renumbers states, so known states must be matched again. */
  private createMatchedParameters(
    structure: ModelStructure,
    counts: number[][],
    emission: Float64Array[],
  ): ComponentRows {
    const order = this.matchKnownStates(emission);
    if (!order) return createParameters(structure, counts, emission);
    return createParameters(
      structure,
      order.map((source) => counts[source].map((_, target, row) => row[order[target] ?? target])),
      order.map((state) => emission[state]),
    );
  }

  private clusterSteps(
    steps: Int32Array | undefined,
    clusterCount: number,
    transform: FeatureTransform,
    random: Random,
  ): number[][] {
    const { eStep, estimator } = this.context;
    return clusterSteps(eStep.data, estimator.clusterFeatures, steps, clusterCount, transform, random);
  }

  private fitEmission(steps: number[], parameters: Float64Array): Float64Array {
    let rows = [parameters];
    for (let fit = 0; fit < (this.context.estimator.assignedFitCount ?? 1); fit++)
      rows = this.fitter.fitParameters(rows, 1, (assign) => {
        for (const step of steps) assign(0, step, 1);
      });
    return rows[0];
  }
}

function createParameters(
  { initialParameters, estimators }: ModelStructure,
  transitionCounts: number[][],
  emission: Float64Array[],
): ComponentRows {
  const transition = transitionCounts.map((counts, state) => estimators.transition.createRow(counts, state));
  return {
    start: initialParameters.start,
    transition,
    emission: constrainParameterRows(estimators.emission, emission),
    duration: initialParameters.duration,
  };
}

/** The `count` items with the highest scores, highest first. Each item is scored once. */
export function selectTop<Item>(items: Item[], computeScore: (item: Item) => number, count: number): Item[] {
  return items
    .map((item) => ({ item, score: computeScore(item) }))
    .sort((a, b) => b.score - a.score || 0)
    .slice(0, count)
    .map(({ item }) => item);
}
