import type { Labels } from '../core/labels.js';

const MAX_LOOKUP_KEY = 2 ** 17;

/** Whether at least half of the symbols are longer than one character, and whether at least half are numbers. */
interface SymbolMajority {
  isWords: boolean;
  isNumbers: boolean;
}

/** Maps a symbol to its row of the emission table. -1 means that it has none, or that a lookup table cannot tell. */
export class Alphabet {
  /** The number of leading symbols that are the numbers 0, 1, 2 and so on. */
  readonly identityPrefixLength: number;
  #majority: SymbolMajority | undefined;
  #rowsByNumber: Int32Array | undefined;
  #rowsByCodePoint: Int32Array | undefined;
  #rowsByIndex: Int32Array | undefined;

  constructor(
    readonly symbols: Labels,
    /** The row that the model's `unknown` policy assigns to an unlisted symbol. */
    readonly unlistedRow: number,
  ) {
    const firstMismatch = symbols.list.findIndex((_, index) => symbols.indexOf(index) !== index);
    this.identityPrefixLength = firstMismatch < 0 ? symbols.count : firstMismatch;
  }

  /** The row of a missing step. */
  get missingRow(): number {
    return this.symbols.count;
  }

  /** Excludes the symbol that replaces unlisted ones, and markers such as `<s>`. */
  get majority(): SymbolMajority {
    this.#majority ??= this.#classifySymbols();
    return this.#majority;
  }

  /** Whether an unlisted value indicates the wrong container: bytes, indices, or a whole text as one step. */
  indicatesWrongContainer(value: string | number, isTypedArray: boolean): boolean {
    const { isWords, isNumbers } = this.majority;
    const isListed = (character: string): boolean => this.symbols.indexOf(character) >= 0;
    if (typeof value === 'number')
      return (
        isTypedArray &&
        !Number.isNaN(value) &&
        (!isNumbers || (value < 128 && isListed(String.fromCharCode(value))))
      );
    return !isWords && !isNumbers && value !== '' && Array.from(value).every(isListed);
  }

  // Lookup tables avoid a hash lookup per step for the common containers. Each has an entry for every byte value.

  get rowsByNumber(): Int32Array {
    this.#rowsByNumber ??= this.#createLookupTable(
      (label) => (/^(0|[1-9]\d*)$/.test(label) ? Number(label) : -1),
      -1,
    );
    return this.#rowsByNumber;
  }

  get rowsByCodePoint(): Int32Array {
    this.#rowsByCodePoint ??= this.#createLookupTable(
      (label) => (isCharacter(label) ? (label.codePointAt(0) as number) : -1),
      this.unlistedRow,
    );
    return this.#rowsByCodePoint;
  }

  get rowsByIndex(): Int32Array {
    this.#rowsByIndex ??= this.#createIndexTable();
    return this.#rowsByIndex;
  }

  #classifySymbols(): SymbolMajority {
    const labels = this.symbols.list
      .map(String)
      .filter((label, row) => row !== this.unlistedRow && !/^[<[].+[>\]]$/.test(label));
    const isMajority = (predicate: (label: string) => boolean): boolean =>
      labels.filter(predicate).length / labels.length >= 0.5;
    return {
      isWords: isMajority((label) => !isCharacter(label)),
      isNumbers: isMajority((label) => String(Number(label)) === label),
    };
  }

  #createIndexTable(): Int32Array {
    const { count } = this.symbols;
    return new Int32Array(Math.max(count, 256)).map((_, index) => (index < count ? index : -1));
  }

  #createLookupTable(getKey: (label: string) => number, defaultRow: number): Int32Array {
    const keys = this.symbols.list.map((label) => getKey(String(label)));
    const maxKey = keys.reduce((max, key) => (key > max && key < MAX_LOOKUP_KEY ? key : max), 255);
    const table = new Int32Array(maxKey + 1).fill(defaultRow);
    keys.forEach((key, row) => {
      if (key >= 0 && key <= maxKey) table[key] = row;
    });
    return table;
  }
}

function isCharacter(label: string): boolean {
  return /^.$/su.test(label);
}
