// Extends a family's sampler and estimator to `coefficients`.

import { concatenateArrays, createArray } from '../../../core/arrays.js';
import { ObservationError } from '../../../core/errors.js';
import { checkLimit, MAX_REGRESSION_TERMS } from '../../../core/limits.js';
import type { TaggedEmission } from '../../../core/spec.js';
import type { Dataset } from '../../../data/dataset.js';
import type { StepInputs } from '../../../data/step-inputs.js';
import { ScalarStatisticsKernel } from '../../../kernels/scalar/statistics.js';
import { MAX_WINDOW_STEPS } from '../../../kernels/window.js';
import { createRegressor } from '../../../math/regression.js';
import { constrainParameterRows } from '../../estimator.js';
import type {
  ClusterFeature,
  EmissionEstimator,
  EstimatorOptions,
  FamilyTraining,
  SamplerOptions,
} from '../family.js';
import type { NumericEmission } from '../numeric-emission.js';
import { createRowSampler, MAX_MAGNITUDE, POSITIVE_NUMBERS, toNumberOrRow } from '../parameters.js';
import { getParameters, type UnivariateEmission } from '../univariate-family.js';
import type { UnivariateFamilyTraining } from '../univariate-training.js';
import type { RegressionFitter, RegressionProblem } from './fitter.js';
import { createLeastSquaresFitter } from './least-squares.js';
import { LINK_TRAINING } from './link-training.js';
import { LINKS } from './links.js';
import { createNewtonFitter } from './newton.js';
import { computeShifts, createRegressionEmission, getRegression, type Regression } from './regression.js';

/** The Newton steps that fit a regression to steps whose states are given. */
const NEWTON_STEP_COUNT = 8;
/** Beyond this intercept at covariates of 0, a mean or a probability would lose digits, or leave its range. */
const MAX_UNCENTERED_INTERCEPT = 20;

export function addCoefficientTraining(type: string, training: FamilyTraining): FamilyTraining {
  return {
    ...training,
    createSampler(emission, state, options) {
      const regression = getRegression(emission);
      return regression
        ? createRegressionSampler(training, regression, state, options)
        : training.createSampler(emission, state, options);
    },
    createEstimator(data, options, initial) {
      const names = new Set([...(initial?.covariateNames ?? []), ...(options.emissionCovariates ?? [])]);
      return names.size > 0
        ? createRegressionEstimator(
            type,
            training,
            [...names].sort(),
            data,
            options,
            initial as NumericEmission | undefined,
          )
        : training.createEstimator(data, options, initial);
    },
  };
}

function createRegressionSampler(
  training: FamilyTraining,
  regression: Regression,
  state: number,
  options: SamplerOptions,
): (step: number) => unknown {
  const { base, coefficients } = regression;
  const { dimensions } = base;
  const link = LINKS[base.type];
  const shift = new Float64Array(1);
  let currentStep = 0;
  let sampleColumn: (column: number) => number;
  if (link) {
    const columns = createArray(dimensions, (column) =>
      getParameters(base as UnivariateEmission, state, column),
    );
    const { sampleValue } = training as UnivariateFamilyTraining;
    const minMean = base.type === 'gamma' ? POSITIVE_NUMBERS.min : -MAX_MAGNITUDE;
    sampleColumn = (column) => {
      const parameters = link.shiftParameters(columns[column], shift[0]);
      const [mean] = parameters;
      // A rejection sampler would never return for infinite or NaN parameters.
      if (!(mean >= minMean && mean <= MAX_MAGNITUDE && parameters.every(Number.isFinite)))
        throw new ObservationError(
          `the covariates give emission "${base.type}" a mean of ${mean}, which is out of range`,
          currentStep,
          { hint: 'Check that they are in the unit of the coefficients.' },
        );
      return sampleValue(parameters, options.random);
    };
  } else {
    const sampleBase = training.createSampler(base, state, options);
    let row: number[];
    sampleColumn = (column) => {
      if (column === 0) row = [sampleBase(currentStep)].flat() as number[];
      return row[column] + shift[0];
    };
  }
  const sampleRow = createRowSampler(dimensions, (column) => {
    computeShifts(
      regression,
      coefficients,
      state * dimensions + column,
      options.inputs as StepInputs,
      currentStep,
      1,
      shift,
    );
    return sampleColumn(column);
  });
  return (step) => {
    currentStep = step;
    return sampleRow();
  };
}

/** The family's parameters are those at the median covariates, where they are representable and can be compared. */
function createRegressionEstimator(
  type: string,
  training: FamilyTraining,
  names: string[],
  data: Dataset,
  options: EstimatorOptions,
  initial: NumericEmission | undefined,
): EmissionEstimator {
  const { dimensions } = data;
  const { isFieldFixed } = options;
  checkLimit('dimensions + covariateCount', dimensions + names.length, MAX_REGRESSION_TERMS);
  const link = LINKS[type];
  const initialRegression = getRegression(initial);
  const getInitialCenter = (name: string): number =>
    initialRegression?.centers[initialRegression.names.indexOf(name)] ?? 0;

  // A gamma's variance moves with its mean, so only the family's estimator can fit the mean at a fixed variance.
  const interceptField = LINK_TRAINING[type]?.interceptField ?? 'means';
  const hasFixedIntercept = isFieldFixed(interceptField) || (type === 'gamma' && isFieldFixed('variances'));
  // A fixed field has its values at the initial model's centers.
  const regressors = names.map((name) =>
    createRegressor(
      data.inputs?.covariates[name] as Float64Array,
      hasFixedIntercept ? getInitialCenter(name) : undefined,
    ),
  );
  const baseOptions: EstimatorOptions = {
    ...options,
    regressors,
    isFieldFixed: (name) => isFieldFixed(name) || (!!link && !hasFixedIntercept && name === interceptField),
  };
  const initialBase = initialRegression?.base ?? initial;
  const family = training.createEstimator(data, { ...options, regressors }, initialBase);
  const covariates = { names, centers: regressors.map(({ center }) => center) };
  const problem: RegressionProblem = {
    data,
    covariates,
    regressors,
    base: LINK_TRAINING[type]?.usesFamilyEstimator
      ? training.createEstimator(data, baseOptions, initialBase)
      : family,
    hasFixedIntercept,
    hasFixedCoefficients: isFieldFixed('coefficients'),
    hasFixedDispersion: isFieldFixed('sizes'),
  };
  const fitter = link
    ? createNewtonFitter(problem, link, LINK_TRAINING[type])
    : createLeastSquaresFitter(problem);

  const coefficientCount = dimensions * names.length;
  const getBaseRow = (row: Float64Array): Float64Array => row.subarray(0, family.parameterCount);
  const getCoefficients = (row: Float64Array): Float64Array => row.subarray(family.parameterCount);
  /** The family's parameters where each covariate differs from its center by its element of `offsets`. */
  const moveCenters = (row: Float64Array, offsets: number[]): Float64Array =>
    fitter.shiftRow(
      getBaseRow(row),
      createArray(dimensions, (column) =>
        offsets.reduce(
          (sum, offset, index) => sum + offset * getCoefficients(row)[column * names.length + index],
          0,
        ),
      ),
    );
  const pooledRow = initial
    ? undefined
    : fitPooledRow(
        fitter,
        data,
        concatenateArrays([family.createInitialParameters(1)[0], new Float64Array(coefficientCount)]),
        link ? 3 * NEWTON_STEP_COUNT : 1,
      );

  return {
    ...fitter,
    parameterCount: family.parameterCount + coefficientCount,
    structure: family.structure,
    sharedParameterCount: family.sharedParameterCount,
    mayOvershoot: !!link,
    assignedFitCount: link ? NEWTON_STEP_COUNT : 1,
    clusterFeatures: pooledRow
      ? createResidualFeatures(
          problem,
          pooledRow,
          type,
          (training as UnivariateFamilyTraining).clusterTransforms?.[0] ?? Number,
        )
      : family.clusterFeatures,
    countStatistics: () => fitter.statisticCount,
    countFreeParameters: (row) =>
      family.countFreeParameters(getBaseRow(row)) + (problem.hasFixedCoefficients ? 0 : coefficientCount),
    fitParameters: (statistics, row, mStepOptions) => fitter.fitRows([statistics], [row], mStepOptions)[0],
    constrainParameters: (rows) =>
      constrainParameterRows(family, rows.map(getBaseRow)).map((baseRow, state) =>
        concatenateArrays([baseRow, getCoefficients(rows[state])]),
      ),

    createInitialParameters(stateCount) {
      if (pooledRow) return new Array(stateCount).fill(pooledRow);
      const offsets = names.map((name, index) => covariates.centers[index] - getInitialCenter(name));
      return family.createInitialParameters(stateCount).map((baseRow, state) => {
        const coefficients = new Float64Array(coefficientCount).map((_, index) => {
          const { names: initialNames = [], coefficients: initialCoefficients = [] } =
            initialRegression ?? {};
          const covariate = (initialNames as string[]).indexOf(names[index % names.length]);
          const column = state * dimensions + Math.floor(index / names.length);
          return covariate < 0 ? 0 : initialCoefficients[column * initialNames.length + covariate];
        });
        return concatenateArrays([
          moveCenters(concatenateArrays([baseRow, coefficients]), offsets),
          coefficients,
        ]);
      });
    },

    compileParameters: (rows) =>
      createRegressionEmission({
        ...covariates,
        base: family.compileParameters(rows.map(getBaseRow)) as NumericEmission,
        coefficients: concatenateArrays(rows.map(getCoefficients)),
      }),

    createSpec(rows) {
      const fieldCount = family.parameterCount / dimensions;
      const uncenteredRows = rows.map((row) =>
        moveCenters(
          row,
          covariates.centers.map((center) => -center),
        ),
      );
      const losesDigits = (value: number, index: number): boolean =>
        index % fieldCount === 0 && Math.abs(link?.computeIntercept?.(value) ?? 0) > MAX_UNCENTERED_INTERCEPT;
      const keepsCenters =
        covariates.centers.some(Boolean) &&
        (hasFixedIntercept || uncenteredRows.some((row) => row.some(losesDigits)));
      const createRecord = (getValue: (covariate: number) => unknown): object =>
        Object.fromEntries(names.map((name, covariate) => [name, getValue(covariate)]));
      return {
        emission: {
          ...family.createSpec(keepsCenters ? rows.map(getBaseRow) : uncenteredRows).emission,
          coefficients: createRecord((covariate) =>
            rows.map((row) =>
              toNumberOrRow(getCoefficients(row).filter((_, index) => index % names.length === covariate)),
            ),
          ),
          ...(keepsCenters && {
            covariateCenters: createRecord((covariate) => covariates.centers[covariate]),
          }),
        } as TaggedEmission,
      };
    },
  };
}

/** The regression of all steps as one state. */
function fitPooledRow(
  fitter: RegressionFitter,
  { stepCount }: Dataset,
  initialRow: Float64Array,
  fitCount: number,
): Float64Array {
  const kernel = new ScalarStatisticsKernel();
  const weights = new Float64Array(MAX_WINDOW_STEPS).fill(1);
  let rows = [initialRow];
  for (let fit = 0; fit < fitCount; fit++) {
    const statistics = [new Float64Array(fitter.statisticCount)];
    const accumulate = fitter.createAccumulator(rows, statistics);
    for (let firstStep = 0; firstStep < stepCount; firstStep += weights.length)
      accumulate({ firstStep, stepCount: Math.min(stepCount - firstStep, weights.length), weights }, kernel);
    rows = fitter.fitRows(statistics, rows, { smoothing: 1, isEmIteration: false });
  }
  return rows[0];
}

/**
 * States differ in their residuals from the pooled regression if their intercepts differ, and in the product of that
 * residual and a covariate if their coefficients do.
 * @param transformValue Makes the spread of values independent of their mean.
 */
function createResidualFeatures(
  { data, covariates, regressors, base }: RegressionProblem,
  row: Float64Array,
  type: string,
  transformValue: (value: number) => number,
): ClusterFeature[] {
  const { values, dimensions, stepCount } = data;
  const link = LINKS[type];
  return createArray(dimensions, (column): ClusterFeature[] => {
    const residuals = new Float64Array(stepCount);
    computeShifts(
      covariates,
      row.subarray(base.parameterCount),
      column,
      data.inputs as StepInputs,
      0,
      stepCount,
      residuals,
    );
    const mean = row[link ? (column * base.parameterCount) / dimensions : column];
    residuals.forEach((shift, step) => {
      const expected = link ? link.shiftParameters([mean], shift)[0] : mean + shift;
      residuals[step] = transformValue(values[step * dimensions + column]) - transformValue(expected);
    });
    return [
      (step) => residuals[step],
      ...regressors.map(
        ({ values: covariate, center }): ClusterFeature =>
          (step) =>
            residuals[step] * Math.sign(covariate[step] - center),
      ),
    ];
  }).flat();
}
