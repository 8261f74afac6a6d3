// A product of factors, each of which describes the next columns of a row: log P(x) = Σₖ log Pₖ(xₖ).

import { sumValues } from '../../../core/arrays.js';
import { formatMismatch, ModelError } from '../../../core/errors.js';
import { checkFields } from '../../../core/shapes.js';
import type { TaggedEmission } from '../../../core/spec.js';
import type { ScoreWindow } from '../../../kernels/window.js';
import type { EmissionFamily, FamilyTraining } from '../family.js';
import { createNumericEmission, type NumericEmission, type ScoreBlock } from '../numeric-emission.js';
import { createProductEstimator } from '../product-estimator.js';

type IndependentEmission = NumericEmission<NumericEmission[]>;

export const family: EmissionFamily<IndependentEmission> = {
  compile(source) {
    const { node, path } = source;
    checkFields(node, path, ['type', 'factors']);
    if (!Array.isArray(node.factors) || node.factors.length === 0) {
      throw new ModelError(
        formatMismatch('an array of at least one emission', node.factors),
        [...path, 'factors'],
        {
          code: 'SHAPE_MISMATCH',
        },
      );
    }
    return createEmission(
      Array.from(node.factors, (factor, index) =>
        source.compileFactor(factor, [...path, 'factors', index]),
      ) as NumericEmission[],
    );
  },
};

export const training: FamilyTraining<IndependentEmission> = {
  createSampler({ parameters: factors }, state, options) {
    const samplers = factors.map((factor) =>
      options.getTraining(factor.type).createSampler(factor, state, options),
    );
    return (step) => samplers.flatMap((sampleFactor) => sampleFactor(step));
  },

  createEstimator(data, options, initial) {
    const layouts = initial?.parameters ?? options.factors ?? [];
    const firstColumns = getFirstColumns(layouts);
    const estimators = layouts.map(({ type, dimensions }, index) =>
      options.getTraining(type).createEstimator(
        data.selectColumns(firstColumns[index], dimensions),
        {
          ...options,
          isFieldFixed: (name) =>
            options.isFieldFixed(name) || options.isFieldFixed(`factors.${index}.${name}`),
        },
        initial?.parameters[index],
      ),
    );
    const product = createProductEstimator(estimators);
    return {
      ...product,
      structure: Object.assign({}, ...estimators.map(({ structure }) => structure)),
      compileParameters: (rows) =>
        createEmission(
          estimators.map(
            (estimator, index) =>
              estimator.compileParameters(product.selectParameters(rows, index)) as NumericEmission,
          ),
        ),
      createSpec(rows) {
        const factors = estimators.map(
          (estimator, index) => estimator.createSpec(product.selectParameters(rows, index)).emission,
        );
        return { emission: { type: 'independent', factors } as TaggedEmission };
      },
    };
  },
};

function getFirstColumns(factors: { dimensions: number }[]): number[] {
  let end = 0;
  return factors.map(({ dimensions }) => {
    end += dimensions;
    return end - dimensions;
  });
}

function createEmission(factors: NumericEmission[]): IndependentEmission {
  const { width } = factors[0];
  const dimensions = sumValues(factors.map((factor) => factor.dimensions));
  const firstColumns = getFirstColumns(factors);
  const maxDimensions = factors.reduce((max, factor) => Math.max(max, factor.dimensions), 0);
  const maxScratchWidth = factors.reduce((max, factor) => Math.max(max, factor.scratchWidth ?? 0), 0);

  function computeScores(block: ScoreBlock, window: ScoreWindow): boolean {
    const { values, scores, stepCount, position } = block;
    // Kernels round the step count up to a multiple of eight.
    const capacity = 8 * Math.ceil(stepCount / 8);
    const factorValues = block.scratch;
    const factorScores = factorValues.subarray(capacity * maxDimensions);
    const scratch = factorScores.subarray(capacity * width);
    factors.forEach((factor, index) => {
      window.copyColumns(values, dimensions, firstColumns[index], factor.dimensions, stepCount, factorValues);
      const firstColumn = block.firstColumn === undefined ? undefined : firstColumns[index];
      factor.computeScores(
        {
          values: factorValues,
          scores: index === 0 ? scores : factorScores,
          scratch,
          stepCount,
          position,
          firstColumn,
          inputs: block.inputs,
        },
        window,
      );
      if (index > 0) window.addVector(factorScores, stepCount * width, scores);
    });
    return window.isBounded(scores, stepCount * width);
  }

  return createNumericEmission(
    {
      type: 'independent',
      width,
      dimensions,
      scratchWidth: maxDimensions + width + maxScratchWidth,
      encoders: factors.flatMap((factor) => factor.encoders ?? new Array(factor.dimensions).fill(undefined)),
      buffers: factors.flatMap(({ buffers = [] }) => buffers),
      covariateNames: factors.flatMap(({ covariateNames = [] }) => covariateNames),
      getFingerprintParts: () => ['independent', ...factors.map((factor) => factor.getFingerprintParts())],
      computeScores,
    },
    factors,
  );
}
