// Viterbi where each step has its own candidates, as in map matching (Newson and Krumm, 2009):
//
//   δ(t)[j] = maxᵢ (δ(t − 1)[i] + transition(i, j, t)) + emission(j, t)      ties go to the lowest i
//
// The caller computes the maximum, because its loop order depends on where the transition scores come from.

import { findArgmax, isList } from '../../core/arrays.js';
import { formatMismatch, formatValue, ImpossibleSequenceError, ObservationError } from '../../core/errors.js';
import { validateEnum } from '../../core/options.js';
import { addAndShiftLogVectors, MAX_MAGNITUDE } from '../../math/log-vectors.js';

export interface LatticeStreamOptions {
  /** At a step that no path reaches, `'error'` (the default) throws, and `'restart'` starts a new path. */
  deadEnd?: 'error' | 'restart';
}

/**
 * The scores of a lattice's latest step. To add a step, call `reserveCandidates`, fill `predictedScores`,
 * `emissionScores` and the backpointers, and call `commitStep`. An error before the commit leaves the scores unchanged.
 */
export class LatticePass {
  position = 0;
  /** The steps at which a new path started. */
  readonly breaks: number[] = [];
  candidateCount = 0;
  /** The latest step's best candidate, or -1 if all are excluded. */
  bestIndex = -1;
  /** δ of the latest step, in the first `candidateCount` elements. */
  scores: number[] = [];
  /** The two terms of δ for the step in progress. */
  readonly predictedScores: number[] = [];
  readonly emissionScores: number[] = [];
  private spareScores: number[] = [];
  /** The scores of the paths before the last restart, plus the shifts that renormalized `scores`. */
  private scoreOffset = 0;

  constructor(
    private readonly deadEnd: string = 'error',
    readonly maxTransition = Infinity,
  ) {
    validateEnum('deadEnd', deadEnd, ['error', 'restart']);
  }

  get logProbability(): number {
    return this.scoreOffset + (this.bestIndex < 0 ? 0 : this.scores[this.bestIndex]);
  }

  reserveCandidates(count: number): void {
    while (this.predictedScores.length < count)
      for (const buffer of [this.scores, this.spareScores, this.predictedScores, this.emissionScores])
        buffer.push(-Infinity);
  }

  /** At a restart, it sets `backpointers[offset + index]` of every candidate to the previous `bestIndex`. */
  commitStep(count: number, backpointers: Int32Array, offset: number): void {
    const scores = this.spareScores;
    let bestIndex = this.addTerms(count, scores);
    if (bestIndex < 0) {
      this.predictedScores.fill(-0, 0, count);
      bestIndex = this.addTerms(count, scores);
      this.restartPath(bestIndex >= 0);
      backpointers.fill(this.bestIndex, offset, offset + count);
    }
    if (bestIndex >= 0 && Math.abs(scores[bestIndex]) > MAX_MAGNITUDE)
      bestIndex = this.renormalizeScores(count, scores);
    this.spareScores = this.scores;
    this.scores = scores;
    this.bestIndex = bestIndex;
    this.candidateCount = count;
    this.position++;
  }

  validateEmission(index: number, score: unknown): number {
    if (typeof score === 'number' && score < Infinity) return score;
    if (score === null) return -Infinity;
    throw new ObservationError(
      `the emission of candidate ${index} is ${formatValue(score)}, not a log score`,
      this.position,
    );
  }

  validateTransition(from: number, to: number, weight: unknown): number {
    if (typeof weight === 'number' && weight <= this.maxTransition && weight < Infinity) return weight;
    if (weight === null) return -Infinity;
    throw this.createTransitionError(from, to, weight);
  }

  /** Writes δ to `scores`. Returns the index of its maximum, or -1 if that is -Infinity. */
  private addTerms(count: number, scores: number[]): number {
    const { predictedScores, emissionScores } = this;
    let bestIndex = -1;
    let maxScore = -Infinity;
    for (let index = 0; index < count; index++) {
      const score = predictedScores[index] + emissionScores[index];
      scores[index] = score;
      if (score > maxScore) {
        bestIndex = index;
        maxScore = score;
      }
    }
    return bestIndex;
  }

  /** The same with a shift, so that a term of large magnitude does not absorb the other. */
  private renormalizeScores(count: number, scores: number[]): number {
    const [predicted, emissions] = [this.predictedScores, this.emissionScores].map((terms) =>
      Float64Array.from(terms.slice(0, count)),
    );
    const sums = new Float64Array(count);
    this.scoreOffset += addAndShiftLogVectors(predicted, emissions, sums);
    for (let index = 0; index < count; index++) scores[index] = sums[index];
    return findArgmax(sums);
  }

  private restartPath(hasPossibleCandidate: boolean): void {
    const { position } = this;
    if (this.deadEnd !== 'restart' && (position > 0 || !hasPossibleCandidate)) {
      const reason = hasPossibleCandidate ? 'no path reaches a candidate' : 'no candidate is possible';
      throw new ImpossibleSequenceError(reason, position, {
        remedy: {
          option: 'deadEnd',
          action: 'set',
          value: 'restart',
          condition: 'To continue from this step',
        },
      });
    }
    if (position > 0 && hasPossibleCandidate) this.breaks.push(position);
    this.scoreOffset = this.logProbability;
  }

  private createTransitionError(from: number, to: number, weight: unknown): Error {
    const reason = Number.isFinite(weight) ? `above maxTransition, ${this.maxTransition}` : 'not a log score';
    return new ObservationError(
      `the transition from candidate ${from} to ${to} is ${formatValue(weight)}, which is ${reason}`,
      this.position,
    );
  }
}

export function validateCandidates<Candidate>(
  candidates: ArrayLike<Candidate>,
  step: number,
): ArrayLike<Candidate> {
  if (isList(candidates)) return candidates;
  throw new ObservationError(formatMismatch('an array of candidates', candidates), step);
}
