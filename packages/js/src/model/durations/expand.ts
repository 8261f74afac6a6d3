// Expands a hidden semi-Markov model to an ordinary one. Each state j
// becomes a chain with a state for each age a, the number of steps that its run has lasted, and then an exit state x.
// With the duration's mass function p and survival function S(a) = P(duration ≥ a), the edges are
//
//   (j, a) → (j, a + 1): S(a + 1) / S(a)      (j, x) → (k, 1): A[j, k]
//   (j, a) → (j, x):     p(a + 1) / S(a)      (j, x) → (k, x): A[j, k] × pₖ(1)
//
// The last step of a completed run is in x, so that only x has the edges of A. That takes 2 × (states × max + edges of A)
// edges, where leaving from every age would take max × edges of A. A right-censored run has weight S(its length) in
// an age state, so a sequence may not end in x. With `end` weights it must. Either way, a labeling has exactly one path.
//
// With only a minimum, the chain has that many states, and its last is x, which keeps the state's self-transition.

import { sumValues } from '../../core/arrays.js';
import { ModelError } from '../../core/errors.js';
import { checkLimit, MAX_STATES, MAX_TABLE_ELEMENTS } from '../../core/limits.js';
import { buildCsrMatrix, transposeMatrix } from '../../math/csr-matrix.js';
import type { Model } from '../compile.js';
import type { Emission } from '../emissions/emission.js';
import { StateMap } from '../state-map.js';
import { computeLogDistribution, type Durations, type LogDistribution } from './distributions.js';

const LIMIT_DETAILS = { path: ['duration'] };

/** @param maxDurations For each state, in steps: `min` without a `type`, and otherwise `max`. */
export function checkChainLengths(maxDurations: number[], hasType: boolean): void {
  const stateCount = sumValues(maxDurations) + (hasType ? maxDurations.length : 0);
  checkLimit('the number of trellis states', stateCount, MAX_STATES, LIMIT_DETAILS);
}

export function expandModel(model: Model, durations: Durations): Model {
  const { type, min, max, parameters } = durations;
  const { states } = model;
  checkChainLengths(max, !!type);
  const offsets = new Int32Array(states.count + 1);
  const distributions = min.map((minDuration, state) => {
    const distribution = type
      ? computeLogDistribution(type, parameters[state], minDuration, max[state])
      : createFixedDistribution(minDuration);
    if (distribution.masses.length === 0)
      throw new ModelError(
        `no duration from min = ${minDuration} to max = ${max[state]} has a positive probability in state ${states.formatLabel(state)}`,
        ['duration'],
      );
    offsets[state + 1] = offsets[state] + distribution.masses.length + (type ? 1 : 0);
    return distribution;
  });
  const stateMap = new StateMap(offsets, !!type);
  const { owners } = stateMap;
  const outgoing = transposeMatrix(model.transitions);
  checkLimit(
    'duration: transitionCount',
    2 * (owners.length + outgoing.weights.length),
    MAX_TABLE_ELEMENTS,
    LIMIT_DETAILS,
  );

  /** Visits the trellis states that a run of `state` can enter after `age` steps, with `logWeight` added to the edge's. */
  function forEachSuccessor(
    state: number,
    age: number,
    logWeight: number,
    visit: (target: number, logWeight: number) => void,
  ): void {
    const { masses, survivals } = distributions[state];
    const exitState = offsets[state + 1] - 1;
    const logSurvival = age && survivals[age - 1];
    if (offsets[state] + age < exitState)
      visit(offsets[state] + age, logWeight + (survivals[age] - logSurvival));
    if (masses[age] > -Infinity) visit(exitState, logWeight + (masses[age] - logSurvival));
  }

  const start = new Float64Array(owners.length).fill(-Infinity);
  const end = model.end || type ? new Float64Array(owners.length).fill(model.end ? -Infinity : 0) : undefined;
  for (let state = 0; state < states.count; state++) {
    forEachSuccessor(state, 0, model.start[state], (target, logWeight) => {
      start[target] = logWeight;
    });
    if (end) end[offsets[state + 1] - 1] = model.end?.[state] ?? -Infinity;
  }
  const transitions = buildCsrMatrix(owners.length, (visit) => {
    let source = 0;
    const addEdge = (target: number, logWeight: number): void => visit(source, target, logWeight);
    for (let state = 0; state < states.count; state++, source++) {
      for (let age = 1; source + 1 < offsets[state + 1]; age++, source++)
        forEachSuccessor(state, age, 0, addEdge);
      for (let edge = outgoing.rowOffsets[state]; edge < outgoing.rowOffsets[state + 1]; edge++) {
        const nextState = outgoing.columnIndices[edge];
        if (nextState === state) addEdge(source, outgoing.weights[edge]);
        else forEachSuccessor(nextState, 0, outgoing.weights[edge], addEdge);
      }
    }
  });
  return {
    ...model,
    trellisStateCount: owners.length,
    start,
    end,
    transitions,
    emission: shareScores(model.emission, owners),
    stateMap,
    unexpanded: { model, durations },
  };
}

function createFixedDistribution(stepCount: number): LogDistribution {
  const survivals = new Float64Array(stepCount);
  return { masses: survivals.slice().fill(-Infinity, 0, -1), survivals };
}

/** Each trellis state reads its owner's score. A table of symbols has its columns repeated, as the kernels require. */
function shareScores(emission: Emission, owners: Int32Array): Emission {
  const { table, width, columns } = emission;
  if (!table) return { ...emission, columns: owners.map((state) => columns?.[state] ?? state) };
  const elementCount = (table.length / width) * owners.length;
  checkLimit('duration: symbolCount × trellis states', elementCount, MAX_TABLE_ELEMENTS, LIMIT_DETAILS);
  return {
    ...emission,
    width: owners.length,
    table: new Float64Array(elementCount).map(
      (_, index) => table[Math.floor(index / owners.length) * width + owners[index % owners.length]],
    ),
  };
}
