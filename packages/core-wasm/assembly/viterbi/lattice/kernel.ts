// Exact Viterbi through 32-bit lanes. For each window:
//
//   1. forward.ts runs the recurrence on quantized weights, from the exact scores at the window's start.
//   2. lattice.ts traces back from every state at the window's end, and keeps each source whose quantized sum is within
//      a margin of the maximum: the candidates. At nearly every step there is one.
//   3. It then runs the float64 recurrence on those edges alone.
//
// Claim: with a margin of 2t + ⌊t / 8⌋ + 6 units at step t of the window, the float64 recurrence's argmax into each node
// of the lattice is a candidate. By induction on t, step 3 then gives every node the bits of the full recurrence.
//
// Proof. Let δ(t) be the float64 scores, in units, less everything that the quantized recurrence has subtracted up to
// t, and let q(t) be the quantized scores. Rounding a weight or an emission errs by at most 1/2 unit. A float64 sum
// below 2²⁴ nats errs by at most 2⁻³⁰ nats, which is at most 1/64 unit. So with E(t) = 1/2 + 17t/16:
//
//   (a) δ(t)[i] ≤ q(t)[i] + E(t) for every state, because clamping only raises q and rounded addition is monotone.
//   (b) δ(t)[k] ≥ q(t)[k] − E(t) if the quantized argmax path into k has no clamped term.
//
// Let k be the quantized argmax into a node j, and i any float64 argmax. The float64 sum through i is at least that
// through k, so by (a) and (b), q[i] + w[i, j] ≥ q[k] + w[k, j] − 2E(t) − 2(1/2 + 1/64). The hints of a score and a
// weight add less than 2 more units, and the total is below the margin.
//
// Step 2 checks the condition of (b). No term is positive, and a clamped weight or emission leaves its target at
// MIN_QUANTIZED, so a maximum above that has no clamped term; k is a node too, and is checked in turn. `tryLattice` checks
// the bound of 2²⁴: the subtracted maxima sum to at most 2²², and the shifts to at most 1,024 × 2¹² nats.
//
// Where a check fails, or the lattice is too wide (ties, survivors that never merge), a float64 kernel takes the window.

import { MAX_WINDOW_STEPS } from '../../../contract';
import { allocateZeroed, loadInt, pathBuffer } from '../../memory';
import { ViterbiKernel } from '../kernel';
import {
  AMBIGUOUS,
  FALLBACK,
  loadPredecessor,
  MAX_LATTICE_STATES,
  predecessors,
  quantizedRows,
} from './arena';
import { QuantizedForward } from './forward';
import { CandidateLattice } from './lattice';

const MAX_SUBTRACTED_NATS = f64(1 << 22);
/** A shorter window, or one with fewer steps × states, does not repay the traceback from every state. */
const MIN_STEP_COUNT = 48;
const MIN_ELEMENT_COUNT = 1024;
/** A failed window costs up to twice the time, so the float64 kernel then takes this many times its steps. */
const MIN_BACKOFF_FACTOR = 8;
const MAX_BACKOFF_FACTOR = 128;

/** The steps that all models have taken on a lattice, modulo 2³². No result shows a fallback, so tests read this. */
export let latticeStepCount: u32 = 0;

export class LatticeKernel extends ViterbiKernel {
  private lattice: CandidateLattice;
  /** A quantized row for each symbol, and the largest finite absolute value of those rows' maxima. */
  private symbolEmissions: usize = 0;
  private maxEmissionMagnitude: f64 = 0;
  private backoffFactor: i32 = MIN_BACKOFF_FACTOR;
  private remainingBackoffSteps: i32 = 0;

  constructor(
    private fallback: ViterbiKernel,
    private forward: QuantizedForward,
  ) {
    super(fallback.model);
    this.lattice = new CandidateLattice(forward.weights, forward.pruner !== null);
    const model = fallback.model;
    const weights = forward.weights;
    assert(model.stateCount > 4 && model.stateCount <= MAX_LATTICE_STATES && !model.columns);
    // The two kernels share the history, in which each step's row belongs to the one that computed it.
    assert(fallback.historyStride >= usize(model.stateCount) << 1);
    this.reserveHistory(i32(fallback.historyStride));
    // Each block's end costs a traceback from every state, but in a longer block the fallback's rows leave the cache.
    this.blockStepCount = min(this.blockStepCount, fallback.blockStepCount << 1);
    fallback.blockStepCount = this.blockStepCount;
    this.symbolEmissions = allocateZeroed(model.symbolCount * weights.rowBytes);
    for (let symbol = 0; symbol < model.symbolCount; symbol++) {
      const row = model.table + ((symbol * model.stateCount) << 3);
      const magnitude = weights.quantizeRows(row, 1, this.symbolEmissions + symbol * weights.rowBytes);
      if (magnitude < Infinity) this.maxEmissionMagnitude = max(this.maxEmissionMagnitude, magnitude);
    }
  }

  advanceScores(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): void {
    if (this.remainingBackoffSteps > 0) this.remainingBackoffSteps -= stepCount;
    else if (stepCount >= MIN_STEP_COUNT && stepCount * this.model.stateCount >= MIN_ELEMENT_COUNT) {
      if (this.tryLattice(table, rowIndices, startStep, stepCount)) {
        latticeStepCount += stepCount;
        this.backoffFactor = max(this.backoffFactor >> 1, MIN_BACKOFF_FACTOR);
        return;
      }
      this.remainingBackoffSteps = this.backoffFactor * stepCount;
      this.backoffFactor = min(this.backoffFactor << 1, MAX_BACKOFF_FACTOR);
    }
    for (let step = startStep; step < startStep + stepCount; step += 8)
      v128.store(predecessors + (step << 1), i16x8.splat(i16(FALLBACK)));
    this.fallback.advanceScores(table, rowIndices, startStep, stepCount);
  }

  getPredecessor(step: i32, state: i32): i32 {
    const predecessor = loadPredecessor(step);
    if (predecessor === FALLBACK) return this.fallback.getPredecessor(step, state);
    return predecessor === AMBIGUOUS ? load<u16>(this.getHistoryRow(step) + (state << 1)) : predecessor;
  }

  tracePath(state: i32, startStep: i32, endStep: i32): i32 {
    const hasBytePath = this.model.stateCount <= 1 << 8;
    let step = endStep;
    while (step > startStep) {
      const runEnd = step;
      while (step > startStep && loadPredecessor(step - 1) === FALLBACK) step--;
      state = step < runEnd ? this.fallback.tracePath(state, step, runEnd) : this.traceStep(--step, state);
      // Eight shared predecessors are eight states of the path. The markers are negative.
      for (; hasBytePath && step - 8 > startStep; step -= 8) {
        const states = v128.load(predecessors + ((step - 8) << 1));
        if (i16x8.bitmask(states)) break;
        v128.store64_lane(pathBuffer + step - 9, i8x16.narrow_i16x8_u(states, states), 0);
        store<u8>(pathBuffer + step - 1, state);
        state = loadPredecessor(step - 8);
      }
    }
    return state;
  }

  /** Returns whether it advanced `model.scores`. If not, they are unchanged. */
  private tryLattice(table: usize, rowIndices: usize, startStep: i32, stepCount: i32): bool {
    assert(stepCount <= MAX_WINDOW_STEPS);
    const model = this.model;
    const weights = this.forward.weights;
    let emissions = this.symbolEmissions;
    let subtractedNats = weights.quantizeRows(model.scores, 1, quantizedRows);
    subtractedNats += stepCount * (abs(weights.maxWeight) + this.maxEmissionMagnitude);
    if (!model.symbolCount) {
      emissions = quantizedRows + (stepCount + 1) * weights.rowBytes;
      subtractedNats += weights.quantizeRows(table, stepCount, emissions);
    }
    if (!(subtractedNats <= MAX_SUBTRACTED_NATS)) return false;
    this.forward.computeRows(emissions, rowIndices, stepCount);
    const lastEmissions = table + ((loadInt(rowIndices, stepCount - 1) * model.stateCount) << 3);
    if (!this.lattice.buildLattice(startStep, stepCount, lastEmissions)) return false;
    this.lattice.rescoreLattice(
      table,
      rowIndices,
      startStep,
      stepCount,
      this.getHistoryRow(startStep),
      this.historyStride,
    );
    return true;
  }
}
