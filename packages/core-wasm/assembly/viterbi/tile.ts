// The loop that the dense, pruned and banded float64 kernels share. A tile is up to 12 consecutive targets, whose
// running maxima stay in registers during the loop over sources. It computes no argmax: those kernels store each
// step's scores, and their traceback recomputes the argmax for one state a step.

import { ENTRY_BYTES } from '../source-lists';

export const MAX_TILE_VECTORS = 6;

/** What the memory from a tile's `cursor` to its `end` holds. */
export enum SourceLayout {
  /** The sources' scores. Their rows of weights are consecutive. */
  All,
  /** Entries of a source list. Their rows of weights are consecutive. */
  Listed,
  /** Entries of a source list, each with the offset of its row of weights. */
  Selected,
}

/**
 * Writes `max(seeds, each source's score + its row) + addends` to `result`. `seeds`, `addends`, `result` and each
 * row of `tile` are f64[2 × `vectorCount`].
 *
 * Call it through `inline.always` with constant `vectorCount` and `layout`, so that their tests compile away.
 */
export function relaxTile(
  vectorCount: i32,
  layout: SourceLayout,
  cursor: usize,
  end: usize,
  scores: usize,
  tile: usize,
  seeds: usize,
  addends: usize,
  result: usize,
): void {
  let maxima0 = v128.load(seeds, 0);
  let maxima1 = v128.load(seeds, 16);
  let maxima2 = v128.load(seeds, 32);
  let maxima3 = vectorCount > 3 ? v128.load(seeds, 48) : maxima0;
  let maxima4 = vectorCount > 4 ? v128.load(seeds, 64) : maxima0;
  let maxima5 = vectorCount > 5 ? v128.load(seeds, 80) : maxima0;
  for (let row = tile; cursor < end; cursor += ENTRY_BYTES, row += vectorCount << 4) {
    const score = v128.load64_splat(layout === SourceLayout.All ? cursor : scores + load<u32>(cursor));
    if (layout === SourceLayout.Selected) row = tile + load<u32>(cursor, 4);
    maxima0 = f64x2.pmax(maxima0, f64x2.add(score, v128.load(row, 0)));
    maxima1 = f64x2.pmax(maxima1, f64x2.add(score, v128.load(row, 16)));
    maxima2 = f64x2.pmax(maxima2, f64x2.add(score, v128.load(row, 32)));
    if (vectorCount > 3) maxima3 = f64x2.pmax(maxima3, f64x2.add(score, v128.load(row, 48)));
    if (vectorCount > 4) maxima4 = f64x2.pmax(maxima4, f64x2.add(score, v128.load(row, 64)));
    if (vectorCount > 5) maxima5 = f64x2.pmax(maxima5, f64x2.add(score, v128.load(row, 80)));
  }
  v128.store(result, f64x2.add(maxima0, v128.load(addends, 0)), 0);
  v128.store(result, f64x2.add(maxima1, v128.load(addends, 16)), 16);
  v128.store(result, f64x2.add(maxima2, v128.load(addends, 32)), 32);
  if (vectorCount > 3) v128.store(result, f64x2.add(maxima3, v128.load(addends, 48)), 48);
  if (vectorCount > 4) v128.store(result, f64x2.add(maxima4, v128.load(addends, 64)), 64);
  if (vectorCount > 5) v128.store(result, f64x2.add(maxima5, v128.load(addends, 80)), 80);
}
