// docs/limits.md lists these for users.

/** Characters in one token, or in a line that must be buffered whole. Lines of bases or tokens have no limit. */
export const MAX_LINE_LENGTH = 2 ** 26;
export const MAX_COLUMN_COUNT = 2 ** 20;
/** Bins in one row of a bedGraph. */
export const MAX_BINS_PER_ROW = 2 ** 32;
export const MAX_MODEL_FILE_BYTES = 500 * 2 ** 20;
/** Table rows that are buffered until their state or confidence is known. */
export const MAX_PENDING_ROWS = 2 ** 23;
export const MAX_PENDING_CHARACTERS = 2 ** 29;
/** Values that `train`, `trellis` or the reader of a column-major `.npy` file buffer in memory. */
export const MAX_BUFFERED_VALUES = 2 ** 26;
