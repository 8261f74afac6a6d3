import { type Label, type Path, type Segment, Segmenter } from '../../index.js';
import type { FileChunk, ReadOptions } from '../../io/formats/chunk.js';
import { formatBedLine } from '../../io/formats/writers/bed.js';
import { type CsvOptions, CsvWriter } from '../../io/formats/writers/csv-writer.js';
import { formatField, formatJsonLabel } from '../../io/formats/writers/escape.js';
import {
  computeSegmentConfidence,
  formatConfidence,
  formatProbabilityRow,
} from '../../io/formats/writers/probability.js';
import { createIntervalWriter, rejectIntervalTable } from './bed-writer.js';
import type { Destination } from './destination.js';

export const OUTPUT_FORMATS = ['states', 'segments', 'bed', 'json', 'csv', 'svg'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface SequenceSummary {
  logProbability?: number;
  /** Replaces `logProbability` with `--filter`. */
  logLikelihood?: number;
  /** The number of decisions that `--max-lag` forced. */
  forced?: number;
  /** An error ended the sequence. */
  incomplete?: true;
}

/** Writes one sequence after another, each as its states become final. */
export interface Writer {
  /** `confidence` has the posterior probability of each step's state, with `--confidence`. */
  beginSequence(id: string, confidence?: Float64Array): void;
  /** Receives each chunk as it is read, which may be several sequences ahead of `writePath`. */
  addChunk?(chunk: FileChunk): void;
  /** `probabilities` is steps × states, with `--filter` or `--probabilities`. */
  writePath(path: Path, probabilities?: Float64Array): void;
  endSequence(stepCount: number, summary: SequenceSummary): void;
  /** Follows the last sequence. */
  finishOutput?(): void;
}

interface WriterOptions extends CsvOptions, Pick<ReadOptions, 'format'> {
  output: Exclude<OutputFormat, 'svg'>;
}

export function createWriter(
  states: readonly Label[],
  destination: Destination,
  options: WriterOptions,
): Writer {
  switch (options.output) {
    case 'csv':
      return new CsvWriter(states, destination, options);
    case 'json':
      return createJsonWriter(states.map(formatJsonLabel), destination);
    case 'states':
      return createStateWriter(states.map(formatField), destination);
    case 'segments':
      return createRangeWriter(states.map(formatField), destination);
    case 'bed':
      return (options.format === 'bedgraph' ? createIntervalWriter : createBedWriter)(
        states.map(formatField),
        destination,
      );
  }
}

/** Returns a `beginSequence` that writes a blank line before each sequence but the first. */
function createSeparatorWriter(destination: Destination): () => void {
  let separator = '';
  return () => {
    destination.write(separator);
    separator = '\n';
  };
}

function createStateWriter(labels: string[], destination: Destination): Writer {
  const lines = labels.map((label) => `${label}\n`);
  const writeSeparator = createSeparatorWriter(destination);
  let confidence: Float64Array | undefined;
  let position = 0;
  return {
    beginSequence(_id, stepConfidences) {
      confidence = stepConfidences;
      position = 0;
      writeSeparator();
    },
    writePath(path, probabilities) {
      if (probabilities) {
        for (const [step, state] of path.entries())
          destination.write(
            `${labels[state]}\t${formatProbabilityRow(probabilities, step, labels.length).join('\t')}\n`,
          );
      } else if (confidence) {
        for (const state of path)
          destination.write(`${labels[state]}\t${formatConfidence(confidence[position++])}\n`);
      } else {
        const segmenter = new Segmenter(lines);
        for (const { state, start, end } of [...segmenter.push(path), ...segmenter.end()])
          destination.write(state.repeat(end - start));
      }
    },
    endSequence() {},
  };
}

function createRangeWriter(labels: string[], destination: Destination): Writer {
  return createSegmentWriter(labels, {
    writeHeader: createSeparatorWriter(destination),
    writeSegment: ({ state, start, end }, confidence) =>
      destination.write(
        `${state}\t${start}\t${end}${confidence === undefined ? '' : `\t${formatConfidence(confidence)}`}\n`,
      ),
  });
}

function createBedWriter(labels: string[], destination: Destination): Writer {
  let escapedId = '';
  const writer = createSegmentWriter(labels, {
    writeHeader(id) {
      escapedId = formatField(id);
    },
    writeSegment: (segment, confidence) => destination.write(formatBedLine(escapedId, segment, confidence)),
  });
  return { ...writer, addChunk: rejectIntervalTable };
}

function createJsonWriter(labels: string[], destination: Destination): Writer {
  return createSegmentWriter(labels, {
    writeHeader: (id) => destination.write(`{"id":${formatJsonLabel(id)},"segments":[`),
    writeSegment: ({ state, start, end }, confidence) =>
      destination.write(
        `${start > 0 ? ',' : ''}{"state":${state},"start":${start},"end":${end}${confidence === undefined ? '' : `,"confidence":${formatConfidence(confidence)}`}}`,
      ),
    writeFooter: (stepCount, summary) =>
      destination.write(`],"length":${stepCount},${JSON.stringify(summary).slice(1)}\n`),
  });
}

interface SegmentFormat {
  writeHeader(id: string): void;
  /** `confidence` is the mean over the segment's steps. */
  writeSegment(segment: Segment<string>, confidence?: number): void;
  writeFooter?(stepCount: number, summary: SequenceSummary): void;
}

function createSegmentWriter(labels: string[], format: SegmentFormat): Writer {
  let segmenter = new Segmenter(labels);
  let confidence: Float64Array | undefined;
  function writeSegments(segments: Segment<string>[]): void {
    for (const segment of segments)
      format.writeSegment(
        segment,
        confidence && computeSegmentConfidence(confidence, segment.start, segment.end),
      );
  }
  return {
    beginSequence(id, stepConfidences) {
      segmenter = new Segmenter(labels);
      confidence = stepConfidences;
      format.writeHeader(id);
    },
    writePath: (path) => writeSegments(segmenter.push(path)),
    endSequence(stepCount, summary) {
      writeSegments(segmenter.end());
      format.writeFooter?.(stepCount, summary);
    },
  };
}
