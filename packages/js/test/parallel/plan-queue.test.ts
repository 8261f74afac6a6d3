import { expect, test } from 'vitest';
import { sample, train } from '../../src/index.js';
import { PlanQueue } from '../../src/parallel/training/plan-queue.js';
import { createTrainingContext } from '../../src/training/context.js';
import { callTask, forkPlans } from '../../src/training/plan.js';
import { createTrainingTasks } from '../../src/training/tasks.js';
import { planTraining } from '../../src/training/train.js';
import { createArray, runPropertyTest } from '../support/models.js';
import { GROUND_TRUTH_MODELS } from '../support/training.js';

test('training gives one result for any thread count and any order in which tasks end', () =>
  runPropertyTest(8, (random) => {
    const isLarge = random.nextFloat() < 0.3;
    const spec = random.pickElement(Object.values(GROUND_TRUTH_MODELS));
    const sequences = createArray(
      isLarge ? 30 : 2,
      (seed) => sample(spec, 50 + random.nextInt(isLarge ? 10_000 : 200), { seed }).observations,
    );
    const options = isLarge ? { model: spec, maxIterations: 3 } : { states: { min: 2, max: 3 }, restarts: 3 };
    const context = createTrainingContext(sequences, options);
    const tasks = createTrainingTasks(context);
    const threadCount = 1 + random.nextInt(16);
    const schedule = { timeSliceMs: 0.1, countAvailableThreads: () => random.nextInt(threadCount + 1) };
    const queue = new PlanQueue();
    queue.startPlan(planTraining(context, schedule, undefined));
    const runningCalls = [];
    while (!queue.outcome) {
      for (let call = queue.takeCall(threadCount); call; call = queue.takeCall(threadCount))
        runningCalls.push(call);
      const [{ name, input, reportOutcome }] = runningCalls.splice(random.nextInt(runningCalls.length), 1);
      reportOutcome({ result: structuredClone(tasks[name](structuredClone(input))) });
    }
    expect(queue.outcome).toEqual({ result: train(sequences, options) });
  }));

/** Starts a fork of calls whose results are decisive if true. Returns the queue and the calls, in order. */
function startSpeculativeFork(callCount) {
  const queue = new PlanQueue();
  queue.startPlan(
    forkPlans(
      createArray(callCount, (index) => callTask('task', index)),
      Boolean,
    ),
  );
  return { queue, calls: createArray(callCount, () => queue.takeCall(16)) };
}

test('the error of a speculative plan counts only if that plan is needed', () => {
  for (const [result, expected] of [
    [true, { result: [true] }],
    [false, { error: 'second' }],
  ]) {
    const { queue, calls } = startSpeculativeFork(3);
    calls[2].reportOutcome({ error: 'third' });
    calls[1].reportOutcome({ error: 'second' });
    expect(queue.outcome).toBeUndefined();
    calls[0].reportOutcome({ result });
    expect(queue.outcome).toEqual(expected);
  }
});

test('required calls precede speculative ones, and unneeded ones are dropped', () => {
  const queue = new PlanQueue();
  const speculativeFork = forkPlans([callTask('task', 'first'), callTask('task', 'speculative')], Boolean);
  queue.startPlan(forkPlans([speculativeFork, callTask('task', 'last')]));
  expect(queue.countAvailableThreads(16)).toBe(14);
  const calls = [queue.takeCall(16), queue.takeCall(16)];
  expect(calls.map(({ input }) => input)).toEqual(['first', 'last']);
  calls[0].reportOutcome({ result: true });
  expect(queue.takeCall(16)).toBeUndefined();
});
