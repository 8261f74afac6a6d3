import { createOptionError, createTypeError } from '../core/errors.js';
import { validateEnum, validateOptions } from '../core/options.js';
import type { Durations, DurationType } from '../model/durations/distributions.js';
import { createInitialDurations } from '../model/durations/duration-estimator.js';
import { checkChainLengths } from '../model/durations/expand.js';
import { PARAMETER_FIELDS } from '../model/durations/read-durations.js';

/** The durations to fit. Give a `type` and `max`, or only `min`. */
export interface DurationOptions {
  type?: 'negative-binomial' | 'poisson' | 'table' | (string & {});
  /** The least number of steps in a run, for every state. The default is 1. */
  min?: number;
  /** The greatest number of steps in a run. Time and memory are proportional to it. */
  max?: number;
}

/** The options that exclude `duration`, with the subject of each one's error. */
const CONFLICTING_OPTIONS = {
  model: 'a model, whose own "duration" field is fitted',
  start: 'a stationary start',
  transition: 'transitions that depend on elapsed time',
  transitionCovariates: 'transitions that depend on covariates',
};

export function validateDurationOptions(
  options: { duration?: DurationOptions } & { [Name in keyof typeof CONFLICTING_OPTIONS]?: unknown },
): void {
  const { duration } = options;
  if (duration == null) return;
  for (const [option, subject] of Object.entries(CONFLICTING_OPTIONS)) {
    if (options[option as keyof typeof CONFLICTING_OPTIONS] != null)
      throw createTypeError(`cannot be combined with ${subject}`, { option: 'duration' });
  }
  const { type, min, max } = validateOptions('duration', duration, {
    type: 'string',
    min: 'number',
    max: 'number',
  });
  validateEnum('duration.type', type, Object.keys(PARAMETER_FIELDS));
  const checkBound = (option: string, bound: number | undefined, minimum: number): void => {
    if (!Number.isInteger(bound) || (bound as number) < minimum)
      throw createOptionError(option, `an integer of at least ${minimum}`, bound);
  };
  if (!type && max != null)
    throw createTypeError('requires a duration type', {
      option: 'duration.max',
      remedy: { option: 'duration.type', action: 'set' },
    });
  checkBound('duration.min', type ? (min ?? 1) : min, 1);
  if (type && max == null)
    throw createTypeError('is required with a duration type', { option: 'duration.max' });
  if (type) checkBound('duration.max', max, min ?? 1);
}

/** The initial durations for validated `options`. A single state has no runs to fit a type to, so it gets none. */
export function resolveDurationOptions(
  options: DurationOptions | undefined,
  stateCount: number,
): Durations | undefined {
  if (!options || (options.type && stateCount === 1)) return undefined;
  const min = options.min ?? 1;
  const max = options.max ?? min;
  checkChainLengths(new Array(stateCount).fill(max), !!options.type);
  return createInitialDurations(
    stateCount,
    (options.type ?? undefined) as DurationType | undefined,
    min,
    max,
  );
}
