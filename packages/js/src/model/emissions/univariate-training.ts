// Samples and fits a family of `defineUnivariateFamily`, a column at a time.

import { createArray } from '../../core/arrays.js';
import type { TaggedEmission } from '../../core/spec.js';
import type { Dataset } from '../../data/dataset.js';
import type { Random } from '../../math/random.js';
import type { Emission } from './emission.js';
import type { ColumnEstimator, EstimatorOptions, FamilyTraining } from './family.js';
import { createRowSampler, toNumberOrRow } from './parameters.js';
import { createProductEstimator } from './product-estimator.js';
import { getParameters, type UnivariateEmission, type UnivariateFamily } from './univariate-family.js';

/**
 * Fits one column. A row of parameters has a number for each field. `fixFields` restores the fixed ones, so
 * `fitParameters` consults `isFieldFixed` only where one field's maximum depends on another's value.
 */
export interface UnivariateEstimator
  extends Pick<ColumnEstimator, 'createAccumulator' | 'fitParameters' | 'countFreeParameters'> {
  statisticCount: number;
  /** Suits the pooled data, and has no structural zero that the data contradicts. */
  createPooledParameters(): number[];
}

interface UnivariateTraining {
  /** Each maps a value to a `ClusterFeature`. */
  clusterTransforms: ((value: number) => number)[];
  /** @param parameters A number for each field. */
  sampleValue(parameters: number[], random: Random): number;
  createEstimator(column: Dataset, options: EstimatorOptions): UnivariateEstimator;
}

export type UnivariateFamilyTraining<Compiled extends Emission = Emission> = FamilyTraining<Compiled> &
  Omit<UnivariateTraining, 'createEstimator'>;

export function defineUnivariateTraining(
  { type, fieldNames, optionalField, createEmission }: UnivariateFamily,
  distribution: UnivariateTraining,
): UnivariateFamilyTraining<UnivariateEmission> {
  return {
    sampleValue: distribution.sampleValue,
    clusterTransforms: distribution.clusterTransforms,

    createSampler(emission, state, { random }) {
      const columns = createArray(emission.dimensions, (column) => getParameters(emission, state, column));
      return createRowSampler(columns.length, (column) => distribution.sampleValue(columns[column], random));
    },

    createEstimator(data, options, initial) {
      const columns = createArray(data.dimensions, (column) => column);
      const estimators = columns.map((column): ColumnEstimator => {
        const columnData = data.selectColumns(column, 1);
        const { values } = columnData;
        const estimator = fixFields(
          distribution.createEstimator(columnData, options),
          fieldNames.map((name) => options.isFieldFixed(name)),
          fieldNames.indexOf(optionalField as string),
        );
        return {
          ...estimator,
          parameterCount: fieldNames.length,
          clusterFeatures: distribution.clusterTransforms.map(
            (transformValue) => (step: number) =>
              Number.isNaN(values[step]) ? NaN : transformValue(values[step]),
          ),
          countStatistics: () => estimator.statisticCount,
          createInitialParameters(stateCount) {
            if (!initial)
              return new Array(stateCount).fill(Float64Array.from(estimator.createPooledParameters()));
            return createArray(stateCount, (state) =>
              Float64Array.from(getParameters(initial, state, column)),
            );
          },
        };
      });
      const selectField = (row: Float64Array, field: number): number[] =>
        columns.map((column) => row[column * fieldNames.length + field]);
      return {
        ...createProductEstimator(estimators),
        compileParameters: (rows) =>
          createEmission(
            fieldNames.map((_, field) => Float64Array.from(rows.flatMap((row) => selectField(row, field)))),
            rows.length,
          ),
        createSpec(rows) {
          const entries = fieldNames.flatMap((name, field) => {
            const table = rows.map((row) => selectField(row, field));
            return name === optionalField && !table.flat().some(Boolean)
              ? []
              : [[name, table.map(toNumberOrRow)]];
          });
          return { emission: { type, ...Object.fromEntries(entries) } as TaggedEmission };
        },
      };
    },
  };
}

/** @param optionalIndex The index of the field that is a probability, whose values 0 and 1 are not free anyway. */
function fixFields(
  estimator: UnivariateEstimator,
  areFixed: boolean[],
  optionalIndex: number,
): UnivariateEstimator {
  if (!areFixed.includes(true)) return estimator;
  return {
    ...estimator,
    fitParameters: (statistics, parameters, options) =>
      estimator
        .fitParameters(statistics, parameters, options)
        .map((value, field) => (areFixed[field] ? parameters[field] : value)),
    countFreeParameters(parameters) {
      const fixedCount = parameters.filter(
        (value, field) => areFixed[field] && !(field === optionalIndex && Number.isInteger(value)),
      ).length;
      return Math.max(estimator.countFreeParameters(parameters) - fixedCount, 0);
    },
  };
}
