import { InputError, type InputRemedy } from './errors.js';
import { MAX_LINE_LENGTH } from './limits.js';

/** Small enough that the objects made from one block are collected in the young generation. */
const BLOCK_BYTES = { rows: 2 ** 15, tokens: 2 ** 16 };
/** The bytes that a new decoder needs to find a character boundary. */
const SYNC_BYTES = 4;

/** Decoded text with its original line endings. No CR LF is split between two strings. */
export type Text = AsyncGenerator<string, void>;

/** The function decodes the next bytes of a text and, if they are the last or absent, checks that no character is incomplete. */
export function createTextDecoder(encoding = 'utf-8'): (data?: Uint8Array, isFinal?: boolean) => string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (data, isFinal = !data) => {
    try {
      return decoder.decode(data, { stream: !isFinal });
    } catch {
      const remedies: InputRemedy[] = [
        {
          option: 'encoding',
          value: 'windows-1252',
          condition: 'If it is Western European text from Windows',
        },
        { option: 'encoding', value: 'utf-16le', condition: 'If it was saved as "Unicode text"' },
      ];
      throw new InputError('INVALID_ENCODING', `the input is not valid ${encoding} text`, {
        remedies: remedies.filter(({ value }) => value !== decoder.encoding),
      });
    }
  };
}

/** Decodes `bytes`. The text before an invalid byte sequence is yielded before the error is thrown. */
export async function* readText(
  bytes: AsyncIterable<Uint8Array>,
  encoding?: string,
  unit: keyof typeof BLOCK_BYTES = 'rows',
): Text {
  const decodeBytes = createTextDecoder(encoding);
  let pendingReturn = '';
  let previousBytes: number[] = [];
  let currentBytes: Uint8Array | undefined;
  try {
    for await (const data of bytes) {
      for (let offset = 0; offset < data.length; offset += BLOCK_BYTES[unit]) {
        currentBytes = data.subarray(offset, offset + BLOCK_BYTES[unit]);
        const text = pendingReturn + decodeBytes(currentBytes);
        // An odd count is kept odd, so that `previousBytes` starts on a UTF-16 code unit.
        const keptCount = SYNC_BYTES + ((previousBytes.length + currentBytes.length) % 2);
        previousBytes = [...previousBytes, ...currentBytes.subarray(-keptCount)].slice(-keptCount);
        currentBytes = undefined;
        pendingReturn = text.endsWith('\r') ? '\r' : '';
        if (text !== pendingReturn) yield pendingReturn ? text.slice(0, -1) : text;
      }
    }
    decodeBytes();
  } catch (error) {
    const decoder = new TextDecoder(encoding);
    decoder.decode(Uint8Array.from(previousBytes), { stream: true });
    const validText = pendingReturn + decoder.decode(currentBytes).split('\ufffd', 1)[0];
    if (validText) yield validText;
    throw error;
  }
  if (pendingReturn) yield pendingReturn;
}

export interface TextBlock {
  /** With every line ending converted to "\n". */
  text: string;
  /** With the original line endings. */
  raw: string;
  /** The one-based number of the line in which the block starts. */
  line: number;
  lineBreakCount: number;
}

export function createTextBlock(raw: string, line: number): TextBlock {
  const text = raw.includes('\r') ? raw.split('\r\n').join('\n').replaceAll('\r', '\n') : raw;
  return { text, raw, line, lineBreakCount: countLineBreaks(text) };
}

/** Splits `source` into blocks that each end with a line break or with one of the characters of `delimiters`. */
export async function* splitAtDelimiters(source: Text, delimiters = ''): AsyncGenerator<TextBlock, void> {
  let remainder = '';
  let line = 1;
  try {
    for await (const text of source) {
      const end = Math.max(
        ...Array.from(`\n\r${delimiters}`, (delimiter) =>
          text.includes(delimiter) ? text.lastIndexOf(delimiter) + 1 : 0,
        ),
      );
      if (remainder.length + (end || text.length) > MAX_LINE_LENGTH)
        throw new InputError(
          'LIMIT_EXCEEDED',
          `the ${delimiters ? 'token' : 'line'} is longer than the limit of ${MAX_LINE_LENGTH} characters`,
        );
      if (end > 0) {
        // Unlike `+`, `join` creates a flat string, which is faster to search and to slice.
        const block = createTextBlock([remainder, text.slice(0, end)].join(''), line);
        yield block;
        line += block.lineBreakCount;
        remainder = '';
      }
      remainder += text.slice(end);
    }
  } catch (error) {
    if (error instanceof InputError) error.location ??= { line };
    throw error;
  }
  if (remainder) yield createTextBlock(`${remainder}\n`, line);
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let offset = text.indexOf('\n'); offset >= 0; offset = text.indexOf('\n', offset + 1)) count++;
  return count;
}

/** Each complete line of `raw`, with its line ending. */
export function splitLines(raw: string): string[] {
  return raw.match(/[^\r\n]*(?:\r\n?|\n)/gy) ?? [];
}
