// The messages between the data page and its worker.

import type { TrainResult } from 'viterbi-hmm';
import type { Column, Figure } from 'viterbi-hmm/io';
import type { ErrorReport } from '../error-report.js';
import { FIELD_NAMES, type ReadFields } from '../read-options.js';
import type { Tracks } from '../tracks.js';
import type { ColumnChoice } from './columns.js';

/** The page has its own menus for the columns, and reads no bedGraph. */
export const TABLE_FIELD_NAMES = FIELD_NAMES.filter((name) => !['column', 'group', 'binSize'].includes(name));

export interface Request {
  file: File;
  readFields?: ReadFields;
  columns: ColumnChoice[];
  /** The selector of the column whose values separate the sequences. */
  group?: string;
  states: number | { min: number; max: number };
  /** The shortest segment, in rows. */
  minDuration: number;
}

export interface FitResult
  extends Pick<TrainResult, 'comparison' | 'iterations' | 'logLikelihood' | 'warnings'> {
  states: string[];
  columnNames: string[];
  /** stateCount × columnCount: each distribution, in words. */
  parameters: string[][];
  /** stateCount × stateCount, by source state. */
  transitions: number[][];
  /** In rows. `transitions` applies once a segment is this long. */
  minDuration: number;
  sequences: { name: string; tracks: Tracks }[];
  figure: Figure;
  /** The text of the model file. */
  model: string;
  /** The table with a column of states, in a file that is named for the input. */
  rows: File;
  /** How the file was read. */
  notes: string[];
}

/** One `columns` reply, any number of `progress` replies, and then a `result`. A `failure` can replace any of them. */
export type Reply =
  | { type: 'columns'; columns: Column[]; selectors: string[]; group?: string }
  | { type: 'progress'; message: string; fraction?: number }
  | { type: 'result'; result: FitResult }
  | { type: 'failure'; error: ErrorReport };
