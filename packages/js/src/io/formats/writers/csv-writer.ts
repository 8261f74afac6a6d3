import type { Path } from '../../../core/arrays.js';
import type { Label } from '../../../core/spec.js';
import type { FileChunk, ReadOptions, StepRows, Table } from '../chunk.js';
import { InputError } from '../errors.js';
import { isNumber } from '../numbers.js';
import { PendingRowQueue } from './pending-rows.js';
import { formatConfidence, formatProbabilityRow } from './probability.js';

type PackedLines = [characterCount: number, getLine: (index: number) => string];

interface TextSink {
  write(text: string): void;
  /** Overrides the delimiter of the input table. */
  readonly delimiter?: string;
}

export interface CsvOptions extends Pick<ReadOptions, 'blankLines' | 'decimal'> {
  confidence?: boolean;
  probabilities?: boolean;
}

/** Writes a table's rows back with their states. Other input gets a row of sequence and position for each step. */
export class CsvWriter {
  private readonly pendingRows = new PendingRowQueue<string>();
  private delimiter = ',';
  private formulaPattern = createFormulaPattern(',');
  private decimal = '.';
  /** The first file's table, whose columns later files must share. */
  private table: Table | undefined;
  private labels: string[] | undefined;
  /** The same with a line feed, for rows that end with the state. */
  private finalLabels: string[] = [];
  private sequenceCount = 0;
  private id = '';
  private position = 0;
  private confidence: Float64Array | undefined;

  constructor(
    private readonly states: readonly Label[],
    private readonly sink: TextSink,
    private readonly options: CsvOptions,
  ) {}

  addChunk(chunk: FileChunk): void {
    const { table, rows, file } = chunk;
    if (!this.labels) this.writeHeader(chunk);
    if (table !== this.table && describeColumns(table) !== describeColumns(this.table))
      throw new InputError('SHAPE_MISMATCH', 'its columns differ from those of the first file', {
        location: { file },
      });
    if (!table || !rows) return;
    this.pendingRows.enqueueChunk(chunk, ...this.packRows(rows, chunk.stepCount, table));
  }

  beginSequence(id: string, confidence?: Float64Array): void {
    if (this.table && this.options.blankLines === 'split' && this.sequenceCount++ > 0) this.sink.write('\n');
    this.id = formatCsvCell(id, this.delimiter) + this.delimiter;
    this.position = 0;
    this.confidence = confidence;
  }

  writePath(path: Path, probabilities?: Float64Array): void {
    const { confidence, table, labels = [] } = this;
    const stateCells = confidence || probabilities ? labels : this.finalLabels;
    let text = '';
    for (let step = 0; step < path.length; step++, this.position++) {
      text += (table ? this.pendingRows.dequeueRow() : this.id + this.position) + stateCells[path[step]];
      if (confidence) text += this.formatNumberCell(formatConfidence(confidence[this.position]));
      if (probabilities)
        for (const number of formatProbabilityRow(probabilities, step, labels.length))
          text += this.formatNumberCell(number);
      if (confidence || probabilities) text += '\n';
    }
    this.sink.write(text);
  }

  endSequence(): void {}

  private formatNumberCell(number: string): string {
    return this.delimiter + formatCsvCell(number.replace('.', this.decimal), this.delimiter);
  }

  private writeHeader({ table }: FileChunk): void {
    this.table = table;
    const defaultMark = table?.delimiter === ';' ? ',' : '.';
    this.decimal = this.options.decimal ?? table?.decimalMark ?? defaultMark;
    // A single column or a white-space table has no delimiter to reuse. Decimal commas imply semicolons.
    const tableDelimiter =
      table && table.columnCount > 1 && table.delimiter !== ' ' ? table.delimiter : undefined;
    this.delimiter = this.sink.delimiter ?? tableDelimiter ?? (this.decimal === ',' ? ';' : ',');
    this.formulaPattern = createFormulaPattern(this.delimiter);
    this.labels = this.states.map((state) => this.delimiter + formatCsvCell(String(state), this.delimiter));
    this.finalLabels = this.labels.map((label) => `${label}\n`);
    const header = table ? table.header : ['sequence', 'position'];
    if (!header) return;
    const makeUniqueName = (name: string): string =>
      header.includes(name) ? makeUniqueName(`decoded_${name}`) : name;
    const { confidence, probabilities } = this.options;
    const addedNames = confidence
      ? ['confidence']
      : probabilities
        ? this.states.map((state) => `P(${state})`)
        : [];
    const columnNames = [...header, ...['state', ...addedNames].map(makeUniqueName)];
    this.sink.write(`${this.joinCells((column) => columnNames[column], columnNames.length)}\n`);
  }

  /** The source text is copied unless a cell needs escaping, which one search of the whole chunk rules out. */
  private packRows(rows: StepRows, stepCount: number, { delimiter, columnCount }: Table): PackedLines {
    const text = rows.getText?.();
    const hasOutputDelimiter =
      columnCount === 1 ? !text?.includes(this.delimiter) : delimiter === this.delimiter;
    const starts = new Int32Array(stepCount + 1);
    if (text !== undefined && hasOutputDelimiter && !text.includes('"') && !this.formulaPattern.test(text)) {
      for (let step = 0; step < stepCount; step++) starts[step + 1] = text.indexOf('\n', starts[step]) + 1;
      return indexLines(text, starts);
    }
    const lines = Array.from({ length: stepCount }, (_, step) => {
      const line = this.joinCells((column) => rows.getCell(step, column), columnCount);
      starts[step + 1] = starts[step] + line.length + 1;
      return line;
    });
    return indexLines(lines.join('\n'), starts);
  }

  private joinCells(getCell: (column: number) => string, columnCount: number): string {
    let text = formatCsvCell(getCell(0), this.delimiter);
    for (let column = 1; column < columnCount; column++)
      text += this.delimiter + formatCsvCell(getCell(column), this.delimiter);
    return text;
  }
}

function describeColumns(table: Table | undefined): string {
  return String(table?.header?.map((title) => title.trim()) ?? table?.columnCount);
}

/** One string takes less memory than one per line. `starts` has each line's offset, after a line feed. */
function indexLines(text: string, starts: Int32Array): PackedLines {
  return [text.length, (index) => text.slice(starts[index], starts[index + 1] - 1)];
}

/** Matches a formula character after any possible delimiter, except the sign of a cell that is a plain number. */
function createFormulaPattern(delimiter: string): RegExp {
  const boundary = `[${delimiter}\\n]`;
  const negativeNumber = `(?<=(?:^|${boundary})-)\\d+(?:[.,]\\d+)?(?:e-?\\d+)?${boundary}`;
  return new RegExp(`[-=+@](?<=(?:^|[\\s,;|]).)(?!${negativeNumber})`);
}

/** Quotes a cell if necessary, and prefixes an apostrophe to text that a spreadsheet would evaluate as a formula. */
export function formatCsvCell(text: string, delimiter: string): string {
  if (!/[-=+@"\n\r\t,;|]/.test(text)) return text;
  // A signed amount, such as -0.71% or -$5, cannot reference other cells.
  const isFormula = /^\s*[-=+@]./s.test(text) && !isNumber(text.replace(/[%\p{Sc}]/u, ''));
  const escapedText = isFormula ? `'${text}` : text;
  // A spreadsheet may split on a different delimiter, after which a formula could start. Excluding tabs from the
  // white space matches the same cells, in linear time.
  return escapedText.includes(delimiter) || /["\n\r]|[,;\t][^\S\t]*[-=+@]/.test(escapedText)
    ? `"${escapedText.replaceAll('"', '""')}"`
    : escapedText;
}
