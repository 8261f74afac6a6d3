// An emission with `coefficients`. At step t, each state and column has the shift Σₖ coefficientₖ × (covariateₖ(t) − centerₖ),
// which moves its distribution as links.ts describes.

import { createArray, isRecord } from '../../../core/arrays.js';
import { formatMismatch, ModelError } from '../../../core/errors.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../../../core/limits.js';
import { checkFields } from '../../../core/shapes.js';
import type { StepInputs } from '../../../data/step-inputs.js';
import type { Emission } from '../emission.js';
import { createGaussianEmission, type GaussianEmission } from '../families/gaussian.js';
import type { EmissionFamily, EmissionSource } from '../family.js';
import { createNumericEmission, type NumericEmission, type ScoreBlock } from '../numeric-emission.js';
import { isInRange, MAX_MAGNITUDE, REAL_NUMBERS, readParameters } from '../parameters.js';
import { getParameters, type Scorer, type UnivariateEmission } from '../univariate-family.js';
import { LINKS, type Link } from './links.js';

export interface Covariates {
  /** Sorted, so that the bits of a shift do not depend on the order of a model's keys. */
  names: readonly string[];
  centers: number[];
}

export interface Regression extends Covariates {
  /** The distributions at a shift of 0. */
  base: NumericEmission;
  /** stateCount × dimensions × covariateCount. */
  coefficients: Float64Array;
}

export function acceptsCoefficients(type: string): boolean {
  return type === 'gaussian' || Object.hasOwn(LINKS, type);
}

/** Returns `undefined` unless `emission` itself has coefficients. */
export function getRegression(emission: Emission | undefined): Regression | undefined {
  const hasCoefficients = emission?.covariateNames && emission.type !== 'independent';
  return hasCoefficients ? (emission as NumericEmission<Regression>).parameters : undefined;
}

/** Compiles an emission or a factor, with its `coefficients` if its family accepts them. */
export function compileWithCoefficients(family: EmissionFamily, source: EmissionSource): Emission {
  const { path, states } = source;
  if (!isRecord(source.node) || !acceptsCoefficients(source.node.type as string))
    return family.compile(source);
  const { coefficients: fields, covariateCenters, ...node } = source.node;
  const base = family.compile({ ...source, node }) as NumericEmission;
  if (fields != null && !isRecord(fields))
    throw new ModelError(formatMismatch('an object keyed by covariate', fields), [...path, 'coefficients']);
  const names = Object.keys(fields ?? {}).sort();
  const centerFields = covariateCenters ?? {};
  checkFields(centerFields, [...path, 'covariateCenters'], names);
  if (!fields || names.length === 0) return base;

  const elementCount = states.count * base.dimensions * names.length;
  checkLimit('the number of coefficients', elementCount, MAX_TABLE_ELEMENTS, { path });
  const coefficients = new Float64Array(elementCount);
  const centers = names.map((name, covariate) => {
    readParameters(
      fields[name],
      [...path, 'coefficients', name],
      states,
      REAL_NUMBERS,
      base.dimensions,
    ).forEach((value, index) => {
      coefficients[index * names.length + covariate] = value;
    });
    const center = Object.hasOwn(centerFields, name) ? centerFields[name] : 0;
    if (typeof center === 'number' && isInRange(center, REAL_NUMBERS)) return center;
    throw new ModelError(formatMismatch(REAL_NUMBERS.description, center), [
      ...path,
      'covariateCenters',
      name,
    ]);
  });
  return createRegressionEmission({ base, names, centers, coefficients });
}

/**
 * Writes the shifts of one state and column at `stepCount` steps, from index `first` of `inputs` on.
 * @param index Selects the `index`th run of one coefficient for each covariate.
 */
export function computeShifts(
  { names, centers }: Covariates,
  coefficients: Float64Array,
  index: number,
  inputs: StepInputs,
  first: number,
  stepCount: number,
  shifts: Float64Array,
): void {
  for (let step = 0; step < stepCount; step++) shifts[step] = 0;
  for (let covariate = 0; covariate < names.length; covariate++) {
    const values = inputs.covariates[names[covariate]];
    const coefficient = coefficients[index * names.length + covariate];
    const center = centers[covariate];
    for (let step = 0; step < stepCount; step++)
      shifts[step] += coefficient * (values[first + step] - center);
  }
}

export function createRegressionEmission(regression: Regression): NumericEmission<Regression> {
  const { base, names, centers, coefficients } = regression;
  const link = LINKS[base.type];
  const scorer = link ? createLinkScorer(regression, link) : createGaussianScorer(regression);
  return createNumericEmission(
    {
      ...base,
      covariateNames: names,
      scratchWidth: Math.max(base.scratchWidth ?? 0, base.dimensions + 1),
      buffers: [...(base.buffers ?? []), ...(scorer.buffers ?? [])],
      getFingerprintParts: () => [...base.getFingerprintParts(), names, centers, coefficients],
      computeScores(block, window) {
        // This validates the values. Its scores are then replaced.
        base.computeScores(block, window);
        return scorer.computeScores(block, window);
      },
    },
    regression,
  );
}

function computeBlockShifts(
  regression: Regression,
  block: ScoreBlock,
  index: number,
  shifts: Float64Array,
): void {
  const inputs = block.inputs as StepInputs;
  computeShifts(
    regression,
    regression.coefficients,
    index,
    inputs,
    block.position - inputs.origin,
    block.stepCount,
    shifts,
  );
}

function createLinkScorer(regression: Regression, link: Link): Scorer {
  const base = regression.base as UnivariateEmission;
  const { width, dimensions } = base;
  const logDensities = createArray(width * dimensions, (index) =>
    link.createLogDensity(getParameters(base, Math.floor(index / dimensions), index % dimensions)),
  );
  return {
    computeScores(block, window) {
      const { values, scores, scratch: shifts, stepCount } = block;
      scores.fill(0, 0, stepCount * width);
      for (let state = 0, index = 0; state < width; state++) {
        for (let column = 0; column < dimensions; column++, index++) {
          const computeLogDensity = logDensities[index];
          computeBlockShifts(regression, block, index, shifts);
          for (let step = 0; step < stepCount; step++) {
            const value = values[step * dimensions + column];
            if (!Number.isNaN(value)) scores[step * width + state] += computeLogDensity(value, shifts[step]);
          }
        }
      }
      return window.isBounded(scores, stepCount * width);
    },
  };
}

/** Each state scores its own residuals, so covariance matrices and missing values need no further code. */
function createGaussianScorer(regression: Regression): Scorer {
  const { width, dimensions, parameters } = regression.base as GaussianEmission;
  const selectState = (field: Float64Array, state: number): Float64Array =>
    field.subarray((state * field.length) / width, ((state + 1) * field.length) / width);
  const gaussians = createArray(width, (state) =>
    createGaussianEmission({
      ...parameters,
      means: selectState(parameters.means, state),
      covariances: selectState(parameters.covariances, state),
    }),
  );
  return {
    buffers: gaussians.flatMap(({ buffers = [] }) => buffers),
    computeScores(block, window) {
      const { values, scores, scratch: residuals, stepCount } = block;
      // Kernels round the step count up to a multiple of eight. This array holds shifts, and then one state's scores.
      const terms = residuals.subarray(8 * Math.ceil(stepCount / 8) * dimensions);
      const residualBlock = { ...block, values: residuals, scores: terms };
      const max = MAX_MAGNITUDE;
      let areBounded = true;
      for (let state = 0; state < width; state++) {
        for (let column = 0; column < dimensions; column++) {
          computeBlockShifts(regression, block, state * dimensions + column, terms);
          for (let step = 0, index = column; step < stepCount; step++, index += dimensions) {
            const residual = values[index] - terms[step];
            residuals[index] = Math.abs(residual) > max ? Math.sign(residual) * max : residual;
          }
        }
        if (!gaussians[state].computeScores(residualBlock, window)) areBounded = false;
        for (let step = 0; step < stepCount; step++) scores[step * width + state] = terms[step];
      }
      return areBounded;
    },
  };
}
