import { isList } from '../core/arrays.js';
import { formatMismatch, ModelError } from '../core/errors.js';
import { inferLabels, Labels } from '../core/labels.js';
import { checkLimit, MAX_STATES } from '../core/limits.js';
import { checkChoice, checkFields, isTagged } from '../core/shapes.js';
import type { HmmSpec, PlainSpec, Scale } from '../core/spec.js';
import { type InputRequirements, mergeRequirements } from '../data/step-inputs.js';
import type { CsrMatrix } from '../math/csr-matrix.js';
import type { Durations } from './durations/distributions.js';
import { expandModel } from './durations/expand.js';
import { readDurations } from './durations/read-durations.js';
import type { Emission } from './emissions/emission.js';
import { compileEmission, type NodeCompiler } from './emissions/registry.js';
import { compileWithCoefficients } from './emissions/regression/regression.js';
import type { StateMap } from './state-map.js';
import { computeStationaryStart, validateStationarySpec } from './stationary-start.js';
import { compileStepTransitions } from './step-transitions/registry.js';
import type { StepTransitions } from './step-transitions/step-transitions.js';
import { checkRowSums, createRawTable, forEachLogWeight } from './tables.js';
import { compileTransitions } from './transitions.js';

/** A validated model as flat arrays of natural logarithms. It shares no memory with its spec. */
export interface Model {
  /** The model's own states. The arrays below describe the trellis, whose states differ if there is a `stateMap`. */
  states: Labels;
  trellisStateCount: number;
  start: Float64Array;
  end: Float64Array | undefined;
  transitions: CsrMatrix;
  /** Present if the weights change at each step. `transitions` then holds only the edges. */
  stepTransitions?: StepTransitions;
  emission: Emission;
  /** Absent if the model reads only observations. */
  requiredInputs?: InputRequirements;
  /** Only a model with durations has these two. */
  stateMap?: StateMap;
  unexpanded?: { model: Model; durations: Durations };
}

const FIELDS = [
  'states',
  'symbols',
  'start',
  'transition',
  'emission',
  'end',
  'duration',
  'scale',
  'unknown',
  'columnNames',
  'description',
  'version',
  '$schema',
];

export function compileModel(plainSpec: PlainSpec): Model {
  const spec = plainSpec as HmmSpec;
  const model =
    spec?.start === 'stationary'
      ? compileStationaryModel(spec)
      : compileMarkovModel(spec, compileWithCoefficients);
  return spec.duration == null ? model : expandModel(model, readDurations(spec, model));
}

function compileStationaryModel(spec: HmmSpec): Model {
  const model = compileMarkovModel(spec, compileWithCoefficients, validateStationarySpec(spec));
  return { ...model, start: computeStationaryStart(model.transitions, model.states) };
}

/**
 * Ignores `duration`, and rejects a stationary start. A caller whose specs have neither then bundles no code for them.
 * @param compileNode Without it, an emission cannot have `coefficients`, for the same reason.
 * @param stateCount Replaces the length of `start`, which the caller then computes.
 */
export function compileMarkovModel(
  plainSpec: PlainSpec,
  compileNode?: NodeCompiler,
  stateCount?: number,
): Model {
  const spec = plainSpec as HmmSpec;
  // A later format may have other fields, so the version is validated first.
  checkChoice(spec?.version ?? 1, ['version'], [1], { code: 'UNSUPPORTED_VERSION' });
  checkFields(spec, [], FIELDS);
  for (const field of ['start', 'transition', 'emission'] as const) {
    if (spec[field] == null)
      throw new ModelError('required field is missing', [field], { code: 'MISSING_FIELD' });
  }
  const columnNames = spec.columnNames ?? [];
  if (!Array.isArray(columnNames) || columnNames.some((name) => typeof name !== 'string')) {
    throw new ModelError(formatMismatch('an array of strings', columnNames), ['columnNames']);
  }
  const scale = checkChoice<Scale>(spec.scale ?? 'probability', ['scale'], ['probability', 'weight', 'log']);
  const states = readStates(spec, stateCount);
  const start = stateCount ? new Float64Array(0) : compileVector('start', spec.start, states, scale);
  const end = spec.end == null ? undefined : compileVector('end', spec.end, states, scale);
  const stepTransitions = compileStepTransitions(spec.transition, states, scale);
  const transitions = stepTransitions?.edges ?? compileTransitions(spec, states, scale, end);
  const emission = compileEmission(spec, states, compileNode);
  return {
    states,
    trellisStateCount: states.count,
    start,
    end,
    transitions,
    emission,
    stepTransitions,
    requiredInputs: mergeRequirements(emission, stepTransitions?.requiredInputs),
  };
}

function readStates(spec: HmmSpec, defaultCount = 0): Labels {
  const { states, start, transition, emission } = spec;
  const stateCount = states?.length ?? (isList(start) ? start.length : defaultCount);
  checkLimit('stateCount', stateCount, MAX_STATES);
  const untaggedParts = [start, transition, emission].filter((part) => !isTagged(part));
  const labels =
    states == null ? inferLabels('state', untaggedParts, stateCount, spec) : new Labels('state', states);
  checkLimit('stateCount', labels.count, MAX_STATES);
  return labels;
}

function compileVector(name: 'start' | 'end', vector: unknown, states: Labels, scale: Scale): Float64Array {
  const table = createRawTable([name], [vector], states);
  const logWeights = new Float64Array(states.count).fill(-Infinity);
  let hasPositiveWeight = false;
  forEachLogWeight(table, scale, (_, state, logWeight) => {
    if (name === 'end' && scale === 'probability' && logWeight > 0) {
      throw new ModelError('probability exceeds 1', ['end', states.getPathKey(state)], {
        code: 'INVALID_SUM',
        hint: 'For unnormalized weights, set scale: "weight".',
      });
    }
    logWeights[state] = logWeight;
    hasPositiveWeight = true;
  });
  if (!hasPositiveWeight)
    throw new ModelError('every state has probability zero', [name], { code: 'INVALID_SUM' });
  if (name === 'start' && scale === 'probability') checkRowSums(table);
  return logWeights;
}
