import { concatenateArrays, createArray } from '../../core/arrays.js';
import type { Duration, HmmSpec } from '../../core/spec.js';
import { findEdge, forEachEdge } from '../../math/csr-matrix.js';
import type { Model } from '../compile.js';
import type { Estimator, MStepOptions } from '../estimator.js';
import { countFreeProbabilities, exponentiateWeights } from '../probabilities.js';
import type { StateMap } from '../state-map.js';
import { computeLogDistribution, type Durations, type DurationType } from './distributions.js';
import { expandModel } from './expand.js';
import { fitCountDistribution, fitTable } from './fit-distribution.js';
import { PARAMETER_FIELDS } from './read-durations.js';

/** The number of elements of a row before the distribution's parameters: `min` and `max`. */
const BOUND_COUNT = 2;
/** The least initial mean of the steps beyond `min`. A mean of 0 could never increase. */
const MIN_INITIAL_MEAN = 0.5;
/** The probability that an initial table spreads uniformly over its durations. */
const UNIFORM_WEIGHT = 0.01;

/**
 * The duration component. A state's row is its `min`, its `max`, and the parameters of its distribution. With a type,
 * its statistics are the expected numbers of completed runs of 1 to `max` steps, and then those of right-censored
 * runs. A model without durations has no rows.
 */
export class DurationEstimator implements Estimator {
  readonly type: DurationType | undefined;

  constructor(private readonly initial?: Durations) {
    this.type = initial?.type;
  }

  createInitialParameters(): Float64Array[] {
    const { initial } = this;
    return (initial?.min ?? []).map((min, state) => {
      const { max, parameters } = initial as Durations;
      return this.createRow(min, max[state], parameters[state] ?? []);
    });
  }

  countStatistics([, max]: Float64Array): number {
    return this.type ? 2 * max : 0;
  }

  fitParameters(statistics: Float64Array, row: Float64Array, options: MStepOptions): Float64Array {
    const { type } = this;
    if (!type) return row;
    const [min, max] = row;
    const counts = { completed: statistics.subarray(0, max), censored: statistics.subarray(max) };
    const parameters = row.subarray(BOUND_COUNT);
    return concatenateArrays([
      [min, max],
      type === 'table'
        ? fitTable(counts, parameters, options)
        : fitCountDistribution(type, counts, parameters, min, options),
    ]);
  }

  countFreeParameters(row: Float64Array): number {
    const [min, max, mean] = row;
    const parameters = row.subarray(BOUND_COUNT);
    if (this.type === 'table') return countFreeProbabilities(parameters);
    return mean === 0 ? 0 : Math.min(parameters.length, max - min);
  }

  /** Counts a run of `stepCount` steps, which is at most the state's `max`. */
  addRun(statistics: Float64Array, stepCount: number, isCensored: boolean, weight: number): void {
    if (this.type) statistics[(isCensored ? statistics.length / 2 : 0) + stepCount - 1] += weight;
  }

  /**
   * Counts the runs that no edge completes: those of one step at the start of a sequence, and censored ones at its end.
   * @param posteriors Has the trellis states' probabilities at that step, from `offset` on.
   */
  addBoundaryRuns(
    statistics: Float64Array[],
    { offsets }: StateMap,
    boundary: 'start' | 'end',
    posteriors: Float64Array,
    offset: number,
  ): void {
    statistics.forEach((row, state) => {
      const chain = posteriors.subarray(offset + offsets[state], offset + offsets[state + 1]);
      if (boundary === 'start') this.addRun(row, 1, false, chain[chain.length - 1]);
      else for (let age = 1; age < chain.length; age++) this.addRun(row, age, true, chain[age - 1]);
    });
  }

  /**
   * Counts the runs that the edges of `model`'s trellis complete.
   * @returns The count of each edge of the model without durations. It is `edgeCounts` if the model has none.
   */
  addEdgeCounts(statistics: Float64Array[], model: Model, edgeCounts: Float64Array): Float64Array {
    if (!model.stateMap || !model.unexpanded) return edgeCounts;
    const { offsets, owners } = model.stateMap;
    const { transitions } = model.unexpanded.model;
    const transitionCounts = new Float64Array(transitions.weights.length);
    forEachEdge(model.transitions, (source, target, edge) => {
      const [sourceState, targetState] = [owners[source], owners[target]];
      const isTransition = source === offsets[sourceState + 1] - 1;
      if (isTransition) transitionCounts[findEdge(transitions, sourceState, targetState)] += edgeCounts[edge];
      if (target !== offsets[targetState + 1] - 1) return;
      const stepCount = isTransition ? 1 : source - offsets[sourceState] + 2;
      this.addRun(statistics[targetState], stepCount, false, edgeCounts[edge]);
    });
    return transitionCounts;
  }

  /** Expands `model`, which the other components have compiled. */
  compileParameters(rows: Float64Array[], model: Model): Model {
    return rows.length > 0 ? expandModel(model, this.toDurations(rows)) : model;
  }

  createSpec(rows: Float64Array[]): Pick<HmmSpec, 'duration'> {
    if (rows.length === 0) return {};
    const { type, min, max, parameters } = this.toDurations(rows);
    const formatBounds = (bounds: number[]): number | number[] =>
      new Set(bounds).size > 1 ? bounds : bounds[0];
    if (!type) return { duration: { min: formatBounds(min) } };
    if (type === 'table')
      return { duration: { type, probabilities: parameters.map((row) => Array.from(row)) } };
    const fields = PARAMETER_FIELDS[type].map((field, index) => [field, parameters.map((row) => row[index])]);
    return {
      duration: {
        type,
        ...Object.fromEntries(fields),
        min: formatBounds(min),
        max: formatBounds(max),
      } as Duration,
    };
  }

  /** A row with the bounds of `row`, whose mean duration before truncation is about `meanStepCount`. */
  matchMeanDuration([min, max]: Float64Array, meanStepCount: number): Float64Array {
    const mean = Math.max(Math.min(meanStepCount, max) - min, MIN_INITIAL_MEAN);
    return this.createRow(min, max, createDistribution(this.type, min, max, mean));
  }

  toDurations(rows: Float64Array[]): Durations {
    return {
      type: this.type,
      min: rows.map(([min]) => min),
      max: rows.map(([, max]) => max),
      parameters: rows.map((row) => row.subarray(BOUND_COUNT)),
    };
  }

  /** A table is renormalized, and its bounds become those of its non-zero elements. */
  private createRow(min: number, max: number, parameters: ArrayLike<number>): Float64Array {
    if (this.type !== 'table') return concatenateArrays([[min, max], parameters]);
    const { masses } = computeLogDistribution('table', Float64Array.from(parameters), min, max);
    const firstIndex = masses.findIndex((mass) => mass > -Infinity);
    return concatenateArrays([[firstIndex + 1, masses.length], exponentiateWeights(masses)]);
  }
}

/** The same broad distribution for every state, with non-zero probability from `min` to `max` steps. */
export function createInitialDurations(
  stateCount: number,
  type: DurationType | undefined,
  min: number,
  max = min,
): Durations {
  const parameters = createDistribution(type, min, max, Math.max((max - min) / 4, MIN_INITIAL_MEAN));
  return {
    type,
    min: createArray(stateCount, () => min),
    max: createArray(stateCount, () => max),
    parameters: createArray(stateCount, () => parameters),
  };
}

/** The parameters for `mean` steps beyond `min`. They give a geometric distribution, if the type can express one. */
function createDistribution(
  type: DurationType | undefined,
  min: number,
  max: number,
  mean: number,
): Float64Array {
  const geometric = Float64Array.of(mean, 1);
  if (type !== 'table') return geometric.subarray(0, type ? PARAMETER_FIELDS[type].length : 0);
  const { masses } = computeLogDistribution('negative-binomial', geometric, min, max);
  // EM recovers only slowly from a tiny probability.
  return exponentiateWeights(masses).map((mass) => mass && mass + UNIFORM_WEIGHT / max);
}
