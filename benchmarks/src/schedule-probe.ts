// Predicts the time of `trainModelAsync` on more cores than this machine has. It runs the library's own plan and task
// queue on one thread, and advances a virtual clock by each task's measured time. Messages, the startup of workers and
// contention for memory are not modeled, so the prediction is an upper bound on the speed-up.

import { PlanQueue, type QueuedCall } from '../../packages/js/src/parallel/training/plan-queue.js';
import { createTrainingContext } from '../../packages/js/src/training/context.js';
import { forkPlans, type Plan, TIME_SLICE_MS } from '../../packages/js/src/training/plan.js';
import { createTrainingTasks } from '../../packages/js/src/training/tasks.js';
import { planTraining } from '../../packages/js/src/training/train.js';
import { TRAINING_JOBS } from './workloads/training-jobs.js';

export interface SchedulePrediction {
  /** The share for which Amdahl's law gives `speedUp` (the Karp–Flatt metric). It includes idle threads. */
  serialShare: number;
  speedUp: number;
}

const [jobName, threadArgument] = process.argv.slice(2);
const threadCount = Number(threadArgument);
const { sequences, options } = TRAINING_JOBS[jobName]();
let clockMs = 0;
let callingThreadMs = 0;

function runOnCallingThread<Result>(run: () => Result): Result {
  const startTime = performance.now();
  const result = run();
  const elapsedMs = performance.now() - startTime;
  clockMs += elapsedMs;
  callingThreadMs += elapsedMs;
  return result;
}

interface TimedResult {
  result: unknown;
  elapsedMs: number;
}

/** Adds up the time of the tasks whose results `plan` uses. One thread would run only those. */
function* measurePlan(plan: Plan<unknown>): Plan<TimedResult> {
  let elapsedMs = 0;
  let next = plan.next();
  while (!next.done) {
    const { value } = next;
    const isFork = 'plans' in value;
    const timedResults = isFork
      ? yield* forkPlans(
          value.plans.map(measurePlan),
          value.isDecisive && (({ result }) => Boolean(value.isDecisive?.(result))),
        )
      : [(yield value) as TimedResult];
    for (const timedResult of timedResults) elapsedMs += timedResult.elapsedMs;
    const results = timedResults.map(({ result }) => result);
    next = plan.next(isFork ? results : results[0]);
  }
  return { result: next.value, elapsedMs };
}

const context = runOnCallingThread(() => createTrainingContext(sequences, options));
const tasks = createTrainingTasks(context);
const queue = new PlanQueue();
const runningTasks: { call: QueuedCall; result: unknown; elapsedMs: number; endMs: number }[] = [];
const countAvailableThreads = (): number => queue.countAvailableThreads(threadCount);
runOnCallingThread(() =>
  queue.startPlan(
    measurePlan(planTraining(context, { timeSliceMs: TIME_SLICE_MS, countAvailableThreads }, undefined)),
  ),
);
while (!queue.outcome) {
  for (let call = queue.takeCall(threadCount); call; call = queue.takeCall(threadCount)) {
    const startTime = performance.now();
    const result = tasks[call.name](call.input as never);
    const elapsedMs = performance.now() - startTime;
    runningTasks.push({ call, result, elapsedMs, endMs: clockMs + elapsedMs });
  }
  const [{ call, result, elapsedMs, endMs }] = runningTasks.sort((a, b) => a.endMs - b.endMs).splice(0, 1);
  clockMs = Math.max(clockMs, endMs);
  runOnCallingThread(() => call.reportOutcome({ result: { result, elapsedMs } }));
}
if ('error' in queue.outcome) throw queue.outcome.error;
const workMs = callingThreadMs + (queue.outcome.result as TimedResult).elapsedMs;
const speedUp = workMs / clockMs;
console.log(JSON.stringify({ serialShare: (threadCount / speedUp - 1) / (threadCount - 1), speedUp }));
