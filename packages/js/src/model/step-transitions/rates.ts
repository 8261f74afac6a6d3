// A continuous-time Markov chain that is observed at given times: A(t) = expm(Q × (times[t] − times[t − 1])).

import type { NumericArray } from '../../core/arrays.js';
import { sumValues } from '../../core/arrays.js';
import { formatMismatch, ModelError } from '../../core/errors.js';
import { checkLimit, MAX_RATE_STATES } from '../../core/limits.js';
import { checkFields } from '../../core/shapes.js';
import { getPreviousTime } from '../../data/step-inputs.js';
import { UniformizedChain } from '../../math/uniformization.js';
import { createTransitionLayout, type StepTransitions, type TransitionSource } from './step-transitions.js';
import { createDenseEdges, forEachNumber } from './tables.js';

/** The relative difference between a diagonal element and minus its row's sum that rounding can explain. */
const DIAGONAL_TOLERANCE = 0.02;

export interface RateTransitions extends StepTransitions {
  /** stateCount × stateCount, indexed [from][to], with a diagonal of 0. */
  rates: Float64Array;
}

export function compileRates({ node, path, states }: TransitionSource): RateTransitions {
  checkFields(node, path, ['type', 'rates']);
  const stateCount = states.count;
  checkRateStateCount(stateCount);
  const rates = new Float64Array(stateCount ** 2);
  const ratesPath = [...path, 'rates'];
  forEachNumber(
    node.rates,
    ratesPath,
    states,
    (source, target, rate) => {
      rates[source * stateCount + target] = rate;
    },
    0,
  );
  for (let state = 0, offset = 0; state < stateCount; state++, offset += stateCount) {
    const diagonal = rates[offset + state];
    rates[offset + state] = 0;
    const exitRate = sumValues(rates, offset, offset + stateCount);
    if (diagonal !== 0 && Math.abs(diagonal + exitRate) > DIAGONAL_TOLERANCE * exitRate)
      throw new ModelError(
        formatMismatch(`0, or minus the sum of the row's other rates, ${-exitRate}`, diagonal),
        [...ratesPath, states.getPathKey(state), states.getPathKey(state)],
        { code: 'INVALID_SUM' },
      );
  }
  return createRateTransitions(rates, stateCount);
}

export function checkRateStateCount(stateCount: number): void {
  checkLimit('transition "rates": stateCount', stateCount, MAX_RATE_STATES);
}

export function createRateTransitions(rates: Float64Array, stateCount: number): RateTransitions {
  const edges = createDenseEdges(stateCount);
  const edgeCount = rates.length;
  const chain = new UniformizedChain(rates, stateCount);
  let [interval, matrix] = [0, chain.powers[0]];
  return {
    ...createTransitionLayout(edges),
    edges,
    requiredInputs: { needsTimes: true },
    fingerprintParts: ['rates', rates],
    rates,
    computeWeights(window, inputs, position, stepCount) {
      const { scores, scratch: probabilities } = window;
      const times = (inputs.times as NumericArray).subarray(position - inputs.origin);
      const length = stepCount * edgeCount;
      let previousTime = getPreviousTime(inputs, position) ?? times[0];
      for (let step = 0, index = 0; step < stepCount; previousTime = times[step++]) {
        if (times[step] - previousTime !== interval) {
          interval = times[step] - previousTime;
          matrix = chain.computeTransitionMatrix(interval);
        }
        for (let target = 0; target < stateCount; target++)
          for (let element = target; element < edgeCount; element += stateCount)
            probabilities[index++] = matrix[element];
      }
      scores.set(probabilities.subarray(0, length));
      window.computeLogs(scores, length);
      for (let index = 0; index < length; index++) if (probabilities[index] === 0) scores[index] = -Infinity;
      return true;
    },
  };
}
