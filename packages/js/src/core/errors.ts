// Errors carry their location, cause and remedy as fields, so that each interface can word them in its own terms.
// `message` joins the same fields for library callers. docs/api.md lists the fields and the codes.

import { isList } from './arrays.js';

export type ErrorCode =
  | 'INVALID_MODEL'
  | 'UNSUPPORTED_VERSION'
  | 'MISSING_FIELD'
  | 'UNKNOWN_FIELD'
  | 'UNKNOWN_LABEL'
  | 'DUPLICATE_ENTRY'
  | 'AMBIGUOUS_LABELS'
  | 'SHAPE_MISMATCH'
  | 'INVALID_SUM'
  | 'INVALID_SNAPSHOT'
  | 'INVALID_OBSERVATION'
  | 'UNKNOWN_SYMBOL'
  | 'IMPOSSIBLE_SEQUENCE'
  | 'DEAD_END'
  | 'LIMIT_EXCEEDED'
  | 'FORCED_DEAD_END'
  | 'UNKNOWN_OPTION'
  | 'INVALID_ARGUMENT';

/** The route from a model's root to one node. A string is a field name or a label; a number is an index. */
export type ModelPath = readonly (string | number)[];

/** The change to one option that resolves an error. */
export interface Remedy<Option extends string = string, ListItem = never> {
  option: Option;
  /** The default is 'set'. */
  action?: 'set' | 'increase' | 'decrease' | 'remove';
  /** Absent if the caller must choose the value. For an option that holds a list, the item to add. */
  value?: string | number | boolean | ListItem;
  /** When the remedy applies, as the start of a sentence: "If each list is a sequence". */
  condition?: string;
}

export interface ErrorFields {
  /** Stable across releases, unlike the text. */
  code: ErrorCode;
  /** The cause, without location or advice. If `option` is present, this continues its name: "must be…". */
  reason: string;
  /** Sentences of advice that name no option, and so apply in every interface. */
  hint?: string;
  remedy?: Remedy;
  /** The option or argument that was rejected. */
  option?: string;
  path?: ModelPath;
  /** The zero-based step; for a stream, counted from its start. */
  position?: number;
  /** If a step has several values, the zero-based index of the rejected one. */
  column?: number;
  /** In a batch, the zero-based index of the sequence. */
  sequence?: number;
  /** The requested size and the maximum, in the unit that `reason` names. */
  size?: number;
  limit?: number;
}

export type ErrorDetails = Partial<Omit<ErrorFields, 'reason'>>;

export interface StructuredError extends Readonly<ErrorFields> {}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor assigns the interface's fields.
export class StructuredError extends Error {
  constructor(fields: ErrorFields, options?: ErrorOptions) {
    super(formatMessage(fields), options);
    Object.assign(this, fields);
  }
}

/** The model is malformed, or a saved stream does not match it. */
export class ModelError extends StructuredError {
  override name = 'ModelError';
  declare readonly path: ModelPath;

  constructor(reason: string, path: ModelPath, details?: ErrorDetails) {
    super({ code: 'INVALID_MODEL', ...details, reason, path });
  }
}

/** An error at one step of a sequence. */
export class PositionedError extends StructuredError {
  declare readonly position: number;
}

/** The model cannot read an observation. */
export class ObservationError extends PositionedError {
  override name = 'ObservationError';

  constructor(reason: string, position: number, details?: ErrorDetails) {
    super({ code: 'INVALID_OBSERVATION', ...details, reason, position });
  }
}

/** Every path has probability zero. `position` is the first step that no path reaches. */
export class ImpossibleSequenceError extends PositionedError {
  override name = 'ImpossibleSequenceError';

  constructor(reason: string, position: number, details?: ErrorDetails) {
    super({ code: 'IMPOSSIBLE_SEQUENCE', ...details, reason, position });
  }
}

/** The job exceeds a documented limit, or a stream's `maxLag` or `memoryLimit`. */
export class LimitError extends StructuredError {
  override name = 'LimitError';

  constructor(reason: string, details?: ErrorDetails, options?: ErrorOptions) {
    super({ code: 'LIMIT_EXCEEDED', ...details, reason }, options);
  }
}

function createArgumentError(ErrorClass: ErrorConstructor, reason: string, details?: ErrorDetails): Error {
  const fields: ErrorFields = { code: 'INVALID_ARGUMENT', ...details, reason };
  return Object.assign(new ErrorClass(formatMessage(fields)), fields);
}

export function createTypeError(reason: string, details?: ErrorDetails): TypeError {
  return createArgumentError(TypeError, reason, details);
}

export function createRangeError(reason: string, details?: ErrorDetails): RangeError {
  return createArgumentError(RangeError, reason, details);
}

/** A `RangeError` that reads "`option` must be `expected`; received `received`". */
export function createOptionError(
  option: string,
  expected: string,
  received: unknown,
  details?: ErrorDetails,
): RangeError {
  return createRangeError(formatRequirement(expected, received), { ...details, option });
}

/** Records on a positioned error the index of its sequence in a batch. */
export function addSequenceIndex(error: unknown, sequence: number): unknown {
  if (error instanceof PositionedError) error.message = formatMessage(Object.assign(error, { sequence }));
  return error;
}

function formatMessage(fields: ErrorFields): string {
  const { path, position, sequence, column } = fields;
  const step = sequence === undefined ? 'Position' : `Sequence ${sequence}, position`;
  const location = position === undefined ? path && formatPath(path) : `${step} ${position}`;
  const prefix = location && `${location}${column === undefined ? '' : `, column ${column}`}: `;
  return (prefix ?? '') + formatExplanation(fields);
}

/**
 * The reason, hint and remedy of an error, without its location.
 * @param formatOption Maps a library option to its name in the calling interface.
 */
export function formatExplanation(
  fields: Pick<ErrorFields, 'reason' | 'option' | 'hint' | 'remedy'>,
  formatOption = (option: string): string => option,
): string {
  const { reason, option, hint, remedy } = fields;
  const advice = [hint, remedy && formatRemedy(remedy, formatOption(remedy.option))]
    .filter(Boolean)
    .join(' ');
  return (option ? `${formatOption(option)} ` : '') + reason + (advice && `. ${advice}`);
}

/** The remedy as a sentence, such as "Increase maxLag." */
export function formatRemedy({ action = 'set', value, condition }: Remedy, optionName: string): string {
  const verb = condition ? `${condition}, ${action}` : action[0].toUpperCase() + action.slice(1);
  return `${verb} ${optionName}${value === undefined ? '' : ` to ${formatValue(value)}`}.`;
}

/** The path in JavaScript's property syntax, such as `emission.means[1]`. */
function formatPath(path: ModelPath): string {
  const accessors = path.map((key) =>
    typeof key === 'string' && /^[a-z_$][\w$]{0,39}$/i.test(key) ? `.${key}` : `[${formatValue(key)}]`,
  );
  return accessors.join('').replace(/^\./, '');
}

/** The reason for a rejected observation or model node. */
export function formatMismatch(expected: string, received: unknown): string {
  return `expected ${expected}; received ${formatValue(received)}`;
}

/** The reason for a rejected option or argument. */
export function formatRequirement(expected: string, received: unknown): string {
  return `must be ${expected}; received ${formatValue(received)}`;
}

export function formatChoices(choices: readonly unknown[]): string {
  return choices.map(formatValue).join(' or ');
}

/** A short description of a caller's value, for a message. */
export function formatValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (isList(value)) return `an array of length ${value.length}`;
  if (typeof value === 'function') return 'a function';
  if (!value || typeof value !== 'object') return String(value);
  const type = Object.prototype.toString.call(value).slice(8, -1);
  return type === 'Object' ? 'an object' : `an object of type ${type}`;
}

/** "1 step", "2 steps". */
export function pluralizeCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Maps a batch, and adds the sequence's index to a positioned error. */
export function mapSequences<Item, Result>(
  batch: Iterable<Item>,
  mapSequence: (item: Item) => Result,
): Result[] {
  const results: Result[] = [];
  for (const item of validateBatch(batch)) {
    try {
      results.push(mapSequence(item));
    } catch (error) {
      throw addSequenceIndex(error, results.length);
    }
  }
  return results;
}

/** Rejects a non-iterable, and a string, which would be read as one sequence per character. */
export function validateBatch<Item>(batch: Iterable<Item>): Iterable<Item> {
  if (typeof batch === 'object' && batch?.[Symbol.iterator]) return batch;
  throw createTypeError(formatRequirement('an array of sequences', batch), { option: 'sequences' });
}
