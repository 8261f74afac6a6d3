import type { InputRemedy } from '../io/formats/errors.js';

/** The library options that have a flag. An error that names any other keeps that name. */
const LIBRARY_FLAGS = new Set([
  'components',
  'covariance',
  'dimensions',
  'emission',
  'end',
  'engine',
  'fixed',
  'length',
  'maxIterations',
  'maxLag',
  'model',
  'restarts',
  'seed',
  'smoothing',
  'start',
  'states',
  'threads',
  'emissionCovariates',
  'transitionCovariates',
]);

/** The options whose flags have other names. */
const RENAMED_FLAGS = new Map([
  ['duration', '--duration or --min-duration'],
  ['transition', '--time-column'],
  ['duration.type', '--duration'],
  ['duration.min', '--min-duration'],
  ['duration.max', '--max-duration'],
]);

/** The name of a library option on the command line: `maxLag` is `--max-lag`. */
export function formatLibraryOption(option: string): string {
  return LIBRARY_FLAGS.has(option)
    ? `--${convertToKebabCase(option)}`
    : (RENAMED_FLAGS.get(option) ?? option);
}

/** Words a reader's remedy in terms of flags, as in "add --skip-lines 2-3". */
export function formatFlagChange({ option, action, value }: InputRemedy): string {
  const name = convertToKebabCase(option);
  const flag = value === false ? `--no-${name}` : `--${name}`;
  if (action === 'remove') return `remove ${flag}`;
  if (value === undefined) return `set ${flag}`;
  if (typeof value === 'boolean') return `add ${flag}`;
  return `add ${flag} ${quoteArgument(Array.isArray(value) ? value.join('-') : String(value))}`;
}

export function convertToKebabCase(name: string): string {
  return name.replace(/[A-Z]/g, '-$&').toLowerCase();
}

/** Quotes text for a POSIX shell, so that a value from a file stays text if the user pastes the advice. */
function quoteArgument(text: string): string {
  return /^[\p{L}\p{N}_.,:/+-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
