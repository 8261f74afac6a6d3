// Completes the user's selection of columns and families.

import type { Column } from 'viterbi-hmm/io';

/** An absent field is chosen automatically. */
export interface ColumnChoice {
  selector?: string;
  family?: string;
}

/**
 * The column of each choice. A choice that names no column of the file gets the best one that is still unused.
 */
export function resolveColumns(columns: Column[], choices: ColumnChoice[], group?: Column): Column[] {
  const chosenColumns = choices.map((choice) => columns.find(({ selector }) => selector === choice.selector));
  const unusedColumns = rankColumns(columns).filter(
    (column) => column !== group && !chosenColumns.includes(column),
  );
  return chosenColumns.map((column) => column ?? unusedColumns.shift() ?? columns[0]);
}

export function rejectRepeatedColumns(selectedColumns: Column[], group?: Column): void {
  const repeatedColumn = selectedColumns.find(
    (column, index) => column === group || selectedColumns.indexOf(column) < index,
  );
  if (repeatedColumn)
    throw new Error(
      `The column "${repeatedColumn.name}" is selected ${repeatedColumn === group ? 'as the group column too' : 'twice'}. Select another.`,
    );
}

/** The `emission` option of `train`, or `undefined` if every family is automatic. */
export function resolveFamilies(
  selectedColumns: Column[],
  choices: ColumnChoice[],
): string | string[] | undefined {
  if (choices.every(({ family }) => !family)) return undefined;
  const families = choices.map(
    ({ family }, index) => family ?? (selectedColumns[index].type === 'text' ? 'categorical' : 'gaussian'),
  );
  if (families.length > 1) return families;
  return families[0] === 'categorical' ? 'symbols' : families[0];
}

/**
 * Best first: series that fluctuate; then series that only rise or only fall, except in the first column, where
 * that suggests an identifier; then text; then the rest. A tie among series goes to the first, and otherwise to the last.
 */
function rankColumns(columns: Column[]): Column[] {
  const reversedColumns = columns.toReversed();
  return [
    ...new Set([
      ...columns.filter(({ isSeries, order }) => isSeries && !order),
      ...columns.slice(1).filter(({ isSeries }) => isSeries),
      ...reversedColumns.slice(0, -1).filter(({ type }) => type === 'text'),
      ...reversedColumns.filter(({ type }) => type !== 'empty'),
      ...reversedColumns,
    ]),
  ];
}
