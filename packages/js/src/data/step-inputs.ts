// The inputs that accompany each step's observation: covariates, times and transition scores.

import { concatenateArrays, isList, isNumericArray, isRecord, type NumericArray } from '../core/arrays.js';
import { formatMismatch, formatValue, ObservationError } from '../core/errors.js';
import { MAX_INPUT_MAGNITUDE } from '../core/limits.js';
import { isTensor, readTensor } from './tensor.js';

/** The inputs that a model reads. It ignores other covariates, and times unless it needs them. */
export interface InputRequirements {
  covariateNames?: readonly string[];
  needsTimes?: boolean;
  transitionScores?: { stateCount: number; isLog: boolean };
}

/** Flat arrays whose first entry belongs to position `origin`. They may be the caller's. */
export interface StepInputs {
  origin: number;
  covariates: Record<string, NumericArray>;
  times?: NumericArray;
  /** The time of the step before `origin`, if there is one. */
  previousTime?: number;
  /** stepCount × stateCount × stateCount, indexed [step][from][to]. */
  transitions?: NumericArray;
  /** The error of the first invalid value. It is thrown when its step is read, so that errors keep their order. */
  error?: ObservationError;
}

/** Adds the covariates of the first argument to `requirements`. Returns `undefined` if nothing is required. */
export function mergeRequirements(
  { covariateNames: addedNames = [] }: InputRequirements,
  requirements?: InputRequirements,
): InputRequirements | undefined {
  const covariateNames = [...new Set([...(requirements?.covariateNames ?? []), ...addedNames])];
  return requirements || covariateNames.length > 0 ? { ...requirements, covariateNames } : undefined;
}

/** Whether `input` has the form `{ observations, … }`. */
export function hasStepInputs(input: unknown): input is Record<string, unknown> {
  return isRecord(input) && 'observations' in input;
}

/** Selects the required fields of `record` as typed arrays. `validateStepInputs` must follow. */
export function readStepInputs(
  record: Record<string, unknown>,
  { covariateNames = [], needsTimes, transitionScores }: InputRequirements,
  origin: number,
): StepInputs {
  /** Flattens nested lists, in which each step has `rank` levels of `width` elements. */
  function readArray(name: string, list: unknown, nullValue = NaN, rank = 0, width = 1): NumericArray {
    if (isNumericArray(list)) return list;
    if (!isList(list))
      throw new ObservationError(formatMismatch(`${name} with an entry for each step`, list), origin, {
        hint: 'Pass it beside the observations: { observations, covariates, times, transitions }.',
      });
    const stride = width ** rank;
    const isFlat = !isList(list[0]);
    const values = new Float64Array(list.length * (isFlat ? 1 : stride));
    let index = 0;
    const copyElement = (element: unknown, depth: number): void => {
      if (depth > 0 && isList(element) && element.length === width)
        for (let child = 0; child < width; child++) copyElement(element[child], depth - 1);
      else if (depth === 0 && (element === null || typeof element === 'number'))
        values[index++] = element ?? nullValue;
      else
        throw new ObservationError(
          formatMismatch(`${depth > 0 ? `an array of length ${width}` : 'a number'} in ${name}`, element),
          origin + Math.floor(index / stride),
        );
    };
    for (let step = 0; step < list.length; step++) copyElement(list[step], isFlat ? 0 : rank);
    return values;
  }

  const inputs: StepInputs = {
    origin,
    covariates: Object.fromEntries(
      covariateNames.map((name) => [
        name,
        readArray(formatCovariate(name), (record.covariates as Record<string, unknown>)?.[name]),
      ]),
    ),
  };
  if (needsTimes) inputs.times = readArray('times', record.times);
  if (transitionScores) {
    const { stateCount, isLog } = transitionScores;
    let { transitions } = record;
    if (isTensor(transitions)) {
      const { data, shape } = readTensor(transitions, 3, origin, '[steps, states, states]');
      if (shape[1] !== stateCount || shape[2] !== stateCount)
        throw new ObservationError(
          `expected transitions with dims [steps,${stateCount},${stateCount}]; received [${shape}]`,
          origin,
          { code: 'SHAPE_MISMATCH' },
        );
      transitions = data;
    }
    inputs.transitions = readArray('transitions', transitions, isLog ? -Infinity : 0, 2, stateCount);
  }
  return inputs;
}

/** Throws if an array does not have `stepCount` entries, and sets `inputs.error` if a value is out of range. */
export function validateStepInputs(
  inputs: StepInputs,
  { transitionScores }: InputRequirements,
  stepCount: number,
): void {
  const { origin, covariates, times, transitions } = inputs;
  function rejectValue(step: number, reason: string): void {
    if (origin + step < (inputs.error?.position ?? Infinity))
      inputs.error = new ObservationError(reason, origin + step);
  }
  function validateArray(name: string, values: NumericArray, min: number, max: number, stride = 1): void {
    if (values.length !== stepCount * stride)
      throw new ObservationError(
        `expected ${stepCount * stride} values in ${name}, ${stride} for each step; received ${values.length}`,
        origin + Math.min(stepCount, Math.floor(values.length / stride)),
        { code: 'SHAPE_MISMATCH' },
      );
    const index = findOutOfRange(values, min, max);
    if (index >= 0)
      rejectValue(
        Math.floor(index / stride),
        formatMismatch(`a number from ${min} to ${max} in ${name}`, values[index]),
      );
  }

  const max = MAX_INPUT_MAGNITUDE;
  for (const name in covariates) validateArray(formatCovariate(name), covariates[name], -max, max);
  if (times) {
    validateArray('times', times, -max, max);
    let previousTime = inputs.previousTime ?? -Infinity;
    let step = 0;
    while (step < stepCount && times[step] >= previousTime) previousTime = times[step++];
    if (step < stepCount)
      rejectValue(step, `times must not decrease; received ${times[step]} after ${previousTime}`);
  }
  if (transitions && transitionScores) {
    const { stateCount, isLog } = transitionScores;
    validateArray('transitions', transitions, isLog ? -Infinity : 0, max, stateCount ** 2);
  }
}

/** Replaces each array of `inputs`, whose steps then count from `origin`. */
export function mapStepInputs(
  { covariates, times, transitions }: StepInputs,
  origin: number,
  mapArray: (values: NumericArray) => NumericArray,
): StepInputs {
  return {
    origin,
    covariates: Object.fromEntries(
      Object.entries(covariates).map(([name, values]) => [name, mapArray(values)]),
    ),
    times: times && mapArray(times),
    transitions: transitions && mapArray(transitions),
  };
}

/** The steps from index `start` up to `end` of inputs that have `stepCount` steps. Typed arrays are not copied. */
export function sliceStepInputs(
  inputs: StepInputs,
  stepCount: number,
  start: number,
  end: number,
): StepInputs {
  return mapStepInputs(inputs, inputs.origin + start, (values) => {
    const stride = values.length / stepCount;
    return values.subarray(start * stride, end * stride);
  });
}

/** Joins one or more inputs that have the same fields, in `Float64Array`s. */
export function concatenateStepInputs(parts: StepInputs[]): StepInputs {
  const joinArrays = (selectArray: (inputs: StepInputs) => NumericArray | undefined) =>
    selectArray(parts[0]) && concatenateArrays(parts.map(selectArray) as NumericArray[]);
  return {
    origin: 0,
    covariates: Object.fromEntries(
      Object.keys(parts[0].covariates).map((name) => [
        name,
        joinArrays(({ covariates }) => covariates[name]) as NumericArray,
      ]),
    ),
    times: joinArrays(({ times }) => times),
    transitions: joinArrays(({ transitions }) => transitions),
  };
}

/** The time of the step before `position`, if there is one. */
export function getPreviousTime(
  { origin, times, previousTime }: StepInputs,
  position: number,
): number | undefined {
  return position > origin ? times?.[position - 1 - origin] : previousTime;
}

function findOutOfRange(values: NumericArray, min: number, max: number): number {
  for (let index = 0, { length } = values; index < length; index++)
    if (!(values[index] >= min && values[index] <= max)) return index;
  return -1;
}

function formatCovariate(name: string): string {
  return `covariates[${formatValue(name)}]`;
}
