import { createArray } from '../../core/arrays.js';
import { Labels } from '../../core/labels.js';
import { splitRows } from '../../core/shapes.js';
import type { HmmSpec, Label } from '../../core/spec.js';
import { exp } from '../../math/functions.js';
import { compileModel } from '../../model/compile.js';
import { createRawTable, forEachLogWeight, type RawTable } from '../../model/tables.js';
import { isConstantTransition, readTransitionTable } from '../../model/transitions.js';

/** One row for each state, or a single row for `start` and `end`. */
export type ModelTable = {
  /** The value as written. Absent if the spec omits the element, which implies probability zero. */
  value?: number | null;
  isZero: boolean;
}[][];

export interface ModelTables {
  start: ModelTable;
  /** Absent if the matrix changes at each step. */
  transition?: ModelTable;
  end?: ModelTable;
  emission?: ModelTable;
}

/**
 * Expands the tables of a valid spec, in any layout, to dense tables for display.
 * @param stateLabels The compiled model's states.
 * @param symbolLabels The compiled model's symbols. If absent, the result has no emission table.
 */
export function expandModelTables(
  spec: HmmSpec,
  stateLabels: readonly Label[],
  symbolLabels?: readonly Label[],
): ModelTables {
  const states = new Labels('state', stateLabels);
  const expandTable = (table: RawTable): ModelTable => {
    const rows: ModelTable = createArray(table.rows?.count ?? 1, () =>
      createArray(table.columns.count, () => ({ isZero: true })),
    );
    for (const [row, elements] of rows.entries())
      table.forEachElement(row, (column, value) => {
        elements[column].value = value as number | null;
      });
    forEachLogWeight(table, spec.scale ?? 'probability', (row, column) => {
      rows[row][column].isZero = false;
    });
    return rows;
  };
  const path = ['emission'];
  return {
    start: expandTable(createRawTable(['start'], [readStart(spec)], states)),
    transition: isConstantTransition(spec.transition)
      ? expandTable(readTransitionTable(spec, states))
      : undefined,
    end: spec.end ? expandTable(createRawTable(['end'], [spec.end], states)) : undefined,
    emission:
      symbolLabels &&
      expandTable(
        createRawTable(
          path,
          splitRows(spec.emission, states, path),
          new Labels('symbol', symbolLabels),
          states,
        ),
      ),
  };
}

/** A stationary start is shown as its values, on the spec's scale. */
function readStart(spec: HmmSpec): unknown {
  if (spec.start !== 'stationary') return spec.start;
  const { start } = compileModel(spec);
  return spec.scale === 'log' ? start : start.map(exp);
}
