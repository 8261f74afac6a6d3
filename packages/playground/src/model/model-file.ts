import { createLimitError, MAX_INPUT_BYTES } from '../limits.js';

const SAMPLE_BYTES = 1024;
const TABLE_KEY = /"(start|transition|emission)"\s*:\s*[[{]/g;

/**
 * Whether a file is a JSON object with at least two of a model's tables. It is not parsed, so that a model with a
 * syntax error also reaches the editor.
 */
export async function isModelFile(file: File): Promise<boolean> {
  if (file.size > MAX_INPUT_BYTES || !/^\s*\{/.test(await file.slice(0, SAMPLE_BYTES).text())) return false;
  const text = await file.text();
  return new Set(text.matchAll(TABLE_KEY).map(([, key]) => key)).size >= 2;
}

/** Normalizes line endings as the editor does, because diagnostics are offsets into the editor's text. */
export async function readModelFile(file: File): Promise<string> {
  if (file.size > MAX_INPUT_BYTES) throw createLimitError(`${MAX_INPUT_BYTES / 1e6} MB`);
  return (await file.text()).replace(/\r\n?/g, '\n');
}
