import { ModelError, type ModelPath } from '../../core/errors.js';
import type { Labels } from '../../core/labels.js';
import { checkChoice, isTagged } from '../../core/shapes.js';
import type { HmmSpec } from '../../core/spec.js';
import type { Emission } from './emission.js';
import { type EmissionType, FAMILY_MODULES } from './families/modules.js';
import type { EmissionFamily, EmissionSource } from './family.js';

/** The values of the option `emission`. A caller's scores have no parameters to fit. */
export type LearnableKind = Exclude<EmissionType, 'scores' | 'independent'>;

export function getFamily(type: string): EmissionFamily {
  return FAMILY_MODULES[type as EmissionType].family;
}

function listTypesExcept(...excludedTypes: EmissionType[]): string[] {
  return Object.keys(FAMILY_MODULES).filter((type) => !excludedTypes.includes(type as EmissionType));
}

export function listTrainableFamilies(): string[] {
  return listTypesExcept('scores', 'independent');
}

export function listFactorFamilies(): string[] {
  return listTypesExcept('symbols', 'scores', 'independent');
}

/** Compiles one node, which is the emission or a factor of it. */
export type NodeCompiler = (family: EmissionFamily, source: EmissionSource) => Emission;

export function compileEmission(
  spec: HmmSpec,
  states: Labels,
  compileNode: NodeCompiler = (family, source) => family.compile(source),
): Emission {
  const node: unknown = spec.emission;
  const type = isTagged(node)
    ? checkChoice(node.type, ['emission', 'type'], listTypesExcept('symbols'))
    : 'symbols';
  if (type !== 'symbols' && (spec.symbols || spec.unknown)) {
    throw new ModelError(
      `this field requires an emission table; the emission's type is "${type}"`,
      [spec.symbols ? 'symbols' : 'unknown'],
      { code: 'UNKNOWN_FIELD' },
    );
  }
  function compileFactor(factor: unknown, path: ModelPath): Emission {
    const factorType = checkChoice(
      (factor as { type?: unknown })?.type,
      [...path, 'type'],
      listFactorFamilies(),
    );
    return compileNode(getFamily(factorType), { node: factor, path, spec, states, compileFactor });
  }
  return compileNode(getFamily(type), { node, path: ['emission'], spec, states, compileFactor });
}
