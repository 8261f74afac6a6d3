// Initial emissions for a model that has only a start and transitions. Its states are not interchangeable, so an
// initialization must also decide which state gets which distribution.

import { createArray, sumValues } from '../core/arrays.js';
import { findEdge } from '../math/csr-matrix.js';
import type { Random } from '../math/random.js';
import type { Model } from '../model/compile.js';
import { constrainParameterRows } from '../model/estimator.js';
import type { TrainingContext } from './context.js';
import { type ComponentRows, ModelStructure } from './model-structure.js';
import { subsampleSteps } from './split-merge.js';
import { matchStates } from './state-matching.js';
import type { SufficientStatistics } from './sufficient-statistics.js';

const SAMPLE_STEPS_PER_STATE = 256;
const ERGODIC_ITERATIONS = 5;
const MATCHING_RESTARTS = 8;
const MAX_RELOCATIONS = 60;

export class TopologyInitializer {
  /** The states in an order in which no transition leads back, if there is one. */
  private readonly leftToRightOrder: number[] | undefined;
  private readonly structure: ModelStructure;

  constructor(
    private readonly context: TrainingContext,
    private readonly topology: Model,
    private readonly fitEmission: (steps: number[], parameters: Float64Array) => Float64Array,
  ) {
    this.structure = context.getStructure(topology.states.count);
    this.leftToRightOrder = sortTopologically(this.structure.estimators.transition.successors);
  }

  createParameters(emission: Float64Array[]): ComponentRows {
    return {
      ...this.structure.initialParameters,
      emission: constrainParameterRows(this.context.estimator, emission),
    };
  }

  /** @param fitClusters Returns a distribution for each state, in an arbitrary order. */
  initializeEmission(fitClusters: () => Float64Array[], restart: number, random: Random): Float64Array[] {
    const order = this.leftToRightOrder;
    if (!order) return this.matchEmissions(fitClusters(), random);
    return this.segmentSequences(order, restart === 0, random).map((steps) => this.fitSteps(steps));
  }

  private fitSteps(steps: number[]): Float64Array {
    return this.fitEmission(steps, this.structure.initialParameters.emission[0]);
  }

  /** Cuts each sequence into a segment for each state of `order`. Returns a sample of each state's steps. */
  private segmentSequences(order: number[], hasEqualSegments: boolean, random: Random): number[][] {
    const { data } = this.context.eStep;
    const cuts = createArray(order.length - 1, (index) =>
      hasEqualSegments ? (index + 1) / order.length : random(),
    );
    const segments = order.map((): number[] => []);
    const sampleCount = Math.min(data.stepCount, SAMPLE_STEPS_PER_STATE * order.length);
    for (let index = 0; index < sampleCount; index++) {
      const step = Math.floor(((index + random()) * data.stepCount) / sampleCount);
      const { sequence, position } = data.locateStep(step);
      const length = data.sequenceOffsets[sequence + 1] - data.sequenceOffsets[sequence];
      segments[order[cuts.filter((cut) => cut * length < position + 0.5).length]].push(step);
    }
    return segments;
  }

  /** Refines `emission` in a model that allows every transition, and permutes it so that few of those are forbidden. */
  private matchEmissions(emission: Float64Array[], random: Random): Float64Array[] {
    const { eStep, estimator } = this.context;
    const { states, start, transitions } = this.topology;
    const ergodic = new ModelStructure(states, estimator);
    let parameters = { ...ergodic.initialParameters, emission: constrainParameterRows(estimator, emission) };
    let statistics!: SufficientStatistics;
    for (let iteration = 0; iteration < ERGODIC_ITERATIONS; iteration++) {
      statistics = eStep.computeStatistics(ergodic, parameters);
      parameters = statistics.runMStep({ smoothing: 1, isEmIteration: true });
    }
    const {
      start: [startCounts],
      transition: counts,
    } = statistics.rows;
    const computeScore = (clusters: number[], state: number): number => {
      let score = start[state] > -Infinity ? startCounts[clusters[state]] : 0;
      for (let other = 0; other < states.count; other++) {
        const share = other === state ? 0.5 : 1;
        if (findEdge(transitions, state, other) >= 0)
          score += share * counts[clusters[state]][clusters[other]];
        if (findEdge(transitions, other, state) >= 0)
          score += share * counts[clusters[other]][clusters[state]];
      }
      return score;
    };
    const matches = createArray(MATCHING_RESTARTS, () => {
      const clusters = matchStates(states.count, computeScore, shuffleIndices(states.count, random));
      return { clusters, score: sumValues(clusters.map((_, state) => computeScore(clusters, state))) };
    });
    const { clusters } = matches.reduce((best, match) => (match.score > best.score ? match : best));
    return clusters.map((cluster) => parameters.emission[cluster]);
  }

  /**
   * The split-and-merge move of a topology: one state's emission is removed, another's is split between the early and
   * the late steps of its segments, and those in between shift by one state. Returns a candidate for each pair.
   */
  relocateEmissions(parameters: ComponentRows, random: Random): ComponentRows[] {
    const { emission } = parameters;
    const order = this.leftToRightOrder ?? createArray(emission.length, (state) => state);
    const { stepsByState } = this.context.eStep.assignStates(this.structure.compileParameters(parameters));
    const halves = stepsByState.map((steps) =>
      halveSegments(steps).map((half) => this.fitSteps([...subsampleSteps(half)])),
    );
    const ranks = createArray(order.length, (state) => order.indexOf(state));
    const moveCount = order.length * (order.length - 1);
    // A cycle fits almost as well from any phase, so no local move would correct that.
    const rotations = createArray(
      this.leftToRightOrder ? 0 : Math.min(order.length - 1, MAX_RELOCATIONS),
      (index) => this.createParameters([...emission.slice(index + 1), ...emission.slice(0, index + 1)]),
    );
    const relocations = createArray(Math.min(moveCount, MAX_RELOCATIONS), (index) => {
      const move = moveCount > MAX_RELOCATIONS ? Math.floor(random() * moveCount) : index;
      const splitState = move % order.length;
      const removedState = (splitState + 1 + Math.floor(move / order.length)) % order.length;
      const rows = order.flatMap((state) =>
        state === splitState ? halves[state] : state === removedState ? [] : [emission[state]],
      );
      return this.createParameters(ranks.map((rank) => rows[rank]));
    });
    return [...relocations, ...rotations];
  }
}

/** Kahn's algorithm, without self-transitions. Returns `undefined` if there is a cycle. */
function sortTopologically(successors: Int32Array[]): number[] | undefined {
  const inDegrees = new Int32Array(successors.length);
  for (const [source, targets] of successors.entries())
    for (const target of targets) if (target !== source) inDegrees[target]++;
  const order = [...inDegrees.keys()].filter((state) => inDegrees[state] === 0);
  for (const source of order)
    for (const target of successors[source])
      if (target !== source && --inDegrees[target] === 0) order.push(target);
  return order.length === successors.length ? order : undefined;
}

function shuffleIndices(count: number, random: Random): number[] {
  const keys = createArray(count, () => random());
  return createArray(count, (index) => index).sort((a, b) => keys[a] - keys[b]);
}

/** Divides ascending `steps` into the first halves and the second halves of their consecutive ranges. */
function halveSegments(steps: Int32Array): Int32Array[] {
  const isLate = new Uint8Array(steps.length);
  for (let start = 0, end = 1; start < steps.length; start = end++) {
    while (steps[end] === steps[end - 1] + 1) end++;
    isLate.fill(1, (start + end) >>> 1, end);
  }
  return [0, 1].map((half) => steps.filter((_, index) => isLate[index] === half));
}
