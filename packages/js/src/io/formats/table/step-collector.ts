import { pluralizeCount } from '../../../core/errors.js';
import { mapStepInputs } from '../../../data/step-inputs.js';
import { CellReader } from '../cells.js';
import {
  type Chunk,
  createClosingChunk,
  createLineLookup,
  getColumnName,
  type InputSchema,
  type ReadOptions,
  type Table,
} from '../chunk.js';
import { InputError, type InputRemedy } from '../errors.js';
import { MAX_PENDING_ROWS } from '../limits.js';
import { formatNames } from './column-names.js';
import { InputColumnReader } from './input-columns.js';
import { getCells, type Rows } from './rows.js';

/** Consecutive steps whose rows are in one block. */
type StepRun = { rows: Rows; rowIndices: number[] };

/** Collects the rows that are steps into sequences, and converts them to chunks. */
export class StepCollector {
  readonly cellReader: CellReader;
  stepCount = 0;
  readonly #inputReader: InputColumnReader | undefined;
  #id: string | undefined;
  #isSequenceOpen = false;
  #runs: StepRun[] = [];
  #bufferedRowCount = 0;
  readonly #chunks: Chunk[] = [];
  readonly #groupIds = new Set<string>();

  /**
   * @param sampleRows The first rows of data.
   * @param getRemedies Further remedies for a row that holds text in place of a number.
   */
  constructor(
    private readonly table: Table,
    sampleRows: string[][],
    schema: InputSchema,
    private readonly options: ReadOptions,
    private readonly getRemedies: (cells: string[], line: number) => InputRemedy[] = () => [],
  ) {
    const { columns, delimiter } = table;
    const sample = sampleRows.flatMap((cells) => columns.map((column) => cells[column] ?? ''));
    this.cellReader = new CellReader(
      { ...schema, dimensions: columns.length },
      options,
      sample,
      delimiter === ';' ? ',' : '.',
    );
    this.#inputReader =
      table.inputColumns && new InputColumnReader(table, table.inputColumns, sampleRows, schema, options);
  }

  get isSequenceOpen(): boolean {
    return this.#isSequenceOpen;
  }

  /** Starts a new sequence if `id` differs from that of the previous step. */
  setGroup(id: string, line: number): void {
    if (id === this.#id) return;
    const location = { line };
    if (!id) throw new InputError('INVALID_VALUE', 'the cell that names the sequence is empty', { location });
    if (this.#groupIds.has(id))
      throw new InputError('INVALID_ORDER', `the rows of ${formatNames([id])} are not consecutive`, {
        location,
        hint: 'Sort the rows.',
      });
    this.endSequence();
    this.#id = id;
    this.#groupIds.add(id);
  }

  addStep(rows: Rows, row: number): void {
    const { blankLines, group, reverse } = this.options;
    if (!this.#isSequenceOpen && blankLines === 'split' && !group) this.#id = String(rows.getLine(row));
    this.#isSequenceOpen = true;
    if (this.#runs.at(-1)?.rows !== rows) this.#runs.push({ rows, rowIndices: [] });
    this.#runs[this.#runs.length - 1].rowIndices.push(row);
    if (reverse && ++this.#bufferedRowCount > MAX_PENDING_ROWS)
      throw new InputError(
        'LIMIT_EXCEEDED',
        `a sequence to reverse has more rows than the limit of ${MAX_PENDING_ROWS}`,
        {
          location: { line: rows.getLine(row) },
          hint: 'Sort the file, oldest row first.',
        },
      );
  }

  endSequence(): void {
    if (!this.#isSequenceOpen) return;
    if (this.options.reverse) for (const { rowIndices } of this.#runs.reverse()) rowIndices.reverse();
    const hasPendingSteps = this.#runs.length > 0;
    this.#convertRuns();
    this.#inputReader?.endSequence();
    if (hasPendingSteps) this.#chunks[this.#chunks.length - 1].isLast = true;
    else this.#chunks.push({ ...createClosingChunk(this.#id), table: this.table });
    this.#isSequenceOpen = false;
    this.#bufferedRowCount = 0;
  }

  /** Ends the last sequence. A table without rows is one empty sequence, so that its header is written. */
  endTable(): void {
    this.#isSequenceOpen ||= this.stepCount === 0;
    this.endSequence();
  }

  /** Runs `addSteps`, and yields the new chunks. If a row is invalid, those before it are yielded first. */
  *collectChunks(addSteps: () => void): Generator<Chunk[], void> {
    try {
      try {
        addSteps();
      } finally {
        // An error from an earlier row's cell replaces one from `addSteps`.
        if (!this.options.reverse) this.#convertRuns();
      }
    } finally {
      yield this.#chunks.splice(0);
    }
  }

  /** Reports how the table was read. `details` are the caller's own. */
  reportLayout(details: string[]): void {
    const { columns, header } = this.table;
    const { missingCount } = this.cellReader;
    const names = formatNames(columns.map((column) => header?.[column].trim() ?? column + 1));
    const parts = [
      `read ${pluralizeCount(this.stepCount, 'step')}`,
      `column${columns.length > 1 ? 's' : ''} ${names}`,
      ...details,
    ];
    if (missingCount > 0) parts.push(pluralizeCount(missingCount, 'missing value'));
    this.options.onNote?.(parts.join('; '));
  }

  #convertRuns(): void {
    const { table } = this;
    const { columns } = table;
    for (const { rows, rowIndices } of this.#runs.splice(0)) {
      const cells = new Array<string>(rowIndices.length * columns.length);
      const lines = new Array<number>(rowIndices.length);
      for (let step = 0, index = 0; step < rowIndices.length; step++) {
        lines[step] = rows.getLine(rowIndices[step]);
        for (const column of columns) cells[index++] = rows.getCell(rowIndices[step], column);
      }
      const getCell = (step: number, column: number): string => rows.getCell(rowIndices[step], column);
      const parsedInputs = this.#inputReader?.readInputs(getCell, lines);
      if (parsedInputs) cells.length = parsedInputs.stepCount * columns.length;
      const {
        observations,
        stepCount,
        error = parsedInputs?.error,
      } = this.cellReader.readSteps(
        cells,
        (step, index) => ({
          line: lines[step],
          ...(index !== undefined && { column: getColumnName(table, index) }),
        }),
        (step) => this.getRemedies(getCells(rows, rowIndices[step]), lines[step]),
      );
      this.stepCount += stepCount;
      if (stepCount > 0)
        this.#chunks.push({
          id: this.#id,
          observations,
          inputs:
            parsedInputs && mapStepInputs(parsedInputs.inputs, 0, (values) => values.subarray(0, stepCount)),
          stepCount,
          isLast: false,
          getLocation: createLineLookup(lines),
          table,
          rows: {
            getCell,
            getText: () => getSourceText(rows, rowIndices, stepCount, table.columnCount),
          },
        });
      if (error) throw error;
    }
  }
}

/** The text of the first `stepCount` of `rowIndices`, if they are consecutive and each has `columnCount` cells. */
function getSourceText(
  rows: Rows,
  rowIndices: number[],
  stepCount: number,
  columnCount: number,
): string | undefined {
  const [startRow] = rowIndices;
  for (let step = 0; step < stepCount; step++)
    if (rowIndices[step] !== startRow + step || rows.getCellCount(startRow + step) !== columnCount)
      return undefined;
  return rows.getText?.(startRow, startRow + stepCount);
}
