// Chooses how to read typed text. For a model with one value per step it is a list of steps, never a table.

import {
  formatValue,
  type InputSchema,
  isMissingLabel,
  isNucleotide,
  NUCLEOTIDE_AMBIGUITY_CODES,
  type ReadOptions,
} from 'viterbi-hmm/io';
import { addFixes } from './fixes.js';

export const DEFAULT_SEQUENCE_NAME = 'sequence';

/** The start of FASTA or of a bedGraph, which the readers detect. */
const FORMAT_SIGNATURE = /^\s*>|^track .*type=bedGraph/m;
const SEPARATOR = /[,;，；、]/;
/** A comma that could be a decimal mark. */
const INNER_COMMA = /(?<=\d),(?=\d)/g;
/** A word in which the commas cannot be decimal marks: `1,2,3` or `1.5,2`. */
const NUMBER_LIST = /[,.][^,]*,.|,[^,]*\./;

export interface TypedInput {
  text: string;
  options: ReadOptions;
  /** What was inferred. */
  note?: string;
}

/** The third argument has the options that the user selected. */
export function prepareTypedText(
  text: string,
  schema: InputSchema,
  { format, decimal }: ReadOptions,
): TypedInput {
  const characterOptions = format ? undefined : detectCharacterFormat(text, schema);
  if (characterOptions) return { text, options: characterOptions, note: 'read each character as a step' };
  const isList =
    schema.dimensions === 1 && (format ? format === 'tokens' : text.search(FORMAT_SIGNATURE) !== 0);
  if (!isList) return { text, options: { format } };

  const options: ReadOptions = { format: 'tokens', blankLines: 'skip' };
  if (schema.symbols)
    return { text: schema.isStrict ? text : separateListedSymbols(text, schema.symbols), options };
  const separatedText = text.replace(INNER_COMMA, ', ');
  if (separatedText === text || decimal === ',') return { text, options };
  const words = text.split(/[\s;]+/).filter(Boolean);
  if (words.length === 1 || words.some((word) => NUMBER_LIST.test(word)))
    return { text: separatedText, options, note: 'read each comma as a separator between steps' };
  const ambiguousWord = words.find((word) => word.match(INNER_COMMA));
  throw addFixes(
    new Error(`The comma in ${formatValue(ambiguousWord)} could be a separator or a decimal mark.`),
    { label: 'Commas separate steps', change: { observations: separatedText } },
    { label: 'Commas are decimal marks', change: { observations: text.replace(INNER_COMMA, '.') } },
  );
}

/** The readers split at commas only if unlisted symbols are errors. This splits words whose parts are all listed. */
function separateListedSymbols(text: string, symbols: readonly string[]): string {
  if (symbols.some((symbol) => SEPARATOR.test(symbol))) return text;
  const listedSymbols = new Set(symbols.map((symbol) => symbol.toLowerCase()));
  return text.replace(/\S+/g, (word) => {
    const parts = word.split(SEPARATOR);
    if (parts.at(-1) === '') parts.pop();
    const isList = parts.every((part) => listedSymbols.has(part.toLowerCase()) || isMissingLabel(part));
    return isList && !parts.includes('') ? parts.join(' ') : word;
  });
}

export function hasNucleotideSymbols({ symbols = [] }: InputSchema): boolean {
  return (
    symbols.length >= 4 &&
    symbols.every((symbol) => isNucleotide(symbol) || NUCLEOTIDE_AMBIGUITY_CODES.includes(symbol))
  );
}

/** Read options for text such as `acgtNN` or `红白红`, if every symbol is one character and the first word is longer. */
function detectCharacterFormat(text: string, schema: InputSchema): ReadOptions | undefined {
  if (!schema.symbols?.every((symbol) => /^.$/su.test(symbol))) return undefined;
  const words = text.trim().split(/\s+/);
  const isNucleotideModel = hasNucleotideSymbols(schema);
  // Only the FASTA reader accepts ambiguity codes such as N, so it also reads bases with spaces between them.
  const isRun =
    /^[^>,;，；、]{2}/u.test(words[0]) || (isNucleotideModel && words.every((word) => /^[a-z]$/i.test(word)));
  if (!isRun || words.some((word) => isMissingLabel(word))) return undefined;
  return isNucleotideModel ? { format: 'fasta', firstId: DEFAULT_SEQUENCE_NAME } : { format: 'chars' };
}
