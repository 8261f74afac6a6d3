import { createArray, isList } from '../../core/arrays.js';
import { createTypeError, formatValue, ObservationError } from '../../core/errors.js';
import { validateOptions } from '../../core/options.js';
import type { LatticeResult } from './decode-lattice.js';
import { LatticePass, type LatticeStreamOptions, validateCandidates } from './pass.js';
import { SurvivorTree } from './survivor-tree.js';

export interface LatticeStep<Candidate> {
  candidates: ArrayLike<Candidate>;
  /** A natural-log score for each candidate. -Infinity or `null` excludes the candidate. */
  emissions: ArrayLike<number | null>;
  /**
   * Natural-log scores of shape [previous candidateCount, candidateCount]. Only the rows that `reachable` lists are
   * read, so the first step needs none.
   */
  transitions?: ArrayLike<ArrayLike<number | null> | null | undefined>;
}

const STEP_FIELDS = { candidates: 'object', emissions: 'object', transitions: 'object' } as const;

/** Decodes a lattice step by step. Concatenated, its results are the path that `decodeLattice` returns. */
export class LatticeStream<Candidate> {
  readonly #pass: LatticePass;
  readonly #tree = new SurvivorTree<Candidate>();
  /** At `index + 1`: the leaf of the latest step's candidate, or -1. At 0: the leaf of a step that has no candidate. */
  #leaves = [this.#tree.root];
  #spareLeaves = [-1];
  #backpointers = new Int32Array(0);
  #isEnded = false;

  /** @internal */
  constructor({ deadEnd }: LatticeStreamOptions) {
    this.#pass = new LatticePass(deadEnd ?? undefined);
  }

  /** The indices of the latest step's candidates that a path reaches. Transitions from the others are never read. */
  get reachable(): number[] {
    const { scores, candidateCount } = this.#pass;
    return createArray(candidateCount, (index) => index).filter((index) => scores[index] > -Infinity);
  }

  /**
   * Adds the next step. If it throws, the stream is unchanged.
   * @returns The candidates that this step finalizes, in path order.
   */
  push(step: LatticeStep<Candidate>): (Candidate | undefined)[] {
    this.#assertNotEnded();
    const { candidates, emissions, transitions } = validateStep(step);
    const pass = this.#pass;
    const count = validateCandidates(candidates, pass.position).length;
    if (!hasLength(emissions, count)) throw this.#createShapeError('emissions', emissions, count);
    pass.reserveCandidates(count);
    if (this.#backpointers.length < count) this.#backpointers = new Int32Array(count);
    for (let index = 0; index < count; index++) {
      pass.emissionScores[index] = pass.validateEmission(index, emissions[index]);
      pass.predictedScores[index] = -Infinity;
    }
    const previousBestIndex = pass.bestIndex;
    if (count > 0 && previousBestIndex >= 0) this.#relaxTransitions(count, transitions);
    pass.commitStep(count, this.#backpointers, 0);
    this.#extendSurvivors(candidates, previousBestIndex);
    return this.#tree.advanceRoot();
  }

  /** Ends the stream. The result's `path` has the steps that `push` has not returned. */
  end(): LatticeResult<Candidate> {
    this.#assertNotEnded();
    this.#isEnded = true;
    const { bestIndex, logProbability, breaks } = this.#pass;
    return { path: this.#tree.tracePath(this.#leaves[bestIndex + 1]), logProbability, breaks };
  }

  /** Fills the pass's `predictedScores`, and the backpointers, one row of `transitions` at a time. */
  #relaxTransitions(count: number, transitions: unknown): void {
    const pass = this.#pass;
    const backpointers = this.#backpointers;
    const { scores, candidateCount: sourceCount, predictedScores, emissionScores } = pass;
    if (!hasLength(transitions, sourceCount)) {
      const name = 'transitions, with a row for each candidate of the previous step,';
      throw this.#createShapeError(name, transitions, sourceCount);
    }
    for (let from = 0; from < sourceCount; from++) {
      const sourceScore = scores[from];
      if (sourceScore === -Infinity) continue;
      const row = transitions[from];
      if (!hasLength(row, count)) throw this.#createShapeError(`transitions[${from}]`, row, count);
      for (let to = 0; to < count; to++) {
        const weight = row[to];
        // NaN, Infinity and non-numbers all fail this test, so a weight that passes needs no validation.
        if (typeof weight === 'number' && sourceScore + weight <= predictedScores[to]) continue;
        if (emissionScores[to] === -Infinity || pass.validateTransition(from, to, weight) === -Infinity)
          continue;
        predictedScores[to] = sourceScore + (weight as number);
        backpointers[to] = from;
      }
    }
  }

  #extendSurvivors(candidates: ArrayLike<Candidate>, previousBestIndex: number): void {
    const { scores, bestIndex, candidateCount } = this.#pass;
    const tree = this.#tree;
    const backpointers = this.#backpointers;
    const parents = this.#leaves;
    const leaves = this.#spareLeaves;
    if (leaves.length > candidateCount + 1) leaves.length = candidateCount + 1;
    leaves[0] = bestIndex < 0 ? tree.addLeaf(parents[previousBestIndex + 1], undefined) : -1;
    for (let index = 0; index < candidateCount; index++) {
      leaves[index + 1] =
        scores[index] > -Infinity ? tree.addLeaf(parents[backpointers[index] + 1], candidates[index]) : -1;
    }
    for (const parent of parents) if (parent >= 0) tree.pruneBranch(parent);
    this.#leaves = leaves;
    this.#spareLeaves = parents;
  }

  #createShapeError(name: string, value: unknown, length: number): Error {
    return new ObservationError(
      `${name} must be a list of ${length}; received ${formatValue(value)}`,
      this.#pass.position,
      { code: 'SHAPE_MISMATCH' },
    );
  }

  #assertNotEnded(): void {
    if (this.#isEnded) throw createTypeError('the stream has ended');
  }
}

/** `validateOptions` costs more than a small step, so it runs only to report an error. */
function validateStep<Candidate>(step: LatticeStep<Candidate>): LatticeStep<Candidate> {
  let isValid = typeof step?.candidates === 'object';
  for (const key in step) isValid &&= key === 'candidates' || key === 'emissions' || key === 'transitions';
  return isValid ? step : validateOptions('push', step, STEP_FIELDS);
}

function hasLength(value: unknown, length: number): value is ArrayLike<unknown> {
  return isList(value) && value.length === length;
}

/**
 * Starts decoding a lattice whose steps arrive one by one, so that the caller can await their scores.
 * @param options `deadEnd` selects what happens at a step that no path reaches.
 * @example
 * const stream = latticeStream({ deadEnd: 'restart' });
 * for await (const point of points) drawRoads(stream.push(await scoreStep(point)));
 * drawRoads(stream.end().path);
 */
export function latticeStream<Candidate>(options: LatticeStreamOptions = {}): LatticeStream<Candidate> {
  return new LatticeStream(validateOptions('latticeStream', options, { deadEnd: 'string' }));
}
