// A dense float64 matrix: every source is applied to every tile.
// Invariant: each tile's transitions are contiguous, with a row for each source, so a step reads them sequentially.

import { Model } from '../model';
import { DenseMatrixKernel } from './dense-matrix';
import { relaxTile, SourceLayout } from './tile';

export class DenseKernel extends DenseMatrixKernel {
  tiles: usize;

  constructor(model: Model) {
    super(model, model.tileVectorCount);
    this.tiles = model.createTiledMatrix(model.stateCount, this.laneCount, 2 * this.tileVectorCount);
    // Seven vectors are a tile of four and one of three, whose rows are packed without padding.
    const secondTile = this.tiles + model.stateCount * 64;
    for (let source = 0; this.usesSplitTile && source < model.stateCount; source++)
      memory.copy(secondTile + source * 48, secondTile + source * 64, 48);
  }

  get usesSplitTile(): bool {
    return (this.model.stateCount + 1) >> 1 === 7;
  }

  computeRows(table: usize, rowIndices: usize, previous: usize, stepCount: i32): void {
    const vectorCount = this.tileVectorCount;
    if (this.usesSplitTile) computeRowsSplitTile(this, table, rowIndices, previous, stepCount);
    else if (vectorCount === 3)
      inline.always(computeTiledRows(this, 3, table, rowIndices, previous, stepCount));
    else if (vectorCount === 4)
      inline.always(computeTiledRows(this, 4, table, rowIndices, previous, stepCount));
    else if (vectorCount === 5)
      inline.always(computeTiledRows(this, 5, table, rowIndices, previous, stepCount));
    else inline.always(computeTiledRows(this, 6, table, rowIndices, previous, stepCount));
  }
}

function computeTiledRows(
  kernel: DenseKernel,
  vectorCount: i32,
  table: usize,
  rowIndices: usize,
  previous: usize,
  stepCount: i32,
): void {
  const rowBytes = usize(kernel.model.columnCount) << 3;
  const sourceBytes = usize(kernel.model.stateCount) << 3;
  const stride = kernel.historyStride;
  const logZeros = kernel.logZeros;
  for (const end = rowIndices + (stepCount << 2); rowIndices < end; rowIndices += 4, previous += stride) {
    const emissions = table + load<u32>(rowIndices) * rowBytes;
    const sourcesEnd = previous + sourceBytes;
    let tile = kernel.tiles;
    for (
      let offset: usize = 0;
      offset < stride;
      offset += vectorCount << 4, tile += sourceBytes * (vectorCount << 1)
    ) {
      const result = previous + stride + offset;
      inline.always(
        relaxTile(
          vectorCount,
          SourceLayout.All,
          previous,
          sourcesEnd,
          0,
          tile,
          logZeros,
          emissions + offset,
          result,
        ),
      );
    }
  }
}

function computeRowsSplitTile(
  kernel: DenseKernel,
  table: usize,
  rowIndices: usize,
  previous: usize,
  stepCount: i32,
): void {
  const rowBytes = usize(kernel.model.columnCount) << 3;
  const sourceBytes = usize(kernel.model.stateCount) << 3;
  const stride = kernel.historyStride;
  const logZeros = kernel.logZeros;
  const firstTile = kernel.tiles;
  for (const end = rowIndices + (stepCount << 2); rowIndices < end; rowIndices += 4, previous += stride) {
    const emissions = table + load<u32>(rowIndices) * rowBytes;
    const sourcesEnd = previous + sourceBytes;
    inline.always(
      relaxTile(
        4,
        SourceLayout.All,
        previous,
        sourcesEnd,
        0,
        firstTile,
        logZeros,
        emissions,
        previous + stride,
      ),
    );
    inline.always(
      relaxTile(
        3,
        SourceLayout.All,
        previous,
        sourcesEnd,
        0,
        firstTile + sourceBytes * 8,
        logZeros,
        emissions + 64,
        previous + stride + 64,
      ),
    );
  }
}
