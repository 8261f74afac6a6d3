// Advances all the plans of a job at once, and queues the tasks that they wait for.

import type { Fork, Plan, TaskCall } from '../../training/plan.js';

export type Outcome = { result: unknown } | { error: unknown };

/** Where a plan is among the forks that enclose it. */
interface Branch {
  /** 0 if the plan is required, and Infinity once it is unnecessary. Speculative plans rank in their serial order. */
  getRank(): number;
  /** The range of ranks that the plan's own speculative forks divide among their branches. */
  rankRange: number;
}

export interface QueuedCall extends TaskCall {
  branch: Branch;
  /** Resumes the plan. Any task that it then waits for is queued before this returns. */
  reportOutcome(outcome: Outcome): void;
}

export class PlanQueue {
  /** That of the whole plan, once it has ended. It is the result, or the error, that `executePlan` would give. */
  outcome: Outcome | undefined;
  private calls: QueuedCall[] = [];
  private readonly runningCalls = new Set<QueuedCall>();

  startPlan(plan: Plan<unknown>): void {
    this.advancePlan(plan, { getRank: () => 0, rankRange: 1 }, (outcome) => {
      this.outcome = outcome;
    });
  }

  /** How many of `threadCount` threads have no call to run, other than speculative ones. */
  countAvailableThreads(threadCount: number): number {
    let availableCount = threadCount;
    for (const calls of [this.runningCalls, this.calls])
      for (const call of calls) if (call.branch.getRank() === 0 && --availableCount === 0) return 0;
    return availableCount;
  }

  /**
   * Removes the oldest of the least speculative calls, unless `threadCount` calls are running. Calls wait here for a
   * thread, so that a required one can overtake speculative ones.
   */
  takeCall(threadCount: number): QueuedCall | undefined {
    if (this.runningCalls.size >= threadCount) return undefined;
    let index = 0;
    if (this.calls[0]?.branch.getRank() !== 0) {
      this.calls = this.calls.filter((call) => call.branch.getRank() < Infinity);
      const ranks = this.calls.map((call) => call.branch.getRank());
      index = ranks.reduce((best, rank, other) => (rank < ranks[best] ? other : best), 0);
    }
    const [call] = this.calls.splice(index, 1);
    if (call) this.runningCalls.add(call);
    return call;
  }

  private queueCall(task: TaskCall, branch: Branch, resumePlan: (outcome: Outcome) => void): void {
    const call: QueuedCall = {
      ...task,
      branch,
      reportOutcome: (outcome) => {
        this.runningCalls.delete(call);
        resumePlan(outcome);
      },
    };
    this.calls.push(call);
  }

  private advancePlan(plan: Plan<unknown>, branch: Branch, onEnd: (outcome: Outcome) => void): void {
    const resumePlan = (outcome: Outcome): void => {
      if (branch.getRank() === Infinity) return;
      let next: IteratorResult<TaskCall | Fork>;
      try {
        next = 'error' in outcome ? plan.throw(outcome.error) : plan.next(outcome.result);
      } catch (error) {
        onEnd({ error });
        return;
      }
      if (next.done) onEnd({ result: next.value });
      else if ('plans' in next.value) this.startFork(next.value, branch, resumePlan);
      else this.queueCall(next.value, branch, resumePlan);
    };
    resumePlan({ result: undefined });
  }

  /** Outcomes are taken in the order of the plans, whichever ends first. */
  private startFork({ plans, isDecisive }: Fork, parent: Branch, onEnd: (outcome: Outcome) => void): void {
    const outcomes: Outcome[] = [];
    const results: unknown[] = [];
    const rankRange = parent.rankRange / (isDecisive ? plans.length : 1);
    let hasEnded = false;
    const endFork = (outcome: Outcome): void => {
      hasEnded = true;
      onEnd(outcome);
    };
    const collectOutcomes = (): void => {
      while (!hasEnded && outcomes[results.length]) {
        const outcome = outcomes[results.length];
        if ('error' in outcome) endFork(outcome);
        else if (results.push(outcome.result) === plans.length || isDecisive?.(outcome.result))
          endFork({ result: results });
      }
    };
    if (plans.length === 0) endFork({ result: results });
    plans.forEach((plan, index) => {
      this.advancePlan(
        plan,
        {
          getRank: () =>
            hasEnded ? Infinity : parent.getRank() + (isDecisive ? (index - results.length) * rankRange : 0),
          rankRange,
        },
        (outcome) => {
          outcomes[index] = outcome;
          collectOutcomes();
        },
      );
    });
  }
}
