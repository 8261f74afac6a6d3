// A zoomable chart with a plot for each series, one track for each state, one for missing steps and one for confidence.

import { scaleLinear } from 'd3-scale';
import { pointer, select } from 'd3-selection';
import { type ZoomBehavior, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { computeTicks } from 'viterbi-hmm/io';
import type { Tracks } from '../tracks.js';
import { createButton } from './button.js';
import { createElement, createSvgElement, formatCount, getStateColor, renderStateLabel } from './dom.js';
import { type Bar, computeBars, computePixelMeans, type Scale } from './pixels.js';
import { SeriesPlot } from './series-plot.js';
import { StepCursor } from './step-cursor.js';
import './track.css';

const MIN_VISIBLE_STEPS = 20;
const ZOOM_FACTOR = 4;
/** In pixels, for a chart with one plot and for one with several. */
const [SINGLE_PLOT_HEIGHT, STACKED_PLOT_HEIGHT] = [220, 130];
/** The fraction of the chart's width that one arrow key press pans. */
const PAN_FRACTION = 0.25;

export type StepRange = [start: number, end: number];

export class TrackChart {
  readonly #container = createElement('div', {
    class: 'track',
    tabindex: 0,
    role: 'group',
    'aria-label':
      'Track chart. Left, Right, Home and End pan; + and - zoom. Shift with Left or Right reads the steps.',
  });
  readonly #rangeLabel = createElement('small', { class: 'range' });
  readonly #stateTracks = new Map<number, SVGElement>();
  readonly #missingTrack = createTrack('missing', 'Missing steps');
  readonly #confidenceTrack = createTrack('confidence', 'The confidence along the sequence');
  readonly #axis = createSvgElement('svg', { class: 'axis', 'aria-hidden': 'true' });
  readonly #resizeObserver = new ResizeObserver(() => this.#updateWidth());
  readonly #plots: SeriesPlot[];
  readonly #cursor: StepCursor;
  readonly #zoom: ZoomBehavior<HTMLElement, unknown>;
  /** The pixel width on which the current zoom transform is based. */
  #width = 0;

  constructor(
    parent: Element,
    states: string[],
    private readonly record: Tracks,
    visibleRange?: StepRange,
  ) {
    const { series, segments, index } = record;
    this.#plots = series.map((item) => {
      const plot = new SeriesPlot(
        item,
        segments,
        series.length > 1 ? STACKED_PLOT_HEIGHT : SINGLE_PLOT_HEIGHT,
      );
      this.#container.append(createElement('p', { class: 'series' }, item.name), plot.element);
      return plot;
    });
    this.#container.style.marginLeft = `${Math.ceil(Math.max(0, ...this.#plots.map(({ gutterWidth }) => gutterWidth)))}px`;
    for (const state of [...new Set(segments.state)].sort((a, b) => a - b)) {
      const track = createTrack('segments', `The segments of ${states[state]}`);
      track.style.fill = getStateColor(state);
      this.#stateTracks.set(state, track);
      this.#container.append(createElement('p', {}, renderStateLabel(states, state)), track);
    }
    if (record.missingIntervals.start.length > 0)
      this.#container.append(
        createElement('p', {}, series.length > 0 || index ? 'Missing' : 'N or missing'),
        this.#missingTrack,
      );
    this.#container.append(
      createElement('p', {}, 'Confidence, from 0 to 1'),
      this.#confidenceTrack,
      this.#axis,
    );
    if (index) this.#container.append(createElement('p', { class: 'axis-name' }, index.name));
    this.#cursor = new StepCursor(this.#container, states, record);

    const area = select(this.#container);
    this.#zoom = zoom<HTMLElement, unknown>()
      .scaleExtent([1, Math.max(1, record.stepCount / MIN_VISIBLE_STEPS)])
      // One finger scrolls the page unless the chart is zoomed in.
      .filter(({ button, touches }) =>
        touches ? touches.length > 1 || zoomTransform(this.#container).k > 1 : !button,
      )
      .on('zoom', () => this.#renderTracks());
    area.call(this.#zoom);
    this.#container.addEventListener('keydown', (event) => this.#handleKey(event));
    // A tap fires `pointerdown` but no `pointermove`, and its `pointerleave` follows at once.
    for (const type of ['pointermove', 'pointerdown'] as const)
      this.#container.addEventListener(type, (event) => {
        const [x, y] = pointer(event);
        this.#showCursor(Math.floor(this.#scale.invert(x)), y);
      });
    this.#container.addEventListener(
      'pointerleave',
      ({ pointerType }) => pointerType === 'touch' || this.#cursor.hideStep(),
    );
    this.#container.addEventListener('blur', () => this.#cursor.hideStep());
    const buttons = [
      createButton('secondary', 'Zoom in', () => this.#zoom.scaleBy(area, ZOOM_FACTOR)),
      createButton('secondary', 'Zoom out', () => this.#zoom.scaleBy(area, 1 / ZOOM_FACTOR)),
      createButton('secondary', 'All', () => this.#setVisibleRange(0, record.stepCount)),
    ];
    parent.append(this.#container, createElement('div', { class: 'toolbar' }, this.#rangeLabel, ...buttons));
    this.#updateWidth();
    if (visibleRange) {
      // The sequence may have become shorter.
      const end = Math.min(visibleRange[1], record.stepCount);
      this.#setVisibleRange(Math.max(0, end - (visibleRange[1] - visibleRange[0])), end);
    }
    this.#resizeObserver.observe(this.#container);
  }

  /** Zooms to a half-open range of steps, with a margin. */
  readonly zoomToInterval = (start: number, end: number): void => {
    const margin = Math.max(end - start, MIN_VISIBLE_STEPS) / 2;
    this.#setVisibleRange(Math.max(0, start - margin), Math.min(this.record.stepCount, end + margin));
    this.#container.scrollIntoView({ block: 'nearest' });
  };

  /** The visible steps, or `undefined` if the chart is not zoomed in. */
  get visibleRange(): StepRange | undefined {
    return zoomTransform(this.#container).k > 1 ? (this.#scale.domain() as StepRange) : undefined;
  }

  disconnectObserver(): void {
    this.#resizeObserver.disconnect();
  }

  get #scale(): Scale {
    return zoomTransform(this.#container).rescaleX(scaleLinear([0, this.record.stepCount], [0, this.#width]));
  }

  #handleKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (key === 'Escape') this.#cursor.hideStep();
    const selection = select(this.#container);
    const panDistance = (PAN_FRACTION * this.#width) / zoomTransform(this.#container).k;
    const offset = { ArrowLeft: panDistance, ArrowRight: -panDistance, Home: this.#width, End: -this.#width }[
      key
    ];
    const factor = { '+': ZOOM_FACTOR, '=': ZOOM_FACTOR, '-': 1 / ZOOM_FACTOR }[key];
    if (ctrlKey || metaKey || altKey || !(offset || factor)) return;
    event.preventDefault();
    if (offset && shiftKey && key.startsWith('Arrow')) this.#moveCursor(-Math.sign(offset));
    else if (offset) this.#zoom.translateBy(selection, offset, 0);
    if (factor) this.#zoom.scaleBy(selection, factor);
  }

  /** Moves the cursor by `stepOffset`, and pans to keep it in view. A hidden cursor starts at the first visible step. */
  #moveCursor(stepOffset: number): void {
    const [from, to] = this.#scale.domain();
    const { step: currentStep = Math.round(from) - stepOffset } = this.#cursor;
    const step = Math.max(0, Math.min(currentStep + stepOffset, this.record.stepCount - 1));
    const shift = Math.min(0, step - from) + Math.max(0, step + 1 - to);
    if (shift !== 0) this.#setVisibleRange(from + shift, to + shift);
    this.#showCursor(step, 0);
  }

  /** @param y The pointer's height in the chart, in pixels. */
  #showCursor(step: number, y: number): void {
    const x = this.#scale(step + 0.5);
    if (step >= 0 && step < this.record.stepCount && x >= 0 && x <= this.#width)
      this.#cursor.showStep(step, x, y);
    else this.#cursor.hideStep();
  }

  /** Keeps the same steps in view at a new width. */
  #updateWidth(): void {
    if (this.#container.clientWidth === 0) return;
    const [from, to] = this.#width > 0 ? this.#scale.domain() : [0, this.record.stepCount];
    this.#width = this.#container.clientWidth;
    const extent: [[number, number], [number, number]] = [
      [0, 0],
      [this.#width, 0],
    ];
    this.#zoom.extent(extent).translateExtent(extent);
    this.#setVisibleRange(from, to);
  }

  #setVisibleRange(from: number, to: number): void {
    const { stepCount } = this.record;
    const transform = zoomIdentity
      .scale(stepCount / (to - from))
      .translate((-from * this.#width) / stepCount, 0);
    this.#zoom.transform(select(this.#container), transform);
  }

  #renderTracks(): void {
    const { segments, missingIntervals, confidence, stepCount } = this.record;
    const x = this.#scale;
    this.#cursor.hideStep();
    for (const plot of this.#plots) plot.renderMarks(x);
    const bars = computeBars(segments, (index) => segments.state[index], x);
    for (const [state, track] of this.#stateTracks) drawBars(track, bars.get(state));
    drawBars(this.#missingTrack, computeBars(missingIntervals, () => 0, x).get(0));

    const outline = computePixelMeans(confidence, x).map(
      (mean, pixel) => `V${(255 - mean).toFixed(1)}H${pixel + 1}`,
    );
    this.#confidenceTrack.setAttribute('viewBox', `0 0 ${this.#width} 255`);
    this.#confidenceTrack.replaceChildren(createSvgElement('path', { d: `M0 255${outline.join('')}V255Z` }));

    const [from, to] = x.domain().map(Math.round);
    const { index } = this.record;
    const ticks = computeTicks({
      firstStep: from,
      lastStep: to - 1,
      bounds: { left: 0, right: this.#width },
      getX: (step) => x(step + 0.5),
      getLabel: index && ((step) => index.labels[step]),
    });
    this.#axis.replaceChildren(
      ...ticks.flatMap((tick) => [
        createSvgElement('path', { d: `M${tick.x} 0v5` }),
        createSvgElement('text', { x: tick.labelX, y: 18 }, tick.label),
      ]),
    );
    this.#rangeLabel.textContent = `${formatCount(from + 1)} to ${formatCount(to)} of ${formatCount(stepCount)}`;
  }
}

function createTrack(name: string, label: string): SVGElement {
  return createSvgElement('svg', {
    class: name,
    role: 'img',
    'aria-label': label,
    preserveAspectRatio: 'none',
  });
}

function drawBars(track: SVGElement, bars: Bar[] = []): void {
  track.replaceChildren(
    ...bars.map(([x, right]) => createSvgElement('rect', { x, width: right - x, height: '100%' })),
  );
}
