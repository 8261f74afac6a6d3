import {
  copySlice,
  isList,
  isNumericArray,
  isRecord,
  type NumericArray,
  sliceWithoutCopy,
} from '../core/arrays.js';
import { formatMismatch, formatValue, ObservationError } from '../core/errors.js';
import type { Alphabet } from './alphabet.js';
import { lookUpArray, lookUpText, lookUpTypedArray } from './lookups.js';
import type { InputSequence } from './sequence.js';

/** Below this many steps, building or preparing a lookup table costs more than it saves. */
const MIN_LOOKUP_STEPS = 6;

/** The layouts of a symbol sequence. */
const LABELS = 0;
const INDICES = 1;

export function readSymbols(observations: unknown, origin: number, alphabet: Alphabet): InputSequence {
  if (isList(observations)) return new SymbolSequence(observations, origin, alphabet, LABELS);
  if (typeof observations === 'string') {
    if (observations && alphabet.majority.isWords) {
      throw new ObservationError(
        "a string is read one character at a time, but most of the model's symbols are longer",
        origin,
        { hint: 'Pass an array of symbols.' },
      );
    }
    // With surrogate pairs, a string's indices are not its steps.
    const values = /[\ud800-\udfff]/.test(observations) ? Array.from(observations) : observations;
    return new SymbolSequence(values, origin, alphabet, LABELS);
  }
  const indices = isRecord(observations) && observations.indices;
  if (isList(indices)) return new SymbolSequence(indices, origin, alphabet, INDICES);
  throw new ObservationError(
    formatMismatch('symbols as an array, a typed array, a string or { indices }', observations),
    origin,
  );
}

class SymbolSequence implements InputSequence {
  readonly end: number;

  constructor(
    readonly values: ArrayLike<unknown>,
    readonly origin: number,
    private readonly alphabet: Alphabet,
    readonly layout: typeof LABELS | typeof INDICES,
  ) {
    this.end = origin + values.length;
  }

  get hasLabels(): boolean {
    return true;
  }

  formatObservation(position: number): string {
    const value = this.values[position - this.origin];
    const isIndex = this.layout === INDICES && value !== null;
    return formatValue(isIndex ? this.alphabet.symbols.list[value as number] : value);
  }

  wrapValues(values: ArrayLike<unknown>): unknown {
    return this.layout === INDICES ? { indices: values } : values;
  }

  sliceObservations(start: number, end: number): unknown {
    return this.wrapValues(sliceWithoutCopy(this.values, start - this.origin, end - this.origin));
  }

  copySequence(): InputSequence {
    const { values, origin, alphabet, layout } = this;
    return new SymbolSequence(copySlice(values, 0, values.length), origin, alphabet, layout);
  }

  copyToBuffer(rows: Int32Array, position: number, stepCount: number): void {
    const start = position - this.origin;
    // Arrays of strings have no lookup table.
    if (
      stepCount < MIN_LOOKUP_STEPS ||
      (Array.isArray(this.values) && typeof this.values[start] === 'string')
    ) {
      for (let step = 0; step < stepCount; step++) rows[step] = this.getRow(start + step);
    } else if (this.lookUpRows(rows, start, stepCount) < 0) {
      for (let step = 0; step < stepCount; step++) if (rows[step] < 0) rows[step] = this.getRow(start + step);
    }
  }

  private lookUpRows(rows: Int32Array, start: number, stepCount: number): number {
    const { values, alphabet } = this;
    if (typeof values === 'string')
      return lookUpText(values, start, stepCount, alphabet.rowsByCodePoint, rows);
    const hasIndices = this.layout === INDICES;
    const table = hasIndices ? alphabet.rowsByIndex : alphabet.rowsByNumber;
    if (Array.isArray(values)) return lookUpArray(values, start, stepCount, table, rows);
    const identityLength = hasIndices ? alphabet.symbols.count : alphabet.identityPrefixLength;
    return lookUpTypedArray(values as NumericArray, start, stepCount, table, identityLength, rows);
  }

  private getRow(index: number): number {
    const { alphabet } = this;
    const value = this.values[index];
    if (value === null) return alphabet.missingRow;
    const position = this.origin + index;
    if (this.layout === LABELS) {
      if (isIndexBelow(value, alphabet.identityPrefixLength)) return value;
      const row = alphabet.symbols.indexOf(value);
      return row >= 0 ? row : this.getUnlistedRow(value, position);
    }
    const symbolCount = alphabet.symbols.count;
    if (isIndexBelow(value, symbolCount)) return value;
    throw new ObservationError(
      formatMismatch(`a symbol index from 0 to ${symbolCount - 1}`, value),
      position,
    );
  }

  private getUnlistedRow(value: unknown, position: number): number {
    const { alphabet } = this;
    if (alphabet.unlistedRow >= 0 && (typeof value === 'string' || typeof value === 'number')) {
      if (!alphabet.indicatesWrongContainer(value, isNumericArray(this.values))) return alphabet.unlistedRow;
      throw new ObservationError(
        `${formatValue(value)} is not a symbol, and appears to belong to another sequence format`,
        position,
        { hint: 'Pass text as a string, and indices as { indices }.' },
      );
    }
    const { list } = alphabet.symbols;
    const examples = list.slice(0, 8).map(formatValue).join(', ') + (list.length > 8 ? ', …' : '');
    throw new ObservationError(
      `${formatValue(value)} is not one of the model's symbols (${examples})`,
      position,
      {
        code: 'UNKNOWN_SYMBOL',
        hint: 'The model\'s "unknown" field can allow other symbols.',
      },
    );
  }
}

function isIndexBelow(value: unknown, limit: number): value is number {
  return typeof value === 'number' && value >>> 0 === value && value < limit;
}
