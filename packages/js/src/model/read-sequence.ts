import { ObservationError } from '../core/errors.js';
import type { InputSequence } from '../data/sequence.js';
import { SequenceWithInputs } from '../data/sequence-with-inputs.js';
import {
  hasStepInputs,
  type InputRequirements,
  readStepInputs,
  validateStepInputs,
} from '../data/step-inputs.js';
import type { Model } from './compile.js';

/**
 * Reads a sequence or a chunk: plain observations, or `{ observations, covariates, times, transitions }`.
 * @param origin The position of its first step.
 * @param previousTime The time of the step before that. A slice of a sequence carries its own.
 */
export function readSequence(
  { emission, requiredInputs }: Model,
  input: unknown,
  origin = 0,
  previousTime?: number,
): InputSequence {
  if (!requiredInputs && !hasStepInputs(input)) return emission.readSequence(input, origin);
  const record = toSequenceRecord(input, requiredInputs, origin);
  const sequence = emission.readSequence(record.observations, origin);
  // An empty sequence needs no inputs.
  if (!requiredInputs || (sequence.end === origin && record !== input)) return sequence;
  const inputs = readStepInputs(record, requiredInputs, origin);
  if (origin > 0) inputs.previousTime = previousTime ?? (record.previousTime as number);
  validateStepInputs(inputs, requiredInputs, sequence.end - origin);
  return new SequenceWithInputs(sequence, inputs);
}

/** `input` in the form `{ observations, … }`. Unlike a covariate, a transition score cannot be meant to be ignored. */
export function toSequenceRecord(
  input: unknown,
  requiredInputs: InputRequirements | undefined,
  origin: number,
): Record<string, unknown> {
  if (!hasStepInputs(input)) return { observations: input };
  if (input.transitions != null && !requiredInputs?.transitionScores)
    throw new ObservationError(
      'transitions are given, but the model\'s transition type is not "scores"',
      origin,
    );
  return input;
}
