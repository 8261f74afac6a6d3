// Separates titles, the header and the first row of data, by the rules in docs/command-line.md.

import { createMissingPredicate, createValuePredicate } from '../cells.js';
import { acceptsAnyLabel, type InputSchema, type ReadOptions } from '../chunk.js';
import { InputError } from '../errors.js';
import { isMissingNumber, isNumber, resemblesNumber } from '../numbers.js';
import { createColumnFinder } from './column-names.js';
import { classifyCell, classifyColumn, isWord } from './column-types.js';
import { countUsedCells } from './rows.js';
import type { Sample } from './sample.js';

const COMMENT = /^(#[\s#]|sep=)/;

export interface TableStart {
  /** The index in the sample of the first row of data. The header is the row above it. */
  firstRow: number;
  header?: string[];
}

export class HeaderDetector {
  /** The number of columns in the data, without those that are empty at the end of every row. */
  readonly usedColumnCount: number;
  readonly #rows: string[][];
  readonly #isValue: (cell: string) => boolean;
  /** Whether any word could be an observation. */
  readonly #acceptsAnyText: boolean;

  constructor(
    readonly sample: Sample,
    schema: InputSchema,
    options: ReadOptions,
  ) {
    const { rows, rowLength } = sample;
    const isValid = createValuePredicate(schema);
    const isDeclaredMissing = createMissingPredicate(options);
    this.#rows = rows;
    this.#isValue = (cell) => isValid(cell) || isDeclaredMissing?.(cell) === true;
    this.#acceptsAnyText =
      schema.kind && !acceptsAnyLabel(schema)
        ? schema.kind === 'symbols' && !schema.isStrict
        : !rows.some((cells) => cells.some(isNumber));
    this.usedColumnCount = rows.reduce(
      (count, cells) => (cells.length === rowLength ? Math.max(count, countUsedCells(cells)) : count),
      1,
    );
  }

  /** Finds the row that has all of `names`. The rows above it are a preamble, unless all of them could be steps. */
  findByNames(names: readonly string[]): TableStart | undefined {
    const rows = this.#rows;
    let match: (TableStart & { columns: number[] }) | undefined;
    // A title or a line of metadata may have the names too, so a later row replaces it until data follows.
    for (const [row, cells] of rows.entries()) {
      const header = this.#getHeader(row) ?? (cells.length > 1 ? cells : []);
      const columns = names.map(createColumnFinder(header)).map(([column = Infinity]) => column);
      const hasCells = (column: number): boolean =>
        column < this.sample.rowLength ||
        rows.some(({ length }, laterRow) => laterRow > row && length > column);
      const hasNames = columns.every(hasCells);
      if (match && !this.#isTitle(match.firstRow - 1, false)) {
        const isMetadata = hasNames || !this.#fitsTable(cells) || this.#hasMetadataLabel(cells);
        if (this.#acceptsAnyText || !isMetadata || this.#isStep(cells, match.columns)) break;
      }
      if (hasNames) match = { firstRow: row + 1, header, columns };
    }
    if (!match) return undefined;
    const { firstRow, columns } = match;
    const rowsAbove = rows
      .slice(0, firstRow - 1)
      .filter((cells, row) => this.#fitsTable(cells) && !this.#isTitle(row, false));
    return rowsAbove.length > 0 && rowsAbove.every((cells) => this.#isStep(cells, columns))
      ? undefined
      : match;
  }

  /**
   * Finds the header as the first row with a name where an observation or a number belongs.
   * @param isObserved Whether a column would hold observations if there were no header.
   * @param hasPositions Whether columns were selected by position, which suggests that there is no header.
   * @throws {InputError} If that row could also be a step, and `hasHeader` is undefined.
   */
  findByContents(
    isObserved: (column: number) => boolean,
    hasHeader: boolean | undefined,
    hasPositions: boolean,
  ): TableStart {
    const rows = this.#rows;
    const isProse = (cells: string[]): boolean =>
      countUsedCells(cells) === 0 ||
      COMMENT.test(cells[0]) ||
      (this.#isName(cells[0]) && !cells.some(this.#isValue));
    // A row with a value is never skipped unless a header follows, because it could be a truncated step.
    const firstTableRow = rows.findIndex((cells) => this.#fitsTable(cells) || !isProse(cells));
    const headerless = {
      firstRow: rows.slice(0, Math.max(firstTableRow, 0)).findLastIndex(countUsedCells) + 1,
    };
    if (hasHeader === false || firstTableRow < 0) return headerless;

    let lastCandidate = Math.max(
      firstTableRow,
      rows.findIndex((_, row) => !this.#isTitle(row, this.#acceptsAnyText)),
    );
    // Of several rows that name every column, the last is the header.
    lastCandidate = Math.max(lastCandidate, this.#findLastRowOfNames());
    for (let row = lastCandidate; row >= 0; row--) {
      const header = this.#getHeader(row);
      if (!header || COMMENT.test(rows[row][0])) continue;
      const rowsBelow = rows.slice(row + 1);
      const isNumbered = isPandasHeader(header, rowsBelow);
      const observedCells = header.filter((_, column) => isObserved(column));
      const isAboveNumbers = this.findNamesAboveNumbers(header, rowsBelow).length > 0;
      if (!isNumbered && !isAboveNumbers && !observedCells.some(this.#isName)) continue;
      const couldBeStep =
        isNumbered ||
        (hasPositions && !isAboveNumbers) ||
        header.some(
          (cell, column) => this.#isName(cell) && rowsBelow.some((cells) => cells[column] === cell),
        ) ||
        observedCells.some((cell) => this.#isValue(cell) || resemblesNumber(cell)) ||
        header.slice(1, this.usedColumnCount).some((cell) => !cell.trim());
      if (couldBeStep && !hasHeader) throw this.#createAmbiguityError(row);
      return { firstRow: row + 1, header };
    }
    return hasHeader ? { firstRow: lastCandidate + 1, header: rows[lastCandidate] } : headerless;
  }

  /** The cells that are words, although most cells below them are numbers or dates. */
  findNamesAboveNumbers(cells: string[], rowsBelow: string[][]): string[] {
    return cells.filter((cell, column) => {
      const values = this.#isName(cell)
        ? rowsBelow.map((row) => row[column] ?? '').filter((value) => !isMissingNumber(value))
        : [];
      return values.filter((value) => !isWord(value)).length > values.length / 2;
    });
  }

  /** Whether the first column labels the rows, as dates, names or an increasing count do. */
  hasRowLabels(rows: string[][]): boolean {
    const isIncreasing = rows.every(
      ([cell], row) => /^\d+$/.test(cell) && !(Number(rows[row - 1]?.[0]) >= Number(cell)),
    );
    return isIncreasing || rows.every(([cell]) => !isMissingNumber(cell) && !this.#isValue(cell));
  }

  #isStep(cells: string[], columns: number[]): boolean {
    return columns.some((column) => this.#isValue(cells[column] ?? '')) && !this.#hasMetadataLabel(cells);
  }

  /** Whether a row starts with a word, although the later rows start with a number or a date. */
  #hasMetadataLabel([label]: string[]): boolean {
    if (!this.#isName(label)) return false;
    const laterLabels = this.#rows.slice(this.#rows.length >> 1).map(([cell = '']) => cell);
    return classifyColumn(laterLabels) !== 'text';
  }

  /** The last row above the first step that has a different word for each column, two of them above numbers. */
  #findLastRowOfNames(): number {
    const rows = this.#rows;
    const firstStep = rows.findIndex(
      (cells) =>
        this.#fitsTable(cells) &&
        cells.some(this.#isValue) &&
        (classifyCell(cells[0]) !== 'text' || cells.length > 2),
    );
    return rows
      .slice(0, Math.max(firstStep, 0))
      .findLastIndex(
        (cells, row) =>
          this.#fitsTable(cells) &&
          new Set(cells.filter(this.#isName)).size === this.usedColumnCount &&
          this.findNamesAboveNumbers(cells, rows.slice(row + 1)).length > 1,
      );
  }

  /** Whether a row may be skipped if a header follows it. */
  #isTitle(row: number, acceptsAnyText: boolean): boolean {
    const [cells, nextCells = cells] = this.#rows.slice(row, row + 2);
    const usedCells = cells.filter((cell) => cell.trim());
    if (!this.#fitsTable(cells)) return usedCells.length === 0 || !this.#isValue(cells[0]);
    if (!usedCells.every(this.#isName)) return false;
    // A spreadsheet pads a title to the table's width, but ",x" is the header of an index and one column.
    if (this.sample.rowLength > 1 && usedCells.length === 1)
      return this.usedColumnCount > 2 || usedCells[0] === cells[0];
    const hasSeveralWords = usedCells.some((cell) => /\S\s+\S/.test(cell));
    const precedesBlankRow = countUsedCells(nextCells) === 0;
    return acceptsAnyText || usedCells.length > 1
      ? hasSeveralWords && precedesBlankRow
      : hasSeveralWords || precedesBlankRow;
  }

  /** The row as a header, if it is as wide as the table. R omits the cell above its row names. */
  #getHeader(row: number): string[] | undefined {
    const { usedColumnCount } = this;
    const { delimiter, hasQuotedLabels, rowLength } = this.sample;
    const cells = this.#rows[row];
    if (countUsedCells(cells) === 0) return undefined;
    // After R's row numbers, a last cell that is always empty is a column, not a trailing delimiter.
    const isOneCellShort =
      cells.length ===
      (hasQuotedLabels && this.#rows[row + 1]?.[0] === '1' ? rowLength : usedColumnCount) - 1;
    // Decimal commas, and spaces between thousands, also make rows one cell longer than their header.
    const isUnambiguous =
      hasQuotedLabels || (delimiter !== ',' && (delimiter !== ' ' || usedColumnCount > 2));
    if (
      isOneCellShort &&
      isUnambiguous &&
      cells.every(this.#isName) &&
      this.hasRowLabels(this.#rows.slice(row + 1).filter(countUsedCells))
    )
      return ['', ...cells];
    return cells.length >= usedColumnCount ? cells : undefined;
  }

  #fitsTable(cells: string[]): boolean {
    const usedCount = countUsedCells(cells);
    return (
      cells.length >= this.usedColumnCount &&
      usedCount > 0 &&
      usedCount <= this.usedColumnCount &&
      !COMMENT.test(cells[0])
    );
  }

  readonly #isName = (cell: string): boolean => isWord(cell) && !this.#isValue(cell);

  #createAmbiguityError(row: number): InputError {
    const { rows, lines } = this.sample;
    const lastBlankRow = row + Math.max(0, rows.slice(row + 1).findIndex(countUsedCells));
    return new InputError('AMBIGUOUS_INPUT', 'this row could be a step or the header', {
      location: { line: lines[row] },
      remedies: [
        { option: 'header', value: false, condition: 'If it is a step' },
        { option: 'header', value: true, condition: 'If it is the header' },
        { option: 'skipLines', value: [lines[row], lines[lastBlankRow]], condition: 'If it is a title' },
      ],
    });
  }
}

/** pandas numbers unnamed columns from 0, after an empty cell if it writes its index. */
function isPandasHeader(header: string[], rowsBelow: string[][]): boolean {
  const names = header[0] ? header : header.slice(1);
  const isSequential = names.every((cell, column) => cell === String(column));
  return isSequential && (header.length > 1 || rowsBelow.some(([cell]) => cell?.includes('.')));
}
