// A stream's pending steps as plain numbers. The survivors are traced back from the newest step, and only transitions
// that differ from the default are listed. The default predecessor of a state is its only one, or else the state itself.

import { createPath } from '../../core/arrays.js';
import { checkLimit, MAX_LABELS } from '../../core/limits.js';
import { type CsrMatrix, findEdge } from '../../math/csr-matrix.js';
import type { OnlineViterbi } from './online-viterbi.js';
import { Survivors } from './survivors.js';

/** Returns triples: the distance back from the previous triple's step (or the newest step), a state, and its predecessor. */
export function serializeBackpointers(
  { backpointers, pass }: OnlineViterbi,
  transitions: CsrMatrix,
): number[] {
  const triples: number[] = [];
  let previousStep = backpointers.length - 1;
  backpointers.forEachTransition(findReachableStates(pass.scores), (step, state, predecessor) => {
    if (predecessor === getDefaultPredecessor(transitions, state)) return;
    checkLimit('save: value count', triples.push(previousStep - step, state, predecessor), MAX_LABELS, {
      remedy: { option: 'maxLag', action: 'set' },
    });
    previousStep = step;
  });
  return triples;
}

/**
 * Restores `stepCount` pending steps in a stream that has its scores and no steps.
 * @returns Whether `triples` is valid for the model.
 */
export function deserializeBackpointers(
  { backpointers, pass }: OnlineViterbi,
  transitions: CsrMatrix,
  stepCount: number,
  triples: number[],
): boolean {
  const stateCount = pass.scores.length;
  const survivors = findReachableStates(pass.scores);
  backpointers.checkCapacity(stepCount);
  const rows = createPath(stateCount, stepCount * stateCount);
  let index = 0;
  for (let step = stepCount - 1, tripleStep = step - triples[0]; step > 0; step--) {
    const rowOffset = step * stateCount;
    for (const state of survivors.members.subarray(0, survivors.size))
      rows[rowOffset + state] = getDefaultPredecessor(transitions, state);
    for (; tripleStep === step; index += 3, tripleStep -= triples[index]) {
      const state = triples[index + 1];
      const predecessor = triples[index + 2];
      if (!(state < stateCount && findEdge(transitions, predecessor, state) >= 0)) return false;
      rows[rowOffset + state] = predecessor;
    }
    survivors.followBackpointers(rows, rowOffset);
  }
  for (let step = 0; step < stepCount; step++) backpointers.appendRow(rows, step * stateCount);
  backpointers.commitChanges();
  return index === triples.length;
}

function getDefaultPredecessor({ rowOffsets, columnIndices }: CsrMatrix, state: number): number {
  return rowOffsets[state + 1] - rowOffsets[state] === 1 ? columnIndices[rowOffsets[state]] : state;
}

function findReachableStates(scores: Float64Array): Survivors {
  const survivors = new Survivors(scores.length);
  survivors.setToReachableStates(scores);
  return survivors;
}
