import { checkLimit } from '../../core/limits.js';
import { createHmm, type Hmm, type Observations, type ObservationsWithInputs } from '../../index.js';
import { type FileChunk, getValues, type ReadOptions } from '../../io/formats/chunk.js';
import { MAX_BUFFERED_VALUES } from '../../io/formats/limits.js';
import { adaptSpecToFormat } from '../../io/formats/schema.js';
import { formatField } from '../../io/formats/writers/escape.js';
import { formatProbability } from '../../io/formats/writers/probability.js';
import { type ChunkBatches, groupSequences, joinSequence } from '../../io/workflows/sequences.js';
import { createSequenceError } from '../errors.js';
import { openInput } from '../input/files.js';
import { loadModel } from '../model-file.js';
import { writeOutput } from '../output/destination.js';

const STEPS_PER_TABLE = 8;
const SIGNIFICANT_DIGITS = 6;

export async function runTrellis(files: string[], options: ReadOptions & { model: string }): Promise<void> {
  const model = loadModel(options.model);
  const input = await openInput(files, model, options);
  const hmm = createHmm(adaptSpecToFormat(input.format, model.spec, model.schema));
  await writeOutput(undefined, [], async (destination) => {
    let separator = '';
    for await (const chunks of groupSequences(limitValueCount(input.chunks))) {
      try {
        destination.write(separator + formatTrellis(hmm, joinSequence(chunks)));
      } catch (error) {
        throw createSequenceError(error, chunks);
      }
      separator = '\n';
      await destination.flushText();
    }
  });
}

/** Bounds the memory of one buffered sequence. */
async function* limitValueCount(batches: ChunkBatches): AsyncGenerator<FileChunk[], void> {
  let valueCount = 0;
  for await (const chunks of batches) {
    for (const chunk of chunks) {
      chunk.rows = undefined;
      valueCount = chunk.isLast ? 0 : valueCount + getValues(chunk).length;
    }
    yield chunks;
    checkLimit('Values held in memory', valueCount, MAX_BUFFERED_VALUES);
  }
}

/** A row for each state and a column for each step, with an asterisk on the best path. */
export function formatTrellis(hmm: Hmm, observations: Observations): string {
  const trellis = hmm.trellis(observations);
  const decoding = hmm.decode(observations);
  const values = (observations as ObservationsWithInputs).observations ?? observations;
  const symbols = hmm.symbols ? Array.from(values as ArrayLike<string | null>) : undefined;
  const labelColumn = ['', ...hmm.states.map(formatField)];
  const stepColumns = trellis.map((logProbabilities, step) => [
    formatField(symbols ? (symbols[step] ?? 'NA') : step),
    ...logProbabilities.map(
      (logProbability, state) =>
        formatProbability(logProbability, SIGNIFICANT_DIGITS) + (decoding.path[step] === state ? ' *' : ''),
    ),
  ]);
  let text = '';
  for (let start = 0; start < stepColumns.length; start += STEPS_PER_TABLE)
    text += `${formatTable([labelColumn, ...stepColumns.slice(start, start + STEPS_PER_TABLE)])}\n\n`;
  const probability = formatProbability(decoding.logProbability, SIGNIFICANT_DIGITS);
  return `${text}* Best path: ${decoding.labels().map(formatField).join(', ')} (probability ${probability})\n`;
}

function formatTable(columns: string[][]): string {
  const widths = columns.map((column) =>
    column.reduce((maxLength, cell) => Math.max(maxLength, cell.length), 0),
  );
  const formatRow = (rowIndex: number): string =>
    columns.map((column, columnIndex) => column[rowIndex].padEnd(widths[columnIndex])).join('   ');
  return columns[0].map((_, rowIndex) => formatRow(rowIndex).trimEnd()).join('\n');
}
