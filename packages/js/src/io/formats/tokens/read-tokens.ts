// Tokens are separated by white space, and also by commas and semicolons if those cannot be part of a value.

import { formatValue } from '../../../core/errors.js';
import { CellReader } from '../cells.js';
import type { Chunks, InputSchema, ReadOptions } from '../chunk.js';
import { InputError } from '../errors.js';
import { isNumber } from '../numbers.js';
import { peekItems } from '../peek.js';
import { splitAtDelimiters, type Text, type TextBlock } from '../text.js';
import { ChunkBuilder, TABLE_REMEDY } from './chunk-builder.js';
import { MultiWordMatcher } from './multi-word-matcher.js';

const SAMPLE_LENGTH = 4096;
/** Bounds the leading white space that is buffered while sampling. */
const MAX_PEEKED_LENGTH = 2 ** 20;
const MIN_PART_LENGTH = 2 ** 16;
const [LINE_FEED, SPACE, COMMA, SEMICOLON] = Array.from('\n ,;', (character) => character.charCodeAt(0));
/** The commas and the semicolon of Chinese and Japanese. */
const WIDE_COMMAS = '，、；';
const WIDE_COMMA = new RegExp(`[${WIDE_COMMAS}]`, 'g');

export async function* readTokens(text: Text, schema: InputSchema, options: ReadOptions): Chunks {
  const { kind = 'symbols', symbols, isStrict, dimensions = 1 } = schema;
  const splitsAtCommas = isStrict && symbols?.every((symbol) => !/[,;]/.test(symbol));
  const splitsAtWideCommas = splitsAtCommas && symbols?.every((symbol) => !symbol.match(WIDE_COMMA));
  const multiWordMatcher = MultiWordMatcher.createIfNeeded(schema);
  const blockDelimiters = ` \t${splitsAtCommas ? ',;' : ''}${splitsAtWideCommas ? WIDE_COMMAS : ''}`;
  // Only training infers anything from a sample, so decoding never waits for one.
  const [sample, blocks] = await sampleText(
    splitAtDelimiters(text, options.lines ? '' : blockDelimiters),
    kind === 'symbols' && !symbols ? SAMPLE_LENGTH : 0,
  );
  const cellReader = new CellReader(
    schema,
    { ...options, decimal: options.decimal ?? '.' },
    sample.split(/[\s,;]+/),
  );
  const { isNumeric } = cellReader;
  const builder = new ChunkBuilder(cellReader, options);
  const separators = isNumeric && options.decimal ? ';' : isNumeric || splitsAtCommas ? ',;' : '';
  const isAsciiDelimiter = new Uint8Array(128).map((_, code) =>
    Number(`\t\n\v\f ${separators}`.includes(String.fromCharCode(code))),
  );
  if (!separators && !options.format) rejectCommaSeparatedWords(sample);

  const current = { line: 1, tokenCount: 0, lastToken: '' };
  /** The last earlier line that has tokens. */
  const previous = { line: 0, tokenCount: dimensions, lastToken: '' };
  /** Whether there are several lines, and one of them has several steps. */
  let hasMultiStepLines = false;
  let isAfterSeparator = true;

  function endLine(): void {
    const { line, tokenCount } = current;
    if (tokenCount % dimensions !== 0)
      throw new InputError(
        'SHAPE_MISMATCH',
        `a step has ${dimensions} values, but the line has ${tokenCount}`,
        {
          location: { line },
          remedies: [TABLE_REMEDY],
        },
      );
    if (options.lines) builder.flushSteps(true);
    else if (tokenCount === 0 && options.blankLines) builder.addBlankLine(line);
    // Lines with equal counts may be table rows: a blank one may be a step, and several values may be columns.
    else if (tokenCount === previous.tokenCount && tokenCount === dimensions) {
      if (line > previous.line + 1 && !options.blankLines) builder.addBlankLine(previous.line + 1);
    } else if (tokenCount === previous.tokenCount && !options.format && isStrict !== false) {
      if (isNumeric || (isNumber(current.lastToken) && isNumber(previous.lastToken)))
        throw new InputError(
          'AMBIGUOUS_INPUT',
          `this line and the one above have ${tokenCount} values each`,
          {
            location: { line },
            remedies: [
              TABLE_REMEDY,
              { option: 'format', value: 'tokens', condition: 'To read the values in order' },
            ],
          },
        );
    }
    if (tokenCount > 0) {
      hasMultiStepLines ||= previous.line > 0 && tokenCount + previous.tokenCount > 2 * dimensions;
      previous.line = line;
      previous.tokenCount = tokenCount;
      previous.lastToken = current.lastToken;
    }
    current.line++;
    current.tokenCount = 0;
    isAfterSeparator = true;
  }

  function addToken(token: string): void {
    builder.addToken(token, current.line);
    current.tokenCount++;
    current.lastToken = token;
    isAfterSeparator = false;
  }

  /** Returns the trailing words that later text could make part of a longer symbol. */
  function scanTokens(source: string): string {
    const lookaheadStart = multiWordMatcher?.findLookaheadStart(source) ?? source.length;
    let start = 0;
    for (let offset = 0; offset < source.length && start < lookaheadStart; offset++) {
      let code = source.charCodeAt(offset);
      if (code < 128 ? !isAsciiDelimiter[code] : !/\s/.test(source[offset])) continue;
      if (multiWordMatcher && code === SPACE && offset > start) {
        offset = multiWordMatcher.findSymbolEnd(source, start, offset, current.line);
        code = source.charCodeAt(offset);
      }
      if (offset > start) addToken(source.slice(start, offset));
      start = offset + 1;
      if (code === LINE_FEED) endLine();
      else if (code === COMMA || code === SEMICOLON) {
        // An empty token between two separators is a missing value.
        if (isAfterSeparator) addToken('');
        isAfterSeparator = true;
      }
    }
    return source.slice(start);
  }

  try {
    let remainder = '';
    for await (const block of blocks) {
      const ambiguousNumber = isNumeric && !options.decimal ? findAmbiguousNumber(block.text) : undefined;
      const source = block.text.slice(0, ambiguousNumber?.index);
      for (const part of isNumeric ? splitAfterSeparators(source, separators) : [source]) {
        remainder = scanTokens(remainder + (splitsAtWideCommas ? part.replace(WIDE_COMMA, ',') : part));
        builder.flushSteps(false);
        yield builder.chunks.splice(0);
      }
      if (ambiguousNumber) throw createAmbiguousNumberError(ambiguousNumber[0], current.line);
    }
    if (remainder) scanTokens(`${remainder}\n`);
    if (current.tokenCount > 0) endLine();
    builder.flushSteps(true);
  } catch (error) {
    // An invalid token among the buffered steps comes earlier in the file, so its error takes precedence.
    try {
      builder.flushSteps(false);
    } finally {
      yield builder.chunks;
    }
    throw error;
  }
  // Without a list of symbols, such lines could be a table of words, or one with missing cells.
  const mayBeTable = hasMultiStepLines && !symbols && !options.format && !options.lines;
  builder.reportNotes(mayBeTable && 'all lines are one sequence, not a table');
  yield builder.chunks;
}

/** Returns the first `length` characters after any leading white space, and all of `blocks` again. */
async function sampleText(
  blocks: AsyncGenerator<TextBlock, void>,
  length: number,
): Promise<[sample: string, blocks: AsyncGenerator<TextBlock, void>]> {
  let sample = '';
  let peekedLength = 0;
  const [, replay] = await peekItems(blocks, (items) => {
    const text = items.at(-1)?.text ?? '';
    sample += sample ? text : text.trimStart();
    peekedLength += text.length;
    return sample.length >= length || peekedLength > MAX_PEEKED_LENGTH;
  });
  return [sample.slice(0, length), replay];
}

/** A block of numbers ends only at white space, so it may hold millions of tokens. The parts bound each chunk. */
function* splitAfterSeparators(text: string, separators: string): Generator<string, void> {
  const separator = new RegExp(`[${separators}]`, 'g');
  for (let start = 0, end = 0; start < text.length; start = end) {
    separator.lastIndex = start + MIN_PART_LENGTH;
    end = separator.test(text) ? separator.lastIndex : text.length;
    yield text.slice(start, end);
  }
}

function rejectCommaSeparatedWords(sample: string): void {
  const words = sample.match(/\S+/g) ?? [];
  if (2 * words.filter((word) => /.[,;]/.test(word)).length <= words.length) return;
  throw new InputError('AMBIGUOUS_INPUT', `${formatValue(words[0])} could be one symbol or several`, {
    hint: 'Put spaces between symbols.',
    remedies: [{ option: 'format', value: 'tokens', condition: 'If it is one symbol' }, TABLE_REMEDY],
  });
}

/** Finds a word such as 1,5, whose comma could be part of the number or a separator. */
function findAmbiguousNumber(text: string): RegExpExecArray | undefined {
  if (!text.includes(',')) return undefined;
  return text.matchAll(/[^\s;]+/g).find(([word]) => /,\d/.test(word) && isNumber(word));
}

function createAmbiguousNumberError(word: string, line: number): InputError {
  return new InputError('AMBIGUOUS_INPUT', `${formatValue(word)} could be one number or several`, {
    location: { line },
    remedies: [TABLE_REMEDY, { option: 'decimal', value: ',', condition: 'If the comma is a decimal mark' }],
  });
}
