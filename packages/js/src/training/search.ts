// EM stops at the nearest local maximum, where typically two states share one cluster of the data while another covers
// two. So after its restarts the search splits a state, merges two others, and keeps the result if it is more likely:
// split-and-merge EM (Ueda, Nakano, Ghahramani and Hinton, 2000).

import { createArray } from '../core/arrays.js';
import { MAX_STEP_ELEMENTS, MAX_TABLE_ELEMENTS } from '../core/limits.js';
import { MAX_SPLIT_STATES, selectTop } from './candidates.js';
import { addDurations } from './durations.js';
import type { EmPlanner } from './em-planner.js';
import { type EmRun, MIN_TRIAL_ITERATIONS } from './em-run.js';
import { callTask, forkPlans, type Plan } from './plan.js';

/** A trial is a run that is only compared with others, so it has this looser tolerance. */
const TRIAL_TOLERANCE = 1e-5;
const RESTART_ITERATIONS = 25;
/** The restarts are compared after these iterations, and each continues only if it may still overtake the best. */
const RESTART_STAGES = [MIN_TRIAL_ITERATIONS, 10, RESTART_ITERATIONS];
const MAX_DURATION_RESTARTS = 3;
/** A round ranks its splits after a few iterations, and continues the best. */
const RANKING_ITERATIONS = 3;
const CONTINUED_SPLIT_COUNT = 3;
const SPLIT_ITERATIONS = 20;
const MERGE_ITERATIONS = 40;
const REFINEMENT_ITERATIONS = 160;
/**
 * The search ends after `MAX_STALLED_ROUNDS` consecutive rounds that gain less than `MIN_GAIN`. Where states overlap,
 * many maxima lie within a few nats. So it also continues from one that is up to `ACCEPTANCE_MARGIN` below the best,
 * and then allows more stalled rounds.
 */
const MAX_STALLED_ROUNDS = 2;
const MAX_STALLED_ROUNDS_MULTIMODAL = 16;
const ACCEPTANCE_MARGIN = 10;
const MAX_ROUNDS = 60;
const MIN_GAIN = 0.5;

/** EM barely raises a transition that it has driven near zero, so it is restarted with these pseudocounts for each. */
const RESMOOTHING_PSEUDOCOUNTS = [1, 8];

/** Finds good initial parameters for EM, for one state count, when there is no initial emission. */
export class SplitMergeSearch {
  /** Scales the progress of the first two stages, which are a small part of a job with durations. */
  private readonly progressScale: number;

  constructor(private readonly planner: EmPlanner) {
    this.progressScale = planner.context.options.duration ? 0.1 : 1;
  }

  /** The first stage. Returns the best restart. */
  *runRestarts(): Plan<EmRun> {
    const { context, progress } = this.planner;
    progress.startStage(this.progressScale * (this.canSplitStates() ? 0.45 : 0.9), 10 * context.restarts);
    return yield* this.compareRuns(createArray(context.restarts, (restart) => this.startRestart(restart)));
  }

  /**
   * The second stage. Returns the best run that it finds from `initialRun`.
   * @param minContenderLogLikelihood Below this, the state count is far from being selected. The search then pursues
   * only gains above `ACCEPTANCE_MARGIN`.
   */
  *runRounds(initialRun: EmRun, minContenderLogLikelihood: number): Plan<EmRun> {
    if (!this.canSplitStates()) return initialRun;
    const { progress, stateCount } = this.planner;
    const roundIterationCount =
      (RANKING_ITERATIONS + 1) * Math.min(stateCount, MAX_SPLIT_STATES) + SPLIT_ITERATIONS;
    progress.startStage(this.progressScale * 0.85, 2 * MAX_STALLED_ROUNDS * roundIterationCount);
    let best = yield* this.runTrial(initialRun, REFINEMENT_ITERATIONS);
    if (this.planner.context.initialModel) return yield* this.runRelocationRounds(best);
    let current = best;
    let maxStalledRounds = MAX_STALLED_ROUNDS;
    let round = 0;
    let stalledRounds = 0;
    while (stalledRounds < maxStalledRounds && round < MAX_ROUNDS && current.state.statistics) {
      const isContender = best.logLikelihood >= minContenderLogLikelihood;
      // A round that finds nothing is followed by one from `best`, or by the last step. Those can start speculatively.
      const roundCount = Math.min(maxStalledRounds - stalledRounds, MAX_ROUNDS - round);
      const rounds = createArray(best.state.statistics ? roundCount : 1, (index) =>
        this.runRound(round + index, index === 0 ? current : best, best.logLikelihood, isContender),
      );
      const results: (EmRun | undefined)[] = yield* forkPlans(
        [...rounds, this.resmoothTransitions(best, minContenderLogLikelihood)],
        Boolean,
      );
      const next = results.at(-1) as EmRun;
      if (results.length > rounds.length) return next;
      const gain = next.logLikelihood - best.logLikelihood;
      const isMultimodal = Math.abs(gain) > MIN_GAIN && Math.abs(gain) < ACCEPTANCE_MARGIN;
      if (isMultimodal && maxStalledRounds < MAX_STALLED_ROUNDS_MULTIMODAL) {
        maxStalledRounds = MAX_STALLED_ROUNDS_MULTIMODAL;
        progress.extendStage(
          2 * maxStalledRounds * (roundIterationCount + CONTINUED_SPLIT_COUNT * MERGE_ITERATIONS),
        );
      }
      round += results.length;
      stalledRounds = gain > MIN_GAIN ? 0 : stalledRounds + results.length;
      current = next;
      if (gain > 0) best = current;
    }
    return yield* this.resmoothTransitions(best, minContenderLogLikelihood);
  }

  /**
   * The third stage, for the `duration` option. The first two ignore it, because its iterations take about `max` times
   * as long. Returns the best run with durations, from `bestRun` or from one of the first restarts.
   */
  *runDurationTrials(bestRun: EmRun): Plan<EmRun> {
    const { context, progress, stateCount } = this.planner;
    const structure = context.getStructure(stateCount, true);
    if (structure.initialParameters.duration.length === 0) return bestRun;
    const restartCount = Math.min(context.restarts - 1, MAX_DURATION_RESTARTS);
    progress.startStage(0.5, 10 * (restartCount + 1));
    const restarts = yield* forkPlans(
      createArray(restartCount, (restart) => callTask('initializeParameters', { stateCount, restart })),
    );
    return yield* this.compareRuns(
      [bestRun.parameters, ...restarts].map((parameters) =>
        this.runTrial(this.planner.createRun(addDurations(structure, parameters)), RESTART_STAGES[0]),
      ),
    );
  }

  /** @param firstTrials Each runs up to the first of `RESTART_STAGES`. */
  private *compareRuns(firstTrials: Plan<EmRun>[]): Plan<EmRun> {
    let runs = yield* forkPlans(firstTrials);
    for (const maxIterations of RESTART_STAGES.slice(1)) {
      const { logLikelihood } = selectBestRun(runs);
      runs = yield* forkPlans(runs.map((run) => this.runTrial(run, maxIterations, logLikelihood)));
    }
    return selectBestRun(runs);
  }

  /** The second stage for a topology, whose states cannot be split or merged. */
  private *runRelocationRounds(initialRun: EmRun): Plan<EmRun> {
    let best = initialRun;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const targetLogLikelihood = best.logLikelihood + MIN_GAIN;
      const candidates = yield* callTask('relocateEmissions', { state: best.state, round });
      const runs = yield* forkPlans(
        candidates.map((parameters) =>
          this.runTrial(this.planner.createRun(parameters), MERGE_ITERATIONS, targetLogLikelihood),
        ),
      );
      const next = selectBestRun(runs);
      if (!(next.logLikelihood > targetLogLikelihood)) break;
      best = yield* this.runTrial(next, REFINEMENT_ITERATIONS);
    }
    return best;
  }

  private *startRestart(restart: number): Plan<EmRun> {
    const { planner } = this;
    const parameters = yield* callTask('initializeParameters', { stateCount: planner.stateCount, restart });
    return yield* this.runTrial(planner.createRun(parameters), RESTART_STAGES[0]);
  }

  /** Returns a maximum other than that of `current`: the first found above it, or else the highest acceptable one. */
  private *runRound(
    round: number,
    current: EmRun,
    bestLogLikelihood: number,
    isContender: boolean,
  ): Plan<EmRun | undefined> {
    const { planner } = this;
    const targetLogLikelihood = current.logLikelihood + (isContender ? MIN_GAIN : ACCEPTANCE_MARGIN);
    const minLogLikelihood = isContender ? bestLogLikelihood - ACCEPTANCE_MARGIN : targetLogLikelihood;
    const splits = yield* callTask('splitStates', { state: current.state, round });
    const splitRuns = yield* forkPlans(
      splits.map(({ parameters }) =>
        this.runTrial(planner.createRun(parameters, planner.stateCount + 1), RANKING_ITERATIONS),
      ),
    );
    const isImprovement = (run?: EmRun): boolean => !!run && run.logLikelihood > targetLogLikelihood;
    const mergedRuns = yield* forkPlans(
      selectTop(splitRuns, ({ logLikelihood }) => logLikelihood, CONTINUED_SPLIT_COUNT).map((run) =>
        this.continueSplit(
          run,
          splits[splitRuns.indexOf(run)].splitState,
          targetLogLikelihood,
          minLogLikelihood,
        ),
      ),
      isImprovement,
    );
    const isLowerMaximum = (run?: EmRun): run is EmRun =>
      !!run && run.logLikelihood > minLogLikelihood && run.logLikelihood < current.logLikelihood - MIN_GAIN;
    const next = mergedRuns.find(isImprovement) ?? selectBestRun(mergedRuns.filter(isLowerMaximum));
    return next && (yield* this.runTrial(next, REFINEMENT_ITERATIONS));
  }

  /** If `run`, which has one state too many, reaches `targetLogLikelihood`, returns a run with two of its states merged. */
  private *continueSplit(
    run: EmRun,
    splitState: number,
    targetLogLikelihood: number,
    minLogLikelihood: number,
  ): Plan<EmRun | undefined> {
    yield* this.runTrial(run, SPLIT_ITERATIONS, targetLogLikelihood);
    if (!(run.logLikelihood > targetLogLikelihood)) return undefined;
    const parameters = yield* callTask('mergeBestPair', { state: run.state, splitState });
    return yield* this.runTrial(this.planner.createRun(parameters), MERGE_ITERATIONS, minLogLikelihood);
  }

  private *resmoothTransitions(best: EmRun, minContenderLogLikelihood: number): Plan<EmRun> {
    const { planner } = this;
    const { statistics, logLikelihood } = best;
    if (!statistics || logLikelihood < minContenderLogLikelihood) return best;
    const runs = yield* forkPlans(
      RESMOOTHING_PSEUDOCOUNTS.map((pseudocount) => {
        const parameters = statistics.runMStep(
          { smoothing: pseudocount * planner.stateCount, isEmIteration: true },
          ['emission', ...planner.context.fixed],
        );
        return this.runTrial(planner.createRun(parameters), MERGE_ITERATIONS, logLikelihood);
      }),
    );
    const run = selectBestRun(runs);
    return run.logLikelihood > logLikelihood + MIN_GAIN / 10 ? run : best;
  }

  private runTrial(run: EmRun, maxIterations: number, targetLogLikelihood?: number): Plan<EmRun> {
    return this.planner.continueRun(run, { maxIterations, tolerance: TRIAL_TOLERANCE, targetLogLikelihood });
  }

  /** A low `maxIterations` asks for a quick result, and very few steps cannot support one more state. */
  private canSplitStates(): boolean {
    const { stateCount } = this.planner;
    const { eStep, maxIterations } = this.planner.context;
    return (
      maxIterations > RESTART_ITERATIONS &&
      stateCount > 1 &&
      eStep.data.stepCount > 4 * stateCount &&
      eStep.maxSequenceLength * (stateCount + 1) <= MAX_STEP_ELEMENTS &&
      (stateCount + 1) ** 2 <= MAX_TABLE_ELEMENTS
    );
  }
}

/** The first of the runs with the highest log likelihood. */
function selectBestRun(runs: EmRun[]): EmRun {
  return selectTop(runs, ({ logLikelihood }) => logLikelihood, 1)[0];
}
