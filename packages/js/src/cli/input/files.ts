import { parse } from 'node:path';
import type { FileChunk, Format, ReadOptions } from '../../io/formats/chunk.js';
import { InputError } from '../../io/formats/errors.js';
import { openReader, type Reader } from '../../io/formats/open.js';
import { nameChunks } from '../../io/workflows/sequences.js';
import { reportUnlistedSymbols } from '../../io/workflows/unlisted-symbols.js';
import { removeCompressionExtension } from '../compression.js';
import { createFileError, printMessage, UserError } from '../errors.js';
import type { LoadedModel } from '../model-file.js';
import { readBytes } from './source.js';

/** The files of one command, which share a format. */
export interface Input {
  format: Format;
  chunks: AsyncGenerator<FileChunk[], void>;
}

/**
 * Opens the first of `files`, or standard input if there are none. Later files are opened as they are reached.
 * @param onRead Receives the byte count of each read, before decompression.
 */
export async function openInput(
  files: string[],
  { schema, spec }: Pick<LoadedModel, 'schema'> & Partial<LoadedModel>,
  options: ReadOptions,
  onRead: (byteCount: number) => void = () => {},
): Promise<Input> {
  if (files.length === 0 && process.stdin.isTTY)
    throw new UserError('Name a file, or give - to type observations.');
  const paths = files.length > 0 ? files : ['-'];

  async function openFile(path: string): Promise<Reader> {
    const onNote = (note: string): void => printMessage(`${getDisplayName(path)}: ${note}`);
    try {
      const bytes = readBytes(path, onRead);
      const reader = await openReader(removeCompressionExtension(path), bytes, schema, {
        ...options,
        onNote,
      });
      return { ...reader, chunks: reportUnlistedSymbols(reader.chunks, schema, spec?.unknown, onNote) };
    } catch (error) {
      throw createFileError(getDisplayName(path), error);
    }
  }
  const firstReader = await openFile(paths[0]);
  const { format } = firstReader;

  async function* readChunks(): Input['chunks'] {
    for (const [index, path] of paths.entries()) {
      const fileName = getDisplayName(path);
      const defaultId = path === '-' ? 'stdin' : parse(removeCompressionExtension(path)).name;
      const reader = index === 0 ? firstReader : await openFile(path);
      try {
        if (reader.format !== format)
          throw new InputError(
            'UNSUPPORTED_FORMAT',
            `this is ${reader.format}, but ${getDisplayName(paths[0])} is ${format}`,
          );
        let isEmpty = true;
        for await (const chunks of nameChunks(reader.chunks, fileName, defaultId)) {
          isEmpty &&= chunks.every(({ stepCount }) => stepCount === 0);
          yield chunks;
        }
        if (isEmpty) printMessage(`${fileName} has no observations`);
      } catch (error) {
        throw createFileError(fileName, error);
      }
    }
  }
  return { format, chunks: readChunks() };
}

function getDisplayName(path: string): string {
  return path === '-' ? 'standard input' : path;
}
