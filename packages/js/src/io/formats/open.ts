// Opens the reader for a file. This directory does not depend on Node, so browsers use the same readers.

import { readCharacters } from './characters.js';
import type { Bytes, Chunks, Format, InputSchema, ReadOptions } from './chunk.js';
import { detectFormat, hasColumns, isTokenStart, SIGNATURE_BYTES } from './detect-format.js';
import { InputError } from './errors.js';
import { readFasta } from './fasta/read-fasta.js';
import { readJsonLines } from './json/read-json.js';
import { readNpy } from './npy.js';
import { peekItems } from './peek.js';
import { readText, type Text } from './text.js';
import { readTokens } from './tokens/read-tokens.js';

const SAMPLE_BYTES = 2 ** 16;
/** Format detection looks no further than this for the first character that is not white space. */
const MAX_LEADING_BYTES = 2 ** 20;

export interface Reader {
  format: Format;
  chunks: Chunks;
}

/** @param fileName Only its extension is used. */
export async function openReader(
  fileName: string,
  source: Bytes,
  schema: InputSchema,
  options: ReadOptions,
): Promise<Reader> {
  const decoder = new TextDecoder(options.encoding);
  let sample = '';
  let byteCount = 0;
  const firstBytes: number[] = [];
  const detectSampleFormat = (): Format =>
    detectFormat(fileName, Uint8Array.from(firstBytes), sample, options);
  const [, bytes] = await peekItems(source, (items) => {
    const data = items.at(-1);
    firstBytes.push(...(data?.subarray(0, SIGNATURE_BYTES - firstBytes.length) ?? []));
    sample = sample.slice(-SAMPLE_BYTES) + decoder.decode(data?.subarray(0, SAMPLE_BYTES), { stream: true });
    byteCount += data?.length ?? 0;
    if (!/\S/.test(sample)) return byteCount > MAX_LEADING_BYTES;
    if (options.format || options.lines || byteCount >= SIGNATURE_BYTES) return true;
    return isTokenStart(sample, schema) || detectSampleFormat() !== 'tokens';
  });
  const format = detectSampleFormat();
  const isTokenStream = format === 'tokens' && !options.lines;
  const isTable =
    format === 'csv' ||
    (isTokenStream && !options.format && (!!schema.requiredInputs || hasColumns(sample, schema, options)));
  checkInputsReadable(schema, options, isTable);
  const text = readText(bytes, options.encoding, isTokenStream && !isTable ? 'tokens' : 'rows');

  async function* readChunks(): Chunks {
    // The CSV parser is loaded only for the files that need it.
    if (isTable) yield* (await import('./table/read-table.js')).readTable(text, schema, options);
    else if (format === 'bedgraph')
      yield* (await import('./table/bedgraph.js')).readBedGraph(text, schema, options);
    else if (format === 'npy') yield* readNpy(bytes, schema);
    else if (format === 'fasta')
      yield* readFasta(options.encoding ? encodeUtf8(text) : bytes, schema, options);
    else if (format === 'jsonl') yield* readJsonLines(text, schema, options);
    else if (format === 'chars') yield* readCharacters(text, schema, options);
    else yield* readTokens(text, schema, options);
  }
  return { format, chunks: readChunks() };
}

/** Only tables hold covariates and times, and no format holds transition scores. */
function checkInputsReadable(
  { requiredInputs }: InputSchema,
  { timeColumn }: ReadOptions,
  isTable: boolean,
): void {
  if (requiredInputs?.transitionScores)
    throw new InputError(
      'UNSUPPORTED_FORMAT',
      'the model needs transition scores, which only the library accepts',
    );
  if (requiredInputs && !isTable)
    throw new InputError(
      'UNSUPPORTED_FORMAT',
      'the model needs covariates or times, so the input must be a table',
    );
  if (requiredInputs?.needsTimes && timeColumn === undefined)
    throw new InputError('UNKNOWN_COLUMN', "the model's transition rates need the time of each step", {
      remedies: [{ option: 'timeColumn', condition: 'To name their column' }],
    });
  if (!requiredInputs?.needsTimes && timeColumn !== undefined)
    throw new InputError('UNSUPPORTED_FORMAT', 'the model has no transition rates, so it cannot use times', {
      remedies: [
        { option: 'timeColumn', action: 'remove', condition: 'To treat the steps as equally spaced' },
      ],
    });
}

async function* encodeUtf8(source: Text): Bytes {
  for await (const text of source) yield new TextEncoder().encode(text);
}
