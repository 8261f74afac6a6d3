// Selects the transition component of `train` from its options and its initial model.

import { createOptionError, createTypeError } from '../core/errors.js';
import type { Labels } from '../core/labels.js';
import { type OptionTypes, validateEnum } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import type { InputRequirements, StepInputs } from '../data/step-inputs.js';
import type { Model } from '../model/compile.js';
import { LogitEstimator } from '../model/step-transitions/logit-estimator.js';
import { RateEstimator } from '../model/step-transitions/rate-estimator.js';
import { ScoreTransitionEstimator } from '../model/step-transitions/step-estimator.js';
import type { TransitionEstimator } from '../model/transition-estimator.js';
import type { InitialModel } from './model-structure.js';

export interface TransitionOptions {
  /** The covariates of a `'logit'` transition. Those that `model` lacks start with coefficients of 0. */
  transitionCovariates?: readonly string[];
  /** `'rates'` fits a continuous-time chain to the sequences' `times`. */
  transition?: 'rates' | (string & {});
}

export const TRANSITION_OPTIONS: OptionTypes<TransitionOptions> = {
  transitionCovariates: 'object',
  transition: 'string',
};

/**
 * The inputs of the transitions to fit, which also determine their type. Constant transitions have none.
 * @throws If the options are invalid, or contradict each other or `initialModel`.
 */
export function resolveTransitionInputs(
  {
    transition,
    transitionCovariates,
    fixed,
    start,
  }: TransitionOptions & { fixed?: readonly string[]; start?: string },
  initialModel?: InitialModel,
): InputRequirements | undefined {
  const names = transitionCovariates ?? [];
  validateEnum('transition', transition, ['rates']);
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string'))
    throw createOptionError('transitionCovariates', 'an array of names', names);
  const initial = initialModel?.model.stepTransitions?.requiredInputs;
  const newNames = names.filter((name) => !initial?.covariateNames?.includes(name));
  const addsRates = !!transition && !initial?.needsTimes;
  if (newNames.length === 0 && !addsRates) return initial;

  const option = newNames.length > 0 ? 'transitionCovariates' : 'transition';
  const rejectConflict = (conflict: string): never => {
    throw createTypeError(`cannot be combined with ${conflict}`, {
      option,
      remedy: { option, action: 'remove' },
    });
  };
  if (transition && newNames.length > 0) rejectConflict('transition rates');
  if (initial && (addsRates || !initial.covariateNames))
    rejectConflict("the initial model's type of transition");
  if (fixed?.includes('transition')) rejectConflict('a fixed transition');
  if ((initialModel?.spec.start ?? start) === 'stationary') rejectConflict('a stationary start');
  if (initialModel?.durations) rejectConflict('durations');
  return addsRates
    ? { needsTimes: true }
    : { covariateNames: [...new Set([...(initial?.covariateNames ?? []), ...newNames])].sort() };
}

/** The estimator for a result of `resolveTransitionInputs`. */
export function createStepEstimator(
  states: Labels,
  { covariateNames, needsTimes }: InputRequirements,
  data: Dataset,
  initialModel?: Model,
): TransitionEstimator {
  if (covariateNames)
    return new LogitEstimator(states, covariateNames, data.inputs as StepInputs, initialModel);
  return needsTimes
    ? new RateEstimator(states, data, initialModel)
    : new ScoreTransitionEstimator(initialModel as Model);
}
