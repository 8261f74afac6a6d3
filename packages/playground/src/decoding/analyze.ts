import type { Hmm, Observations, Path } from 'viterbi-hmm';
import {
  type Chunk,
  computeSegmentConfidence,
  createModelSchema,
  getValues,
  hasIntervalColumns,
  IntervalSegmenter,
  type ModelTable,
} from 'viterbi-hmm/io';
import { createLimitError, MAX_POSTERIOR_ELEMENTS } from '../limits.js';
import type { Model } from '../model/validate.js';
import {
  decodeSequence,
  type SegmentRow,
  type Segments,
  type Tracks,
  transposeSegmentRows,
} from '../tracks.js';
import type { Sequence } from './read.js';

const MAX_TRELLIS_STEPS = 40;
const MAX_LABEL_VALUES = 6;

export interface Trellis {
  observationLabels: string[];
  logScores: number[][];
  /** stateCount × stateCount, by source state. */
  transitions: ModelTable;
  path: number[];
}

/** Everything that the page shows for one record. */
export interface Analysis extends Tracks, Pick<Sequence, 'name' | 'isNamed'> {
  logProbability: number;
  /** The segments for BED, in a bedGraph's own coordinates. Absent if row numbers could be mistaken for coordinates. */
  bed?: Segments;
  /** Present only for a short record and a small model. */
  trellis?: Trellis;
}

export function analyzeSequence(model: Model, { name, isNamed, chunks }: Sequence): Analysis {
  const { spec, hmm, tables } = model;
  const stepCount = chunks.reduce((total, chunk) => total + chunk.stepCount, 0);
  const stateCount = hmm.states.length;
  if (stepCount * stateCount > MAX_POSTERIOR_ELEMENTS)
    throw createLimitError(
      `${Math.floor(MAX_POSTERIOR_ELEMENTS / stateCount).toLocaleString('en-US')} steps of this model`,
    );
  const { tracks, observations, path, logProbability, confidence } = decodeSequence(
    spec,
    hmm,
    createModelSchema(spec, hmm),
    chunks,
  );
  const transitions = stepCount <= MAX_TRELLIS_STEPS ? tables?.transition : undefined;
  return {
    ...tracks,
    name,
    isNamed,
    logProbability,
    bed: chunks[0].intervals
      ? computeIntervalSegments(chunks, path, confidence)
      : chunks.some(hasIntervalColumns)
        ? undefined
        : tracks.segments,
    trellis: transitions && { ...computeTrellis(hmm, observations, chunks, path), transitions },
  };
}

function computeIntervalSegments(chunks: Chunk[], path: Path, confidence: Float64Array): Segments {
  const rows: SegmentRow[] = [];
  const segmenter = new IntervalSegmenter<number>((segment, firstStep, endStep) =>
    rows.push({ ...segment, confidence: computeSegmentConfidence(confidence, firstStep, endStep) }),
  );
  let step = 0;
  for (const { intervals = [] } of chunks)
    for (let index = 0; index < intervals.length; index += 2)
      segmenter.addInterval(path[step++], intervals[index], intervals[index + 1]);
  segmenter.endSequence();
  return transposeSegmentRows(rows);
}

function computeTrellis(
  hmm: Hmm,
  observations: Observations,
  chunks: Chunk[],
  path: Path,
): Omit<Trellis, 'transitions'> {
  const values = chunks.flatMap((chunk) => Array.from(getValues(chunk))).flat();
  const texts = values.map((value) => (value === null || Number.isNaN(value) ? 'NA' : String(value)));
  const width = texts.length / path.length;
  return {
    observationLabels: Array.from(path, (_, step) =>
      width > MAX_LABEL_VALUES ? `${width} values` : texts.slice(step * width, (step + 1) * width).join(', '),
    ),
    logScores: hmm.trellis(observations),
    path: [...path],
  };
}
