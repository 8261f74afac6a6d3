import { isLowLaneGreater } from './lanes';
import { allocateFilled, allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from './memory';

/**
 * The addresses of a model's flat arrays, which the caller has filled. The transitions are a CSR matrix with a row for
 * each target state. Their weights are natural logs for Viterbi, and scaled probabilities for forward–backward.
 */
export class Model {
  constructor(
    public stateCount: i32,
    /** i32[stateCount + 1]: the edges into state `j` are [`rowOffsets[j]`, `rowOffsets[j + 1]`). */
    public rowOffsets: usize,
    /** i32[edgeCount], ascending for each target. */
    public sources: usize,
    /** f64[edgeCount] or, for the per-step kernels, such a row of natural logs for each step of the window. */
    public weights: usize,
    /** The length of a row of `table`. */
    public columnCount: i32,
    /** i32[stateCount]: each state's column of `table`. 0 if state `j` reads column `j`. */
    public columns: usize,
    /** f64 log emission scores: a row for each symbol or, if `symbolCount` is 0, for each step of the window. */
    public table: usize,
    /** Includes the last symbol, which stands for a missing observation. */
    public symbolCount: i32,
    /** f64[stateCount], padded to the end of any tile with -Infinity: a kernel's input, which its output replaces. */
    public scores: usize,
  ) {}

  get edgeCount(): i32 {
    return loadInt(this.rowOffsets, this.stateCount);
  }

  /**
   * The f64x2 vectors in a tile of a dense matrix, from 3 to 6. A tile's overhead is about one more vector.
   * V8 loads a whole row before it computes, so a wider tile would not fit in sixteen registers.
   */
  get tileVectorCount(): i32 {
    let bestCount = 0;
    for (let vectorCount = 3, minCost = i32.MAX_VALUE; vectorCount <= 6; vectorCount++) {
      const cost = ((this.stateCount + 2 * vectorCount - 1) / (2 * vectorCount)) * (vectorCount + 1);
      if (cost > minCost) continue;
      bestCount = vectorCount;
      minCost = cost;
    }
    return bestCount;
  }

  getColumn(state: i32): i32 {
    return this.columns ? loadInt(this.columns, state) : state;
  }

  getInDegree(state: i32): i32 {
    return loadInt(this.rowOffsets, state + 1) - loadInt(this.rowOffsets, state);
  }

  getFirstSource(state: i32): i32 {
    return loadInt(this.sources, loadInt(this.rowOffsets, state));
  }

  /** The lowest source that maximizes score + weight into `target`. Writes that sum to `maxima[target]`, unless `maxima` is 0. */
  findArgmaxSource(scores: usize, target: i32, maxima: usize): i32 {
    const sources = this.sources;
    const weights = this.weights;
    // Only vectors have a cheap maximum, so this scalar loop runs in the low lane, without branches.
    let maxScore = f64x2.splat(-Infinity);
    let argmaxSource = 0;
    const endEdge = loadInt(this.rowOffsets, target + 1);
    for (let edge = loadInt(this.rowOffsets, target); edge < endEdge; edge++) {
      const source = loadInt(sources, edge);
      const score = f64x2.add(
        v128.load64_zero(scores + (source << 3)),
        v128.load64_zero(weights + (edge << 3)),
      );
      argmaxSource = select<i32>(source, argmaxSource, isLowLaneGreater(score, maxScore));
      maxScore = f64x2.pmax(maxScore, score);
    }
    if (maxima) storeFloat(maxima, target, f64x2.extract_lane(maxScore, 0));
    return argmaxSource;
  }

  /**
   * The transitions as a dense f64 matrix, padded with `absentWeight` to `rowCount` sources and `laneCount` targets.
   * It is stored in tiles of `tileLaneCount` targets, each with a row for each source. Tiles of one lane give the transpose.
   */
  createTiledMatrix(rowCount: i32, laneCount: i32, tileLaneCount: i32, absentWeight: f64 = -Infinity): usize {
    const matrix = allocateFilled(rowCount * laneCount, absentWeight);
    for (let target = 0, edge = 0; target < this.stateCount; target++) {
      const firstIndex = (target / tileLaneCount) * rowCount * tileLaneCount + (target % tileLaneCount);
      for (; edge < loadInt(this.rowOffsets, target + 1); edge++)
        storeFloat(
          matrix,
          firstIndex + loadInt(this.sources, edge) * tileLaneCount,
          loadFloat(this.weights, edge),
        );
    }
    return matrix;
  }

  /** A model with the transposed transitions, and no emissions. */
  createTranspose(): Model {
    const stateCount = this.stateCount;
    const edgeCount = this.edgeCount;
    const rowOffsets = allocateZeroed(usize(stateCount + 2) << 2);
    const sources = allocateZeroed(usize(edgeCount) << 2);
    const weights = allocateZeroed(usize(edgeCount) << 3);
    // Rows are counted at index + 2, so that filling a row advances its cursor at index + 1 to the next row's offset.
    for (let edge = 0; edge < edgeCount; edge++) {
      const index = loadInt(this.sources, edge) + 2;
      storeInt(rowOffsets, index, loadInt(rowOffsets, index) + 1);
    }
    for (let index = 2; index <= stateCount; index++)
      storeInt(rowOffsets, index, loadInt(rowOffsets, index) + loadInt(rowOffsets, index - 1));
    for (let target = 0, edge = 0; target < stateCount; target++) {
      for (; edge < loadInt(this.rowOffsets, target + 1); edge++) {
        const cursor = loadInt(this.sources, edge) + 1;
        const transposedEdge = loadInt(rowOffsets, cursor);
        storeInt(rowOffsets, cursor, transposedEdge + 1);
        storeInt(sources, transposedEdge, target);
        storeFloat(weights, transposedEdge, loadFloat(this.weights, edge));
      }
    }
    return new Model(stateCount, rowOffsets, sources, weights, 0, 0, 0, 0, 0);
  }
}

export function createModel(
  stateCount: i32,
  rowOffsets: usize,
  sources: usize,
  weights: usize,
  columnCount: i32,
  columns: usize,
  table: usize,
  symbolCount: i32,
  scores: usize,
): Model {
  return new Model(
    stateCount,
    rowOffsets,
    sources,
    weights,
    columnCount,
    columns,
    table,
    symbolCount,
    scores,
  );
}
