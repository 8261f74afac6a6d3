// Training from files, as the command line and the playground both do it.

import { isList } from '../../core/arrays.js';
import { PositionedError, pluralizeCount } from '../../core/errors.js';
import {
  createHmm,
  type EstimateOptions,
  estimate,
  type HmmSpec,
  type TrainingSequence,
  type TrainOptions,
  type TrainResult,
  train,
} from '../../index.js';
import { formatDiagnostic } from '../../training/diagnostics.js';
import type { FileChunk, Format, ReadOptions } from '../formats/chunk.js';
import { formatLocation, InputError } from '../formats/errors.js';
import { countLetters, isNucleotide, NUCLEOTIDE_AMBIGUITY_CODES } from '../formats/fasta/letters.js';
import { adaptSpecToFormat, createModelSchema } from '../formats/schema.js';
import { mapKnownStates, validateStateLabels, validateSymbolLabels } from './labels.js';
import { SequenceStore, type StoredSequence } from './sequence-store.js';
import { type ChunkBatches, toObservations } from './sequences.js';

export interface TrainingInput extends Pick<ReadOptions, 'keepNa' | 'missing'> {
  format: Format;
  /** Each batch belongs to one file. */
  chunks: ChunkBatches;
  /** Receives remarks on the labels, such as two that differ only in case, before training starts. */
  onWarning?(message: string): void;
}

const ignoreWarning = (): void => {};

interface TrainingSet {
  store: SequenceStore;
  sequences: IteratorObject<StoredSequence>;
  /** The options that the data determine. */
  dataOptions: Pick<EstimateOptions, 'model' | 'dimensions'>;
}

/**
 * `train` on a reader's chunks. Errors and warnings name a file and a line, and the model gets the
 * `columnNames` of a table or of JSON records. `options.dimensions` is taken from the data. In a state column, a missing value is an unknown state.
 * @param trainModel `train`, or `trainModelAsync` to use threads.
 */
export async function trainFromChunks<Options extends TrainOptions>(
  input: TrainingInput,
  options: Options,
  trainModel: (
    sequences: Iterable<TrainingSequence>,
    options: Options,
  ) => TrainResult | Promise<TrainResult> = train,
): Promise<TrainResult> {
  const { store, sequences, dataOptions } = await readTrainingSet(input, options);
  const listedStates = Array.isArray(options.states) ? options.states : options.model?.states;
  const knownStates = mapKnownStates(store.blocks, input.onWarning ?? ignoreWarning, input, listedStates);
  const addKnownStates = (sequence: StoredSequence): TrainingSequence =>
    sequence.states.length === 0
      ? toObservations(sequence)
      : {
          ...sequence.inputs,
          observations: sequence.observations,
          states: sequence.states.map((cell) => knownStates.get(cell) ?? null),
        };
  const result = await runWithLocations(store, () =>
    trainModel(sequences.map(addKnownStates), { ...options, ...dataOptions }),
  );
  return {
    ...result,
    spec: completeSpec(result.spec, store, options),
    warnings: result.diagnostics.map((diagnostic) =>
      formatDiagnostic(
        diagnostic,
        ({ sequence, position }) => `in ${formatLocation(store.getLocation(sequence, position))}`,
      ),
    ),
  };
}

/** `estimate` on the chunks of a table that was read with `stateColumn`. Otherwise as {@link trainFromChunks}. */
export async function estimateFromChunks(input: TrainingInput, options: EstimateOptions): Promise<HmmSpec> {
  const { store, sequences, dataOptions } = await readTrainingSet(input, options);
  validateStateLabels(store.blocks, input.onWarning ?? ignoreWarning, input.keepNa);
  const spec = await runWithLocations(store, () =>
    estimate(
      sequences.map(({ inputs, ...sequence }) => ({ ...inputs, ...sequence })),
      { ...options, ...dataOptions },
    ),
  );
  return completeSpec(spec, store, options);
}

async function readTrainingSet(
  { format, chunks, onWarning = ignoreWarning }: TrainingInput,
  { model, emission }: Pick<TrainOptions, 'model' | 'emission'>,
): Promise<TrainingSet> {
  const store = new SequenceStore();
  for await (const batch of chunks) store.addChunks(batch);
  const { blocks } = store;
  if (blocks.length === 0) throw new InputError('EMPTY_INPUT', 'The input has no observations to train on');

  let sequences: TrainingSet['sequences'] = store.iterateSequences();
  if (model?.emission) {
    const spec = model as HmmSpec;
    const hmm = createHmm(spec);
    const dataOptions = {
      model: adaptSpecToFormat(format, spec, createModelSchema(spec, hmm)),
      dimensions: hmm.dimensions,
    };
    return { store, sequences, dataOptions };
  }
  const dimensions = inferDimensions(blocks);
  if (format === 'fasta') sequences = maskAmbiguityCodes(sequences, blocks, onWarning);
  else if (format !== 'chars') validateSymbolLabels(blocks, onWarning, emission !== undefined, dimensions);
  return { store, sequences, dataOptions: { dimensions } };
}

/** Replaces the position in an error from `fitModel` with a file and a line. */
async function runWithLocations<Result>(
  store: SequenceStore,
  fitModel: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await fitModel();
  } catch (error) {
    if (!(error instanceof PositionedError)) throw error;
    const { reason, hint, sequence = 0, position, column } = error;
    throw new InputError('INVALID_VALUE', reason, {
      location: store.getLocation(sequence, position, column),
      hint,
    });
  }
}

function completeSpec(spec: HmmSpec, store: SequenceStore, { model }: Pick<TrainOptions, 'model'>): HmmSpec {
  const [{ table, fieldNames = spec.columnNames }] = store.blocks;
  const { header, columns = [] } = table ?? {};
  return {
    ...spec,
    // Reading FASTA relaxes the initial model's `unknown` policy, which the result must not inherit.
    unknown: model?.emission && (model.unknown ?? 'error') === 'error' ? undefined : spec.unknown,
    columnNames: header ? columns.map((column) => header[column].trim()) : fieldNames,
  };
}

/** The number of values in a step, on which all files must agree, or `undefined` for text. */
function inferDimensions(blocks: FileChunk[]): number | undefined {
  let dimensions: number | undefined;
  for (const block of blocks) {
    const width = getStepWidth(block);
    dimensions ??= width;
    if (block.observations instanceof Float64Array && width !== dimensions)
      throw new InputError(
        'SHAPE_MISMATCH',
        `a step has ${width} values here, but ${dimensions} in the first file`,
        { location: { file: block.file } },
      );
  }
  return dimensions;
}

function getStepWidth({ observations, stepCount }: FileChunk): number | undefined {
  if (observations instanceof Float64Array) return observations.length / stepCount;
  const step = Array.isArray(observations) ? observations.find((value) => value !== null) : undefined;
  if (isList(step)) return step.length;
  return typeof step === 'number' ? 1 : undefined;
}

/** In DNA or RNA, N and the other IUPAC ambiguity codes are missing values, not symbols. */
function maskAmbiguityCodes(
  sequences: TrainingSet['sequences'],
  blocks: FileChunk[],
  onWarning: (message: string) => void,
): TrainingSet['sequences'] {
  const texts = blocks.map(({ observations }) => observations as string);
  const letters = new Set<string>();
  for (const text of texts) for (const letter of text) letters.add(letter);
  const codes = [...letters].filter((letter) => !isNucleotide(letter)).sort();
  if (codes.length === 0 || !codes.every((letter) => NUCLEOTIDE_AMBIGUITY_CODES.includes(letter)))
    return sequences;
  const missingCount = texts.reduce((count, text) => count + countLetters(text, codes), 0);
  onWarning(`read ${codes.join(', ')} as ${pluralizeCount(missingCount, 'missing value')}`);
  return sequences.map(({ observations, states }) => ({
    observations: Array.from(observations as string, (letter) => (codes.includes(letter) ? null : letter)),
    states,
  }));
}
