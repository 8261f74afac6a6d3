// Two representations of consecutive rows. Text without quotes is only indexed, so unused cells cost nothing.

const LINE_FEED = 10;
const SPACE = 32;
const MAX_ASCII = 127;

export interface Rows {
  readonly rowCount: number;
  /** The line on which the row starts. */
  getLine(row: number): number;
  /** Zero for a blank line. */
  getCellCount(row: number): number;
  /** The empty string if the row ends before `column`. */
  getCell(row: number, column: number): string;
  /** The lines of the rows from `startRow` up to `endRow`, if they are stored as text. */
  getText?(startRow: number, endRow: number): string;
}

export class CellRows implements Rows {
  constructor(
    readonly cells: string[][] = [],
    readonly lines: number[] = [],
  ) {}

  get rowCount(): number {
    return this.cells.length;
  }

  getLine(row: number): number {
    return this.lines[row];
  }

  getCellCount(row: number): number {
    return this.cells[row].length;
  }

  getCell(row: number, column: number): string {
    return this.cells[row][column] ?? '';
  }
}

export class IndexedRows implements Rows {
  readonly #text: string;
  readonly #firstLine: number;
  /** The offset in the text of each cell, and then the text's length. */
  readonly #cellOffsets: Int32Array;
  /** The index in `#cellOffsets` of each row's first cell, and then the number of cells. */
  readonly #rowOffsets: Int32Array;

  /** @param text `rowCount` lines that each end with "\n". */
  constructor(
    text: string,
    delimiter: string,
    firstLine: number,
    readonly rowCount: number,
  ) {
    const delimiterCode = delimiter.charCodeAt(0);
    const rowOffsets = new Int32Array(rowCount + 1);
    let cellOffsets = new Int32Array(4 * rowCount + 1);
    for (let offset = 0, cellCount = 0, row = 0; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code !== delimiterCode && code !== LINE_FEED) continue;
      if (++cellCount === cellOffsets.length)
        cellOffsets = new Int32Array(cellOffsets.buffer.transferToFixedLength(2 * cellOffsets.byteLength));
      cellOffsets[cellCount] = offset + 1;
      if (code === LINE_FEED) rowOffsets[++row] = cellCount;
    }
    this.#text = text;
    this.#firstLine = firstLine;
    this.#cellOffsets = cellOffsets;
    this.#rowOffsets = rowOffsets;
  }

  getLine(row: number): number {
    return this.#firstLine + row;
  }

  getCellCount(row: number): number {
    const cellCount = this.#rowOffsets[row + 1] - this.#rowOffsets[row];
    if (cellCount > 1) return cellCount;
    const firstCode = this.#text.charCodeAt(this.#cellOffsets[this.#rowOffsets[row]]);
    return (firstCode > SPACE && firstCode < MAX_ASCII) || this.getCell(row, 0).trim() ? 1 : 0;
  }

  getCell(row: number, column: number): string {
    const cell = this.#rowOffsets[row] + column;
    return cell < this.#rowOffsets[row + 1]
      ? this.#text.slice(this.#cellOffsets[cell], this.#cellOffsets[cell + 1] - 1)
      : '';
  }

  getText(startRow: number, endRow: number): string {
    const [start, end] = [startRow, endRow].map((row) => this.#cellOffsets[this.#rowOffsets[row]]);
    return this.#text.slice(start, end);
  }
}

export function getCells(rows: Rows, row: number): string[] {
  const cells = new Array<string>(rows.getCellCount(row));
  for (let column = 0; column < cells.length; column++) cells[column] = rows.getCell(row, column);
  return cells;
}

/** The number of cells up to and including the last one that is not blank. */
export function countUsedCells(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}
