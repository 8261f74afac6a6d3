import type { Segment } from '../../../api/segments.js';
import type { Label } from '../../../core/spec.js';
import type { Chunk } from '../chunk.js';

/** `id` and `state` must already be escaped with `formatField`. `confidence` is a probability. */
export function formatBedLine(
  id: string,
  { state, start, end }: Segment<string>,
  confidence?: number,
): string {
  // BED's fifth column is an integer from 0 to 1,000.
  return `${id}\t${start}\t${end}\t${state}${confidence === undefined ? '' : `\t${Math.round(1000 * confidence)}`}\n`;
}

/** Joins a bedGraph's rows into segments in its own coordinates, and ends one wherever the rows leave a gap. */
export class IntervalSegmenter<State extends Label> {
  #openSegment: Segment<State> | undefined;
  #firstStep = 0;
  #step = 0;

  /** @param emitSegment Also receives the half-open range of steps that the segment covers. */
  constructor(
    private readonly emitSegment: (segment: Segment<State>, firstStep: number, endStep: number) => void,
  ) {}

  addInterval(state: State, start: number, endSequence: number): void {
    if (this.#openSegment?.state !== state || this.#openSegment.end !== start) this.#closeSegment();
    this.#openSegment ??= { state, start, end: endSequence };
    this.#openSegment.end = endSequence;
    this.#step++;
  }

  /** Ends a sequence. Another may follow. */
  endSequence(): void {
    this.#closeSegment();
    this.#firstStep = this.#step = 0;
  }

  #closeSegment(): void {
    if (this.#openSegment) this.emitSegment(this.#openSegment, this.#firstStep, this.#step);
    this.#openSegment = undefined;
    this.#firstStep = this.#step;
  }
}

/** Whether a table's columns 2 and 3 are coordinates. Its BED output counts rows, which could be mistaken for them. */
export function hasIntervalColumns({ table, rows, stepCount }: Chunk): boolean {
  if (!table || !rows || Math.min(...table.columns) < 3 || !/start/i.test(table.header?.[1] ?? 'start'))
    return false;
  const intervals = Array.from({ length: stepCount }, (_, step) => [
    rows.getCell(step, 1),
    rows.getCell(step, 2),
  ]);
  return (
    stepCount > 0 &&
    intervals.every(([start, end]) => /^\d+$/.test(start + end) && Number(start) < Number(end))
  );
}
