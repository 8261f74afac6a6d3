import { findPartitionPoint } from '../core/arrays.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../core/limits.js';

/** The non-zero transitions in compressed sparse row format. A row is a destination state, and a column a source. */
export interface CsrMatrix {
  /** stateCount + 1 offsets. The edges into state `j` are `rowOffsets[j]` up to `rowOffsets[j + 1]`. */
  rowOffsets: Int32Array;
  /** Each edge's source state. Ascending within a row, which tie-breaking requires. */
  columnIndices: Int32Array;
  /** Each edge's weight, as a natural logarithm. */
  weights: Float64Array;
}

/** `listEdges` runs twice, to count and to fill, and must visit sources in ascending order. */
export function buildCsrMatrix(
  stateCount: number,
  listEdges: (visit: (from: number, to: number, weight: number) => void) => void,
): CsrMatrix {
  const rowOffsets = new Int32Array(stateCount + 1);
  listEdges((_, to) => rowOffsets[to + 1]++);
  for (let state = 0; state < stateCount; state++) rowOffsets[state + 1] += rowOffsets[state];
  const nextEdge = rowOffsets.slice();
  const columnIndices = new Int32Array(rowOffsets[stateCount]);
  const weights = new Float64Array(columnIndices.length);
  listEdges((from, to, weight) => {
    columnIndices[nextEdge[to]] = from;
    weights[nextEdge[to]++] = weight;
  });
  return { rowOffsets, columnIndices, weights };
}

/** The index of the edge from one state to another, or -1 if there is none. */
export function findEdge({ rowOffsets, columnIndices }: CsrMatrix, from: number, to: number): number {
  const rowStart = rowOffsets[to];
  const edge =
    rowStart +
    findPartitionPoint(rowOffsets[to + 1] - rowStart, (index) => columnIndices[rowStart + index] < from);
  return edge < rowOffsets[to + 1] && columnIndices[edge] === from ? edge : -1;
}

export function checkDenseSize(stateCount: number): void {
  checkLimit('transition: stateCount × stateCount', stateCount ** 2, MAX_TABLE_ELEMENTS);
}

/** Visits the edges in storage order: by destination, and then by source. */
export function forEachEdge(
  { rowOffsets, columnIndices }: CsrMatrix,
  visit: (from: number, to: number, edge: number) => void,
): void {
  for (let to = 0, edge = 0; to < rowOffsets.length - 1; to++) {
    for (; edge < rowOffsets[to + 1]; edge++) visit(columnIndices[edge], to, edge);
  }
}

/** The transpose, whose rows are source states. */
export function transposeMatrix(matrix: CsrMatrix): CsrMatrix {
  return buildCsrMatrix(matrix.rowOffsets.length - 1, (visit) =>
    forEachEdge(matrix, (from, to, edge) => visit(to, from, matrix.weights[edge])),
  );
}
