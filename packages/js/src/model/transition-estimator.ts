import { concatenateArrays, createArray, findPartitionPoint, sumValues } from '../core/arrays.js';
import type { ModelPath } from '../core/errors.js';
import { hasIndexCollision, type Labels } from '../core/labels.js';
import type { HmmSpec, Label, SparseTransition } from '../core/spec.js';
import type { ScoreWindow } from '../kernels/window.js';
import { buildCsrMatrix, type CsrMatrix, checkDenseSize, transposeMatrix } from '../math/csr-matrix.js';
import { log } from '../math/functions.js';
import type { Model } from './compile.js';
import type { Estimator, MStepOptions } from './estimator.js';
import { countFreeProbabilities, fitProbabilities } from './probabilities.js';

/** The transitions of an initial model. */
interface InitialTransitions extends Pick<Model, 'transitions' | 'end'> {
  isSparse: boolean;
  /** Converts one row of log weights to the probabilities that training starts from. */
  convertRow(logWeights: Float64Array, path: ModelPath): Float64Array;
}

export type CompiledTransitions = Pick<Model, 'transitions' | 'stepTransitions' | 'end'>;

/** Adds the statistics that depend on each step's inputs. */
export interface StepAccumulator {
  /**
   * @param window A kernel's transition window after the backward pass: log weights in `scores`, and ξ in `scratch`.
   * @param firstStep The step of the data that the window's first row leads into.
   */
  addSteps(window: ScoreWindow, firstStep: number, stepCount: number): void;
  /** Completes the statistics of the steps since the previous call. */
  flushSteps?(): void;
}

/**
 * The transition component, for a constant matrix. A state's row has the probability of each of its successors, and
 * then that of ending the sequence. Its statistics are the expected counts of the same events.
 */
export class TransitionEstimator implements Estimator {
  /** Whether a speculative M step can lower the likelihood. */
  readonly mayOvershoot: boolean = false;
  /** For each state: the states that can follow it, in ascending order. */
  readonly successors: Int32Array[];
  private readonly outgoing: CsrMatrix | undefined;
  private incoming: CsrMatrix | undefined;

  constructor(
    protected readonly states: Labels,
    readonly hasEnd: boolean,
    private readonly initial?: InitialTransitions,
  ) {
    if (!initial) checkDenseSize(states.count);
    const outgoing = initial && transposeMatrix(initial.transitions);
    const allStates = new Int32Array(states.count).map((_, state) => state);
    this.outgoing = outgoing;
    this.incoming = initial?.transitions;
    this.successors = createArray(
      states.count,
      (state) =>
        outgoing?.columnIndices.subarray(outgoing.rowOffsets[state], outgoing.rowOffsets[state + 1]) ??
        allStates,
    );
  }

  createInitialParameters(stateCount: number): Float64Array[] {
    const { initial, outgoing, states } = this;
    if (!initial || !outgoing) {
      const eventCount = stateCount + Number(this.hasEnd);
      return new Array(stateCount).fill(new Float64Array(stateCount + 1).fill(1 / eventCount, 0, eventCount));
    }
    const { rowOffsets, weights } = outgoing;
    return createArray(stateCount, (state) =>
      initial.convertRow(
        concatenateArrays([
          weights.subarray(rowOffsets[state], rowOffsets[state + 1]),
          [initial.end?.[state] ?? -Infinity],
        ]),
        ['transition', states.getPathKey(state)],
      ),
    );
  }

  countStatistics(probabilities: Float64Array): number {
    return probabilities.length;
  }

  fitParameters(counts: Float64Array, probabilities: Float64Array, options: MStepOptions): Float64Array {
    return fitProbabilities(counts, probabilities, options);
  }

  countFreeParameters(probabilities: Float64Array): number {
    return countFreeProbabilities(probabilities);
  }

  /** The parameters from which the search starts a state, given counts for all states and for the end. */
  createRow(counts: number[], _state: number): Float64Array {
    const allowed = new Float64Array(this.states.count + 1).fill(
      1,
      0,
      this.states.count + Number(this.hasEnd),
    );
    return fitProbabilities(counts, allowed, { smoothing: 1, isEmIteration: false });
  }

  /** The expected number of steps in `state`. */
  sumOccupancy(statistics: Float64Array[], state: number): number {
    return sumValues(statistics[state], 0, this.successors[state].length + 1);
  }

  createStepAccumulator(
    _parameters: Float64Array[],
    _statistics: Float64Array[],
  ): StepAccumulator | undefined {
    return undefined;
  }

  /** The covariates whose coefficients in one state's row have no finite maximum. */
  findSeparatingCovariates(_statistics: Float64Array, _parameters: Float64Array): string[] {
    return [];
  }

  /** @param edgeCounts In the order of the compiled matrix. */
  addEdgeCounts(statistics: Float64Array[], edgeCounts: Float64Array): void {
    const { columnIndices: sources } = this.getIncoming();
    const nextIndices = new Int32Array(this.states.count);
    for (let edge = 0; edge < sources.length; edge++)
      statistics[sources[edge]][nextIndices[sources[edge]]++] += edgeCounts[edge];
  }

  /** Counts one transition, which the model must allow. */
  addTransition(statistics: Float64Array[], source: number, target: number): void {
    const successors = this.successors[source];
    const index =
      successors[target] === target
        ? target
        : findPartitionPoint(successors.length, (index) => successors[index] < target);
    statistics[source][index]++;
  }

  /** Counts the end of a sequence in `state`. */
  addLastStep(statistics: Float64Array[], state: number, weight: number): void {
    statistics[state][this.successors[state].length] += weight;
  }

  compileParameters(rows: Float64Array[]): CompiledTransitions {
    const { rowOffsets, columnIndices: sources } = this.getIncoming();
    const weights = new Float64Array(sources.length);
    const nextIndices = new Int32Array(this.states.count);
    for (let edge = 0; edge < sources.length; edge++)
      weights[edge] = log(rows[sources[edge]][nextIndices[sources[edge]]++]);
    return {
      transitions: { rowOffsets, columnIndices: sources, weights },
      end: this.hasEnd ? Float64Array.from(rows, (row) => log(row[row.length - 1])) : undefined,
    };
  }

  createSpec(rows: Float64Array[]): Pick<HmmSpec, 'transition' | 'end'> {
    return {
      transition: this.initial?.isSparse ? this.createSparseTable(rows) : this.createDenseTable(rows),
      ...(this.hasEnd && { end: rows.map((row) => row[row.length - 1]) }),
    };
  }

  /** Built on demand, because `estimate` without an initial model never needs it. */
  private getIncoming(): CsrMatrix {
    this.incoming ??= buildCsrMatrix(this.states.count, (visit) => {
      for (const [source, targets] of this.successors.entries())
        for (const target of targets) visit(source, target, 0);
    });
    return this.incoming;
  }

  private createSparseTable(rows: Float64Array[]): SparseTransition {
    const { states, successors } = this;
    const needsLabels = hasIndexCollision(states);
    const formatState = (state: number): Label => (needsLabels ? String(states.list[state]) : state);
    return {
      type: 'sparse',
      from: successors.flatMap((targets, source) => Array.from(targets, () => formatState(source))),
      to: successors.flatMap((targets) => Array.from(targets, formatState)),
      values: rows.flatMap((row) => Array.from(row.subarray(0, -1))),
    };
  }

  private createDenseTable(rows: Float64Array[]): number[][] {
    checkDenseSize(rows.length);
    return this.successors.map((targets, source) => {
      const row = new Array<number>(rows.length).fill(0);
      for (let index = 0; index < targets.length; index++) row[targets[index]] = rows[source][index];
      return row;
    });
  }
}
