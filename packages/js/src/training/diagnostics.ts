// The signs of a degenerate fit, as data, so that each interface can word them in its own terms.

import { formatValue, pluralizeCount } from '../core/errors.js';
import type { Label } from '../core/spec.js';
import type { StepLocation } from '../data/dataset.js';

export interface DiagnosticStep extends StepLocation {
  /** The observation, as text. */
  value: string;
}

/** `stepCount` counts all the steps concerned, and `steps` lists the first few. */
export type TrainDiagnostic =
  | { code: 'UNUSED_STATE'; state: Label }
  | { code: 'LOW_OCCUPANCY'; state: Label; stepCount: number; steps: DiagnosticStep[] }
  | { code: 'OUTLIERS'; stepCount: number; steps: DiagnosticStep[] }
  | { code: 'ANGLES_IN_DEGREES'; column: number; maxMagnitude: number }
  | { code: 'DUPLICATE_STATES'; states: [Label, Label] }
  | { code: 'SEPARATING_COVARIATE'; component: 'transition' | 'emission'; state: Label; covariate: string }
  | { code: 'TRUNCATED_DURATION'; state: Label; max: number }
  | { code: 'NOT_CONVERGED'; iterations: number; lastGain: number };

/**
 * The sentences of one warning.
 * @param formatLocation Gives the words that follow a step's value, such as "at position 7".
 */
export function formatDiagnostic(
  diagnostic: TrainDiagnostic,
  formatLocation: (location: StepLocation) => string,
): string {
  const formatSteps = ({ stepCount, steps }: { stepCount: number; steps: DiagnosticStep[] }): string => {
    const texts = steps.map((step) => `${step.value} ${formatLocation(step)}`);
    if (stepCount > steps.length) texts.push('and more');
    return `${texts.join('; ')}. If these values are errors in the data, mark them as missing.`;
  };
  switch (diagnostic.code) {
    case 'UNUSED_STATE':
      return `State ${formatValue(diagnostic.state)} is never used. Try fewer states.`;
    case 'LOW_OCCUPANCY':
      return `State ${formatValue(diagnostic.state)} is fitted to only ${pluralizeCount(diagnostic.stepCount, 'step')}: ${formatSteps(diagnostic)}`;
    case 'OUTLIERS':
      return `The fit includes ${pluralizeCount(diagnostic.stepCount, 'outlier')}: ${formatSteps(diagnostic)}`;
    case 'ANGLES_IN_DEGREES':
      return `Emission "von-mises" reads radians, but its angles reach a magnitude of ${diagnostic.maxMagnitude}. If they are in degrees, multiply them by π / 180 and train again.`;
    case 'DUPLICATE_STATES':
      return `States ${diagnostic.states.map(formatValue).join(' and ')} have the same emission distribution. Try fewer states.`;
    case 'SEPARATING_COVARIATE':
      return `Covariate ${formatValue(diagnostic.covariate)} perfectly predicts some ${diagnostic.component}s of state ${formatValue(diagnostic.state)}, so the size of its coefficients is arbitrary.`;
    case 'TRUNCATED_DURATION':
      return `Runs of state ${formatValue(diagnostic.state)} often reach the maximum duration of ${pluralizeCount(diagnostic.max, 'step')}, so longer ones may have been split. Try a larger maximum.`;
    case 'NOT_CONVERGED':
      return `Training has not converged after ${pluralizeCount(diagnostic.iterations, 'iteration')}: the last one gained ${Number(diagnostic.lastGain.toPrecision(2))} in log likelihood.`;
  }
}
