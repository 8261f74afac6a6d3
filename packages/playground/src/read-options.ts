// The readers' options as form fields: their labels, their parsing, and how a reader's remedy changes them.

import type { InputRemedy, LineRange, ReadOptions } from 'viterbi-hmm/io';

export type FieldName = keyof ReadOptions & keyof typeof CONTROL_TABLE;
/** The text of each field that does not have its default. */
export type ReadFields = Partial<Record<FieldName, string>>;

interface Control {
  label: string;
  /** For a menu: the label of each value. The empty value is the default. */
  choices?: Record<string, string>;
  placeholder?: string;
  /** For a list: the text that a remedy puts before the item that it adds. */
  separator?: string;
  /** Converts the field's text to the option's value. Without it, the text is the value. */
  parseText?(text: string): unknown;
}

const ENCODINGS = 'utf-16le windows-1252 windows-1250 windows-1251 gb18030 big5 shift_jis euc-kr'.split(' ');
const parseBoolean = (text: string): boolean => text === 'true';

const CONTROL_TABLE = {
  column: { label: 'Columns', placeholder: 'such as level, or x,y', parseText: (text) => [text] },
  group: { label: 'Group column', placeholder: 'such as station' },
  header: {
    label: 'Header',
    choices: { '': 'automatic', true: 'the first row', false: 'none' },
    parseText: parseBoolean,
  },
  skipLines: {
    label: 'Lines to skip',
    placeholder: 'such as 2-3, 40',
    separator: ', ',
    parseText: parseLineRanges,
  },
  decimal: { label: 'Decimal mark', choices: { '': 'automatic', '.': 'point', ',': 'comma' } },
  blankLines: {
    label: 'Blank lines',
    choices: {
      '': 'automatic',
      missing: 'are missing values',
      skip: 'are skipped',
      split: 'split sequences',
    },
  },
  missing: {
    label: 'Missing values',
    placeholder: 'such as -9999; n.a.',
    // A marker may contain a comma or a space.
    separator: '; ',
    parseText: (text) => text.split(';').map((marker) => marker.trim()),
  },
  index: { label: 'Time column', choices: { '': 'automatic', false: 'none' }, parseText: parseBoolean },
  reverse: {
    label: 'Row order',
    choices: { '': 'first to last', true: 'last to first' },
    parseText: parseBoolean,
  },
  encoding: {
    label: 'Encoding',
    choices: { '': 'utf-8', ...Object.fromEntries(ENCODINGS.map((name) => [name, name])) },
  },
  quotes: { label: 'Quotes', choices: { '': 'enclose cells', false: 'are text' }, parseText: parseBoolean },
  binSize: { label: 'Bin size', placeholder: 'a length, or row', parseText: parseBinSize },
} satisfies Record<string, Control>;

export const CONTROLS: Record<FieldName, Control> = CONTROL_TABLE;
export const FIELD_NAMES = Object.keys(CONTROLS) as FieldName[];

/** Keeps the fields that are neither empty nor, for a menu, unlisted. Returns `undefined` if there are none. */
export function collectFields(
  getText: (name: FieldName) => string | null | undefined,
): ReadFields | undefined {
  const entries = FIELD_NAMES.map((name) => [name, getText(name)] as const).filter(
    ([name, text]) => text?.trim() && Object.hasOwn(CONTROLS[name].choices ?? { [text]: true }, text),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** @throws If a field's text is malformed. */
export function parseReadOptions(fields: ReadFields = {}): ReadOptions {
  return Object.fromEntries(
    Object.entries(fields).map(([name, text]) => [
      name,
      CONTROLS[name as FieldName].parseText?.(text.trim()) ?? text.trim(),
    ]),
  );
}

/** Words a remedy as an imperative, or returns `undefined` if it concerns none of `fieldNames`. */
export function formatFieldRemedy(
  { option, action, value }: InputRemedy,
  fieldNames = FIELD_NAMES,
): string | undefined {
  if (!fieldNames.includes(option as FieldName)) return undefined;
  const { label, choices, separator } = CONTROLS[option as FieldName];
  if (action === 'remove') return `reset "${label}"`;
  if (value === undefined) return `fill in "${label}"`;
  const text = formatRemedyValue(value);
  return separator ? `add "${text}" to "${label}"` : `set "${label}" to "${choices?.[text] ?? text}"`;
}

/** The text of the remedy's field after the remedy, or `undefined` if the user must choose it. */
export function computeRemedyText(
  { option, action, value }: InputRemedy,
  currentText: string,
): string | undefined {
  if (action === 'remove') return '';
  if (value === undefined) return undefined;
  const { separator } = CONTROLS[option as FieldName];
  return (separator && currentText.trim() ? currentText + separator : '') + formatRemedyValue(value);
}

function formatRemedyValue(value: InputRemedy['value']): string {
  return Array.isArray(value) ? [...new Set(value)].join('-') : String(value);
}

function parseLineRanges(text: string): LineRange[] {
  return (text.replace(/\s*[-–]\s*/g, '-').match(/[^\s,;]+/g) ?? []).map((range) => {
    const [from, to = from] = /^\d+(-\d+)?$/.test(range) ? range.split('-').map(Number) : [0];
    if (from >= 1 && to >= from) return [from, to];
    throw new Error(`"${range}" is not a line number or a range. In "Lines to skip", write 3, or 1-3.`);
  });
}

function parseBinSize(text: string): ReadOptions['binSize'] {
  if (text.toLowerCase() === 'row') return 'row';
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`"Bin size" must be a positive integer or "row"; received "${text}".`);
}
