import { createArray, isList, isRecord } from '../core/arrays.js';
import { ModelError } from '../core/errors.js';
import type { Labels } from '../core/labels.js';
import { checkLimit, MAX_STATIONARY_STATES } from '../core/limits.js';
import { isTagged } from '../core/shapes.js';
import type { HmmSpec } from '../core/spec.js';
import { type CsrMatrix, forEachEdge } from '../math/csr-matrix.js';
import { computeLogStationary, reduceStates } from '../math/stationary.js';
import { normalizeLogWeights } from './probabilities.js';

/** Requires a plain Markov chain. Returns the state count that applies if no field has the states' labels. */
export function validateStationarySpec({ states, transition, end, duration }: HmmSpec): number {
  const type = isTagged(transition) ? transition.type : undefined;
  const conflict = end
    ? 'end'
    : duration
      ? 'duration'
      : type && type !== 'sparse' && `transition type "${type}"`;
  if (conflict) throw new ModelError(`"stationary" cannot be combined with ${conflict}`, ['start']);
  if (type && !states)
    throw new ModelError('required with a stationary start and a sparse transition', ['states'], {
      code: 'MISSING_FIELD',
    });
  if (!isList(transition)) return 1;
  const hasRows = isList(transition[0]) || isRecord(transition[0]);
  return (hasRows ? transition.length : Math.round(Math.sqrt(transition.length))) || 1;
}

/** The log of the stationary distribution of `transitions`, with their rows normalized. */
export function computeStationaryStart(transitions: CsrMatrix, states: Labels): Float64Array {
  checkLimit('stateCount, with a stationary start,', states.count, MAX_STATIONARY_STATES);
  const logRows = createArray(states.count, () => new Float64Array(states.count).fill(-Infinity));
  forEachEdge(transitions, (source, target, edge) => {
    logRows[source][target] = transitions.weights[edge];
  });
  const reduction = reduceStates(
    logRows.map((row, source) => normalizeLogWeights(row, ['transition', states.getPathKey(source)])),
  );
  if (reduction) return computeLogStationary(reduction);
  throw new ModelError(
    'the stationary distribution is not unique, because transition has more than one closed set of states',
    ['start'],
  );
}
