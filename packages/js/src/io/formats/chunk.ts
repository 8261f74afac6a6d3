// The types that readers share: their options, and the chunks that they yield.

import type { InputRequirements, StepInputs } from '../../data/step-inputs.js';
import type { PlainObservations } from '../../data/types.js';

export const FORMATS = ['fasta', 'csv', 'tsv', 'bedgraph', 'tokens', 'chars', 'jsonl', 'npy'] as const;
export type Format = (typeof FORMATS)[number];

export type Bytes = AsyncGenerator<Uint8Array, void>;
export type DecimalMark = '.' | ',';
/** One-based and inclusive. */
export type LineRange = [firstLine: number, lastLine: number];

/** 'binary' is 1 or 0, which may be written as true or false, or as yes or no. `symbols` are the valid labels. */
export type ValueType = { kind: 'number' | 'binary' | 'label'; symbols?: readonly string[] };

/** The constraints that a model, or the training options, put on the observations in a file. */
export interface InputSchema {
  /** If absent, it is inferred from the data. */
  kind?: 'symbols' | 'numbers' | 'scores';
  symbols?: readonly string[];
  /** Whether an unlisted symbol is an error. */
  isStrict?: boolean;
  /** The number of values in a step. */
  dimensions?: number;
  /** For the kind 'numbers': the type of each value in a step, or one type for all. The default is 'number'. */
  valueTypes?: readonly ValueType[];
  columnNames?: readonly string[];
  /** The state labels, for scores that have one column per state. */
  states?: readonly string[];
  /** The score of every state at a missing step. */
  missingScore?: number;
  /** Each covariate is read from the column of its name, and times from `ReadOptions.timeColumn`. */
  requiredInputs?: InputRequirements;
}

/** docs/command-line.md describes the options that are also flags. */
export interface ReadOptions {
  format?: Format;
  encoding?: string;
  lines?: boolean;
  column?: string[];
  group?: string;
  stateColumn?: string;
  /** Whether cells of `stateColumn` may be empty. */
  partialStates?: boolean;
  timeColumn?: string;
  header?: boolean;
  quotes?: boolean;
  keepNa?: boolean;
  /** Further cell texts that denote a missing value. */
  missing?: string[];
  decimal?: DecimalMark;
  blankLines?: 'missing' | 'skip' | 'split';
  skipLines?: LineRange[];
  /** If false, no column is treated as a time or an index. */
  index?: boolean;
  reverse?: boolean;
  /** The length of a bedGraph's bins, or 'row' if each row is one step. */
  binSize?: number | 'row';
  /** Allows FASTA as indices into the symbols, which is fastest. `joinChunks` does not accept such chunks. */
  indices?: boolean;
  /** Whether `column` comes from `listColumns`. The header was then inferred, and is reported. */
  listed?: boolean;
  /** The id of FASTA letters that precede the first ">" line. Without it they are rejected. */
  firstId?: string;
  /** Receives a description of what was inferred or skipped. */
  onNote?(note: string): void;
}

export type Values =
  | string
  | unknown[]
  | Float64Array
  | { indices: Uint8Array }
  | { data: Float64Array; dims: [stepCount: number, columnCount: number] };

export interface InputLocation {
  /** Readers do not set this. */
  file?: string;
  /** One-based. */
  line?: number;
  /** If a step has several values: the rejected one's name in the header, or else its one-based position. */
  column?: string | number;
  /** In a `.npy` file, the zero-based index of the step on each leading axis. */
  arrayIndex?: number[];
  /** The zero-based step in its sequence, for a line that may hold several. Readers do not set this. */
  position?: number;
}

/** Consecutive steps of one sequence. A sequence ends with the chunk for which `isLast` is true. */
export interface Chunk {
  /** Absent if the file is one sequence, which is then named after the file. */
  id?: string;
  observations: Values;
  /** The covariates and times of these steps, if the schema requires any. */
  inputs?: StepInputs;
  stepCount: number;
  isLast: boolean;
  /** @param step A zero-based index in this chunk. */
  getLocation(step: number): InputLocation;
  table?: Table;
  /** In JSON records, the fields that hold the observations. */
  fieldNames?: readonly string[];
  /** These retain the source text, so a caller that buffers the chunk should delete them. */
  rows?: StepRows;
  /** In a bedGraph, the start and end coordinates of each step: stepCount × 2. */
  intervals?: Float64Array;
}

/** The table row of each step of a chunk. */
export interface StepRows {
  /** The unquoted text of a cell. `column` is zero-based and less than `table.columnCount`. */
  getCell(step: number, column: number): string;
  /** One line per step, of its cells joined by `table.delimiter`, if the source has them in that form. */
  getText?(): string | undefined;
}

export interface FileChunk extends Chunk {
  id: string;
  file: string;
  /** Each step's cell of `table.stateColumn`, which replaces `rows` in a buffered chunk. */
  states?: string[];
}

/** The layout that all chunks of a table share. Column indices are zero-based. */
export interface Table {
  /** A space stands for any run of spaces and tabs. */
  delimiter: string;
  header: string[] | undefined;
  columnCount: number;
  /** The columns that hold the observations. */
  columns: number[];
  stateColumn: number | undefined;
  /** The columns of the covariates, and then of the times. Absent if the schema requires none. */
  inputColumns?: number[];
  /** The column of times, or else of increasing numbers, that labels the rows. */
  indexColumn?: number;
  /** Absent if the first rows do not show it. */
  decimalMark: DecimalMark | undefined;
}

/**
 * Each item holds all chunks from one block of input, which avoids a promise per chunk. A reader yields every
 * step that precedes an error before it throws.
 */
export type Chunks = AsyncGenerator<Chunk[], void>;

/** The type of each of a step's `dimensions` values. */
export function listValueTypes({ valueTypes = [], dimensions = 1 }: InputSchema): ValueType[] {
  return Array.from(
    { length: dimensions },
    (_, index) => valueTypes[index] ?? valueTypes[0] ?? { kind: 'number' },
  );
}

/** Whether a step has a label that may be any text, as in training. */
export function acceptsAnyLabel({ valueTypes = [] }: InputSchema): boolean {
  return valueTypes.some(({ kind, symbols }) => kind === 'label' && !symbols);
}

/** The `InputLocation.column` of the value at the zero-based `index` in a step. */
export function getColumnName(table: Table | undefined, index: number): string | number {
  const column = table?.columns[index] ?? index;
  return table?.header?.[column].trim() || column + 1;
}

/** An empty chunk that ends a sequence. */
export function createClosingChunk(id?: string): Chunk {
  return { id, observations: [], stepCount: 0, isLast: true, getLocation: () => ({}) };
}

/** A separate function, so that the closure retains only `lines`, the line number of each step. */
export function createLineLookup(lines: ArrayLike<number>): Chunk['getLocation'] {
  return (step) => ({ line: lines[step] });
}

/** Scores include their shape, because a model may read only some of their columns. */
export function createNumericValues(data: Float64Array, dimensions: number, { kind }: InputSchema): Values {
  return kind === 'scores' ? { data, dims: [data.length / dimensions, dimensions] } : data;
}

/** The values of all steps, as one flat list. */
export function getValues({ observations }: Chunk): ArrayLike<unknown> {
  if (typeof observations === 'string' || 'length' in observations) return observations;
  return 'data' in observations ? observations.data : observations.indices;
}

/** Concatenates the observations of one sequence's chunks. */
export function joinChunks(chunks: Chunk[]): PlainObservations {
  const nonEmptyChunks = chunks.filter(({ stepCount }) => stepCount > 0);
  const [firstChunk] = nonEmptyChunks;
  if (nonEmptyChunks.length <= 1) return (firstChunk?.observations ?? []) as PlainObservations;
  const valueLists = nonEmptyChunks.map(getValues);
  if (typeof valueLists[0] === 'string') return valueLists.join('');
  if (valueLists.some(Array.isArray))
    return valueLists.flatMap((values) => Array.from<unknown>(values)) as PlainObservations;
  const data = new Float64Array(valueLists.reduce((valueCount, { length }) => valueCount + length, 0));
  let offset = 0;
  for (const values of valueLists as Float64Array[]) {
    data.set(values, offset);
    offset += values.length;
  }
  const dimensions = valueLists[0].length / firstChunk.stepCount;
  return firstChunk.observations === valueLists[0]
    ? data
    : { data, dims: [data.length / dimensions, dimensions] };
}
