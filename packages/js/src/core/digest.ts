import { isList } from './arrays.js';

/**
 * A 64-bit non-cryptographic checksum of `parts`, as 16 hexadecimal digits. It detects accidental corruption only.
 * Saved streams store it, so its output must never change.
 */
export function computeDigest(parts: unknown[]): string {
  const hashes = Int32Array.of(0x243f6a88, 0x13198a2e);
  const mixWord = (word: number): void => {
    const low = Math.imul(hashes[0] ^ word, 0x9e3779b1);
    const high = Math.imul(hashes[1] + word, 0x85ebca6b);
    hashes[0] = low ^ (high >>> 15);
    hashes[1] = high ^ (low >>> 13);
  };
  const double = new DataView(new ArrayBuffer(8));
  const addPart = (part: unknown): void => {
    if (typeof part === 'number') {
      // Adding 0 converts -0 to 0, as JSON does.
      double.setFloat64(0, part + 0);
      mixWord(double.getInt32(0));
      mixWord(double.getInt32(4));
    } else if (isList(part)) {
      mixWord(part.length);
      for (let index = 0; index < part.length; index++) addPart(part[index]);
    } else addPart(Array.from(JSON.stringify(part ?? null), (character) => character.codePointAt(0)));
  };
  addPart(parts);
  return Array.from(hashes, (hash) => (hash >>> 0).toString(16).padStart(8, '0')).join('');
}
