// Draws the state tracks. Each state has a separate row, so segments never overlap.

import { type Bins, countUsedBins } from './bins.js';
import { getTrackColor, TRACK_COUNT } from './colors.js';
import { type Block, type Frame, getStepX, MUTED_OPACITY } from './layout.js';
import { drawText, LINE_HEIGHT, roundPixels } from './text.js';

const BAR_HEIGHT = 12;
const MIN_BAR_WIDTH = 1.5;

/** A bar is opaque where the track has at least half of a bin's steps, and translucent where it has fewer. */
export function drawTrack(bins: Bins, track: number, frame: Frame, label: string[]): Block {
  const { counts, binSize, stepCount } = bins;
  const middle = LINE_HEIGHT / 2;
  const drawBars = (isDrawn: (fraction: number) => boolean, attributes = ''): string => {
    const isBinDrawn = (bin: number): boolean =>
      bin < countUsedBins(bins) &&
      isDrawn(counts[bin * TRACK_COUNT + track] / Math.min(binSize, stepCount - bin * binSize));
    let path = '';
    for (let bin = 0; bin < countUsedBins(bins); bin++) {
      if (!isBinDrawn(bin)) continue;
      const from = getStepX(frame, bins, bin * binSize);
      while (isBinDrawn(bin + 1)) bin++;
      const width = Math.max(getStepX(frame, bins, (bin + 1) * binSize) - from, MIN_BAR_WIDTH);
      path += `M${roundPixels(from)} ${middle}h${roundPixels(width)}`;
    }
    return path && `<path class="steps" d="${path}" stroke="${getTrackColor(track)}"${attributes}/>`;
  };
  const background = `<path d="M${frame.left} ${middle}H${frame.right}" stroke="currentColor" opacity="0.05"/>`;
  const [minorityBars, majorityBars] = [
    drawBars((fraction) => fraction > 0 && fraction < 0.5, ' opacity="0.6"'),
    drawBars((fraction) => fraction >= 0.5),
  ];
  const name =
    label.length > 0 ? drawText(frame.left - 8, 0.5, label, `text-anchor="end" ${MUTED_OPACITY}`) : '';
  return {
    height: LINE_HEIGHT - 2,
    markup: `${name}<g stroke-width="${BAR_HEIGHT}">${background}${minorityBars}${majorityBars}</g>`,
  };
}
