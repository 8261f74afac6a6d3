// Validates a model's `duration` field.

import { isList } from '../../core/arrays.js';
import { formatMismatch, ModelError } from '../../core/errors.js';
import { Labels } from '../../core/labels.js';
import { checkChoice, checkFields, isTagged, splitRows } from '../../core/shapes.js';
import type { HmmSpec } from '../../core/spec.js';
import { findEdge } from '../../math/csr-matrix.js';
import type { Model } from '../compile.js';
import type { Support } from '../emissions/family.js';
import {
  createRange,
  isInRange,
  MAX_MAGNITUDE,
  POSITIVE_NUMBERS,
  readParameters,
} from '../emissions/parameters.js';
import { checkRowSums, createRawTable, forEachLogWeight } from '../tables.js';
import type { Durations, DurationType } from './distributions.js';
import { checkChainLengths } from './expand.js';

const PATH = ['duration'];
const MEANS = /* @__PURE__ */ createRange('a mean from 0 to 1e100', 0, MAX_MAGNITUDE);
const STEP_COUNTS: Support = {
  description: 'an integer of at least 1',
  min: 1,
  max: Infinity,
  isInteger: true,
};

/** The fields of each type's parameters, in the order of `Durations.parameters`. */
export const PARAMETER_FIELDS: Record<DurationType, string[]> = {
  'negative-binomial': ['means', 'sizes'],
  poisson: ['rates'],
  table: ['probabilities'],
};

/** @param model The rest of `spec`, compiled. */
export function readDurations({ duration, transition }: HmmSpec, { states, transitions }: Model): Durations {
  const node: unknown = duration;
  const type =
    duration?.type == null
      ? undefined
      : checkChoice(duration.type, [...PATH, 'type'], Object.keys(PARAMETER_FIELDS) as DurationType[]);
  const fields = type ? PARAMETER_FIELDS[type] : [];
  checkFields(node, PATH, ['type', 'min', ...(type ? ['max'] : []), ...fields]);
  for (const field of !type ? ['min'] : type === 'table' ? fields : [...fields, 'max']) {
    if (node[field] == null)
      throw new ModelError('required field is missing', [...PATH, field], { code: 'MISSING_FIELD' });
  }
  if (isTagged(transition) && transition.type !== 'sparse')
    throw new ModelError(`requires constant transitions; received type "${transition.type}"`, PATH);
  for (let state = 0; type && state < states.count; state++) {
    const key = states.getPathKey(state);
    if (findEdge(transitions, state, state) >= 0)
      throw new ModelError('must have probability zero with a duration type', ['transition', key, key], {
        hint: 'A transition then selects the state that follows a run.',
      });
  }

  const readField = (field: string, range: Support): number[] => [
    ...readParameters(node[field], [...PATH, field], states, range, 1),
  ];
  const readBounds = (field: string, defaultBound: number): number[] => {
    const bounds = node[field] ?? defaultBound;
    if (typeof bounds !== 'number') return readField(field, STEP_COUNTS);
    if (node[field] != null && !isInRange(bounds, STEP_COUNTS))
      throw new ModelError(formatMismatch(STEP_COUNTS.description, bounds), [...PATH, field]);
    return states.list.map(() => bounds);
  };
  const min = readBounds('min', 1);
  if (!type) return { type, min, max: min, parameters: [] };
  const max = readBounds('max', Infinity);
  if (type === 'table') {
    const parameters = readTable(node.probabilities, states);
    return {
      type,
      min,
      max: max.map((bound, state) => Math.min(bound, parameters[state].length)),
      parameters,
    };
  }
  const columns = fields.map((field) => readField(field, field === 'sizes' ? POSITIVE_NUMBERS : MEANS));
  const parameters = min.map((_, state) => Float64Array.from(columns, (column) => column[state]));
  return { type, min, max, parameters };
}

/** The rows may differ in length. */
function readTable(table: unknown, states: Labels): Float64Array[] {
  const path = [...PATH, 'probabilities'];
  return splitRows(table, states, path).map((row, state) => {
    const rowPath = [...path, states.getPathKey(state)];
    if (!isList(row) || row.length === 0)
      throw new ModelError(formatMismatch('an array of probabilities', row), rowPath);
    checkChainLengths([row.length], true);
    const rawRow = createRawTable(
      rowPath,
      [row],
      new Labels(
        'column',
        Array.from(row, (_, index) => index),
      ),
    );
    forEachLogWeight(rawRow, 'probability', () => {});
    checkRowSums(rawRow);
    return Float64Array.from(row as ArrayLike<number>);
  });
}
