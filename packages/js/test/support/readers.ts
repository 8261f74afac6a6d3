// Runs the readers in this process, so that their input can be split at any byte.
import { expect } from 'vitest';
import { formatFlagChange } from '../../src/cli/remedies.js';
import { readCharacters } from '../../src/io/formats/characters.js';
import { getValues, joinChunks } from '../../src/io/formats/chunk.js';
import { formatInputError, formatLocation, InputError } from '../../src/io/formats/errors.js';
import { readFasta } from '../../src/io/formats/fasta/read-fasta.js';
import { readJsonLines } from '../../src/io/formats/json/read-json.js';
import { openReader } from '../../src/io/formats/open.js';
import { readTable } from '../../src/io/formats/table/read-table.js';
import { readText } from '../../src/io/formats/text.js';
import { readTokens } from '../../src/io/formats/tokens/read-tokens.js';

export const DNA_SCHEMA = { kind: 'symbols', symbols: ['A', 'C', 'G', 'T'], isStrict: true, dimensions: 1 };
export const ACTIVITY_SCHEMA = {
  kind: 'symbols',
  symbols: ['walk', 'shop', 'clean'],
  isStrict: true,
  dimensions: 1,
};
export const SCALAR_SCHEMA = { kind: 'numbers', dimensions: 1 };
export const VECTOR_SCHEMA = { kind: 'numbers', dimensions: 2 };
export const SCORE_SCHEMA = { kind: 'scores', dimensions: 2, states: ['A', 'B'], missingScore: 1 };

export async function* splitIntoChunks(content, chunkSize) {
  const bytes = Buffer.from(content);
  for (let offset = 0; offset < bytes.length; offset += chunkSize)
    yield bytes.subarray(offset, offset + chunkSize);
}

/** `[id, ...observations]` for each sequence, or the error with its location. Asserts that chunking has no effect. */
export async function readSequences(content, reader) {
  const results = [];
  for (const chunkSize of [1, 3, 7, 1e6]) {
    const sequences = [];
    let sequenceChunks = [];
    try {
      for await (const chunks of reader(splitIntoChunks(content, chunkSize))) {
        for (const chunk of chunks) {
          sequenceChunks.push(chunk);
          if (!chunk.isLast) continue;
          const joined = joinChunks(sequenceChunks);
          sequences.push([sequenceChunks[0].id, ...(joined.data ?? joined)]);
          sequenceChunks = [];
        }
      }
      expect(sequenceChunks).toEqual([]);
      results.push(sequences);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      results.push(`${formatLocation(error.location)}: ${formatInputError(error, formatFlagChange)}`);
    }
  }
  for (const result of results) expect(result).toEqual(results[3]);
  return results[3];
}

export const parseFasta = (content, schema = DNA_SCHEMA) =>
  readSequences(content, (bytes) => readFasta(bytes, schema, {}));
export const parseTable = (content, schema, options = {}) =>
  readSequences(content, (bytes) => readTable(readText(bytes, options.encoding), schema, options));
export const parseTokens = (content, schema, options = {}) =>
  readSequences(content, (bytes) =>
    (options.chars ? readCharacters : readTokens)(readText(bytes), schema, options),
  );
export const parseJsonLines = (content, schema) =>
  readSequences(content, (bytes) => readJsonLines(readText(bytes), schema, {}));
export const createUnnamedSequence = (...observations) => [[undefined, ...observations]];

/**
 * Reads `content` as the file `fileName`, in chunks of `chunkSize` bytes.
 * @returns Every value that was yielded, even before an error; the chunks; the note; and the `InputError`, if any.
 */
export async function readInput(fileName, content, schema, options = {}, chunkSize = Infinity) {
  const result = { values: [], chunks: [], note: undefined, error: undefined };
  const onNote = (note) => Object.assign(result, { note });
  try {
    const reader = await openReader(fileName, splitIntoChunks(content, chunkSize), schema, {
      ...options,
      onNote,
    });
    for await (const chunks of reader.chunks) result.chunks.push(...chunks);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    result.error = error;
  }
  result.values = result.chunks.flatMap((chunk) => Array.from(getValues(chunk)));
  return result;
}
