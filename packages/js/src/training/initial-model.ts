import { ModelError } from '../core/errors.js';
import type { PlainSpec } from '../core/spec.js';
import { compileInitialModel, type InitialModel } from './model-structure.js';
import type { TrainOptions } from './train-options.js';

/** Fits any number of states, so the rest of a topology is validated as a model is. */
const PLACEHOLDER_EMISSION = { type: 'scores', scale: 'log' };

/** Validates the option `model`, and applies the option `start` to it. The `model` of a topology has a placeholder emission. */
export function readInitialModel({ model: input, start }: TrainOptions): InitialModel | undefined {
  if (!input) return undefined;
  const symbolField = (['symbols', 'unknown'] as const).find((field) => input[field] != null);
  if (symbolField && input.emission == null)
    throw new ModelError('this field requires an emission table', [symbolField], {
      code: 'UNKNOWN_FIELD',
      hint: 'Without one, the data determines the symbols.',
    });
  const spec: PlainSpec = { ...input, emission: input.emission ?? PLACEHOLDER_EMISSION };
  const initialModel = compileInitialModel(spec);
  if (!start || spec.start === start) return initialModel;
  // The replaced start may have been the only field with the states' labels.
  return readInitialModel({ model: { ...spec, states: initialModel.model.states.list, start } });
}
