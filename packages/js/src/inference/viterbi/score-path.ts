import { isList, isNumericArray } from '../../core/arrays.js';
import { createOptionError } from '../../core/errors.js';
import type { Sequence } from '../../data/sequence.js';
import { getScore } from '../../kernels/window.js';
import { findEdge } from '../../math/csr-matrix.js';
import type { Model } from '../../model/compile.js';
import { forEachScoredStep } from '../../model/emissions/emission.js';
import { createWeightReader } from '../../model/step-transitions/weight-reader.js';

/** log P(path, observations), which is -Infinity if the model forbids the path. */
export function scorePath(model: Model, sequence: Sequence, path: unknown): number {
  if (!isList(path) || path.length !== sequence.end) {
    throw createOptionError('path', `an array with one state for each of ${sequence.end} steps`, path);
  }
  const hasIndices = isNumericArray(path);
  const modelStates = Int32Array.from(path, (entry, step) => {
    const state = hasIndices ? (entry as number) : model.states.indexOf(entry);
    if (model.states.list[state] !== undefined) return state;
    throw createOptionError(`path[${step}]`, `a state ${hasIndices ? 'index' : 'label'}`, entry);
  });
  const states = model.stateMap?.expandPath(modelStates, !!model.unexpanded?.model.end) ?? modelStates;
  const readWeights = createWeightReader(model, sequence);
  let logProbability = 0;
  let previousState = 0;
  forEachScoredStep(model.emission, sequence, (step, window, row) => {
    const state = states[step];
    if (step === 0) logProbability += model.start[state];
    else logProbability += readWeights(step)[findEdge(model.transitions, previousState, state)] ?? -Infinity;
    logProbability += getScore(model.emission, window, row, state);
    previousState = state;
  });
  return model.end && path.length > 0 ? logProbability + model.end[previousState] : logProbability;
}
