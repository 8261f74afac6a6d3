// The scanner translates runs of letters, in lines of any length. Whatever it stops at (a header, a comment, a
// number, or a line above the first record) is parsed here, and is buffered if the block ends inside it.

import { formatValue, pluralizeCount } from '../../../core/errors.js';
import {
  type Bytes,
  type Chunk,
  type Chunks,
  createClosingChunk,
  type InputSchema,
  type ReadOptions,
  type Values,
} from '../chunk.js';
import { InputError, type InputErrorCode, type InputErrorDetails } from '../errors.js';
import { MAX_LINE_LENGTH } from '../limits.js';
import { reportReading } from '../notes.js';
import { createTextDecoder } from '../text.js';
import {
  countLetters,
  createIndexTable,
  createLetterTable,
  findUnlistedLetters,
  SKIP,
  STOP,
} from './letters.js';
import { findStepLine, isLineBreak, LINE_FEED, Scanner, TranslationTable } from './scanner.js';

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const [HEADER_MARK, COMMENT_MARK] = Array.from('>;', (mark) => mark.charCodeAt(0));
/** A line of sequence data, as opposed to a title: bases, one word in one letter case, or blocks of ten letters. */
const SEQUENCE_LINE = /^([ACGTUNacgtun\d\s-]+$|[A-Z*.-]+$|[a-z*.-]+$|(\d+\s+)?([A-Za-z]{10}\s?){2})/;
const RECORD_ID = />\s*\S*/y;
/** From this many headers in a block on, decoding the whole block once is faster than decoding each. */
const MIN_BULK_TEXT_COUNT = 64;

export async function* readFasta(bytes: Bytes, schema: InputSchema, options: ReadOptions): Chunks {
  if ((schema.kind ?? 'symbols') !== 'symbols')
    throw new InputError('UNSUPPORTED_FORMAT', 'FASTA holds symbols, but the model takes numbers');
  const parser = new FastaParser(schema, options);
  const remainingMark = [...BYTE_ORDER_MARK];
  for await (let data of bytes) {
    for (; data.length > 0 && data[0] === remainingMark[0]; remainingMark.shift()) data = data.subarray(1);
    if (data.length === 0) continue;
    remainingMark.length = 0;
    try {
      parser.parseBlock(data);
    } finally {
      yield parser.chunks.splice(0);
    }
  }
  try {
    parser.endInput();
  } finally {
    yield parser.chunks;
  }
}

class FastaParser {
  readonly chunks: Chunk[] = [];
  readonly #schema: InputSchema;
  readonly #options: ReadOptions;
  readonly #letterTable: TranslationTable;
  readonly #indexTable: TranslationTable | undefined;
  /** Above the first record, the scanner skips white space only. */
  readonly #prefaceTable: TranslationTable;
  readonly #ambiguityCodes: string[];
  readonly #decodeBytes = createTextDecoder();
  #scanner = new Scanner(new Uint8Array(0));
  /** The bytes from the scanner's offset on, while they lack the end that `#isPendingEnd` tests for. */
  #pendingBlocks: Uint8Array[] = [];
  #pendingLength = 0;
  #isPendingEnd = isLineBreak;
  /** The headers, comments and numbers read from the current block. */
  #blockTextCount = 0;
  /** The current block as text, if it is ASCII and has many headers. */
  #asciiBlock: string | undefined;
  #id: string | undefined;
  #recordCount = 0;
  #recordStartStep = 0;
  #stepCount = 0;
  #missingCount = 0;
  #prefaceLineCount = 0;
  #positionNumberCount = 0;

  constructor(schema: InputSchema, options: ReadOptions) {
    const { indices, firstId } = options;
    const { symbols, isStrict } = schema;
    const letters = createLetterTable(schema);
    this.#schema = schema;
    this.#options = options;
    this.#id = firstId;
    this.#letterTable = new TranslationTable(letters);
    this.#indexTable =
      indices && symbols ? new TranslationTable(createIndexTable(letters, symbols)) : undefined;
    this.#prefaceTable = new TranslationTable(letters.map((entry) => (entry === SKIP ? SKIP : STOP)));
    this.#ambiguityCodes = symbols && isStrict ? findUnlistedLetters(letters, symbols) : [];
  }

  parseBlock(block: Uint8Array): void {
    let data = block;
    if (this.#pendingLength > 0) {
      this.#pendingBlocks.push(block);
      this.#pendingLength += block.length;
      if (!block.some(this.#isPendingEnd)) {
        this.#checkLength(this.#pendingLength);
        return;
      }
      data = concatenateBytes(this.#pendingBlocks.splice(0), this.#pendingLength);
      this.#pendingLength = 0;
    }
    const scanner = new Scanner(data, this.#scanner.line, this.#scanner.getPreviousByte());
    this.#scanner = scanner;
    this.#blockTextCount = 0;
    this.#asciiBlock = undefined;
    while (this.#pendingLength === 0) {
      if (this.#id === undefined) scanner.translateBytes(this.#prefaceTable);
      else this.#parseLetters();
      if (scanner.offset === data.length) return;
      const byte = data[scanner.offset];
      if (this.#id === undefined || this.#isAtHeaderOrComment()) this.#parseLine();
      else if (!isNonDigit(byte)) this.#parseNumber();
      else {
        const letter = byte < 128 ? formatValue(String.fromCharCode(byte)) : 'a non-ASCII character';
        throw this.#createError(
          'UNKNOWN_SYMBOL',
          `${letter} is neither a symbol of the model nor an ambiguity code`,
        );
      }
    }
  }

  endInput(): void {
    if (this.#pendingLength > 0) this.parseBlock(Uint8Array.of(LINE_FEED));
    if (this.#id === undefined && this.#prefaceLineCount > 0) throw createMissingHeaderError(1);
    this.#endRecord();
    const notes = [
      this.#prefaceLineCount &&
        `${pluralizeCount(this.#prefaceLineCount, 'line')} skipped above the first record`,
      this.#positionNumberCount && `${pluralizeCount(this.#positionNumberCount, 'position number')} skipped`,
      this.#missingCount && pluralizeCount(this.#missingCount, 'missing value'),
    ];
    reportReading(this.#options, pluralizeCount(this.#stepCount, 'step'), notes);
  }

  #parseLetters(): void {
    const scanner = this.#scanner;
    const letterTable = this.#letterTable;
    const { data, offset, line, outputLength } = scanner;
    const precedingByte = scanner.getPreviousByte();
    if (this.#indexTable) scanner.translateBytes(this.#indexTable);
    // An unlisted letter has no index, so a run that contains one is translated again, to text.
    const isIndexed =
      this.#indexTable &&
      (scanner.offset === data.length || letterTable.bytes[data[scanner.offset]] === STOP);
    if (!isIndexed) Object.assign(scanner, { offset, line, outputLength }).translateBytes(letterTable);
    if (scanner.outputLength === outputLength) return;

    const entries = scanner.output.subarray(outputLength, scanner.outputLength);
    const observations = isIndexed ? { indices: entries } : this.#decodeBytes(entries, true);
    if (typeof observations === 'string')
      this.#missingCount += countLetters(observations, this.#ambiguityCodes);
    this.#addChunk(observations, entries.length, (step) => ({
      line: findStepLine(letterTable, data, offset, precedingByte, line, step),
    }));
  }

  #isAtHeaderOrComment(): boolean {
    const scanner = this.#scanner;
    const byte = scanner.data[scanner.offset];
    return (byte === HEADER_MARK || byte === COMMENT_MARK) && isLineBreak(scanner.getPreviousByte());
  }

  #parseLine(): void {
    const text = this.#readText(isLineBreak);
    if (text?.[0] === '>') {
      this.#endRecord();
      this.#recordCount++;
      this.#recordStartStep = this.#stepCount;
      this.#id = parseRecordId(text) || String(this.#recordCount);
    } else if (text && text[0] !== ';') {
      if (SEQUENCE_LINE.test(text.trim())) throw createMissingHeaderError(this.#scanner.line);
      this.#prefaceLineCount++;
    }
  }

  /** GenBank and EMBL listings number the letter that follows, or the one that precedes. */
  #parseNumber(): void {
    const scanner = this.#scanner;
    const precedingByte = scanner.getPreviousByte();
    const digits = this.#readText(isNonDigit);
    if (!digits) return;
    const { line } = scanner;
    const adjacentBytes = [precedingByte, scanner.data[scanner.offset]];
    const isWholeLine = adjacentBytes.every(isLineBreak);
    const isDelimited = adjacentBytes.every((byte) => this.#letterTable.bytes[byte] === SKIP);
    const letterCount = this.#stepCount - this.#recordStartStep;
    const { kind, symbols } = this.#schema;
    if (!symbols && (isWholeLine || kind)) this.#addChunk(digits, digits.length, () => ({ line }));
    else if (isDelimited && !isWholeLine && [letterCount + 1, letterCount || 1].includes(Number(digits)))
      this.#positionNumberCount++;
    else {
      const reason = `${formatValue(digits)} is neither a symbol nor the position of the adjacent letter (${letterCount + 1})`;
      throw this.#createError('UNKNOWN_SYMBOL', reason, {
        remedies: symbols
          ? []
          : [{ option: 'emission', value: 'symbols', condition: 'If digits are symbols' }],
      });
    }
  }

  /** Consumes the text before the next byte that satisfies `isEnd`. Without one, buffers the rest of the block. */
  #readText(isEnd: (byte: number) => boolean): string | undefined {
    const scanner = this.#scanner;
    const end = scanner.findEnd(isEnd);
    const { data, offset: start } = scanner;
    this.#checkLength(end - start);
    if (end === data.length) {
      this.#pendingBlocks = [data.subarray(start)];
      this.#pendingLength = end - start;
      this.#isPendingEnd = isEnd;
      return undefined;
    }
    scanner.offset = end;
    if (++this.#blockTextCount === MIN_BULK_TEXT_COUNT) this.#asciiBlock = decodeAscii(data);
    try {
      return this.#asciiBlock?.slice(start, end) ?? this.#decodeBytes(data.subarray(start, end), true);
    } catch (error) {
      throw Object.assign(error as InputError, { location: { line: scanner.line } });
    }
  }

  #checkLength(byteCount: number): void {
    if (byteCount > MAX_LINE_LENGTH)
      throw this.#createError(
        'LIMIT_EXCEEDED',
        `the header or comment exceeds the limit of ${MAX_LINE_LENGTH} bytes`,
      );
  }

  #addChunk(observations: Values, stepCount: number, getLocation: Chunk['getLocation']): void {
    this.#stepCount += stepCount;
    this.chunks.push({ id: this.#id, observations, stepCount, isLast: false, getLocation });
  }

  #endRecord(): void {
    const lastChunk = this.chunks.at(-1);
    if (lastChunk && !lastChunk.isLast) lastChunk.isLast = true;
    else if (this.#id !== undefined) this.chunks.push(createClosingChunk(this.#id));
  }

  #createError(code: InputErrorCode, reason: string, details?: InputErrorDetails): InputError {
    return new InputError(code, reason, { ...details, location: { line: this.#scanner.line } });
  }
}

function createMissingHeaderError(line: number): InputError {
  return new InputError('INVALID_SYNTAX', 'FASTA must have a ">" line before its letters', {
    location: { line },
    remedies: [{ option: 'format', value: 'chars', condition: 'If the input is bare letters' }],
  });
}

/** The first word after ">". `test` is faster than `exec`, which allocates a result. */
function parseRecordId(header: string): string {
  RECORD_ID.lastIndex = 0;
  RECORD_ID.test(header);
  return header.slice(1, RECORD_ID.lastIndex).trimStart();
}

/** The text of `bytes`, or `undefined` unless each is an ASCII character. */
function decodeAscii(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(bytes);
  // A multibyte character shortens the text, and an invalid byte becomes U+FFFD.
  return text.length === bytes.length && !text.includes('\ufffd') ? text : undefined;
}

function isNonDigit(byte: number): boolean {
  return byte < 0x30 || byte > 0x39;
}

function concatenateBytes(blocks: Uint8Array[], byteCount: number): Uint8Array {
  const bytes = new Uint8Array(byteCount);
  let offset = 0;
  for (const block of blocks) {
    bytes.set(block, offset);
    offset += block.length;
  }
  return bytes;
}
