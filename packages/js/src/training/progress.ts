// How much of a training job is done. The number of iterations is not known in advance, so that is an estimate.

import { sumValues } from '../core/arrays.js';
import type { TrainingContext } from './context.js';
import type { EmRun } from './em-run.js';
import type { TrainOptions, TrainProgress } from './train-options.js';

/** An iteration takes time in proportion to stateCount × (stateCount + this). */
const EMISSION_COST = 8;
/** Only the last report of a job has a fraction of 1. */
const MAX_UNFINISHED_FRACTION = 0.999;

/** Combines the progress of all candidate state counts, and calls `onProgress`. */
export class JobProgress {
  /** In the order of `context.candidates`. */
  readonly candidates: CandidateProgress[];
  private readonly weights: number[];
  private lastReport: TrainProgress | undefined;

  constructor(
    context: TrainingContext,
    private readonly onProgress: TrainOptions['onProgress'],
  ) {
    this.candidates = context.candidates.map(({ count }) => new CandidateProgress(this, context, count));
    this.weights = context.candidates.map(({ count }) => count * (count + EMISSION_COST));
  }

  /** Without an `iteration`, it repeats the last one with the current fraction. */
  reportProgress(iteration: Omit<TrainProgress, 'fraction'> | undefined = this.lastReport): void {
    const { onProgress, weights, candidates } = this;
    if (!onProgress || !iteration) return;
    const doneWeight = sumValues(candidates.map(({ fraction }, index) => fraction * weights[index]));
    const fraction = Math.min(doneWeight / sumValues(weights), MAX_UNFINISHED_FRACTION);
    this.lastReport = { ...iteration, fraction };
    onProgress({ ...this.lastReport });
  }

  reportCompletion(): void {
    if (this.lastReport) this.onProgress?.({ ...this.lastReport, fraction: 1 });
  }
}

/** The progress of one candidate state count through consecutive stages. */
export class CandidateProgress {
  /** From 0 to 1. It never decreases. */
  fraction = 0;
  private stage = { start: 0, end: 0, estimateFraction: (_run: EmRun): number => 0 };
  private readonly restartIndices = new WeakMap<EmRun, number>();
  private restartCount = 0;

  constructor(
    private readonly job: JobProgress,
    private readonly context: TrainingContext,
    private readonly stateCount: number,
  ) {}

  /** Starts a stage that takes `share` of the remaining work. */
  startStage(share: number, expectedIterationCount: number): void {
    this.setStage(share, createIterationEstimator(expectedIterationCount));
  }

  /** Spreads the rest of the current stage over `expectedIterationCount` further iterations. */
  extendStage(expectedIterationCount: number): void {
    this.stage = {
      ...this.stage,
      start: this.fraction,
      estimateFraction: createIterationEstimator(expectedIterationCount),
    };
  }

  /** Starts the last stage, which runs EM to convergence. Its gains fall about geometrically, down to the tolerance. */
  startConvergence(): void {
    const { maxIterations, tolerance, eStep } = this.context;
    const minGain = tolerance * eStep.data.stepCount;
    let firstGain: number | undefined;
    this.setStage(1, ({ history, logLikelihood }) => {
      const gain = logLikelihood - history[history.length - 2];
      firstGain ||= gain;
      return Math.max(
        history.length / (maxIterations + 1),
        Math.log(firstGain / gain) / Math.log(firstGain / minGain) || 0,
      );
    });
  }

  completeStages(): void {
    this.fraction = 1;
  }

  /** Reports the iterations of `run` from `firstIteration` on. A model with a split state only advances the fraction. */
  reportIterations(run: EmRun, firstIteration: number): void {
    const { job, stateCount: states, restartIndices } = this;
    const { start, end, estimateFraction } = this.stage;
    for (let iteration = firstIteration; iteration < run.history.length; iteration++) {
      this.fraction = Math.max(this.fraction, start + (end - start) * Math.min(estimateFraction(run), 1));
      if (run.state.stateCount !== states) job.reportProgress();
      else {
        const restart = restartIndices.get(run) ?? this.restartCount++;
        restartIndices.set(run, restart);
        job.reportProgress({ states, restart, iteration, logLikelihood: run.history[iteration] });
      }
    }
  }

  private setStage(share: number, estimateFraction: (run: EmRun) => number): void {
    const start = Math.max(this.fraction, this.stage.end);
    this.stage = { start, end: start + share * (1 - start), estimateFraction };
  }
}

/** Returns a function to call once for each iteration. Its result is 0.9 at the expected count, and then approaches 1. */
function createIterationEstimator(expectedIterationCount: number): () => number {
  let iterationCount = 0;
  return () => ++iterationCount / Math.hypot(iterationCount, expectedIterationCount / 2);
}
