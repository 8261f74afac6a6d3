// Lookup tables from the bytes of a FASTA file to a model's symbols.

import type { InputSchema } from '../chunk.js';
import { InputError } from '../errors.js';

/** The IUPAC ambiguity codes, and the gap characters. */
export const NUCLEOTIDE_AMBIGUITY_CODES = 'NRYSWKMBDHVX-.';
const AMINO_ACID_AMBIGUITY_CODES = 'XBZJUO*-.';

/** Table entries that are not steps: white space, and a byte at which the scanner stops. */
export const SKIP = 128;
export const STOP = 129;

export function isNucleotide(letter: string): boolean {
  return /^[ACGTU]$/i.test(letter);
}

/** Maps each byte to the code of the listed symbol that it spells, ignoring case and T versus U, or to SKIP or STOP. */
export function createLetterTable({ symbols, isStrict }: InputSchema): Uint8Array {
  const listed = new Set(symbols);
  const isNucleicAcid = symbols?.every(
    (symbol) => isNucleotide(symbol) || NUCLEOTIDE_AMBIGUITY_CODES.includes(symbol.toUpperCase()),
  );
  const hasDigitSymbol = symbols?.some((symbol) => /^\d$/.test(symbol));
  const ambiguityCodes = isNucleicAcid ? NUCLEOTIDE_AMBIGUITY_CODES : AMINO_ACID_AMBIGUITY_CODES;
  if (symbols && !symbols.some((symbol) => symbol.length === 1))
    throw new InputError(
      'UNSUPPORTED_FORMAT',
      "FASTA holds single letters, but none of the model's symbols is one",
    );
  return new Uint8Array(256).map((_, code) => {
    const letter = String.fromCharCode(code);
    if (/[\t-\r ]/.test(letter)) return SKIP;
    if (code < 32 || code > 126 || letter === '>' || letter === ';') return STOP;
    if (/\d/.test(letter) && !hasDigitSymbol) return STOP;
    const upper = letter.toUpperCase();
    const equivalent = isNucleicAcid ? ({ T: 'U', U: 'T' }[upper] ?? upper) : upper;
    const symbol = [letter, upper, letter.toLowerCase(), equivalent, equivalent.toLowerCase()].find(
      (spelling) => listed.has(spelling),
    );
    return symbol || !isStrict || ambiguityCodes.includes(upper) ? (symbol ?? upper).charCodeAt(0) : STOP;
  });
}

/** Converts a letter table to symbol indices. Unlisted letters, such as N, become STOP. */
export function createIndexTable(letters: Uint8Array, symbols: readonly string[]): Uint8Array {
  return letters.map((entry) => {
    const index = entry < SKIP ? symbols.indexOf(String.fromCharCode(entry)) : -1;
    return entry === SKIP ? SKIP : index >= 0 && index < SKIP ? index : STOP;
  });
}

/** The letters that a table accepts although the model does not list them. */
export function findUnlistedLetters(letters: Uint8Array, symbols: readonly string[]): string[] {
  const accepted = String.fromCharCode(...new Set(letters.filter((entry) => entry < SKIP)));
  return [...accepted].filter((letter) => !symbols.includes(letter));
}

export function countLetters(text: string, letters: string[]): number {
  let count = 0;
  for (const letter of letters) {
    // `indexOf` is fast if the letter is rare, and the inner loop is fast if it occurs in runs.
    const code = letter.charCodeAt(0);
    for (let offset = text.indexOf(letter); offset >= 0; offset = text.indexOf(letter, offset))
      for (; offset < text.length && text.charCodeAt(offset) === code; offset++) count++;
  }
  return count;
}
