import { ForwardBackwardStrategy } from '../../contract';
import { Model } from '../model';
import { countEntries, SourceLists, TILE_LANES } from '../source-lists';
import { ForwardBackwardKernel } from './kernel';
import { isLeftToRight, LeftToRightMatrix } from './left-to-right-matrix';
import { Matrix } from './matrix';
import { MatrixKernel } from './matrix-kernel';
import { MAX_REGISTER_STATES, RegisterKernel } from './register-kernel';
import { SparseMatrix } from './sparse-matrix';
import { TiledMatrix } from './tiled-matrix';

/** The last three parameters are the fields of `ScaledModel` in the library's kernels/interfaces.ts. */
export function createForwardBackwardKernel(
  model: Model,
  strategy: ForwardBackwardStrategy,
  windowStepCount: i32,
  transitionLogScale: f64,
  hasExactZeros: bool,
): ForwardBackwardKernel {
  const kernel: ForwardBackwardKernel =
    strategy === ForwardBackwardStrategy.RegisterResident
      ? <ForwardBackwardKernel>new RegisterKernel(model)
      : <ForwardBackwardKernel>(
          new MatrixKernel(
            model,
            createMatrix(model, strategy, false),
            createMatrix(model.createTranspose(), strategy, true),
          )
        );
  kernel.initializeTables(windowStepCount, transitionLogScale, hasExactZeros);
  return kernel;
}

function createMatrix(model: Model, strategy: ForwardBackwardStrategy, isTranspose: bool): Matrix {
  if (strategy === ForwardBackwardStrategy.LeftToRight) return new LeftToRightMatrix(model, isTranspose);
  if (strategy === ForwardBackwardStrategy.Sparse) return new SparseMatrix(model, isTranspose);
  return new TiledMatrix(
    model,
    strategy === ForwardBackwardStrategy.Banded ? new SourceLists(model, 0) : null,
    isTranspose,
  );
}

/** Costs are estimates for one step, in units of one transition of a dense matrix. */
export function chooseForwardBackwardStrategy(model: Model): ForwardBackwardStrategy {
  const stateCount = f64(model.stateCount);
  if (stateCount >= 2 && stateCount <= MAX_REGISTER_STATES) return ForwardBackwardStrategy.RegisterResident;
  if (isLeftToRight(model)) return ForwardBackwardStrategy.LeftToRight;
  const denseCost = stateCount * stateCount;
  if (f64(model.edgeCount) > 0.8 * denseCost) return ForwardBackwardStrategy.Dense;
  const bandedCost = 1.25 * TILE_LANES * f64(countEntries(model));
  const sparseCost = 6 * f64(model.edgeCount) + 10 * stateCount;
  if (denseCost <= min(bandedCost, sparseCost)) return ForwardBackwardStrategy.Dense;
  return bandedCost < sparseCost ? ForwardBackwardStrategy.Banded : ForwardBackwardStrategy.Sparse;
}
