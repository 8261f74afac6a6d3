// The Viterbi recurrence on quantized weights, four states to a vector:
//
//   q(t + 1)[j] = max(maxᵢ (q(t)[i] + w[i, j]) + e(t)[j] − maxᵢ q(t)[i], MIN_QUANTIZED)
//
// Invariant: row t of `quantizedRows` is q(t), with each state's argmax source as its hint.

import { allocateZeroed } from '../../memory';
import { Model } from '../../model';
import { quantizedRows } from './arena';
import { PRUNED_TILE_VECTORS, SourcePruner } from './pruning';
import { countTileRows, QuantizedModel } from './quantized-model';
import { broadcastMax } from './scans';

/** The i32x4 vectors in a tile of targets: 2 if they hold every state, and otherwise the fastest of 3, 4, 5, 6 and 8. */
export function chooseTileVectorCount(model: Model): i32 {
  let bestCount = 2;
  for (let count = 3, minCost = Infinity; model.stateCount > 8 && count <= 8; count += count < 6 ? 1 : 2) {
    const cost = estimateQuantizedCost(model, count);
    if (cost >= minCost) continue;
    bestCount = count;
    minCost = cost;
  }
  return bestCount;
}

/** The cost of a step, in the units of choose-kernel.ts. A source's overhead is about one more vector. */
export function estimateQuantizedCost(model: Model, vectorCount: i32): f64 {
  return 2 * f64(countTileRows(model, 4 * vectorCount)) * f64(vectorCount + 1);
}

export class QuantizedForward {
  /** Two rows of scores without hints, which alternate as a step's input and output. */
  scores: usize;
  /** The arguments of `computeRows`. */
  emissions: usize = 0;
  rowIndices: usize = 0;
  rowIndicesEnd: usize = 0;

  constructor(
    public weights: QuantizedModel,
    public pruner: SourcePruner | null,
  ) {
    this.scores = allocateZeroed(2 * weights.rowBytes);
  }

  /** Computes rows 1 to `stepCount` from row 0, whose maximum is 0. Step `t` adds row `rowIndices[t]` of `emissions`. */
  computeRows(emissions: usize, rowIndices: usize, stepCount: i32): void {
    assert(stepCount > 0);
    this.emissions = emissions;
    this.rowIndices = rowIndices;
    this.rowIndicesEnd = rowIndices + (stepCount << 2);
    const vectorCount = this.weights.tileVectorCount;
    if (this.pruner) inline.always(computeTiledRows(this, PRUNED_TILE_VECTORS, true));
    else if (vectorCount === 2) computeRowsInRegisters(this);
    else if (vectorCount === 3) inline.always(computeTiledRows(this, 3, false));
    else if (vectorCount === 4) inline.always(computeTiledRows(this, 4, false));
    else if (vectorCount === 5) inline.always(computeTiledRows(this, 5, false));
    else if (vectorCount === 6) inline.always(computeTiledRows(this, 6, false));
    else inline.always(computeTiledRows(this, 8, false));
  }
}

function relaxVector(maxima: v128, score: v128, weights: v128): v128 {
  return i32x4.max_s(maxima, i32x4.add(score, weights));
}

function finishVector(maxima: v128, emissions: v128, shift: v128, minima: v128): v128 {
  return i32x4.max_s(i32x4.add(maxima, i32x4.sub(emissions, shift)), minima);
}

/** A bit for each of sixteen lanes: whether it exceeds `thresholds`. */
function compareLanes(first: v128, second: v128, third: v128, fourth: v128, thresholds: v128): i32 {
  const lower = i16x8.narrow_i32x4_s(i32x4.gt_s(first, thresholds), i32x4.gt_s(second, thresholds));
  const upper = i16x8.narrow_i32x4_s(i32x4.gt_s(third, thresholds), i32x4.gt_s(fourth, thresholds));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(lower, upper));
}

/** Call it through `inline.always` with constant `vectorCount` and `isPruned`, so that their tests compile away. */
function computeTiledRows(forward: QuantizedForward, vectorCount: i32, isPruned: bool): void {
  const weights = forward.weights;
  const pruner = changetype<SourcePruner>(forward.pruner);
  const unitMask = i32x4.splat(~weights.hintMask);
  const minima = i32x4.splat(weights.minQuantized);
  let previous = quantizedRows;
  let next = forward.scores;
  let history = quantizedRows + weights.rowBytes;
  let shift = i32x4.splat(0);
  let rowIndex = forward.rowIndices;
  do {
    if (isPruned) pruner.selectSources(previous, i32x4.extract_lane(shift, 0));
    const emissions = forward.emissions + load<u32>(rowIndex) * weights.rowBytes;
    let row = weights.tiles;
    let range = weights.tileRanges;
    let rowMaxima = minima;
    let offset: usize = 0;
    do {
      let maxima0 = i32x4.add(minima, minima);
      let maxima1 = maxima0;
      let maxima2 = maxima0;
      let maxima3 = maxima0;
      let maxima4 = maxima0;
      let maxima5 = maxima0;
      let maxima6 = maxima0;
      let maxima7 = maxima0;
      let cursor = isPruned ? pruner.selected : previous + load<u32>(range);
      const end = isPruned ? pruner.selectedEnd : previous + load<u32>(range, 4);
      const tile = row;
      if (isPruned) {
        const selfLoops = pruner.selfLoopWeights + offset;
        maxima0 = i32x4.add(v128.load(previous + offset, 0), v128.load(selfLoops, 0));
        maxima1 = i32x4.add(v128.load(previous + offset, 16), v128.load(selfLoops, 16));
        maxima2 = i32x4.add(v128.load(previous + offset, 32), v128.load(selfLoops, 32));
        maxima3 = i32x4.add(v128.load(previous + offset, 48), v128.load(selfLoops, 48));
        maxima4 = i32x4.add(v128.load(previous + offset, 64), v128.load(selfLoops, 64));
        maxima5 = i32x4.add(v128.load(previous + offset, 80), v128.load(selfLoops, 80));
        maxima6 = i32x4.add(v128.load(previous + offset, 96), v128.load(selfLoops, 96));
        maxima7 = i32x4.add(v128.load(previous + offset, 112), v128.load(selfLoops, 112));
      }
      for (; cursor < end; cursor += 4, row += vectorCount << 4) {
        const score = v128.load32_splat(isPruned ? previous + load<u32>(cursor) : cursor);
        if (isPruned) row = tile + load<u32>(cursor) * (vectorCount << 2);
        maxima0 = relaxVector(maxima0, score, v128.load(row, 0));
        maxima1 = relaxVector(maxima1, score, v128.load(row, 16));
        maxima2 = relaxVector(maxima2, score, v128.load(row, 32));
        if (vectorCount > 3) maxima3 = relaxVector(maxima3, score, v128.load(row, 48));
        if (vectorCount > 4) maxima4 = relaxVector(maxima4, score, v128.load(row, 64));
        if (vectorCount > 5) maxima5 = relaxVector(maxima5, score, v128.load(row, 80));
        if (vectorCount > 6) maxima6 = relaxVector(maxima6, score, v128.load(row, 96));
        if (vectorCount > 7) maxima7 = relaxVector(maxima7, score, v128.load(row, 112));
      }
      if (isPruned) {
        row = tile + load<u32>(range, 4) * (vectorCount << 2);
        const thresholds = i32x4.splat(pruner.threshold);
        const mask = pruner.finalTargets + (offset >> 5);
        store<u16>(mask, compareLanes(maxima0, maxima1, maxima2, maxima3, thresholds));
        store<u16>(mask, compareLanes(maxima4, maxima5, maxima6, maxima7, thresholds), 2);
      }
      const emission = emissions + offset;
      const output = next + offset;
      maxima0 = finishVector(maxima0, v128.load(emission, 0), shift, minima);
      v128.store(output, v128.and(maxima0, unitMask), 0);
      v128.store(history, maxima0, 0);
      rowMaxima = i32x4.max_s(rowMaxima, maxima0);
      maxima1 = finishVector(maxima1, v128.load(emission, 16), shift, minima);
      v128.store(output, v128.and(maxima1, unitMask), 16);
      v128.store(history, maxima1, 16);
      rowMaxima = i32x4.max_s(rowMaxima, maxima1);
      maxima2 = finishVector(maxima2, v128.load(emission, 32), shift, minima);
      v128.store(output, v128.and(maxima2, unitMask), 32);
      v128.store(history, maxima2, 32);
      rowMaxima = i32x4.max_s(rowMaxima, maxima2);
      if (vectorCount > 3) {
        maxima3 = finishVector(maxima3, v128.load(emission, 48), shift, minima);
        v128.store(output, v128.and(maxima3, unitMask), 48);
        v128.store(history, maxima3, 48);
        rowMaxima = i32x4.max_s(rowMaxima, maxima3);
      }
      if (vectorCount > 4) {
        maxima4 = finishVector(maxima4, v128.load(emission, 64), shift, minima);
        v128.store(output, v128.and(maxima4, unitMask), 64);
        v128.store(history, maxima4, 64);
        rowMaxima = i32x4.max_s(rowMaxima, maxima4);
      }
      if (vectorCount > 5) {
        maxima5 = finishVector(maxima5, v128.load(emission, 80), shift, minima);
        v128.store(output, v128.and(maxima5, unitMask), 80);
        v128.store(history, maxima5, 80);
        rowMaxima = i32x4.max_s(rowMaxima, maxima5);
      }
      if (vectorCount > 6) {
        maxima6 = finishVector(maxima6, v128.load(emission, 96), shift, minima);
        v128.store(output, v128.and(maxima6, unitMask), 96);
        v128.store(history, maxima6, 96);
        rowMaxima = i32x4.max_s(rowMaxima, maxima6);
      }
      if (vectorCount > 7) {
        maxima7 = finishVector(maxima7, v128.load(emission, 112), shift, minima);
        v128.store(output, v128.and(maxima7, unitMask), 112);
        v128.store(history, maxima7, 112);
        rowMaxima = i32x4.max_s(rowMaxima, maxima7);
      }
      range += 8;
      history += vectorCount << 4;
      offset += vectorCount << 4;
    } while (offset < weights.rowBytes);
    if (isPruned) {
      const maxScore = pruner.scanTargets(
        previous,
        i32x4.extract_lane(shift, 0),
        emissions,
        next,
        history - offset,
      );
      rowMaxima = i32x4.max_s(rowMaxima, i32x4.splat(maxScore));
    }
    shift = v128.and(broadcastMax(rowMaxima), unitMask);
    previous = next;
    next = next === forward.scores ? next + offset : forward.scores;
    rowIndex += 4;
  } while (rowIndex < forward.rowIndicesEnd);
}

/** For five to eight states, which are bound by latency: the scores never go through memory. */
function computeRowsInRegisters(forward: QuantizedForward): void {
  const weights = forward.weights;
  const emissions = forward.emissions;
  const end = forward.rowIndicesEnd;
  let rowIndex = forward.rowIndices;
  let history = quantizedRows;
  const tile = weights.tiles;
  const stateCount = weights.model.stateCount;
  const unitMask = i32x4.splat(~weights.hintMask);
  const minima = i32x4.splat(weights.minQuantized);
  let lower = v128.load(history);
  let upper = v128.load(history, 16);
  do {
    const shift = broadcastMax(i32x4.max_s(lower, upper));
    let score = v128.shuffle<i32>(lower, lower, 0, 0, 0, 0);
    let lowerMaxima = i32x4.add(score, v128.load(tile, 0));
    let upperMaxima = i32x4.add(score, v128.load(tile, 16));
    score = v128.shuffle<i32>(lower, lower, 1, 1, 1, 1);
    lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 32));
    upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 48));
    score = v128.shuffle<i32>(lower, lower, 2, 2, 2, 2);
    lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 64));
    upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 80));
    score = v128.shuffle<i32>(lower, lower, 3, 3, 3, 3);
    lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 96));
    upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 112));
    score = v128.shuffle<i32>(upper, upper, 0, 0, 0, 0);
    lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 128));
    upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 144));
    if (stateCount > 5) {
      score = v128.shuffle<i32>(upper, upper, 1, 1, 1, 1);
      lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 160));
      upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 176));
      if (stateCount > 6) {
        score = v128.shuffle<i32>(upper, upper, 2, 2, 2, 2);
        lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 192));
        upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 208));
        score = v128.shuffle<i32>(upper, upper, 3, 3, 3, 3);
        lowerMaxima = relaxVector(lowerMaxima, score, v128.load(tile, 224));
        upperMaxima = relaxVector(upperMaxima, score, v128.load(tile, 240));
      }
    }
    const row = emissions + (load<u32>(rowIndex) << 5);
    lower = finishVector(lowerMaxima, v128.load(row), shift, minima);
    upper = finishVector(upperMaxima, v128.load(row, 16), shift, minima);
    history += 32;
    v128.store(history, lower);
    v128.store(history, upper, 16);
    lower = v128.and(lower, unitMask);
    upper = v128.and(upper, unitMask);
    rowIndex += 4;
  } while (rowIndex < end);
}
