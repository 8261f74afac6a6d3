// docs/playground.md documents these limits. The page holds all input and posteriors in memory.

/** The size of a file after decompression. */
export const MAX_INPUT_BYTES = 20_000_000;
/** The size of the data page's file, and its number of steps. */
export const MAX_TABLE_BYTES = 50_000_000;
export const MAX_TABLE_ROWS = 1_000_000;
export const MAX_RECORDS = 10_000;
/** stepCount × stateCount of one record. */
export const MAX_POSTERIOR_ELEMENTS = 2 ** 26;
/** Half of the longest URL that Chromium opens. */
export const MAX_FRAGMENT_LENGTH = 1_000_000;

export function createLimitError(limit: string): Error {
  return new Error(`The playground accepts up to ${limit}. The command line accepts more.`);
}
