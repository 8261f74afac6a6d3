// Trains on columns of a table and decodes them, with the same workflows as the command line.

import { createHmm, stringifyModel, type TrainOptions } from 'viterbi-hmm';
import {
  CsvWriter,
  createModelSchema,
  createTrainingSchema,
  describeEmission,
  FigureBuilder,
  type FileChunk,
  groupSequences,
  listColumnNames,
  nameChunks,
  openReader,
  type ReadOptions,
  type Table,
  trainFromChunks,
} from 'viterbi-hmm/io';
import { trainModelAsync } from 'viterbi-hmm/parallel';
import { createLimitError, MAX_RECORDS, MAX_TABLE_ROWS } from '../limits.js';
import { decodeSequence } from '../tracks.js';
import { getFileStem, readBytes } from './files.js';
import type { FitResult } from './messages.js';

export async function fitTable(
  file: File,
  readOptions: ReadOptions,
  trainOptions: TrainOptions,
): Promise<FitResult> {
  const notes: string[] = [];
  const warnings: string[] = [];
  const onNote = (note: string): number => notes.push(`${file.name}: ${note}.`);
  const sequences = await readSequences(file, { ...readOptions, onNote }, trainOptions);
  const { spec, comparison, iterations, logLikelihood, ...fit } = await trainFromChunks(
    { format: 'csv', chunks: sequences, onWarning: (warning) => warnings.push(warning) },
    trainOptions,
    trainModelAsync,
  );
  const hmm = createHmm(spec);
  const schema = createModelSchema(spec, hmm);
  const table = sequences[0][0].table as Table;

  const isTsv = table.columnCount > 1 ? table.delimiter === '\t' : /\.tsv$/i.test(file.name);
  const rowTexts: string[] = [];
  const sink = { write: (text: string) => rowTexts.push(text), delimiter: isTsv ? '\t' : undefined };
  const builder = new FigureBuilder(spec, hmm, schema);
  const writers = [builder, new CsvWriter(hmm.states, sink, readOptions)];
  const decodedSequences = sequences.map((chunks) => {
    const { tracks, path } = decodeSequence(spec, hmm, schema, chunks);
    const name = chunks[0].id;
    for (const writer of writers) {
      for (const chunk of chunks) writer.addChunk(chunk);
      writer.beginSequence(name);
      writer.writePath(path);
    }
    return { name, tracks };
  });
  // Excel reads a file as UTF-8 only if it starts with a byte order mark.
  if (rowTexts.some((text) => /\P{ASCII}/u.test(text))) rowTexts.unshift('\ufeff');
  const [extension, type] = isTsv ? ['tsv', 'text/tab-separated-values'] : ['csv', 'text/csv'];
  return {
    states: hmm.states.map(String),
    columnNames: listColumnNames(table),
    parameters: hmm.states.map((_, state) => describeEmission(spec, hmm, state)),
    // `train` returns a dense table of probabilities.
    transitions: spec.transition as number[][],
    minDuration: trainOptions.duration?.min ?? 1,
    sequences: decodedSequences,
    figure: builder.figure,
    model: stringifyModel(spec),
    rows: new File(rowTexts, `${getFileStem(file.name)}-states.${extension}`, { type }),
    comparison,
    iterations,
    logLikelihood,
    warnings: [...warnings, ...fit.warnings],
    notes,
  };
}

async function readSequences(
  file: File,
  readOptions: ReadOptions,
  { emission }: TrainOptions,
): Promise<FileChunk[][]> {
  const reader = await openReader(file.name, readBytes(file), createTrainingSchema({ emission }), {
    ...readOptions,
    format: 'csv',
    listed: true,
  });
  const sequences: FileChunk[][] = [];
  async function* limitRowCount(): typeof reader.chunks {
    let rowCount = 0;
    for await (const chunks of reader.chunks) {
      for (const { stepCount } of chunks) rowCount += stepCount;
      if (rowCount > MAX_TABLE_ROWS) throw createLimitError(`${MAX_TABLE_ROWS.toLocaleString('en-US')} rows`);
      yield chunks;
    }
  }
  for await (const chunks of groupSequences(nameChunks(limitRowCount(), file.name, getFileStem(file.name))))
    if (sequences.push(chunks) > MAX_RECORDS)
      throw createLimitError(`${MAX_RECORDS.toLocaleString('en-US')} sequences`);
  return sequences;
}
