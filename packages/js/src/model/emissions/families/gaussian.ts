// log N(x) = −½ (x − μ)ᵀ Σ⁻¹ (x − μ) − ½ log det(2πΣ), marginalized over the missing columns of x.

import { concatenateArrays, createArray, splitIntoViews, toNestedRows } from '../../../core/arrays.js';
import { createOptionError, ModelError, type ModelPath } from '../../../core/errors.js';
import type { Labels } from '../../../core/labels.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../../../core/limits.js';
import { checkFields } from '../../../core/shapes.js';
import type { Dataset } from '../../../data/dataset.js';
import { type GaussianParameters, type PackedGaussians, packGaussians } from '../../../kernels/gaussians.js';
import { computeGaussianLogDensities } from '../../../kernels/scalar/gaussian-densities.js';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { isBounded } from '../../../kernels/window.js';
import { computeCholesky, isSymmetric } from '../../../math/covariance.js';
import { sampleNormal } from '../../../math/random.js';
import type { EmissionEstimator, EmissionFamily, EstimatorOptions, FamilyTraining } from '../family.js';
import { createGaussianFitter } from '../gaussian-fit.js';
import {
  createNumericEmission,
  createSupportError,
  type NumericEmission,
  type ScoreBlock,
} from '../numeric-emission.js';
import {
  createRange,
  createRowSampler,
  MAX_MAGNITUDE,
  MIN_POSITIVE,
  POSITIVE_NUMBERS,
  REAL_NUMBERS,
  readParameters,
  toNumberOrRow,
} from '../parameters.js';

export type GaussianEmission = NumericEmission<GaussianParameters>;

const MAX_CACHED_MARGINALS = 256;

export const family: EmissionFamily<GaussianEmission> = {
  support: REAL_NUMBERS,

  compile({ node, path, states }) {
    checkFields(node, path, ['type', 'means', 'variances', 'covariances']);
    return createGaussianEmission(readGaussians(node, path, states));
  },
};

export const training = {
  joinsColumns: ({ covariance }) => (covariance ?? 'diagonal') !== 'diagonal',

  createSampler({ parameters: { dimensions, means, covariances, isFull } }, state, { random }) {
    const offset = state * dimensions;
    if (!isFull) {
      const deviations = covariances.slice(offset, offset + dimensions).map(Math.sqrt);
      return createRowSampler(
        dimensions,
        (column) => means[offset + column] + deviations[column] * sampleNormal(random),
      );
    }
    const factor = computeCholesky(covariances.subarray(offset * dimensions), dimensions) as Float64Array;
    const noise = new Float64Array(dimensions);
    return createRowSampler(dimensions, (column) => {
      noise[column] = sampleNormal(random);
      let deviation = 0;
      for (let index = 0; index <= column; index++)
        deviation += factor[column * dimensions + index] * noise[index];
      return means[offset + column] + deviation;
    });
  },

  createEstimator: createGaussianEstimator,
} satisfies FamilyTraining<GaussianEmission>;

/**
 * Reads `means`, and `variances` or `covariances`, for each of `labels`.
 * @param pathSuffix Follows a field's name in the path of an error.
 */
export function readGaussians(
  node: Record<string, unknown>,
  path: ModelPath,
  labels: Labels,
  pathSuffix: ModelPath = [],
  expectedDimensions?: number,
): GaussianParameters {
  const isFull = node.covariances != null;
  if (isFull === (node.variances != null))
    throw new ModelError('exactly one of variances and covariances is required', path);
  const means = readParameters(
    node.means,
    [...path, 'means', ...pathSuffix],
    labels,
    REAL_NUMBERS,
    expectedDimensions,
  );
  const dimensions = means.length / labels.count;
  const name = isFull ? 'covariances' : 'variances';
  const fieldPath = [...path, name, ...pathSuffix];
  const covariances = isFull
    ? readParameters(
        node[name],
        fieldPath,
        labels,
        createRange('a finite number', -Infinity),
        dimensions ** 2,
      )
    : readParameters(node[name], fieldPath, labels, POSITIVE_NUMBERS, dimensions);
  for (const [index, matrix] of isFull ? splitIntoViews(covariances, labels.count).entries() : []) {
    const property = !isSymmetric(matrix, dimensions)
      ? 'symmetric'
      : !computeCholesky(matrix, dimensions) && 'positive definite';
    if (property)
      throw new ModelError(`the matrix is not ${property}`, [...fieldPath, labels.getPathKey(index)]);
  }
  return { dimensions, means, covariances, isFull };
}

/** @param type The family that errors name. */
export function createGaussianEmission(parameters: GaussianParameters, type = 'gaussian'): GaussianEmission {
  const { dimensions, means, covariances } = parameters;
  const width = means.length / dimensions;
  const gaussians = packGaussians(
    parameters,
    createArray(dimensions, (column) => column),
  );
  const areDensitiesBounded = isBounded(gaussians.logNormalizers);
  let scoreWithMissingValues: ReturnType<typeof createMarginalScorer> | undefined;
  return createNumericEmission(
    {
      type,
      width,
      dimensions,
      buffers: [gaussians.buffer],
      getFingerprintParts: () => ['gaussian', means, covariances],
      computeScores(block, window) {
        const { values, scores, stepCount } = block;
        let areScoresBounded = areDensitiesBounded;
        // A missing or out-of-range value affects the score of every state, so it is enough to check the first.
        if (window.computeGaussianLogDensities(gaussians, values, stepCount, scores, -MAX_MAGNITUDE))
          return areScoresBounded;
        scoreWithMissingValues ??= createMarginalScorer(parameters, width, type);
        for (let step = 0; step < stepCount; step++)
          if (!(scores[step * width] > -MAX_MAGNITUDE) && !scoreWithMissingValues(block, step))
            areScoresBounded = false;
        return areScoresBounded;
      },
    },
    parameters,
  );
}

/** Returns a function that validates one step, scores its observed columns, and reports whether the scores are bounded. */
function createMarginalScorer(
  parameters: GaussianParameters,
  width: number,
  type: string,
): (block: ScoreBlock, step: number) => boolean {
  const { dimensions } = parameters;
  const marginals = new Map<string, PackedGaussians>();
  // The kernel rounds the step count up to a multiple of four.
  const observedValues = new Float64Array(4 * dimensions);
  const marginalScores = new Float64Array(4 * width);
  return (block, step) => {
    const { values, scores } = block;
    const columns: number[] = [];
    for (let column = 0, index = step * dimensions; column < dimensions; column++, index++) {
      if (Number.isNaN(values[index])) continue;
      if (Math.abs(values[index]) > MAX_MAGNITUDE)
        throw createSupportError(block, index, dimensions, type, REAL_NUMBERS);
      observedValues[columns.push(column) - 1] = values[index];
    }
    const key = columns.join();
    if (marginals.size > MAX_CACHED_MARGINALS) marginals.clear();
    const marginal = marginals.get(key) ?? packGaussians(parameters, columns);
    marginals.set(key, marginal);
    computeGaussianLogDensities(marginal, observedValues, 1, marginalScores);
    for (let state = 0; state < width; state++) scores[step * width + state] = marginalScores[state];
    return isBounded(marginal.logNormalizers);
  };
}

/** A state's parameters are its means, followed by its variances or its covariance matrix. */
function createGaussianEstimator(
  data: Dataset,
  options: EstimatorOptions,
  initial?: GaussianEmission,
): EmissionEstimator<GaussianEmission> {
  const { dimensions } = data;
  const { covariance, isFieldFixed } = options;
  const isFull =
    initial?.parameters.isFull ?? (covariance === 'full' || (covariance === 'tied' && dimensions > 1));
  const isConstrained = covariance === 'tied' || (covariance === 'spherical' && !isFull);
  const covarianceLength = isFull ? dimensions ** 2 : dimensions;
  const floors = new Float64Array(dimensions).map((_, column) => computeVarianceFloor(data, column, options));
  const getMeans = (row: Float64Array): Float64Array => row.subarray(0, dimensions);
  const getCovariances = (row: Float64Array): Float64Array => row.subarray(dimensions);
  return {
    ...createGaussianFitter({
      floors,
      isFull,
      covariance,
      hasFixedMeans: isFieldFixed('means'),
      hasFixedCovariances: isFieldFixed(isFull ? 'covariances' : 'variances'),
    }),
    parameterCount: dimensions + covarianceLength,
    structure: { covariance: isConstrained ? covariance : isFull ? 'full' : 'diagonal' },
    clusterFeatures: createArray(dimensions, (column) => (step) => data.values[step * dimensions + column]),
    createInitialParameters(stateCount) {
      checkLimit('the number of covariance parameters', stateCount * covarianceLength, MAX_TABLE_ELEMENTS);
      if (initial) {
        const covariances = splitIntoViews(initial.parameters.covariances, stateCount);
        return splitIntoViews(initial.parameters.means, stateCount).map((means, state) =>
          concatenateArrays([means, covariances[state]]),
        );
      }
      const pooled = new Float64Array(dimensions + covarianceLength);
      for (let column = 0; column < dimensions; column++) {
        const { mean, variance } = data.computeMoments(column);
        pooled[column] = mean;
        pooled[dimensions + column * (isFull ? dimensions + 1 : 1)] = variance + floors[column];
      }
      return new Array(stateCount).fill(pooled);
    },
    countStatistics: () => (isFull ? (dimensions + 1) ** 2 : MOMENT_COUNT * dimensions),
    createAccumulator: (parameters, statistics) => (steps, kernel) =>
      isFull
        ? kernel.addScatterMatrices(steps, data, parameters, statistics)
        : kernel.addMoments(steps, data, parameters, statistics),
    compileParameters: (rows) =>
      createGaussianEmission({
        dimensions,
        isFull,
        means: concatenateArrays(rows.map(getMeans)),
        covariances: concatenateArrays(rows.map(getCovariances)),
      }),
    createSpec: (rows) => ({
      emission: {
        type: 'gaussian',
        means: rows.map(getMeans).map(toNumberOrRow),
        ...(isFull
          ? { covariances: rows.map((row) => toNestedRows(getCovariances(row), dimensions)) }
          : { variances: rows.map(getCovariances).map(toNumberOrRow) }),
      },
    }),
  };
}

/** The likelihood is unbounded as a variance approaches 0, so a fitted variance has a lower bound. */
export function computeVarianceFloor(
  data: Dataset,
  column: number,
  { varianceFloor, guardsNoiseColumns, regressors }: EstimatorOptions,
): number {
  if (varianceFloor != null && !(varianceFloor > 0 && varianceFloor < Infinity))
    throw createOptionError('varianceFloor', 'a positive finite number', varianceFloor);
  return Math.max(
    varianceFloor ?? data.estimateVarianceFloor(column, guardsNoiseColumns, regressors),
    MIN_POSITIVE,
  );
}
