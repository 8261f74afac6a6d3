// The registry of emission families. Each file exports a `family` and its `training`. scripts/build.js gives each
// importer of this table only the half that it uses, so a program that only decodes bundles no estimator.

import type { TaggedEmission } from '../../../core/spec.js';
import type { EmissionFamily, FamilyTraining } from '../family.js';
import * as bernoulli from './bernoulli.js';
import * as beta from './beta.js';
import * as categorical from './categorical.js';
import * as gamma from './gamma.js';
import * as gaussian from './gaussian.js';
import * as gaussianMixture from './gaussian-mixture.js';
import * as independent from './independent.js';
import * as logNormal from './log-normal.js';
import * as multinomial from './multinomial.js';
import * as negativeBinomial from './negative-binomial.js';
import * as poisson from './poisson.js';
import * as scores from './scores.js';
import * as studentT from './student-t.js';
import * as symbols from './symbols.js';
import * as vonMises from './von-mises.js';

export type EmissionType = 'symbols' | TaggedEmission['type'];

export const FAMILY_MODULES: Record<EmissionType, { family: EmissionFamily; training: FamilyTraining }> = {
  symbols,
  gaussian,
  'gaussian-mixture': gaussianMixture,
  'student-t': studentT,
  gamma,
  'log-normal': logNormal,
  beta,
  'von-mises': vonMises,
  poisson,
  'negative-binomial': negativeBinomial,
  bernoulli,
  multinomial,
  categorical,
  independent,
  scores,
};
