// The survivor paths of a lattice stream, as a reference-counted tree. The root is the last finalized step, and the
// leaves are the reachable candidates of the latest step. Each node is added and removed once, so a step takes
// amortized constant time per candidate, and only candidates on a survivor path stay in memory.
//
// The online traceback of `hmm.stream` does not apply: it stores rows of one fixed width and returns state indices.
// `decodeLattice` does not use this tree, because one flat array of backpointers is simpler and faster there.

/** Nodes are indices into parallel arrays. */
export class SurvivorTree<Candidate> {
  root = 0;
  private readonly candidates: (Candidate | undefined)[] = [undefined];
  /** For a removed node, the next node of the free list. */
  private readonly parents = [-1];
  private readonly childCounts = [0];
  /** The XOR of a node's children, which is the child itself when there is only one. */
  private readonly childXors = [0];
  private firstFreeNode = -1;

  addLeaf(parent: number, candidate: Candidate | undefined): number {
    const { parents, childCounts, childXors } = this;
    let node = this.firstFreeNode;
    if (node < 0) node = parents.length;
    else this.firstFreeNode = parents[node];
    this.candidates[node] = candidate;
    parents[node] = parent;
    childCounts[node] = 0;
    childXors[node] = 0;
    childCounts[parent]++;
    childXors[parent] ^= node;
    return node;
  }

  /** Removes `leaf` if it has no children, and then each ancestor that is left without children. */
  pruneBranch(leaf: number): void {
    const { parents, childCounts, childXors } = this;
    for (let node = leaf; childCounts[node] === 0; ) {
      const parent = parents[node];
      childCounts[parent]--;
      childXors[parent] ^= node;
      this.releaseNode(node);
      node = parent;
    }
  }

  /** Moves the root to the point where the survivors branch, and returns the candidates up to there. */
  advanceRoot(): (Candidate | undefined)[] {
    const finalized: (Candidate | undefined)[] = [];
    while (this.childCounts[this.root] === 1) {
      const child = this.childXors[this.root];
      this.releaseNode(this.root);
      this.root = child;
      finalized.push(this.candidates[child]);
    }
    return finalized;
  }

  /** Returns the candidates after the root, up to and including `leaf`. */
  tracePath(leaf: number): (Candidate | undefined)[] {
    const path: (Candidate | undefined)[] = [];
    for (let node = leaf; node !== this.root; node = this.parents[node]) path.push(this.candidates[node]);
    return path.reverse();
  }

  private releaseNode(node: number): void {
    this.candidates[node] = undefined;
    this.parents[node] = this.firstFreeNode;
    this.firstFreeNode = node;
  }
}
