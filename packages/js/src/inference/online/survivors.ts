/** The distinct states that a set of paths occupy at one step, which can be traced back one row at a time. */
export class Survivors {
  /** The first `size` elements are the states. */
  readonly members: Int32Array;
  size = 0;
  /** 1 for each member, during `followBackpointers` only. */
  private readonly isMember: Uint8Array;

  constructor(stateCount: number) {
    this.members = new Int32Array(stateCount);
    this.isMember = new Uint8Array(stateCount);
  }

  setToReachableStates(scores: Float64Array): void {
    this.size = 0;
    for (let state = 0; state < scores.length; state++)
      if (scores[state] > -Infinity) this.members[this.size++] = state;
  }

  copyMembers({ members, size }: Survivors): void {
    for (let index = 0; index < size; index++) this.members[index] = members[index];
    this.size = size;
  }

  /** Replaces each member with its entry in the row of `backpointers` at `rowOffset`. */
  followBackpointers(backpointers: ArrayLike<number>, rowOffset: number): void {
    const { members, isMember } = this;
    let size = 0;
    for (let index = 0; index < this.size; index++) {
      const state = backpointers[rowOffset + members[index]];
      if (!isMember[state]) members[size++] = state;
      isMember[state] = 1;
    }
    for (let index = 0; index < size; index++) isMember[members[index]] = 0;
    this.size = size;
  }
}
