import { isNumericArray, type Path } from '../core/arrays.js';
import { createOptionError } from '../core/errors.js';
import { checkLimit, MAX_SEGMENTS } from '../core/limits.js';
import type { Label } from '../core/spec.js';

/** After this many steps, a segment is scanned 16 bytes at a time. */
const MIN_BULK_SCAN_STEPS = 64;

/** A run of one state over the zero-based steps from `start` up to, but not including, `end`. */
export interface Segment<State extends Label = Label> {
  state: State;
  start: number;
  end: number;
}

/** Converts the chunks of a path to segments, and joins segments that span chunks. */
export class Segmenter<State extends Label = Label> {
  readonly #states: readonly State[];
  /** The state and first position of the open segment. */
  #state = -1;
  #start = 0;
  #position = 0;

  /** @param states The labels that the path's indices refer to. */
  constructor(states: readonly State[]) {
    this.#states = states;
  }

  /**
   * Processes the next steps. If it throws, the segmenter is unchanged.
   * @param path A state index for each step.
   * @returns The segments that this chunk completes.
   * @throws {LimitError} If they are more than one call may return.
   */
  push(path: Path): Segment<State>[] {
    const bytes =
      path.length > MIN_BULK_SCAN_STEPS && isNumericArray(path)
        ? new DataView(path.buffer, path.byteOffset, path.byteLength)
        : undefined;
    const firstChange = findSegmentEnd(path, bytes, 0, this.#state);
    if (path.length > MAX_SEGMENTS) {
      let segmentCount = 0;
      for (let step = firstChange; step < path.length; step = findSegmentEnd(path, bytes, step, path[step]))
        segmentCount++;
      checkLimit('segments: segmentCount', segmentCount, MAX_SEGMENTS, {
        hint: 'Use a Segmenter on chunks of the path.',
      });
    }
    const segments: Segment<State>[] = [];
    let state = this.#state;
    let start = this.#start;
    for (let step = firstChange; step < path.length; step = findSegmentEnd(path, bytes, step, state)) {
      const end = this.#position + step;
      if (end > start) segments.push({ state: this.#states[state], start, end });
      start = end;
      state = path[step];
      if (this.#states[state] === undefined) throw createOptionError(`path[${step}]`, 'a state index', state);
    }
    this.#state = state;
    this.#start = start;
    this.#position += path.length;
    return segments;
  }

  /** Closes the open segment. Returns it, or nothing if there is none. */
  end(): Segment<State>[] {
    const start = this.#start;
    const end = this.#position;
    this.#start = end;
    return end > start ? [{ state: this.#states[this.#state], start, end }] : [];
  }
}

/** The first step at or after `start` that is not in `state`. `bytes` is a view of `path`. */
function findSegmentEnd(path: Path, bytes: DataView | undefined, start: number, state: number): number {
  let step = start;
  const bulkStart = bytes ? Math.min(start + MIN_BULK_SCAN_STEPS, path.length) : path.length;
  while (step < bulkStart && path[step] === state) step++;
  if (step < bulkStart || !bytes || step === path.length) return step;
  step = skipRepeatedWords(bytes, step * path.BYTES_PER_ELEMENT) / path.BYTES_PER_ELEMENT;
  while (step < path.length && path[step] === state) step++;
  return step;
}

/** The byte offset at which the four bytes before `start` stop repeating, rounded down by less than 16. */
function skipRepeatedWords(bytes: DataView, start: number): number {
  const word = bytes.getInt32(start - 4, true);
  let offset = start;
  for (const maxOffset = bytes.byteLength - 16; offset <= maxOffset; offset += 16) {
    const differingBits = (bytes.getInt32(offset, true) ^ word) | (bytes.getInt32(offset + 4, true) ^ word);
    if (
      differingBits |
      (bytes.getInt32(offset + 8, true) ^ word) |
      (bytes.getInt32(offset + 12, true) ^ word)
    )
      break;
  }
  return offset;
}
