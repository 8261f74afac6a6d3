// A reader reports its location, cause and remedies as fields. Each interface words the remedies in its own terms.

import { formatValue, type Remedy } from '../../core/errors.js';
import type { InputLocation, LineRange, ReadOptions } from './chunk.js';

export type InputErrorCode =
  | 'UNSUPPORTED_FORMAT'
  | 'INVALID_ENCODING'
  | 'INVALID_SYNTAX'
  | 'INVALID_VALUE'
  | 'INVALID_ORDER'
  | 'UNKNOWN_SYMBOL'
  | 'UNKNOWN_COLUMN'
  | 'SHAPE_MISMATCH'
  | 'AMBIGUOUS_INPUT'
  | 'EMPTY_INPUT'
  | 'INCOMPATIBLE_OPTION'
  | 'LIMIT_EXCEEDED';

/** A remedy that names an option of a reader or of the command that calls it. */
export type InputRemedy = Remedy<
  keyof ReadOptions | 'dimensions' | 'emission' | 'maxLag' | 'output',
  LineRange
>;

export interface InputErrorDetails {
  location?: InputLocation;
  /** Sentences of advice that name no option, and so apply in every interface. */
  hint?: string;
  remedies?: InputRemedy[];
}

/** The input is malformed or ambiguous. `message` joins `reason` and `hint`. */
export class InputError extends Error {
  override name = 'InputError';
  location: InputLocation | undefined;
  readonly hint: string | undefined;
  readonly remedies: InputRemedy[];

  /** @param reason The cause, without location, advice or final period. */
  constructor(
    readonly code: InputErrorCode,
    readonly reason: string,
    { location, hint, remedies = [] }: InputErrorDetails = {},
  ) {
    super(hint ? `${reason}. ${hint}` : reason);
    this.location = location;
    this.hint = hint;
    this.remedies = remedies;
  }
}

/** As in "line 3", "row [0, 17]" or `levels.csv, line 3, column "flow"`. */
export function formatLocation({ file, line, arrayIndex, column, position }: InputLocation = {}): string {
  const parts = [
    file,
    line && `line ${line}`,
    arrayIndex && `row [${arrayIndex.join(', ')}]`,
    column && `column ${formatValue(column)}`,
  ];
  return parts.filter(Boolean).join(', ') + (position === undefined ? '' : ` (position ${position})`);
}

/**
 * The reason, hint and remedies of an error, without its location.
 * @param formatChange Words a remedy as an imperative in lower case, or returns `undefined` if the interface has
 * no such option.
 */
export function formatInputError(
  { reason, hint, remedies }: Pick<InputError, 'reason' | 'hint' | 'remedies'>,
  formatChange: (remedy: InputRemedy) => string | undefined,
): string {
  const sentences = remedies.map((remedy) => {
    const change = formatChange(remedy);
    if (!change) return undefined;
    return remedy.condition
      ? `${remedy.condition}, ${change}.`
      : `${change[0].toUpperCase()}${change.slice(1)}.`;
  });
  const advice = [hint, ...sentences].filter(Boolean).join(' ');
  return advice ? `${reason}. ${advice}` : reason;
}

/** For a blank line that `blankLines` does not define. */
export function createBlankLineError(line: number): InputError {
  return new InputError(
    'AMBIGUOUS_INPUT',
    'this blank line, or row of empty cells, could be a missing step',
    {
      location: { line },
      remedies: [
        { option: 'blankLines', value: 'missing', condition: 'If it is' },
        { option: 'blankLines', value: 'split', condition: 'If it separates sequences' },
        { option: 'blankLines', value: 'skip', condition: 'Otherwise' },
      ],
    },
  );
}
