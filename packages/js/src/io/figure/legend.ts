import { sumValues } from '../../core/arrays.js';
import { pluralizeCount } from '../../core/errors.js';
import { sumTrackCounts } from './bins.js';
import type { Figure } from './builder.js';
import { getTrackColor, MISSING_TRACK, OVERFLOW_TRACK } from './colors.js';
import { type Block, MARGIN, MUTED_OPACITY, stackBlocks } from './layout.js';
import { formatEstimate } from './parameters.js';
import { drawText, estimateTextWidth, formatPercentage, LINE_HEIGHT, wrapText } from './text.js';

const SWATCH_WIDTH = 18;

interface LegendEntry {
  track: number;
  label: string;
  /** The fraction of all steps. */
  share: number;
  /** The number of segments of a state, and their mean length in steps. Absent for any other track. */
  segments?: { count: number; meanDuration: number };
}

/** An entry for each state that has a track, and then for the other states and the missing steps, if any occur. */
export function listLegendEntries({ panels, states }: Figure): LegendEntry[] {
  const totals = sumTrackCounts(panels.map(({ bins }) => bins));
  const stepCount = sumValues(totals) - totals[MISSING_TRACK];
  const createEntry = (track: number, label: string): LegendEntry => ({
    track,
    label,
    share: totals[track] / stepCount || 0,
  });
  return [
    ...states.map(({ label, segmentCount }, track) => ({
      ...createEntry(track, label),
      segments: { count: segmentCount, meanDuration: totals[track] / segmentCount },
    })),
    ...[createEntry(OVERFLOW_TRACK, 'other states'), createEntry(MISSING_TRACK, 'missing')].filter(
      ({ share }) => share > 0,
    ),
  ];
}

/** A number of steps, with at least three significant digits. An unused state has NaN, and an absorbing one Infinity. */
export function formatDuration(stepCount: number): string {
  if (Number.isFinite(stepCount)) return formatEstimate(stepCount, Math.min(stepCount, 100));
  return Number.isNaN(stepCount) ? 'none' : '∞';
}

/** A bare number would not be recognizable as a state. */
export function formatStateName(label: string): string {
  return /^\d+$/.test(label) ? `state ${label}` : label;
}

/** Draws each entry's color, name and share of the steps. Below a state's name are its parameters and mean duration. */
export function drawLegend(
  { states, columnNames, unit }: Figure,
  entries: LegendEntry[],
  width: number,
): Block {
  const x = MARGIN + SWATCH_WIDTH;
  const textWidth = width - MARGIN - x;
  return stackBlocks(
    entries.map(({ track, label, share, segments }) => {
      const percentage = ` (${formatPercentage(share)})`;
      const nameLines = wrapText(formatStateName(label), textWidth - estimateTextWidth(percentage));
      const details = (states[track]?.parameters ?? []).map((text, column) =>
        columnNames.length > 1 ? `${columnNames[column]}: ${text}` : text,
      );
      if (segments?.count) {
        const duration = formatDuration(segments.meanDuration);
        const durationUnit = (unit === 'row' ? 'row' : 'step') + (duration === '1' ? '' : 's');
        details.push(
          `${pluralizeCount(segments.count, 'segment')}, mean duration ${duration} ${durationUnit}`,
        );
      }
      const detailLines = details.length > 0 ? wrapText(details.join('; '), textWidth) : [];
      const markup = [
        `<rect x="${MARGIN}" y="2.5" width="12" height="12" rx="2" fill="${getTrackColor(track)}"/>`,
        drawText(x, 0, nameLines, 'class="state"', `<tspan fill-${MUTED_OPACITY}>${percentage}</tspan>`),
        details.length > 0
          ? drawText(x, nameLines.length * LINE_HEIGHT, detailLines, `class="details" ${MUTED_OPACITY}`)
          : '',
      ].join('');
      return { height: (nameLines.length + detailLines.length) * LINE_HEIGHT + 4, markup };
    }),
  );
}
