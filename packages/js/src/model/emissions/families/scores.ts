// The caller scores each step, so observations are copied directly to the window's scores. There are no parameters.

import { isList } from '../../../core/arrays.js';
import { formatMismatch, ModelError, type ModelPath } from '../../../core/errors.js';
import type { Labels } from '../../../core/labels.js';
import { checkLimit, MAX_STATES } from '../../../core/limits.js';
import { checkChoice, checkFields } from '../../../core/shapes.js';
import type { ScoreEmission } from '../../../core/spec.js';
import { createValueError, NumericSequence } from '../../../data/numeric-sequence.js';
import { log } from '../../../math/functions.js';
import type { Emission } from '../emission.js';
import type { EmissionFamily, FamilyTraining } from '../family.js';

interface Scores extends Emission {
  scale: ScoreEmission['scale'];
  hasExplicitWidth: boolean;
}

export const family: EmissionFamily<Scores> = {
  compile({ node, path, states }) {
    checkFields(node, path, ['type', 'scale', 'columns', 'width']);
    states.checkOrdered(path);
    const scale = checkChoice<ScoreEmission['scale']>(node.scale, [...path, 'scale'], ['log', 'probability']);
    const isLog = scale === 'log';
    const columns =
      node.columns == null ? undefined : readColumns(node.columns, [...path, 'columns'], states);
    const minWidth = columns ? columns.reduce((max, column) => Math.max(max, column)) + 1 : states.count;
    const width = (node.width ?? minWidth) as number;
    if (!Number.isInteger(width) || width < minWidth || (!columns && width > minWidth)) {
      const expected = columns
        ? `an integer of at least ${minWidth}`
        : `${minWidth}, because "columns" is absent`;
      throw new ModelError(formatMismatch(expected, width), [...path, 'width']);
    }
    checkLimit('emission.width', width, MAX_STATES);
    const hasExplicitWidth = node.width != null;
    const shape = {
      dimensions: width,
      allowsExtraColumns: columns && !hasExplicitWidth,
      nullElementValue: isLog ? -Infinity : 0,
      nullRowValue: isLog ? 0 : 1,
    };
    return {
      type: 'scores',
      inputBuffer: 'scores',
      width,
      dimensions: width,
      columns,
      scale,
      hasExplicitWidth,
      getFingerprintParts: () => ['scores', scale, columns],
      readSequence: (observations, origin) => new NumericSequence(observations, origin, shape),
      scoreWindow: (window, stepCount, position) => {
        const { scores } = window;
        const length = stepCount * width;
        if (!isLog) return convertToLogScores(scores, length, width, position);
        return window.isBounded(scores, length) || rejectInvalidLogScores(scores, length, width, position);
      },
    };
  },
};

export const training: FamilyTraining<Scores> = {
  createSampler: () => () => null,

  createEstimator(_data, _options, initial) {
    const { scale, columns, hasExplicitWidth, width } = initial as Scores;
    return {
      parameterCount: 0,
      clusterFeatures: [],
      createInitialParameters: (stateCount) => new Array(stateCount).fill(new Float64Array(0)),
      countStatistics: () => 0,
      createAccumulator: () => () => {},
      fitParameters: (_, parameters) => parameters,
      countFreeParameters: () => 0,
      compileParameters: () => initial as Scores,
      createSpec: () => ({
        emission: {
          type: 'scores',
          scale,
          ...(columns && { columns: Array.from(columns) }),
          ...(hasExplicitWidth && { width }),
        },
      }),
    };
  },
};

function readColumns(columns: unknown, path: ModelPath, states: Labels): Int32Array {
  if (!isList(columns) || columns.length !== states.count) {
    throw new ModelError(formatMismatch(`a column index for each of ${states.count} states`, columns), path, {
      code: 'SHAPE_MISMATCH',
    });
  }
  return Int32Array.from(columns as ArrayLike<number>, (column, state) => {
    if (!Number.isInteger(column) || column < 0)
      throw new ModelError(formatMismatch('a column index', column), [...path, state]);
    checkLimit('emission.width', column + 1, MAX_STATES);
    return column;
  });
}

function rejectInvalidLogScores(
  scores: Float64Array,
  length: number,
  width: number,
  position: number,
): false {
  for (let index = 0; index < length; index++)
    if (!(scores[index] < Infinity)) throw createValueError(scores, index, width, position, 'a log score');
  return false;
}

function convertToLogScores(scores: Float64Array, length: number, width: number, position: number): boolean {
  for (let index = 0; index < length; index++) {
    const score = log(scores[index]);
    if (!(score < Infinity))
      throw createValueError(
        scores,
        index,
        width,
        position,
        'a probability',
        'For logarithms, set emission.scale to "log".',
      );
    scores[index] = score;
  }
  return true;
}
