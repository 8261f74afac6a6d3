import type { FileChunk } from '../chunk.js';
import { InputError } from '../errors.js';
import { MAX_PENDING_CHARACTERS, MAX_PENDING_ROWS } from '../limits.js';

interface RowBlock<Row> {
  rowCount: number;
  characterCount: number;
  getRow(step: number): Row;
  next?: RowBlock<Row>;
}

/** A FIFO queue of the rows whose states are not yet decoded. It stores one block per chunk, to save memory. */
export class PendingRowQueue<Row> {
  private head: RowBlock<Row> = { rowCount: 0, characterCount: 0, getRow: () => undefined as never };
  private tail = this.head;
  private headOffset = 0;
  private rowCount = 0;
  private characterCount = 0;

  enqueueChunk(
    { file, stepCount: rowCount }: FileChunk,
    characterCount: number,
    getRow: (step: number) => Row,
  ): void {
    this.rowCount += rowCount;
    this.characterCount += characterCount;
    if (this.rowCount > MAX_PENDING_ROWS || this.characterCount > MAX_PENDING_CHARACTERS) {
      throw new InputError(
        'LIMIT_EXCEEDED',
        `the rows with undecided states exceed the limit of ${MAX_PENDING_ROWS} rows or ${MAX_PENDING_CHARACTERS} characters`,
        {
          location: { file },
          remedies: [
            { option: 'maxLag' },
            { option: 'output', value: 'segments', condition: 'If the rows are not needed' },
          ],
        },
      );
    }
    this.tail = this.tail.next = { rowCount, characterCount, getRow };
  }

  dequeueRow(): Row {
    while (this.headOffset === this.head.rowCount) {
      this.characterCount -= this.head.characterCount;
      this.head = this.head.next as RowBlock<Row>;
      this.headOffset = 0;
    }
    this.rowCount--;
    return this.head.getRow(this.headOffset++);
  }
}
