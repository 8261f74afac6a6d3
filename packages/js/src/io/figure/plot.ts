// The values of one series, in the colors of their states.

import { nice, ticks } from 'd3-array';
import { type Bins, countUsedBins, sumTrackCounts } from './bins.js';
import { getTrackColor, TRACK_COUNT } from './colors.js';
import { type Block, type Frame, getStepX, MUTED_OPACITY } from './layout.js';
import { drawText, formatNumber, LINE_HEIGHT, roundPixels } from './text.js';

const TICK_COUNT = 4;
/** Pixels reserved for the labels of the highest and the lowest tick. */
const PADDING = 10;

export interface Scale {
  low: number;
  high: number;
  ticks: number[];
}

export function computeScale({ minima, maxima }: Bins['ranges'][number]): Scale {
  const minValue = minima.reduce((a, b) => Math.min(a, b));
  const maxValue = maxima.reduce((a, b) => Math.max(a, b));
  if (minValue > maxValue) return { low: 0, high: 1, ticks: [] };
  // Values that differ only by rounding are drawn as a constant.
  const isConstant = maxValue - minValue <= 1e-13 * Math.abs(minValue) + 1e-300;
  if (isConstant) return { low: -Infinity, high: Infinity, ticks: [minValue] };
  const [from, to] = nice(minValue, maxValue, TICK_COUNT);
  return { low: from, high: to, ticks: ticks(from, to, TICK_COUNT) };
}

/** @param isConnected Whether to draw a line between consecutive steps. */
export function drawPlot(
  bins: Bins,
  series: number,
  frame: Frame,
  height: number,
  isConnected: boolean,
): Block {
  const { minima, maxima } = bins.ranges[series];
  const scale = computeScale(bins.ranges[series]);
  const normalizeValue = (value: number): number =>
    Number.isFinite(scale.low) ? (value - scale.low) / (scale.high - scale.low) : 0.5;
  const getY = (value: number): number =>
    roundPixels(PADDING + (1 - normalizeValue(value)) * (height - 2 * PADDING));
  const getX = (bin: number): number =>
    roundPixels(
      (getStepX(frame, bins, bin * bins.binSize) + getStepX(frame, bins, (bin + 1) * bins.binSize)) / 2,
    );

  const strokes = new Array<string>(TRACK_COUNT).fill('');
  // A line within a segment has the state's color. A line between segments is neutral.
  const lines = new Array<string>(TRACK_COUNT).fill('');
  let transitionLines = '';
  let previous = { bin: -2, track: 0, point: '' };
  for (let bin = 0; bin < countUsedBins(bins); bin++) {
    for (let track = 0, index = bin * TRACK_COUNT; track < TRACK_COUNT; track++, index++) {
      if (minima[index] > maxima[index]) continue;
      const point = `${getX(bin)} ${getY(minima[index])}`;
      // With round line caps, a zero-length stroke is a dot.
      strokes[track] += `M${point}V${getY(maxima[index])}`;
      if (isConnected && bins.binSize === 1 && previous.bin === bin - 1) {
        if (previous.track === track) lines[track] += `M${previous.point}L${point}`;
        else transitionLines += `M${previous.point}L${point}`;
      }
      previous = { bin, track, point };
    }
  }
  const spacing = (frame.right - frame.left) / countUsedBins(bins);
  const thickness = roundPixels(
    bins.binSize === 1 ? Math.min(Math.max(1.5 * spacing, 3), 7) : Math.max(spacing, 1.6),
  );
  // The least frequent state is drawn last, so that it is not covered.
  const totals = sumTrackCounts([bins]);
  const tracks = [...strokes.keys()].filter((track) => strokes[track]).sort((a, b) => totals[b] - totals[a]);

  const grid = scale.ticks.map((tick) => `M${frame.left} ${getY(tick)}H${frame.right}`).join('');
  const markup = [
    `<path d="${grid}" stroke="currentColor" opacity="0.12"/>`,
    ...scale.ticks.map((tick) =>
      drawText(
        frame.left - 8,
        getY(tick) - LINE_HEIGHT / 2,
        [formatNumber(tick)],
        `text-anchor="end" ${MUTED_OPACITY}`,
      ),
    ),
    drawLine(transitionLines, 'currentColor', 0.25),
    ...tracks.map((track) => drawLine(lines[track], getTrackColor(track), 0.7)),
    ...tracks.map(
      (track) =>
        `<path class="values" d="${strokes[track]}" stroke="${getTrackColor(track)}" stroke-width="${thickness}" stroke-linecap="round"/>`,
    ),
  ].join('');
  return { height, markup };
}

function drawLine(path: string, color: string, opacity: number): string {
  return path && `<path class="line" d="${path}" stroke="${color}" opacity="${opacity}"/>`;
}
