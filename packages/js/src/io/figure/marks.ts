// Extracts from observations the values to plot and the steps that are missing.

import { type Chunk, getValues, type InputSchema, listValueTypes, type Table } from '../formats/chunk.js';
import { MAX_SERIES } from './limits.js';

export interface Marks {
  stepCount: number;
  /** stepCount × seriesCount, with NaN for a missing value. */
  values?: Float64Array;
  /** 1 for each step that lacks a value. Absent if none does. */
  missing?: Uint8Array;
}

/** The indices of a step's values that can be plotted. Symbols, labels and scores cannot. */
export function listNumericValues(schema: InputSchema): number[] {
  if (schema.kind !== 'numbers') return [];
  return listValueTypes(schema).flatMap(({ kind }, index) => (kind === 'label' ? [] : [index]));
}

/** The names of a table's observed columns. */
export function listColumnNames({ columns, header }: Table): string[] {
  return columns.map((column) => header?.[column].trim() || `column ${column + 1}`);
}

/** A name for each of a step's values. `names` has those that are known. */
export function listValueNames({ dimensions = 1 }: InputSchema, names: readonly string[] = []): string[] {
  return Array.from(
    { length: dimensions },
    (_, index) => names[index] ?? (dimensions > 1 ? `value ${index + 1}` : 'value'),
  );
}

/** The title of each series in `Marks.values`. `names` is as for `listValueNames`. */
export function listSeriesNames(schema: InputSchema, names?: readonly string[]): string[] {
  const valueNames = listValueNames(schema, names);
  const columns = listNumericValues(schema);
  return columns
    .slice(0, MAX_SERIES)
    .map((column, series) =>
      series === MAX_SERIES - 1 && columns.length > MAX_SERIES
        ? `${valueNames[column]} (and ${columns.length - MAX_SERIES} more, not drawn)`
        : valueNames[column],
    );
}

/** A model's symbols, for finding the unlisted ones. */
export class KnownSymbols {
  readonly symbols: Set<string>;
  /** Matches an unlisted character, so that most text needs no per-character loop. */
  readonly otherCharacter: RegExp;

  constructor(symbols: readonly string[] = []) {
    this.symbols = new Set(symbols);
    const characters = symbols.filter((symbol) => [...symbol].length === 1);
    const escaped = characters.map((character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
    this.otherCharacter = new RegExp(`[^${escaped.join('')}]`, 'u');
  }
}

export function extractMarks(chunk: Chunk, schema: InputSchema, knownSymbols?: KnownSymbols): Marks {
  const { observations, stepCount } = chunk;
  const inputValues = getValues(chunk);
  const columns = listNumericValues(schema).slice(0, MAX_SERIES);
  const seriesCount = columns.length;
  const marks: Marks = { stepCount };
  const markMissing = (step: number): void => {
    marks.missing ??= new Uint8Array(stepCount);
    marks.missing[step] = 1;
  };

  if (seriesCount > 0) {
    const values = new Float64Array(stepCount * seriesCount);
    const width = inputValues.length / stepCount;
    for (let step = 0, index = 0; step < stepCount; step++) {
      for (let series = 0; series < seriesCount; series++, index++) {
        const column = columns[series];
        values[index] = Array.isArray(inputValues)
          ? getStepValue(inputValues[step], column)
          : Number(inputValues[step * width + column]);
        if (Number.isNaN(values[index])) markMissing(step);
      }
    }
    marks.values = values;
  }
  if (
    Array.isArray(observations) ||
    (typeof observations === 'string' && knownSymbols?.otherCharacter.test(observations))
  ) {
    let step = 0;
    for (const symbol of observations) {
      if (
        symbol === null ||
        (Array.isArray(symbol) && schema.kind === 'numbers' && symbol.includes(null)) ||
        (knownSymbols && !knownSymbols.symbols.has(String(symbol)))
      )
        markMissing(step);
      step++;
    }
  }
  return marks;
}

/** NaN if the value is missing, or is one that the decoder rejects. */
function getStepValue(step: unknown, column: number): number {
  const value = Array.isArray(step) ? step[column] : step;
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN;
}
