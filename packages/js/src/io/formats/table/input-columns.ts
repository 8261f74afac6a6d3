// Reads the columns that hold per-step inputs: covariates, and times.

import { formatValue } from '../../../core/errors.js';
import type { StepInputs } from '../../../data/step-inputs.js';
import { CellReader } from '../cells.js';
import type { InputSchema, ReadOptions, Table } from '../chunk.js';
import { InputError, type InputRemedy } from '../errors.js';
import { parseTimestamp } from './timestamps.js';

/** ISO 8601: a year, a month, a day, a time of day, and the hours and minutes of an offset. */
const ISO_TIMESTAMP =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([-+]\d\d)(?::?(\d\d))?)?)?$/;
/** ISO 8601 without separators. As numbers, 20240131 and 20240201 would be 70 days apart. */
const BASIC_DATE = /^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
const MILLISECONDS_PER_DAY = 86_400_000;

/** The names of the columns to read: each covariate's, and then the time column's. */
export function listInputNames({ requiredInputs }: InputSchema, { timeColumn }: ReadOptions): string[] {
  return [...(requiredInputs?.covariateNames ?? []), ...(timeColumn === undefined ? [] : [timeColumn])];
}

/** Parses the cells of one column. An error belongs to the cell after the last of `values`. */
type ColumnParser = (cells: string[]) => { values: Float64Array; error?: InputError };

export class InputColumnReader {
  readonly #covariateNames: readonly string[];
  readonly #parsers: ColumnParser[];
  /** The last time of the current sequence, and its cell. */
  #previous: { time: number; cell: string } | undefined;

  /** @param sampleRows The first rows of data. */
  constructor(
    private readonly table: Table,
    private readonly columns: number[],
    sampleRows: string[][],
    { requiredInputs }: InputSchema,
    private readonly options: ReadOptions,
  ) {
    this.#covariateNames = requiredInputs?.covariateNames ?? [];
    this.#parsers = columns.map((column, index) => {
      const sample = sampleRows.map((cells) => cells[column] ?? '');
      const isTime = index === this.#covariateNames.length;
      const pattern = isTime && detectTimestampPattern(sample);
      if (pattern) return (cells) => parseTimestamps(cells, pattern);
      const schema: InputSchema = { kind: 'numbers', valueTypes: [{ kind: isTime ? 'number' : 'binary' }] };
      return createNumberParser(new CellReader(schema, options, sample, table.delimiter === ';' ? ',' : '.'));
    });
  }

  /**
   * Returns the inputs, of which the first `stepCount` steps are valid, and the error of the next step.
   * @param lines The line of each step.
   */
  readInputs(
    getCell: (step: number, column: number) => string,
    lines: number[],
  ): { inputs: StepInputs; stepCount: number; error?: InputError } {
    let stepCount = lines.length;
    let firstError: InputError | undefined;
    const arrays = this.columns.map((column, index) => {
      const cells = lines.map((_, step) => getCell(step, column));
      const parsed = this.#parsers[index](cells);
      const isTime = index === this.#covariateNames.length;
      const { values, error } = (isTime && this.#findDecreasingTime(parsed.values, cells)) || parsed;
      if (error && values.length < stepCount) {
        stepCount = values.length;
        firstError = error;
        error.location = { line: lines[stepCount], column: this.table.header?.[column].trim() || column + 1 };
      }
      return values;
    });
    const inputs = {
      origin: 0,
      covariates: Object.fromEntries(this.#covariateNames.map((name, index) => [name, arrays[index]])),
      times: arrays[this.#covariateNames.length],
    };
    return { inputs, stepCount, error: firstError };
  }

  endSequence(): void {
    this.#previous = undefined;
  }

  /** The model would reject it too, but could quote a date only as its number of days. */
  #findDecreasingTime(times: Float64Array, cells: string[]): ReturnType<ColumnParser> | undefined {
    const previous = this.#previous;
    const step = times.findIndex(
      (time, index) => time < (index > 0 ? times[index - 1] : (previous?.time ?? time)),
    );
    if (step < 0) {
      if (times.length > 0) this.#previous = { time: times[times.length - 1], cell: cells[times.length - 1] };
      return undefined;
    }
    const { reverse, group } = this.options;
    const remedies: InputRemedy[] = [];
    if (!group) remedies.push({ option: 'group', condition: 'If a column identifies separate sequences' });
    if (!reverse) remedies.push({ option: 'reverse', value: true, condition: 'If the newest row is first' });
    const reason = `times must not decrease; received ${formatValue(cells[step])} after ${formatValue(cells[step - 1] ?? previous?.cell)}`;
    return { values: times.subarray(0, step), error: new InputError('INVALID_ORDER', reason, { remedies }) };
  }
}

function createNumberParser(cellReader: CellReader): ColumnParser {
  return (cells) => {
    const { observations, error } = cellReader.readSteps(cells, () => ({}));
    const values = observations as Float64Array;
    const missingStep = values.findIndex(Number.isNaN);
    if (missingStep < 0) return { values, error: error && adaptNumberError(error, cells[values.length]) };
    return {
      values: values.subarray(0, missingStep),
      error: new InputError('INVALID_VALUE', 'the value is missing', {
        hint: 'Only observations may be missing. Fill in each covariate and time, or remove the row.',
      }),
    };
  };
}

/** An input cannot be missing, so the option `missing` is no remedy. */
function adaptNumberError({ code, reason, hint, remedies }: InputError, cell: string): InputError {
  const isDate = [true, false].some((isDayFirst) => !Number.isNaN(parseTimestamp(cell, isDayFirst)));
  const otherRemedies = remedies.filter(({ option }) => option !== 'missing');
  return new InputError(code, reason, {
    hint:
      isDate && otherRemedies.length === 0
        ? 'A covariate must be a number. A time may also be an ISO 8601 date, such as 2024-01-31 or 2024-01-31 14:30.'
        : hint,
    remedies: otherRemedies,
  });
}

/** Returns `undefined` if the column holds numbers. */
function detectTimestampPattern(sample: string[]): RegExp | undefined {
  const cells = sample.map((cell) => cell.trim()).filter(Boolean);
  if (cells.some((cell) => ISO_TIMESTAMP.test(cell))) return ISO_TIMESTAMP;
  return cells.length > 0 && cells.every((cell) => BASIC_DATE.test(cell)) ? BASIC_DATE : undefined;
}

/** Converts timestamps to days since 1970. One without an offset is in UTC. */
function parseTimestamps(cells: string[], pattern: RegExp): ReturnType<ColumnParser> {
  const values = new Float64Array(cells.length);
  for (const [step, cell] of cells.entries()) {
    const [, year, month, day, time = '00:00', offsetHours = '+00', offsetMinutes = '00'] =
      pattern.exec(cell.trim()) ?? [];
    const date = `${year}-${month}-${day}`;
    // `Date.parse` reads this form alike in every runtime.
    values[step] = Date.parse(`${date}T${time}${offsetHours}:${offsetMinutes}`) / MILLISECONDS_PER_DAY;
    // `Date.parse` may roll February 30 over to March.
    if (Number.isNaN(values[step]) || new Date(date).getUTCDate() !== Number(day))
      return {
        values: values.subarray(0, step),
        error: new InputError(
          'INVALID_VALUE',
          `expected a date such as ${pattern === BASIC_DATE ? '20240131' : '2024-01-31'}; received ${formatValue(cell)}`,
        ),
      };
  }
  return { values };
}
