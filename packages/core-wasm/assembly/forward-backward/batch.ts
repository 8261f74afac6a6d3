// Many short sequences of symbols in one call, on any kernel. With no caller between two sequences, the processor
// overlaps one's last steps with the next one's first. That is as fast as interleaving them, which needs their
// vectors in memory. `BatchKernel` in the library's kernels/interfaces.ts specifies the inputs and outputs.

import { UnderflowPolicy } from '../../contract';
import { loadInt } from '../memory';
import { copyRow, ForwardBackwardKernel } from './kernel';

/** The address of the f64[2 × windowStepCount] results. The i32[windowStepCount] ends follow, and then two rows. */
export function getBatchAddress(kernel: ForwardBackwardKernel): usize {
  return kernel.batchTable;
}

export function runBatch(kernel: ForwardBackwardKernel, sequenceCount: i32, needsPosteriors: bool): void {
  assert(kernel.model.symbolCount > 0 && sequenceCount <= kernel.windowStepCount);
  const rowBytes = kernel.rowBytes;
  const vector = kernel.model.scores;
  const logScale = kernel.logScale;
  const initialLogScale = load<f64>(logScale);
  const ends = kernel.batchTable + (kernel.windowStepCount << 4);
  const initialPredictions = ends + (kernel.windowStepCount << 2);
  const lastPredictions = initialPredictions + rowBytes + 8;
  copyRow(vector, initialPredictions, rowBytes);
  kernel.policy = UnderflowPolicy.Stop;
  for (
    let sequence = 0, start = 0, result = kernel.batchTable;
    sequence < sequenceCount;
    sequence++, result += 16
  ) {
    const end = loadInt(ends, sequence);
    const lastStep = end - 1;
    const hasBackwardPass = needsPosteriors && lastStep > start;
    // If the first call stops early, the second stops at the same step.
    let step = start;
    if (hasBackwardPass) {
      step = kernel.runForward(start, lastStep);
      copyRow(vector, lastPredictions, rowBytes);
    }
    store<f64>(result, kernel.runForward(step, end) === end ? load<f64>(logScale) : NaN);
    store<f64>(result, kernel.normalizeRows(lastStep, end), 8);
    if (hasBackwardPass) {
      const posteriors = kernel.posteriors + lastStep * rowBytes;
      let sum: f64 = 0;
      for (let offset: usize = 0; offset < rowBytes; offset += 8) sum += load<f64>(posteriors + offset);
      for (let offset: usize = 0; offset < rowBytes; offset += 16) {
        const normalized = f64x2.div(v128.load(posteriors + offset), f64x2.splat(sum));
        const ratios = f64x2.div(normalized, v128.load(lastPredictions + offset));
        v128.store(vector + offset, v128.and(ratios, f64x2.ne(normalized, f64x2.splat(0))));
      }
      kernel.runBackward(start, lastStep, false);
    }
    copyRow(initialPredictions, vector, rowBytes);
    store<f64>(logScale, initialLogScale);
    start = end;
  }
}
