// Training is written once, as generators that yield the work they need. `executePlan` does that work in order, and
// parallel/training does it on several threads. Tasks are deterministic, so both compute the same result.

import type { TrainingTasks } from './tasks.js';

export type Plan<Result> = Generator<TaskCall | Fork, Result, unknown>;

export interface TaskCall {
  name: keyof TrainingTasks;
  input: unknown;
}

/** Plans that do not depend on each other's results. */
export interface Fork {
  plans: Plan<unknown>[];
  /** If present, the plans after the first whose result satisfies it are not needed, so they are speculative. */
  isDecisive?(result: unknown): boolean;
}

/** What a plan knows about its executor. It determines how the work is divided into tasks, never the result. */
export interface Schedule {
  /** A task runs further EM iterations until this time has passed. */
  timeSliceMs: number;
  /** The threads that have no task to run, other than speculative ones. */
  countAvailableThreads(): number;
}

/** On threads: long enough to amortize a task's messages, and short enough for load balancing and prompt progress. */
export const TIME_SLICE_MS = 20;

/** One iteration in each task, so that each is reported as soon as it ends. */
export const SERIAL_SCHEDULE: Schedule = { timeSliceMs: 0, countAvailableThreads: () => 1 };

export function* callTask<Name extends keyof TrainingTasks>(
  name: Name,
  input: Parameters<TrainingTasks[Name]>[0],
): Plan<ReturnType<TrainingTasks[Name]>> {
  return (yield { name, input }) as ReturnType<TrainingTasks[Name]>;
}

/** Returns the results in order: all of them, or those up to and including the first that `isDecisive`. */
export function* forkPlans<Result>(
  plans: Plan<Result>[],
  isDecisive?: (result: Result) => boolean,
): Plan<Result[]> {
  return (yield { plans, isDecisive }) as Result[];
}

/** Runs a plan on the calling thread. A speculative plan starts only if it is needed. */
export function executePlan<Result>(plan: Plan<Result>, tasks: TrainingTasks): Result {
  function executeFork({ plans, isDecisive }: Fork): unknown[] {
    const results: unknown[] = [];
    for (const child of plans) {
      results.push(executePlan(child, tasks));
      if (isDecisive?.(results.at(-1))) break;
    }
    return results;
  }

  let next = plan.next();
  while (!next.done) {
    const { value } = next;
    next = plan.next('plans' in value ? executeFork(value) : tasks[value.name](value.input as never));
  }
  return next.value;
}
