import { isLowLaneGreater, splatLowLane, swapLanes } from '../lanes';
import { loadPathState, storePathState } from '../memory';
import { Model } from '../model';
import { ScoreHistoryKernel } from './score-history';

const SEGMENT_COUNT = 4;
const MIN_SEGMENT_STEPS = 64;
/** The argmax is searched in groups of eight sources. */
const GROUP_BYTES: usize = 64;

/** The traceback of the kernels that hold a dense matrix, with -Infinity for zeros and padding. */
export abstract class DenseMatrixKernel extends ScoreHistoryKernel {
  /** A row for each target, padded to whole groups. */
  private incoming: usize;
  private incomingBytes: usize;

  constructor(model: Model, tileVectorCount: i32) {
    super(model, tileVectorCount);
    const sourceCount = (model.stateCount + 7) & ~7;
    this.incoming = model.createTiledMatrix(sourceCount, model.stateCount, 1);
    this.incomingBytes = sourceCount << 3;
  }

  /**
   * Each step depends on the one after, so a long range is split into segments whose speculative tracebacks are
   * interleaved, all from the same state. The true path is then traced into each segment until the two merge.
   */
  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    endStep = this.traceSelfLoopRun(state, startStep, endStep);
    const segmentStepCount = (endStep - startStep) / SEGMENT_COUNT;
    if (segmentStepCount < MIN_SEGMENT_STEPS) return super.tracePath(state, startStep, endStep);
    const segmentsEnd = startStep + SEGMENT_COUNT * segmentStepCount;
    state = super.tracePath(state, segmentsEnd, endStep);
    for (let step = segmentsEnd - 1; step > startStep; step -= segmentStepCount)
      storePathState(this.model.stateCount, step, state);
    const byteCount = this.incomingBytes;
    if (byteCount === GROUP_BYTES)
      inline.always(this.traceSegments(GROUP_BYTES, startStep, segmentsEnd, segmentStepCount));
    else inline.always(this.traceSegments(byteCount, startStep, segmentsEnd, segmentStepCount));
    for (let end = segmentsEnd; end > startStep; end -= segmentStepCount)
      state = this.correctSegment(state, end - segmentStepCount, end);
    return state;
  }

  getPredecessor(step: i32, state: i32): i32 {
    return findArgmaxSource(
      this.getHistoryRow(step),
      this.incoming + state * this.incomingBytes,
      this.incomingBytes,
    );
  }

  private traceSegments(byteCount: usize, startStep: i32, segmentsEnd: i32, segmentStepCount: i32): void {
    const history = this.history;
    const stride = this.historyStride;
    const incoming = this.incoming;
    const stateCount = this.model.stateCount;
    for (let firstStep = startStep + segmentStepCount - 1; firstStep > startStep; firstStep--) {
      for (let step = firstStep; step < segmentsEnd; step += segmentStepCount) {
        const weights = incoming + inline.always(loadPathState(stateCount, step)) * byteCount;
        const predecessor = inline.always(findArgmaxSource(history + step * stride, weights, byteCount));
        inline.always(storePathState(stateCount, step - 1, predecessor));
      }
    }
  }

  /** Corrects a segment, given its true last state. Returns the true state before it. */
  private correctSegment(state: i32, startStep: i32, endStep: i32): i32 {
    const stateCount = this.model.stateCount;
    for (let step = endStep - 1; step >= startStep; step--) {
      if (loadPathState(stateCount, step) === state)
        return this.getPredecessor(startStep, loadPathState(stateCount, startStep));
      state = this.traceStep(step, state);
    }
    return state;
  }
}

/** The lowest source with the maximum score + weight. It has no data-dependent branch. */
function findArgmaxSource(scores: usize, weights: usize, byteCount: usize): i32 {
  let maxima = f64x2.splat(-Infinity);
  let groupOffset: usize = 0;
  for (let offset: usize = 0; byteCount > GROUP_BYTES && offset < byteCount; offset += GROUP_BYTES) {
    const groupMax = inline.always(
      broadcastMax8(
        f64x2.add(v128.load(scores + offset, 0), v128.load(weights + offset, 0)),
        f64x2.add(v128.load(scores + offset, 16), v128.load(weights + offset, 16)),
        f64x2.add(v128.load(scores + offset, 32), v128.load(weights + offset, 32)),
        f64x2.add(v128.load(scores + offset, 48), v128.load(weights + offset, 48)),
      ),
    );
    groupOffset = select<usize>(offset, groupOffset, isLowLaneGreater(groupMax, maxima));
    maxima = f64x2.pmax(maxima, groupMax);
  }
  const a = f64x2.add(v128.load(scores + groupOffset, 0), v128.load(weights + groupOffset, 0));
  const b = f64x2.add(v128.load(scores + groupOffset, 16), v128.load(weights + groupOffset, 16));
  const c = f64x2.add(v128.load(scores + groupOffset, 32), v128.load(weights + groupOffset, 32));
  const d = f64x2.add(v128.load(scores + groupOffset, 48), v128.load(weights + groupOffset, 48));
  if (byteCount === GROUP_BYTES) maxima = inline.always(broadcastMax8(a, b, c, d));
  const lower = i16x8.narrow_i32x4_s(f64x2.eq(a, maxima), f64x2.eq(b, maxima));
  const upper = i16x8.narrow_i32x4_s(f64x2.eq(c, maxima), f64x2.eq(d, maxima));
  return i32(groupOffset >> 3) + (ctz(i8x16.bitmask(i16x8.narrow_i32x4_s(lower, upper))) >> 1);
}

/** The maximum, in both lanes. Padding may hold NaN, which `pmax` ignores if it is in the second operand, as here. */
function broadcastMax8(a: v128, b: v128, c: v128, d: v128): v128 {
  const pair = f64x2.pmax(f64x2.pmax(a, b), f64x2.pmax(c, d));
  return splatLowLane(f64x2.pmax(pair, swapLanes(pair)));
}
