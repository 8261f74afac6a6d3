// EM for a continuous-time chain (Bladt and Sørensen, 2005): a rate is the expected number of its jumps, divided by the
// expected time in its source state. Both come from G, the gradient of Σₜ Σᵢⱼ ξ(t)[i, j] log A(t)[i, j] in the elements of Q:
//
//   jumps[i, j] = Q[i, j] G[i, j]      time[i] = G[i, i]
//
// G is backpropagated through the operations of math/uniformization.ts. Gradients here are transposed, as the edges are.

import { createArray, sumValues } from '../../core/arrays.js';
import type { Labels } from '../../core/labels.js';
import { MAX_INPUT_MAGNITUDE } from '../../core/limits.js';
import type { RateTransition } from '../../core/spec.js';
import type { Dataset } from '../../data/dataset.js';
import { forEachEdge } from '../../math/csr-matrix.js';
import { exp } from '../../math/functions.js';
import { selectRank } from '../../math/quantiles.js';
import { multiplyMatrices, UniformizedChain } from '../../math/uniformization.js';
import type { Model } from '../compile.js';
import { MIN_EM_PARAMETER, MIN_WEIGHT, type MStepOptions } from '../estimator.js';
import type { StepAccumulator } from '../transition-estimator.js';
import { checkRateStateCount, createRateTransitions, type RateTransitions } from './rates.js';
import { StepTransitionEstimator } from './step-estimator.js';
import { createDenseEdges } from './tables.js';

/** A row of parameters is one block of rates, with a diagonal of 0. After the counts, its statistics are its jumps and its time. */
export class RateEstimator extends StepTransitionEstimator {
  private readonly times: Float64Array;
  /** The median of the positive intervals. It converts a probability for each step to an initial rate. */
  private readonly typicalInterval: number;

  constructor(states: Labels, data: Dataset, initialModel?: Model) {
    checkRateStateCount(states.count);
    super(states, createDenseEdges(states.count), initialModel);
    const times = data.inputs?.times as Float64Array;
    const intervals = times.map((time, step) => time - times[step - 1]);
    for (const firstStep of data.sequenceOffsets) intervals[firstStep] = 0;
    const positiveIntervals = intervals.filter((interval) => interval > 0);
    this.times = times;
    this.typicalInterval = selectRank(positiveIntervals, positiveIntervals.length >> 1) ?? 1;
  }

  override createInitialParameters(stateCount: number): Float64Array[] {
    const { initialModel } = this;
    const initial = initialModel?.stepTransitions as RateTransitions | undefined;
    if (initial)
      return createArray(stateCount, (state) =>
        Float64Array.of(...initial.rates.subarray(state * stateCount, (state + 1) * stateCount), 0),
      );
    const weights = createArray(stateCount, () => new Array<number>(stateCount).fill(initialModel ? 0 : 1));
    if (initialModel)
      forEachEdge(initialModel.transitions, (source, target, edge) => {
        weights[source][target] = exp(initialModel.transitions.weights[edge]);
      });
    return weights.map((row, state) => this.convertWeights(row, state));
  }

  override createRow(counts: number[], state: number): Float64Array {
    const stateCount = this.states.count;
    return this.convertWeights(
      counts.slice(0, stateCount).map((count) => count + 1 / stateCount),
      state,
    );
  }

  override countStatistics(rates: Float64Array): number {
    return 2 * rates.length;
  }

  override countFreeParameters(rates: Float64Array): number {
    return sumValues(rates.map(Math.sign));
  }

  override createStepAccumulator(parameters: Float64Array[], statistics: Float64Array[]): StepAccumulator {
    const { times } = this;
    const stateCount = parameters.length;
    const edgeCount = stateCount ** 2;
    const chain = new UniformizedChain(joinRates(parameters), stateCount);
    const { powers } = chain;
    const powerGradients = powers.map(() => new Float64Array(edgeCount));
    /** The gradient in A, summed over consecutive steps of one `interval`. */
    const matrixGradient = new Float64Array(edgeCount);
    const [leftProduct, rightProduct] = [new Float64Array(edgeCount), new Float64Array(edgeCount)];
    let interval = 0;

    /** The squarings may be backpropagated in any order, because all their matrices commute. */
    function backpropagateSquaring(matrix: Float64Array): void {
      multiplyMatrices(matrix, matrixGradient, stateCount, leftProduct);
      multiplyMatrices(matrixGradient, matrix, stateCount, rightProduct);
      for (let edge = 0; edge < edgeCount; edge++)
        matrixGradient[edge] = leftProduct[edge] + rightProduct[edge];
    }

    function backpropagateInterval(): void {
      let jumpCount = chain.rate * interval;
      if (jumpCount > 1) chain.computeTransitionMatrix(interval, backpropagateSquaring);
      while (jumpCount > 1) jumpCount /= 2;
      for (let term = 1, weight = exp(-jumpCount); term < powers.length; term++) {
        const gradient = powerGradients[term];
        weight *= jumpCount / term;
        for (let edge = 0; edge < edgeCount; edge++) gradient[edge] += weight * matrixGradient[edge];
      }
      matrixGradient.fill(0);
    }

    return {
      addSteps({ scores: logWeights, scratch: counts }, firstStep, stepCount) {
        for (let step = firstStep, index = 0; step < firstStep + stepCount; step++) {
          if (times[step] - times[step - 1] !== interval) backpropagateInterval();
          interval = times[step] - times[step - 1];
          for (let edge = 0; edge < edgeCount; edge++, index++)
            if (counts[index] > 0) matrixGradient[edge] += counts[index] * exp(-logWeights[index]);
        }
      },

      flushSteps() {
        backpropagateInterval();
        for (let term = powers.length - 1; term > 0; term--) {
          multiplyMatrices(powerGradients[term], powers[term - 1], stateCount, rightProduct);
          multiplyMatrices(powers[1], powerGradients[term], stateCount, leftProduct);
          for (let edge = 0; edge < edgeCount; edge++) {
            const [source, target] = [edge % stateCount, Math.floor(edge / stateCount)];
            const gradient = rightProduct[edge] / chain.rate;
            if (source === target) statistics[source][2 * stateCount + 1] += gradient;
            else statistics[source][stateCount + 1 + target] += parameters[source][target] * gradient;
            powerGradients[term - 1][edge] += leftProduct[edge];
          }
        }
        for (const gradient of powerGradients) gradient.fill(0);
      },
    };
  }

  /** `smoothing` counts as jumps. */
  override fitParameters(
    statistics: Float64Array,
    rates: Float64Array,
    { smoothing }: MStepOptions,
  ): Float64Array {
    const time = statistics[statistics.length - 1];
    const pseudocount = smoothing / this.countFreeParameters(rates);
    const minRate = MIN_EM_PARAMETER / this.typicalInterval;
    const fitted = rates.map(
      (rate, target) =>
        rate && Math.max((statistics[rates.length + target] + pseudocount) / time, Math.min(minRate, rate)),
    );
    return time > MIN_WEIGHT && fitted.every((rate) => rate <= MAX_INPUT_MAGNITUDE) ? fitted : rates;
  }

  protected compileTransitions(rows: Float64Array[]): RateTransitions {
    return createRateTransitions(joinRates(rows), rows.length);
  }

  protected createTransition(rows: Float64Array[]): RateTransition {
    return {
      type: 'rates',
      rates: rows.map((row, state) => Array.from(row.subarray(0, -1)).with(state, 0 - sumValues(row))),
    };
  }

  /** The rates at which a typical interval has about the transition probabilities that `weights` are proportional to. */
  private convertWeights(weights: number[], state: number): Float64Array {
    const scale = sumValues(weights) * this.typicalInterval;
    return Float64Array.from([...weights.with(state, 0), 0], (weight) => weight && weight / scale);
  }
}

function joinRates(rows: Float64Array[]): Float64Array {
  return Float64Array.from(rows.flatMap((row) => Array.from(row.subarray(0, -1))));
}
