import { getSystemErrorMap } from 'node:util';
import { type ErrorFields, formatExplanation } from '../core/errors.js';
import type { FileChunk } from '../io/formats/chunk.js';
import { formatInputError, formatLocation, InputError } from '../io/formats/errors.js';
import { escapeControlCharacters } from '../io/formats/writers/escape.js';
import { findStepLocation } from '../io/workflows/sequences.js';
import { StatusLine } from './output/progress.js';
import { formatFlagChange, formatLibraryOption } from './remedies.js';

/** An error in the arguments or the input, whose message is complete. */
export class UserError extends Error {}

/** The location, cause and remedies of any error, with flags in place of option names. */
export function formatError(error: unknown, fileName?: string): string {
  const { syscall, path } = error as NodeJS.ErrnoException;
  const file = fileName ?? (syscall && path);
  const location = formatLocation({ file, ...(error instanceof InputError && error.location) });
  return (location && `${location}: `) + formatCause(error);
}

function formatCause(error: unknown): string {
  if (error instanceof InputError) return formatInputError(error, formatFlagChange);
  const { message, errno, syscall } = error as NodeJS.ErrnoException;
  if (syscall) return getSystemErrorMap().get(errno as number)?.[1] ?? message;
  // A `ModelError` names fields of the model, not options, and its message starts with their path.
  const fields = error as ErrorFields;
  return fields.reason && !fields.path ? formatExplanation(fields, formatLibraryOption) : message;
}

/** Adds `fileName` to an error that came from reading or writing that file. */
export function createFileError(fileName: string, error: unknown): Error {
  return error instanceof UserError ? error : new UserError(formatError(error, fileName));
}

/** Adds the file and line to a library error. `chunks` belong to one sequence, and begin at `startPosition`. */
export function createSequenceError(error: unknown, chunks: FileChunk[], startPosition = 0): Error {
  const { position, column } = error as ErrorFields;
  const id = JSON.stringify(chunks[0].id);
  const location =
    position === undefined ? undefined : findStepLocation(chunks, position - startPosition, column);
  return new UserError(
    location
      ? `${formatLocation(location)}: ${formatCause(error)} (position ${position} of ${id})`
      : `${chunks[0].file}, sequence ${id}: ${formatCause(error)}`,
  );
}

/** Writes one line to standard error, with control characters escaped. */
export function printMessage(message: string, onWritten?: () => void): void {
  StatusLine.clearText();
  process.stderr.write(`viterbi-hmm: ${escapeControlCharacters(message)}\n`, onWritten);
}
