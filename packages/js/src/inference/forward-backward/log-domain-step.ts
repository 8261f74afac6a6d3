import type { ScaledModel } from '../../kernels/interfaces.js';
import type { CsrMatrix } from '../../math/csr-matrix.js';
import { exp, log } from '../../math/functions.js';
import { findMax } from '../../math/log-vectors.js';

/** A sum of probabilities above this has lost a negligible amount to underflow. */
const MIN_ACCURATE_SUM = 1e-200;

/** A million terms, each with this log ratio to the largest term, do not change a sum. */
const NEGLIGIBLE_LOG_RATIO = -52;

/**
 * One step of the forward or backward recurrence in the log domain, for rows whose range exceeds that of a double.
 * Each method loops over all states, because V8 allocates a double that is passed to a function that it does not inline.
 */
export class LogDomainStep {
  /** The current row, α, as natural logs and as probabilities. */
  private logAlphas!: Float64Array;
  private readonly alphas: Float64Array;
  /** For each target j, Σᵢ α[i] A[i, j] = `sums[j]` × exp(`logOffsets[j]` + `transitionLogScale`). */
  private readonly sums: Float64Array;
  private readonly logOffsets: Float64Array;
  /** The terms of the last sum, one for each edge into its target. */
  private readonly terms: Float64Array;

  constructor(
    private readonly logTransitions: CsrMatrix,
    private readonly scaled: ScaledModel,
  ) {
    this.alphas = new Float64Array(scaled.stateCount);
    this.sums = new Float64Array(scaled.stateCount);
    this.logOffsets = new Float64Array(scaled.stateCount);
    this.terms = new Float64Array(scaled.stateCount);
  }

  /** Shifts `logAlphas` so that their exponentials sum to 1, and makes them the current row. Returns the shift. */
  normalizeRow(logAlphas: Float64Array): number {
    const { alphas } = this;
    const rowMax = findMax(logAlphas);
    let sum = 0;
    for (let state = 0; state < logAlphas.length; state++)
      sum += alphas[state] = exp(logAlphas[state] - rowMax);
    const logSum = rowMax + log(sum);
    const scale = 1 / sum;
    for (let state = 0; state < logAlphas.length; state++) {
      logAlphas[state] -= logSum;
      alphas[state] *= scale;
    }
    this.logAlphas = logAlphas;
    return logSum;
  }

  /** Writes log Σᵢ α[i] A[i, j] − `transitionLogScale` for each state j. */
  computePredictions(logPredictions: Float64Array): void {
    const { sums, logOffsets } = this;
    this.sumIncomingTerms(0, sums.length, NEGLIGIBLE_LOG_RATIO);
    for (let target = 0; target < sums.length; target++)
      logPredictions[target] = (sums[target] === 1 ? 0 : log(sums[target])) + logOffsets[target];
  }

  /**
   * Divides each of the next step's posteriors among the edges into its state, which gives ξ. Writes the sums of ξ by
   * source to `posteriors`, and adds ξ to `edgeCounts`.
   */
  computePosteriors(nextPosteriors: Float64Array, posteriors: Float64Array, edgeCounts?: Float64Array): void {
    const { rowOffsets, columnIndices: sources } = this.logTransitions;
    posteriors.fill(0);
    for (let target = 0; target < nextPosteriors.length; target++) {
      if (nextPosteriors[target] === 0) continue;
      this.sumIncomingTerms(target, target + 1, -Infinity);
      const ratio = nextPosteriors[target] / this.sums[target];
      for (let edge = rowOffsets[target], term = 0; edge < rowOffsets[target + 1]; edge++, term++) {
        posteriors[sources[edge]] += ratio * this.terms[term];
        if (edgeCounts) edgeCounts[edge] += ratio * this.terms[term];
      }
    }
  }

  /** Fills `sums` and `logOffsets` for a range of targets. A term may be 0 if it is below exp(`minLogRatio`) × the largest. */
  private sumIncomingTerms(startTarget: number, endTarget: number, minLogRatio: number): void {
    const { logAlphas, alphas, sums, logOffsets, terms } = this;
    const { rowOffsets, columnIndices: sources, weights: logWeights } = this.logTransitions;
    const { transitions, transitionLogScale } = this.scaled;
    const { weights } = transitions;
    for (let target = startTarget; target < endTarget; target++) {
      const startEdge = rowOffsets[target];
      const endEdge = rowOffsets[target + 1];
      let sum = 0;
      for (let edge = startEdge; edge < endEdge; edge++)
        sum += terms[edge - startEdge] = alphas[sources[edge]] * weights[edge];
      sums[target] = sum;
      logOffsets[target] = 0;
      if (sum >= MIN_ACCURATE_SUM) continue;

      // The two differences from the largest term are taken separately, or a huge weight would round the other away.
      let argmaxLogAlpha = -Infinity;
      let argmaxLogWeight = 0;
      for (let edge = startEdge; edge < endEdge; edge++) {
        const logAlpha = logAlphas[sources[edge]];
        const logWeight = logWeights[edge];
        if (!(logAlpha - argmaxLogAlpha + (logWeight - argmaxLogWeight) > 0)) continue;
        argmaxLogAlpha = logAlpha;
        argmaxLogWeight = logWeight;
      }
      if (argmaxLogAlpha === -Infinity) continue;
      sum = 0;
      for (let edge = startEdge; edge < endEdge; edge++) {
        const logRatio = logAlphas[sources[edge]] - argmaxLogAlpha + (logWeights[edge] - argmaxLogWeight);
        sum += terms[edge - startEdge] = logRatio === 0 ? 1 : logRatio > minLogRatio ? exp(logRatio) : 0;
      }
      sums[target] = sum;
      logOffsets[target] = argmaxLogAlpha + (argmaxLogWeight - transitionLogScale);
    }
  }
}
