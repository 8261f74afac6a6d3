// Matches symbols that contain spaces, in text where spaces also separate tokens.

import { formatValue } from '../../../core/errors.js';
import { createValuePredicate } from '../cells.js';
import type { InputSchema } from '../chunk.js';
import { InputError } from '../errors.js';
import { normalizeLabel } from '../symbol-matcher.js';

export class MultiWordMatcher {
  private readonly isSymbol: (text: string) => boolean;
  private readonly wordPattern: RegExp;
  /** Symbols that are not the first word of a longer symbol. They need no lookahead. */
  private readonly nonPrefixSymbols: Set<string>;

  /** Returns `undefined` if every symbol is one word, or if the model accepts unlisted symbols. */
  static createIfNeeded(schema: InputSchema): MultiWordMatcher | undefined {
    const { symbols = [], isStrict } = schema;
    const maxWordCount = symbols.reduce(
      (maxCount, symbol) => Math.max(maxCount, symbol.trim().split(' ').length),
      1,
    );
    return isStrict && maxWordCount > 1 ? new MultiWordMatcher(schema, symbols, maxWordCount) : undefined;
  }

  private constructor(
    schema: InputSchema,
    symbols: readonly string[],
    private readonly maxWordCount: number,
  ) {
    this.isSymbol = createValuePredicate(schema);
    this.wordPattern = symbols.some((symbol) => /[,;]/.test(symbol)) ? / *\S+/y : / *[^\s,;]+/y;
    const firstWords = new Set(symbols.map((symbol) => normalizeLabel(symbol).match(/^\S+(?= )/)?.[0]));
    this.nonPrefixSymbols = new Set(symbols.filter((symbol) => !firstWords.has(normalizeLabel(symbol))));
  }

  /**
   * Returns the end offset of the longest symbol that starts with the word in [start, wordEnd).
   * @throws {InputError} If a shorter symbol followed by another symbol also matches.
   */
  findSymbolEnd(text: string, start: number, wordEnd: number, line: number): number {
    if (this.nonPrefixSymbols.has(text.slice(start, wordEnd))) return wordEnd;
    const ends = this.listSymbolEnds(text, start);
    const longest = ends.pop() ?? wordEnd;
    if (ends.some((end) => this.listSymbolEnds(text, end + 1).length > 0))
      throw new InputError(
        'AMBIGUOUS_INPUT',
        `${formatValue(text.slice(start, longest))} could be one symbol or several`,
        {
          location: { line },
          hint: 'Put a comma or a line break between symbols.',
          remedies: [{ option: 'format', value: 'csv', condition: 'If each line is one symbol' }],
        },
      );
    return longest;
  }

  /** If `text` ends within a line, symbols that start at or after the returned offset need more text. */
  findLookaheadStart(text: string): number {
    let offset = text.length;
    if (!text.endsWith(' ')) return offset;
    for (let wordCount = 0; wordCount < 2 * this.maxWordCount && offset > 0; wordCount++)
      offset = text.lastIndexOf(' ', offset - 1);
    return offset;
  }

  /** The end offsets of the symbols that start at `start`, in ascending order. */
  private listSymbolEnds(text: string, start: number): number[] {
    const { wordPattern } = this;
    const ends: number[] = [];
    wordPattern.lastIndex = start;
    for (let wordCount = 0; wordCount < this.maxWordCount && wordPattern.test(text); wordCount++)
      if (this.isSymbol(text.slice(start, wordPattern.lastIndex))) ends.push(wordPattern.lastIndex);
    return ends;
  }
}
