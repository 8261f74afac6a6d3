// Decodes one sequence into what the chart and the segment table of either page show.

import { type Hmm, type HmmSpec, type Observations, type Path, Segmenter } from 'viterbi-hmm';
import {
  type Chunk,
  computeSegmentConfidence,
  computeStepConfidences,
  extractMarks,
  getIndexLabel,
  getIndexName,
  type InputSchema,
  joinSequence,
  KnownSymbols,
  listColumnNames,
  listNumericValues,
  listSeriesNames,
} from 'viterbi-hmm/io';

/** Sorted, zero-based, half-open ranges of steps. Parallel arrays are much faster to post than objects. */
export interface Intervals {
  start: number[];
  end: number[];
}

export interface Segments extends Intervals {
  state: number[];
  /** The mean posterior of the state. */
  confidence: number[];
}

export interface Series {
  name: string;
  /** One value per step. NaN is missing. */
  values: Float64Array;
}

export interface LabelColumn {
  name: string;
  /** One per step. */
  labels: string[];
}

export interface Tracks {
  stepCount: number;
  segments: Segments;
  /** Missing observations, such as runs of N. */
  missingIntervals: Intervals;
  /** The posterior of each step's state, scaled to 0–255. */
  confidence: Uint8ClampedArray;
  /** The numeric values that are plotted. */
  series: Series[];
  /** A table's observed columns of symbols or categories, which have no plot. */
  categories: LabelColumn[];
  /** A table's time or index column. */
  index?: LabelColumn;
}

export interface DecodedSequence {
  tracks: Tracks;
  observations: Observations;
  path: Path;
  logProbability: number;
  /** The posterior of each step's state. */
  confidence: Float64Array;
}

export type SegmentRow = Record<keyof Segments, number>;

export function decodeSequence(
  spec: HmmSpec,
  hmm: Hmm,
  schema: InputSchema,
  chunks: Chunk[],
): DecodedSequence {
  const observations = joinSequence(chunks);
  const { path, logProbability } = hmm.decode(observations);
  const confidence = computeStepConfidences(hmm, observations, path);
  const stepCount = path.length;
  const quantizedConfidence = new Uint8ClampedArray(stepCount);
  for (let step = 0; step < stepCount; step++) quantizedConfidence[step] = 255 * confidence[step];
  const tracks = {
    stepCount,
    segments: computeSegments(path, hmm.states.length, confidence),
    confidence: quantizedConfidence,
    ...collectMarks(chunks, stepCount, spec, schema),
    ...collectLabelColumns(chunks, schema),
  };
  return { tracks, observations, path, logProbability, confidence };
}

export function transposeSegmentRows(rows: SegmentRow[]): Segments {
  const getColumn = (name: keyof SegmentRow): number[] => rows.map((row) => row[name]);
  return {
    state: getColumn('state'),
    start: getColumn('start'),
    end: getColumn('end'),
    confidence: getColumn('confidence'),
  };
}

function computeSegments(path: Path, stateCount: number, confidence: Float64Array): Segments {
  const segmenter = new Segmenter(Array.from({ length: stateCount }, (_, state) => state));
  return transposeSegmentRows(
    [...segmenter.push(path), ...segmenter.end()].map(({ state, start, end }) => ({
      state,
      start,
      end,
      confidence: computeSegmentConfidence(confidence, start, end),
    })),
  );
}

/** The values that a figure plots, and the steps that it marks as missing. */
function collectMarks(
  chunks: Chunk[],
  stepCount: number,
  spec: HmmSpec,
  schema: InputSchema,
): Pick<Tracks, 'series' | 'missingIntervals'> {
  const knownSymbols = spec.unknown === 'missing' ? new KnownSymbols(schema.symbols) : undefined;
  const [{ table }] = chunks;
  const series = listSeriesNames(schema, table ? listColumnNames(table) : schema.columnNames).map((name) => ({
    name,
    values: new Float64Array(stepCount),
  }));
  const missingIntervals: Intervals = { start: [], end: [] };
  let chunkStart = 0;
  for (const chunk of chunks) {
    const { values = [], missing = new Uint8Array(0) } = extractMarks(chunk, schema, knownSymbols);
    for (let index = 0; index < values.length; index++)
      series[index % series.length].values[chunkStart + Math.floor(index / series.length)] = values[index];
    for (let step = missing.indexOf(1); step >= 0; step = missing.indexOf(1, step + 1)) {
      if (missingIntervals.end.at(-1) !== chunkStart + step) missingIntervals.start.push(chunkStart + step);
      missingIntervals.end[missingIntervals.start.length - 1] = chunkStart + step + 1;
    }
    chunkStart += chunk.stepCount;
  }
  return { series, missingIntervals };
}

function collectLabelColumns(chunks: Chunk[], schema: InputSchema): Pick<Tracks, 'categories' | 'index'> {
  const [{ table }] = chunks;
  if (!table) return { categories: [] };
  const collectLabels = (name: string, getLabel: (chunk: Chunk, step: number) => string): LabelColumn => {
    const labels: string[] = [];
    for (const chunk of chunks)
      for (let step = 0; step < chunk.stepCount; step++) labels.push(getLabel(chunk, step));
    return { name, labels };
  };
  const numericValues = listNumericValues(schema);
  const categories = listColumnNames(table).flatMap((name, index) =>
    schema.kind === 'scores' || numericValues.includes(index)
      ? []
      : collectLabels(name, ({ rows }, step) => rows?.getCell(step, table.columns[index]) ?? ''),
  );
  const indexName = getIndexName(chunks[0]);
  return { categories, index: indexName === undefined ? undefined : collectLabels(indexName, getIndexLabel) };
}
