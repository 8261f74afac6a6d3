// Filter steps for rows whose range exceeds that of a double, as in a left-to-right model. A filter cannot use the
// bounds of bounds.ts, which depend on later steps. So each state gets its own exponent:
//
//   p[j] / exp(logScale) = mantissa × 2^(256 × exponent),  with 2⁻¹²⁸ ≤ mantissa ≤ 2¹²⁸
//
// An exponent is an integer, or -Infinity for zero. An *extended vector* holds each state's mantissa and then its
// exponent. Unlike a log-domain step, a step on it needs no `log` or `exp`. Each emission and transition factor is at
// least 2⁻³²⁰, so no product underflows.

import type { ForwardBackwardKernel, ScaledModel } from '../../kernels/interfaces.js';
import { readStepScores, SCORE_BOUND, type ScoreWindow } from '../../kernels/window.js';
import { exp, log } from '../../math/functions.js';
import { findMax } from '../../math/log-vectors.js';
import { isWithinExactRange } from './scaled-model.js';

/** 2²⁵⁶, its natural log and its square root. They are literals because `**` is not exact in every runtime. */
const RADIX = 1.157920892373162e77;
const LOG_RADIX = 256 * Math.LN2;
const MAX_MANTISSA = 3.402823669209385e38;

/** Larger log ratios stay in the log domain, where equal ones cancel exactly. Converting them would round them. */
const MAX_LOG_RATIO = 1 << 16;

function isConvertible(logValues: Float64Array): boolean {
  const lowerBound = findMax(logValues) - MAX_LOG_RATIO;
  for (let state = 0; state < logValues.length; state++)
    if (logValues[state] < lowerBound && logValues[state] > -Infinity) return false;
  return lowerBound > -Infinity;
}

/** Writes exp(`logValues` − their maximum) to `extendedVector`, and returns that maximum. */
function convertFromLogs(logValues: Float64Array, extendedVector: Float64Array): number {
  const rowMax = findMax(logValues);
  for (let state = 0; state < logValues.length; state++) {
    const logValue = logValues[state] - rowMax;
    const exponent = Math.floor(logValue / LOG_RADIX + 0.5);
    extendedVector[2 * state] = exponent > -Infinity ? exp(logValue - exponent * LOG_RADIX) : 1;
    extendedVector[2 * state + 1] = exponent;
  }
  return rowMax;
}

export function convertToLogs(extendedVector: Float64Array, logValues: Float64Array): void {
  for (let state = 0; state < logValues.length; state++)
    logValues[state] = log(extendedVector[2 * state]) + extendedVector[2 * state + 1] * LOG_RADIX;
}

/** The forward recurrence on extended vectors. */
export class ExtendedRangePass {
  readonly predictions: Float64Array;
  /** The log-likelihood up to the last step that was run. */
  logLikelihood = 0;
  /** Whether the model's transitions can neither underflow nor round the log scale away. */
  private readonly isSupported: boolean;
  private readonly alphas: Float64Array;
  private readonly emissionScores: Float64Array;

  constructor(
    private readonly model: ScaledModel,
    logWeights: Float64Array,
  ) {
    this.isSupported = isWithinExactRange(logWeights) && Math.abs(model.transitionLogScale) <= SCORE_BOUND;
    this.predictions = new Float64Array(2 * model.stateCount);
    this.alphas = new Float64Array(2 * model.stateCount);
    this.emissionScores = new Float64Array(model.stateCount);
  }

  /** Takes over the log predictions in `kernel.vector`, if they and the scores of `step` are convertible. */
  loadLogPredictions({ vector, window, logScale }: ForwardBackwardKernel, step: number): boolean {
    if (!this.isSupported || !isConvertible(vector)) return false;
    readStepScores(this.model.layout, window, step, this.emissionScores);
    if (!isConvertible(this.emissionScores)) return false;
    logScale[0] += convertFromLogs(vector, this.predictions);
    return true;
  }

  /**
   * Writes the filtered probabilities of the window's steps to `kernel.posteriors`, and adds to `kernel.logScale`.
   * It stops before a step that needs the log domain, or from which a kernel could continue.
   * @returns The first step that it did not run.
   */
  runSteps(kernel: ForwardBackwardKernel, startStep: number, endStep: number): number {
    const { stateCount, layout, transitionLogScale } = this.model;
    const { window, logScale, emissionLogScales } = kernel;
    let step = startStep;
    for (; step < endStep; step++) {
      const row = layout.table ? window.symbols[step] : step;
      const maxExponent = this.computeAlphas(kernel, step, row * stateCount);
      if (maxExponent === -Infinity) break;
      this.writeAlphaRow(maxExponent, kernel.alphas, step * stateCount);
      this.predictNextStep(maxExponent);
      logScale[0] += emissionLogScales[row] + maxExponent * LOG_RADIX;
    }
    if (step > startStep)
      this.logLikelihood = logScale[0] - transitionLogScale + log(kernel.normalizeRows(startStep, step));
    return step;
  }

  /** Returns the maximum exponent of α, or -Infinity if the step is impossible or belongs to another domain. */
  private computeAlphas(
    { window, emissionProbabilities }: ForwardBackwardKernel,
    step: number,
    offset: number,
  ): number {
    const { predictions, alphas } = this;
    // With exact zeros a kernel can hold an exponent of -Infinity.
    const zeroExponent = this.model.hasExactZeros ? -Infinity : NaN;
    const minEmission = 1 / MAX_MANTISSA;
    let maxExponent = -Infinity;
    let minExponent = 0;
    let hasSmallEmission = false;
    for (let index = 0; index < alphas.length; index += 2) {
      const emission = emissionProbabilities[offset + (index >> 1)];
      const exponent = predictions[index + 1];
      alphas[index] = predictions[index] * emission;
      alphas[index + 1] = exponent;
      if (exponent < minExponent && exponent !== zeroExponent) minExponent = exponent;
      if (exponent > maxExponent) maxExponent = exponent;
      if (emission < minEmission) hasSmallEmission = true;
    }
    if (minExponent >= -1) return -Infinity;
    return hasSmallEmission ? this.computeAlphasFromScores(window, step) : maxExponent;
  }

  /** For a step at which the kernel's emission probabilities may have underflowed. Returns the maximum exponent of α. */
  private computeAlphasFromScores(window: ScoreWindow, step: number): number {
    const { predictions, alphas, emissionScores } = this;
    readStepScores(this.model.layout, window, step, emissionScores);
    if (!isConvertible(emissionScores)) return -Infinity;
    convertFromLogs(emissionScores, alphas);
    let maxExponent = -Infinity;
    for (let index = 0; index < alphas.length; index += 2) {
      alphas[index] *= predictions[index];
      alphas[index + 1] += predictions[index + 1];
      if (alphas[index + 1] > maxExponent) maxExponent = alphas[index + 1];
    }
    return maxExponent;
  }

  private writeAlphaRow(maxExponent: number, rows: Float64Array, offset: number): void {
    const { alphas } = this;
    for (let index = 0; index < alphas.length; index += 2)
      rows[offset + (index >> 1)] = shiftMantissa(alphas[index], maxExponent - alphas[index + 1]);
  }

  private predictNextStep(maxExponent: number): void {
    const { rowOffsets, columnIndices: sources, weights } = this.model.transitions;
    const { predictions, alphas } = this;
    const minMantissa = 1 / MAX_MANTISSA;
    for (let index = 0, edge = 0; index < alphas.length; index += 2) {
      let sum = 0;
      let exponent = -Infinity;
      for (const endEdge = rowOffsets[(index >> 1) + 1]; edge < endEdge; edge++) {
        const sourceIndex = sources[edge] << 1;
        const term = alphas[sourceIndex] * weights[edge];
        const termExponent = alphas[sourceIndex | 1];
        if (termExponent <= exponent) sum += shiftMantissa(term, exponent - termExponent);
        else {
          sum = shiftMantissa(sum, termExponent - exponent) + term;
          exponent = termExponent;
        }
      }
      if (sum < minMantissa || sum * minMantissa > 1) {
        for (; sum < minMantissa && sum > 0; exponent--) sum *= RADIX;
        for (; sum * minMantissa > 1; exponent++) sum /= RADIX;
      }
      predictions[index] = sum;
      predictions[index + 1] = exponent - maxExponent;
    }
  }
}

/** `mantissa` / 2^(256 × `distance`) for an integer `distance` ≥ 0, or 0 if that is negligible or `distance` is NaN. */
function shiftMantissa(mantissa: number, distance: number): number {
  if (!(distance < 4)) return 0;
  if (distance < 2) return distance < 1 ? mantissa : mantissa * 8.636168555094445e-78;
  return mantissa * (distance < 3 ? 7.458340731200207e-155 : 6.441148769597133e-232);
}
