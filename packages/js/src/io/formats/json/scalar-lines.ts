// Fast paths for JSON Lines in which each line is one number, string or literal.

import type { TextBlock } from '../text.js';

/** Joins values for `parseList`. The line feed keeps an unterminated string from extending into the next value. */
export const SEPARATOR = ',\n';
const CACHE_SIZE = 512;
const LINE_FEED = 0x0a;

export class ScalarLineParser {
  /** A direct-mapped cache of lines and their values. Symbols repeat, so most lines need no parsing. */
  readonly #cachedLines = new Array<string>(CACHE_SIZE).fill('null');
  readonly #cachedValues = new Array<unknown>(CACHE_SIZE).fill(null);

  /** Returns the value of each line, or `undefined` if some line is blank, invalid or has a bracket. */
  parseLines({ text, lineBreakCount }: TextBlock): unknown[] | undefined {
    if (text.includes('[') || text.includes('{')) return undefined;
    if (text[0] !== '"') return parseList(text.slice(0, -1).replaceAll('\n', SEPARATOR), lineBreakCount);
    try {
      return this.#parseWithCache(text, lineBreakCount);
    } catch {
      return undefined;
    }
  }

  #parseWithCache(text: string, lineCount: number): unknown[] {
    const cachedLines = this.#cachedLines;
    const cachedValues = this.#cachedValues;
    const values = new Array<unknown>(lineCount);
    for (let index = 0, start = 0, end = 0; index < lineCount; index++, start = ++end) {
      let hash = 0;
      for (let code = text.charCodeAt(end); code !== LINE_FEED; code = text.charCodeAt(++end))
        hash = (31 * hash + code) & (CACHE_SIZE - 1);
      const cachedLine = cachedLines[hash];
      let matchLength = 0;
      if (cachedLine.length === end - start)
        while (
          matchLength < cachedLine.length &&
          cachedLine.charCodeAt(matchLength) === text.charCodeAt(start + matchLength)
        )
          matchLength++;
      if (matchLength < cachedLine.length) {
        const line = text.slice(start, end);
        cachedValues[hash] = JSON.parse(line);
        cachedLines[hash] = line;
      }
      values[index] = cachedValues[hash];
    }
    return values;
  }
}

/**
 * Parses `count` values in one call, which is faster than a call for each. If no value has an unclosed bracket, each
 * yields at least one element, so an equal count proves that each is valid. Otherwise returns `undefined`.
 */
export function parseList(joinedSources: string, count: number): unknown[] | undefined {
  try {
    const values: unknown[] = JSON.parse(`[${joinedSources}]`);
    return values.length === count ? values : undefined;
  } catch {
    return undefined;
  }
}
