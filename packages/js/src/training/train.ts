import { createArray } from '../core/arrays.js';
import { cloneData } from '../core/clone.js';
import type { HmmSpec, PlainSpec } from '../core/spec.js';
import type { StepLocation } from '../data/dataset.js';
import type { Tensor } from '../data/tensor.js';
import { createTrainingContext, type TrainingContext } from './context.js';
import { type Criteria, computeCriteria } from './criteria.js';
import { diagnoseFit } from './diagnose-fit.js';
import { formatDiagnostic, type TrainDiagnostic } from './diagnostics.js';
import { EmPlanner } from './em-planner.js';
import type { EmRun, RunLimit } from './em-run.js';
import { type ComponentName, type ComponentRows, listVerbatimComponents } from './model-structure.js';
import { executePlan, forkPlans, type Plan, type Schedule, SERIAL_SCHEDULE } from './plan.js';
import { JobProgress } from './progress.js';
import { SplitMergeSearch } from './search.js';
import { createTrainingTasks } from './tasks.js';
import { type TrainingSequence, type TrainOptions, validateTrainOptions } from './train-options.js';

export interface TrainResult extends Criteria {
  /** The fitted model. `logLikelihood`, `aic` and `bic` are those of the data under it. */
  spec: HmmSpec;
  iterations: number;
  converged: boolean;
  /** The log likelihood before the first iteration and after each, without smoothing. */
  history: number[];
  /** A message for each sign of a degenerate fit, such as an unused state. Usually empty. */
  warnings: string[];
  /** The same findings as data, in the same order. */
  diagnostics: TrainDiagnostic[];
  /** The criteria for each number of states that was tried. */
  comparison: (Criteria & { states: number })[];
}

/** The result for one state count. */
interface Fit {
  run: EmRun;
  /** The run's index of each state of `spec`. */
  order: number[];
  spec: HmmSpec;
  criteria: Criteria;
}

/** A state count whose BIC exceeds the lowest by more than this gets a shorter search. */
const CONTENDER_BIC_MARGIN = 60;
/** With fewer steps, the small gains that a shorter search ignores are often the only way to the best fit. */
const MIN_SHORT_SEARCH_STEP_COUNT = 2000;
/** In nats: how far an unconverged run may be below one with fewer states, without being at a poor local maximum. */
const MAX_DEFICIT = 10;
const MAX_DEFICIT_PER_STEP = 1e-4;
/** `start` has one observation for each sequence, so it needs a stronger prior than the other rows. */
const START_SMOOTHING_FACTOR = 10;

/**
 * Fits a model to unlabeled or partly labeled sequences by Baum–Welch. Without an initial `model`, it searches for the best one by
 * restarts, and by splitting and merging states. Check the result's `warnings`.
 * @param sequences An array of sequences, even if there is only one, or a tensor of [batch, steps, width].
 * @param options Must have either `states` or `model`.
 * @throws {ObservationError} For a value that the emission family cannot read.
 * @throws {ImpossibleSequenceError} If `options.model` gives a sequence probability zero.
 * @example
 * const { spec } = train([readings], { states: 2 });
 * createHmm(spec).decode(readings).segments();
 */
export function train(
  sequences: Iterable<TrainingSequence> | Tensor,
  options: TrainOptions = {},
): TrainResult {
  validateTrainOptions(options);
  const context = createTrainingContext(sequences, options);
  return executePlan(
    planTraining(context, SERIAL_SCHEDULE, options.onProgress),
    createTrainingTasks(context),
  );
}

/** @internal The whole job, for `train` and `trainModelAsync`. */
export function* planTraining(
  context: TrainingContext,
  schedule: Schedule,
  onProgress: TrainOptions['onProgress'],
): Plan<TrainResult> {
  const progress = new JobProgress(context, onProgress);
  const planners = context.candidates.map(
    ({ count }, index) => new EmPlanner(context, count, schedule, progress.candidates[index]),
  );
  const fits = context.options.model?.emission
    ? [yield* fitInitialModel(planners[0])]
    : yield* searchStateCounts(context, planners);
  const { run, order, spec, criteria } = selectLowestBic(fits);
  const diagnostics = diagnoseFit(run, order, context);
  const formatLocation = ({ sequence, position }: StepLocation): string =>
    `at ${context.eStep.data.sequenceCount > 1 ? `sequence ${sequence}, ` : ''}position ${position}`;
  progress.reportCompletion();
  return {
    spec,
    ...criteria,
    iterations: run.history.length - 1,
    converged: run.converged,
    history: run.history,
    warnings: diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, formatLocation)),
    diagnostics,
    comparison: fits.map(({ run, criteria }) => ({ states: run.state.stateCount, ...criteria })),
  };
}

function fitInitialModel(planner: EmPlanner): Plan<Fit> {
  const { initialParameters } = planner.context.getStructure(planner.stateCount);
  return completeFit(planner, planner.createRun(initialParameters));
}

/** The restarts of all state counts come first, because they show which counts deserve a thorough search. */
function* searchStateCounts(context: TrainingContext, planners: EmPlanner[]): Plan<Fit[]> {
  const searches = planners.map((planner) => new SplitMergeSearch(planner));
  const restartRuns = yield* forkPlans(searches.map((search) => search.runRestarts()));
  const { stepCount } = context.eStep.data;
  const computeBic = ({ logLikelihood, structure }: EmRun): number =>
    computeCriteria(logLikelihood, stepCount, structure, context.fixed).bic;
  const bicMargin = stepCount < MIN_SHORT_SEARCH_STEP_COUNT ? Infinity : CONTENDER_BIC_MARGIN;
  const maxContenderBic = Math.min(...restartRuns.map(computeBic)) + bicMargin;
  const minLogLikelihoods = restartRuns.map(
    (run) => run.logLikelihood + (computeBic(run) - maxContenderBic) / 2,
  );
  const runs = yield* forkPlans(
    searches.map((search, index) => search.runRounds(restartRuns[index], minLogLikelihoods[index])),
  );

  // A shorter search may end at a poor local maximum. That is certain if fewer states are more likely, and plausible if
  // more states have a lower BIC. Such a count gets the full search after all.
  const bics = runs.map(computeBic);
  const bestIndex = bics.indexOf(Math.min(...bics));
  const maxDeficit = MAX_DEFICIT + MAX_DEFICIT_PER_STEP * stepCount;
  const needsFullSearch = runs.map(
    ({ logLikelihood }, index) =>
      logLikelihood < minLogLikelihoods[index] &&
      (index < bestIndex ||
        runs.slice(0, index).some((run) => run.logLikelihood > logLikelihood + maxDeficit)),
  );

  function* completeSearch(index: number): Plan<Fit> {
    const run = needsFullSearch[index]
      ? yield* searches[index].runRounds(runs[index], -Infinity)
      : runs[index];
    if (context.options.duration)
      return yield* completeFit(planners[index], yield* searches[index].runDurationTrials(run));
    return yield* completeFit(planners[index], run, { targetLogLikelihood: minLogLikelihoods[index] });
  }

  const fits = yield* forkPlans(createArray(planners.length, completeSearch));
  // Heavy smoothing can reorder the state counts, in favor of one whose run was paused.
  for (let best = selectLowestBic(fits); !best.run.hasReachedLimit({}); best = selectLowestBic(fits)) {
    const index = fits.indexOf(best);
    fits[index] = yield* completeFit(planners[index], best.run);
  }
  return fits;
}

function selectLowestBic(fits: Fit[]): Fit {
  return fits.reduce((best, fit) => (fit.criteria.bic < best.criteria.bic ? fit : best));
}

/**
 * Continues `run` to convergence, or to `limit`, and builds its model. Smoothing changes only the last M step, so the
 * iterations are plain EM and never lose likelihood.
 */
function* completeFit(planner: EmPlanner, run: EmRun, limit?: RunLimit): Plan<Fit> {
  const { structure } = run;
  const { eStep, fixed, smoothing } = planner.context;
  planner.progress.startConvergence();
  yield* planner.continueRun(run, limit);
  const smoothed =
    smoothing > 0
      ? run.previousStatistics?.runMStep(
          { smoothing, isEmIteration: true },
          fixed,
          START_SMOOTHING_FACTOR * smoothing,
        )
      : undefined;
  let parameters = smoothed ?? run.parameters;
  const order = createArray(structure.states.count, (state) => state);
  if (!structure.initialModel && !planner.context.typedData.knownStates) {
    // Seeds that find the same model then also number its states alike.
    const { emission } = parameters;
    order.sort((a, b) => compareRows(emission[a], emission[b]));
    parameters = permuteStates(parameters, order);
  }
  const spec = structure.createSpec(parameters);
  const hasVerbatimComponents = copyFixedComponents(spec, structure.initialModel?.spec, fixed);
  const logLikelihood =
    hasVerbatimComponents || smoothed
      ? yield* planner.computeLogLikelihood(
          hasVerbatimComponents ? spec : { stateCount: structure.states.count, parameters },
        )
      : run.logLikelihood;
  planner.progress.completeStages();
  return {
    run,
    order,
    spec,
    criteria: computeCriteria(logLikelihood, eStep.data.stepCount, structure, fixed),
  };
}

function compareRows(first: Float64Array, second: Float64Array): number {
  const index = first.findIndex((value, index) => value !== second[index]);
  return index < 0 ? 0 : first[index] - second[index];
}

/** For dense transitions. `order` has the current index of each state of the result. */
function permuteStates(
  { start, transition, emission, duration }: ComponentRows,
  order: number[],
): ComponentRows {
  // A row consists of blocks with an element for each state, and one for the end.
  const permuteRow = (row: Float64Array): Float64Array =>
    row.map((_, index) => {
      const column = index % (order.length + 1);
      return row[index - column + (order[column] ?? column)];
    });
  return {
    start: start.map(permuteRow),
    transition: order.map((state) => permuteRow(transition[state])),
    emission: order.map((state) => emission[state]),
    duration: duration.map((_, index) => duration[order[index]]),
  };
}

/** Copies fixed probabilities to `spec` unchanged, which a round trip through logs would not. Returns whether there were any. */
function copyFixedComponents(
  spec: HmmSpec,
  initialSpec: PlainSpec | undefined,
  fixed: readonly ComponentName[],
): boolean {
  if (!initialSpec || listVerbatimComponents(initialSpec, fixed).length === 0) return false;
  const { end, version } = initialSpec;
  for (const name of fixed)
    Object.assign(
      spec,
      cloneData({ [name]: initialSpec[name], ...(name === 'transition' && end && { end }) }),
    );
  // The meaning of a saved file's sparse table depends on its version.
  if (version) spec.version = 1;
  return true;
}
