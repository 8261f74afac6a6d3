import { pluralizeCount } from '../../../core/errors.js';
import type { CellReader } from '../cells.js';
import { type Chunk, createLineLookup, type ReadOptions } from '../chunk.js';
import { createBlankLineError, type InputRemedy } from '../errors.js';
import { reportReading } from '../notes.js';

export const TABLE_REMEDY: InputRemedy = {
  option: 'format',
  value: 'csv',
  condition: 'If the input is a table',
};

/** Groups tokens into steps, and steps into chunks. */
export class ChunkBuilder {
  readonly chunks: Chunk[] = [];
  private id: string | undefined;
  private isSequenceOpen = false;
  private stepCount = 0;
  private skippedLineCount = 0;
  private tokens: string[] = [];
  /** The line number of each complete step among `tokens`. */
  private lines: number[] = [];

  constructor(
    private readonly cellReader: CellReader,
    private readonly options: ReadOptions,
  ) {}

  addToken(token: string, line: number): void {
    if (!this.isSequenceOpen) {
      if (this.options.lines || this.options.blankLines === 'split') this.id = String(line);
      this.isSequenceOpen = true;
    }
    if (this.tokens.push(token) === (this.lines.length + 1) * this.cellReader.dimensions)
      this.lines.push(line);
  }

  addBlankLine(line: number): void {
    const { blankLines } = this.options;
    if (!blankLines) throw createBlankLineError(line);
    if (blankLines === 'split') this.flushSteps(true);
    else if (blankLines === 'skip') this.skippedLineCount++;
    else for (let index = 0; index < this.cellReader.dimensions; index++) this.addToken('', line);
  }

  /** Moves the complete steps to `chunks`. At an invalid token, it moves the earlier steps and throws. */
  flushSteps(endsSequence: boolean): void {
    const { id, tokens, lines, cellReader } = this;
    if (lines.length === 0 && !(endsSequence && this.isSequenceOpen)) return;
    // A block of text may end inside a step.
    this.tokens = tokens.splice(lines.length * cellReader.dimensions);
    this.lines = [];
    this.isSequenceOpen = !endsSequence;
    const { observations, stepCount, error } = cellReader.readSteps(
      tokens,
      (step) => ({ line: lines[step] }),
      () => [TABLE_REMEDY],
    );
    this.stepCount += stepCount;
    this.chunks.push({
      id,
      observations,
      stepCount,
      isLast: endsSequence && !error,
      getLocation: createLineLookup(lines),
    });
    if (error) throw error;
  }

  /** Reports `inference`, skipped lines and missing values to `onNote`, if there are any. */
  reportNotes(inference: string | false): void {
    const { missingCount } = this.cellReader;
    const notes = [
      inference,
      this.skippedLineCount && `${pluralizeCount(this.skippedLineCount, 'blank row')} skipped`,
      missingCount && pluralizeCount(missingCount, 'missing value'),
    ];
    reportReading(this.options, pluralizeCount(this.stepCount, 'step'), notes);
  }
}
