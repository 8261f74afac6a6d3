import { formatValue, pluralizeCount } from '../../../core/errors.js';
import { createMissingPredicate, createValuePredicate } from '../cells.js';
import type { ReadOptions } from '../chunk.js';
import { createBlankLineError, InputError, type InputRemedy } from '../errors.js';
import { MAX_PENDING_ROWS } from '../limits.js';
import { resemblesNumber } from '../numbers.js';
import { type ColumnProfile, classifyCell, isWord, profileColumn, SUMMARY_LABEL } from './column-types.js';
import type { Layout } from './layout.js';
import { CellRows, countUsedCells, getCells, type Rows } from './rows.js';
import { SAMPLE_LINE_COUNT } from './sample.js';
import { StepCollector } from './step-collector.js';

const [SPACE, MINUS, NINE] = Array.from(' -9', (character) => character.charCodeAt(0));
/** A longer run of annotations is not a footer. */
const MAX_FOOTER_ROW_COUNT = 20;

/** Consecutive rows whose meaning depends on whether a step follows. */
interface PendingRows {
  firstLine: number;
  rowCount: number;
}

/**
 * Classifies each row below the header as a step, a blank row, or an annotation such as units, a total or a
 * footnote. Every row that is not a step is counted and reported.
 */
export class RowClassifier {
  readonly steps: StepCollector;
  readonly #isValue: (cell: string) => boolean;
  readonly #isDeclaredMissing: ((cell: string) => boolean) | undefined;
  #blankRows: PendingRows | undefined;
  #annotations: (PendingRows & { lastLine: number; label: string }) | undefined;
  #skippedBlankCount = 0;
  readonly #skippedAnnotations: string[] = [];
  readonly #firstSteps: { label: string; group: string | undefined }[] = [];
  #labelProfile: { profile: ColumnProfile; stepCount: number } | undefined;
  #firstStepLine = 0;
  #lastStepLine = 0;
  /** The first cells of the last two steps. */
  #label = '';
  #previousLabel = '';

  constructor(
    private readonly layout: Layout,
    private readonly options: ReadOptions,
  ) {
    const { schema } = layout;
    this.#isValue = createValuePredicate(schema);
    this.#isDeclaredMissing = createMissingPredicate(options);
    this.steps = new StepCollector(layout.table, layout.rows, schema, options, (cells, line) =>
      this.#suggestSkipping(cells, line),
    );
  }

  addRows(rows: Rows): void {
    const { table, groupColumn, getProfile } = this.layout;
    const hasTextLabels = getProfile(0).type === 'text';
    const headerLabel = table.header?.[0];
    for (let row = 0; row < rows.rowCount; row++) {
      const label = rows.getCell(row, 0);
      const firstCode = label.charCodeAt(0);
      const line = rows.getLine(row);
      const isOrdinary =
        rows.getCellCount(row) === table.columnCount &&
        ((firstCode >= MINUS && firstCode <= NINE) || (firstCode > SPACE && hasTextLabels)) &&
        (label !== headerLabel || table.columnCount === 1);
      if (!isOrdinary && !this.#classifyRow(getCells(rows, row), line)) continue;
      if (this.#annotations) this.#resolveAnnotations();
      if (this.#blankRows)
        this.#resolveBlankRows(table.columnCount > 1 ? this.layout.emptyRowMeaning : undefined);
      const group = groupColumn === undefined ? undefined : rows.getCell(row, groupColumn).trim();
      if (group !== undefined) this.steps.setGroup(group, line);
      if (this.#firstSteps.length < SAMPLE_LINE_COUNT) this.#firstSteps.push({ label, group });
      this.steps.addStep(rows, row);
      this.#previousLabel = this.#label;
      this.#label = label;
      this.#firstStepLine ||= line;
      this.#lastStepLine = line;
    }
  }

  endTable(): void {
    const { startLine, header } = this.layout;
    this.#rejectSummaryRow();
    this.#skipAnnotations();
    this.#resolveBlankRows('skip');
    this.steps.endTable();

    const details = [
      ...(startLine > 1 ? [`${pluralizeCount(startLine - 1, 'line')} skipped above it`] : []),
      ...this.#skippedAnnotations,
      ...(this.#skippedBlankCount > 0
        ? [`${pluralizeCount(this.#skippedBlankCount, 'blank row')} skipped`]
        : []),
    ];
    const { column, listed } = this.options;
    const isExplicit = column && !listed && (header || this.options.header === false);
    if (isExplicit && details.length === 0 && this.steps.cellReader.missingCount === 0) return;
    const start = header
      ? `line ${startLine} is the header`
      : `no header, so line ${this.#firstStepLine || startLine} is data`;
    this.steps.reportLayout([start, ...details]);
  }

  /** Records a blank row or an annotation, and returns whether the row is a step. */
  #classifyRow(cells: string[], line: number): boolean {
    const { header, columnCount } = this.layout.table;
    const usedCount = countUsedCells(cells);
    // In a table of one column, a line of "" is a missing value.
    if (usedCount === 0 && (columnCount > 1 || cells.length !== 1)) {
      if (columnCount > 1 && cells.length < columnCount && !this.options.blankLines)
        this.#skippedBlankCount++;
      else if (this.#blankRows) this.#blankRows.rowCount++;
      else this.#blankRows = { firstLine: line, rowCount: 1 };
      return false;
    }
    if (columnCount > 1 && header?.every((name, column) => name === cells[column]))
      throw new InputError('INVALID_SYNTAX', 'the header is repeated', {
        location: { line },
        remedies: [createSkipRemedy(line)],
      });
    if (this.#isAnnotation(cells)) {
      this.#annotations ??= { firstLine: line, lastLine: line, rowCount: 0, label: cells[0] };
      this.#annotations.lastLine = line;
      if (++this.#annotations.rowCount > MAX_FOOTER_ROW_COUNT) this.#rejectAnnotations();
      return false;
    }
    if (usedCount <= columnCount && (cells.length >= columnCount || this.#omitsEmptyCells(cells)))
      return true;
    const source = formatValue(cells.join(this.layout.table.delimiter));
    throw new InputError(
      'SHAPE_MISMATCH',
      `the table has ${pluralizeCount(columnCount, 'column')}, but this row has ${cells.length}: ${source}`,
      {
        location: { line },
        remedies: this.#suggestSkipping(cells, line),
      },
    );
  }

  /** An annotation has text in the index column, or only a phrase where the other rows start with a number. */
  #isAnnotation(cells: string[]): boolean {
    const { mayHaveIndex, table, getProfile } = this.layout;
    const [label] = cells;
    if (resemblesNumber(label) || this.#isDeclaredMissing?.(label)) return false;
    const isText = classifyCell(label) === 'text';
    const hasIndex = mayHaveIndex && (isText || !this.#firstStepLine) && this.#getLabelProfile().isIndex;
    if (hasIndex && this.#firstStepLine) return true;
    if (hasIndex)
      return (
        classifyCell(label) !== 'date' && !table.columns.some((column) => this.#isValue(cells[column] ?? ''))
      );
    // A single word could be a missing-value marker.
    const isPhrase = isText && countUsedCells(cells) === 1 && /\S\s+\S|^\W{3,}$/.test(label.trim());
    return (
      isPhrase && table.columnCount > 1 && this.options.index !== false && getProfile(0).type === 'number'
    );
  }

  /** Uses the steps read so far, because the length of a live stream's sample depends on its timing. */
  #getLabelProfile(): ColumnProfile {
    const steps = this.#firstSteps;
    if (steps.length === 0) return this.layout.getProfile(0);
    if (this.#labelProfile?.stepCount !== steps.length) {
      const profile = profileColumn(
        this.layout.columnNames.names[0],
        steps.map(({ label }) => label),
        steps.map(({ group }) => group),
      );
      this.#labelProfile = { profile, stepCount: steps.length };
    }
    return this.#labelProfile.profile;
  }

  /** Whether a short row is a step. Between spaces, or without a header, any of its cells could be the absent one. */
  #omitsEmptyCells(cells: string[]): boolean {
    const { table, getProfile } = this.layout;
    if (!table.header || table.delimiter === ' ') return false;
    const types = cells.map((cell) => (this.#isDeclaredMissing?.(cell) ? 'empty' : classifyCell(cell)));
    const hasColumnTypes = types.every(
      (type, column) => type === 'empty' || [type, 'text', 'empty'].includes(getProfile(column).type),
    );
    // A lone cell of text could be a footnote.
    return hasColumnTypes && (cells.length > 1 || types[0] !== 'text' || this.#isValue(cells[0]));
  }

  /** Skipping is suggested only for a row that has no value, or that could be a title or a total. */
  #suggestSkipping(cells: string[], line: number): InputRemedy[] {
    const words = cells.filter(isWord);
    const isText = !cells.some(this.#isValue) && (new Set(words).size > 1 || /\S\s+\S/.test(words[0] ?? ''));
    const isFirstLine = line === this.layout.startLine;
    return isText || isFirstLine || SUMMARY_LABEL.test(cells[0]) ? [createSkipRemedy(line)] : [];
  }

  /** Annotations above the first step are part of the header. Between steps they are ambiguous. */
  #resolveAnnotations(): void {
    if (this.#firstStepLine > 0) this.#rejectAnnotations();
    this.#skipAnnotations();
  }

  #skipAnnotations(): void {
    if (!this.#annotations) return;
    const { firstLine, lastLine, label } = this.#annotations;
    const lines = lastLine > firstLine ? `lines ${firstLine}-${lastLine}` : `line ${firstLine}`;
    this.#skippedAnnotations.push(`${lines} (${formatValue(label)}) skipped as not data`);
    this.#annotations = undefined;
  }

  #rejectAnnotations(): void {
    if (!this.#annotations) return;
    const { firstLine, lastLine, label, rowCount } = this.#annotations;
    const name = formatValue(this.layout.columnNames.names[0]);
    throw new InputError(
      'AMBIGUOUS_INPUT',
      `${formatValue(label)} is text, but column ${name} holds a number or a date in the other rows`,
      {
        location: { line: firstLine },
        remedies: [
          { option: 'index', value: false, condition: 'If the row is a step' },
          ...(rowCount > MAX_FOOTER_ROW_COUNT ? [] : [createSkipRemedy(firstLine, lastLine)]),
        ],
      },
    );
  }

  /** Without an index column, only its label shows that a last row is a total. */
  #rejectSummaryRow(): void {
    const { table, rows } = this.layout;
    const label = this.#label;
    if (
      !this.steps.cellReader.isNumeric ||
      this.options.index === false ||
      table.stateColumn === 0 ||
      !SUMMARY_LABEL.test(label)
    )
      return;
    if (label === this.#previousLabel || rows.slice(0, -1).some(([cell]) => cell === label)) return;
    const line = this.#lastStepLine;
    throw new InputError(
      'AMBIGUOUS_INPUT',
      `the last row, ${formatValue(label)}, could be a summary of the others`,
      {
        location: { line },
        remedies: [createSkipRemedy(line), { option: 'index', value: false, condition: 'If it is' }],
      },
    );
  }

  /** @param defaultMeaning Applies unless `options.blankLines` is set. Without either, the rows are ambiguous. */
  #resolveBlankRows(defaultMeaning: ReadOptions['blankLines']): void {
    if (!this.#blankRows) return;
    const { firstLine, rowCount } = this.#blankRows;
    const { blankLines: meaning = defaultMeaning, group } = this.options;
    this.#blankRows = undefined;
    if (!meaning) throw createBlankLineError(firstLine);
    if (meaning === 'split') this.steps.endSequence();
    else if (meaning === 'skip' || (group && !this.steps.isSequenceOpen)) this.#skippedBlankCount += rowCount;
    else {
      if (rowCount > MAX_PENDING_ROWS)
        throw new InputError(
          'LIMIT_EXCEEDED',
          `there are more consecutive blank rows than the limit of ${MAX_PENDING_ROWS}`,
          { location: { line: firstLine } },
        );
      const rows = new CellRows(
        Array(rowCount).fill([]),
        Array.from({ length: rowCount }, (_, row) => firstLine + row),
      );
      for (let row = 0; row < rowCount; row++) this.steps.addStep(rows, row);
    }
  }
}

function createSkipRemedy(firstLine: number, lastLine = firstLine): InputRemedy {
  return { option: 'skipLines', value: [firstLine, lastLine], condition: 'If the row is not a step' };
}
