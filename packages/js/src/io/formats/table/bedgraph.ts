// A bedGraph is a table of chromosome, start, end and values. Each chromosome is a sequence, and each bin a step.

import { formatValue, pluralizeCount } from '../../../core/errors.js';
import type { Chunk, Chunks, InputSchema, ReadOptions, Table } from '../chunk.js';
import { InputError, type InputRemedy } from '../errors.js';
import { MAX_BINS_PER_ROW } from '../limits.js';
import { parseShortDecimal, resemblesNumber } from '../numbers.js';
import type { Text } from '../text.js';
import { BinRows, computeGreatestCommonDivisor, inferBinSize, isIntervalRow } from './bins.js';
import { ColumnNames, splitColumnOption } from './column-names.js';
import { detectTableDecimalMark, isWord, SUMMARY_LABEL } from './column-types.js';
import { RowParser } from './row-parser.js';
import { countUsedCells, getCells, type Rows } from './rows.js';
import { parseSample, readSampleText } from './sample.js';
import { StepCollector } from './step-collector.js';

const DELIMITERS = ['\t', ' ', ',', ';'];
/** A blank line, a comment, or a genome browser's settings. */
const METADATA = /^\s*($|#|(track|browser)(\s|$))/;
const FIRST_VALUE_COLUMN = 3;
const MAX_CHUNK_STEP_COUNT = 2 ** 14;

interface BedGraphLayout {
  table: Table;
  headerLine: number | undefined;
  /** Zero if the sample has no data. */
  firstDataLine: number;
  /** The sample's rows of data. */
  rows: string[][];
}

export async function* readBedGraph(text: Text, schema: InputSchema, options: ReadOptions): Chunks {
  // Without `binSize` the whole sample is awaited, so that the inferred size does not depend on the chunking.
  const isSufficient = (start: string): boolean =>
    options.binSize !== undefined && /^\S+\s+\d+\s+\d+\s/m.test(start);
  const [sampleText, blocks, readError] = await readSampleText(text, options, isSufficient);
  const layout = detectLayout(sampleText, schema, options);
  if (readError && layout.rows.length === 0) throw readError;
  const reader = new BinReader(layout, schema, options);
  for await (const rows of new RowParser(layout.table.delimiter, options).parseBlocks(blocks))
    yield* reader.readRows(rows);
  yield* reader.endFile();
}

function detectLayout(text: string, schema: InputSchema, options: ReadOptions): BedGraphLayout {
  const { delimiter, rows, lines } =
    DELIMITERS.values()
      .filter((candidate) => text.includes(candidate))
      .map((candidate) => parseSample(text, candidate, options))
      .find((sample) => sample.rows.some(isIntervalRow)) ?? parseSample(text, ' ', options);
  const firstRow = rows.findIndex(isIntervalRow);
  const dataRows = rows.filter(isIntervalRow);
  const rowsAbove = firstRow < 0 ? rows : rows.slice(0, firstRow);
  const headerRow = rowsAbove.findLastIndex(
    (cells) =>
      options.header !== false &&
      cells.length > FIRST_VALUE_COLUMN &&
      (METADATA.test(cells[0])
        ? /^#/.test(cells[0]) && /start/i.test(cells[1])
        : isWord(cells[1]) && isWord(cells[2])),
  );
  const header: string[] | undefined = rows[headerRow]?.slice(0, countUsedCells(rows[headerRow]));
  const dimensions = schema.dimensions ?? 1;
  const firstCells = dataRows[0] ?? Array(FIRST_VALUE_COLUMN + dimensions).fill('0');
  const columnCount =
    header?.length ??
    Math.max(countUsedCells(firstCells), Math.min(firstCells.length, FIRST_VALUE_COLUMN + dimensions));
  const columnNames = new ColumnNames(header, columnCount, lines[header ? headerRow : firstRow] ?? 1);

  const defaultColumns = Array.from({ length: dimensions }, (_, index) => FIRST_VALUE_COLUMN + index);
  const remedies =
    columnCount > defaultColumns[dimensions - 1]
      ? [columnNames.createRemedy(defaultColumns, 'For the values after the coordinates')]
      : [];
  const columns =
    splitColumnOption(options.column, rowsAbove)?.map((name) => columnNames.resolveOption(name)) ??
    (header && schema.columnNames?.map((name) => columnNames.resolveName(name, remedies))) ??
    defaultColumns;
  const valueCount = columns.filter((column) => column < columnCount).length;
  if (valueCount !== (schema.dimensions ?? (schema.kind === 'symbols' ? 1 : columns.length)))
    throw columnNames.createError(
      'SHAPE_MISMATCH',
      `a step has ${pluralizeCount(dimensions, 'value')}, but a row gives ${valueCount}`,
    );
  const stateColumn =
    options.stateColumn === undefined ? undefined : columnNames.resolveOption(options.stateColumn);
  return {
    table: {
      delimiter,
      header,
      columnCount,
      columns,
      stateColumn,
      decimalMark: detectTableDecimalMark(dataRows, columns),
    },
    headerLine: lines[headerRow],
    firstDataLine: lines[firstRow] ?? 0,
    rows: dataRows,
  };
}

/** R writes large coordinates with an exponent, as in 1e+05. */
function parseCoordinate(cell: string): number {
  return parseShortDecimal(cell) || Number(cell.trim() || NaN);
}

/** Validates the intervals, and splits them into bins. */
class BinReader {
  readonly #steps: StepCollector;
  /** Infinite if each row is one step. */
  readonly #binSize: number;
  #chromosome: string | undefined;
  /** The last interval that was read. */
  readonly #previous = { start: 0, end: 0, line: 0 };
  #intervalCount = 0;
  #skippedLineCount = 0;

  constructor(
    private readonly layout: BedGraphLayout,
    schema: InputSchema,
    private readonly options: ReadOptions,
  ) {
    this.#steps = new StepCollector(layout.table, layout.rows, schema, options);
    this.#binSize = options.binSize === 'row' ? Infinity : (options.binSize ?? inferBinSize(layout.rows));
  }

  /** A long interval is yielded in several batches, so memory does not depend on its length. */
  *readRows(rows: Rows): Generator<Chunk[], void> {
    const interval = this.#previous;
    let row = -1;
    let binStart = interval.end;
    while (row < rows.rowCount) {
      const bins = new BinRows(rows);
      const addBins = (): void => {
        while (bins.rowCount < MAX_CHUNK_STEP_COUNT) {
          if (binStart < interval.end) {
            const binEnd = Math.min(binStart + this.#binSize, interval.end);
            this.#steps.addStep(bins, bins.addBin(row, binStart, binEnd));
            binStart = binEnd;
          } else if (++row === rows.rowCount) return;
          else if (this.#readInterval(rows, row)) binStart = interval.start;
        }
      };
      for (const chunks of this.#steps.collectChunks(addBins)) {
        const intervals = new Float64Array(bins.intervals);
        let offset = 0;
        for (const chunk of chunks) {
          chunk.intervals = intervals.subarray(offset, offset + 2 * chunk.stepCount);
          offset += chunk.intervals.length;
        }
        yield chunks;
      }
    }
  }

  *endFile(): Generator<Chunk[], void> {
    const steps = this.#steps;
    for (const chunks of steps.collectChunks(() => steps.endTable()))
      yield chunks.map((chunk) => ({ ...chunk, intervals: new Float64Array(0) }));
    const { headerLine } = this.layout;
    steps.reportLayout([
      ...(headerLine ? [`line ${headerLine} is the header`] : []),
      ...(steps.stepCount > this.#intervalCount
        ? [`${pluralizeCount(this.#intervalCount, 'row')} split into bins of ${this.#binSize}`]
        : []),
      ...(this.#skippedLineCount > 0
        ? [`${pluralizeCount(this.#skippedLineCount, 'non-data line')} skipped`]
        : []),
    ]);
  }

  /** Stores the row's interval in `#previous`, or returns false if the row is not data. */
  #readInterval(rows: Rows, row: number): boolean {
    const { table, headerLine = 0, firstDataLine } = this.layout;
    const line = rows.getLine(row);
    const location = { line };
    const chromosome = rows.getCell(row, 0).trim();
    const start = parseCoordinate(rows.getCell(row, 1));
    const end = parseCoordinate(rows.getCell(row, 2));
    if (
      !Number.isSafeInteger(start) ||
      !Number.isSafeInteger(end) ||
      start < 0 ||
      end <= start ||
      chromosome[0] === '#'
    ) {
      const cells = getCells(rows, row);
      const isHeader = table.header?.every((name, column) => name === cells[column]);
      if (line !== headerLine) this.#skippedLineCount++;
      const isTitle = line < headerLine || (line < firstDataLine && !cells.slice(1).some(resemblesNumber));
      if (isHeader || isTitle || METADATA.test(cells.join(' '))) return false;
      throw new InputError(
        'INVALID_VALUE',
        `${formatValue(cells.join(' '))} does not start with a chromosome and an interval of integers`,
        {
          location,
          remedies:
            line > firstDataLine || isIntervalRow(cells)
              ? []
              : [{ option: 'skipLines', value: [line, line], condition: 'If the line is a title' }],
        },
      );
    }
    const cellCount = rows.getCellCount(row);
    if (
      cellCount < table.columnCount ||
      (cellCount > table.columnCount && countUsedCells(getCells(rows, row)) > table.columnCount)
    )
      throw new InputError(
        'SHAPE_MISMATCH',
        `the table has ${table.columnCount} columns, but this row has ${cellCount}`,
        { location },
      );
    if (chromosome === this.#chromosome) this.#checkContinuation(start, line);
    else if (SUMMARY_LABEL.test(chromosome))
      throw new InputError('INVALID_VALUE', `${formatValue(chromosome)} labels a summary, not a chromosome`, {
        location,
        remedies: [{ option: 'skipLines', value: [line, line] }],
      });
    if (end - start > MAX_BINS_PER_ROW * this.#binSize)
      throw new InputError('LIMIT_EXCEEDED', `the row has more bins than the limit of ${MAX_BINS_PER_ROW}`, {
        location,
      });
    this.#steps.setGroup(chromosome, line);
    this.#chromosome = chromosome;
    this.#previous.start = start;
    this.#previous.end = end;
    this.#previous.line = line;
    this.#intervalCount++;
    return true;
  }

  /** Only a chromosome's last row may end with a partial bin. */
  #checkContinuation(start: number, line: number): void {
    const previous = this.#previous;
    if (start < previous.end)
      throw new InputError(
        'INVALID_ORDER',
        `the interval starts at ${start}, before the previous one ends at ${previous.end}`,
        {
          location: { line },
          hint: 'Rows must be sorted, and must not overlap.',
        },
      );
    const length = previous.end - previous.start;
    if (this.#binSize === Infinity || length % this.#binSize === 0) return;
    const { rows } = this.layout;
    const commonSize = rows
      .filter(([chromosome], row) => chromosome === rows[row + 1]?.[0])
      .map((cells) => Math.abs(Number(cells[2]) - Number(cells[1])))
      .reduce(computeGreatestCommonDivisor, length);
    const remedies: InputRemedy[] = [
      { option: 'binSize', value: 'row', condition: 'If each row is one step' },
      { option: 'binSize', value: commonSize, condition: `If rows are merged bins of length ${commonSize}` },
    ];
    const origin = this.options.binSize ? 'the bin size' : 'the apparent bin size';
    throw new InputError(
      'AMBIGUOUS_INPUT',
      `the interval's length, ${length}, is not a multiple of ${origin}, ${this.#binSize}`,
      {
        location: { line: previous.line },
        remedies,
      },
    );
  }
}
