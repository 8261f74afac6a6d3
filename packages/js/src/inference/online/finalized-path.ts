import { createPath, type Path } from '../../core/arrays.js';

/** A longer buffer is freed after each push. */
const MAX_RETAINED_STEPS = 1 << 21;

/** Collects the states that one push finalizes. */
export class FinalizedPathBuffer {
  path: Path;
  length = 0;

  constructor(private readonly stateCount: number) {
    this.path = createPath(stateCount, 0);
  }

  /** Extends `length` by `stepCount`. Returns the offset of the new steps in `path`, which may be reallocated. */
  reserveSteps(stepCount: number): number {
    const offset = this.length;
    this.length += stepCount;
    if (this.length > this.path.length) {
      const grownPath = createPath(this.stateCount, Math.max(this.length, 2 * offset));
      grownPath.set(this.path.subarray(0, offset));
      this.path = grownPath;
    }
    return offset;
  }

  copyPath(): Path {
    const { path, length } = this;
    // For a few steps, a loop is faster than the runtime call that `slice` makes.
    const copy = length > 16 ? path.slice(0, length) : createPath(this.stateCount, length);
    for (let step = 0; length <= 16 && step < length; step++) copy[step] = path[step];
    if (path.length > MAX_RETAINED_STEPS) this.path = createPath(this.stateCount, 0);
    return copy;
  }
}
