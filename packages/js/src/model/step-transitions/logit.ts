// Multinomial logit transitions (Hughes, Guttorp and Charles, 1999):
//
//   η(t)[i, j] = log base[i, j] + Σₖ coefficients[k][i, j] × covariates[k][t]      log A(t)[i, j] = η(t)[i, j] − log Σⱼ exp η(t)[i, j]

import { concatenateArrays, isRecord } from '../../core/arrays.js';
import { formatMismatch, ModelError } from '../../core/errors.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../../core/limits.js';
import { checkChoice, checkFields } from '../../core/shapes.js';
import type { Scale } from '../../core/spec.js';
import { buildCsrMatrix, type CsrMatrix, findEdge, transposeMatrix } from '../../math/csr-matrix.js';
import { forEachLogWeight } from '../tables.js';
import { createTransitionLayout, type StepTransitions, type TransitionSource } from './step-transitions.js';
import { checkEdgeCount, forEachNumber, readSquareTable } from './tables.js';

export interface LogitTransitions extends StepTransitions {
  covariateNames: readonly string[];
  /** For each edge: the log of `base`, and for each covariate its coefficient. */
  intercepts: Float64Array;
  coefficients: Float64Array[];
}

export function compileLogit({ node, path, states, scale }: TransitionSource): LogitTransitions {
  checkFields(node, path, ['type', 'base', 'coefficients', 'scale']);
  const basePath = [...path, 'base'];
  const baseScale = checkChoice<Scale>(
    node.scale ?? scale,
    [...path, 'scale'],
    ['probability', 'weight', 'log'],
  );
  const table = readSquareTable(node.base, basePath, states);
  const base = buildCsrMatrix(states.count, (visit) => forEachLogWeight(table, baseScale, visit));
  checkEdgeCount(base.weights.length);
  const sources = new Set(base.columnIndices);
  const emptyRow = states.list.findIndex((_, state) => !sources.has(state));
  if (emptyRow >= 0)
    throw new ModelError('all weights are absent or zero', [...basePath, states.getPathKey(emptyRow)], {
      code: 'INVALID_SUM',
    });
  const tables = node.coefficients;
  if (!isRecord(tables) || tables instanceof Map)
    throw new ModelError(formatMismatch('a plain object with a table for each covariate', tables), [
      ...path,
      'coefficients',
    ]);
  // Sorted, so that the order of the keys changes neither the sums nor the fingerprint.
  const names = Object.keys(tables).sort();
  checkLimit('covariateCount × transitionCount', names.length * base.weights.length, MAX_TABLE_ELEMENTS);
  const coefficients = names.map((name) => {
    const values = new Float64Array(base.weights.length);
    forEachNumber(tables[name], [...path, 'coefficients', name], states, (source, target, value) => {
      const edge = findEdge(base, source, target);
      if (edge >= 0) values[edge] = value;
    });
    return values;
  });
  return createLogitTransitions(base, names, coefficients);
}

/** @param base Its weights are the intercepts. Every state must be the source of an edge. */
export function createLogitTransitions(
  base: CsrMatrix,
  covariateNames: readonly string[],
  coefficients: Float64Array[],
): LogitTransitions {
  const { columnIndices: sources, weights: intercepts } = base;
  const edgeCount = sources.length;
  const stateCount = base.rowOffsets.length - 1;
  // A row's normalizer is that of a mixture whose components are the row's edges, which must be adjacent for that.
  const { rowOffsets, weights: edgeIndices } = transposeMatrix({
    ...base,
    weights: intercepts.map((_, edge) => edge),
  });
  const edgesBySource = Int32Array.from(edgeIndices);
  const mixtures = concatenateArrays([edgeIndices.map((edge) => intercepts[edge]), rowOffsets]);
  return {
    ...createTransitionLayout(base),
    buffers: [mixtures],
    edges: { ...base, weights: new Float64Array(edgeCount) },
    requiredInputs: { covariateNames },
    fingerprintParts: ['logit', intercepts, covariateNames, coefficients],
    covariateNames,
    intercepts,
    coefficients,
    computeWeights(window, { origin, covariates }, position, stepCount) {
      const { scores, scratch, values: normalizers } = window;
      const length = stepCount * edgeCount;
      scratch.fill(0, 0, length);
      covariateNames.forEach((name, covariate) => {
        normalizers.set(covariates[name].subarray(position - origin, position - origin + stepCount));
        for (let column = 0; column < edgeCount; column++) {
          const coefficient = coefficients[covariate][edgesBySource[column]];
          if (coefficient === 0) continue;
          for (let step = 0, index = column; step < stepCount; step++, index += edgeCount)
            scratch[index] += coefficient * normalizers[step];
        }
      });
      window.sumMixtureComponents(mixtures, stateCount, scratch, stepCount, normalizers);
      for (let column = 0; column < edgeCount; column++) {
        const edge = edgesBySource[column];
        const intercept = intercepts[edge];
        for (let offset = 0, index = sources[edge]; offset < length; offset += edgeCount, index += stateCount)
          scores[offset + edge] = scratch[offset + column] + intercept - normalizers[index];
      }
      return true;
    },
  };
}
