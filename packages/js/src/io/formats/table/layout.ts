// Infers a table's delimiter, header and column roles from its first lines.

import { formatValue } from '../../../core/errors.js';
import { createMissingPredicate } from '../cells.js';
import { type InputSchema, listValueTypes, type ReadOptions, type Table } from '../chunk.js';
import { InputError, type InputRemedy } from '../errors.js';
import { isNumber } from '../numbers.js';
import { ColumnNames, splitColumnOption } from './column-names.js';
import { type ColumnProfile, detectTableDecimalMark, profileColumn } from './column-types.js';
import { HeaderDetector } from './header.js';
import { listInputNames } from './input-columns.js';
import { inferValueTypes, selectObservedColumns } from './observed-columns.js';
import { countUsedCells } from './rows.js';
import { detectDelimiters, type Sample } from './sample.js';

/** Only this many leading columns are searched for a time column. */
const MAX_TIME_COLUMN_COUNT = 8;

/** What the sample shows, before any column is selected for observations. */
export interface TableStructure {
  detector: HeaderDetector;
  header: string[] | undefined;
  /** The line of the header or, if there is none, of the first row. */
  startLine: number;
  columnNames: ColumnNames;
  /** The names in `options.column`. */
  selectedNames: string[] | undefined;
  groupColumn: number | undefined;
  stateColumn: number | undefined;
  inputColumns: number[];
  /** The sample's rows below the header that are not blank, and their lines. */
  rows: string[][];
  lines: number[];
  getProfile(column: number): ColumnProfile;
}

export interface Layout extends TableStructure {
  table: Table;
  /** The schema that the table was read with, completed with the inferred types of a step's values. */
  schema: InputSchema;
  /** Whether the first column has no other role, and so could be a time or an index. */
  mayHaveIndex: boolean;
  /** The meaning of a row of empty cells between steps. Absent if it is ambiguous. */
  emptyRowMeaning: 'missing' | 'skip' | undefined;
}

export function detectStructure(text: string, schema: InputSchema, options: ReadOptions): TableStructure {
  const samples = detectDelimiters(text, schema, options);
  const bestSample = samples.next().value as Sample;
  const selectedNames = splitColumnOption(options.column, bestSample.rows);
  const roleNames = [options.group, options.stateColumn, ...listInputNames(schema, options)];
  const names = [...(selectedNames ?? schema.columnNames ?? schema.states ?? []), ...roleNames].filter(
    (name) => name !== undefined,
  );
  // A number could be data, unless an option has it and it is not the position of a column.
  const identifiesHeader = (name: string): boolean =>
    !isNumber(name) ||
    (selectedNames !== undefined && !(Number(name) >= 1 && Number(name) <= bestSample.rowLength));
  const isObserved = (column: number): boolean =>
    selectedNames?.includes(String(column + 1)) ?? !roleNames.includes(String(column + 1));

  const findByNames = (detector: HeaderDetector) => ({ detector, start: detector.findByNames(names) });
  const bestDetector = new HeaderDetector(bestSample, schema, options);
  let match =
    options.header !== false && names.some(identifiesHeader) ? findByNames(bestDetector) : undefined;
  if (match && !match.start)
    match = samples
      .map((sample) => findByNames(new HeaderDetector(sample, schema, options)))
      .find(({ start }) => start);
  const detector = match?.detector ?? bestDetector;
  const { firstRow, header } =
    match?.start ??
    detector.findByContents(
      isObserved,
      options.header,
      [...(selectedNames ?? []), ...roleNames].some((name) => isNumber(name ?? '')),
    );

  const { sample, usedColumnCount } = detector;
  const startLine = sample.lines[header ? firstRow - 1 : firstRow] ?? 1;
  // Empty cells at the end of every row are not a column, unless they have a name or the observations need them.
  const needsAllCells = selectedNames || schema.dimensions === sample.rowLength;
  const headerlessCount = needsAllCells ? Math.max(usedColumnCount, sample.rowLength) : usedColumnCount;
  const columnCount = header
    ? Math.min(header.length, Math.max(usedColumnCount, countUsedCells(header)))
    : headerlessCount;
  const columnNames = new ColumnNames(header, columnCount, startLine);
  const [groupColumn, stateColumn, ...inputColumns] = roleNames.map((name) =>
    name === undefined ? undefined : columnNames.resolveOption(name),
  );

  const isDataRow = (_: unknown, row: number): boolean =>
    row >= firstRow && countUsedCells(sample.rows[row]) > 0;
  const rows = sample.rows.filter(isDataRow);
  const groups = groupColumn === undefined ? undefined : rows.map((cells) => cells[groupColumn]);
  const isDeclaredMissing = createMissingPredicate(options);
  const profiles: ColumnProfile[] = [];
  const getProfile = (column: number): ColumnProfile => {
    const getCell = ({ [column]: cell = '' }: string[]): string => (isDeclaredMissing?.(cell) ? '' : cell);
    profiles[column] ??= profileColumn(columnNames.names[column], rows.map(getCell), groups);
    return profiles[column];
  };
  const lines = sample.lines.filter(isDataRow);
  return {
    detector,
    header: header?.slice(0, columnCount),
    startLine,
    columnNames,
    selectedNames,
    groupColumn,
    stateColumn,
    inputColumns: inputColumns as number[],
    rows,
    lines,
    getProfile,
  };
}

/** @param text The first lines of the table. */
export function detectLayout(text: string, partialSchema: InputSchema, options: ReadOptions): Layout {
  const structure = detectStructure(text, partialSchema, options);
  const schema = inferValueTypes(structure, partialSchema);
  const { detector, header, columnNames, groupColumn, stateColumn, inputColumns, rows, getProfile } =
    structure;
  const columns = selectObservedColumns(structure, schema, options);
  const columnCount = columnNames.names.length;
  const usedColumns = new Set([...columns, groupColumn, stateColumn, ...inputColumns]);
  const isUnused = (column: number): boolean => options.index !== false && !usedColumns.has(column);
  const hasIndex = isUnused(0) && getProfile(0).isIndex;
  const timeColumn = findTimeColumn(structure, isUnused);
  if (!options.reverse && timeColumn !== undefined) rejectDescendingTime(structure, timeColumn);
  const firstColumn = groupColumn === 0 ? 1 : 0;
  const isNumbered = firstColumn < columnCount && isUnused(firstColumn) && getProfile(firstColumn).isIndex;
  const isSymbolic = schema.kind ? schema.kind === 'symbols' : getProfile(columns[0]).type === 'text';
  const hasOnlyLabels = isSymbolic || listValueTypes(schema).every(({ kind }) => kind === 'label');
  if (!hasOnlyLabels && !hasIndex) rejectRowOfUnits(structure, columns, options);

  // An empty cell in a column of partial states does not distinguish a blank row from a step.
  const optionalColumns =
    options.partialStates && stateColumn !== undefined ? [...columns, stateColumn] : columns;
  const hasRowKeys =
    (groupColumn ?? (options.partialStates ? undefined : stateColumn) ?? inputColumns[0]) !== undefined ||
    hasIndex ||
    (!columns.includes(0) && detector.hasRowLabels(rows));
  return {
    ...structure,
    schema,
    table: {
      delimiter: detector.sample.delimiter,
      header,
      columnCount,
      columns,
      stateColumn,
      ...(inputColumns.length > 0 && { inputColumns }),
      indexColumn:
        timeColumn ??
        findTimeColumn(structure, (column) => inputColumns.includes(column)) ??
        (isNumbered ? firstColumn : undefined),
      decimalMark: detectTableDecimalMark(rows, columns),
    },
    mayHaveIndex: isUnused(0),
    emptyRowMeaning:
      new Set(optionalColumns).size === columnCount ? 'missing' : hasRowKeys ? 'skip' : undefined,
  };
}

function findTimeColumn(
  { columnNames: { names }, getProfile }: TableStructure,
  isCandidate: (column: number) => boolean,
): number | undefined {
  return names
    .keys()
    .take(MAX_TIME_COLUMN_COUNT)
    .find(
      (column) => isCandidate(column) && getProfile(column).isTime && getProfile(column).order !== 'constant',
    );
}

/** A Markov chain is not reversible in general, and a filter would use the future. */
function rejectDescendingTime(
  { columnNames: { names }, lines, getProfile }: TableStructure,
  timeColumn: number,
): void {
  if (getProfile(timeColumn).order !== 'descending') return;
  throw new InputError(
    'INVALID_ORDER',
    `column ${formatValue(names[timeColumn])} lists the newest row first, but steps must be in time order`,
    {
      location: { line: lines[1] },
      remedies: [
        { option: 'reverse', value: true, condition: 'To read the rows from last to first' },
        { option: 'index', value: false, condition: 'If that column is not the time' },
      ],
    },
  );
}

/** A row of units that has none for the observations would otherwise be read as a missing step. */
function rejectRowOfUnits(
  { detector, rows, lines }: TableStructure,
  columns: number[],
  options: ReadOptions,
): void {
  const firstStep = rows.findIndex((cells) =>
    cells.some((cell, column) => isNumber(cell) || (cell === 'NA' && columns.includes(column))),
  );
  // A dash is the unit of a dimensionless value.
  const isDash = (cell: string): boolean =>
    /^\s*-+\s*$/.test(cell) && !options.missing?.includes(cell.trim());
  const findUnits = (cells: string[]): string[] =>
    cells.every((cell) => isDash(cell) || !cell.trim())
      ? cells.filter(isDash)
      : detector.findNamesAboveNumbers(cells, rows.slice(firstStep));
  const lastRow = rows.slice(0, Math.max(firstStep, 0)).findLastIndex((cells) => findUnits(cells).length > 0);
  if (lastRow < 0) return;
  const units = findUnits(rows[lastRow]);
  // Text that recurs is a missing-value marker, which the cell reader accepts or reports.
  if (rows.some((cells, row) => row !== lastRow && cells.includes(units[0]))) return;
  const missing: InputRemedy = {
    option: 'missing',
    value: units[0].trim(),
    condition: 'If it marks a missing value',
  };
  throw new InputError('AMBIGUOUS_INPUT', `${formatValue(units[0])} is text above a column of numbers`, {
    location: { line: lines[lastRow] },
    remedies: [
      ...(new Set(units).size === 1 ? [missing] : []),
      {
        option: 'skipLines',
        value: [lines[0], lines[lastRow]],
        condition: 'If it continues the header, as units do',
      },
    ],
  });
}
