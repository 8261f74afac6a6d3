// Encodes the editor state as a URL fragment, which browsers do not send to the server.

import { FORMATS } from 'viterbi-hmm/io';
import { decompressBlob } from '../decompress.js';
import { MAX_FRAGMENT_LENGTH, MAX_INPUT_BYTES } from '../limits.js';
import { collectFields } from '../read-options.js';
import type { EditorState } from './editor-state.js';
import { EXAMPLES } from './examples.js';

const TEXT_FIELDS = ['model', 'observations'] as const;

/** A text that equals an example's is encoded as the example's id, which keeps the URL short for a genome. */
export async function encodeFragment(
  state: EditorState,
): Promise<{ fragment: string; omittedInput?: string }> {
  const fields = new URLSearchParams();
  let { omittedInput } = state;
  for (const name of TEXT_FIELDS) {
    const example = EXAMPLES.find((example) => example.state[name] === state[name]);
    const [key, value] = example ? [`${name}-of`, example.id] : [name, await compressText(state[name])];
    if (fields.toString().length + value.length <= MAX_FRAGMENT_LENGTH) fields.set(key, value);
    else omittedInput = `the ${name}${omittedInput ? ` or ${omittedInput}` : ''}`;
  }
  if (state.format) fields.set('format', state.format);
  for (const [name, text] of Object.entries(state.readFields ?? {})) fields.set(name, text);
  if (omittedInput) fields.set('without', omittedInput);
  return { fragment: `#${fields}`, omittedInput };
}

/** Returns `undefined` if the fragment encodes no state. @throws If it is corrupt. */
export async function decodeFragment(fragment: string): Promise<EditorState | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!TEXT_FIELDS.some((name) => fields.has(name) || fields.has(`${name}-of`))) return undefined;
  const omittedInput = fields.get('without') ?? undefined;
  const texts = TEXT_FIELDS.map((name) => {
    const compressed = fields.get(name);
    if (compressed !== null) return decompressText(compressed);
    const example = EXAMPLES.find(({ id }) => id === fields.get(`${name}-of`));
    return (
      example?.state[name] ?? (omittedInput ? '' : Promise.reject(new Error(`The fragment has no ${name}`)))
    );
  });
  const [model, observations] = await Promise.all(texts);
  return {
    model,
    observations,
    format: FORMATS.find((name) => name === fields.get('format')),
    readFields: collectFields((name) => fields.get(name)),
    omittedInput,
  };
}

/** The deflate format has a checksum, so a truncated or altered URL is detected. */
async function compressText(text: string): Promise<string> {
  const compressed = new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('deflate')));
  return (await compressed.bytes()).toBase64({ alphabet: 'base64url', omitPadding: true });
}

async function decompressText(base64: string): Promise<string> {
  const bytes = Uint8Array.fromBase64(base64, { alphabet: 'base64url' });
  const text = await decompressBlob(new Blob([bytes]), 'deflate', MAX_INPUT_BYTES);
  if (text.size > MAX_INPUT_BYTES) throw new Error(`The text exceeds ${MAX_INPUT_BYTES} bytes`);
  return text.text();
}
