// The messages between the page and its worker.

import type { ModelTables } from 'viterbi-hmm/io';
import type { ErrorReport } from '../error-report.js';
import type { Diagnostic } from '../model/diagnostic.js';
import type { EditorState } from '../state/editor-state.js';
import type { Analysis } from './analyze.js';
import type { BenchmarkResult } from './benchmark.js';
import type { Fix } from './fixes.js';

export type Request =
  { type: 'decode'; state: EditorState } | { type: 'benchmark'; model: string; feasibleStepCount: number };

export interface Result {
  states: string[];
  engine: string;
  records: Analysis[];
  notes: string[];
}

export interface ModelReport {
  diagnostics: Diagnostic[];
  /** Absent if the model is not valid. */
  labels?: { states: string[]; symbols?: string[] };
  /** Present only for a small, valid model. */
  tables?: ModelTables;
}

export type Reply =
  | ({ type: 'model' } & ModelReport)
  | { type: 'progress'; message: string }
  | { type: 'result'; result: Result }
  | { type: 'benchmark'; benchmark: BenchmarkResult }
  | { type: 'failure'; error: ErrorReport; fixes?: Fix[] }
  | { type: 'done' };
