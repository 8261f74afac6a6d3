import { ImpossibleSequenceError } from '../core/errors.js';
import type { Sequence } from '../data/sequence.js';
import { findMax } from '../math/log-vectors.js';

/** Some state can emit the observation, but no surviving path reaches such a state. */
const DEAD_END = { code: 'DEAD_END' } as const;

/** @param emissionScores The log emission score of each state at `position`, where every path has probability zero. */
export function createImpossibleStepError(
  sequence: Sequence,
  position: number,
  emissionScores: Float64Array,
): Error {
  const observation = sequence.formatObservation(position);
  return findMax(emissionScores) > -Infinity
    ? new ImpossibleSequenceError(`no path reaches a state that can emit ${observation}`, position, DEAD_END)
    : new ImpossibleSequenceError(`no state can emit ${observation}`, position);
}

export function createForbiddenEndingError(stepCount: number): Error {
  return new ImpossibleSequenceError(
    'no path ends in a state that the model\'s "end" allows',
    stepCount - 1,
    DEAD_END,
  );
}
