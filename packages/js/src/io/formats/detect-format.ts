// Chooses a format from the options, the file name and the start of the file, in that order of precedence.

import { createValuePredicate } from './cells.js';
import type { Format, InputSchema, ReadOptions } from './chunk.js';
import { InputError } from './errors.js';
import { isNumber } from './numbers.js';

export const SIGNATURE_BYTES = 4096;
/** Enough for a header and two rows. */
const MIN_DETECTION_LINE_COUNT = 3;

const FORMAT_PATTERNS: [Format, extension: RegExp, signature?: RegExp][] = [
  ['fasta', /\.(fa|fas|fasta|fna|faa|ffn|frn|mfa)$/i, /^\s*([#;].*[\r\n]\s*)*>/],
  ['csv', /\.(csv|tsv|tab)$/i],
  ['bedgraph', /\.(bedgraph|bdg|bg)$/i, /^((browser|#).*[\r\n]+)*track .*type=bedGraph/],
  ['jsonl', /\.(jsonl|ndjson|json)$/i],
  ['npy', /\.npy$/i, /^\x93NUMPY/],
];

/** Formats that could be mistaken for text. Their signatures match the bytes as Latin-1. */
const UNSUPPORTED_FORMATS: [signature: RegExp, name: string, hint?: string][] = [
  [/^@.*\r?\n([A-Za-z.]+\r?\n\+|[ACGTUN]{200})/, 'FASTQ', 'Convert it to FASTA.'],
  [/^(@(HD|SQ)\t|##fileformat=VCF|LOCUS {2})/, 'SAM, VCF or GenBank'],
  [/^PK\cC\cD/, 'a ZIP archive, such as .npz or .xlsx', 'Save it as .npy or CSV.'],
  [/^(BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd)/, 'compressed with bzip2, xz or zstd', 'Decompress it, or use gzip.'],
  [/^(PAR1\cU|\x89HDF|BAM\cA|&\xfc\x8f\x88)/, 'Parquet, HDF5, BAM or bigWig'],
];

const BEDGRAPH_ROW = /^(\S+)[ \t]+\d+[ \t]+\d+[ \t]+\S/;

const TABLE_OPTIONS = [
  'column',
  'group',
  'stateColumn',
  'timeColumn',
  'skipLines',
  'header',
  'blankLines',
  'reverse',
] as const;

/** The options that only some formats support, with those formats. */
const OPTION_FORMATS: [keyof ReadOptions, Format[]][] = [
  ['column', ['csv', 'bedgraph', 'jsonl']],
  ['group', ['csv']],
  ['stateColumn', ['csv', 'bedgraph']],
  ['timeColumn', ['csv']],
  ['skipLines', ['csv', 'bedgraph']],
  ['header', ['csv', 'bedgraph']],
  ['blankLines', ['csv', 'tokens']],
  ['missing', ['csv', 'bedgraph', 'tokens', 'chars']],
  ['reverse', ['csv']],
  ['binSize', ['bedgraph']],
  ['lines', ['tokens', 'chars']],
];

/**
 * @param firstBytes The start of the file.
 * @param firstText The same, decoded.
 * @throws {InputError} If the format is not supported, or does not support one of `options`.
 */
export function detectFormat(
  fileName: string,
  firstBytes: Uint8Array,
  firstText: string,
  options: ReadOptions,
): Format {
  const latin1Text = String.fromCharCode(...firstBytes.subarray(0, SIGNATURE_BYTES));
  if (options.format !== 'tokens' && options.format !== 'chars') rejectUnsupportedFormat(latin1Text);
  const namedFormat = FORMAT_PATTERNS.find(([, extension]) => extension.test(fileName))?.[0];
  const format =
    options.format ??
    (isBareBedGraph(fileName, namedFormat, firstText, options) ? 'bedgraph' : namedFormat) ??
    detectFormatBySignature([latin1Text, firstText], options);
  // The delimiter is detected from the contents, because extensions are often wrong about it.
  return validateOptions(format === 'tsv' ? 'csv' : format, options);
}

/**
 * Whether `text`, which so far has no signature, must be read as tokens without waiting for more input. A pipe may
 * deliver a comment or a header by itself, but a live stream of steps must not be delayed.
 */
export function isTokenStart(text: string, schema: InputSchema): boolean {
  // Only training has no symbols or no dimensions, and it reads all input anyway.
  if (schema.kind === 'symbols' ? !schema.symbols : !schema.dimensions) return false;
  const firstWord = /^\s*([^\s,;]+)[\s,;]/.exec(text)?.[1];
  if (firstWord !== undefined && createValuePredicate(schema)(firstWord)) return true;
  const lineCount = text.match(/^[ \t]*[^\s#;].*[\r\n]/gm)?.length ?? 0;
  const couldBePreamble = /^\s*([#;]|(track|browser)\b)/.test(text);
  const acceptsAnyWord = schema.kind === 'symbols' && !schema.isStrict;
  if (!couldBePreamble && (acceptsAnyWord || /^\s*[^\s,;|]+[\r\n]/.test(text)))
    return firstWord !== undefined;
  return lineCount >= MIN_DETECTION_LINE_COUNT;
}

function rejectUnsupportedFormat(latin1Text: string): void {
  const [, name, hint] = UNSUPPORTED_FORMATS.find(([signature]) => signature.test(latin1Text)) ?? [];
  if (name) throw new InputError('UNSUPPORTED_FORMAT', `this is ${name}, which is not supported`, { hint });
}

function detectFormatBySignature(texts: string[], options: ReadOptions): Format {
  const format = FORMAT_PATTERNS.find(([, , signature]) => texts.some((text) => signature?.test(text)))?.[0];
  if (TABLE_OPTIONS.some((option) => options[option] !== undefined))
    return format === 'bedgraph' ? format : 'csv';
  return options.lines ? 'tokens' : (format ?? 'tokens');
}

/** A bedGraph without a track line has a name such as "depth.bed", or chromosomes such as "chr1". */
function isBareBedGraph(
  fileName: string,
  namedFormat: Format | undefined,
  firstText: string,
  options: ReadOptions,
): boolean {
  if (namedFormat && namedFormat !== 'csv') return false;
  if (options.binSize) return true;
  const isTable = options.group || options.blankLines || options.reverse || (namedFormat && options.column);
  if (isTable || options.lines) return false;
  // The first line that is not a comment may be a header. In a file named as a table, that makes it a table.
  const firstLines = firstText.matchAll(/^[^#\r\n].*/gm).take(namedFormat ? 1 : 2);
  const chromosome = firstLines.map(([line]) => BEDGRAPH_ROW.exec(line)?.[1]).find(Boolean);
  return chromosome !== undefined && (/\.bed$/i.test(fileName) || /^chr/i.test(chromosome));
}

function validateOptions(format: Format, options: ReadOptions): Format {
  for (const [option, formats] of OPTION_FORMATS) {
    if (options[option] === undefined || formats.includes(format)) continue;
    throw new InputError(
      'INCOMPATIBLE_OPTION',
      `the format is ${format}, but an option needs ${formats.join(' or ')}`,
      {
        remedies: [
          { option, action: 'remove', value: options[option] === false ? false : undefined },
          { option: 'format', value: formats[0], condition: `If the input is not ${format}` },
        ],
      },
    );
  }
  return format;
}

/** Whether text of unknown format has columns: equally many values on each later line, with numbers among them. */
export function hasColumns(text: string, { symbols }: InputSchema, { decimal }: ReadOptions): boolean {
  const lines = text
    .split(/[\r\n]/)
    .slice(0, -1)
    .filter((line) => line.trim());
  const laterLines = lines.slice(Math.min(lines.length >> 1, lines.length - 2));
  const isRectangular = (rows: string[][]): boolean =>
    rows.length > 1 && rows.every(({ length }) => length > 1 && length === rows[0].length);
  const rows = laterLines.map((line) => line.trim().split(decimal ? /\s*[;|]\s*|\s+/ : /\s*[,;|]\s*|\s+/));
  const isNumericCell = (cell: string): boolean => isNumber(cell) || /^(NA|NaN|nan|)$/.test(cell);
  if (symbols) return isRectangular(rows) && rows.flat().every(isNumericCell);
  return (
    (isRectangular(rows) && rows.every((row) => row.some(isNumericCell))) ||
    isRectangular(laterLines.map((line) => line.split(decimal ? /[\t;|]/ : /[\t,;|]/)))
  );
}
