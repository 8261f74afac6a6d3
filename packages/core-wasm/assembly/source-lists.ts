// A block-sparse layout for models whose neighboring states share predecessors: bands, blocks, left to right.
// Invariant: a tile of targets lists exactly the sources with an edge into it, in ascending order, so time and memory
// are proportional to the edges.

import { allocateFilled, allocateZeroed, loadFloat, loadInt, storeFloat, storeInt } from './memory';
import { Model } from './model';

export const TILE_VECTORS = 4;
export const TILE_LANES = 2 * TILE_VECTORS;
/** An entry of a list is two u32: the byte offset of a source's score, then that of its row of weights. */
export const ENTRY_BYTES = 8;

export class SourceLists {
  entryCount: i32;
  /** The entries of all tiles. */
  list: usize;
  /** usize for each tile: the address at which its entries end. */
  listEnds: usize;
  /** f64[entryCount × TILE_LANES]: the weights. */
  rows: usize;
  /** i32[edgeCount]: each edge's index in `rows`. */
  edgeIndices: usize;

  constructor(model: Model, absentWeight: f64) {
    const entryCount = countEntries(model);
    this.entryCount = entryCount;
    this.list = allocateZeroed(entryCount * ENTRY_BYTES);
    this.listEnds = allocateZeroed((model.stateCount / TILE_LANES + 1) << 2);
    this.rows = allocateFilled(entryCount * TILE_LANES, absentWeight);
    this.edgeIndices = allocateZeroed(model.edgeCount << 2);
    listSources(model, this.list, this.listEnds, this.edgeIndices);
    for (let edge = 0; edge < model.edgeCount; edge++)
      storeFloat(this.rows, loadInt(this.edgeIndices, edge), loadFloat(model.weights, edge));
  }
}

/** Counts the pairs of a tile and a source with an edge into it. */
export function countEntries(model: Model): i32 {
  return listSources(model, 0, 0, 0);
}

/** Returns the number of entries. Also writes them, unless `list` is 0. */
function listSources(model: Model, list: usize, listEnds: usize, edgeIndices: usize): i32 {
  // Merges the sorted edge lists of a tile's targets, with a cursor for each.
  const cursors = allocateZeroed(TILE_LANES << 2);
  let entryCount = 0;
  for (let firstTarget = 0; firstTarget < model.stateCount; firstTarget += TILE_LANES) {
    const laneCount = min(TILE_LANES, model.stateCount - firstTarget);
    memory.copy(cursors, model.rowOffsets + (firstTarget << 2), laneCount << 2);
    let source = findNextSource(model, firstTarget, laneCount, cursors);
    for (; source < model.stateCount; entryCount++) {
      for (let lane = 0; lane < laneCount; lane++) {
        const edge = loadInt(cursors, lane);
        if (getSource(model, firstTarget + lane, edge) !== source) continue;
        storeInt(cursors, lane, edge + 1);
        if (list) storeInt(edgeIndices, edge, entryCount * TILE_LANES + lane);
      }
      if (list) {
        storeInt(list, 2 * entryCount, source << 3);
        storeInt(list, 2 * entryCount + 1, (entryCount * TILE_LANES) << 3);
      }
      source = findNextSource(model, firstTarget, laneCount, cursors);
    }
    if (list) storeInt(listEnds, firstTarget / TILE_LANES, i32(list) + entryCount * ENTRY_BYTES);
  }
  return entryCount;
}

function findNextSource(model: Model, firstTarget: i32, laneCount: i32, cursors: usize): i32 {
  let minSource = model.stateCount;
  for (let lane = 0; lane < laneCount; lane++)
    minSource = min(minSource, getSource(model, firstTarget + lane, loadInt(cursors, lane)));
  return minSource;
}

/** Returns `stateCount` if `edge` is past the last edge into `target`. */
function getSource(model: Model, target: i32, edge: i32): i32 {
  return edge < loadInt(model.rowOffsets, target + 1) ? loadInt(model.sources, edge) : model.stateCount;
}
