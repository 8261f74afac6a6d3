// Buffers the first lines of a table, and detects their delimiter.

import { createValuePredicate } from '../cells.js';
import type { InputSchema, ReadOptions } from '../chunk.js';
import { isNumber } from '../numbers.js';
import { peekItems } from '../peek.js';
import { createTextBlock, splitAtDelimiters, splitLines, type Text, type TextBlock } from '../text.js';
import { RowParser } from './row-parser.js';
import { countUsedCells, getCells } from './rows.js';

/** Blank lines, comments and skipped lines do not count. */
export const SAMPLE_LINE_COUNT = 200;
/** The maximum number of blank lines and comments in the sample. */
export const MAX_IGNORED_LINE_COUNT = 10_000;
const MAX_SAMPLE_LENGTH = 2 ** 20;
/** Enough for a header and two rows. */
const MIN_SAMPLE_LINE_COUNT = 3;
/** In order of precedence: a comma may also be a decimal mark, and a space may be part of a value. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];

/** The first rows of a file, under one delimiter. */
export interface Sample {
  delimiter: string;
  /** A blank line has no cells. */
  rows: string[][];
  lines: number[];
  /** The most frequent number of cells in the later rows. */
  rowLength: number;
  /** Whether the first cell of the last row is quoted. */
  hasQuotedLabels: boolean;
}

/** Collects the text of the sample, one block at a time. */
export class SampleBuffer {
  text = '';
  /** Blank lines, comments and skipped lines do not count. */
  lineCount = 0;
  isFull = false;
  #ignoredLineCount = 0;

  constructor(private readonly options: ReadOptions) {}

  addBlock({ raw, line }: TextBlock): void {
    const { skipLines = [] } = this.options;
    for (const [index, sourceLine] of splitLines(raw).entries()) {
      this.text += sourceLine;
      const isSkipped = skipLines.some(([first, last]) => line + index >= first && line + index <= last);
      if (!isSkipped && /^\s*[^\s#]/.test(sourceLine)) this.lineCount++;
      else if (!isSkipped) this.#ignoredLineCount++;
      this.isFull =
        this.lineCount === SAMPLE_LINE_COUNT ||
        this.#ignoredLineCount === MAX_IGNORED_LINE_COUNT ||
        (this.text.length > MAX_SAMPLE_LENGTH && line + index > MIN_SAMPLE_LINE_COUNT + 1);
      if (this.isFull) return;
    }
  }
}

/**
 * @param isSufficient Lets a live stream continue before the sample is full.
 * @returns The sample's text; all blocks of `source`; and the error that ended the sample, if any.
 */
export async function readSampleText(
  source: Text,
  options: ReadOptions,
  isSufficient: (text: string) => boolean = () => false,
): Promise<[text: string, blocks: AsyncGenerator<TextBlock, void>, readError: unknown]> {
  const sample = new SampleBuffer(options);
  const [, blocks, readError] = await peekItems(splitAtDelimiters(source), (items) => {
    const block = items.at(-1);
    const previousLineCount = sample.lineCount;
    if (block) sample.addBlock(block);
    const { text, lineCount, isFull } = sample;
    return (
      isFull || (lineCount >= MIN_SAMPLE_LINE_COUNT && lineCount > previousLineCount && isSufficient(text))
    );
  });
  return [sample.text, blocks, readError];
}

export function parseSample(text: string, delimiter: string, options: ReadOptions): Sample {
  const [parsed] = new RowParser(delimiter, options, true).parseBlock(createTextBlock(text, 1));
  const rows = Array.from({ length: parsed.rowCount }, (_, row) => getCells(parsed, row));
  const lines = rows.map((_, row) => parsed.getLine(row));
  const lastRow = rows.findLastIndex(countUsedCells);
  const hasQuotedLabels = splitLines(text)[lines[lastRow] - 1]?.trimStart()[0] === '"';
  return { delimiter, rows, lines, rowLength: findRowLength(rows), hasQuotedLabels };
}

/** Titles and comments precede the table, so only the later half of the rows is counted. */
function findRowLength(rows: string[][]): number {
  const usedRows = rows.filter(countUsedCells);
  const tableRows = usedRows.slice(
    Math.max(
      0,
      usedRows.findIndex(([cell]) => !/^(#|sep=)/.test(cell)),
    ),
  );
  const laterRows = tableRows.slice(-Math.max(MIN_SAMPLE_LINE_COUNT, tableRows.length >> 1));
  // The sort is stable, so a tie goes to the length of the latest row.
  const rowsByLength = [...Map.groupBy(laterRows.reverse(), ({ length }) => length).values()];
  return rowsByLength.sort((first, second) => second.length - first.length)[0]?.[0].length ?? 1;
}

/**
 * The samples to try, best first: under each delimiter that splits most rows; as one column; and under each
 * delimiter that splits only some rows.
 */
export function* detectDelimiters(
  text: string,
  schema: InputSchema,
  options: ReadOptions,
): Generator<Sample, void> {
  const isValue = createValuePredicate(schema);
  const start = text.slice(0, MAX_SAMPLE_LENGTH);
  const unquotedText = options.quotes === false ? start : start.replace(/\B"[^"]*"/g, '"');
  const isPossible = (delimiter: string): boolean => {
    if (delimiter === ',' && options.decimal === ',') return /",|,"/.test(unquotedText);
    if (delimiter !== ' ') return unquotedText.includes(delimiter);
    const isEachLineSymbol = schema.symbols && start.match(/\S.*/g)?.some(isValue);
    return !isEachLineSymbol && start.split(/\s+/).some((word) => isNumber(word) || isValue(word));
  };
  const unlikelySamples: Sample[] = [];
  for (const delimiter of DELIMITERS.values().filter(isPossible)) {
    const sample = parseSample(text, delimiter, options);
    if (sample.rowLength > 1) yield sample;
    else if (delimiter !== ' ') unlikelySamples.push(sample);
  }
  yield parseSample(text, '\t', options);
  yield* unlikelySamples;
}
