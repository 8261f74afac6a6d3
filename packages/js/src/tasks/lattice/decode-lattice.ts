import { createOptionError, createTypeError, formatRequirement } from '../../core/errors.js';
import { checkLimit, MAX_STEP_ELEMENTS } from '../../core/limits.js';
import { validateOptions } from '../../core/options.js';
import { LatticePass, type LatticeStreamOptions, validateCandidates } from './pass.js';

export interface LatticeOptions<Candidate> extends LatticeStreamOptions {
  /** Returns a natural-log score. -Infinity or `null` excludes the candidate. */
  emission(candidate: Candidate, step: number): number | null;
  /**
   * Returns a natural-log score, where `step` is the step of `to`. It is called at most once for a pair, and only if
   * `from` is reachable and `to` is not excluded.
   */
  transition(from: Candidate, to: Candidate, step: number): number | null;
  /** An upper bound on all transition scores, so that pairs that cannot be maximal are skipped. */
  maxTransition?: number;
}

export interface LatticeResult<Candidate> {
  /** `undefined` at a step with no possible candidate, which only `'restart'` allows. */
  path: (Candidate | undefined)[];
  /** With restarts, the sum over the separate paths. */
  logProbability: number;
  /** The steps at which a new path started. */
  breaks: number[];
}

/**
 * Computes the best path through steps that each have their own candidates and transition scores.
 * @param steps An array of candidates for each step. A candidate can be any value.
 * @param options The scoring functions, `maxTransition` and `deadEnd`.
 * @returns `path` has one candidate for each step, and `indices` has its index in that step, or -1.
 * @throws {ImpossibleSequenceError} At a step that no path reaches, unless `deadEnd` is `'restart'`.
 * @throws {ObservationError} If a callback returns NaN, Infinity, a non-number, or a transition above `maxTransition`.
 * @example
 * const { path } = decodeLattice(points.map(findNearbyRoads), {
 *   emission: (road) => -0.5 * (road.distance / 5) ** 2,
 *   transition: (from, to, step) => -Math.abs(getRouteLength(from, to) - distances[step]) / 3,
 *   maxTransition: 0,
 * });
 */
export function decodeLattice<Candidate>(
  steps: readonly ArrayLike<Candidate>[],
  options: LatticeOptions<Candidate>,
): LatticeResult<Candidate> & { indices: number[] } {
  const { emission, transition, deadEnd, maxTransition } = validateOptions('decodeLattice', options, {
    emission: 'function',
    transition: 'function',
    deadEnd: 'string',
    maxTransition: 'number',
  });
  if (!emission || !transition)
    throw createTypeError('decodeLattice requires the functions emission and transition');
  if (Number.isNaN(maxTransition)) throw createOptionError('maxTransition', 'a number', maxTransition);
  if (!Array.isArray(steps)) throw createTypeError(formatRequirement('an array', steps), { option: 'steps' });
  let candidateCount = 0;
  for (let step = 0; step < steps.length; step++)
    candidateCount += validateCandidates(steps[step], step).length;
  checkLimit('decodeLattice: candidateCount', candidateCount, MAX_STEP_ELEMENTS);

  // The traceback starts from a step's best candidate: at the end, and before each step that has no candidate.
  const bestIndices = new Int32Array(steps.length);
  const backpointers = new Int32Array(candidateCount);
  const pass = new LatticePass(deadEnd ?? undefined, maxTransition ?? undefined);
  const ranking: number[] = [];
  for (let step = 0, offset = 0; step < steps.length; offset += steps[step++].length) {
    scoreCandidates(pass, steps[Math.max(step - 1, 0)], steps[step], options, ranking, backpointers, offset);
    pass.commitStep(steps[step].length, backpointers, offset);
    bestIndices[step] = pass.bestIndex;
  }
  const indices = new Array<number>(steps.length);
  const path = new Array<Candidate | undefined>(steps.length);
  for (let step = steps.length - 1, index = -1; step >= 0; step--) {
    candidateCount -= steps[step].length;
    if (index < 0) index = bestIndices[step];
    indices[step] = index;
    path[step] = index < 0 ? undefined : steps[step][index];
    if (index >= 0) index = backpointers[candidateCount + index];
  }
  return { path, indices, logProbability: pass.logProbability, breaks: pass.breaks };
}

/**
 * Fills the pass's terms for one step, and writes each candidate's predecessor to `backpointers[offset + index]`.
 * @param ranking Working memory.
 */
function scoreCandidates<Candidate>(
  pass: LatticePass,
  sources: ArrayLike<Candidate>,
  candidates: ArrayLike<Candidate>,
  { emission, transition }: LatticeOptions<Candidate>,
  ranking: number[],
  backpointers: Int32Array,
  offset: number,
): void {
  pass.reserveCandidates(candidates.length);
  const { position, scores, maxTransition } = pass;
  const sourceCount = rankSources(pass, ranking);
  for (let to = 0; to < candidates.length; to++) {
    const candidate = candidates[to];
    const emissionScore = pass.validateEmission(to, emission(candidate, position));
    let maxScore = -Infinity;
    let argmaxSource = -1;
    for (let rank = emissionScore > -Infinity ? 0 : sourceCount; rank < sourceCount; rank++) {
      const from = ranking[rank];
      const sourceScore = scores[from];
      if (sourceScore + maxTransition <= maxScore) {
        if (sourceScore + maxTransition < maxScore) break;
        if (from > argmaxSource) continue;
      }
      const score =
        sourceScore + pass.validateTransition(from, to, transition(sources[from], candidate, position));
      if (score < maxScore || (score === maxScore && from > argmaxSource)) continue;
      maxScore = score;
      argmaxSource = from;
    }
    pass.emissionScores[to] = emissionScore;
    pass.predictedScores[to] = maxScore;
    backpointers[offset + to] = argmaxSource;
  }
}

/** Lists the reachable candidates in `ranking`, by descending score if `maxTransition` is set. Returns their count. */
function rankSources({ scores, candidateCount, maxTransition }: LatticePass, ranking: number[]): number {
  let sourceCount = 0;
  for (let index = 0; index < candidateCount; index++) {
    const score = scores[index];
    if (score === -Infinity) continue;
    let rank = sourceCount++;
    if (maxTransition < Infinity)
      for (; rank > 0 && scores[ranking[rank - 1]] < score; rank--) ranking[rank] = ranking[rank - 1];
    ranking[rank] = index;
  }
  return sourceCount;
}
