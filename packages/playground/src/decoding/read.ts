// Typed text and files go through the command line's readers.

import { createHmm } from 'viterbi-hmm';
import {
  adaptSpecToFormat,
  type Bytes,
  type Chunk,
  createModelSchema,
  groupSequences,
  InputError,
  openReader,
  reportUnlistedSymbols,
} from 'viterbi-hmm/io';
import { createLimitError, MAX_RECORDS } from '../limits.js';
import type { Model } from '../model/validate.js';
import { parseReadOptions } from '../read-options.js';
import type { EditorState } from '../state/editor-state.js';
import { addFixes, type Fix } from './fixes.js';
import { readDecompressedBytes } from './gzip.js';
import { DEFAULT_SEQUENCE_NAME, hasNucleotideSymbols, prepareTypedText } from './typed-text.js';

const DNA_MODEL_FIX: Fix = { label: 'Use the GC content model for DNA', exampleId: 'lambda' };

export interface Sequence {
  name: string;
  /** Whether the name comes from the input. */
  isNamed: boolean;
  chunks: Chunk[];
}

export interface ReadResult {
  /** The model, with the `unknown` policy that the format requires. */
  effectiveModel: Model;
  sequences: Sequence[];
  /** What was inferred or skipped. */
  notes: string[];
}

export async function readObservations(
  { file, observations, format, readFields }: EditorState,
  { spec, hmm, tables }: Model,
): Promise<ReadResult> {
  const schema = createModelSchema(spec, hmm);
  const selectedOptions = { format, ...parseReadOptions(readFields) };
  const typed = file ? undefined : prepareTypedText(observations, schema, selectedOptions);
  async function* readBytes(): Bytes {
    yield await readDecompressedBytes(file ?? new Blob([typed?.text ?? '']));
  }
  const fileName = file?.name.replace(/\.b?gz$/i, '') ?? '';
  const stem = fileName.replace(/(?<=.)\.[^.]*$/, '') || DEFAULT_SEQUENCE_NAME;
  const notes = typed?.note ? [typed.note] : [];
  const onNote = (note: string): number => notes.push(note);
  const options = { ...typed?.options, ...selectedOptions, format: typed?.options.format ?? format, onNote };
  const reader = await openReader(fileName, readBytes(), schema, options);

  const isFasta = reader.format === 'fasta';
  if (isFasta && !schema.symbols?.some((symbol) => /^[a-z]$/i.test(symbol)))
    throw addFixes(
      new Error('The input is FASTA, which requires a model whose symbols are letters.'),
      DNA_MODEL_FIX,
    );
  const sequences: Sequence[] = [];
  try {
    for await (const chunks of groupSequences(
      reportUnlistedSymbols(reader.chunks, schema, spec.unknown, onNote),
    )) {
      if (sequences.length === MAX_RECORDS)
        throw createLimitError(`${MAX_RECORDS.toLocaleString('en-US')} records`);
      const { id } = chunks[0];
      sequences.push({ name: id ?? stem, isNamed: id !== undefined && id !== options.firstId, chunks });
    }
  } catch (error) {
    const isAlphabetMismatch = isFasta && error instanceof InputError && error.code === 'UNKNOWN_SYMBOL';
    throw isAlphabetMismatch && !hasNucleotideSymbols(schema) ? addFixes(error, DNA_MODEL_FIX) : error;
  }
  const effectiveSpec = adaptSpecToFormat(reader.format, spec, schema);
  return {
    effectiveModel: {
      spec: effectiveSpec,
      hmm: effectiveSpec === spec ? hmm : createHmm(effectiveSpec),
      tables,
    },
    sequences,
    notes,
  };
}
