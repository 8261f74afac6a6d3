import type { Timing } from '../timing/time.js';

/** Three significant figures, with separators. */
export function formatNumber(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

/** Formats nanoseconds per step, with the margin of error if `timing` has one. */
export function formatTimePerStep(
  timing: Timing | { seconds: number } | undefined,
  stepCount: number,
): string {
  if (!timing) return '–';
  return (
    formatNumber((timing.seconds / stepCount) * 1e9) +
    ('margin' in timing ? ` ±${Math.ceil(timing.margin * 100)}%` : '')
  );
}

export function formatRatio(ratio: number | undefined): string {
  return ratio === undefined ? '–' : `${formatNumber(ratio)}×`;
}

export function formatMarkdownRow(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function formatMarkdownHeader(titles: string[]): string {
  return `${formatMarkdownRow(titles)}\n${formatMarkdownRow(titles.map((_, column) => (column ? '--:' : '---')))}`;
}
