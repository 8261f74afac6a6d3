import { createArray, sumValues } from '../core/arrays.js';
import type { PlainSpec } from '../core/spec.js';
import type { TrainingContext } from './context.js';
import { EmRun, type RunLimit } from './em-run.js';
import type { ComponentRows } from './model-structure.js';
import { callTask, forkPlans, type Plan, type Schedule } from './plan.js';
import type { CandidateProgress } from './progress.js';
import { SufficientStatistics } from './sufficient-statistics.js';
import type { ModelParameters } from './tasks.js';

/** Below this many steps × states, a task's messages take a large share of its time. */
const MIN_TASK_NODE_COUNT = 65_536;
/** The share of a pass that is divided into a second, smaller task for each thread, which balances unequal cores. */
const BALANCING_SHARE = 0.25;

/** Divides the EM runs of one candidate state count into tasks, and reports their iterations. */
export class EmPlanner {
  constructor(
    readonly context: TrainingContext,
    readonly stateCount: number,
    private readonly schedule: Schedule,
    readonly progress: CandidateProgress,
  ) {}

  createRun(parameters: ComponentRows, stateCount = this.stateCount): EmRun {
    return new EmRun(this.context, { stateCount, parameters, history: [], converged: false });
  }

  /** Runs whole iterations on one thread, or divides each E step among the threads that are available. */
  *continueRun(run: EmRun, limit: RunLimit = {}): Plan<EmRun> {
    while (!run.hasReachedLimit(limit)) {
      const firstIteration = run.history.length;
      if (this.countThreads() > 1) yield* this.runDividedIteration(run);
      else {
        const { timeSliceMs } = this.schedule;
        run.state = yield* callTask('runIterations', { state: run.state, limit, timeSliceMs });
      }
      this.progress.reportIterations(run, firstIteration);
    }
    return run;
  }

  *computeLogLikelihood(model: ModelParameters | PlainSpec): Plan<number> {
    const groups = yield* forkPlans(
      this.groupPartitions(0).map((bounds) => callTask('computeLogLikelihoods', { model, bounds })),
    );
    return sumValues(groups.flat());
  }

  private *runDividedIteration(run: EmRun): Plan<void> {
    const parameters = run.runMStep();
    const model = { stateCount: run.state.stateCount, parameters };
    if (!run.needsStatistics) return run.addIteration(parameters, yield* this.computeLogLikelihood(model));
    const total = new SufficientStatistics(run.structure, parameters);
    const groups = yield* forkPlans(
      this.groupPartitions(total.values.length).map((bounds) =>
        callTask('computeStatistics', { model, bounds }),
      ),
    );
    for (const values of groups.flat()) total.mergeValues(values);
    run.addIteration(parameters, total);
  }

  /** How many threads to divide a pass over the data among. */
  private countThreads(): number {
    const { maxPartitionCount } = this.context.eStep;
    return Math.min(this.schedule.countAvailableThreads(), this.maxTaskCount, maxPartitionCount) || 1;
  }

  private get maxTaskCount(): number {
    return Math.floor((this.context.eStep.data.stepCount * this.stateCount) / MIN_TASK_NODE_COUNT);
  }

  /** Divides the partitions into consecutive groups, one for each task. Returns each group's bounds. */
  private groupPartitions(statisticCount: number): number[][] {
    const { eStep } = this.context;
    const { sequenceOffsets, stepCount } = eStep.data;
    const bounds = eStep.partitionSequences(statisticCount);
    const threadCount = this.countThreads();
    const isBalanced = threadCount > 1 && BALANCING_SHARE * this.maxTaskCount >= threadCount;
    const mainShare = isBalanced ? 1 - BALANCING_SHARE : 1;
    const groups = Map.groupBy(
      createArray(bounds.length - 1, (partition) => partition),
      (partition) => {
        const middle =
          (sequenceOffsets[bounds[partition]] + sequenceOffsets[bounds[partition + 1]]) / 2 / stepCount;
        return Math.floor(
          threadCount *
            (middle <= mainShare ? middle / mainShare : 1 + (middle - mainShare) / BALANCING_SHARE),
        );
      },
    );
    return Array.from(groups.values(), (partitions) =>
      bounds.slice(partitions[0], partitions[0] + partitions.length + 1),
    );
  }
}
