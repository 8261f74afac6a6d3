// Any number of states. Both directions are the same loop, a vector times a matrix and then times b, so the backward
// pass stores its rows in the order that it computes them: the last step's first.

import { loadFloat, loadInt, storeInt } from '../memory';
import { Model } from '../model';
import { copyRow, ForwardBackwardKernel } from './kernel';
import { Matrix } from './matrix';

export class MatrixKernel extends ForwardBackwardKernel {
  constructor(
    model: Model,
    private incoming: Matrix,
    private outgoing: Matrix,
  ) {
    super(model);
    this.edgeTotals = incoming.totals;
    this.edgeTotalBytes = incoming.totalBytes;
  }

  runForward(startStep: i32, endStep: i32): i32 {
    this.assertStepRange(startStep, endStep);
    const rowBytes = this.rowBytes;
    const rowIndices = this.emissionRowIndices;
    const vector = this.model.scores;
    const alphas = this.alphas + startStep * rowBytes;
    multiplyRows(
      vector,
      this.emissionProbabilities + loadInt(rowIndices, startStep) * rowBytes,
      alphas,
      rowBytes,
    );
    // Each step also computes the next step's α. The last has no next step, so it reads row 0 of b.
    const savedRowIndex = loadInt(rowIndices, endStep);
    storeInt(rowIndices, endStep, 0);
    const stepCount = this.incoming.propagateRows(
      this,
      alphas,
      rowBytes,
      rowIndices + ((startStep + 1) << 2),
      4,
      endStep - startStep,
    );
    storeInt(rowIndices, endStep, savedRowIndex);
    if (stepCount === 0) return startStep;

    const predictions = this.products + (stepCount - 1) * this.incoming.paddedRowBytes;
    copyRow(predictions, vector, rowBytes);
    const emissionLogScales = this.emissionLogScales;
    let logScale = load<f64>(this.logScale);
    for (let step = startStep; step < startStep + stepCount; step++)
      logScale += loadFloat(emissionLogScales, loadInt(rowIndices, step));
    store<f64>(this.logScale, logScale);
    return startStep + stepCount;
  }

  runBackward(startStep: i32, endStep: i32, isCounting: bool): void {
    this.assertStepRange(startStep, endStep);
    const rowBytes = this.rowBytes;
    const paddedRowBytes = this.outgoing.paddedRowBytes;
    const stepCount = endStep - startStep;
    copyRow(this.model.scores, this.ratios, rowBytes);
    this.outgoing.propagateRows(
      this,
      this.ratios,
      paddedRowBytes,
      this.emissionRowIndices + ((endStep - 1) << 2),
      -4,
      stepCount,
    );
    if (isCounting)
      this.incoming.accumulateTotals(this.alphas + (endStep - 1) * rowBytes, this.ratios, stepCount);

    const alphas = this.alphas;
    const posteriors = this.posteriors;
    const savedPosterior = load<f64>(posteriors + endStep * rowBytes);
    let betas = this.products + (stepCount - 1) * paddedRowBytes;
    for (
      let offset = startStep * rowBytes;
      offset < endStep * rowBytes;
      offset += rowBytes, betas -= paddedRowBytes
    ) {
      inline.always(multiplyRows(alphas + offset, betas, posteriors + offset, rowBytes));
    }
    store<f64>(posteriors + endStep * rowBytes, savedPosterior);
  }

  getEdgeTotal(edge: i32, source: i32, target: i32): f64 {
    return this.incoming.getEdgeTotal(edge, source, target);
  }
}

/** With an odd element count, it also overwrites the element after `result`'s last. */
function multiplyRows(left: usize, right: usize, result: usize, rowBytes: usize): void {
  for (let offset: usize = 0; offset < rowBytes; offset += 16)
    v128.store(result + offset, f64x2.mul(v128.load(left + offset), v128.load(right + offset)));
}
