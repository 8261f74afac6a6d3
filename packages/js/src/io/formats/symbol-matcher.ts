import type { InputSchema } from './chunk.js';
import { isMissingWord } from './numbers.js';

/** Matches text to a model's symbols. It returns the model's own strings, which do not retain the source text. */
export class SymbolMatcher {
  readonly #symbolsByText = new Map<string, string>();
  /** The value is `undefined` if several symbols have the same normalized form. */
  readonly #symbolsByNormalizedText = new Map<string, string | undefined>();
  readonly #keepNa: boolean;
  readonly #isStrict: boolean;

  constructor({ symbols = [], isStrict }: InputSchema, keepNa = false) {
    this.#keepNa = keepNa;
    this.#isStrict = !!isStrict && symbols.length > 0;
    // CSV output puts an apostrophe before text that starts like a formula.
    for (const symbol of symbols)
      if (/^\s*[-=+@]/.test(symbol)) this.#symbolsByText.set(`'${symbol}`, symbol);
    for (const symbol of symbols) this.#symbolsByText.set(symbol, symbol);
    for (const symbol of symbols) {
      const key = normalizeLabel(symbol);
      this.#symbolsByNormalizedText.set(key, this.#symbolsByNormalizedText.has(key) ? undefined : symbol);
    }
  }

  /** An exact match has priority over a match of the normalized text. */
  findSymbol(text: string): string | undefined {
    const symbol = this.#symbolsByText.get(text);
    if (symbol !== undefined || this.#symbolsByText.size === 0) return symbol;
    // In an open vocabulary, "NA" is a missing value even if "na" is a word.
    if (!this.#isStrict && isMissingLabel(text, this.#keepNa)) return undefined;
    return this.#symbolsByNormalizedText.get(normalizeLabel(text));
  }

  /** The listed symbol; `null` for a missing value; or else the trimmed text, which the model accepts or rejects. */
  resolveSymbol(text: string): string | null {
    const symbol = this.findSymbol(text);
    if (symbol !== undefined) return symbol;
    const isMissing =
      isMissingLabel(text, this.#keepNa) || (this.#isStrict && !this.#keepNa && isMissingWord(text));
    return isMissing ? null : text.trim();
  }
}

/** Whether `text` denotes a missing label. "none" and "null" denote a missing number, but are valid labels. */
export function isMissingLabel(text: string, keepNa = false): boolean {
  return (keepNa ? /^$/ : /^(NA|N\/A|#N\/A|NaN)?$/).test(text.trim());
}

/** Removes differences of letter case and Unicode form, and the ".0" that a spreadsheet adds to an integer. */
export function normalizeLabel(text: string): string {
  return text
    .trim()
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^(-?\d+)\.0+$/, '$1');
}
