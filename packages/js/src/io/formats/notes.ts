import type { ReadOptions } from './chunk.js';

/** Sends `onNote` a line such as "read 9 steps; 1 missing value", unless none of `notes` is a string. */
export function reportReading(
  { onNote }: ReadOptions,
  summary: string,
  notes: (string | number | boolean)[],
): void {
  const texts = notes.filter((note) => typeof note === 'string');
  if (texts.length > 0) onNote?.([`read ${summary}`, ...texts].join('; '));
}
