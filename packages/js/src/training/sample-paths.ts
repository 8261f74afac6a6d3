// Forward filtering, backward sampling (Chib, 1996). Given the state j at step t + 1, the state at step t has
//
//   P(i) ∝ α(t)[i] A[i, j]
//
// α stays in the log domain, because a state whose filtered probability underflows may be the only way to the end.

import { createArray, createPath, type Path } from '../core/arrays.js';
import { checkCount, checkLimit, MAX_SAMPLED_PATHS, MAX_STEP_ELEMENTS } from '../core/limits.js';
import { validateOptions } from '../core/options.js';
import type { PlainSpec } from '../core/spec.js';
import type { Sequence } from '../data/sequence.js';
import type { ObservationOf, Observations } from '../data/types.js';
import { allocateRows } from '../inference/forward-backward/forward-backward.js';
import { LogDomainStep } from '../inference/forward-backward/log-domain-step.js';
import { scaleModel } from '../inference/forward-backward/scaled-model.js';
import { getScore } from '../kernels/window.js';
import { exp } from '../math/functions.js';
import { addAndShiftLogVectors } from '../math/log-vectors.js';
import { createCategoricalSampler, createRandom, type Random, sampleCumulative } from '../math/random.js';
import { compileModel, type Model } from '../model/compile.js';
import { forEachScoredStep } from '../model/emissions/emission.js';
import { createForbiddenEndingError, createImpossibleStepError } from '../model/impossible.js';
import { readSequence } from '../model/read-sequence.js';
import { toModelPath } from '../model/state-map.js';
import { createWeightReader } from '../model/step-transitions/weight-reader.js';

export interface SamplePathsOptions {
  /** A non-negative integer. The same seed and count give the same paths. The default is 0. */
  seed?: number;
}

/**
 * Draws independent paths from the posterior distribution, P(path | observations).
 * @param sequence The observations, with any per-step inputs that the model needs.
 * @param count The number of paths.
 * @returns `count` arrays with a state index for each step.
 * @throws {ModelError} If the model is malformed.
 * @throws {ObservationError} For a step that the model cannot read.
 * @throws {ImpossibleSequenceError} If every path has probability zero.
 * @example
 * const paths = samplePaths(spec, readings, 1000, { seed: 1 });
 */
export function samplePaths<const Spec extends PlainSpec>(
  spec: Spec,
  sequence: NoInfer<Observations<ObservationOf<Spec>>>,
  count: number,
  options: SamplePathsOptions = {},
): Path[] {
  const { seed = 0 } = validateOptions('samplePaths', options, { seed: 'number' }, { random_state: 'seed' });
  const model = compileModel(spec);
  const input = readSequence(model, sequence);
  const random = createRandom(seed);
  checkCount('count', count, 0);
  checkLimit('count', count, MAX_SAMPLED_PATHS);
  checkLimit('count × stepCount', count * input.end, MAX_STEP_ELEMENTS);
  const logAlphas = computeLogAlphas(model, input);
  const paths = createArray(count, () => createPath(model.trellisStateCount, input.end));
  if (input.end > 0) sampleBackward(model, input, logAlphas, paths, random);
  return paths.map((path) => toModelPath(model, path));
}

/** Returns stepCount × trellisStateCount values of log α, up to a constant for each step. */
function computeLogAlphas(model: Model, sequence: Sequence): Float64Array {
  const { trellisStateCount: stateCount, emission, stepTransitions } = model;
  const logAlphas = allocateRows(sequence.end, stateCount);
  const readWeights = createWeightReader(model, sequence);
  const logPredictions = model.start.slice();
  const scores = new Float64Array(stateCount);
  const row = new Float64Array(stateCount);
  let logDomainStep: LogDomainStep | undefined;
  forEachScoredStep(emission, sequence, (position, window, step) => {
    if (position > 0) {
      if (!logDomainStep || stepTransitions) {
        const transitions = { ...model.transitions, weights: readWeights(position) };
        logDomainStep = new LogDomainStep(transitions, scaleModel({ ...model, transitions }));
      }
      logDomainStep.normalizeRow(row);
      logDomainStep.computePredictions(logPredictions);
    }
    for (let state = 0; state < stateCount; state++) scores[state] = getScore(emission, window, step, state);
    if (Number.isNaN(addAndShiftLogVectors(logPredictions, scores, row)))
      throw createImpossibleStepError(sequence, position, scores);
    logAlphas.set(row, position * stateCount);
  });
  return logAlphas;
}

/** Fills all `paths` a step at a time, so that those in the same state share its distribution of predecessors. */
function sampleBackward(
  model: Model,
  sequence: Sequence,
  logAlphas: Float64Array,
  paths: Path[],
  random: Random,
): void {
  const { trellisStateCount: stateCount, end = new Float64Array(stateCount) } = model;
  const { rowOffsets, columnIndices: sources } = model.transitions;
  const lastRow = new Float64Array(stateCount);
  if (Number.isNaN(addAndShiftLogVectors(logAlphas.subarray(-stateCount), end, lastRow)))
    throw createForbiddenEndingError(sequence.end);
  const sampleLastState = createCategoricalSampler(lastRow, random);
  for (const path of paths) path[sequence.end - 1] = sampleLastState();

  const readWeights = createWeightReader(model, sequence);
  const cumulativeWeights = new Array<Float64Array>(stateCount);
  /** The position for which each target's cumulative weights were computed. */
  const cachedPositions = new Int32Array(stateCount);
  function accumulateWeights(position: number, target: number): void {
    const logWeights = readWeights(position);
    const firstEdge = rowOffsets[target];
    cumulativeWeights[target] ??= new Float64Array(rowOffsets[target + 1] - firstEdge);
    const terms = cumulativeWeights[target];
    let maxTerm = -Infinity;
    for (let index = 0, edge = firstEdge; index < terms.length; index++, edge++) {
      terms[index] = logAlphas[(position - 1) * stateCount + sources[edge]] + logWeights[edge];
      maxTerm = Math.max(maxTerm, terms[index]);
    }
    for (let index = 0, sum = 0; index < terms.length; index++)
      terms[index] = sum += exp(terms[index] - maxTerm);
    cachedPositions[target] = position;
  }
  for (let position = sequence.end - 1; position > 0; position--) {
    for (const path of paths) {
      const target = path[position];
      if (cachedPositions[target] !== position) accumulateWeights(position, target);
      path[position - 1] = sources[rowOffsets[target] + sampleCumulative(cumulativeWeights[target], random)];
    }
  }
}
