// The exponential of a rate matrix Q, by uniformization (Jensen, 1953) with scaling and squaring. With λ at least every
// exit rate, P = I + Q / λ is a stochastic matrix, and
//
//   expm(Q t) ∝ Σₖ (λt)ᵏ / k! × Pᵏ      expm(2 Q t) = expm(Q t)²
//
// No term is negative, so nothing cancels: a tiny probability keeps its relative accuracy, and an unreachable state gets 0.

import { sumValues } from '../core/arrays.js';

/** For λt ≤ 1, the terms that follow those of the longest path by more than this are below the rounding error. */
const EXTRA_TERM_COUNT = 18;

/** Matrices are stateCount × stateCount, indexed [from][to]. */
export class UniformizedChain {
  /** λ. */
  readonly rate: number;
  /** P⁰, P¹, P², …: an odd number of them. */
  readonly powers: Float64Array[];
  readonly #matrix: Float64Array;
  readonly #square: Float64Array;

  /** @param rates Q, with a diagonal of 0. */
  constructor(
    rates: Float64Array,
    readonly stateCount: number,
  ) {
    const exitRates = new Float64Array(stateCount).map((_, state) =>
      sumValues(rates, state * stateCount, (state + 1) * stateCount),
    );
    this.rate = Math.max(...exitRates) || 1;
    const identity = rates.map((_, index) => Number(index % (stateCount + 1) === 0));
    const jumps = rates.map((rate, index) =>
      identity[index] ? 1 - exitRates[index % stateCount] / this.rate : rate / this.rate,
    );
    this.powers = [identity];
    while (this.powers.length < ((stateCount + EXTRA_TERM_COUNT) | 1))
      this.powers.push(
        multiplyMatrices(this.powers[this.powers.length - 1], jumps, stateCount, rates.slice()),
      );
    this.#matrix = rates.slice();
    this.#square = rates.slice();
  }

  /**
   * expm(Q × `interval`). The result is valid until the next call.
   * @param visitSquaring Receives each matrix before it is squared.
   */
  computeTransitionMatrix(interval: number, visitSquaring?: (matrix: Float64Array) => void): Float64Array {
    const { powers, stateCount } = this;
    let matrix = this.#matrix;
    let square = this.#square;
    let jumpCount = this.rate * interval;
    let squaringCount = 0;
    for (; jumpCount > 1; squaringCount++) jumpCount /= 2;
    const elementCount = matrix.length;
    for (let index = 0; index < elementCount; index++) matrix[index] = powers[0][index];
    // Two terms share each pass over the matrix.
    for (let term = 1, weight = 1; term + 1 < powers.length; term += 2) {
      const firstPower = powers[term];
      const secondPower = powers[term + 1];
      const firstWeight = weight * (jumpCount / term);
      weight = firstWeight * (jumpCount / (term + 1));
      for (let index = 0; index < elementCount; index++)
        matrix[index] += firstWeight * firstPower[index] + weight * secondPower[index];
    }
    for (;;) {
      // Normalizing replaces the factor exp(−λt), and keeps squaring from doubling the error of each row's sum.
      for (let offset = 0; offset < matrix.length; offset += stateCount) {
        const sum = sumValues(matrix, offset, offset + stateCount);
        for (let index = offset; index < offset + stateCount; index++) matrix[index] /= sum;
      }
      if (squaringCount-- === 0) return matrix;
      visitSquaring?.(matrix);
      [matrix, square] = [multiplyMatrices(matrix, matrix, stateCount, square), matrix];
    }
  }
}

/** Writes the product of two square, row-major matrices to `product`, and returns that. */
export function multiplyMatrices(
  left: Float64Array,
  right: Float64Array,
  size: number,
  product: Float64Array,
): Float64Array {
  for (let offset = 0; offset < left.length; offset += size)
    for (let column = 0; column < size; column++) {
      let sum = 0;
      for (let inner = 0; inner < size; inner++) sum += left[offset + inner] * right[inner * size + column];
      product[offset + column] = sum;
    }
  return product;
}
