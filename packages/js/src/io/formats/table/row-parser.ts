import Papa from 'papaparse';
import type { ReadOptions } from '../chunk.js';
import { InputError } from '../errors.js';
import { MAX_COLUMN_COUNT, MAX_LINE_LENGTH } from '../limits.js';
import { countLineBreaks, createTextBlock, splitLines, type TextBlock } from '../text.js';
import { CellRows, IndexedRows, type Rows } from './rows.js';

/** The backtracking stack of a regular expression grows with the number of cells that it matches. */
const MAX_MATCHED_LENGTH = 2 ** 17;

type ParseResult = Pick<Papa.ParseResult<string[]>, 'data' | 'errors'>;

/** Parses blocks of lines into rows. A quoted cell may continue in later blocks. */
export class RowParser {
  /** The lines of a row whose quote is still open. */
  #openRow: { raw: string; line: number } | undefined;

  /**
   * @param delimiter A space stands for any run of spaces and tabs.
   * @param isLenient Whether to accept malformed quotes, as detection of the delimiter must.
   */
  constructor(
    private readonly delimiter: string,
    private readonly options: Pick<ReadOptions, 'quotes' | 'skipLines'>,
    private readonly isLenient = false,
  ) {}

  /** Yields the rows of each block, and those that precede a malformed row before it throws. */
  async *parseBlocks(blocks: AsyncIterable<TextBlock>): AsyncGenerator<Rows, void> {
    for await (const block of blocks) yield* this.parseBlock(block);
    if (this.#openRow) throw createQuoteError(this.#openRow.line, 'a quote is opened and not closed');
  }

  *parseBlock(newBlock: TextBlock): Generator<Rows, void> {
    const { delimiter, options } = this;
    const openRow = this.#openRow;
    if (openRow) {
      openRow.raw += newBlock.raw;
      if (openRow.raw.length > MAX_LINE_LENGTH)
        throw createQuoteError(openRow.line, `a quote is not closed within ${MAX_LINE_LENGTH} characters`);
      if (!newBlock.raw.replaceAll('""', '').includes('"')) return;
    }
    const block = openRow ? createTextBlock(openRow.raw, openRow.line) : newBlock;
    const skippedRanges = options.skipLines?.filter(([, lastLine]) => lastLine >= block.line) ?? [];
    const isSkipped = (line: number): boolean =>
      skippedRanges.some(([first, last]) => line >= first && line <= last);
    let { text, line } = block;
    const hasSkippedLines = skippedRanges.some(([firstLine]) => firstLine < line + block.lineBreakCount);
    if (hasSkippedLines) text = text.replace(/[^\n]*\n/g, (source) => (isSkipped(line++) ? '\n' : source));
    const hasQuotes = options.quotes !== false && text.includes('"');
    if (text.length > MAX_COLUMN_COUNT) checkColumnCount({ ...block, text }, delimiter, hasQuotes);
    if (delimiter === ' ') text = text.replace(/[^\n]+/g, collapseSpaces);

    if (!hasSkippedLines && (!hasQuotes || (!openRow && hasOnlyRedundantQuotes(text, delimiter)))) {
      const unquotedText = hasQuotes ? text.replaceAll('"', '') : text;
      yield new IndexedRows(unquotedText, delimiter, block.line, block.lineBreakCount);
      return;
    }
    const rows = new CellRows();
    try {
      this.#addParsedRows(rows, parseCsv(text, delimiter, hasQuotes), block, isSkipped);
    } finally {
      yield rows;
    }
  }

  #addParsedRows(
    rows: CellRows,
    { data, errors }: ParseResult,
    block: TextBlock,
    isSkipped: (line: number) => boolean,
  ): void {
    // The source lines are needed only for a cell that spans lines, or to tell a line of "" from a blank one.
    const needsSource =
      data.length <= block.lineBreakCount || data.findIndex(isOneBlankCell) < block.lineBreakCount;
    const sourceLines = needsSource ? splitLines(block.raw) : [];
    const malformedRow = errors.find(({ code }) => code === 'InvalidQuotes' && !this.isLenient)?.row;
    let lineIndex = 0;
    // The last row of `data` is the empty text after the last line break, or else a row whose quote is open.
    for (const cells of data.splice(0, malformedRow ?? data.length - 1)) {
      const line = block.line + lineIndex;
      const isBlank = isOneBlankCell(cells) && sourceLines[lineIndex]?.[0] !== '"';
      lineIndex += needsSource ? this.#restoreLineEndings(cells, sourceLines, lineIndex, line) : 1;
      if (isSkipped(line)) continue;
      rows.cells.push(isBlank ? [] : cells);
      rows.lines.push(line);
    }
    const line = block.line + lineIndex;
    if (malformedRow !== undefined) throw createQuoteError(line, 'text follows the closing quote of a cell');
    const raw = sourceLines.slice(lineIndex).join('');
    this.#openRow = raw ? { raw, line } : undefined;
  }

  /** Restores the original line endings inside `cells`, and returns the number of lines in the row. */
  #restoreLineEndings(cells: string[], sourceLines: string[], firstIndex: number, line: number): number {
    let lineIndex = firstIndex;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (!cell.includes('\n')) continue;
      // In tagged text a quote is a token, and two of them would merge the rows between them into one cell.
      const isQuoteToken = (index: number): boolean => {
        const sourceCells = sourceLines[index].split(this.delimiter);
        return sourceCells[column]?.trim() === '"' && sourceCells.length === cells.length;
      };
      if (!this.isLenient && isQuoteToken(lineIndex) && isQuoteToken(lineIndex + countLineBreaks(cell)))
        throw createQuoteError(line, 'a cell consists of one quote');
      cells[column] = cell.replace(/\n/g, () => sourceLines[lineIndex++].replace(/[^\r\n]+/, ''));
    }
    return lineIndex - firstIndex + 1;
  }
}

/** Whether all quotes enclose whole cells that would read the same without them, as most of R's do. */
function hasOnlyRedundantQuotes(text: string, delimiter: string): boolean {
  const content = `[^"\\n${delimiter}]*`;
  const cells = new RegExp(`^(?:(?:"${content}"|${content})[\\n${delimiter}])*$`);
  return text.length <= MAX_MATCHED_LENGTH && cells.test(text) && !/^"\s*"$/m.test(text);
}

function parseCsv(text: string, delimiter: string, hasQuotes: boolean): ParseResult {
  let result: ParseResult = { data: [], errors: [] };
  // Papa's objects outlive the call, and would retain the rows and the text unless the parser is aborted.
  const takeResult = ({ data, errors }: ParseResult, parser: Papa.Parser): void => {
    result = { data: data.splice(0), errors };
    parser.abort();
  };
  const config = { delimiter, newline: '\n' as const, fastMode: !hasQuotes, chunk: takeResult };
  Papa.parse<string[]>(text, config);
  return result;
}

/** Rejects a row with too many cells before they are allocated. */
function checkColumnCount({ text, line }: TextBlock, delimiter: string, hasQuotes: boolean): void {
  if (!text.includes(delimiter) && delimiter !== ' ') return;
  let isQuoted = false;
  for (let offset = 0, cellCount = 1; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') isQuoted = hasQuotes && !isQuoted;
    else if (character === '\n') [line, cellCount, isQuoted] = [line + 1, 1, false];
    else if (!isQuoted && (character === delimiter || (character === '\t' && delimiter === ' '))) cellCount++;
    if (cellCount > MAX_COLUMN_COUNT)
      throw new InputError('LIMIT_EXCEEDED', `the row has more cells than the limit of ${MAX_COLUMN_COUNT}`, {
        location: { line },
      });
  }
}

/** The "# " that NumPy writes before a header stays part of the first name. */
function collapseSpaces(line: string): string {
  return (line.replace(/^# +/, '#\u00a0').match(/"(?:[^"]|"")*"|[^ \t]+/g) ?? []).join(' ');
}

function isOneBlankCell(cells: string[]): boolean {
  return cells.length === 1 && !cells[0].trim();
}

function createQuoteError(line: number, reason: string): InputError {
  return new InputError('INVALID_SYNTAX', reason, {
    location: { line },
    remedies: [
      { option: 'quotes', value: false, condition: 'If quotes are ordinary characters in this file' },
    ],
  });
}
