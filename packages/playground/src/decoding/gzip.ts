import { decompressBlob } from '../decompress.js';
import { createLimitError, MAX_INPUT_BYTES } from '../limits.js';

const GZIP_MAGIC = 0x1f8b;
const BGZF_SUBFIELD = 0x42430200;

/** A file's bytes, decompressed if they are gzip. */
export async function readDecompressedBytes(file: Blob): Promise<Uint8Array> {
  checkSize(file.size);
  const stored = await file.arrayBuffer();
  if (file.size < 2 || new DataView(stored).getUint16(0) !== GZIP_MAGIC) return new Uint8Array(stored);
  const parts: Blob[] = [];
  let size = 0;
  for (const member of splitMembers(stored)) {
    const part = await decompressBlob(new Blob([member]), 'gzip', MAX_INPUT_BYTES - size).catch(() => {
      throw new Error('The gzip data is corrupt, or is several concatenated files. Decompress it first.');
    });
    size += part.size;
    checkSize(size);
    parts.push(part);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** `DecompressionStream` accepts only one gzip member. bgzip writes many, each with its length in its header. */
function* splitMembers(stored: ArrayBuffer): Generator<ArrayBuffer> {
  const view = new DataView(stored);
  for (let offset = 0; offset < stored.byteLength; ) {
    const isBlock = offset + 18 <= stored.byteLength && view.getUint32(offset + 12) === BGZF_SUBFIELD;
    const end = isBlock ? offset + view.getUint16(offset + 16, true) + 1 : stored.byteLength;
    yield stored.slice(offset, end);
    offset = end;
  }
}

function checkSize(byteCount: number): void {
  if (byteCount > MAX_INPUT_BYTES) throw createLimitError(`${MAX_INPUT_BYTES / 1e6} MB after decompression`);
}
