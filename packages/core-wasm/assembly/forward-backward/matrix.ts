import { ForwardBackwardKernel } from './kernel';

/** The transition matrix or its transpose, in a subclass's layout. */
export abstract class Matrix {
  /** The bytes in a row of `kernel.products`: stateCount × 8, padded to whole tiles. */
  paddedRowBytes: usize = 0;
  /** The kernel's `edgeTotals`, or 0 in the transpose. */
  totals: usize = 0;
  totalBytes: usize = 0;

  /**
   * For each of `stepCount` steps: the next row of `kernel.products` = the row at `values` × the matrix, and the row
   * at `values + stride` = those products ⊙ b.
   * @param rowIndex The address of the i32 index of the first step's row of b.
   * @param rowIndexStride 4 for the forward pass, which stops before a step that `kernel.policy` rejects, or -4.
   * @returns The number of steps completed.
   */
  abstract propagateRows(
    kernel: ForwardBackwardKernel,
    values: usize,
    stride: usize,
    rowIndex: usize,
    rowIndexStride: isize,
    stepCount: i32,
  ): i32;

  /** Adds α[i] × r[j] to each edge's total, for `stepCount` rows that descend from `alphas` and ascend from `ratios`. */
  abstract accumulateTotals(alphas: usize, ratios: usize, stepCount: i32): void;

  abstract getEdgeTotal(edge: i32, source: i32, target: i32): f64;
}
