// Either each top-level JSON value is one step of the file's only sequence, or each is a whole sequence.

import { isRecord } from '../../../core/arrays.js';
import { formatValue, pluralizeCount } from '../../../core/errors.js';
import { createLabelMatcher } from '../cells.js';
import {
  type Chunk,
  type Chunks,
  createClosingChunk,
  createLineLookup,
  type InputSchema,
  type ReadOptions,
} from '../chunk.js';
import { InputError } from '../errors.js';
import { reportReading } from '../notes.js';
import { SymbolMatcher } from '../symbol-matcher.js';
import { splitColumnOption } from '../table/column-names.js';
import { SAMPLE_LINE_COUNT } from '../table/sample.js';
import type { Text } from '../text.js';
import { selectFields } from './records.js';
import { getColumnFields, getRecordFields, rejectDescendingTime } from './time-order.js';
import { type JsonBatch, readJsonValues } from './values.js';

export async function* readJsonLines(text: Text, schema: InputSchema, options: ReadOptions): Chunks {
  const converter = new ValueConverter(schema, options);
  for await (const batch of readJsonValues(text, schema)) {
    try {
      converter.convertBatch(batch);
    } finally {
      yield converter.chunks.splice(0);
    }
  }
  yield converter.endInput();
}

class ValueConverter {
  readonly chunks: Chunk[] = [];
  /** For each value of a step, if it is a symbol or a label. */
  readonly #symbolMatchers: (SymbolMatcher | undefined)[];
  /** The first record determines these, because a comma in `options.column` may be part of a key. */
  #fieldNames: readonly string[] | undefined;
  /** The first value determines this. */
  #isStepPerValue: boolean | undefined;
  /** The first records, if each is a step. */
  readonly #firstRecords: unknown[] = [];
  #valueCount = 0;
  #blankLineCount = 0;
  #missingCount = 0;
  /** The length of every sequence, as long as all are equally long lists that could be rows. Otherwise 0. */
  #commonLength: number | undefined;

  constructor(
    private readonly schema: InputSchema,
    private readonly options: ReadOptions,
  ) {
    this.#symbolMatchers = schema.symbols
      ? [new SymbolMatcher(schema)]
      : (schema.valueTypes ?? []).map((type) => createLabelMatcher(type));
  }

  get #dimensions(): number | undefined {
    return this.schema.dimensions ?? (this.#fieldNames ?? this.options.column)?.length;
  }

  /** Converts `values` in place. */
  convertBatch({ values, sources, lines, blankLineCount }: JsonBatch): void {
    let index = 0;
    try {
      for (; index < values.length; index++) {
        let value = values[index];
        const records = typeof value === 'object' && this.#hasStepRecords(value) ? value : undefined;
        if (records) {
          this.#fieldNames ??=
            splitColumnOption(this.options.column, [Object.keys([value].flat()[0] as object)]) ??
            this.schema.columnNames;
          value = selectFields(value, sources[index], this.#fieldNames);
        }
        const isStep = typeof value !== 'object' || this.#isStep(value);
        this.#isStepPerValue ??= isStep;
        if (isStep !== this.#isStepPerValue) throw this.#createShapeError();
        if (records && this.#valueCount + index < (isStep ? SAMPLE_LINE_COUNT : 1))
          this.#validateOrder(records, sources[index], isStep);
        if (isStep) values[index] = this.#convertStep(value);
        else this.#addSequence(value, sources[index], lines[index]);
      }
    } catch (error) {
      if (error instanceof InputError) error.location = { line: lines[index] };
      throw error;
    } finally {
      values.length = index;
      if (this.#isStepPerValue && index > 0)
        this.chunks.push({
          observations: values,
          stepCount: index,
          isLast: false,
          getLocation: createLineLookup(lines),
          fieldNames: this.#fieldNames,
        });
    }
    this.#valueCount += index;
    this.#blankLineCount += blankLineCount;
  }

  /** Reports how the input was read, and returns its last chunks. */
  endInput(): Chunk[] {
    rejectDescendingTime(getRecordFields(this.#firstRecords), this.#fieldNames);
    const valueCount = this.#valueCount;
    const length = valueCount > 1 && this.#commonLength;
    if (length && this.#dimensions === undefined && valueCount >= length) {
      throw new InputError('AMBIGUOUS_INPUT', `every line has ${pluralizeCount(length, 'value')}`, {
        remedies: [
          { option: 'dimensions', value: length, condition: 'If a line is a step' },
          { option: 'dimensions', value: 1, condition: 'If it is a sequence' },
        ],
      });
    }
    const blankCount = this.#isStepPerValue ? this.#blankLineCount : 0;
    const notes = [
      length ? `each line is a sequence of ${pluralizeCount(length, 'step')}` : false,
      blankCount && `${pluralizeCount(blankCount, 'blank row')} skipped`,
      this.#missingCount && pluralizeCount(this.#missingCount, 'missing value'),
    ];
    const summary = pluralizeCount(valueCount, this.#isStepPerValue ? 'step' : 'sequence');
    reportReading(this.options, summary, notes);
    return this.#isStepPerValue ? [createClosingChunk()] : [];
  }

  /** Checks the start of the file's first sequence. A record that is one step is buffered until the sample is full. */
  #validateOrder(records: unknown, source: string, isStep: boolean): void {
    if (this.options.index === false) return;
    if (isStep && this.#firstRecords.push(records) < SAMPLE_LINE_COUNT) return;
    const list = isStep ? this.#firstRecords.splice(0) : records;
    rejectDescendingTime(
      Array.isArray(list) ? getRecordFields(list) : getColumnFields(source),
      this.#fieldNames,
    );
  }

  /** Whether `value` is a record with observations among its fields, or a list of such records. */
  #hasStepRecords(value: unknown): boolean {
    if (Array.isArray(value)) return isRecord(value[0]);
    return isRecord(value) && (this.options.column !== undefined || !Object.hasOwn(value, 'observations'));
  }

  #isStep(value: unknown): boolean {
    if (!Array.isArray(value)) return !isRecord(value);
    return (this.#dimensions ?? 1) > 1 && value.length > 0 && !value.some(Array.isArray);
  }

  /** Matches strings to the model's symbols, and counts missing values. */
  #convertStep(step: unknown): unknown {
    if (!Array.isArray(step)) return this.#convertValue(step, 0);
    for (let column = 0; column < step.length; column++)
      if (typeof step[column] !== 'number') step[column] = this.#convertValue(step[column], column);
    return step;
  }

  #convertValue(value: unknown, column: number): unknown {
    if (typeof value === 'string') return this.#symbolMatchers[column]?.findSymbol(value) ?? value;
    if (value === null) this.#missingCount++;
    return value;
  }

  #addSequence(value: unknown, source: string, line: number): void {
    const { id = line, observations } = isRecord(value) ? value : { observations: value };
    const steps = typeof observations === 'string' ? Array.from(observations) : observations;
    if (!Array.isArray(steps))
      throw new InputError(
        'INVALID_VALUE',
        `"observations" must be a list or a string, not ${formatValue(observations)}`,
      );
    const isCommonLength = steps === value && steps.length === (this.#commonLength ?? steps.length);
    this.#commonLength = isCommonLength && couldBeRow(steps) ? steps.length : 0;
    for (let step = 0; step < steps.length; step++) steps[step] = this.#convertStep(steps[step]);
    this.chunks.push({
      id: isRecord(value) ? formatId(id, source) : String(line),
      observations: steps,
      stepCount: steps.length,
      isLast: true,
      getLocation: createConstantLookup(line),
      fieldNames: this.#fieldNames,
    });
  }

  #createShapeError(): InputError {
    const kind = this.#isStepPerValue ? 'steps' : 'whole sequences';
    return new InputError('SHAPE_MISMATCH', `the lines above are ${kind}, but this is not`, {
      remedies:
        this.#dimensions === undefined ? [{ option: 'dimensions', condition: 'If a list is one step' }] : [],
    });
  }
}

function createConstantLookup(line: number): Chunk['getLocation'] {
  return () => ({ line });
}

/** Text alone is a sequence of symbols. */
function couldBeRow(values: unknown[]): boolean {
  const hasNumber = values.some((value) => typeof value === 'number');
  return values.every((value) => value === null || (typeof value !== 'object' && hasNumber));
}

/** A number keeps its source text, because a float64 would round an id of many digits. */
function formatId(id: unknown, source: string): string {
  if (typeof id !== 'number') return isRecord(id) ? JSON.stringify(id) : String(id);
  const matches = source.matchAll(/"id"\s*:\s*(-?[\d.eE+-]+)/g);
  return matches.find(([, text]) => Number(text) === id)?.[1] ?? String(id);
}
