import type { Sequence } from '../../data/sequence.js';
import { createWindow } from '../../kernels/scalar/window.js';
import { getWindowStepCount } from '../../kernels/window.js';
import type { Model } from '../compile.js';
import { fillTransitionWindow } from './step-transitions.js';

/**
 * Returns a function from a position of a whole sequence to the log weights of the transitions into it, in the order of
 * `model.transitions`. A result is valid until the next call. Consecutive positions, in either direction, are fastest.
 */
export function createWeightReader(
  { transitions, stepTransitions }: Model,
  sequence: Pick<Sequence, 'end' | 'inputs'>,
): (position: number) => Float64Array {
  if (!stepTransitions) return () => transitions.weights;
  const { width } = stepTransitions;
  const stepCount = Math.min(getWindowStepCount(stepTransitions), sequence.end);
  const window = createWindow(stepCount * width);
  let windowStart = -1;
  return (position) => {
    const step = position % stepCount;
    if (windowStart !== position - step) {
      windowStart = position - step;
      fillTransitionWindow(stepTransitions, sequence, window, windowStart, stepCount);
    }
    return window.scores.subarray(step * width, (step + 1) * width);
  };
}
