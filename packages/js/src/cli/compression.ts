// Input is decompressed according to its first bytes, and output is compressed according to its file name.

import { once } from 'node:events';
import { extname } from 'node:path';
import { Transform } from 'node:stream';
import {
  crc32,
  createGunzip,
  createGzip,
  createZstdCompress,
  createZstdDecompress,
  deflateRawSync,
} from 'node:zlib';
import { InputError } from '../io/formats/errors.js';
import { peekItems } from '../io/formats/peek.js';
import { UserError } from './errors.js';

const DECOMPRESSED_CHUNK_BYTES = 2 ** 18;

const DECOMPRESSORS = [
  { name: 'gzip', magic: Buffer.from('1f8b', 'hex'), createStream: createGunzip },
  { name: 'zstd', magic: Buffer.from('28b52ffd', 'hex'), createStream: createZstdDecompress },
  // A skippable frame, with which pzstd starts a file.
  { name: 'zstd', magic: Buffer.from('502a4d18', 'hex'), createStream: createZstdDecompress },
];

const COMPRESSORS: Record<string, () => Transform> = {
  '.gz': createGzip,
  '.bgz': createBgzfCompressor,
  '.zst': createZstdCompress,
  '.zstd': createZstdCompress,
};
const UNSUPPORTED_EXTENSIONS = new Set([
  '.7z',
  '.br',
  '.bz2',
  '.lz4',
  '.lzma',
  '.svgz',
  '.tgz',
  '.xz',
  '.zip',
]);

/** The gzip header of a BGZF block, up to its size field (SAM format specification, section 4.1). */
const BGZF_HEADER = Buffer.from('1f8b08040000000000ff060042430200', 'hex');
/** Even incompressible data of this length fits in a block's 64 KiB. */
const BGZF_BLOCK_BYTES = 0xff00;

export function removeCompressionExtension(path: string): string {
  const extension = extname(path);
  return extension.toLowerCase() in COMPRESSORS ? path.slice(0, -extension.length) : path;
}

/** The extension that names the format, in lower case: ".bed" for "states.BED.gz". */
export function getContentExtension(path: string): string {
  return extname(removeCompressionExtension(path)).toLowerCase();
}

/** The compressor that the extension of `path` calls for, if any. */
export function createCompressor(path: string): Transform | undefined {
  const extension = extname(path).toLowerCase();
  if (UNSUPPORTED_EXTENSIONS.has(extension))
    throw new UserError(`${path}: --out cannot write ${extension}. Use .gz, .bgz or .zst.`);
  return COMPRESSORS[extension]?.();
}

/** Blocked gzip, which tabix can index. */
function createBgzfCompressor(): Transform {
  let buffered = Buffer.alloc(0);
  return new Transform({
    transform(bytes: Buffer, _encoding, onDone) {
      buffered = Buffer.concat([buffered, bytes]);
      for (; buffered.length >= BGZF_BLOCK_BYTES; buffered = buffered.subarray(BGZF_BLOCK_BYTES))
        this.push(createBgzfBlock(buffered.subarray(0, BGZF_BLOCK_BYTES)));
      onDone();
    },
    flush(onDone) {
      if (buffered.length > 0) this.push(createBgzfBlock(buffered));
      // An empty block marks the end of the file.
      onDone(null, createBgzfBlock(Buffer.alloc(0)));
    },
  });
}

function createBgzfBlock(bytes: Buffer): Buffer {
  const block = Buffer.concat([BGZF_HEADER, Buffer.alloc(2), deflateRawSync(bytes), Buffer.alloc(8)]);
  block.writeUInt16LE(block.length - 1, BGZF_HEADER.length);
  block.writeUInt32LE(crc32(bytes), block.length - 8);
  block.writeUInt32LE(bytes.length, block.length - 4);
  return block;
}

/** Decompresses `source` if it is gzip or zstd, and otherwise passes it on. */
export async function* decompressBytes(source: AsyncGenerator<Buffer, void>): AsyncGenerator<Buffer, void> {
  const findCandidates = (buffers: Buffer[]): typeof DECOMPRESSORS => {
    const head = Buffer.concat(buffers.map((buffer) => buffer.subarray(0, 4)));
    return DECOMPRESSORS.filter(({ magic }) => magic.every((byte, index) => byte === (head[index] ?? byte)));
  };
  const countBytes = (buffers: Buffer[]): number => buffers.reduce((sum, { length }) => sum + length, 0);
  // Live input must not be delayed, so read on only while the bytes could still begin a magic number.
  const [head, bytes] = await peekItems(source, (buffers) =>
    findCandidates(buffers).every(({ magic }) => magic.length <= countBytes(buffers)),
  );
  const format = findCandidates(head).find(({ magic }) => magic.length <= countBytes(head));
  if (!format) return yield* bytes;

  const decompressor = format.createStream({ chunkSize: DECOMPRESSED_CHUNK_BYTES });
  const feeding = feedDecompressor(decompressor, bytes);
  feeding.catch((error) => decompressor.destroy(error));
  try {
    yield* decompressor;
    await feeding;
  } catch (error) {
    throw new InputError('INVALID_SYNTAX', `the ${format.name} data is corrupt: ${(error as Error).message}`);
  }
}

async function feedDecompressor(
  decompressor: Transform & { bytesWritten: number },
  source: AsyncIterable<Buffer>,
): Promise<void> {
  let byteCount = 0;
  for await (const bytes of source) {
    if (decompressor.bytesWritten === byteCount)
      await new Promise((resolve) => decompressor.write(bytes, resolve));
    // An error, such as that of a truncated file, would discard output that has not been read yet.
    while (decompressor.readableLength > 0) await once(decompressor, 'data');
    // node:zlib silently stops where no further member or frame begins. Only zero padding may be ignored.
    if (bytes.subarray(Math.max(0, decompressor.bytesWritten - byteCount)).some(Boolean))
      throw new Error('more data follows the end of the compressed stream. Decompress each part separately.');
    byteCount += bytes.length;
  }
  decompressor.end();
}
