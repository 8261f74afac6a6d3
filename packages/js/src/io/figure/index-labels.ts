// Samples a table's time or index column in fixed memory, for the labels of the x axis.

import type { Chunk } from '../formats/chunk.js';
import { MAX_INDEX_LABEL_LENGTH } from './limits.js';

/** An axis has at most ten intervals, each 1, 2 or 5 times a power of ten, so every tick is a sampled step. */
const MAX_SAMPLE_COUNT = 100;

export interface IndexSample {
  name: string;
  stepCount: number;
  /** A power of ten. `labels[i]` is the label of the zero-based step `i * stride`. */
  stride: number;
  labels: string[];
  lastLabel: string;
}

/** The name of the chunk's time or index column, or `undefined` if it has none. */
export function getIndexName({ table }: Chunk): string | undefined {
  if (table?.indexColumn === undefined) return undefined;
  return (
    table.header?.[table.indexColumn].trim() || (table.header ? 'index' : `column ${table.indexColumn + 1}`)
  );
}

/** The cell in the time or index column of the chunk's zero-based `step`. */
export function getIndexLabel({ table, rows }: Chunk, step: number): string {
  const label = table?.indexColumn === undefined ? '' : (rows?.getCell(step, table.indexColumn).trim() ?? '');
  return label.length > MAX_INDEX_LABEL_LENGTH
    ? `${label.slice(0, MAX_INDEX_LABEL_LENGTH).toWellFormed()}…`
    : label;
}

export function createIndexSample(name: string): IndexSample {
  return { name, stepCount: 0, stride: 1, labels: [], lastLabel: '' };
}

/** Appends the steps of a chunk that is not empty. */
export function sampleIndexLabels(sample: IndexSample, chunk: Chunk): void {
  const firstStep = sample.stepCount;
  sample.stepCount += chunk.stepCount;
  while (sample.stepCount > MAX_SAMPLE_COUNT * sample.stride) {
    sample.labels = sample.labels.filter((_, index) => index % 10 === 0);
    sample.stride *= 10;
  }
  for (let step = sample.labels.length * sample.stride; step < sample.stepCount; step += sample.stride)
    sample.labels.push(getIndexLabel(chunk, step - firstStep));
  sample.lastLabel = getIndexLabel(chunk, chunk.stepCount - 1);
}

/** The label of a zero-based step, or `undefined` if it was not sampled. */
export function getSampledLabel(sample: IndexSample, step: number): string | undefined {
  return step === sample.stepCount - 1 ? sample.lastLabel : sample.labels[step / sample.stride];
}
