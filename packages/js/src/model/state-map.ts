// A model with durations has a chain of trellis states for each of its own states. The algorithms run on the trellis,
// and this file converts their results.

import { createPath, type Path, sumValues } from '../core/arrays.js';

export class StateMap {
  /** The number of the model's own states. */
  readonly stateCount: number;
  /** The model's state for each trellis state. */
  readonly owners: Int32Array;

  /**
   * @param offsets stateCount + 1 indices. State `j` has the trellis states from `offsets[j]` up to `offsets[j + 1]`.
   * The last of them is its exit state, the only one with edges to other chains.
   * @param hasDuplicateExits Whether a path into an exit state duplicates one into another state of the chain, and
   * differs only in asserting that the run ends at this step.
   */
  constructor(
    readonly offsets: Int32Array,
    readonly hasDuplicateExits: boolean,
  ) {
    this.stateCount = offsets.length - 1;
    this.owners = new Int32Array(offsets[this.stateCount]);
    for (let state = 0; state < this.stateCount; state++)
      this.owners.fill(state, offsets[state], offsets[state + 1]);
  }

  /** Writes the model's state for each of the first `stepCount` steps of `trellisPath` at `path[offset]`. */
  mapStates(trellisPath: Path, stepCount: number, path: Path, offset: number): void {
    const { owners } = this;
    for (let step = 0; step < stepCount; step++) path[offset + step] = owners[trellisPath[step]];
  }

  /**
   * The inverse of `mapStates`. If a run has a forbidden duration, the result has probability zero.
   * @param isComplete Whether the last run ends with the path. Otherwise it is right-censored.
   */
  expandPath(path: Int32Array, isComplete: boolean): Int32Array {
    let trellisState = 0;
    return path.map((state, step) => {
      const exitState = this.offsets[state + 1] - 1;
      trellisState = state === path[step - 1] ? Math.min(trellisState + 1, exitState) : this.offsets[state];
      const endsRun = step + 1 < path.length ? path[step + 1] !== state : isComplete;
      return endsRun ? exitState : trellisState;
    });
  }

  /** The maximum of each chain's `scores`. */
  findMaxScores(scores: Float64Array): Float64Array {
    const maxima = new Float64Array(this.stateCount).fill(-Infinity);
    this.owners.forEach((state, trellisState) => {
      maxima[state] = Math.max(maxima[state], scores[trellisState]);
    });
    return maxima;
  }

  /**
   * Sums each chain in `stepCount` rows of probabilities, and writes stepCount × stateCount values at `target[offset]`.
   * @param omittedCount The number of states at the end of each chain that are not summed.
   */
  sumRows(rows: Float64Array, stepCount: number, target: Float64Array, offset = 0, omittedCount = 0): void {
    const { offsets, owners, stateCount } = this;
    for (let rowOffset = 0; rowOffset < stepCount * owners.length; rowOffset += owners.length) {
      for (let state = 0; state < stateCount; state++)
        target[offset++] = sumValues(
          rows,
          rowOffset + offsets[state],
          rowOffset + offsets[state + 1] - omittedCount,
        );
    }
  }

  /**
   * `sumRows` for rows that are not conditioned on the end of the sequence, and so include duplicate paths. It omits
   * those, and normalizes each row of the result.
   * @returns The last row's sum before normalization.
   */
  sumFilteredRows(rows: Float64Array, stepCount: number, target: Float64Array, offset = 0): number {
    this.sumRows(rows, stepCount, target, offset, Number(this.hasDuplicateExits));
    let sum = 1;
    for (let step = 0; step < stepCount; step++) {
      const end = offset + this.stateCount;
      sum = sumValues(target, offset, end);
      while (offset < end) target[offset++] /= sum;
    }
    return sum;
  }
}

/** Converts a path through a model's trellis to the model's own states. */
export function toModelPath({ stateMap }: { stateMap?: StateMap }, trellisPath: Path): Path {
  if (!stateMap) return trellisPath;
  const path = createPath(stateMap.stateCount, trellisPath.length);
  stateMap.mapStates(trellisPath, path.length, path, 0);
  return path;
}
