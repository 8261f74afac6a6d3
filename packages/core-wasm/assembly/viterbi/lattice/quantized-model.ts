// A model's log weights as 32-bit fixed-point numbers. kernel.ts proves what can be concluded from them.

import { reduceMax } from '../../lanes';
import { allocateLogZeros, allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from '../../memory';
import { Model } from '../../model';

/** Every quantized value is clamped to [MIN_QUANTIZED, 0], hint aside, so a sum of four cannot overflow. */
export const MIN_QUANTIZED: i32 = -(1 << 29);
/** Up to this many states, weights have hints. With more, the hints would take too many bits. */
const MAX_HINTED_STATES = 64;
/** The limits of `scale`. The upper one keeps float64 rounding errors far below one unit. */
const MIN_SCALE = f64(1 << 17);
const MAX_SCALE = f64(1 << 24);
/** 1.5 × 2⁵². Adding it rounds a number to an integer, and leaves that in the low 32 bits. */
const ROUNDING_BIAS: f64 = 6755399441055744;

export class QuantizedModel {
  /** Units per nat. */
  scale: f64 = 0;
  /** The bits below one unit. Those of a weight hold its source, so a maximum carries its argmax: the hint. */
  hintBitCount: i32 = 0;
  hintMask: i32 = 0;
  /** Subtracted from every transition weight before it is quantized. */
  maxWeight: f64 = -Infinity;
  /** MIN_QUANTIZED, in a field because V8 rebuilds a constant vector at every use. */
  minQuantized: i32 = MIN_QUANTIZED;
  /** The size of a row of i32 scores, padded to whole tiles. */
  rowBytes: usize = 0;
  /** Two u32 for each tile of targets: the range of its sources, as byte offsets into a row of scores. */
  tileRanges: usize = 0;
  /** i32 weights: for each tile, a row of 4 × `tileVectorCount` for each source in its range. */
  tiles: usize = 0;
  /** i32[stateCount]: the source at which each target's column starts. 0 where there are hints. */
  columnStarts: usize = 0;
  /** A multiple of 32. */
  columnBytes: usize = 0;
  /** i32 weights: a column of `columnBytes` for each target. */
  columns: usize = 0;
  /** The same columns, as the model's f64 weights. */
  exactColumns: usize = 0;

  constructor(
    public model: Model,
    public tileVectorCount: i32,
    /** Whether tiles and columns hold only the range of sources that have an edge, and not every state. */
    isBanded: bool,
  ) {
    const stateCount = model.stateCount;
    const tileLaneCount = 4 * tileVectorCount;
    const tileCount = (stateCount + tileLaneCount - 1) / tileLaneCount;
    const hasHints = stateCount <= MAX_HINTED_STATES;
    const hasBandedColumns = isBanded && !hasHints;
    let columnLength = hasBandedColumns ? 1 : stateCount;
    for (let target = 0; target < stateCount; target++)
      columnLength = max(columnLength, findSourceEnd(model, target, 1) - findSourceStart(model, target, 1));
    columnLength = (columnLength + 7) & ~7;
    // A scan then ends within the next row of scores. The row after that may hold another kernel's data.
    const maxColumnStart = max(stateCount - columnLength, 0);
    const hintBitCount = hasHints ? 32 - clz(columnLength - 1) : 0;
    this.hintBitCount = hintBitCount;
    this.hintMask = (1 << hintBitCount) - 1;
    this.chooseScale();
    this.rowBytes = (tileCount * tileLaneCount) << 2;
    this.columnBytes = columnLength << 2;
    this.tileRanges = allocateZeroed(tileCount << 3);
    this.columnStarts = allocateZeroed(stateCount << 2);
    this.tiles = allocateClamped(
      (isBanded ? countTileRows(model, tileLaneCount) : tileCount * columnLength) * tileLaneCount,
    );
    this.columns = allocateClamped(stateCount * columnLength);
    this.exactColumns = allocateLogZeros(stateCount * columnLength);

    for (let tile = 0, target = 0, edge = 0, firstRow = 0; tile < tileCount; tile++) {
      const tileStart = isBanded ? findSourceStart(model, target, tileLaneCount) : 0;
      const tileEnd = isBanded ? findSourceEnd(model, target, tileLaneCount) : stateCount;
      storeInt(this.tileRanges, 2 * tile, tileStart << 2);
      storeInt(this.tileRanges, 2 * tile + 1, tileEnd << 2);
      for (let lane = 0; lane < tileLaneCount && target < stateCount; lane++, target++) {
        const columnStart = hasBandedColumns ? min(findSourceStart(model, target, 1), maxColumnStart) : 0;
        storeInt(this.columnStarts, target, columnStart);
        for (; edge < loadInt(model.rowOffsets, target + 1); edge++) {
          const source = loadInt(model.sources, edge);
          const weight = loadFloat(model.weights, edge);
          const units = max((weight - this.maxWeight) * this.scale, MIN_QUANTIZED >> hintBitCount);
          const quantized = (i32(nearest(units)) << hintBitCount) | (source & this.hintMask);
          const columnIndex = target * columnLength + source - columnStart;
          storeInt(this.tiles, (firstRow + source - tileStart) * tileLaneCount + lane, quantized);
          storeInt(this.columns, columnIndex, quantized);
          storeFloat(this.exactColumns, columnIndex, weight);
        }
      }
      firstRow += tileEnd - tileStart;
    }
  }

  /**
   * Quantizes `rowCount` rows of f64[stateCount], each less its maximum, into rows of `rowBytes` at `output`.
   * Returns the sum of the absolute values of those maxima, in nats.
   */
  quantizeRows(input: usize, rowCount: i32, output: usize): f64 {
    assert(this.model.stateCount >= 4);
    const inputBytes = usize(this.model.stateCount) << 3;
    const rowBytes = this.rowBytes;
    const hintBitCount = this.hintBitCount;
    const scale = f64x2.splat(this.scale);
    const minUnits = f64x2.splat(this.minQuantized >> hintBitCount);
    const bias = f64x2.splat(copysign(ROUNDING_BIAS, this.scale));
    const padding = i32x4.splat(this.minQuantized);
    // Values are taken four at a time. The last four may overlap the others, so that none is from the next row.
    const lastOffset = inputBytes - 32;
    let magnitude: f64 = 0;
    for (; rowCount > 0; rowCount--, input += inputBytes, output += rowBytes) {
      let maxima = f64x2.pmax(v128.load(input + lastOffset), v128.load(input + lastOffset, 16));
      for (let offset: usize = 0; offset < lastOffset; offset += 32)
        maxima = f64x2.pmax(maxima, f64x2.pmax(v128.load(input + offset), v128.load(input + offset, 16)));
      const rowMax = reduceMax(maxima);
      magnitude += abs(rowMax);
      maxima = f64x2.splat(rowMax);
      for (let offset = (inputBytes >> 1) & ~15; offset < rowBytes; offset += 16)
        v128.store(output + offset, padding);
      for (let nextOffset: usize = 0; nextOffset < inputBytes; nextOffset += 32) {
        const offset = min(nextOffset, lastOffset);
        const lower = f64x2.pmax(minUnits, f64x2.mul(f64x2.sub(v128.load(input + offset), maxima), scale));
        const upper = f64x2.pmax(
          minUnits,
          f64x2.mul(f64x2.sub(v128.load(input + offset, 16), maxima), scale),
        );
        const units = v128.shuffle<i32>(f64x2.add(lower, bias), f64x2.add(upper, bias), 0, 2, 4, 6);
        v128.store(output + (offset >> 1), i32x4.shl(units, hintBitCount));
      }
    }
    return magnitude;
  }

  /** Sets `maxWeight`, and the finest `scale` at which no score of the lattice is expected to be clamped. */
  private chooseScale(): void {
    const model = this.model;
    let minWeight = Infinity;
    for (let edge = 0; edge < model.edgeCount; edge++) {
      minWeight = min(minWeight, loadFloat(model.weights, edge));
      this.maxWeight = max(this.maxWeight, loadFloat(model.weights, edge));
    }
    // If every transition exists, a row's maximum is at most one spread of the weights below 0, and reaches every
    // target within one more.
    const isComplete = model.edgeCount === model.stateCount * model.stateCount;
    const range = isComplete ? 2 * (this.maxWeight - minWeight) + 1 : Infinity;
    this.scale = min(max(f64(-MIN_QUANTIZED >> this.hintBitCount) / range, MIN_SCALE), MAX_SCALE);
  }
}

/** Counts the pairs of a tile of `tileLaneCount` targets and a source in its range. */
export function countTileRows(model: Model, tileLaneCount: i32): i32 {
  let rowCount = 0;
  for (let target = 0; target < model.stateCount; target += tileLaneCount)
    rowCount += findSourceEnd(model, target, tileLaneCount) - findSourceStart(model, target, tileLaneCount);
  return rowCount;
}

/** With `findSourceEnd`, the smallest non-empty range that holds the sources of `targetCount` consecutive targets. */
function findSourceStart(model: Model, firstTarget: i32, targetCount: i32): i32 {
  let start = findSourceEnd(model, firstTarget, targetCount) - 1;
  for (let target = firstTarget; target < min(firstTarget + targetCount, model.stateCount); target++)
    if (model.getInDegree(target)) start = min(start, model.getFirstSource(target));
  return start;
}

function findSourceEnd(model: Model, firstTarget: i32, targetCount: i32): i32 {
  let end = 1;
  for (let target = firstTarget; target < min(firstTarget + targetCount, model.stateCount); target++)
    if (model.getInDegree(target))
      end = max(end, loadInt(model.sources, loadInt(model.rowOffsets, target + 1) - 1) + 1);
  return end;
}

/** i32[length], filled with MIN_QUANTIZED. */
export function allocateClamped(length: i32): usize {
  const address = allocateZeroed(usize(length) << 2);
  for (let index = 0; index < length; index++) storeInt(address, index, MIN_QUANTIZED);
  return address;
}
