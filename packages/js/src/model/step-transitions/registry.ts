import type { Labels } from '../../core/labels.js';
import { checkChoice } from '../../core/shapes.js';
import type { Scale } from '../../core/spec.js';
import { isConstantTransition } from '../transitions.js';
import { compileLogit } from './logit.js';
import { compileRates } from './rates.js';
import { compileScores } from './scores.js';
import type { StepTransitions } from './step-transitions.js';

const COMPILERS = { logit: compileLogit, rates: compileRates, scores: compileScores };

/** Returns `undefined` if a model's `transition` is a constant matrix. */
export function compileStepTransitions(
  transition: unknown,
  states: Labels,
  scale: Scale,
): StepTransitions | undefined {
  if (isConstantTransition(transition)) return undefined;
  const node = transition as Record<string, unknown>;
  const path = ['transition'];
  const type = checkChoice(node.type, [...path, 'type'], ['sparse', ...Object.keys(COMPILERS)]);
  return COMPILERS[type as keyof typeof COMPILERS]({ node, path, states, scale });
}
