import { isList } from '../core/arrays.js';
import { formatMismatch, formatValue, ModelError } from '../core/errors.js';
import type { Labels } from '../core/labels.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../core/limits.js';
import { checkFields, isTagged, splitRows } from '../core/shapes.js';
import type { HmmSpec, Scale } from '../core/spec.js';
import { buildCsrMatrix, type CsrMatrix, checkDenseSize } from '../math/csr-matrix.js';
import { checkRowSums, createRawTable, forEachLogWeight, type RawTable } from './tables.js';

const PATH = ['transition'];

/** Whether a model's `transition` is one matrix for all steps. */
export function isConstantTransition(transition: unknown): boolean {
  return !isTagged(transition) || transition.type === 'sparse';
}

export function compileTransitions(
  spec: HmmSpec,
  states: Labels,
  scale: Scale,
  end?: Float64Array,
): CsrMatrix {
  const table = readTransitionTable(spec, states);
  const matrix = buildCsrMatrix(states.count, (visit) => forEachLogWeight(table, scale, visit));
  if (scale === 'probability') checkRowSums(table, end);
  return matrix;
}

export function readTransitionTable({ transition, version }: HmmSpec, states: Labels): RawTable {
  if (isList(transition)) checkDenseSize(states.count);
  return isTagged(transition)
    ? readSparseTable(transition, states, version !== undefined)
    : createRawTable(PATH, splitRows(transition, states, PATH), states, states);
}

function readSparseTable(sparse: Record<string, unknown>, states: Labels, hasVersion: boolean): RawTable {
  checkFields(sparse, PATH, ['type', 'from', 'to', 'values']);
  const { from, to, values } = sparse;
  if (
    !isList(from) ||
    !isList(to) ||
    !isList(values) ||
    from.length !== to.length ||
    to.length !== values.length
  ) {
    throw new ModelError(
      `from, to and values must be arrays of equal length; received ${[from, to, values].map(formatValue).join(', ')}`,
      PATH,
      { code: 'SHAPE_MISMATCH' },
    );
  }
  checkLimit('transitionCount', from.length, MAX_TABLE_ELEMENTS);
  if (!hasVersion) rejectAmbiguousIndices([from, to], states);

  const getStateIndex = (list: ArrayLike<unknown>, name: string, edge: number): number => {
    const state = list[edge];
    if (typeof state !== 'number') return states.requireIndex(state, ['transition', name, edge]);
    if (states.list[state] !== undefined) return state;
    throw new ModelError(
      formatMismatch(`a state label as a string, or a state index from 0 to ${states.count - 1}`, state),
      [...PATH, name, edge],
      { code: 'UNKNOWN_LABEL' },
    );
  };

  // Each row is a linked list of its edges.
  const heads = new Int32Array(states.count).fill(-1);
  const links = new Int32Array(from.length);
  for (let edge = from.length - 1; edge >= 0; edge--) {
    const row = getStateIndex(from, 'from', edge);
    links[edge] = heads[row];
    heads[row] = edge;
  }
  const lastVisit = new Int32Array(states.count);
  let visitCount = 0;
  return {
    path: PATH,
    rows: states,
    columns: states,
    forEachElement(row, visit) {
      visitCount++;
      for (let edge = heads[row]; edge >= 0; edge = links[edge]) {
        const column = getStateIndex(to, 'to', edge);
        if (lastVisit[column] === visitCount) {
          throw new ModelError(
            `duplicate edge from ${states.formatLabel(row)} to ${states.formatLabel(column)}`,
            [...PATH, 'to', edge],
            { code: 'DUPLICATE_ENTRY' },
          );
        }
        lastVisit[column] = visitCount;
        visit(column, values[edge]);
      }
    },
  };
}

/** Numbers in `from` and `to` are indices. They are ambiguous if all are also labels, and one labels another state. */
function rejectAmbiguousIndices(lists: ArrayLike<unknown>[], states: Labels): void {
  let ambiguousIndex: number | undefined;
  for (const list of lists) {
    for (let edge = 0; edge < list.length; edge++) {
      const state = list[edge];
      if (typeof state !== 'number') continue;
      states.checkOrdered(PATH);
      const labelIndex = states.indexOf(state);
      if (labelIndex < 0) return;
      if (labelIndex !== state) ambiguousIndex = state;
    }
  }
  if (ambiguousIndex === undefined) return;
  throw new ModelError(
    `${ambiguousIndex} in from or to is ambiguous: it is the index of one state and the label of another`,
    PATH,
    { code: 'AMBIGUOUS_LABELS', hint: `Write labels as strings, such as "${ambiguousIndex}".` },
  );
}
