// The values of one series under a chart's zoom, in the colors of their states.

import { bisectRight, extent } from 'd3-array';
import { computeScale, estimateTextWidth, formatNumber } from 'viterbi-hmm/io';
import type { Segments, Series } from '../tracks.js';
import { createSvgElement, getStateColor } from './dom.js';
import type { Scale } from './pixels.js';

/** In pixels: the space for the labels of the highest and the lowest tick, and between the labels and the plot. */
const PADDING = 8;

export class SeriesPlot {
  readonly element: SVGElement;
  /** The width that the labels of the y axis need to the left of the plot, in pixels. */
  readonly gutterWidth: number;
  /** A nested `svg` clips the marks, but not the labels. */
  readonly #marks = createSvgElement('svg', { class: 'marks' });
  readonly #getY: (value: number) => number;

  /** @param height In pixels. */
  constructor(
    private readonly series: Series,
    private readonly segments: Segments,
    height: number,
  ) {
    const [minValue = Infinity, maxValue = -Infinity] = extent(series.values);
    const { low, high, ticks } = computeScale({
      minima: Float64Array.of(minValue),
      maxima: Float64Array.of(maxValue),
    });
    this.#getY = (value) =>
      Math.round(
        PADDING + (height - 2 * PADDING) * (Number.isFinite(low) ? (high - value) / (high - low) : 0.5),
      );
    this.gutterWidth = PADDING + Math.max(0, ...ticks.map(formatNumber).map(estimateTextWidth));
    const grid = ticks.flatMap((tick) => {
      const y = this.#getY(tick);
      return [
        createSvgElement('line', { x2: '100%', y1: y + 0.5, y2: y + 0.5 }),
        createSvgElement('text', { x: -PADDING, y: y + 4 }, formatNumber(tick)),
      ];
    });
    const label = `The values of ${series.name}`;
    this.element = createSvgElement(
      'svg',
      { class: 'plot', style: `height: ${height}px`, role: 'img', 'aria-label': label },
      ...grid,
      this.#marks,
    );
  }

  /** Draws a dot for each step or, if steps outnumber pixels, each state's range of values under each pixel. */
  renderMarks(x: Scale): void {
    const [from, to] = x.domain();
    const stepWidth = x(1) - x(0);
    const { values } = this.series;
    const { state: states, end: ends } = this.segments;
    const strokes = new Map<number, string>();
    let line = '';
    const stepsPerBin = Math.max(1, Math.floor(1 / stepWidth));
    // Aligned bins do not flicker during a pan. The line continues to the steps on either side.
    const firstStep = Math.max(0, Math.floor(from / stepsPerBin - 1) * stepsPerBin);
    const endStep = Math.min(values.length, to + 1);
    for (
      let binStart = firstStep, segment = bisectRight(ends, firstStep);
      binStart < endStep;
      binStart += stepsPerBin
    ) {
      const binEnd = Math.min(binStart + stepsPerBin, values.length);
      const ranges = new Map<number, [min: number, max: number]>();
      for (let step = binStart; step < binEnd; ) {
        if (step === ends[segment]) segment++;
        let [min, max] = ranges.get(states[segment]) ?? [Infinity, -Infinity];
        for (const end = Math.min(binEnd, ends[segment]); step < end; step++) {
          if (values[step] < min) min = values[step];
          if (values[step] > max) max = values[step];
        }
        if (min <= max) ranges.set(states[segment], [min, max]);
      }
      const binX = x((binStart + binEnd) / 2).toFixed(1);
      for (const [state, [min, max]] of ranges) {
        // With round line caps, a zero-length stroke is a dot.
        strokes.set(state, `${strokes.get(state) ?? ''}M${binX} ${this.#getY(min)}V${this.#getY(max)}`);
        if (stepsPerBin === 1)
          line += `${line && !Number.isNaN(values[binStart - 1]) ? 'L' : 'M'}${binX} ${this.#getY(min)}`;
      }
    }
    const strokeWidth = stepsPerBin > 1 ? 1.5 : Math.min(Math.max(1.5 * stepWidth, 3), 7);
    // The least frequent state is drawn last, so that it is not covered.
    const paths = [...strokes]
      .sort(([, first], [, second]) => second.length - first.length)
      .map(([state, d]) =>
        createSvgElement('path', {
          class: 'values',
          d,
          'stroke-width': strokeWidth,
          style: `stroke: ${getStateColor(state)}`,
        }),
      );
    this.#marks.replaceChildren(createSvgElement('path', { class: 'line', d: line }), ...paths);
  }
}
