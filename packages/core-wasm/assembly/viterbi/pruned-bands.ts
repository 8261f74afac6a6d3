// A banded model whose bands are wide enough that skipping sources saves time. Each tile has its own bounds (see
// pruning.ts), because scores differ widely across such a model.
// Invariant: a source is skipped only if its bound does not exceed its tile's lower bound, and a tile only if none of
// its states can emit the observation.

import { loadPairSum, reduceMax8, reduceMin8 } from '../lanes';
import { allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from '../memory';
import { Model } from '../model';
import { ENTRY_BYTES, TILE_LANES, TILE_VECTORS } from '../source-lists';
import { BandedKernel } from './banded';
import { clampBeamWidth, findMaxBound, selectSources } from './pruning';
import { relaxTile, SourceLayout } from './tile';

const TILE_BYTES: usize = TILE_LANES << 3;
// Costs, in units of one source in the full loop.
const SELECTED_COST: f32 = 2;
const BOUND_COST: f32 = 0.6;
const BAND_COST: f32 = 12;

export class PrunedBandsKernel extends BandedKernel {
  /** A band is a run of consecutive sources in a tile's list. i32: each band's byte offset, then the list's end. */
  private bandStarts: usize = 0;
  /** The index of each tile's first band. */
  private firstBands: usize = 0;
  private bandMaxima: usize = 0;
  /** The maximum weight of each entry of the list. */
  private maxWeights: usize = 0;
  /** For each tile, the distance from the maximum bound down to the first round's threshold. It affects only speed. */
  private beamWidths: usize = 0;
  private selectionMasks: usize = 0;
  private selected: usize = 0;
  private zeros: usize = 0;

  constructor(model: Model) {
    super(model);
    const tileCount = this.laneCount / TILE_LANES;
    this.isPruning = true;
    this.bandStarts = allocateZeroed((this.entryCount + 1) << 2);
    this.firstBands = allocateZeroed((tileCount + 1) << 2);
    this.bandMaxima = allocateZeroed(this.historyStride);
    this.maxWeights = allocateZeroed(this.entryCount << 3);
    this.beamWidths = allocateZeroed(tileCount << 3);
    this.selectionMasks = allocateZeroed(this.historyStride);
    this.selected = allocateZeroed(this.historyStride);
    this.zeros = allocateZeroed(TILE_BYTES);

    let bandCount = 0;
    for (let tile = 0, entry = this.list; tile < tileCount; storeInt(this.firstBands, ++tile, bandCount)) {
      for (let nextSourceOffset = -1; entry < usize(loadInt(this.listEnds, tile)); entry += ENTRY_BYTES) {
        if (load<i32>(entry) !== nextSourceOffset)
          storeInt(this.bandStarts, bandCount++, i32(entry - this.list));
        nextSourceOffset = load<i32>(entry) + 8;
        store<f64>(this.maxWeights + (entry - this.list), reduceMax8(this.tileRows + load<u32>(entry, 4)));
      }
    }
    storeInt(this.bandStarts, bandCount, this.entryCount * ENTRY_BYTES);
  }

  computePrunedRow(previous: usize, emissions: usize): f32 {
    const next = previous + this.historyStride;
    let cost: f32 = 0;
    for (let tile = 0, result = next; result < next + this.historyStride; tile++, result += TILE_BYTES) {
      for (let offset: usize = 0; offset < TILE_BYTES; offset += 16)
        v128.store(result + offset, f64x2.splat(-Infinity));
      if (reduceMax8(emissions) !== -Infinity) cost += this.computeTile(tile, previous, result);
      for (let offset: usize = 0; offset < TILE_BYTES; offset += 16, emissions += 16)
        v128.store(result + offset, loadPairSum(result + offset, emissions));
    }
    return cost / f32(this.entryCount);
  }

  /** Returns the cost. */
  private computeTile(tile: i32, previous: usize, result: usize): f32 {
    const firstBand = loadInt(this.firstBands, tile);
    const bandCount = loadInt(this.firstBands, tile + 1) - firstBand;
    const starts = this.bandStarts + (firstBand << 2);
    const firstOffset = loadInt(starts, 0);
    let maxBound = -Infinity;
    for (let band = 0; band < bandCount; band++) {
      // Reading past the end of a band can only raise its maximum bound, which is safe.
      const start = loadInt(starts, band);
      const scores = previous + load<u32>(this.list + start);
      const bandMax = findMaxBound(scores, this.maxWeights + start, loadInt(starts, band + 1) - start);
      storeFloat(this.bandMaxima, band, bandMax);
      if (bandMax > maxBound) maxBound = bandMax;
    }

    const beamWidth = loadFloat(this.beamWidths, tile);
    const threshold = maxBound - beamWidth;
    let appliedCount = this.applySources(starts, bandCount, threshold, previous, result);
    const lowerBound = reduceMin8(result);
    if (lowerBound < threshold)
      appliedCount += this.applySources(starts, bandCount, lowerBound, previous, result);
    // 4/3 of the average distance from the maximum bound to the lower bound makes a second round rare.
    storeFloat(
      this.beamWidths,
      tile,
      clampBeamWidth(0.75 * beamWidth + 0.34 * (maxBound - reduceMin8(result))),
    );
    return (
      SELECTED_COST * f32(appliedCount) +
      BAND_COST * f32(bandCount) +
      BOUND_COST * f32((loadInt(starts, bandCount) - firstOffset) / ENTRY_BYTES)
    );
  }

  /** Applies the sources whose bound exceeds `threshold`, including any that an earlier round applied. Returns their count. */
  private applySources(starts: usize, bandCount: i32, threshold: f64, previous: usize, result: usize): i32 {
    const selected = this.selected;
    let end = selected;
    for (let band = 0; band < bandCount; band++) {
      const start = loadInt(starts, band);
      if (loadFloat(this.bandMaxima, band) <= threshold) continue;
      end = selectSources(
        previous + load<u32>(this.list + start),
        this.maxWeights + start,
        loadInt(starts, band + 1) - start,
        threshold,
        false,
        this.selectionMasks,
        this.list + start,
        end,
      );
    }
    const tileRows = this.tileRows;
    const zeros = this.zeros;
    inline.always(
      relaxTile(
        TILE_VECTORS,
        SourceLayout.Selected,
        selected,
        end,
        previous,
        tileRows,
        result,
        zeros,
        result,
      ),
    );
    return i32(end - selected) / ENTRY_BYTES;
  }
}
