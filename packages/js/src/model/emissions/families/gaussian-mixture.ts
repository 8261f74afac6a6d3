// log P(x) = log Σₖ wₖ N(x; μₖ, Σₖ). The components of all states are scored, and fitted, as the states of one
// Gaussian emission. In the E step, a step's weight in a state is divided among its components in proportion to wₖ N(x).

import { concatenateArrays, createArray, isList, splitIntoViews, sumValues } from '../../../core/arrays.js';
import { formatMismatch, ModelError } from '../../../core/errors.js';
import { Labels } from '../../../core/labels.js';
import { checkCount } from '../../../core/limits.js';
import { checkFields, splitRows } from '../../../core/shapes.js';
import type { GaussianEmission as GaussianSpec, TaggedEmission } from '../../../core/spec.js';
import type { Dataset } from '../../../data/dataset.js';
import { createWindow, resizeWindow } from '../../../kernels/scalar/window.js';
import { getWindowStepCount, type ScoreWindow } from '../../../kernels/window.js';
import { computeCholesky } from '../../../math/covariance.js';
import { exp, log } from '../../../math/functions.js';
import { createCategoricalSampler } from '../../../math/random.js';
import { constrainParameterRows, fitParameterRows } from '../../estimator.js';
import { fitProbabilities } from '../../probabilities.js';
import { checkRowSums, createRawTable, forEachLogWeight } from '../../tables.js';
import type {
  Accumulator,
  EmissionEstimator,
  EmissionFamily,
  EstimatorOptions,
  FamilyTraining,
} from '../family.js';
import { createNumericEmission, type NumericEmission } from '../numeric-emission.js';
import { REAL_NUMBERS } from '../parameters.js';
import {
  createGaussianEmission,
  type GaussianEmission,
  training as gaussianTraining,
  readGaussians,
} from './gaussian.js';

const TYPE = 'gaussian-mixture';

export type MixtureEmission = NumericEmission<{
  components: GaussianEmission;
  weights: Float64Array;
  /** State `j` has the components from `offsets[j]` up to `offsets[j + 1]`. */
  offsets: number[];
}>;

export const family: EmissionFamily<MixtureEmission> = {
  support: REAL_NUMBERS,

  compile({ node, path, states }) {
    checkFields(node, path, ['type', 'weights', 'means', 'variances', 'covariances']);
    const names = ['weights', 'means', 'variances', 'covariances'].filter(
      (name, index) => index < 2 || node[name] != null,
    );
    const fields = names.map((name) => splitRows(node[name], states, [...path, name]));
    const offsets = [0];
    let dimensions: number | undefined;
    const gaussians = createArray(states.count, (state) => {
      const key = states.getPathKey(state);
      const weights = fields[0][state];
      const componentCount = isList(weights) ? weights.length : 0;
      const entries = names.map((name, index) => {
        const entry = fields[index][state];
        if (isList(entry) && entry.length > 0 && entry.length === componentCount)
          return [name, Array.from(entry)];
        const expected = `an array with an entry for each ${componentCount ? `of ${componentCount} components` : 'component'}`;
        throw new ModelError(formatMismatch(expected, entry), [...path, name, key], {
          code: 'SHAPE_MISMATCH',
        });
      });
      const components = new Labels(
        'component',
        createArray(componentCount, (index) => index),
      );
      const weightTable = createRawTable([...path, 'weights', key], [weights], components);
      forEachLogWeight(weightTable, 'probability', () => {});
      checkRowSums(weightTable);
      offsets.push(offsets[state] + componentCount);
      const parameters = readGaussians(Object.fromEntries(entries), path, components, [key], dimensions);
      dimensions = parameters.dimensions;
      return parameters;
    });
    const parameters = {
      ...gaussians[0],
      means: concatenateArrays(gaussians.map(({ means }) => means)),
      covariances: concatenateArrays(gaussians.map(({ covariances }) => covariances)),
    };
    return createEmission(
      createGaussianEmission(parameters, TYPE),
      concatenateArrays(fields[0] as number[][]),
      offsets,
    );
  },
};

export const training: FamilyTraining<MixtureEmission> = {
  joinsColumns: (options) => gaussianTraining.joinsColumns(options),

  createSampler({ parameters: { components, weights, offsets } }, state, options) {
    const sampleComponent = createCategoricalSampler(
      weights.slice(offsets[state], offsets[state + 1]).map(log),
      options.random,
    );
    const samplers = createArray(offsets[state + 1] - offsets[state], (index) =>
      gaussianTraining.createSampler(components, offsets[state] + index, options),
    );
    return () => samplers[sampleComponent()]();
  },

  createEstimator: createMixtureEstimator,
};

function createEmission(
  components: GaussianEmission,
  weights: Float64Array,
  offsets: number[],
): MixtureEmission {
  const width = offsets.length - 1;
  const mixtures = concatenateArrays([weights.map(log), offsets]);
  return createNumericEmission(
    {
      type: TYPE,
      width,
      dimensions: components.dimensions,
      scratchWidth: weights.length,
      buffers: [mixtures, ...(components.buffers ?? [])],
      getFingerprintParts: () => [TYPE, weights, offsets, components.getFingerprintParts()],
      computeScores(block, window) {
        const { scratch, scores, stepCount } = block;
        const isBounded = components.computeScores({ ...block, scores: scratch }, window);
        window.sumMixtureComponents(mixtures, width, scratch, stepCount, scores);
        return isBounded;
      },
    },
    { components, weights, offsets },
  );
}

/**
 * A state's parameters are those of each Gaussian component, followed by the weights, and so are its statistics. Where
 * the initial model's states have different numbers of components, rows are padded with components of weight 0.
 * Covariances are tied within a row, as in hmmlearn.
 */
function createMixtureEstimator(
  data: Dataset,
  options: EstimatorOptions,
  initial?: MixtureEmission,
): EmissionEstimator<MixtureEmission> {
  const { components: requestedCount = 2 } = options;
  checkCount('components', requestedCount, 1);
  const offsets = initial?.parameters.offsets;
  const initialCounts = offsets?.slice(1).map((offset, state) => offset - offsets[state]);
  const componentCount = initialCounts?.reduce((max, count) => Math.max(max, count)) ?? requestedCount;
  const gaussian = gaussianTraining.createEstimator(data, options, initial?.parameters.components);
  const getComponents = (row: Float64Array): Float64Array[] =>
    splitIntoViews(row.subarray(0, -componentCount), componentCount);
  const getWeights = (row: Float64Array): Float64Array => row.subarray(-componentCount);
  const compileParameters = (rows: Float64Array[]): MixtureEmission =>
    createEmission(
      gaussian.compileParameters(rows.flatMap(getComponents)),
      concatenateArrays(rows.map(getWeights)),
      createArray(rows.length + 1, (state) => state * componentCount),
    );
  const hasFixedWeights = options.isFieldFixed('weights');
  const window = createWindow();

  return {
    parameterCount: componentCount * (gaussian.parameterCount + 1),
    structure: { ...gaussian.structure, components: initialCounts?.[0] ?? componentCount },
    clusterFeatures: gaussian.clusterFeatures,
    createInitialParameters(stateCount) {
      const components = gaussian.createInitialParameters(
        offsets?.[stateCount] ?? stateCount * componentCount,
      );
      return createArray(stateCount, (state) => {
        const first = offsets?.[state] ?? 0;
        const count = initialCounts?.[state] ?? componentCount;
        const weights = createArray(componentCount, (index) =>
          index < count ? (initial?.parameters.weights[first + index] ?? 1) : 0,
        );
        const total = hasFixedWeights ? 1 : sumValues(weights);
        return concatenateArrays([
          ...weights.map((_, index) => components[first + (index % count)]),
          weights.map((weight) => weight / total),
        ]);
      });
    },
    constrainParameters: (rows) =>
      rows.map((row) =>
        concatenateArrays([...constrainParameterRows(gaussian, getComponents(row)), getWeights(row)]),
      ),
    countStatistics: (parameters) => componentCount * (gaussian.countStatistics(parameters) + 1),
    createAccumulator: (parameters, statistics) =>
      createMixtureAccumulator(
        compileParameters(parameters),
        data,
        window,
        gaussian.createAccumulator(parameters.flatMap(getComponents), statistics.flatMap(getComponents)),
        statistics.map(getWeights),
      ),
    fitParameters(statistics, parameters, mStepOptions) {
      const weights = hasFixedWeights
        ? getWeights(parameters)
        : fitProbabilities(getWeights(statistics), getWeights(parameters), mStepOptions);
      const components = fitParameterRows(
        gaussian,
        getComponents(statistics),
        getComponents(parameters),
        mStepOptions,
      );
      if (initial) return concatenateArrays([...components, weights]);
      const separated = breakSymmetry(components, data.dimensions);
      const order = createArray(componentCount, (index) => index).sort(
        (a, b) => separated[a][0] - separated[b][0],
      );
      return concatenateArrays([
        ...order.map((index) => separated[index]),
        order.map((index) => weights[index]),
      ]);
    },
    countFreeParameters(parameters) {
      const usedCount = getWeights(parameters).filter(Boolean).length;
      const weightCount = hasFixedWeights ? 0 : usedCount - 1;
      return (
        usedCount * gaussian.countFreeParameters(parameters) +
        (gaussian.sharedParameterCount ?? 0) +
        weightCount
      );
    },
    compileParameters,
    createSpec(rows) {
      const specs = rows.map(
        (row, state) =>
          gaussian.createSpec(getComponents(row).slice(0, initialCounts?.[state])).emission as GaussianSpec,
      );
      const name = 'covariances' in specs[0] ? 'covariances' : 'variances';
      const emission = {
        type: TYPE,
        weights: rows.map((row, state) => Array.from(getWeights(row).subarray(0, initialCounts?.[state]))),
        means: specs.map(({ means }) => means),
        [name]: specs.map((spec) => spec[name]),
      };
      return { emission: emission as TaggedEmission };
    },
  };
}

/** @param totals For each state, receives the sum of each component's weights. */
function createMixtureAccumulator(
  mixture: MixtureEmission,
  { values, dimensions }: Dataset,
  window: ScoreWindow,
  accumulateComponents: Accumulator,
  totals: Float64Array[],
): Accumulator {
  const logWeights = mixture.parameters.weights.map(log);
  const maxStepCount = getWindowStepCount(mixture);
  const componentCount = totals[0].length;
  return (steps, kernel) => {
    const { scores, scratch } = resizeWindow(window, mixture);
    for (let offset = 0; offset < steps.stepCount; offset += maxStepCount) {
      const firstStep = steps.firstStep + offset;
      const stepCount = Math.min(steps.stepCount - offset, maxStepCount);
      window.values.set(values.subarray(firstStep * dimensions, (firstStep + stepCount) * dimensions));
      // The scalar window leaves the components' log densities in `scratch`, where they become the components' weights.
      mixture.scoreWindow(window, stepCount, firstStep);
      for (let step = 0, element = 0, row = 0; step < stepCount; step++) {
        for (let state = 0, component = 0; state < totals.length; state++, row++) {
          const weight = steps.weights[offset * totals.length + row];
          for (let index = 0; index < componentCount; index++, element++, component++) {
            scratch[element] = weight * exp(scratch[element] + logWeights[component] - scores[row]);
            totals[state][index] += scratch[element];
          }
        }
      }
      accumulateComponents({ firstStep, stepCount, weights: scratch }, kernel);
    }
  };
}

/**
 * Equal components would remain equal under EM, so their means are spread along L × (1, …, 1), where LLᵀ is their
 * covariance. That direction stays within the data even if a column is a linear function of the others.
 */
function breakSymmetry(components: Float64Array[], dimensions: number): Float64Array[] {
  const [first] = components;
  if (!components.every((component) => component.every((value, index) => value === first[index])))
    return components;
  const covariances = first.subarray(dimensions);
  const factor = covariances.length > dimensions && computeCholesky(covariances, dimensions);
  const direction = factor
    ? splitIntoViews(factor, dimensions).map((row) => sumValues(row))
    : covariances.map(Math.sqrt);
  return components.map((component, index) => {
    const distance = (2 * index + 1) / components.length - 1;
    return component.map((value, column) =>
      column < dimensions ? value + distance * direction[column] : value,
    );
  });
}
