import type { Dataset } from '../data/dataset.js';
import { sampleColumn } from '../data/variance-floor.js';
import { selectRank } from '../math/quantiles.js';
import type { TrainingContext } from './context.js';
import type { DiagnosticStep, TrainDiagnostic } from './diagnostics.js';
import { isTruncated } from './durations.js';
import type { EmRun } from './em-run.js';
import { listColumnTypes } from './read-data.js';

/** A state's occupancy is low if it has fewer expected steps than this, and less than a tenth of an equal share. */
const MIN_OCCUPANCY = 6;
const MAX_LISTED_STEPS = 6;
/** An outlier lies this many times the range of the central 98% of the values outside that range. */
const OUTLIER_RANGE_FACTOR = 50;
/** Two distributions are duplicates if no parameter differs by more than this, relatively and absolutely. */
const DUPLICATE_TOLERANCE = 1e-3;

/** @param order The run's index of each state of the result. */
export function diagnoseFit(run: EmRun, order: number[], options: TrainingContext): TrainDiagnostic[] {
  const { structure, history, converged } = run;
  const diagnostics = findLowOccupancyStates(run, order, options);
  const isAngle = listColumnTypes(options.typedData).map((type) => type === 'von-mises');
  const isNumeric = structure.estimators.emission.clusterFeatures.length > 0;
  if (diagnostics.length === 0 && isNumeric && !options.fixed.includes('emission'))
    diagnostics.push(...findOutliers(options.eStep.data, isAngle));
  diagnostics.push(...findAnglesInDegrees(options.eStep.data, isAngle));
  if (!structure.initialModel) diagnostics.push(...findDuplicateStates(run, order));
  for (const component of ['transition', 'emission'] as const)
    if (!options.fixed.includes(component)) diagnostics.push(...findSeparation(run, order, component));
  diagnostics.push(...findTruncatedDurations(run, order, options));
  const iterations = history.length - 1;
  if (!converged && iterations > 0)
    diagnostics.push({
      code: 'NOT_CONVERGED',
      iterations,
      lastGain: history[iterations] - history[iterations - 1],
    });
  return diagnostics;
}

function findLowOccupancyStates(
  { structure, parameters, statistics, previousStatistics }: EmRun,
  order: number[],
  { eStep, fixed }: TrainingContext,
): TrainDiagnostic[] {
  const { states, estimators } = structure;
  const { data } = eStep;
  const counts = (statistics ?? previousStatistics)?.rows.transition;
  let stepsByState: Int32Array[] | undefined;
  return order.flatMap((runState, resultState): TrainDiagnostic[] => {
    // A state without a self-transition, or with a fixed distribution, may have few steps by design. With durations,
    // the counts omit the steps inside a run.
    const mayBeRare =
      parameters.duration.length > 0 ||
      fixed.includes('emission') ||
      !estimators.transition.successors[runState].includes(runState);
    const minOccupancy = mayBeRare
      ? 0.5
      : Math.min(MIN_OCCUPANCY, Math.max(data.stepCount / states.count / 10, 1.5));
    if (!counts || estimators.transition.sumOccupancy(counts, runState) >= minOccupancy) return [];
    stepsByState ??= eStep.assignStates(structure.compileParameters(parameters)).stepsByState;
    const state = states.list[resultState];
    const steps = stepsByState[runState];
    return [
      steps.length === 0
        ? { code: 'UNUSED_STATE', state }
        : { code: 'LOW_OCCUPANCY', state, ...listSteps(data, steps) },
    ];
  });
}

function findSeparation(
  run: EmRun,
  order: number[],
  component: 'transition' | 'emission',
): TrainDiagnostic[] {
  const { states, estimators } = run.structure;
  const rows = (run.statistics ?? run.previousStatistics)?.rows[component];
  if (!rows) return [];
  return order.flatMap((runState, resultState) =>
    [
      ...new Set(
        estimators[component].findSeparatingCovariates?.(rows[runState], run.parameters[component][runState]),
      ),
    ].map(
      (covariate): TrainDiagnostic => ({
        code: 'SEPARATING_COVARIATE',
        component,
        state: states.list[resultState],
        covariate,
      }),
    ),
  );
}

/** The length of a table in an initial model is taken as intended. */
function findTruncatedDurations(
  { structure, parameters }: EmRun,
  order: number[],
  { fixed }: TrainingContext,
): TrainDiagnostic[] {
  const durations = structure.estimators.duration.toDurations(parameters.duration);
  if (fixed.includes('duration') || (durations.type === 'table' && structure.initialModel)) return [];
  return order.flatMap((runState, resultState) =>
    isTruncated(durations, runState)
      ? [
          {
            code: 'TRUNCATED_DURATION',
            state: structure.states.list[resultState],
            max: durations.max[runState],
          },
        ]
      : [],
  );
}

/** Finds the outliers that have no state of their own, because a mixture component or a wide variance absorbed them. */
function findOutliers(data: Dataset, isAngle: boolean[]): TrainDiagnostic[] {
  const { values, dimensions, stepCount, columnLabels } = data;
  const outliers = new Set<number>();
  for (let column = 0; column < dimensions; column++) {
    if (columnLabels[column] || isAngle[column]) continue;
    const sample = sampleColumn(data, column);
    const tailLength = Math.ceil(sample.length / 100);
    const low = selectRank(sample, tailLength);
    const high = selectRank(sample, sample.length - 1 - tailLength);
    const margin = OUTLIER_RANGE_FACTOR * (high - low);
    for (let step = 0; margin > 0 && step < stepCount; step++) {
      const value = values[step * dimensions + column];
      if (value < low - margin || value > high + margin) outliers.add(step);
    }
  }
  return outliers.size === 0
    ? []
    : [{ code: 'OUTLIERS', ...listSteps(data, Int32Array.from(outliers).sort()) }];
}

/** Any angle is valid in radians, but few data sets go beyond two turns and yet stay within ±360. */
function findAnglesInDegrees(data: Dataset, isAngle: boolean[]): TrainDiagnostic[] {
  return isAngle.flatMap((hasAngles, column): TrainDiagnostic[] => {
    if (!hasAngles) return [];
    let maxMagnitude = 0;
    for (let index = column; index < data.values.length; index += data.dimensions)
      maxMagnitude = Math.max(maxMagnitude, Math.abs(data.values[index]) || 0);
    return maxMagnitude > 4 * Math.PI && maxMagnitude <= 360
      ? [{ code: 'ANGLES_IN_DEGREES', column, maxMagnitude }]
      : [];
  });
}

/** The states are sorted by their parameters, so duplicates are adjacent. */
function findDuplicateStates(
  { structure: { states }, parameters: { emission } }: EmRun,
  order: number[],
): TrainDiagnostic[] {
  const areDuplicates = (first: Float64Array, second: Float64Array): boolean =>
    first.every(
      (value, index) => Math.abs(value - second[index]) <= DUPLICATE_TOLERANCE * Math.min(Math.abs(value), 1),
    );
  const index = order.findIndex(
    (state, index) => index > 0 && areDuplicates(emission[order[index - 1]], emission[state]),
  );
  return index < 0
    ? []
    : [{ code: 'DUPLICATE_STATES', states: [states.list[index - 1], states.list[index]] }];
}

function listSteps(data: Dataset, steps: Int32Array): { stepCount: number; steps: DiagnosticStep[] } {
  return {
    stepCount: steps.length,
    steps: Array.from(steps.subarray(0, MAX_LISTED_STEPS), (step) => ({
      ...data.locateStep(step),
      value: data.formatStep(step),
    })),
  };
}
