// Costs are estimates for one step, in units of one transition of the dense float64 kernel.

import { Strategy } from '../../contract';
import { loadInt } from '../memory';
import { Model } from '../model';
import { BandedKernel, estimateBandedCost } from './banded';
import { DenseKernel } from './dense';
import { FourStateKernel } from './four-states';
import { ViterbiKernel } from './kernel';
import { MAX_LATTICE_STATES } from './lattice/arena';
import { chooseTileVectorCount, estimateQuantizedCost, QuantizedForward } from './lattice/forward';
import { LatticeKernel } from './lattice/kernel';
import { PRUNED_TILE_VECTORS, SourcePruner } from './lattice/pruning';
import { QuantizedModel } from './lattice/quantized-model';
import { PerStepKernel } from './per-step';
import { PrunedBandsKernel } from './pruned-bands';
import { PrunedDenseKernel } from './pruned-dense';
import { estimateSparseCost, SparseKernel } from './sparse';
import { estimateSparseEmissionCost, SparseEmissionKernel } from './sparse-emission';
import { TwoStateKernel } from './two-states';

const MIN_PRUNED_STATES = 28;
const MIN_PRUNED_LATTICE_STATES = 49;
/** With more states, blocks are so short that the traceback from every state outweighs the gain on sticky models. */
const MAX_PRUNED_LATTICE_STATES = 1024;
const MIN_PRUNED_BAND_DEGREE = 64;
/** Above this a dense matrix exceeds the table limit. */
const MAX_MATRIX_STATES = 8192;

export function createViterbiKernel(model: Model, strategy: Strategy): ViterbiKernel {
  switch (strategy) {
    case Strategy.TwoStates:
      return new TwoStateKernel(model);
    case Strategy.FourStates:
      return new FourStateKernel(model);
    case Strategy.Dense:
      return new DenseKernel(model);
    case Strategy.PrunedDense:
      return new PrunedDenseKernel(model);
    case Strategy.Banded:
      return new BandedKernel(model);
    case Strategy.PrunedBands:
      return new PrunedBandsKernel(model);
    case Strategy.Sparse:
      return new SparseKernel(model);
    case Strategy.SparseEmission:
      return new SparseEmissionKernel(model);
    case Strategy.PerStep:
      return new PerStepKernel(model);
    default:
      return createLatticeKernel(model, strategy === Strategy.PrunedLattice);
  }
}

export function chooseViterbiStrategy(model: Model): Strategy {
  const strategy = chooseFloat64Strategy(model);
  if (
    !keepsScoreHistory(strategy) ||
    model.columns ||
    model.stateCount > MAX_LATTICE_STATES ||
    isLeftToRight(model)
  )
    return strategy;
  if (strategy === Strategy.PrunedDense && model.stateCount >= MIN_PRUNED_LATTICE_STATES)
    return model.stateCount <= MAX_PRUNED_LATTICE_STATES ? Strategy.PrunedLattice : strategy;
  // Several bands far apart, whose range is mostly zeros, are faster with the float64 kernel's lists.
  return estimateQuantizedCost(model, chooseTileVectorCount(model)) < estimateBandedCost(model)
    ? Strategy.Lattice
    : strategy;
}

function createLatticeKernel(model: Model, isPruned: bool): ViterbiKernel {
  const strategy = chooseFloat64Strategy(model);
  const fallback = createViterbiKernel(model, keepsScoreHistory(strategy) ? strategy : Strategy.Banded);
  const vectorCount = isPruned ? PRUNED_TILE_VECTORS : chooseTileVectorCount(model);
  const weights = new QuantizedModel(model, vectorCount, !isPruned && vectorCount > 2);
  return new LatticeKernel(
    fallback,
    new QuantizedForward(weights, isPruned ? new SourcePruner(weights) : null),
  );
}

function keepsScoreHistory(strategy: Strategy): bool {
  return strategy >= Strategy.Dense && strategy <= Strategy.PrunedBands;
}

/** Whether no edge leads to a lower state. The survivors of such a model never merge. */
function isLeftToRight(model: Model): bool {
  for (let target = 0, edge = 0; target < model.stateCount; target++) {
    for (; edge < loadInt(model.rowOffsets, target + 1); edge++)
      if (loadInt(model.sources, edge) > target) return false;
  }
  return true;
}

function chooseFloat64Strategy(model: Model): Strategy {
  const stateCount = model.stateCount;
  if (stateCount <= 2) return Strategy.TwoStates;
  if (stateCount <= 4) return Strategy.FourStates;

  const bandedCost = estimateBandedCost(model);
  const sparseCost = estimateSparseCost(model);
  const bandStrategy =
    model.edgeCount / stateCount >= MIN_PRUNED_BAND_DEGREE ? Strategy.PrunedBands : Strategy.Banded;
  const edgeStrategy = bandedCost < sparseCost ? bandStrategy : Strategy.Sparse;
  // A dense matrix is an option only while its size is in proportion to the edges.
  const elementCount = f64(stateCount) * f64(stateCount);
  if (stateCount > MAX_MATRIX_STATES || (stateCount > 256 && elementCount > 16 * f64(model.edgeCount)))
    return edgeStrategy;

  // `edgeStrategy` must be clearly cheaper, since pruning usually skips most of a dense matrix.
  const isPruned = stateCount >= MIN_PRUNED_STATES;
  const denseCost = isPruned ? min(0.7 + 12 / f64(stateCount), 1) * elementCount : elementCount;
  const edgeCost = min(bandedCost, sparseCost);
  if (estimateSparseEmissionCost(model) < min(edgeCost, isPruned ? 24 * f64(stateCount) : denseCost))
    return Strategy.SparseEmission;
  if (edgeCost < denseCost) return edgeStrategy;
  return isPruned ? Strategy.PrunedDense : Strategy.Dense;
}
