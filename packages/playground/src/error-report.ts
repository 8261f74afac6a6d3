import { type ErrorFields, ModelError } from 'viterbi-hmm';
import {
  formatExplanation,
  formatInputError,
  formatLocation,
  InputError,
  type InputRemedy,
} from 'viterbi-hmm/io';

/** An error in the terms of a page. It is plain data, so a worker can post it. */
export interface ErrorReport {
  message: string;
  /** The remedies in `message`: those for which the page has a control. `label` is an imperative. */
  remedies?: { label: string; remedy: InputRemedy }[];
}

export interface ErrorContext {
  /** Words a remedy as an imperative, or returns `undefined` if the page has no control for its option. */
  formatRemedy(remedy: InputRemedy): string | undefined;
  fileName?: string;
  recordName?: string;
}

/** Words an error from its fields. Steps are one-based, as they are everywhere on the pages. */
export function createErrorReport(
  error: unknown,
  { formatRemedy, fileName, recordName }: ErrorContext,
): ErrorReport {
  const { message, reason, hint, option, position } = error as Error & Partial<ErrorFields>;
  const inputError = error instanceof InputError ? error : undefined;
  const location = [
    recordName && `record ${recordName}`,
    inputError?.location && formatLocation({ file: fileName, ...inputError.location }),
    position !== undefined && `step ${(position + 1).toLocaleString('en-US')}`,
  ]
    .filter(Boolean)
    .join(', ');
  // No page has a control for a library option, so a library error's remedy is omitted.
  const explanation = inputError
    ? formatInputError(inputError, formatRemedy)
    : reason && !(error instanceof ModelError)
      ? formatExplanation({ reason, hint, option })
      : message;
  const text = location ? `${location}: ${explanation}` : explanation;
  return {
    message: fileName && text.startsWith(fileName) ? text : text[0].toUpperCase() + text.slice(1),
    remedies: inputError?.remedies.flatMap((remedy) => {
      const label = formatRemedy(remedy);
      return label ? [{ label, remedy }] : [];
    }),
  };
}
