import { getPathConstructor, type Path } from '../core/arrays.js';
import { ModelError } from '../core/errors.js';
import { checkCount, checkLimit, MAX_SAMPLE_VALUES, MAX_STEP_ELEMENTS } from '../core/limits.js';
import { validateOptions } from '../core/options.js';
import type { PlainSpec } from '../core/spec.js';
import { readStepInputs, type StepInputs, validateStepInputs } from '../data/step-inputs.js';
import type { ObservationOf, PerStepInputs } from '../data/types.js';
import { LogDomainStep } from '../inference/forward-backward/log-domain-step.js';
import { scaleModel } from '../inference/forward-backward/scaled-model.js';
import { transposeMatrix } from '../math/csr-matrix.js';
import { findMax } from '../math/log-vectors.js';
import { createCategoricalSampler, createRandom, type Random } from '../math/random.js';
import { compileModel, type Model } from '../model/compile.js';
import { sampleRuns } from '../model/durations/sample-runs.js';
import { toSequenceRecord } from '../model/read-sequence.js';
import { toModelPath } from '../model/state-map.js';
import { createWeightReader } from '../model/step-transitions/weight-reader.js';
import { getTraining } from './families.js';

export interface SampleOptions extends PerStepInputs {
  /** A non-negative integer. The same seed gives the same sample. The default is 0. */
  seed?: number;
  /** For a multinomial emission: the sum of each step's counts. The default is 1. */
  total?: number;
}

/**
 * Draws a path, with probability proportional to its weight under `start`, `transition` and `end`, and an observation
 * for each step. A model of scores has no distribution to draw from, so its observations are `null`.
 * @param length The number of steps.
 * @returns `length` state indices, and `length` observations.
 * @throws {ModelError} If the model is malformed, or allows no path of that length.
 * @example
 * const { path, observations } = sample(spec, 1000, { seed: 1 });
 */
export function sample<const Spec extends PlainSpec>(
  spec: Spec,
  length: number,
  options: SampleOptions = {},
): { path: Path; observations: ObservationOf<Spec>[] } {
  const { seed = 0, total = 1 } = validateOptions(
    'sample',
    options,
    { seed: 'number', total: 'number', covariates: 'object', times: 'object', transitions: 'object' },
    { random_state: 'seed' },
  );
  const model = compileModel(spec);
  const { emission, states, end } = model.unexpanded?.model ?? model;
  checkCount('length', length, 0);
  checkCount('total', total, 0);
  checkLimit('total', total, Number.MAX_SAFE_INTEGER);
  checkLimit('length × dimensions', length * emission.dimensions, MAX_SAMPLE_VALUES);
  const inputs = readSampleInputs(model, options, length);
  const random = createRandom(seed);
  const isMarkovChain = !end && !inputs?.transitions && (spec.scale ?? 'probability') === 'probability';
  const path =
    model.unexpanded && isMarkovChain
      ? sampleRuns(
          samplePath(model.unexpanded.model, inputs, length, random, true),
          model.unexpanded.durations,
          random,
        )
      : toModelPath(model, samplePath(model, inputs, length, random, isMarkovChain));
  const training = getTraining(emission.type);
  const samplers = new Array<(step: number) => unknown>(states.count);
  const observations = new Array<unknown>(length);
  for (let step = 0; step < length; step++) {
    const state = path[step];
    samplers[state] ??= training.createSampler(emission, state, {
      random,
      states,
      total,
      inputs,
      getTraining,
    });
    observations[step] = samplers[state](step);
  }
  return { path, observations: observations as ObservationOf<Spec>[] };
}

function readSampleInputs(
  { requiredInputs }: Model,
  options: SampleOptions,
  length: number,
): StepInputs | undefined {
  const record = toSequenceRecord({ ...options, observations: null }, requiredInputs, 0);
  if (!requiredInputs) return undefined;
  const inputs = readStepInputs(record, requiredInputs, 0);
  validateStepInputs(inputs, requiredInputs, length);
  if (inputs.error) throw inputs.error;
  return inputs;
}

/** Unless the rows are plain probabilities, each choice is weighted by β: the total weight of the ways to finish. */
function samplePath(
  model: Model,
  inputs: StepInputs | undefined,
  length: number,
  random: Random,
  isMarkovChain: boolean,
): Path {
  const stateCount = model.trellisStateCount;
  const path = new (getPathConstructor(stateCount))(length);
  if (length === 0) return path;
  const { transitions, stepTransitions } = model;
  // The weights of this transpose are the indices of its edges in `transitions`.
  const {
    rowOffsets,
    columnIndices: targets,
    weights: edges,
  } = transposeMatrix({
    ...transitions,
    weights: transitions.weights.map((_, edge) => edge),
  });
  const readWeights = createWeightReader(model, { end: length, inputs });
  const readOutgoingWeights = (step: number, start?: number, end?: number): Float64Array => {
    const weights = readWeights(step);
    return edges.subarray(start, end).map((edge) => weights[edge]);
  };
  const createReversedStep = (step: number): LogDomainStep => {
    const outgoing = { rowOffsets, columnIndices: targets, weights: readOutgoingWeights(step) };
    return new LogDomainStep(outgoing, scaleModel({ ...model, transitions: outgoing }));
  };
  const logBetas = isMarkovChain ? undefined : computeLogBetas(model, length, createReversedStep);
  const createEdgeSampler = (source: number, step: number): (() => number) => {
    const logWeights = readOutgoingWeights(step, rowOffsets[source], rowOffsets[source + 1]);
    for (let index = 0; logBetas && index < logWeights.length; index++)
      logWeights[index] += logBetas[step * stateCount + targets[rowOffsets[source] + index]];
    return createCategoricalSampler(logWeights, random);
  };

  const startWeights = model.start.map((logWeight, state) => logWeight + (logBetas?.[state] ?? 0));
  if (findMax(startWeights) === -Infinity) throw createNoPathError(length);
  path[0] = createCategoricalSampler(startWeights, random)();
  const samplers = new Array<() => number>(stateCount);
  for (let step = 1; step < length; step++) {
    const source = path[step - 1];
    if (logBetas || stepTransitions || !samplers[source]) samplers[source] = createEdgeSampler(source, step);
    path[step] = targets[rowOffsets[source] + samplers[source]()];
  }
  return path;
}

/**
 * log β for each step and state, up to a constant for each step.
 * @param createReversedStep Applies the transpose of the transitions into a step.
 */
function computeLogBetas(
  { trellisStateCount: stateCount, end, stepTransitions }: Model,
  length: number,
  createReversedStep: (step: number) => LogDomainStep,
): Float64Array {
  checkLimit(
    'length × stateCount, with end weights or unnormalized rows,',
    length * stateCount,
    MAX_STEP_ELEMENTS,
  );
  const logBetas = new Float64Array(length * stateCount);
  const nextRow = new Float64Array(stateCount);
  if (end) logBetas.set(end, (length - 1) * stateCount);
  let logDomainStep: LogDomainStep | undefined;
  for (let offset = (length - 1) * stateCount; offset > 0; offset -= stateCount) {
    nextRow.set(logBetas.subarray(offset, offset + stateCount));
    if (findMax(nextRow) === -Infinity) throw createNoPathError(length);
    if (!logDomainStep || stepTransitions) logDomainStep = createReversedStep(offset / stateCount);
    logDomainStep.normalizeRow(nextRow);
    logDomainStep.computePredictions(logBetas.subarray(offset - stateCount, offset));
  }
  return logBetas;
}

function createNoPathError(length: number): Error {
  return new ModelError(`the model allows no path of ${length} steps`, []);
}
