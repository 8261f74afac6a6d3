// Any model, one edge at a time, in compressed sparse rows.

import { MIN_PREDICTION } from '../../contract';
import { allocateZeroed, loadFloat, loadInt, storeFloat } from '../memory';
import { Model } from '../model';
import { ForwardBackwardKernel } from './kernel';
import { Matrix } from './matrix';

export class SparseMatrix extends Matrix {
  constructor(
    private model: Model,
    isTranspose: bool,
  ) {
    super();
    this.paddedRowBytes = usize(model.stateCount) << 3;
    this.totalBytes = usize(model.edgeCount) << 3;
    if (!isTranspose) this.totals = allocateZeroed(this.totalBytes);
  }

  propagateRows(
    kernel: ForwardBackwardKernel,
    values: usize,
    stride: usize,
    rowIndex: usize,
    rowIndexStride: isize,
    stepCount: i32,
  ): i32 {
    assert(stride === this.paddedRowBytes);
    const stateCount = this.model.stateCount;
    const rowOffsets = this.model.rowOffsets;
    const sources = this.model.sources;
    const weights = this.model.weights;
    for (
      let step = 0, products = kernel.products;
      step < stepCount;
      step++, rowIndex += rowIndexStride, values += stride, products += stride
    ) {
      const emissions = kernel.emissionProbabilities + load<u32>(rowIndex) * stride;
      let hasUnderflow = 0;
      for (let target = 0, edge = 0; target < stateCount; target++) {
        let sum: f64 = 0;
        for (const endEdge = loadInt(rowOffsets, target + 1); edge < endEdge; edge++)
          sum += loadFloat(values, loadInt(sources, edge)) * loadFloat(weights, edge);
        storeFloat(products, target, sum);
        storeFloat(values + stride, target, sum * loadFloat(emissions, target));
        hasUnderflow |= i32(sum < MIN_PREDICTION);
      }
      if (
        hasUnderflow &&
        rowIndexStride > 0 &&
        !kernel.resolveUnderflow(products, emissions, values + stride)
      )
        return step;
    }
    return stepCount;
  }

  accumulateTotals(alphas: usize, ratios: usize, stepCount: i32): void {
    const model = this.model;
    const totals = this.totals;
    assert(totals !== 0);
    for (; stepCount > 0; stepCount--, alphas -= this.paddedRowBytes, ratios += this.paddedRowBytes) {
      for (let target = 0, edge = 0; target < model.stateCount; target++) {
        const ratio = loadFloat(ratios, target);
        for (const endEdge = loadInt(model.rowOffsets, target + 1); edge < endEdge; edge++) {
          storeFloat(
            totals,
            edge,
            loadFloat(totals, edge) + loadFloat(alphas, loadInt(model.sources, edge)) * ratio,
          );
        }
      }
    }
  }

  getEdgeTotal(edge: i32, _source: i32, _target: i32): f64 {
    return loadFloat(this.totals, edge);
  }
}
