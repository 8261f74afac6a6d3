// Bounds on a figure's size and memory. docs/limits.md documents them.

/** Bins per panel: about one per pixel. */
export const MAX_BINS = 1024;
/** Values of a step that are plotted. */
export const MAX_SERIES = 4;
/** Plots in all panels together. */
export const MAX_PLOTS = 12;
/** Panels of symbols or scores, which have no plot. */
export const MAX_UNPLOTTED_PANELS = 25;
/** Characters of a label. */
export const MAX_LABEL_LENGTH = 500;
/** Characters of a label on the x axis. */
export const MAX_INDEX_LABEL_LENGTH = 35;
/** Bytes of observations whose states are not yet finalized. */
export const MAX_PENDING_BYTES = 2 ** 29;
