import { createValuePredicate } from '../cells.js';
import type { Chunks, InputSchema, LineRange, ReadOptions } from '../chunk.js';
import { InputError } from '../errors.js';
import type { Text, TextBlock } from '../text.js';
import { isWord } from './column-types.js';
import { detectLayout } from './layout.js';
import { RowClassifier } from './row-classifier.js';
import { RowParser } from './row-parser.js';
import { MAX_IGNORED_LINE_COUNT, readSampleText, SampleBuffer } from './sample.js';

export async function* readTable(text: Text, schema: InputSchema, options: ReadOptions): Chunks {
  const [sampleText, blocks, readError] = await readSampleText(text, options, (start) =>
    hasSteps(start, schema, options),
  );
  if (readError && !hasSteps(sampleText, schema, options, 1)) throw readError;
  if (!/\S/.test(sampleText)) return rejectLateText(blocks);
  const layout = detectLayout(sampleText, schema, options);
  const { header, delimiter } = layout.table;
  const preamble: LineRange = [1, header ? layout.startLine : layout.startLine - 1];
  const parser = new RowParser(delimiter, {
    ...options,
    skipLines: [preamble, ...(options.skipLines ?? [])],
  });
  const classifier = new RowClassifier(layout, options);
  const validatedBlocks = validateFullSample(blocks, options, (fullText) => {
    if (fullText !== sampleText) detectLayout(fullText, schema, options);
  });
  for await (const rows of parser.parseBlocks(validatedBlocks))
    yield* classifier.steps.collectChunks(() => classifier.addRows(rows));
  yield* classifier.steps.collectChunks(() => classifier.endTable());
}

/**
 * Yields `blocks`, and passes the full sample to `validateText` once it has been read. A live stream's layout comes
 * from its first rows, and later ones may show that it is ambiguous or that its time descends.
 */
async function* validateFullSample(
  blocks: AsyncIterable<TextBlock>,
  options: ReadOptions,
  validateText: (text: string) => void,
): AsyncGenerator<TextBlock, void> {
  const sample = new SampleBuffer(options);
  for await (const block of blocks) {
    yield block;
    if (sample.isFull) continue;
    sample.addBlock(block);
    if (sample.isFull) validateText(sample.text);
  }
  if (!sample.isFull) validateText(sample.text);
}

/** A file of white space has no steps. Text that follows a whole sample of it has no known layout. */
async function rejectLateText(blocks: AsyncIterable<TextBlock>): Promise<void> {
  for await (const { text } of blocks)
    if (/\S/.test(text))
      throw new InputError(
        'LIMIT_EXCEEDED',
        `the table starts after more white space than the limit of ${MAX_IGNORED_LINE_COUNT} lines or 1 MiB`,
      );
}

/** Whether `text` has a valid layout and an observation. Two rows are needed to show their order. */
function hasSteps(text: string, schema: InputSchema, options: ReadOptions, minRowCount = 2): boolean {
  try {
    const { rows, table } = detectLayout(text, schema, options);
    const isValue = createValuePredicate(schema);
    const getObservedCells = (cells: string[]): string[] =>
      table.columns.map((column) => cells[column] ?? '');
    if (rows.length < minRowCount || !rows.flatMap(getObservedCells).some(isValue)) return false;
    // A name below numbers could be the header that follows a preamble.
    return (
      schema.kind === 'symbols' ||
      getObservedCells(rows[rows.length - 1]).every((cell) => isValue(cell) || !isWord(cell))
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
