// Splits text into top-level JSON values, each on one line or indented over several, and parses them.

import { formatValue } from '../../../core/errors.js';
import type { InputSchema } from '../chunk.js';
import { InputError, type InputErrorCode } from '../errors.js';
import { MAX_LINE_LENGTH } from '../limits.js';
import { splitAtDelimiters, type Text, type TextBlock } from '../text.js';
import { parseList, ScalarLineParser, SEPARATOR } from './scalar-lines.js';

/** `JSON.parse` needs about 50 bytes for each open bracket, so the depth is checked first. */
const MAX_NESTING_DEPTH = 64;
const [LINE_FEED, QUOTE, BACKSLASH, OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE] = Array.from(
  '\n"\\[]{}',
  (character) => character.charCodeAt(0),
);
/** A literal outside any string, or else a string. */
const LITERAL_OR_STRING = /-?NaN|Infinity|true|false|"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Parallel arrays, with an element for each top-level value. */
export interface JsonBatch {
  values: unknown[];
  /** May be empty if no value is a list or a record. */
  sources: string[];
  /** The one-based line on which each value starts. */
  lines: number[];
  /** The blank lines that precede those values. */
  blankLineCount: number;
}

/** Yields every value that precedes an error before it throws. Blank lines between values are skipped. */
export async function* readJsonValues(
  text: Text,
  { kind, valueTypes = [] }: InputSchema,
): AsyncGenerator<JsonBatch, void> {
  const isBinary = valueTypes.length > 0 && valueTypes.every((type) => type.kind === 'binary');
  // Python writes NaN and Infinity. Among scores, null means probability zero, so NaN is left for the model to reject.
  const nan = kind === 'scores' ? '"NaN"' : 'null';
  const replacements = new Map([
    ['NaN', nan],
    ['-NaN', nan],
    ['Infinity', '1e999'],
  ]);
  if (isBinary) replacements.set('true', '1').set('false', '0');
  const literalPattern = new RegExp([...replacements.keys()].join('|'));
  const replaceLiterals = (source: string): string =>
    source.replace(LITERAL_OR_STRING, (match) => replacements.get(match) ?? match);

  const scalarParser = new ScalarLineParser();
  const splitter = new ValueSplitter();
  for await (const block of splitAtDelimiters(text)) {
    const batch: JsonBatch = { values: [], sources: [], lines: [], blankLineCount: 0 };
    const isContinuation = splitter.depth > 0;
    const scalars =
      isContinuation || isBinary || splitter.blankLineCount > 0 ? undefined : scalarParser.parseLines(block);
    if (scalars) {
      yield { ...batch, values: scalars, lines: createRange(block.line, scalars.length) };
      continue;
    }
    const splitError = splitter.splitBlock(block, batch);
    if (isContinuation || literalPattern.test(block.text)) batch.sources = batch.sources.map(replaceLiterals);
    const error = parseBatch(batch) ?? splitError;
    yield batch;
    if (error) throw error;
  }
  if (splitter.depth > 0) throw splitter.createError('INVALID_SYNTAX', 'has an unclosed bracket');
}

function createRange(start: number, length: number): number[] {
  const range = new Array<number>(length);
  for (let index = 0; index < length; index++) range[index] = start + index;
  return range;
}

class ValueSplitter {
  /** The number of open brackets at the end of the last block. */
  depth = 0;
  /** The blank lines since the last value. */
  blankLineCount = 0;
  #startLine = 1;
  /** The current value's text from earlier blocks. */
  #prefix = '';

  /** Appends the values that end in `block` to `batch`, up to the first error. */
  splitBlock({ text, line: firstLine }: TextBlock, batch: JsonBatch): InputError | undefined {
    const { sources, lines } = batch;
    const hasBrackets = this.depth > 0 || /[[\]{}]/.test(text);
    let valueStart = 0;
    for (let start = 0, line = firstLine; start < text.length; line++) {
      const end = text.indexOf('\n', start);
      if (this.depth === 0) this.#startLine = line;
      if (hasBrackets && !this.#trackDepth(text, start))
        return this.createError(
          'LIMIT_EXCEEDED',
          `is nested deeper than the limit of ${MAX_NESTING_DEPTH} levels`,
        );
      // A truncated line of JSON Lines must not absorb the following lines. Indented JSON breaks after a bracket.
      if (this.depth > 0 && line === this.#startLine && !/[[{,]$/.test(text.slice(start, end).trimEnd()))
        return this.createError(
          'INVALID_SYNTAX',
          `has an unclosed bracket: ${formatValue(text.slice(start, end))}`,
        );
      start = end + 1;
      if (this.depth > 0) continue;
      const source = (this.#prefix + text.slice(valueStart, end)).trim();
      if (source.length > MAX_LINE_LENGTH) return this.#createLengthError();
      if (source) {
        sources.push(source);
        lines.push(this.#startLine);
        batch.blankLineCount += this.blankLineCount;
        this.blankLineCount = 0;
      } else this.blankLineCount++;
      this.#prefix = '';
      valueStart = start;
    }
    this.#prefix += text.slice(valueStart);
    return this.#prefix.length > MAX_LINE_LENGTH ? this.#createLengthError() : undefined;
  }

  createError(code: InputErrorCode, predicate: string): InputError {
    return new InputError(code, `the JSON value ${predicate}`, { location: { line: this.#startLine } });
  }

  #createLengthError(): InputError {
    return this.createError('LIMIT_EXCEEDED', `is longer than the limit of ${MAX_LINE_LENGTH} characters`);
  }

  /** Updates `depth` for the line at `start`. Returns false if it exceeds the limit. */
  #trackDepth(text: string, start: number): boolean {
    let { depth } = this;
    let isInString = false;
    for (let offset = start; ; offset++) {
      const code = text.charCodeAt(offset);
      if (code === LINE_FEED) break;
      if (code === QUOTE) isInString = !isInString;
      else if (code < OPEN_BRACKET) continue;
      else if (isInString) offset += Number(code === BACKSLASH && text.charCodeAt(offset + 1) !== LINE_FEED);
      else if (code === OPEN_BRACKET || code === OPEN_BRACE) {
        if (++depth > MAX_NESTING_DEPTH) return false;
      } else if ((code === CLOSE_BRACKET || code === CLOSE_BRACE) && depth > 0) depth--;
    }
    this.depth = depth;
    return true;
  }
}

/** Fills `values` up to the first invalid source, whose error it returns. */
function parseBatch(batch: JsonBatch): InputError | undefined {
  const { sources, lines } = batch;
  batch.values = parseList(sources.join(SEPARATOR), sources.length) ?? [];
  if (batch.values.length > 0) return undefined;
  for (const [index, source] of sources.entries()) {
    try {
      batch.values.push(JSON.parse(source));
    } catch (error) {
      return new InputError('INVALID_SYNTAX', `the JSON value is invalid: ${(error as Error).message}`, {
        location: { line: lines[index] },
      });
    }
  }
  return undefined;
}

/** Parses `source` with every key prefixed by `prefix`, because an object reorders keys that are integers. */
export function parseWithKeyPrefix(source: string, prefix: string): unknown {
  return JSON.parse(
    source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (match, colon) =>
      colon ? `"${prefix}${match.slice(1)}` : match,
    ),
  );
}
