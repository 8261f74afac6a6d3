import { formatValue } from '../../core/errors.js';
import {
  createNumericValues,
  type DecimalMark,
  type InputLocation,
  type InputSchema,
  listValueTypes,
  type ReadOptions,
  type Values,
  type ValueType,
} from './chunk.js';
import { InputError, type InputRemedy } from './errors.js';
import { detectDecimalMark, isMissingNumber, isNumber, NumberParser } from './numbers.js';
import { SymbolMatcher } from './symbol-matcher.js';

/** The steps that precede the first invalid cell, and that cell's error. */
export interface ParsedSteps {
  observations: Values;
  stepCount: number;
  error?: InputError;
}

/** Converts the text of cells or tokens to observations. */
export class CellReader {
  readonly isNumeric: boolean;
  /** The number of cells in a step. */
  readonly dimensions: number;
  /** The number of cells so far that held a missing value. */
  missingCount = 0;
  readonly #schema: InputSchema;
  readonly #numberParser: NumberParser;
  readonly #symbolMatcher: SymbolMatcher;
  /** For each value of a numeric step: its matcher if it is a label, and whether it is binary. */
  readonly #labelMatchers: (SymbolMatcher | undefined)[];
  readonly #isBinary: boolean[];
  readonly #isDeclaredMissing: ((cell: string) => boolean) | undefined;

  /**
   * @param sample Some of the cells, from which their type and decimal mark are inferred.
   * @param defaultMark The decimal mark to assume for an ambiguous number, such as 1.120.
   */
  constructor(schema: InputSchema, options: ReadOptions, sample: string[], defaultMark: DecimalMark = '.') {
    const { kind, dimensions = 1 } = schema;
    this.#schema = schema;
    this.dimensions = dimensions;
    this.#isDeclaredMissing = createMissingPredicate(options);
    const values = sample.filter((cell) => !isMissingNumber(cell) && !this.#isDeclaredMissing?.(cell));
    this.isNumeric = kind
      ? kind !== 'symbols'
      : dimensions > 1 || values.filter(isNumber).length > values.length / 2;
    this.#numberParser = new NumberParser(options.decimal ?? detectDecimalMark(values), defaultMark);
    this.#symbolMatcher = new SymbolMatcher(schema, options.keepNa);
    const valueTypes = listValueTypes(schema);
    this.#labelMatchers = valueTypes.map((type) => createLabelMatcher(type, options.keepNa));
    this.#isBinary = valueTypes.map((type) => type.kind === 'binary');
  }

  /**
   * @param cells stepCount × dimensions.
   * @param getLocation Is given the index of a step and, if it has several values, that of the invalid one.
   * @param getRemedies Further remedies for a step that holds text in place of a number.
   */
  readSteps(
    cells: string[],
    getLocation: (step: number, valueIndex?: number) => InputLocation,
    getRemedies: (step: number) => InputRemedy[] = () => [],
  ): ParsedSteps {
    if (!this.isNumeric) return { observations: this.#readSymbols(cells), stepCount: cells.length };
    const { dimensions } = this;
    const { kind } = this.#schema;
    const labelMatchers = this.#labelMatchers;
    const isBinary = this.#isBinary;
    const values = new Float64Array(cells.length);
    let index = 0;
    let error: InputError | undefined;
    try {
      let hasMissingValue = false;
      for (
        let stepEnd = dimensions;
        stepEnd <= cells.length;
        stepEnd += dimensions, hasMissingValue = false
      ) {
        for (let column = 0; index < stepEnd; index++, column++) {
          if (labelMatchers[column]) continue;
          const cell = cells[index];
          const value = this.#isDeclaredMissing?.(cell)
            ? NaN
            : ((isBinary[column] ? parseBinaryWord(cell) : undefined) ??
              this.#numberParser.parseNumber(cell));
          if (value === undefined) throw createNumberError(cell, getRemedies(stepEnd / dimensions - 1));
          values[index] = value;
          if (!Number.isNaN(value)) continue;
          this.missingCount++;
          hasMissingValue = true;
        }
        if (!hasMissingValue || kind !== 'scores') continue;
        index -= dimensions;
        this.#fillMissingScores(values.subarray(index, stepEnd));
        index = stepEnd;
      }
    } catch (caught) {
      if (!(caught instanceof InputError)) throw caught;
      error = caught;
    }
    const stepCount = Math.floor(index / dimensions);
    if (error)
      error.location = getLocation(
        stepCount,
        dimensions > 1 && kind !== 'scores' ? index % dimensions : undefined,
      );
    if (labelMatchers.some(Boolean))
      return { observations: this.#createRows(cells, values, stepCount), stepCount, error };
    const validValues = error ? values.subarray(0, stepCount * dimensions) : values;
    return { observations: createNumericValues(validValues, dimensions, this.#schema), stepCount, error };
  }

  #readSymbols(cells: string[]): (string | null)[] {
    const symbols = cells.map((cell) =>
      this.#isDeclaredMissing?.(cell) ? null : this.#symbolMatcher.resolveSymbol(cell),
    );
    for (let index = symbols.indexOf(null); index >= 0; index = symbols.indexOf(null, index + 1))
      this.missingCount++;
    return symbols;
  }

  /** Rows of labels and `numbers`. A step of one value is that value. */
  #createRows(cells: string[], numbers: Float64Array, stepCount: number): unknown[] {
    const rows = new Array<unknown>(stepCount);
    for (let step = 0; step < stepCount; step++) {
      const row = this.#labelMatchers.map((matcher, column) => {
        const index = step * this.dimensions + column;
        if (!matcher) return numbers[index];
        const label = this.#isDeclaredMissing?.(cells[index]) ? null : matcher.resolveSymbol(cells[index]);
        if (label === null) this.missingCount++;
        return label;
      });
      rows[step] = row.length > 1 ? row : row[0];
    }
    return rows;
  }

  /** A step has all of its scores or none, because one missing score could also mean probability zero. */
  #fillMissingScores(scores: Float64Array): void {
    if (!scores.every(Number.isNaN))
      throw new InputError('INVALID_VALUE', `score ${scores.findIndex(Number.isNaN) + 1} is missing`, {
        hint: 'A step must have all of its scores, or none.',
      });
    scores.fill(this.#schema.missingScore ?? 0);
  }
}

/** Returns `undefined` unless the type is a label. */
export function createLabelMatcher(
  { kind, symbols }: ValueType,
  keepNa?: boolean,
): SymbolMatcher | undefined {
  return kind === 'label' ? new SymbolMatcher({ symbols, isStrict: true }, keepNa) : undefined;
}

function createNumberError(cell: string, remedies: InputRemedy[]): InputError {
  const missing: InputRemedy = {
    option: 'missing',
    value: cell.trim(),
    condition: 'If it marks a missing value',
  };
  return new InputError('INVALID_VALUE', `${formatValue(cell)} is not a number`, {
    remedies: cell.length > 40 ? remedies : [missing, ...remedies],
  });
}

function parseBinaryWord(cell: string): number | undefined {
  return /^\s*(true|yes)\s*$/i.test(cell) ? 1 : /^\s*(false|no)\s*$/i.test(cell) ? 0 : undefined;
}

/** Tests for the markers in `options.missing`, if there are any. The marker -9999 also matches -9999.00. */
export function createMissingPredicate({ missing }: ReadOptions): ((cell: string) => boolean) | undefined {
  if (!missing?.length) return undefined;
  const normalizeMarker = (text: string): string =>
    text.trim().replace(/^([-+]?\d+)(?:[.,]0+|([.,]\d*[1-9])0*)$/, '$1$2');
  const markers = new Set(missing.map(normalizeMarker));
  return (cell) => markers.has(normalizeMarker(cell));
}

/** Tests whether a cell is a valid observation, as opposed to a title or a column name. */
export function createValuePredicate(schema: InputSchema): (cell: string) => boolean {
  const { kind, valueTypes = [] } = schema;
  const symbols = valueTypes.flatMap((type) => type.symbols ?? []);
  const matcher = new SymbolMatcher(kind === 'symbols' ? schema : { symbols, isStrict: true });
  const isSymbol = (cell: string): boolean => matcher.findSymbol(cell) !== undefined;
  if (kind === 'symbols') return isSymbol;
  const hasBinary = valueTypes.some((type) => type.kind === 'binary');
  return (cell) => isNumber(cell) || isSymbol(cell) || (hasBinary && parseBinaryWord(cell) !== undefined);
}
