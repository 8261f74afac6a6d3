// The expected observation in each state, for forecasts. It is NaN for a column that has none.

import { createArray } from '../../core/arrays.js';
import type { StepInputs } from '../../data/step-inputs.js';
import type { Emission } from './emission.js';
import type { GaussianEmission } from './families/gaussian.js';
import type { MixtureEmission } from './families/gaussian-mixture.js';
import type { NumericEmission } from './numeric-emission.js';
import { getFamily } from './registry.js';
import { LINKS } from './regression/links.js';
import { computeShifts, getRegression } from './regression/regression.js';
import { getParameters, type UnivariateEmission } from './univariate-family.js';

/** One column's mean in `state`. `step` is an index into `inputs`. */
type ColumnMean = (state: number, step: number) => number;

/** Returns a function for each column, or `undefined` for one of labels, angles or scores. */
export function createColumnMeans(
  emission: Emission,
  inputs: StepInputs | undefined,
): (ColumnMean | undefined)[] {
  const regression = getRegression(emission);
  const base = regression?.base ?? (emission as NumericEmission);
  const { type, dimensions, parameters } = base;
  if (type === 'independent')
    return (parameters as Emission[]).flatMap((factor) => createColumnMeans(factor, inputs));
  const shift = new Float64Array(1);
  return createArray(dimensions, (column): ColumnMean | undefined => {
    const computeShift: ColumnMean = (state, step) => {
      if (regression)
        computeShifts(
          regression,
          regression.coefficients,
          state * dimensions + column,
          inputs as StepInputs,
          step,
          1,
          shift,
        );
      return shift[0];
    };
    if (type === 'gaussian')
      return (state, step) =>
        (base as GaussianEmission).parameters.means[state * dimensions + column] + computeShift(state, step);
    if (type === 'multinomial') return (state) => (parameters as Float64Array[])[state][column];
    if (type === 'gaussian-mixture')
      return (state) => computeMixtureMean(base as MixtureEmission, state, column);
    const { computeMean } = getFamily(type);
    return (
      computeMean &&
      ((state, step) => {
        const fields = getParameters(base as UnivariateEmission, state, column);
        return computeMean(
          (regression && LINKS[type]?.shiftParameters(fields, computeShift(state, step))) ?? fields,
        );
      })
    );
  });
}

function computeMixtureMean(
  { dimensions, parameters }: MixtureEmission,
  state: number,
  column: number,
): number {
  const { components, weights, offsets } = parameters;
  let mean = 0;
  for (let component = offsets[state]; component < offsets[state + 1]; component++)
    mean += weights[component] * components.parameters.means[component * dimensions + column];
  return mean;
}
