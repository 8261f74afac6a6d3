import { ScalarStatisticsKernel } from '../kernels/scalar/statistics.js';
import { MAX_WINDOW_STEPS } from '../kernels/window.js';
import type { EmissionEstimator } from '../model/emissions/family.js';
import { fitParameterRows } from '../model/estimator.js';

/** Adds `stepCount` steps, from `firstStep` on, to `state` with weight 1. */
export type StepAssigner = (state: number, firstStep: number, stepCount: number) => void;

/** Fits emissions to steps whose states are known. */
export class AssignedStepFitter {
  private readonly kernel = new ScalarStatisticsKernel();
  private readonly weights = new Float64Array(MAX_WINDOW_STEPS).fill(1);

  constructor(private readonly estimator: EmissionEstimator) {}

  /** One M step from `parameters`, which has a row for each state, over the steps that `assignSteps` assigns. */
  fitParameters(
    parameters: Float64Array[],
    smoothing: number,
    assignSteps: (assign: StepAssigner) => void,
  ): Float64Array[] {
    const { estimator, kernel, weights } = this;
    const statistics = parameters.map((row) => new Float64Array(estimator.countStatistics(row)));
    const accumulators = parameters.map((row, state) =>
      estimator.createAccumulator([row], [statistics[state]]),
    );
    assignSteps((state, firstStep, stepCount) => {
      for (let offset = 0; offset < stepCount; offset += weights.length)
        accumulators[state](
          { firstStep: firstStep + offset, stepCount: Math.min(stepCount - offset, weights.length), weights },
          kernel,
        );
    });
    return fitParameterRows(estimator, statistics, parameters, { smoothing, isEmIteration: false });
  }
}
