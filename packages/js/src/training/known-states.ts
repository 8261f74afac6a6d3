// Training where some steps' states are known. At such a step every other state has emission probability zero, so the
// likelihood is the joint one of the observations and the known states.

import { createArray } from '../core/arrays.js';
import {
  addSequenceIndex,
  createOptionError,
  formatValue,
  ImpossibleSequenceError,
  pluralizeCount,
} from '../core/errors.js';
import { Labels } from '../core/labels.js';
import type { Label } from '../core/spec.js';
import type { Dataset } from '../data/dataset.js';
import type { StepInputs } from '../data/step-inputs.js';
import { getScore } from '../kernels/window.js';
import { exp } from '../math/functions.js';
import { findMax } from '../math/log-vectors.js';
import type { Model } from '../model/compile.js';
import { type Emission, forEachScoredStep } from '../model/emissions/emission.js';
import { subsampleSteps } from './split-merge.js';
import { type LabeledPath, UNKNOWN_STATE } from './state-labels.js';
import { matchStates } from './state-matching.js';

const MAX_LISTED_LABELS = 5;

/**
 * For states that the caller only counted. If every label is an index below `minStateCount`, it denotes that state.
 * Otherwise the labels name the first states.
 */
export function resolveCountedStates({ labels, path }: LabeledPath, minStateCount: number): LabeledPath {
  if (labels.every((label) => /^(0|[1-9]\d*)$/.test(String(label)) && Number(label) < minStateCount))
    return { labels: [], path: path.map((index) => Number(labels[index] ?? UNKNOWN_STATE)) };
  if (labels.length <= minStateCount) return { labels, path };
  const examples = labels.slice(0, MAX_LISTED_LABELS).map(formatValue).join(', ');
  throw createOptionError(
    'states',
    `at least the ${pluralizeCount(labels.length, 'known state')}, which include ${examples}`,
    minStateCount,
  );
}

/** Labels the first states, and numbers the others with the lowest integers that are not labels. */
export function labelStates(labels: Label[], stateCount: number): Labels {
  const names = new Set(labels.map(String));
  const numbers = createArray(stateCount, (index) => index).filter((index) => !names.has(String(index)));
  return new Labels('state', [...labels, ...numbers].slice(0, stateCount));
}

/**
 * Returns `model` with an emission that has a score for each trellis state, which is -Infinity where `path` excludes it.
 * @param path For each step of a `Dataset` with `inputs`, whose `origin` locates a sequence in it.
 */
export function maskEmission(model: Model, path: Int32Array): Model {
  const { emission, stateMap, trellisStateCount: stateCount } = model;
  const { table, width, columns } = emission;
  return {
    ...model,
    emission: {
      ...emission,
      table: undefined,
      columns: undefined,
      width: stateCount,
      scratchWidth: Math.max(emission.scratchWidth ?? 0, width),
      inputBuffer: table ? 'values' : emission.inputBuffer,
      scoreWindow(window, stepCount, position, inputs) {
        const isBounded = emission.scoreWindow(window, stepCount, position, inputs);
        const { scores, values } = window;
        if (table || columns) {
          const source = table ?? scores.slice(0, stepCount * width);
          for (let step = 0, index = 0; step < stepCount; step++) {
            const offset = (table ? values[step] : step) * width;
            for (let state = 0; state < stateCount; state++)
              scores[index++] = source[offset + (columns ? columns[state] : state)];
          }
        }
        const firstStep = position - (inputs as StepInputs).origin;
        for (let step = 0; step < stepCount; step++) {
          const knownState = path[firstStep + step];
          if (knownState === UNKNOWN_STATE) continue;
          for (let state = 0; state < stateCount; state++)
            if ((stateMap?.owners[state] ?? state) !== knownState)
              scores[step * stateCount + state] = -Infinity;
        }
        return isBounded;
      },
    },
  };
}

/** Names the known state, if `error` says that no state is possible at a step that has one. */
export function explainKnownStateError(
  error: unknown,
  data: Dataset,
  path: Int32Array,
  states: Labels,
): unknown {
  if (!(error instanceof ImpossibleSequenceError)) return error;
  const { sequence = 0, position, code } = error;
  const step = data.sequenceOffsets[sequence] + position;
  if (path[step] === UNKNOWN_STATE) return error;
  const reason = `the model allows no path that emits ${data.formatStep(step)} in the known state ${formatValue(states.list[path[step]])}`;
  return addSequenceIndex(new ImpossibleSequenceError(reason, position, { code }), sequence);
}

/** Returns a sample of the known steps of each state, up to the last state that has any. */
export function sampleKnownSteps(path: Int32Array | undefined): Int32Array[] {
  const stepsByState: number[][] = [];
  path?.forEach((state, step) => {
    if (state === UNKNOWN_STATE) return;
    stepsByState[state] ??= [];
    stepsByState[state].push(step);
  });
  return Array.from(stepsByState, (steps = []) => subsampleSteps(Int32Array.from(steps)));
}

/** Returns the distribution of `emission` for each state, such that the known steps tend to be likeliest under their own. */
export function matchKnownStates(data: Dataset, emission: Emission, knownSteps: Int32Array[]): number[] {
  const scores = new Float64Array(emission.width);
  const confusion = knownSteps.map((steps) => {
    const counts = new Float64Array(emission.width);
    data.selectSteps(steps).forEachSequence((sequence) =>
      forEachScoredStep(emission, sequence, (_, window, step) => {
        for (let state = 0; state < scores.length; state++)
          scores[state] = getScore(emission, window, step, state);
        const maxScore = findMax(scores);
        for (let state = 0; state < scores.length; state++)
          counts[state] += exp(scores[state] - maxScore) || 0;
      }),
    );
    return counts;
  });
  return matchStates(emission.width, (clusters, state) => confusion[state]?.[clusters[state]] ?? 0);
}
