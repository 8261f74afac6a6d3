// Gaussians in the form that the kernels read: log N(x) = logNormalizer − ‖W(x − μ)‖², where W = L⁻¹ / √2 and LLᵀ = Σ.

import { computeCholesky, invertLowerTriangular } from '../math/covariance.js';
import { log } from '../math/functions.js';

export interface GaussianParameters {
  dimensions: number;
  /** A row for each Gaussian. */
  means: Float64Array;
  /** For each Gaussian: its covariance matrix if `isFull`, and otherwise its variances. */
  covariances: Float64Array;
  isFull: boolean;
}

export interface PackedGaussians {
  count: number;
  dimensions: number;
  isFull: boolean;
  /** Holds the three arrays below, in order. */
  buffer: Float64Array;
  /** 8 × (2 × `dimensions` + 1) elements. */
  scratch: Float64Array;
  logNormalizers: Float64Array;
  /**
   * For each Gaussian in turn. Diagonal: μ and W of each dimension. Full: μ, and then W two rows at a time from the
   * last, column by column up to the later row's diagonal. With odd `dimensions`, the first row is paired with zeros.
   */
  parameters: Float64Array;
}

/** Packs the marginal distributions of `columns`, which are ascending. */
export function packGaussians(
  { dimensions, means, covariances, isFull }: GaussianParameters,
  columns: number[],
): PackedGaussians {
  const count = means.length / dimensions;
  const size = columns.length;
  const isTriangular = isFull && size > 1;
  const rowPairCount = Math.ceil(size / 2);
  const parameterCount = size + (isTriangular ? 2 * rowPairCount * (size - rowPairCount + 1) : size);
  const scratchLength = 8 * (2 * size + 1);
  const buffer = new Float64Array(scratchLength + count * (1 + parameterCount));
  const logNormalizers = buffer.subarray(scratchLength, scratchLength + count);
  const parameters = buffer.subarray(scratchLength + count);
  for (let gaussian = 0, offset = 0; gaussian < count; gaussian++) {
    const first = gaussian * dimensions;
    const inverse = isFull && invertFactor(covariances.subarray(first * dimensions), dimensions, columns);
    const getWeight = (row: number, column: number): number =>
      Math.SQRT1_2 *
      (inverse ? (inverse[row * size + column] ?? 0) : 1 / Math.sqrt(covariances[first + columns[row]]));
    for (let row = 0; row < size; row++) {
      parameters[offset++] = means[first + columns[row]];
      if (!isTriangular) parameters[offset++] = getWeight(row, row);
      logNormalizers[gaussian] += log(getWeight(row, row) / Math.sqrt(Math.PI));
    }
    for (let row = size - 1; isTriangular && row >= 0; row -= 2) {
      for (let column = 0; column <= row; column++) {
        parameters[offset++] = getWeight(row, column);
        parameters[offset++] = getWeight(row - 1, column);
      }
    }
  }
  const scratch = buffer.subarray(0, scratchLength);
  return { count, dimensions: size, isFull: isTriangular, buffer, scratch, logNormalizers, parameters };
}

/** L⁻¹ for the rows and columns `columns` of a positive definite matrix. */
function invertFactor(covariance: Float64Array, dimensions: number, columns: number[]): Float64Array {
  const size = columns.length;
  const marginal = new Float64Array(size * size).map(
    (_, index) => covariance[columns[Math.floor(index / size)] * dimensions + columns[index % size]],
  );
  return invertLowerTriangular(computeCholesky(marginal, size) as Float64Array, size);
}
