import { concatenateArrays, createArray } from '../../core/arrays.js';
import type { Labels } from '../../core/labels.js';
import type { HmmSpec } from '../../core/spec.js';
import type { CsrMatrix } from '../../math/csr-matrix.js';
import { findMax } from '../../math/log-vectors.js';
import type { Model } from '../compile.js';
import { exponentiateWeights } from '../probabilities.js';
import { type CompiledTransitions, TransitionEstimator } from '../transition-estimator.js';
import type { StepTransitions } from './step-transitions.js';

/**
 * The transition component, for a matrix that changes at each step. A state's parameters are blocks with a number for
 * each successor and then a 0, so that states can be renumbered as in a constant row. Its statistics start with those
 * of a constant row. The initial model's `end` is not estimated.
 */
export abstract class StepTransitionEstimator extends TransitionEstimator {
  /** For each state: the edge to each of its successors. */
  protected readonly edgesByState: number[][];
  private readonly end: Float64Array | undefined;

  constructor(
    states: Labels,
    protected readonly edges: CsrMatrix,
    protected readonly initialModel: Model | undefined,
  ) {
    super(states, false, { transitions: edges, end: undefined, isSparse: false, convertRow: (row) => row });
    this.edgesByState = createArray(states.count, () => []);
    for (const [edge, source] of edges.columnIndices.entries()) this.edgesByState[source].push(edge);
    // A result has probabilities, which cannot exceed 1.
    const logScale = initialModel?.end ? Math.max(findMax(initialModel.end), 0) : 0;
    this.end = initialModel?.end?.map((logWeight) => logWeight - logScale);
  }

  override compileParameters(rows: Float64Array[]): CompiledTransitions {
    return { transitions: this.edges, stepTransitions: this.compileTransitions(rows), end: this.end };
  }

  override createSpec(rows: Float64Array[]): Pick<HmmSpec, 'transition' | 'end'> {
    const { end } = this;
    return {
      transition: this.createTransition(rows),
      ...(end && { end: Array.from(exponentiateWeights(end)) }),
    };
  }

  protected abstract compileTransitions(rows: Float64Array[]): StepTransitions;

  protected abstract createTransition(rows: Float64Array[]): HmmSpec['transition'];

  /** Converts blocks with a value for each edge to rows of parameters. */
  protected gatherRows(blocks: Float64Array[]): Float64Array[] {
    return this.edgesByState.map((edges) =>
      concatenateArrays(blocks.map((block) => [...edges.map((edge) => block[edge]), 0])),
    );
  }

  /** The inverse of `gatherRows`, for one block. */
  protected scatterBlock(rows: Float64Array[], block: number): Float64Array {
    const values = new Float64Array(this.edges.weights.length);
    this.edgesByState.forEach((edges, state) => {
      for (const [index, edge] of edges.entries())
        values[edge] = rows[state][block * (edges.length + 1) + index];
    });
    return values;
  }
}

/** Given scores have no parameters, so a row is one block of zeros. */
export class ScoreTransitionEstimator extends StepTransitionEstimator {
  private readonly transitions: StepTransitions;

  constructor(initialModel: Model) {
    super(initialModel.states, initialModel.transitions, initialModel);
    this.transitions = initialModel.stepTransitions as StepTransitions;
  }

  override createInitialParameters(): Float64Array[] {
    return this.gatherRows([this.edges.weights]);
  }

  override fitParameters(_statistics: Float64Array, parameters: Float64Array): Float64Array {
    return parameters;
  }

  override countFreeParameters(): number {
    return 0;
  }

  protected compileTransitions(): StepTransitions {
    return this.transitions;
  }

  protected createTransition(): HmmSpec['transition'] {
    return {
      type: 'scores',
      scale: this.transitions.requiredInputs.transitionScores?.isLog ? 'log' : 'probability',
    };
  }
}
