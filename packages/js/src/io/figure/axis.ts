// The x axis: a table's own time or index column, or else positions from 1.

import { ticks } from 'd3-array';
import type { Bins } from './bins.js';
import { getSampledLabel, type IndexSample } from './index-labels.js';
import { type Block, type Frame, getStepX, MUTED_OPACITY } from './layout.js';
import { drawText, estimateTextWidth, formatNumber, LINE_HEIGHT, roundPixels, wrapText } from './text.js';

const TICK_LENGTH = 5;
const MAX_TICK_COUNT = 10;
/** The minimum distance between labels, in pixels. */
const LABEL_SPACING = 10;

/** All coordinates are in pixels. */
export interface Tick {
  x: number;
  label: string;
  /** The center of the label, which is shifted from `x` if it would overflow. */
  labelX: number;
}

export interface Axis {
  /** The zero-based steps at both ends, inclusive. */
  firstStep: number;
  lastStep: number;
  /** The horizontal extent that labels may occupy, in pixels. */
  bounds: Frame;
  /** The x coordinate of a step's center. */
  getX(step: number): number;
  /** The default is the step's one-based position. A step without a label gets no tick. */
  getLabel?(step: number): string | undefined;
}

/** Ticks for both ends, and at a round interval between them. No two labels overlap. */
export function computeTicks({ firstStep, lastStep, bounds, getX, getLabel }: Axis): Tick[] {
  const createTick = (step: number): Tick & Frame => {
    const label = getLabel ? (getLabel(step) ?? '') : formatNumber(step + 1);
    const radius = estimateTextWidth(label) / 2;
    const labelX = Math.max(bounds.left + radius, Math.min(getX(step), bounds.right - radius));
    return { x: getX(step), label, labelX, left: labelX - radius, right: labelX + radius };
  };
  const [first, last] = [createTick(firstStep), createTick(lastStep)];
  const labelWidth = Math.max(first.right - first.left, last.right - last.left);
  const tickCount = Math.min((bounds.right - bounds.left) / (1.5 * labelWidth + 30), MAX_TICK_COUNT);
  // Positions are round when counted from 1. Labels are equally spaced from the first row.
  const origin = getLabel ? 0 : 1;
  const innerTicks = ticks(firstStep, lastStep + 1, tickCount)
    .map((position) => position - origin)
    .filter((step) => Number.isInteger(step) && step > firstStep && step < lastStep)
    .map(createTick)
    .filter(({ right }) => right + LABEL_SPACING <= last.left);
  let occupiedRight = -Infinity;
  return [first, ...innerTicks, last].filter(({ label, left, right }) => {
    if (!label || left < occupiedRight + LABEL_SPACING) return false;
    occupiedRight = right;
    return true;
  });
}

export function drawAxis(bins: Bins, frame: Frame, index?: IndexSample): Block {
  const axisTicks = computeTicks({
    firstStep: 0,
    lastStep: bins.stepCount - 1,
    bounds: { left: 4, right: frame.right + 8 },
    getX: (step) => roundPixels(getStepX(frame, bins, step + 0.5)),
    getLabel: index && ((step) => getSampledLabel(index, step)),
  });
  const marks = axisTicks.map(({ x }) => `M${x} 3v${TICK_LENGTH}`).join('');
  const markup = [
    `<path d="M${frame.left} 3H${frame.right}${marks}" stroke="currentColor" opacity="0.4"/>`,
    ...axisTicks.map(({ label, labelX }) =>
      drawText(
        labelX,
        TICK_LENGTH + 4,
        wrapText(label, Infinity),
        `class="step" text-anchor="middle" ${MUTED_OPACITY}`,
      ),
    ),
  ].join('');
  return { height: LINE_HEIGHT + TICK_LENGTH + 4, markup };
}
