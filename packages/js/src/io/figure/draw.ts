import { drawAxis } from './axis.js';
import { sumTrackCounts } from './bins.js';
import type { Figure, Panel } from './builder.js';
import { type Block, createSpacer, type Frame, MARGIN, MUTED_OPACITY, stackBlocks } from './layout.js';
import { drawLegend, listLegendEntries } from './legend.js';
import { computeScale, drawPlot } from './plot.js';
import { drawText, estimateTextWidth, FONT_SIZE, formatNumber, LINE_HEIGHT, wrapText } from './text.js';
import { drawTrack } from './track.js';

/** A track label that is wider than this fraction of the figure appears only in the legend. */
const MAX_LABEL_WIDTH_FRACTION = 0.12;
const BOLD_WIDTH_FACTOR = 1.15;

/** A figure as an SVG document. `width` is in pixels. */
export function drawFigure(figure: Figure, width = 960): string {
  const { panels } = figure;
  const entries = listLegendEntries(figure);
  const wrapped = entries.map(
    ({ track, label }) => [track, wrapText(label, MAX_LABEL_WIDTH_FRACTION * width)] as const,
  );
  const labels = new Map(wrapped.map(([track, lines]) => [track, lines.length === 1 ? lines : []]));
  const ticks = panels.flatMap(({ bins }) => bins.ranges.flatMap((range) => computeScale(range).ticks));
  const gutter = Math.max(
    0,
    ...[...ticks.map(formatNumber), ...[...labels.values()].flat()].map(estimateTextWidth),
  );
  const frame = { left: Math.ceil(MARGIN + (gutter && gutter + 8)), right: width - MARGIN };

  const { height, markup } = stackBlocks([
    createSpacer(MARGIN),
    drawLegend(figure, entries, width),
    ...panels.flatMap((panel) => drawPanel(figure, panel, labels, frame)),
    createSpacer(MARGIN),
  ]);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="${FONT_SIZE}" color="#1c2330" fill="currentColor">
<title>The decoded states</title>
<rect width="100%" height="100%" fill="#fff"/>
${markup}</svg>
`;
}

function drawPanel(figure: Figure, panel: Panel, labels: Map<number, string[]>, frame: Frame): Block[] {
  const { id, sequenceCount, bins } = panel;
  const width = frame.right - MARGIN;
  const drawParagraph = (lines: string[], attributes: string, x = MARGIN): Block => ({
    height: lines.length * LINE_HEIGHT,
    markup: drawText(x, 0, lines, attributes),
  });
  const title = [
    createSpacer(MARGIN),
    drawParagraph(wrapText(id, width / BOLD_WIDTH_FACTOR), 'class="id" font-weight="600"'),
  ];
  if (sequenceCount > 1)
    title.push(drawParagraph([`and ${formatNumber(sequenceCount - 1)} more, end to end`], MUTED_OPACITY));
  if (bins.stepCount === 0) return [...title, drawParagraph(['no observations'], MUTED_OPACITY)];

  // Concatenated sequences have no common index.
  const index = sequenceCount === 1 ? panel.index : undefined;
  const totals = sumTrackCounts([bins]);
  const isSinglePlot = figure.panels.length * figure.series.length === 1;
  const plotHeight = Math.round(Math.max(width * (isSinglePlot ? 0.3 : 0.15), isSinglePlot ? 200 : 120));
  return [
    ...title,
    ...figure.series.flatMap((name, series) => [
      drawParagraph(wrapText(name, width), `class="series" ${MUTED_OPACITY}`),
      drawPlot(bins, series, frame, plotHeight, sequenceCount === 1),
    ]),
    createSpacer(4),
    ...[...labels].flatMap(([track, label]) =>
      totals[track] > 0 ? drawTrack(bins, track, frame, label) : [],
    ),
    createSpacer(2),
    drawAxis(bins, frame, index),
    drawParagraph(
      wrapText(index?.name ?? figure.unit, frame.right - frame.left),
      `class="axis" text-anchor="middle" ${MUTED_OPACITY}`,
      (frame.left + frame.right) / 2,
    ),
  ];
}
