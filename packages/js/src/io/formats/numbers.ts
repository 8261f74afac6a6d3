// Parses numbers with either decimal mark, with thousands separators, and with the usual missing-value markers.

import { formatValue } from '../../core/errors.js';
import type { DecimalMark } from './chunk.js';
import { InputError, type InputRemedy } from './errors.js';

const MISSING_WORD = /^(|na|n\/a|#n\/a|nan|null|none)$/i;
/** The markers of C, pandas, SQL dumps and statistical agencies, and the translations of Excel's #N/A. */
const MISSING_MARKER = /^([-+]?nan(\(ind\))?|<na>|n\.a\.|\\N|\.{1,3}|[-–—]{1,3}|#(NV|N\/[BD]|I\/T|Н\/Д))$/i;
const INFINITY = /^[-+]?inf(inity)?$/i;
/** As in 1,120 or 1.120, where the mark may be a decimal mark or a thousands separator. */
const AMBIGUOUS_NUMBER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const NUMBER_SYNTAX: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  ',': /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};
const MAX_EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: MAX_EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));

/** Whether `cell` is empty, or a word such as "NA" or "null". */
export function isMissingWord(cell: string): boolean {
  return MISSING_WORD.test(cell.trim());
}

/** Whether `cell` denotes a missing value in a numeric column. */
export function isMissingNumber(cell: string): boolean {
  return isMissingWord(cell) || MISSING_MARKER.test(cell.trim());
}

export function isNumber(cell: string): boolean {
  if (!Number.isNaN(parseShortDecimal(cell, '.'))) return true;
  const text = normalizeNumber(cell);
  return findValidMarks(text).length > 0 || INFINITY.test(text);
}

/** Whether `cell` is a number, or a malformed or decorated one: <5, $40.77, 11x20, a date, or #DIV/0!. */
export function resemblesNumber(cell: string): boolean {
  return /^\P{L}*\p{Nd}|^#[A-Z/0]+[!?]$/u.test(cell);
}

/** The decimal mark of the first cell that is valid with only one of the two. */
export function detectDecimalMark(cells: string[]): DecimalMark | undefined {
  for (const cell of cells) {
    const marks = /[.,，．]/.test(cell) ? findValidMarks(normalizeNumber(cell)) : [];
    if (marks.length === 1) return marks[0];
  }
}

/** Parses the numbers of one file, which all have the same decimal mark. */
export class NumberParser {
  #decimalMark: DecimalMark | undefined;
  readonly #defaultMark: DecimalMark;

  /**
   * @param decimalMark If absent, the first unambiguous number determines it.
   * @param defaultMark Until then, an ambiguous number is accepted only if it has this mark.
   */
  constructor(decimalMark: DecimalMark | undefined, defaultMark: DecimalMark) {
    this.#decimalMark = decimalMark;
    this.#defaultMark = defaultMark;
  }

  /**
   * @returns NaN for a missing value, and `undefined` for text that is not a number.
   * @throws {InputError} If the decimal mark is ambiguous, or differs from that of earlier numbers.
   */
  parseNumber(cell: string): number | undefined {
    const value = parseShortDecimal(cell, this.#decimalMark);
    if (!Number.isNaN(value)) return value;
    return (this.#decimalMark === '.' && Number(cell)) || this.#parseLocalizedNumber(normalizeNumber(cell));
  }

  #parseLocalizedNumber(text: string): number | undefined {
    if (isMissingNumber(text)) return NaN;
    if (INFINITY.test(text)) return text[0] === '-' ? -Infinity : Infinity;
    const validMarks = findValidMarks(text);
    if (validMarks.length === 0) return undefined;
    if (validMarks.length === 1) this.#decimalMark ??= validMarks[0];
    else if (!this.#decimalMark && AMBIGUOUS_NUMBER.test(text)) {
      if (!text.includes(this.#defaultMark)) throw createAmbiguousMarkError(text);
      this.#decimalMark = this.#defaultMark;
    }
    const mark = this.#decimalMark ?? this.#defaultMark;
    if (!validMarks.includes(mark))
      throw new InputError(
        'INVALID_VALUE',
        `${formatValue(text)} is not a number with "${mark}" as its decimal mark`,
        {
          hint: 'All numbers in a file must have the same decimal mark.',
        },
      );
    return Number(text.replace(mark === '.' ? /[,\s'’]/g : /[.\s'’]/g, '').replace(',', '.'));
  }
}

function createAmbiguousMarkError(text: string): InputError {
  const remedies = ['.', ','].map(
    (mark): InputRemedy => ({
      option: 'decimal',
      value: mark,
      condition: `If it means ${text.replace(/[.,]/, text.includes(mark) ? '.' : '')}`,
    }),
  );
  const reason = `${formatValue(text)} could have a decimal mark or a thousands separator`;
  return new InputError('AMBIGUOUS_INPUT', reason, { remedies });
}

/**
 * Parses a plain decimal several times faster than `Number` does, and returns NaN for any other text. An integer
 * of up to 15 digits and a power of ten are both exact in float64, so their quotient is correctly rounded.
 */
export function parseShortDecimal(cell: string, mark?: DecimalMark): number {
  const start = cell[0] === '-' ? 1 : 0;
  const lastIndex = cell.length - 1;
  if (cell.length === start || cell.length > MAX_EXACT_DIGITS) return NaN;
  let mantissa = 0;
  let markIndex = lastIndex;
  for (let index = start; index <= lastIndex; index++) {
    const digit = cell.charCodeAt(index) - 48;
    if (digit >= 0 && digit <= 9) mantissa = 10 * mantissa + digit;
    else if (cell[index] === mark && index < lastIndex && markIndex === lastIndex) markIndex = index;
    else return NaN;
  }
  return (start ? -mantissa : mantissa) / POWERS_OF_TEN[lastIndex - markIndex];
}

/** Converts the Unicode minus sign and full-width characters to ASCII. */
function normalizeNumber(cell: string): string {
  return cell
    .trim()
    .replace('−', '-')
    .replace(/[！-～]/g, (character) => character.normalize('NFKC'));
}

/** The decimal marks with which `text` is a number. */
function findValidMarks(text: string): DecimalMark[] {
  return (['.', ','] as const).filter((mark) => NUMBER_SYNTAX[mark].test(text));
}
