// Diagnoses JSON syntax errors, with more specific messages than the parser's.

import { type Node, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { formatValue } from 'viterbi-hmm/io';
import { createDiagnostic, type Diagnostic, type Span } from './diagnostic.js';
import { getEntries } from './json-tree.js';

const SYNTAX_MESSAGES: Record<string, string> = {
  CommaExpected: 'A comma is missing before this.',
  ColonExpected: 'A colon is missing before this.',
  PropertyNameExpected: 'A name in double quotes belongs here. No comma may follow the last entry.',
  ValueExpected: 'A value belongs here. No comma may follow the last entry.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The model has ended before this. Check its braces.',
  InvalidCommentToken: 'JSON has no comments. Use the field "description".',
  UnexpectedEndOfString: 'This text has no closing quote.',
};

const DECIMAL_COMMA = /(?<![\w.])\d+,\d+(?![\d.])/g;

export function diagnoseSyntaxError(text: string, error: ParseError): Diagnostic {
  const comma = findDecimalCommas(text).find(
    ({ offset, length }) => offset < error.offset && error.offset < offset + length,
  );
  if (comma) return createDecimalCommaDiagnostic(text, comma);
  const code = printParseErrorCode(error.error);
  const unexpectedText = text.slice(error.offset, error.offset + error.length);
  const advice = /^\d|^.\W*\d/s.test(text.slice(error.offset - 1, error.offset + error.length))
    ? 'Write numbers as in 0.7.'
    : 'Names go in straight double quotes, and commas are plain ones.';
  return createDiagnostic(
    'error',
    SYNTAX_MESSAGES[code] ?? `${formatValue(unexpectedText)} is not JSON. ${advice}`,
    error,
  );
}

/** In an array, `0,7` parses as two numbers. It is a decimal comma if other commas are followed by a space. */
export function diagnoseDecimalComma(text: string, list: Node): Diagnostic | undefined {
  const source = text.slice(list.offset, list.offset + list.length);
  const [comma] = list.type === 'array' && /\d,\s/.test(source) ? findDecimalCommas(source) : [];
  return comma && createDecimalCommaDiagnostic(text, { ...comma, offset: list.offset + comma.offset });
}

export function diagnoseDuplicateKeys(node: Node): Diagnostic[] {
  const seen = new Set<string>();
  return getEntries(node).flatMap(({ name, key, value }) => {
    const isDuplicate = seen.has(name);
    seen.add(name);
    const diagnostics = isDuplicate
      ? [
          createDiagnostic(
            'warning',
            `${formatValue(name)} is a duplicate key. This entry overrides the earlier one.`,
            key,
          ),
        ]
      : [];
    return [...diagnostics, ...diagnoseDuplicateKeys(value)];
  });
}

function findDecimalCommas(text: string): Span[] {
  return Array.from(text.matchAll(DECIMAL_COMMA), (match) => ({
    offset: match.index,
    length: match[0].length,
  }));
}

function createDecimalCommaDiagnostic(text: string, span: Span): Diagnostic {
  const token = text.slice(span.offset, span.offset + span.length);
  return createDiagnostic('error', `${token} has a decimal comma. Write ${token.replace(',', '.')}.`, span);
}
