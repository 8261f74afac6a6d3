import type { Path } from '../../core/arrays.js';
import { checkLimit } from '../../core/limits.js';
import type { HmmSpec, Label } from '../../core/spec.js';
import type { Chunk, InputSchema } from '../formats/chunk.js';
import { type Bins, createBins, reserveSteps } from './bins.js';
import { MISSING_TRACK, OVERFLOW_TRACK } from './colors.js';
import { createIndexSample, getIndexName, type IndexSample, sampleIndexLabels } from './index-labels.js';
import { MAX_PENDING_BYTES, MAX_PLOTS, MAX_SERIES, MAX_UNPLOTTED_PANELS } from './limits.js';
import {
  extractMarks,
  KnownSymbols,
  listColumnNames,
  listSeriesNames,
  listValueNames,
  type Marks,
} from './marks.js';
import { describeEmission } from './parameters.js';

/** The contents of a figure, independent of its width. It is plain data, so a worker can post it. */
export interface Figure {
  /** The state of each track. `parameters` describes the first values of a step. */
  states: { label: string; parameters: string[]; segmentCount: number }[];
  /** The names of the values that `parameters` describes. */
  columnNames: string[];
  /** The name of each value that is plotted. */
  series: string[];
  /** The label of an x axis that has no index. */
  unit: 'position' | 'row';
  panels: Panel[];
}

/** One sequence. The last panel concatenates all remaining sequences. */
export interface Panel {
  id: string;
  sequenceCount: number;
  bins: Bins;
  /** From the table's time or index column, if it has one. */
  index?: IndexSample;
}

interface PendingMarks extends Marks {
  next?: PendingMarks;
}

/** Builds a figure incrementally. Observations are queued until their states are finalized. */
export class FigureBuilder {
  readonly figure: Figure = { states: [], columnNames: [], series: [], unit: 'position', panels: [] };
  /** Each state's track, or -1 if none is assigned yet. */
  private readonly trackByState: Int8Array;
  private readonly knownSymbols: KnownSymbols | undefined;
  private head: PendingMarks = { stepCount: 0 };
  private tail = this.head;
  private consumedStepCount = 0;
  private pendingByteCount = 0;
  /** For each sequence that has been read, up to the number of panels. */
  private readonly indexSamples: (IndexSample | undefined)[] = [];
  private readSequenceCount = 0;
  /** The state of the last step written, or -1 at the start of a sequence. */
  private previousState = -1;

  /** @param labels The states and symbols of the compiled `spec`. */
  constructor(
    private readonly spec: HmmSpec,
    private readonly labels: { states: readonly Label[]; symbols?: readonly Label[] },
    private readonly schema: InputSchema,
  ) {
    const { states } = labels;
    this.knownSymbols = spec.unknown === 'missing' ? new KnownSymbols(schema.symbols) : undefined;
    this.trackByState = new Int8Array(states.length).fill(-1);
    this.setColumnNames(schema.columnNames);
    // If every state can have a track, assign them in order, so that colors agree between figures.
    if (states.length <= OVERFLOW_TRACK) for (const state of states.keys()) this.assignTrack(state);
  }

  addChunk(chunk: Chunk): void {
    const { table } = chunk;
    if (table && this.figure.unit !== 'row') {
      this.figure.unit = 'row';
      this.setColumnNames(listColumnNames(table));
    }
    const sequenceIndex = this.readSequenceCount;
    if (chunk.isLast) this.readSequenceCount++;
    if (chunk.stepCount === 0) return;
    const indexName = sequenceIndex < MAX_UNPLOTTED_PANELS ? getIndexName(chunk) : undefined;
    if (indexName !== undefined) {
      this.indexSamples[sequenceIndex] ??= createIndexSample(indexName);
      sampleIndexLabels(this.indexSamples[sequenceIndex], chunk);
    }
    const marks = extractMarks(chunk, this.schema, this.knownSymbols);
    this.pendingByteCount += getByteLength(marks);
    checkLimit('figure: bytes of pending observations', this.pendingByteCount, MAX_PENDING_BYTES);
    this.tail = this.tail.next = marks;
  }

  beginSequence(id: string): void {
    const { panels, series } = this.figure;
    const maxPanelCount = series.length > 0 ? Math.floor(MAX_PLOTS / series.length) : MAX_UNPLOTTED_PANELS;
    if (panels.length < maxPanelCount) panels.push({ id, sequenceCount: 1, bins: createBins(series.length) });
    else panels[maxPanelCount - 1].sequenceCount++;
    this.previousState = -1;
  }

  writePath(path: Path): void {
    const { panels } = this.figure;
    const panel = panels[panels.length - 1];
    const { bins } = panel;
    panel.index = this.indexSamples[panels.length - 1];
    for (let from = 0; from < path.length; ) {
      if (this.consumedStepCount === this.head.stepCount) {
        this.pendingByteCount -= getByteLength(this.head);
        this.head = this.head.next as PendingMarks;
        this.consumedStepCount = 0;
      }
      const [binOffset, stepCount] = reserveSteps(
        bins,
        Math.min(path.length - from, this.head.stepCount - this.consumedStepCount),
      );
      this.addSteps(bins, binOffset, path, from, stepCount);
      from += stepCount;
      this.consumedStepCount += stepCount;
    }
  }

  endSequence(): void {}

  /** Adds steps that share a bin and a chunk, one segment at a time. */
  private addSteps(
    { counts, ranges }: Bins,
    binOffset: number,
    path: Path,
    from: number,
    stepCount: number,
  ): void {
    const { values, missing } = this.head;
    const chunkOffset = this.consumedStepCount - from;
    for (let start = from, end = from, stop = from + stepCount; start < stop; start = end) {
      const state = path[start];
      while (end < stop && path[end] === state) end++;
      const track = this.trackByState[state] < 0 ? this.assignTrack(state) : this.trackByState[state];
      if (state !== this.previousState && track < OVERFLOW_TRACK) this.figure.states[track].segmentCount++;
      this.previousState = state;
      const index = binOffset + track;
      counts[index] += end - start;
      for (let series = 0; values && series < ranges.length; series++) {
        const { minima, maxima } = ranges[series];
        for (let step = start + chunkOffset; step < end + chunkOffset; step++) {
          const value = values[step * ranges.length + series];
          if (value < minima[index]) minima[index] = value;
          if (value > maxima[index]) maxima[index] = value;
        }
      }
    }
    for (let step = 0; missing && step < stepCount; step++)
      counts[binOffset + MISSING_TRACK] += missing[this.consumedStepCount + step];
  }

  private assignTrack(state: number): number {
    const { states } = this.figure;
    this.trackByState[state] = states.length;
    if (states.length < OVERFLOW_TRACK) {
      const parameters = describeEmission(this.spec, this.labels, state).slice(0, MAX_SERIES);
      states.push({ label: String(this.labels.states[state]), parameters, segmentCount: 0 });
    }
    return this.trackByState[state];
  }

  private setColumnNames(names?: readonly string[]): void {
    this.figure.columnNames = listValueNames(this.schema, names).slice(0, MAX_SERIES);
    this.figure.series = listSeriesNames(this.schema, names);
  }
}

function getByteLength({ values, missing }: Marks): number {
  return (values?.byteLength ?? 0) + (missing?.byteLength ?? 0);
}
