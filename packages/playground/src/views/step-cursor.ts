// A vertical line at one step of a chart, with a tooltip that gives that step's values.

import { bisectRight } from 'd3-array';
import { formatNumber } from 'viterbi-hmm/io';
import type { Tracks } from '../tracks.js';
import { createElement, formatCount, renderStateLabel } from './dom.js';

/** The distance from the line to the tooltip, in pixels. */
const TOOLTIP_OFFSET = 12;

export class StepCursor {
  /** The zero-based step, or `undefined` if the cursor is hidden. */
  step: number | undefined;
  readonly #line = createElement('div', { class: 'cursor', hidden: '' });
  readonly #tooltip = createElement('div', { class: 'tooltip', role: 'status' });

  constructor(
    private readonly container: HTMLElement,
    private readonly states: string[],
    private readonly tracks: Tracks,
  ) {
    container.append(this.#line, this.#tooltip);
  }

  /** @param x The step's center, and `y` the pointer's height, in pixels from the container's top left corner. */
  showStep(step: number, x: number, y: number): void {
    if (step !== this.step) this.#tooltip.replaceChildren(...this.#renderLines(step));
    this.step = step;
    this.#line.hidden = false;
    this.#line.style.left = `${x}px`;
    const { offsetWidth, offsetHeight } = this.#tooltip;
    const fitsRight = x + TOOLTIP_OFFSET + offsetWidth <= this.container.clientWidth;
    const left = fitsRight ? x + TOOLTIP_OFFSET : Math.max(0, x - TOOLTIP_OFFSET - offsetWidth);
    // Above the pointer, a finger does not cover it.
    this.#tooltip.style.translate = `${left}px ${Math.max(0, y - offsetHeight - TOOLTIP_OFFSET)}px`;
  }

  hideStep(): void {
    this.step = undefined;
    this.#line.hidden = true;
    this.#tooltip.replaceChildren();
  }

  #renderLines(step: number): Element[] {
    const { index, series, categories, segments, confidence } = this.tracks;
    return [
      index ? `${index.name}: ${index.labels[step]}` : `position: ${formatCount(step + 1)}`,
      ...series.map(
        ({ name, values }) =>
          `${name}: ${Number.isNaN(values[step]) ? 'missing' : formatNumber(values[step])}`,
      ),
      ...categories.map(({ name, labels }) => `${name}: ${labels[step].trim() || 'missing'}`),
      renderStateLabel(this.states, segments.state[bisectRight(segments.end, step)]),
      `confidence: ${Math.round(confidence[step] / 2.55)}%`,
    ].map((content) => createElement('div', {}, content));
  }
}
