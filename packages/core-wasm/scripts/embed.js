// Inlines the compiled modules, so that users need no loader, fetch or bundler setting. The encoding is chosen for its
// size after gzip, which is a third less than that of base64:
//
// - The index after local.get, local.set or local.tee (0x20 to 0x22) would interrupt repeated code, so it goes to
//   section 1, 2 or 3 of the text. All other bytes are in section 0.
// - The 86 most frequent bytes are one character each, from "(" on, and the others have a prefix from "#" on. Unlike
//   base64, this encodes equal runs of bytes as equal text.
import { readFileSync, writeFileSync } from 'node:fs';
import { exportNames } from './tune.js';

/** Runs in the library. `offsets` has the start of each section in `text`. */
function decodeBytes(length, frequentBytes, offsets, text) {
  const bytes = new Uint8Array(length);
  for (let index = 0, section = 0; index < length; index++) {
    const code = text.charCodeAt(offsets[section]++);
    const byte =
      code < 40 ? 64 * (code - 35) + text.charCodeAt(offsets[section]++) - 40 : frequentBytes[code - 40];
    bytes[index] = byte;
    section = section > 0 || byte < 0x20 || byte > 0x22 ? 0 : byte - 0x1f;
  }
  return bytes;
}

function createGetter(name, path) {
  const bytes = readFileSync(path);
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const frequentBytes = [...counts.keys()]
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, 86)
    .sort((a, b) => a - b);
  const sections = ['', '', '', ''];
  let section = 0;
  for (const byte of bytes) {
    sections[section] += frequentBytes.includes(byte)
      ? String.fromCharCode(40 + frequentBytes.indexOf(byte))
      : String.fromCharCode(35 + (byte >> 6), 40 + (byte & 63));
    section = section > 0 || byte < 0x20 || byte > 0x22 ? 0 : byte - 0x1f;
  }
  const offsets = sections.map((_, index) => sections.slice(0, index).join('').length);
  return `export function ${name}() {
  return decodeBytes(${bytes.length}, [${frequentBytes}], [${offsets}], ${JSON.stringify(sections.join(''))});
}`;
}

writeFileSync(
  'dist/index.js',
  [
    decodeBytes,
    `export const nameExports = (exports) => ({ ...exports, ${Array.from(exportNames, ([name, shortName]) => `${name}: exports.${shortName}`)} });`,
    createGetter('getModuleBytes', 'dist/inference.wasm'),
    createGetter('getAlignmentModuleBytes', 'dist/alignment.wasm'),
    createGetter('getDecodingModuleBytes', 'dist/decoding.wasm'),
  ].join('\n'),
);
