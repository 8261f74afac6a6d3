import { createPath, type Path } from '../../core/arrays.js';
import { LimitError } from '../../core/errors.js';

const MIN_ROW_CAPACITY = 32;
/** A segment with fewer steps × states is stored as single-step rows, which are smaller than its objects. */
const MIN_SEGMENT_ELEMENTS = 4096;
/** With fewer pending steps, segments are kept: they take little memory, and `maxLag` would soon join the rows again. */
const MIN_COMPACTED_STEPS = 1024;

/** A multi-step backpointer: for each survivor at its last step, the `stepCount` states at `paths[offsets[state]]`. */
export interface TracebackSegment {
  stepCount: number;
  offsets: Int32Array;
  paths: Path;
}

/**
 * A stream's pending steps, in rows, oldest first. A row covers one step or one segment, and maps a state at its last
 * step to the state before the row. Only the entries of survivors are defined.
 */
export class PathRows {
  /** The number of pending steps. */
  length = 0;
  /** Rows are numbered from the stream's start. `rows` begins with `baseRow`; `firstRow` up to `endRow` are pending. */
  protected rows: Path;
  private baseRow = 0;
  protected firstRow = 0;
  protected endRow = 0;
  /** The number of steps of the first row that have been finalized. */
  protected skippedStepCount = 0;
  private readonly segments = new Map<number, TracebackSegment>();
  readonly maxStepCount: number;
  /** What `rollBackChanges` restores. Until the next commit, rows are only appended, or copied to a new array. */
  private readonly committed: {
    rows: Path;
    baseRow: number;
    firstRow: number;
    endRow: number;
    skippedStepCount: number;
    length: number;
  };

  /** @param memoryLimit In bytes. */
  constructor(
    protected readonly stateCount: number,
    private readonly memoryLimit: number,
  ) {
    this.rows = createPath(stateCount, 0);
    this.maxStepCount = Math.floor(memoryLimit / (stateCount * this.rows.BYTES_PER_ELEMENT));
    this.committed = { rows: this.rows, baseRow: 0, firstRow: 0, endRow: 0, skippedStepCount: 0, length: 0 };
  }

  commitChanges(): void {
    const { stateCount, firstRow, endRow, committed } = this;
    if (this.segments.size > 0 && firstRow > committed.firstRow) this.deleteSegments(0, firstRow);
    // Moving a few rows to the start avoids allocating an array every few pushes.
    if (
      firstRow - this.baseRow > endRow - firstRow &&
      2 * (endRow - this.baseRow) * stateCount > this.rows.length
    ) {
      this.rows.copyWithin(0, this.getRowOffset(firstRow), this.getRowOffset(endRow));
      this.baseRow = firstRow;
    }
    committed.rows = this.rows;
    committed.baseRow = this.baseRow;
    committed.firstRow = firstRow;
    committed.endRow = endRow;
    committed.skippedStepCount = this.skippedStepCount;
    committed.length = this.length;
  }

  rollBackChanges(): void {
    Object.assign(this, this.committed);
    this.deleteSegments(this.endRow, Infinity);
  }

  /** Throws if `stepCount` steps, at one backpointer per state, exceed `memoryLimit`. */
  checkCapacity(stepCount = this.length): void {
    if (stepCount <= this.maxStepCount) return;
    throw new LimitError(
      `the stream's paths have not merged for ${stepCount} steps, which exceeds its memory limit of ${this.memoryLimit} bytes`,
      {
        size: stepCount,
        limit: this.maxStepCount,
        remedy: { option: 'maxLag', action: 'set', condition: 'To bound the delay' },
      },
    );
  }

  /** Appends the row of `source` at `sourceOffset`. */
  appendRow(source: Path, sourceOffset: number, segment?: TracebackSegment): void {
    const { stateCount } = this;
    this.reserveRows(1);
    const { rows } = this;
    const rowOffset = this.getRowOffset(this.endRow);
    if (stateCount > 64) rows.set(source.subarray(sourceOffset, sourceOffset + stateCount), rowOffset);
    else
      for (let state = 0; state < stateCount; state++) rows[rowOffset + state] = source[sourceOffset + state];
    if (segment) this.segments.set(this.endRow, segment);
    this.endRow++;
    this.length += segment?.stepCount ?? 1;
  }

  /** Like `appendRow`, but when many steps are pending, it expands a small segment to single-step rows. */
  appendRowCompactly(source: Path, sourceOffset: number, segment?: TracebackSegment): void {
    const { stateCount } = this;
    if (
      !segment ||
      segment.stepCount * stateCount >= MIN_SEGMENT_ELEMENTS ||
      this.length < MIN_COMPACTED_STEPS
    ) {
      this.appendRow(source, sourceOffset, segment);
      return;
    }
    const { stepCount, paths } = segment;
    this.reserveRows(stepCount);
    const { rows } = this;
    for (let pathOffset = 0; pathOffset < paths.length; pathOffset += stepCount) {
      let predecessor = source[sourceOffset + paths[pathOffset + stepCount - 1]];
      for (
        let step = 0, rowOffset = this.getRowOffset(this.endRow);
        step < stepCount;
        step++, rowOffset += stateCount
      ) {
        rows[rowOffset + paths[pathOffset + step]] = predecessor;
        predecessor = paths[pathOffset + step];
      }
    }
    this.endRow += stepCount;
    this.length += stepCount;
  }

  /** Writes all pending steps of the path that is in `lastState` at the newest step. */
  tracePath(lastState: number, path: Path, offset = 0): void {
    this.tracePrefix(lastState, this.endRow - 1, this.length, this.length, path, offset);
  }

  /**
   * Writes the first `prefixLength` steps of the path that is in `lastState` at the end of `lastRow`.
   * @param stepCount The number of pending steps up to the end of `lastRow`.
   */
  protected tracePrefix(
    lastState: number,
    lastRow: number,
    stepCount: number,
    prefixLength: number,
    path: Path,
    offset: number,
  ): void {
    for (
      let row = lastRow, end = stepCount, state = lastState;
      end > 0;
      state = this.rows[this.getRowOffset(row--) + state]
    ) {
      const segment = this.getSegment(row);
      if (!segment) {
        path[offset + --end] = state;
        continue;
      }
      const start = Math.max(end - segment.stepCount, 0);
      const origin = segment.offsets[state] + segment.stepCount - end;
      path.set(segment.paths.subarray(origin + start, origin + Math.min(end, prefixLength)), offset + start);
      end = start;
    }
  }

  /** Frees the earlier segments immediately, except those that a rollback could restore. */
  protected setFirstRow(firstRow: number): void {
    for (
      let row = Math.max(this.firstRow, this.committed.endRow);
      this.segments.size > 0 && row < firstRow;
      row++
    )
      this.segments.delete(row);
    this.firstRow = firstRow;
  }

  protected getSegment(row: number): TracebackSegment | undefined {
    return this.segments.size > 0 ? this.segments.get(row) : undefined;
  }

  protected getRowStepCount(row: number): number {
    return (this.getSegment(row)?.stepCount ?? 1) - (row === this.firstRow ? this.skippedStepCount : 0);
  }

  protected getRowOffset(row: number): number {
    return (row - this.baseRow) * this.stateCount;
  }

  private deleteSegments(startRow: number, endRow: number): void {
    for (const row of this.segments.keys()) if (row >= startRow && row < endRow) this.segments.delete(row);
  }

  private reserveRows(addedRowCount: number): void {
    if (this.getRowOffset(this.endRow + addedRowCount) <= this.rows.length) return;
    const { stateCount, rows } = this;
    const rowCount = this.endRow - this.firstRow + addedRowCount;
    const maxCapacity = Math.max(this.maxStepCount, rowCount + MIN_ROW_CAPACITY);
    const capacity = Math.min(Math.max(2 * rowCount, MIN_ROW_CAPACITY), maxCapacity);
    this.rows = createPath(stateCount, capacity * stateCount);
    this.rows.set(rows.subarray(this.getRowOffset(this.firstRow), this.getRowOffset(this.endRow)));
    this.baseRow = this.firstRow;
  }
}
