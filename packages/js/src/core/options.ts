// Runtime validation of options. Types do not protect JavaScript callers, and an ignored option gives a wrong result.

import {
  createOptionError,
  createTypeError,
  formatChoices,
  formatRequirement,
  formatValue,
} from './errors.js';
import type { Label } from './spec.js';

type TypeName = 'number' | 'string' | 'boolean' | 'function' | 'object';

/** The permitted results of `typeof` for each option. */
export type OptionTypes<Options> = { [Name in keyof Options]-?: TypeName | TypeName[] };

/**
 * Rejects unknown options and options of the wrong type. `null` and `undefined` select an option's default.
 * @param aliases Maps other libraries' option names to this library's, for suggestions.
 */
export function validateOptions<Options extends object>(
  functionName: string,
  options: Options,
  types: OptionTypes<Options>,
  aliases: Record<string, keyof Options> = {},
): Options {
  const names = Object.keys(types);
  if (Object.prototype.toString.call(options) !== '[object Object]') {
    throw createTypeError(
      `of ${functionName} ${formatRequirement(`an object, { ${names.join(', ')} }`, options)}`,
      { option: 'options' },
    );
  }
  for (const [option, value] of Object.entries(options)) {
    if (!names.includes(option)) {
      const suggestion = formatSuggestion(
        Object.hasOwn(aliases, option) ? (aliases[option] as string) : option,
        names,
      );
      throw createTypeError(`is not an option of ${functionName}`, {
        code: 'UNKNOWN_OPTION',
        option,
        hint: `${suggestion} The options are ${names.join(', ')}.`.trim(),
      });
    }
    const allowedTypes: string[] = [types[option as keyof Options]].flat();
    if (value != null && !allowedTypes.includes(typeof value))
      throw createTypeError(formatRequirement(`of type ${allowedTypes.join(' or ')}`, value), { option });
  }
  return options;
}

/** Rejects an argument after a method's last parameter, except a number: `Array.map` passes an index there. */
export function rejectExtraArgument(functionName: string, argument: unknown, hint?: string): void {
  if (argument !== undefined && typeof argument !== 'number')
    throw createTypeError(`${functionName} received an extra argument: ${formatValue(argument)}`, { hint });
}

const MIN_SUGGESTION_SIMILARITY = 0.49;

/** " Did you mean …?" for the candidate with the highest Dice coefficient of bigrams, or "" if none reaches 0.5. */
export function formatSuggestion(input: string, candidates: readonly Label[]): string {
  const listBigrams = (name: Label): string[] =>
    Array.from(`${name} `.toLowerCase(), (character, index) => ` ${name}`.toLowerCase()[index] + character);
  const inputBigrams = listBigrams(input);
  let [suggestion, maxSimilarity] = ['', MIN_SUGGESTION_SIMILARITY];
  for (const candidate of candidates) {
    const bigrams = listBigrams(candidate);
    const sharedCount = inputBigrams.filter((bigram) => bigrams.includes(bigram)).length;
    const similarity = (2 * sharedCount) / (inputBigrams.length + bigrams.length);
    if (similarity > maxSimilarity)
      [suggestion, maxSimilarity] = [` Did you mean ${formatValue(candidate)}?`, similarity];
  }
  return suggestion;
}

export function validateEnum(option: string, value: string | undefined, choices: string[]): void {
  if (value != null && !choices.includes(value))
    throw createOptionError(option, formatChoices(choices), value);
}
