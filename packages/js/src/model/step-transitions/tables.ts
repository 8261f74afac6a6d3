import { formatMismatch, ModelError, type ModelPath } from '../../core/errors.js';
import type { Labels } from '../../core/labels.js';
import { checkLimit, MAX_INPUT_MAGNITUDE, MAX_STEP_EDGES } from '../../core/limits.js';
import { splitRows } from '../../core/shapes.js';
import { buildCsrMatrix, type CsrMatrix } from '../../math/csr-matrix.js';
import { createRawTable, type RawTable } from '../tables.js';

export function readSquareTable(table: unknown, path: ModelPath, states: Labels): RawTable {
  return createRawTable(path, splitRows(table, states, path), states, states);
}

/**
 * Validates a stateCount × stateCount table of real numbers, and visits those that are not absent or `null`.
 * @param offDiagonalMin The minimum of the elements off the diagonal.
 */
export function forEachNumber(
  table: unknown,
  path: ModelPath,
  states: Labels,
  visit: (source: number, target: number, value: number) => void,
  offDiagonalMin = -MAX_INPUT_MAGNITUDE,
): void {
  const rawTable = readSquareTable(table, path, states);
  for (let source = 0; source < states.count; source++)
    rawTable.forEachElement(source, (target, value) => {
      const min = source === target ? -MAX_INPUT_MAGNITUDE : offDiagonalMin;
      if (typeof value === 'number' && value >= min && value <= MAX_INPUT_MAGNITUDE)
        visit(source, target, value);
      else if (value !== null)
        throw new ModelError(formatMismatch(`a number from ${min} to ${MAX_INPUT_MAGNITUDE}`, value), [
          ...path,
          states.getPathKey(source),
          states.getPathKey(target),
        ]);
    });
}

export function checkEdgeCount(edgeCount: number): void {
  checkLimit('per-step transitions: transitionCount', edgeCount, MAX_STEP_EDGES);
}

/** Every transition. That from i to j is edge j × stateCount + i. */
export function createDenseEdges(stateCount: number): CsrMatrix {
  checkEdgeCount(stateCount ** 2);
  return buildCsrMatrix(stateCount, (visit) => {
    for (let source = 0; source < stateCount; source++)
      for (let target = 0; target < stateCount; target++) visit(source, target, 0);
  });
}
