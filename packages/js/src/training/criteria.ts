import { sumValues } from '../core/arrays.js';
import { log } from '../math/functions.js';
import type { Estimator } from '../model/estimator.js';
import { COMPONENT_NAMES, type ComponentName, type ModelStructure } from './model-structure.js';

export interface Criteria {
  /** The natural log of the data's probability, or density, summed over all paths and sequences. */
  logLikelihood: number;
  /** 2k − 2 log L, where k is the number of free parameters. Lower is better. For a model of scores, k omits the emissions. */
  aic: number;
  /** k log n − 2 log L, where n is the number of steps. Lower is better. */
  bic: number;
}

export function computeCriteria(
  logLikelihood: number,
  stepCount: number,
  { initialParameters, estimators, hasStationaryStart }: ModelStructure,
  fixed: readonly ComponentName[],
): Criteria {
  const parameterCount = sumValues(
    COMPONENT_NAMES.filter(
      (name) => !fixed.includes(name) && !(name === 'start' && hasStationaryStart),
    ).flatMap((name) => {
      const estimator: Estimator = estimators[name];
      return [
        estimator.sharedParameterCount ?? 0,
        ...initialParameters[name].map((row) => estimator.countFreeParameters(row)),
      ];
    }),
  );
  return {
    logLikelihood,
    aic: 2 * parameterCount - 2 * logLikelihood,
    bic: parameterCount * log(stepCount) - 2 * logLikelihood,
  };
}
