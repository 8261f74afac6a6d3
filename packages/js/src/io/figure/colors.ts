// A track is one row below the plot, with its own color. The first 12 states each have one.

/** Each has a contrast of at least 3:1 with white, as WCAG 2 requires of graphics. */
export const STATE_COLORS = [
  '#2f74c0',
  '#cc7400',
  '#1f9470',
  '#c24d72',
  '#7a5cc4',
  '#1795b3',
  '#7a5230',
  '#76910f',
  '#d0401c',
  '#23406e',
  '#cf5fbd',
  '#7a3b62',
];

/** The track that all further states share. */
export const OVERFLOW_TRACK = STATE_COLORS.length;
export const MISSING_TRACK = OVERFLOW_TRACK + 1;
export const TRACK_COUNT = MISSING_TRACK + 1;

export function getTrackColor(track: number): string {
  return STATE_COLORS[track] ?? (track === OVERFLOW_TRACK ? '#8a929e' : '#565d69');
}
