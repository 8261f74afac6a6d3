// Each tile of targets takes only the sources that it lists (see source-lists.ts).

import { Model } from '../model';
import { countEntries, SourceLists, TILE_LANES, TILE_VECTORS } from '../source-lists';
import { ScoreHistoryKernel } from './score-history';
import { relaxTile, SourceLayout } from './tile';

export function estimateBandedCost(model: Model): f64 {
  return 1.05 * TILE_LANES * f64(countEntries(model)) + 2 * f64(model.stateCount);
}

export class BandedKernel extends ScoreHistoryKernel {
  /** The fields of `SourceLists`. */
  listEnds: usize = 0;
  list: usize = 0;
  entryCount: i32 = 0;
  tileRows: usize = 0;

  constructor(model: Model) {
    super(model, TILE_VECTORS);
    const lists = new SourceLists(model, -Infinity);
    this.entryCount = lists.entryCount;
    this.listEnds = lists.listEnds;
    this.list = lists.list;
    this.tileRows = lists.rows;
  }

  computeRows(table: usize, rowIndices: usize, previous: usize, stepCount: i32): void {
    const rowBytes = usize(this.model.columnCount) << 3;
    const stride = this.historyStride;
    const tileRows = this.tileRows;
    const logZeros = this.logZeros;
    for (
      const rowIndicesEnd = rowIndices + (stepCount << 2);
      rowIndices < rowIndicesEnd;
      rowIndices += 4, previous += stride
    ) {
      const emissions = table + load<u32>(rowIndices) * rowBytes;
      let cursor = this.list;
      let weights = tileRows;
      for (
        let offset: usize = 0, listEnd = this.listEnds;
        offset < stride;
        offset += TILE_LANES << 3, listEnd += 4
      ) {
        const end = load<usize>(listEnd);
        const result = previous + stride + offset;
        inline.always(
          relaxTile(
            TILE_VECTORS,
            SourceLayout.Listed,
            cursor,
            end,
            previous,
            weights,
            logZeros,
            emissions + offset,
            result,
          ),
        );
        weights += (end - cursor) * TILE_LANES;
        cursor = end;
      }
    }
  }

  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    while (endStep > startStep) {
      const predecessor = this.traceStep(--endStep, state);
      if (predecessor === state) endStep = this.traceSelfLoopRun(state, startStep, endStep);
      state = predecessor;
    }
    return state;
  }

  getPredecessor(step: i32, state: i32): i32 {
    return this.model.findArgmaxSource(this.getHistoryRow(step), state, 0);
  }
}
