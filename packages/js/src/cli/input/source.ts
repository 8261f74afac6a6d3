import { createReadStream, fstatSync, statSync } from 'node:fs';
import { decompressBytes } from '../compression.js';

const READ_BYTES = 2 ** 18;

export function getFileSize(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** The decompressed bytes of a file, or of standard input for "-". `onRead` counts them before decompression. */
export function readBytes(path: string, onRead: (byteCount: number) => void): AsyncGenerator<Buffer, void> {
  async function* readStoredBytes(): AsyncGenerator<Buffer, void> {
    const isPipe = path === '-' && !fstatSync(0).isFile();
    const stream = isPipe
      ? process.stdin
      : createReadStream(path, {
          highWaterMark: READ_BYTES,
          ...(path === '-' && { fd: 0, autoClose: false }),
        });
    for await (const bytes of stream) {
      onRead(bytes.length);
      yield bytes;
    }
  }
  return decompressBytes(readStoredBytes());
}
