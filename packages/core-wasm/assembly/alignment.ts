// The loops of CTC alignment. `AlignmentKernel` in the library's kernels/interfaces.ts documents them. Arrays are
// byte addresses. The caller's scores are float32 or float64, as `elementSize` (4 or 8 bytes) says.

import { MAX_ALIGNED_FRAMES } from '../contract';
import { sumExponentials } from './exponentials';
import { reduceMax } from './lanes';
import { loadInt, reserveBytes, SHARED_HISTORY_BYTES, sharedHistory } from './memory';

// For the module that has only these loops.
export { allocateZeroed, resetHeap } from './memory';

/** Alignment runs no other kernel, so it can use their workspace, whose pages are likely to be mapped already. */
export function reserveAlignmentBuffers(byteCount: usize): usize {
  return byteCount <= usize(SHARED_HISTORY_BYTES) ? sharedHistory : reserveBytes(byteCount);
}

/** A vector holds one token's two states: the blank before it, and the token itself. */
export function advanceAlignment(
  stateScores: usize,
  skipWeights: usize,
  tokenColumns: usize,
  row: usize,
  rowWidth: i32,
  frameCount: i32,
  startToken: i32,
  endToken: i32,
  tokenLimit: i32,
  minFeasibleToken: i32,
  history: usize,
): void {
  const impossible = f64x2.splat(-Infinity);
  for (let frame = 0, historyStartToken = startToken; frame < frameCount; frame++, row += rowWidth << 3) {
    if (endToken < tokenLimit) v128.store(stateScores + (endToken++ << 4), impossible);
    const firstToken = max(startToken, minFeasibleToken + frame + 1);
    const blankEmission = v128.load64_splat(row);
    let previous = firstToken > startToken ? v128.load(stateScores + ((firstToken - 1) << 4)) : impossible;
    for (let token = usize(firstToken); token < usize(endToken); token++) {
      const current = v128.load(stateScores + (token << 4));
      const skipScores = f64x2.add(previous, v128.load64_lane(skipWeights + (token << 3), impossible, 1));
      const best = f64x2.pmax(f64x2.pmax(current, v128.shuffle<f64>(previous, current, 1, 2)), skipScores);
      const column = usize(loadInt(tokenColumns, i32(token)));
      v128.store(
        stateScores + (token << 4),
        f64x2.add(best, v128.load64_lane(row + (column << 3), blankEmission, 1)),
      );
      previous = current;
    }
    startToken = firstToken;
    if (!history) continue;
    const historyRow = history + ((frame * (MAX_ALIGNED_FRAMES + 1) - historyStartToken) << 4);
    for (let byteOffset = usize(startToken) << 4; byteOffset < usize(endToken) << 4; byteOffset += 16)
      v128.store(historyRow + byteOffset, v128.load(stateScores + byteOffset));
  }
}

export function packFrames(
  input: usize,
  elementSize: i32,
  classCount: i32,
  frameCount: i32,
  columnClasses: usize,
  columnCount: i32,
  window: usize,
  frameMaxima: usize,
): bool {
  return elementSize === 4
    ? packTypedFrames<f32>(input, classCount, frameCount, columnClasses, columnCount, window, frameMaxima)
    : packTypedFrames<f64>(input, classCount, frameCount, columnClasses, columnCount, window, frameMaxima);
}

function packTypedFrames<T>(
  input: usize,
  classCount: i32,
  frameCount: i32,
  columnClasses: usize,
  columnCount: i32,
  window: usize,
  frameMaxima: usize,
): bool {
  if (!validateScores<T>(input, input + usize(classCount * frameCount) * sizeof<T>())) return false;
  for (let frame = 0; frame < frameCount; frame++) {
    let maxima = f64x2.splat(-Infinity);
    // An odd row's last column fills both lanes. The extra store is overwritten by the next row, or is padding.
    for (let column = 0; column < columnCount; column += 2) {
      const low = input + usize(loadInt(columnClasses, column)) * sizeof<T>();
      const high = input + usize(loadInt(columnClasses, min(column + 1, columnCount - 1))) * sizeof<T>();
      const scores =
        sizeof<T>() === 4
          ? f64x2.promote_low_f32x4(v128.load32_lane(high, v128.load32_zero(low), 1))
          : v128.load64_lane(high, v128.load64_zero(low), 1);
      v128.store(window + (column << 3), scores);
      maxima = f64x2.pmax(maxima, scores);
    }
    store<f64>(frameMaxima + (frame << 3), reduceMax(maxima));
    input += usize(classCount) * sizeof<T>();
    window += columnCount << 3;
  }
  return true;
}

/** Returns whether no score in [start, end) is NaN or +Infinity. */
function validateScores<T>(start: usize, end: usize): bool {
  const infinity = v128.splat<T>(<T>Infinity);
  let validLanes = i32x4.splat(-1);
  for (; start + 64 <= end; start += 64) {
    const low = v128.and(v128.lt<T>(v128.load(start), infinity), v128.lt<T>(v128.load(start, 16), infinity));
    const high = v128.and(
      v128.lt<T>(v128.load(start, 32), infinity),
      v128.lt<T>(v128.load(start, 48), infinity),
    );
    validLanes = v128.and(validLanes, v128.and(low, high));
  }
  for (; start < end; start += sizeof<T>()) if (!(f64(load<T>(start)) < Infinity)) return false;
  return i32x4.all_true(validLanes);
}

export function computeSoftmax(row: usize, elementSize: i32, classCount: i32, classIndex: i32): f64 {
  return elementSize === 4
    ? computeTypedSoftmax<f32>(row, classCount, classIndex)
    : computeTypedSoftmax<f64>(row, classCount, classIndex);
}

function computeTypedSoftmax<T>(row: usize, classCount: i32, classIndex: i32): f64 {
  const rowMax = findRowMax<T>(row, row + usize(classCount) * sizeof<T>());
  const numerator = sumExponentials<T>(row + usize(classIndex) * sizeof<T>(), 1, rowMax);
  return numerator / sumExponentials<T>(row, classCount, rowMax);
}

function findRowMax<T>(start: usize, end: usize): f64 {
  let maxima = v128.splat<T>(<T>-Infinity);
  for (; start + 64 <= end; start += 64) {
    const low = v128.pmax<T>(v128.load(start), v128.load(start, 16));
    maxima = v128.pmax<T>(
      maxima,
      v128.pmax<T>(low, v128.pmax<T>(v128.load(start, 32), v128.load(start, 48))),
    );
  }
  maxima = v128.pmax<T>(maxima, v128.shuffle<f64>(maxima, maxima, 1, 0));
  let maximum = f64(max<T>(v128.extract_lane<T>(maxima, 0), v128.extract_lane<T>(maxima, 1)));
  for (; start < end; start += sizeof<T>()) maximum = max(maximum, f64(load<T>(start)));
  return maximum;
}
