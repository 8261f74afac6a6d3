// Builds a family from a distribution of one number. In a row of several columns, each has its own parameters.

import { ModelError } from '../../core/errors.js';
import { checkFields } from '../../core/shapes.js';
import type { EmissionFamily, Support, ValueRange } from './family.js';
import { createNumericEmission, type EmissionFactor, type NumericEmission } from './numeric-emission.js';
import { readParameters } from './parameters.js';

/** The parameters of all states, with what a scorer needs to report an error. */
export interface UnivariateModel {
  type: string;
  support: Support;
  stateCount: number;
  dimensions: number;
  /** In the order of `UnivariateDistribution.fields`. Each is `stateCount` × `dimensions`. */
  fields: Float64Array[];
}

export type Scorer = Pick<EmissionFactor, 'computeScores' | 'buffers' | 'scratchWidth'>;

interface UnivariateDistribution extends Pick<EmissionFamily, 'computeMean'> {
  type: string;
  /** The fields of the spec, and the range of each. */
  fields: Record<string, ValueRange>;
  /** A field that defaults to zeros. */
  optionalField?: string;
  /** Returns the reason, if parameters that are each in range are invalid together. */
  findInvalidParameters?(parameters: number[]): string | false;
  support: Support;
  createScorer(model: UnivariateModel): Scorer;
}

export type UnivariateEmission = NumericEmission<Float64Array[]>;

export interface UnivariateFamily
  extends EmissionFamily<UnivariateEmission>,
    Pick<UnivariateDistribution, 'type' | 'optionalField'> {
  fieldNames: string[];
  createEmission(fields: Float64Array[], stateCount: number): UnivariateEmission;
}

export function defineUnivariateFamily(distribution: UnivariateDistribution): UnivariateFamily {
  const { type, support, optionalField, findInvalidParameters } = distribution;
  const fieldNames = Object.keys(distribution.fields);

  function createEmission(fields: Float64Array[], stateCount: number): UnivariateEmission {
    const dimensions = fields[0].length / stateCount;
    return createNumericEmission(
      {
        type,
        width: stateCount,
        dimensions,
        encoders: support.encoder && new Array(dimensions).fill(support.encoder),
        getFingerprintParts: () => [type, ...fields],
        ...distribution.createScorer({ type, support, stateCount, dimensions, fields }),
      },
      fields,
    );
  }

  return {
    ...distribution,
    fieldNames,
    createEmission,

    compile({ node, path, states }) {
      checkFields(node, path, ['type', ...fieldNames]);
      let dimensions: number | undefined;
      const fields = fieldNames.map((name) => {
        if (name === optionalField && node[name] == null)
          return new Float64Array(states.count * (dimensions as number));
        const field = readParameters(
          node[name],
          [...path, name],
          states,
          distribution.fields[name],
          dimensions,
        );
        dimensions = field.length / states.count;
        return field;
      });
      for (let index = 0; findInvalidParameters && index < fields[0].length; index++) {
        const reason = findInvalidParameters(fields.map((field) => field[index]));
        const state = Math.floor((index * states.count) / fields[0].length);
        if (reason) throw new ModelError(reason, [...path, fieldNames[1], states.getPathKey(state)]);
      }
      return createEmission(fields, states.count);
    },
  };
}

/** One state's parameters for one column: a number for each field. */
export function getParameters(
  { parameters, dimensions }: UnivariateEmission,
  state: number,
  column: number,
): number[] {
  return parameters.map((field) => field[state * dimensions + column]);
}
