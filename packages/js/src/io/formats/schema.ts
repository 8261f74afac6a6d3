// Derives a reader's schema from a model or from training options.

import type { Hmm } from '../../api/hmm.js';
import type { HmmSpec, ScoreEmission, TaggedEmission } from '../../core/spec.js';
import { compileModel } from '../../model/compile.js';
import type { NumericEmission } from '../../model/emissions/numeric-emission.js';
import { isConstantTransition } from '../../model/transitions.js';
import type { Format, InputSchema, ValueType } from './chunk.js';

const VALUE_KINDS: Record<string, ValueType['kind']> = { bernoulli: 'binary', categorical: 'label' };

export function createModelSchema(
  spec: HmmSpec,
  hmm: Pick<Hmm, 'states' | 'symbols' | 'dimensions'>,
): InputSchema {
  const { type } = spec.emission as Partial<TaggedEmission>;
  const { scale, columns } = spec.emission as Partial<ScoreEmission>;
  const kind = hmm.symbols ? 'symbols' : type === 'scores' ? 'scores' : 'numbers';
  // A model of symbols may be large, so it is compiled again only if it could require inputs.
  const model = kind === 'numbers' || !isConstantTransition(spec.transition) ? compileModel(spec) : undefined;
  return {
    kind,
    symbols: hmm.symbols?.map(String),
    isStrict: (spec.unknown ?? 'error') === 'error',
    dimensions: hmm.dimensions,
    valueTypes: kind === 'numbers' ? listModelValueTypes(model?.emission as NumericEmission) : undefined,
    columnNames: spec.columnNames,
    states: type === 'scores' && !columns ? hmm.states.map(String) : undefined,
    missingScore: scale === 'probability' ? 1 : 0,
    requiredInputs: model?.requiredInputs,
  };
}

function listModelValueTypes({ encoders }: NumericEmission): ValueType[] | undefined {
  return encoders?.map((encoder) => ({
    kind: encoder?.labels ? 'label' : encoder ? 'binary' : 'number',
    symbols: encoder?.labels?.map(String),
  }));
}

/** The schema for training without an initial model. `emission` is the requested family, if any. */
export function createTrainingSchema({
  emission,
  dimensions,
}: {
  emission?: string | readonly string[];
  dimensions?: number;
}): InputSchema {
  const kind = emission === undefined ? undefined : emission === 'symbols' ? 'symbols' : 'numbers';
  const types = [emission ?? []].flat();
  return {
    kind,
    dimensions: Array.isArray(emission) ? emission.length : dimensions,
    valueTypes: types.map((type) => ({ kind: VALUE_KINDS[type] ?? 'number' })),
  };
}

/** The FASTA reader rejects unlisted letters other than ambiguity codes, which the model must then read as missing. */
export function adaptSpecToFormat(
  format: Format,
  spec: HmmSpec,
  { symbols, isStrict }: InputSchema,
): HmmSpec {
  return format === 'fasta' && symbols && isStrict ? { ...spec, unknown: 'missing' } : spec;
}
