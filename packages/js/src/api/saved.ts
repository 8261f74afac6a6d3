// The serialized format of streams and filters, which every later release must open. docs/streaming.md describes it.

import { isRecord } from '../core/arrays.js';
import { computeDigest } from '../core/digest.js';
import { createTypeError, formatRequirement, formatValue, ModelError } from '../core/errors.js';
import type { Model } from '../model/compile.js';

/** The state of a stream or filter, as JSON-compatible data. Treat it as opaque. */
export interface Saved {
  format: string;
  version: number;
  model: string;
  checksum: string;
}

/** JSON has no infinities, so `null` represents -Infinity in a list, and for Infinity as a limit. */
type StoredValue = number | boolean | string | null | (number | null)[];

/** The keys of each format, in checksum order. They are frozen: map them to internal names explicitly. */
const FIELDS = {
  stream: [
    'position',
    'halfCharacter',
    'maxLag',
    'memoryLimit',
    'forced',
    'offset',
    'intervalOffset',
    'scores',
    'pending',
    'moves',
  ],
  filter: ['position', 'halfCharacter', 'logLikelihood', 'logScale', 'inLogs', 'predicted'],
} as const;

type Format = keyof typeof FIELDS;
type Fields<Name extends Format> = Record<(typeof FIELDS)[Name][number], StoredValue> & {
  /** The time of the last step. Only a model that reads times has this key. */
  time?: number;
};

const fingerprints = /* @__PURE__ */ new WeakMap<Model, string>();

/** The fingerprint is the same for every representation of a model. */
function getModelFingerprint(model: Model): string {
  const { states, start, end, transitions, emission, stateMap } = model;
  if (!fingerprints.has(model))
    fingerprints.set(
      model,
      computeDigest([
        states.list.map(String),
        start,
        end,
        transitions.rowOffsets,
        transitions.columnIndices,
        transitions.weights,
        emission.getFingerprintParts(),
        ...(stateMap ? [stateMap.offsets] : []),
        ...(model.stepTransitions?.fingerprintParts ?? []),
      ]),
    );
  return fingerprints.get(model) as string;
}

function computeChecksum(name: Format, saved: Record<string, unknown>): string {
  const values = [saved.model, ...FIELDS[name].map((field) => saved[field])];
  return computeDigest(saved.time === undefined ? values : [...values, saved.time]);
}

export function serializeSnapshot<Name extends Format>(
  name: Name,
  model: Model,
  fields: Fields<Name>,
): Saved {
  const saved = { format: `viterbi-hmm ${name}`, version: 1, model: getModelFingerprint(model), ...fields };
  if (saved.time === undefined) delete saved.time;
  return { ...saved, checksum: computeChecksum(name, saved) };
}

export function parseSnapshot<Name extends Format>(name: Name, model: Model, saved: unknown): Fields<Name> {
  if (!isRecord(saved) || saved.format !== `viterbi-hmm ${name}`) {
    throw createTypeError(
      formatRequirement(`the result of a ${name}'s save()`, (isRecord(saved) && saved.format) || saved),
      { option: 'from' },
    );
  }
  if (saved.version !== 1)
    throw new ModelError(
      `the saved ${name} has version ${formatValue(saved.version)}; this release reads version 1`,
      [],
      { code: 'UNSUPPORTED_VERSION' },
    );
  if (saved.checksum !== computeChecksum(name, saved)) throw createCorruptSnapshotError(name);
  if (saved.model !== getModelFingerprint(model))
    throw new ModelError(
      `the saved ${name} belongs to another model, or to one whose labels are in another order`,
      [],
      { code: 'INVALID_SNAPSHOT' },
    );
  return saved as Fields<Name>;
}

export function createCorruptSnapshotError(name: Format): Error {
  return new ModelError(`the saved ${name} is corrupt`, [], {
    code: 'INVALID_SNAPSHOT',
    hint: 'Pass the unmodified result of save().',
  });
}

export function serializeLogVector(logVector: Float64Array): (number | null)[] {
  return Array.from(logVector, (value) => (value === -Infinity ? null : value));
}

export function parseLogVector(stored: StoredValue): Float64Array {
  return Float64Array.from(stored as (number | null)[], (value) => value ?? -Infinity);
}
