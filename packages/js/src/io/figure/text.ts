// SVG neither measures nor wraps text, and the viewer's font is unknown, so widths are upper estimates.

import { escapeCodeUnit } from '../formats/writers/escape.js';
import { MAX_LABEL_LENGTH } from './limits.js';

export const FONT_SIZE = 13;
export const LINE_HEIGHT = 18;

/** Width in ems by character class in DejaVu Sans, the widest common font. The first match applies. */
const CHARACTER_WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0.1],
  [/[ fijlrtI.,:;'!|()/-]/, 0.42],
  [/[a-ln-vx-z\d_]/, 0.64],
  [/[A-LN-VX-Z]/, 0.8],
  [/\p{Extended_Pictographic}/u, 1.4],
];
const DEFAULT_CHARACTER_WIDTH = 1.05;

export function estimateTextWidth(text: string): number {
  let ems = 0;
  for (const character of text)
    ems += CHARACTER_WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? DEFAULT_CHARACTER_WIDTH;
  return ems * FONT_SIZE;
}

/** Splits a label into lines of at most `width` pixels, at word boundaries if possible. */
export function wrapText(label: string, width: number): string[] {
  const text = sanitizeLabel(label);
  if (estimateTextWidth(text) <= width) return [text];
  const segmentText = (fullText: string, granularity: 'word' | 'grapheme'): string[] =>
    Array.from(new Intl.Segmenter('en', { granularity }).segment(fullText), ({ segment }) => segment);
  const segments = segmentText(text, 'word').flatMap((word) =>
    estimateTextWidth(word) > width ? segmentText(word, 'grapheme') : word,
  );
  const lines: string[] = [];
  let remainingWidth = 0;
  for (const segment of segments) {
    if (lines.length === 0 || (estimateTextWidth(segment) > remainingWidth && segment !== ' ')) {
      lines.push('');
      remainingWidth = width;
    }
    lines[lines.length - 1] += segment;
    remainingWidth -= estimateTextWidth(segment);
  }
  return lines;
}

/** Draws `lines` as one element. `y` is the top of the first line, and `suffix` is markup appended to the last. */
export function drawText(x: number, y: number, lines: string[], attributes = '', suffix = ''): string {
  const [first, ...rest] = lines.map(escapeMarkup);
  const continuation = rest
    .map((line) => `<tspan x="${roundPixels(x)}" dy="${LINE_HEIGHT}">${line}</tspan>`)
    .join('');
  return `<text x="${roundPixels(x)}" y="${roundPixels(y + FONT_SIZE)}"${attributes && ` ${attributes}`}>${first}${continuation}${suffix}</text>`;
}

export function roundPixels(value: number): number {
  return Math.round(10 * value) / 10;
}

export function formatNumber(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude !== 0 && (magnitude < 1e-4 || magnitude >= 1e12)) return value.toExponential();
  return String(value).replace(/\d+/, (integerPart) => integerPart.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** Never rounds to 0% or to 100%. */
export function formatPercentage(fraction: number): string {
  const rounded = Math.round(100 * fraction);
  if (rounded === 0 && fraction > 0) return 'under 1%';
  return rounded === 100 && fraction < 1 ? 'over 99%' : `${rounded}%`;
}

/** Truncates a label, and escapes control characters and lone surrogates, which XML cannot represent. */
function sanitizeLabel(label: string): string {
  const characters = Array.from(label.slice(0, 2 * MAX_LABEL_LENGTH + 1));
  const truncated =
    characters.length > MAX_LABEL_LENGTH ? `${characters.slice(0, MAX_LABEL_LENGTH).join('')}…` : label;
  return truncated.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, escapeCodeUnit);
}

function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
