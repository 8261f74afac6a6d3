import { createPath } from '../../core/arrays.js';
import type { FinalizedPathBuffer } from './finalized-path.js';
import { PathRows, type TracebackSegment } from './path-rows.js';
import type { Survivors } from './survivors.js';

/** With fewer rows, `joinRows` costs more than it saves. */
const MIN_JOINED_ROWS = 64;

/** A stream's pending steps, with the search for the step at which the survivors merge. */
export class Backpointers extends PathRows {
  /**
   * For each survivor at the end of the rows before `ancestorEndRow`, its ancestor at the first row's last step. This
   * detects a merge without traversing the rows, which keeps a stream's time linear. The second half is scratch space.
   */
  private readonly ancestors = createPath(this.stateCount, 2 * this.stateCount);
  private ancestorEndRow = 0;

  override rollBackChanges(): void {
    super.rollBackChanges();
    this.ancestorEndRow = 0;
  }

  /** Returns a function from each of the `survivors`, at the newest step, to its ancestor at the oldest step. */
  createAncestorLookup(survivors: Survivors): (state: number) => number {
    const { ancestors, skippedStepCount } = this;
    this.updateAncestors(survivors);
    const segment = this.getSegment(this.firstRow);
    return segment
      ? (state) => segment.paths[segment.offsets[ancestors[state]] + skippedStepCount]
      : (state) => ancestors[state];
  }

  /** Finalizes the steps that the paths of all `survivors`, at the newest step, share. It modifies `survivors`. */
  finalizeMergedSteps(survivors: Survivors, output: FinalizedPathBuffer): void {
    if (this.length === 0) return;
    const { ancestors, firstRow } = this;
    const { members } = survivors;
    this.updateAncestors(survivors);
    let hasCommonAncestor = true;
    for (let index = 1; hasCommonAncestor && index < survivors.size; index++)
      hasCommonAncestor = ancestors[members[index]] === ancestors[members[0]];
    if (!hasCommonAncestor && !this.getSegment(firstRow)) return;
    if (!hasCommonAncestor) survivors.followBackpointers(ancestors, 0);

    let row = hasCommonAncestor ? this.endRow - 1 : firstRow;
    let stepCount = hasCommonAncestor ? this.length : this.getRowStepCount(firstRow);
    for (; survivors.size > 1; survivors.followBackpointers(this.rows, this.getRowOffset(row--))) {
      const segment = this.getSegment(row);
      const sharedCount = segment
        ? countSharedSteps(segment, survivors, row === firstRow ? this.skippedStepCount : 0)
        : 0;
      stepCount -= this.getRowStepCount(row) - sharedCount;
      if (sharedCount > 0 || row === firstRow) break;
    }
    if (stepCount > 0) this.finalizePrefix(members[0], row, stepCount, output);
  }

  /** Finalizes every pending step, given the state at the newest. */
  finalizeAllSteps(lastState: number, output: FinalizedPathBuffer): void {
    if (this.length > 0) this.finalizePrefix(lastState, this.endRow - 1, this.length, output);
  }

  /** Replaces many rows with one segment, whose steps can then be finalized singly without a traversal. */
  joinRows({ members, size }: Survivors): void {
    if (this.endRow - this.firstRow < MIN_JOINED_ROWS || this.getSegment(this.firstRow)) return;
    const stepCount = this.length;
    const segment = {
      stepCount,
      offsets: new Int32Array(this.stateCount),
      paths: createPath(this.stateCount, size * stepCount),
    };
    for (let index = 0; index < size; index++) {
      segment.offsets[members[index]] = index * stepCount;
      this.tracePath(members[index], segment.paths, index * stepCount);
    }
    this.setFirstRow(this.endRow);
    this.length = this.skippedStepCount = this.ancestorEndRow = 0;
    this.appendRow(this.ancestors, 0, segment);
  }

  /** Visits each survivor of each step but the oldest, newest first. It modifies `survivors`. */
  forEachTransition(
    survivors: Survivors,
    visit: (step: number, state: number, predecessor: number) => void,
  ): void {
    const { members } = survivors;
    const { stateCount } = this;
    const predecessors = new Int32Array(stateCount);
    // For each survivor, a descendant at the row's last step, whose path it follows. The second half is scratch space.
    const descendants = new Int32Array(2 * stateCount);
    for (let row = this.endRow - 1, step = this.length - 1; step > 0; row--) {
      const segment = this.getSegment(row);
      for (let index = 0; index < survivors.size; index++) descendants[members[index]] = members[index];
      for (let rowStep = (segment?.stepCount ?? 1) - 1; rowStep >= 0 && step > 0; rowStep--, step--) {
        for (let index = 0; index < survivors.size; index++) {
          const state = members[index];
          predecessors[state] =
            segment && rowStep > 0
              ? segment.paths[segment.offsets[descendants[state]] + rowStep - 1]
              : this.rows[this.getRowOffset(row) + descendants[state]];
          descendants[stateCount + predecessors[state]] = descendants[state];
          visit(step, state, predecessors[state]);
        }
        survivors.followBackpointers(predecessors, 0);
        for (let index = 0; index < survivors.size; index++)
          descendants[members[index]] = descendants[stateCount + members[index]];
      }
    }
  }

  /** Finalizes the oldest `prefixLength` steps, which end in `row`, of the path that is in `state` at that row's last step. */
  private finalizePrefix(
    state: number,
    row: number,
    prefixLength: number,
    output: FinalizedPathBuffer,
  ): void {
    let stepCount = 0;
    for (let earlierRow = this.firstRow; earlierRow <= row; earlierRow++)
      stepCount += this.getRowStepCount(earlierRow);
    const offset = output.reserveSteps(prefixLength);
    this.tracePrefix(state, row, stepCount, prefixLength, output.path, offset);
    const remainingCount = stepCount - prefixLength;
    const firstRow = remainingCount === 0 ? row + 1 : row;
    this.skippedStepCount =
      remainingCount === 0 ? 0 : (this.getSegment(row) as TracebackSegment).stepCount - remainingCount;
    if (firstRow !== this.firstRow) this.ancestorEndRow = 0;
    this.setFirstRow(firstRow);
    this.length -= prefixLength;
  }

  private updateAncestors({ members, size }: Survivors): void {
    const { ancestors, rows, stateCount, endRow } = this;
    const isStale = this.ancestorEndRow <= this.firstRow;
    const minOffset = this.getRowOffset(isStale ? this.firstRow + 1 : this.ancestorEndRow);
    const maxOffset = this.getRowOffset(endRow - 1);
    for (let index = 0; index < size; index++) {
      let state = members[index];
      for (let offset = maxOffset; offset >= minOffset; offset -= stateCount) state = rows[offset + state];
      ancestors[stateCount + index] = isStale ? state : ancestors[state];
    }
    for (let index = 0; index < size; index++) ancestors[members[index]] = ancestors[stateCount + index];
    this.ancestorEndRow = endRow;
  }
}

/** The number of consecutive steps of a segment, from `start` on, that the paths of all survivors share. */
function countSharedSteps(
  { stepCount, offsets, paths }: TracebackSegment,
  { members, size }: Survivors,
  start: number,
): number {
  const firstOffset = offsets[members[0]];
  for (let step = start; step < stepCount; step++) {
    for (let index = 1; index < size; index++)
      if (paths[offsets[members[index]] + step] !== paths[firstOffset + step]) return step - start;
  }
  return stepCount - start;
}
