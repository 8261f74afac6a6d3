import type { Bins } from './bins.js';

/** The horizontal extent of a panel, in pixels. The zero-based step `i` spans `i` to `i + 1` on its axis. */
export interface Frame {
  left: number;
  right: number;
}

/** SVG markup that extends from y = 0 to `height`. */
export interface Block {
  height: number;
  markup: string;
}

export const MARGIN = 12;
export const MUTED_OPACITY = 'opacity="0.7"';

export function getStepX({ left, right }: Frame, { stepCount }: Bins, step: number): number {
  return left + ((right - left) * Math.min(step, stepCount)) / stepCount;
}

export function createSpacer(height: number): Block {
  return { height, markup: '' };
}

export function stackBlocks(blocks: Block[]): Block {
  let height = 0;
  let markup = '';
  for (const block of blocks) {
    if (block.markup) markup += `<g transform="translate(0 ${height})">${block.markup}</g>\n`;
    height += block.height;
  }
  return { height, markup };
}
