/** Stops once the output exceeds `maxByteCount`. The result is then incomplete, and larger than that limit. */
export async function decompressBlob(
  compressed: Blob,
  format: CompressionFormat,
  maxByteCount: number,
): Promise<Blob> {
  const reader = compressed.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= maxByteCount; ) {
    const { value, done } = await reader.read();
    if (done) break;
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(parts);
}
