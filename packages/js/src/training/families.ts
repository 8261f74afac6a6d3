import { type EmissionType, FAMILY_MODULES } from '../model/emissions/families/modules.js';
import type { FamilyTraining } from '../model/emissions/family.js';
import { acceptsCoefficients } from '../model/emissions/regression/regression.js';
import { addCoefficientTraining } from '../model/emissions/regression/training.js';

export function getTraining(type: string): FamilyTraining {
  const { training } = FAMILY_MODULES[type as EmissionType];
  return acceptsCoefficients(type) ? addCoefficientTraining(type, training) : training;
}
