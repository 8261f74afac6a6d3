import type { StepInputs } from '../data/step-inputs.js';
import type { Model } from '../model/compile.js';
import { createColumnMeans } from '../model/emissions/means.js';

export interface Forecast {
  /** horizon × stateCount, row-major: each state's probability at each future step. */
  probabilities: Float64Array;
  /** horizon × dimensions: the expected observations, with NaN in a column that has no mean. Absent if none has. */
  means?: Float64Array;
}

/** Adds the expected observations to each step's state `probabilities`. `inputs` start at the first of those steps. */
export function createForecast(
  model: Model,
  probabilities: Float64Array,
  inputs: StepInputs | undefined,
): Forecast {
  const columnMeans = createColumnMeans((model.unexpanded?.model ?? model).emission, inputs);
  if (!columnMeans.some(Boolean)) return { probabilities };
  const stateCount = model.states.count;
  const dimensions = columnMeans.length;
  const means = new Float64Array((probabilities.length / stateCount) * dimensions).map((_, index) => {
    const step = Math.floor(index / dimensions);
    const computeMean = columnMeans[index % dimensions];
    if (!computeMean) return NaN;
    let mean = 0;
    for (let state = 0; state < stateCount; state++) {
      const probability = probabilities[step * stateCount + state];
      if (probability > 0) mean += probability * computeMean(state, step);
    }
    return mean;
  });
  return { probabilities, means };
}
