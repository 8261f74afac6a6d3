// How transition counts change when a state is split or two are merged, and which pairs to merge. The last element of a
// row counts the ends of sequences, and remains the last.

import { createArray, type Path } from '../core/arrays.js';
import type { Dataset } from '../data/dataset.js';
import { getScore } from '../kernels/window.js';
import { type Emission, forEachScoredStep } from '../model/emissions/emission.js';

const SAMPLE_STEP_COUNT = 1024;
const MAX_MERGE_CANDIDATES = 8;
/** Relative to independent choices, a half of a split state follows itself this much more often than the other half. */
const SELF_TRANSITION_FACTOR = 1.6;

/**
 * The new state comes last. The transitions to and from each other state are divided between the two halves as their
 * steps' neighbors on `path` are.
 * @param halves The steps that remain in `state`, and those of the new state.
 */
export function splitTransitionCounts(
  counts: Float64Array[],
  state: number,
  halves: number[][],
  path: Path,
): number[][] {
  const newState = counts.length;
  const createShareGetter = (offset: number): ((half: number, neighbor: number) => number) => {
    const neighborCounts = halves.map((steps) => {
      const histogram = new Float64Array(newState).fill(0.5);
      for (const step of steps) if (path[step + offset] !== undefined) histogram[path[step + offset]]++;
      return histogram;
    });
    return (half, neighbor) =>
      neighborCounts[Number(half === newState)][neighbor] /
      (neighborCounts[0][neighbor] + neighborCounts[1][neighbor]);
  };
  const getIncomingShare = createShareGetter(-1);
  const getOutgoingShare = createShareGetter(1);
  const getParent = (index: number): number => (index === newState ? state : index);
  return createArray(newState + 1, (source) =>
    createArray(newState + 2, (target) => {
      if (target > newState) return 0;
      const count = counts[getParent(source)][getParent(target)];
      const isTargetHalf = getParent(target) === state;
      if (getParent(source) !== state) return isTargetHalf ? count * getIncomingShare(target, source) : count;
      const factor = source === target ? SELF_TRANSITION_FACTOR : 2 - SELF_TRANSITION_FACTOR;
      const targetShare = isTargetHalf ? factor * getIncomingShare(target, state) : 1;
      return count * getOutgoingShare(source, getParent(target)) * targetShare;
    }),
  );
}

/** `keptState` is below `removedState`. */
export function mergeTransitionCounts(
  counts: Float64Array[],
  keptState: number,
  removedState: number,
): number[][] {
  const merged = createArray(counts.length - 1, () => new Array<number>(counts.length).fill(0));
  const getMergedIndex = (state: number): number =>
    state === removedState ? keptState : state - Number(state > removedState);
  counts.forEach((row, source) => {
    for (let target = 0; target < counts.length; target++)
      merged[getMergedIndex(source)][getMergedIndex(target)] += row[target];
  });
  return merged;
}

/** An evenly spaced sample of `steps`, at the rate that reduces `totalStepCount` steps to about `SAMPLE_STEP_COUNT`. */
export function subsampleSteps(steps: Int32Array, totalStepCount = steps.length): Int32Array {
  const stride = Math.ceil(totalStepCount / SAMPLE_STEP_COUNT) || 1;
  return new Int32Array(Math.ceil(steps.length / stride)).map((_, index) => steps[index * stride]);
}

/** The pairs of states, lower first, that lose the least log likelihood if one of them emits the other's steps. */
export function findMergeCandidates(
  data: Dataset,
  emission: Emission,
  stepsByState: Int32Array[],
): [number, number][] {
  const losses = stepsByState.map((steps, assignedState) => {
    const sample = data.selectSteps(subsampleSteps(steps));
    const sampleLosses = new Float64Array(stepsByState.length);
    sample.forEachSequence((sequence) =>
      forEachScoredStep(emission, sequence, (_, window, step) => {
        const assignedScore = getScore(emission, window, step, assignedState);
        for (let state = 0; state < sampleLosses.length; state++)
          sampleLosses[state] += assignedScore - getScore(emission, window, step, state);
      }),
    );
    return sampleLosses.map((loss) => (loss * steps.length) / sample.stepCount || 0);
  });
  const pairs = stepsByState.flatMap((_, higher) =>
    createArray(higher, (lower): [number, number] => [lower, higher]),
  );
  const getLoss = ([lower, higher]: [number, number]): number =>
    Math.min(losses[lower][higher], losses[higher][lower]);
  return pairs.sort((a, b) => getLoss(a) - getLoss(b)).slice(0, MAX_MERGE_CANDIDATES);
}
