// The inner loop of the FASTA reader: it translates a block of bytes to one byte per step.

import { SKIP } from './letters.js';

export const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const HIGH_BITS = 0x80808080 | 0;

/** A table from `letters.ts`, and its extension to pairs of bytes. */
export class TranslationTable {
  readonly pairs = new Uint16Array(2 ** 16);

  constructor(readonly bytes: Uint8Array) {
    for (let pair = 0; pair < 2 ** 16; pair++)
      this.pairs[pair] = bytes[pair & 0xff] | (bytes[pair >> 8] << 8);
  }
}

/** A cursor in one block of the file. */
export class Scanner {
  offset = 0;
  /** The translated steps, in the first `outputLength` elements. */
  readonly output: Uint8Array;
  outputLength = 0;
  private readonly inputView: DataView;
  private readonly outputView: DataView;

  /**
   * @param line The one-based line number at `offset`.
   * @param precedingByte The byte before `data` in the file.
   */
  constructor(
    readonly data: Uint8Array,
    public line = 1,
    private readonly precedingByte = LINE_FEED,
  ) {
    this.output = new Uint8Array(data.length);
    this.inputView = new DataView(data.buffer, data.byteOffset, data.length);
    this.outputView = new DataView(this.output.buffer);
  }

  getPreviousByte(offset = this.offset): number {
    return offset > 0 ? this.data[offset - 1] : this.precedingByte;
  }

  /** The offset of the next byte that satisfies `isEnd`, or the block's length. */
  findEnd(isEnd: (byte: number) => boolean): number {
    const { data } = this;
    let end = this.offset;
    while (end < data.length && !isEnd(data[end])) end++;
    return end;
  }

  /** Translates bytes up to the end of the block, or up to a byte whose entry is STOP. */
  translateBytes({ bytes, pairs }: TranslationTable): void {
    const { data, output, inputView, outputView } = this;
    const end = data.length;
    let { offset, line, outputLength } = this;
    for (; offset < end; offset++) {
      // Eight bytes at a time. Only SKIP and STOP have the high bit set, and those entries are overwritten.
      while (offset + 8 < end) {
        const first = inputView.getInt32(offset, true);
        const second = inputView.getInt32(offset + 4, true);
        const low = pairs[first & 0xffff] | (pairs[first >>> 16] << 16);
        const high = pairs[second & 0xffff] | (pairs[second >>> 16] << 16);
        outputView.setInt32(outputLength, low, true);
        outputView.setInt32(outputLength + 4, high, true);
        if ((low | high) & HIGH_BITS) {
          const letterCount = low & HIGH_BITS ? countLeadingLetters(low) : 4 + countLeadingLetters(high);
          offset += letterCount;
          outputLength += letterCount;
          break;
        }
        offset += 8;
        outputLength += 8;
      }
      const byte = data[offset];
      if (bytes[byte] < SKIP) output[outputLength++] = bytes[byte];
      else if (bytes[byte] !== SKIP) break;
      else if (startsLineBreak(byte, this.getPreviousByte(offset))) line++;
    }
    this.offset = offset;
    this.line = line;
    this.outputLength = outputLength;
  }
}

/** Of four little-endian entries, the number that precede the first SKIP or STOP. */
function countLeadingLetters(entries: number): number {
  const highBits = entries & HIGH_BITS;
  return (31 - Math.clz32(highBits & -highBits)) >> 3;
}

export function isLineBreak(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** CR LF is one line break. */
function startsLineBreak(byte: number, previousByte: number): boolean {
  return byte === CARRIAGE_RETURN || (byte === LINE_FEED && previousByte !== CARRIAGE_RETURN);
}

/** Returns the line number of a step, in a run of letters and white space that starts at `start` on `startLine`. */
export function findStepLine(
  { bytes }: TranslationTable,
  data: Uint8Array,
  start: number,
  precedingByte: number,
  startLine: number,
  step: number,
): number {
  let line = startLine;
  for (let offset = start, stepCount = 0; offset < data.length; offset++) {
    if (bytes[data[offset]] < SKIP && stepCount++ === step) break;
    if (startsLineBreak(data[offset], offset > start ? data[offset - 1] : precedingByte)) line++;
  }
  return line;
}
