// The names in the option `fixed`: components, and fields of the emission.

import { createTypeError, formatRequirement } from '../core/errors.js';
import { validateEnum } from '../core/options.js';
import { isTagged } from '../core/shapes.js';
import { COMPONENT_NAMES } from './model-structure.js';
import type { TrainOptions } from './train-options.js';

const NON_PARAMETER_FIELDS = ['type', 'symbols', 'factors', 'covariateCenters'];

/** Call it once `model` is known to be valid. */
export function validateFixedNames({ fixed, model, start }: TrainOptions): void {
  if (fixed != null && !Array.isArray(fixed))
    throw createTypeError(formatRequirement("an array, such as ['start']", fixed), { option: 'fixed' });
  if (start && fixed?.includes('start'))
    throw createTypeError('cannot include "start" if the start is to be stationary', {
      option: 'fixed',
      remedy: { option: 'start', action: 'remove' },
    });
  for (const name of fixed ?? []) {
    if (
      typeof name === 'string' &&
      name !== 'start' &&
      (name === 'transition' ? model : model?.emission) == null
    )
      throw createTypeError(`requires a model to take the ${name} from`, {
        option: 'fixed',
        ...(model
          ? { hint: 'This model has no emission, so it is only a topology.' }
          : { remedy: { option: 'model', action: 'set' } }),
      });
    validateEnum('fixed', name ?? '', [...new Set([...COMPONENT_NAMES, ...listFieldNames(model?.emission)])]);
  }
}

/** The fields of an emission that hold parameters. A factor's field has a bare name and a qualified one. */
function listFieldNames(emission: unknown): string[] {
  if (!isTagged(emission) || emission.type === 'scores') return [];
  const factors = (emission.factors ?? []) as unknown[];
  return [
    ...Object.keys(emission).filter((name) => emission[name] != null && !NON_PARAMETER_FIELDS.includes(name)),
    ...factors.flatMap(listFieldNames),
    ...factors.flatMap((factor, index) => listFieldNames(factor).map((name) => `factors.${index}.${name}`)),
  ];
}
