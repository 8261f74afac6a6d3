// Selects the columns that hold the observations.

import { formatValue, pluralizeCount } from '../../../core/errors.js';
import { createValuePredicate } from '../cells.js';
import {
  acceptsAnyLabel,
  type InputSchema,
  listValueTypes,
  type ReadOptions,
  type ValueType,
} from '../chunk.js';
import { InputError, type InputRemedy } from '../errors.js';
import { isNumber } from '../numbers.js';
import { isIntervalRow } from './bins.js';
import { classifyCell, isWord } from './column-types.js';
import type { TableStructure } from './layout.js';

/** pandas and R write their index as a first column without a name. */
const INDEX_NAME = /^(Unnamed: 0)?$/;
const MAX_SUGGESTION_COUNT = 3;

export const DECIMAL_COMMA_REMEDY: InputRemedy = {
  option: 'decimal',
  value: ',',
  condition: 'If each line is one number with a decimal comma',
};

/** Without a model or a family, a column of text among several that the user selected holds labels. */
export function inferValueTypes(
  { selectedNames = [], columnNames, getProfile }: TableStructure,
  schema: InputSchema,
): InputSchema {
  if (schema.kind || selectedNames.length < 2) return schema;
  const valueTypes = selectedNames.map(
    (name): ValueType => ({
      kind: getProfile(columnNames.resolveOption(name)).type === 'text' ? 'label' : 'number',
    }),
  );
  return { ...schema, dimensions: schema.dimensions ?? valueTypes.length, valueTypes };
}

/** The columns of `options.column`; or those that the model names; or else all that could hold its observations. */
export function selectObservedColumns(
  structure: TableStructure,
  schema: InputSchema,
  options: ReadOptions,
): number[] {
  const { header, columnNames, selectedNames, groupColumn, stateColumn, inputColumns } = structure;
  const { kind, states } = schema;
  const dimensions = schema.dimensions ?? (selectedNames && kind !== 'symbols' ? selectedNames.length : 1);
  const { names } = columnNames;
  const hasIndexName = names.length > 1 && INDEX_NAME.test(names[0]);
  const freeColumns = [...names.keys()].filter(
    (column) =>
      ![groupColumn, stateColumn, ...inputColumns].includes(column) && !(column === 0 && hasIndexName),
  );
  const findCandidates = (): number[] => freeColumns.filter(createCandidatePredicate(structure, schema));
  const hasStateNames = states?.some((state) => columnNames.findColumns(state).length > 0);
  const modelNames = header && (schema.columnNames ?? (hasStateNames ? states : undefined));

  let columns = freeColumns;
  if (selectedNames) columns = selectedNames.map((name) => columnNames.resolveOption(name));
  else if (modelNames) {
    const isResolvable = modelNames.every((name) => columnNames.findColumns(name).length === 1);
    const remedies = isResolvable ? [] : suggestColumns(structure, findCandidates(), schema);
    columns = modelNames.map((name) => columnNames.resolveName(name, remedies));
  } else if (columns.length > dimensions) columns = findCandidates();

  if (columns.length === dimensions) {
    if (kind === 'symbols' || (!kind && dimensions === 1)) return columns;
    for (const [index, type] of listValueTypes({ ...schema, dimensions }).entries())
      if (type.kind !== 'label') rejectTextColumn(structure, columns[index], { valueTypes: [type] });
    return columns;
  }
  const subject =
    kind === 'symbols' ? 'a step is 1 symbol' : `a step has ${pluralizeCount(dimensions, 'value')}`;
  const count = pluralizeCount(columns.length, 'column');
  if (selectedNames || modelNames)
    throw new InputError('SHAPE_MISMATCH', `${subject}, but the selection has ${count}`, {
      hint: `Select exactly ${pluralizeCount(dimensions, 'column')}.`,
    });
  const reason = `${schema.dimensions ? `${subject}, but ` : ''}${count} could hold the observations`;
  const remedies: InputRemedy[] =
    hasIntervals(structure) && !options.group
      ? [{ option: 'format', value: 'bedgraph', condition: 'If the rows are genomic intervals' }]
      : [...suggestColumns(structure, columns, schema), ...suggestFormats(structure, options)];
  throw columnNames.createError(
    columns.length > dimensions ? 'AMBIGUOUS_INPUT' : 'SHAPE_MISMATCH',
    reason,
    remedies,
  );
}

/** Excludes dates, and columns that have only cells that the model would reject. */
function createCandidatePredicate(
  { rows, getProfile }: TableStructure,
  schema: InputSchema,
): (column: number) => boolean {
  const isValue = createValuePredicate(schema);
  const isSymbolic = schema.kind === 'symbols';
  const acceptsAnyText = isSymbolic
    ? !schema.isStrict
    : acceptsAnyLabel(schema) || (!schema.kind && (schema.dimensions ?? 1) === 1);
  // A malformed number, such as $40, keeps its column a candidate, so that no other is selected in its place.
  const couldBeValue = (cell = ''): boolean =>
    isValue(cell) || (!isSymbolic && /\d/.test(cell) && !isWord(cell));
  return (column) => {
    const { type } = getProfile(column);
    return (
      type !== 'date' &&
      (acceptsAnyText || type === 'empty' || rows.some((cells) => couldBeValue(cells[column])))
    );
  };
}

function suggestColumns(
  { columnNames, getProfile }: TableStructure,
  candidates: number[],
  schema: InputSchema,
): InputRemedy[] {
  const { dimensions, kind } = schema;
  const seriesColumns = candidates.filter((column) => !getProfile(column).isIndex);
  const columns = seriesColumns.length >= (dimensions ?? 1) ? seriesColumns : candidates;
  if (columns.length < (dimensions ?? 1)) return [];
  if (dimensions && dimensions > 1)
    return [columnNames.createRemedy(columns.slice(0, dimensions), `To select ${dimensions} of them`)];
  const remedies = columns
    .slice(0, MAX_SUGGESTION_COUNT)
    .map((column) => columnNames.createRemedy([column], `For column ${column + 1}`));
  const canCombine = !dimensions && kind !== 'symbols' && columns.length > 1;
  const acceptsText = listValueTypes(schema)[0].kind !== 'number';
  if (canCombine && columns.every((column) => acceptsText || getProfile(column).type === 'number'))
    remedies.push(columnNames.createRemedy(columns, `For steps of ${columns.length} values`));
  return remedies;
}

/** The other interpretations that fit the rows. */
function suggestFormats(structure: TableStructure, options: ReadOptions): InputRemedy[] {
  const { header, rows, detector } = structure;
  if (rows.length === 0 || options.group || options.stateColumn || structure.inputColumns.length > 0)
    return [];
  if (couldHaveDecimalCommas(structure)) return [DECIMAL_COMMA_REMEDY];
  const isNumberList =
    !header && detector.sample.delimiter !== ';' && rows.every((cells) => cells.every(isNumber));
  return isNumberList && !options.skipLines
    ? [{ option: 'format', value: 'tokens', condition: 'If the input is a list of steps, not a table' }]
    : [];
}

function hasIntervals({ rows }: TableStructure): boolean {
  return (
    rows.length > 0 &&
    rows.every((cells) => cells.length > 3 && /^chr/i.test(cells[0]) && isIntervalRow(cells))
  );
}

export function couldHaveDecimalCommas({ header, rows, detector: { sample } }: TableStructure): boolean {
  return (
    !header &&
    sample.delimiter === ',' &&
    rows.every((cells) => cells.length <= 2 && isNumber(cells.join(',')))
  );
}

/** One repeated word is left to the cell reader, because it may be a missing-value marker. */
function rejectTextColumn(
  { columnNames, rows, getProfile }: TableStructure,
  column: number,
  schema: InputSchema,
): void {
  const isValue = createValuePredicate(schema);
  if (rows.some((cells) => isValue(cells[column] ?? ''))) return;
  const { type } = getProfile(column);
  const texts = [...new Set(rows.map((cells) => cells[column]?.trim()).filter(Boolean))];
  if (type === 'empty' || (type === 'text' && texts.length === 1)) return;
  const example = texts.find((text) => classifyCell(text) === type) ?? texts[0];
  const content = `${type === 'date' ? 'dates' : 'text'}, such as ${formatValue(example)}`;
  throw columnNames.createError(
    'INVALID_VALUE',
    `column ${formatValue(columnNames.names[column])} holds ${content}, but the observations must be numbers`,
  );
}
