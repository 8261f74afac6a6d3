import type { FileChunk } from '../../io/formats/chunk.js';
import { formatBedLine, hasIntervalColumns, IntervalSegmenter } from '../../io/formats/writers/bed.js';
import { formatField } from '../../io/formats/writers/escape.js';
import { PendingRowQueue } from '../../io/formats/writers/pending-rows.js';
import { computeSegmentConfidence } from '../../io/formats/writers/probability.js';
import { UserError } from '../errors.js';
import type { Destination } from './destination.js';
import type { Writer } from './writers.js';

/** Writes segments in a bedGraph's own coordinates. */
export function createIntervalWriter(labels: string[], destination: Destination): Writer {
  const pendingIntervals = new PendingRowQueue<[number, number]>();
  let id = '';
  let confidence: Float64Array | undefined;
  const segmenter = new IntervalSegmenter<string>((segment, firstStep, endStep) =>
    destination.write(
      formatBedLine(id, segment, confidence && computeSegmentConfidence(confidence, firstStep, endStep)),
    ),
  );
  return {
    addChunk(chunk) {
      const intervals = chunk.intervals as Float64Array;
      pendingIntervals.enqueueChunk(chunk, 0, (step) => [intervals[2 * step], intervals[2 * step + 1]]);
    },
    beginSequence(sequenceId, stepConfidences) {
      id = formatField(sequenceId);
      confidence = stepConfidences;
    },
    writePath(path) {
      for (const state of path) {
        const [start, end] = pendingIntervals.dequeueRow();
        segmenter.addInterval(labels[state], start, end);
      }
    },
    endSequence: () => segmenter.endSequence(),
  };
}

export function rejectIntervalTable(chunk: FileChunk): void {
  if (hasIntervalColumns(chunk))
    throw new UserError(
      `${chunk.file}: its rows seem to have coordinates, but BED would number them. Add --format bedgraph, or use --output segments.`,
    );
}
