// Reads the caller's sequences, once, and selects the emission family for them.

import { createArray } from '../core/arrays.js';
import {
  createOptionError,
  createTypeError,
  formatChoices,
  formatValue,
  pluralizeCount,
} from '../core/errors.js';
import { checkCount, checkLimit, MAX_STATES } from '../core/limits.js';
import { type OptionTypes, validateEnum } from '../core/options.js';
import type { Label } from '../core/spec.js';
import type { Dataset } from '../data/dataset.js';
import { createEmptyDataError, DatasetBuilder } from '../data/dataset-builder.js';
import type { InputRequirements } from '../data/step-inputs.js';
import { readVocabulary, type Vocabulary } from '../data/vocabulary.js';
import type { Model } from '../model/compile.js';
import type { Emission } from '../model/emissions/emission.js';
import type { EmissionEstimator, EmissionOptions } from '../model/emissions/family.js';
import { COVARIANCE_TYPES } from '../model/emissions/gaussian-fit.js';
import type { NumericEmission } from '../model/emissions/numeric-emission.js';
import {
  type LearnableKind,
  listFactorFamilies,
  listTrainableFamilies,
} from '../model/emissions/registry.js';
import { acceptsCoefficients } from '../model/emissions/regression/regression.js';
import { getTraining } from './families.js';
import { InputCollector } from './input-collector.js';
import { peekColumns, readColumns } from './read-columns.js';
import type { LabeledPath } from './state-labels.js';

export interface DataOptions extends EmissionOptions {
  /**
   * The family to fit, or a list with a family for each column. By default, a column of numbers is `'gaussian'`, or a
   * mixture if `components` is above 1; one of text is `'categorical'`; and one of booleans is `'bernoulli'`. Steps that
   * are bare text are `'symbols'`.
   */
  emission?: LearnableKind | (string & {}) | readonly (LearnableKind | (string & {}))[];
  /** The values in one step, where sequences are flat typed arrays. The default is 1. */
  dimensions?: number;
}

export const DATA_OPTIONS: OptionTypes<DataOptions> = {
  emission: ['string', 'object'],
  covariance: 'string',
  components: 'number',
  dimensions: 'number',
  varianceFloor: 'number',
  emissionCovariates: 'object',
};

interface ReadOptions extends DataOptions {
  smoothing: number;
  fixed?: readonly string[];
  /** Present if the steps' states are known: the symbol that represents unseen ones, or `null` for none. */
  rareSymbol?: Label | null;
  /** The per-step inputs to keep. The default is those of the initial model. */
  requiredInputs?: InputRequirements;
}

/** The covariates of the initial model's emission, and those that `emissionCovariates` adds. */
export function resolveEmissionInputs(
  { emissionCovariates, fixed }: DataOptions & { fixed?: readonly string[] },
  initialModel?: Model,
): InputRequirements {
  const option = 'emissionCovariates';
  const names = emissionCovariates ?? [];
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string'))
    throw createOptionError(option, 'an array of names', names);
  const initialNames = initialModel?.emission.covariateNames ?? [];
  if (fixed?.includes('emission') && names.some((name) => !initialNames.includes(name)))
    throw createTypeError('cannot be combined with a fixed emission', {
      option,
      remedy: { option, action: 'remove' },
    });
  return { covariateNames: [...initialNames, ...names] };
}

/** Reads the batch as `initialModel` does or, without one, as the options and the first step imply. */
export function readTypedData(
  batch: Iterable<unknown>,
  options: ReadOptions,
  initialModel?: Model,
): TypedData {
  if (!(options.smoothing >= 0 && options.smoothing < Infinity))
    throw createOptionError('smoothing', 'a finite number of at least 0', options.smoothing);
  if (Array.isArray(options.emission))
    for (const type of options.emission) validateEnum('emission', type ?? '', listFactorFamilies());
  else validateEnum('emission', options.emission as string, listTrainableFamilies());
  validateEnum('covariance', options.covariance, [...COVARIANCE_TYPES]);
  const initial = initialModel?.emission;
  const collector = new InputCollector(options.requiredInputs ?? initialModel?.requiredInputs);
  const observations = collector.extractObservations(batch);
  const typedData = initial
    ? readWithEmission(observations, initial)
    : readWithoutModel(observations, options);
  typedData.data.setInputs(collector.joinInputs(typedData.data));
  return typedData;
}

/** @throws {RangeError} If an option contradicts the data or `initialModel`. */
export function createEmissionEstimator(
  { type, data, vocabulary, factors }: TypedData,
  options: ReadOptions,
  initialModel?: Model,
): EmissionEstimator {
  const initial = initialModel?.emission;
  const guardsNoiseColumns = options.rareSymbol === undefined && data.dimensions > 1;
  const isFieldFixed = (name: string): boolean =>
    !!options.fixed?.some((fixed) => fixed === name || fixed === 'emission');
  const estimator = getTraining(type).createEstimator(
    data,
    {
      ...options,
      guardsNoiseColumns,
      isFieldFixed,
      getTraining,
      vocabulary,
      factors,
      states: initialModel?.states,
    },
    initial,
  );
  const columnTypes = listColumnTypes({ type, data, factors });
  if (options.emissionCovariates?.length && !columnTypes.some(acceptsCoefficients))
    throw createTypeError(
      `requires one of the families ${formatChoices(listTrainableFamilies().filter(acceptsCoefficients))}`,
      { option: 'emissionCovariates' },
    );
  const { emission } = options;
  if (
    emission != null &&
    String(columnTypes) !== String(Array.isArray(emission) ? emission : columnTypes.map(() => emission))
  )
    throw createOptionError(
      'emission',
      `${formatValue(factors ? columnTypes.join() : type)}, as in the initial model`,
      String(emission),
    );
  const effectiveOptions = {
    dimensions: data.dimensions,
    covariance: 'diagonal',
    components: 1,
    ...estimator.structure,
  };
  for (const name of ['dimensions', 'covariance', 'components'] as const) {
    if ((options[name] ?? effectiveOptions[name]) === effectiveOptions[name]) continue;
    const subject = `${initial ? "the initial model's " : ''}emission "${type}"`;
    throw createOptionError(name, `${formatValue(effectiveOptions[name])} for ${subject}`, options[name]);
  }
  return estimator;
}

interface Factor {
  type: string;
  dimensions: number;
}

/** It is cloned to workers, so all of it but the `Dataset` itself must be plain data. */
export interface TypedData {
  type: string;
  data: Dataset;
  vocabulary?: Vocabulary;
  factors?: Factor[];
  /** In `train`: each step's known state, and the labels of the first states. */
  knownStates?: LabeledPath;
}

/** The family of each column. */
export function listColumnTypes({ type, data, factors }: TypedData): string[] {
  return (factors ?? [{ type, dimensions: data.dimensions }]).flatMap((factor) =>
    new Array(factor.dimensions).fill(factor.type),
  );
}

/** The range of each value is checked when it is first scored. */
function readWithEmission(batch: Iterable<unknown>, emission: Emission): TypedData {
  const { type, symbols, dimensions, encoders, parameters } = emission as NumericEmission<Factor[]>;
  const builder = new DatasetBuilder(symbols ? Int32Array : Float64Array, dimensions);
  const data = builder
    .addBatch(batch, (observations) => builder.addSequence(emission.readSequence(observations, 0)))
    .buildDataset(encoders?.map((encoder) => encoder?.labels) ?? [symbols?.list]);
  if (data.stepCount === 0) throw createEmptyDataError();
  return { type, data, factors: type === 'independent' ? parameters : undefined };
}

function readWithoutModel(batch: Iterable<unknown>, options: ReadOptions): TypedData {
  const { rareSymbol, smoothing } = options;
  const emission = options.emission ?? undefined;
  const { firstValues, isRow, sequences } = peekColumns(batch, emission === undefined);
  if (emission === 'symbols' || (emission === undefined && !isRow && typeof firstValues[0] === 'string')) {
    // Without known states there is nothing to estimate an unknown symbol from, so unseen symbols can only be missing.
    return {
      type: 'symbols',
      ...readVocabulary(sequences, rareSymbol ?? null, rareSymbol === undefined && smoothing > 0),
    };
  }
  const dimensions =
    options.dimensions ?? (isRow || !Array.isArray(emission) ? firstValues.length : emission.length);
  checkCount('dimensions', dimensions, 1);
  checkLimit('dimensions', dimensions, MAX_STATES);
  if (Array.isArray(emission) && emission.length !== dimensions)
    throw createOptionError(
      'emission',
      `one family, or a list with a family for each of ${pluralizeCount(dimensions, 'column')}`,
      emission,
    );
  const columnTypes = Array.isArray(emission)
    ? emission
    : createArray(
        dimensions,
        (column) => (emission as string) ?? inferColumnType(firstValues[column], options),
      );
  const data = readColumns(sequences, columnTypes, emission === undefined);
  const [type] = columnTypes;
  const isOneFamily = !Array.isArray(emission) && columnTypes.every((other) => other === type);
  if (isOneFamily && (type !== 'categorical' || dimensions === 1)) return { type, data };
  return { type: 'independent', data, factors: groupColumns(columnTypes, options) };
}

function inferColumnType(firstValue: unknown, { components = 1 }: EmissionOptions): string {
  if (typeof firstValue === 'string') return 'categorical';
  if (typeof firstValue === 'boolean') return 'bernoulli';
  return components > 1 ? 'gaussian-mixture' : 'gaussian';
}

/** Each column is a factor, unless its family joins adjacent columns. */
function groupColumns(columnTypes: string[], options: EmissionOptions): Factor[] {
  const factors: Factor[] = [];
  for (const type of columnTypes) {
    const last = factors.at(-1);
    if (last?.type === type && getTraining(type).joinsColumns?.(options)) last.dimensions++;
    else factors.push({ type, dimensions: 1 });
  }
  return factors;
}
