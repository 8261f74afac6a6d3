// The best path, segments and download of the latest result, and whether it is still current.

import type { Analysis } from '../decoding/analyze.js';
import type { Result } from '../decoding/messages.js';
import { downloadBed } from '../views/bed.js';
import { createElement, formatCount, getElement } from '../views/dom.js';
import { renderSegmentTable } from '../views/segments.js';
import { type StepRange, TrackChart } from '../views/track.js';
import { renderTrellis } from '../views/trellis.js';

export class ResultsPanel {
  readonly #recordSelect = getElement<HTMLSelectElement>('record');
  readonly #downloadButton = getElement<HTMLButtonElement>('download');
  #result: Result | undefined;
  #chart: TrackChart | undefined;

  constructor() {
    this.#recordSelect.addEventListener('change', () => this.#showRecord());
    this.#downloadButton.addEventListener('click', () => this.#result && downloadBed(this.#result));
  }

  /** The length of a record that the model is known to allow, or 0. */
  get feasibleStepCount(): number {
    return this.#result?.records.find(({ stepCount }) => stepCount > 0)?.stepCount ?? 0;
  }

  /** Shows why there is no current result, and dims the previous one. */
  markStale(reason: string, isBusy: boolean): void {
    this.#setStatus(reason, isBusy);
    getElement('results').classList.add('stale');
    this.#downloadButton.disabled = true;
  }

  /** Clears the panel if `result` is absent. */
  showResult(result?: Result): void {
    const records = result?.records ?? [];
    // An edit keeps the selected record and the zoom.
    const selectedIndex = this.#recordSelect.selectedIndex;
    this.#result = result;
    this.#recordSelect.replaceChildren(...records.map(({ name }) => new Option(name)));
    this.#recordSelect.selectedIndex = selectedIndex in records ? selectedIndex : 0;
    getElement('records').hidden = records.length === 0 || (records.length === 1 && !records[0].isNamed);
    getElement('record-count').textContent =
      records.length > 1 ? `one of ${formatCount(records.length)}` : '';

    const isExportable = records.every(({ bed }) => bed);
    const notes = [...(result?.notes ?? []), ...(isExportable ? [] : [NEEDS_BEDGRAPH])];
    getElement('notes').replaceChildren(...notes.map((note) => createElement('p', { class: 'note' }, note)));
    getElement('results').classList.remove('stale');
    this.#downloadButton.disabled = this.feasibleStepCount === 0 || !isExportable;
    this.#setStatus(this.feasibleStepCount > 0 ? '' : 'There are no observations yet.', false);
    this.#showRecord(selectedIndex in records ? this.#chart?.visibleRange : undefined);
  }

  #setStatus(message: string, isBusy: boolean): void {
    getElement('status').textContent = message;
    getElement('progress').hidden = !isBusy;
    getElement('results').ariaBusy = String(isBusy);
  }

  #showRecord(visibleRange?: StepRange): void {
    const { states = [], engine = '', records = [] } = this.#result ?? {};
    const record = records.at(this.#recordSelect.selectedIndex);
    this.#chart?.disconnectObserver();
    this.#chart = undefined;
    getElement('summary').replaceChildren(...(record ? renderSummary(record, engine) : []));
    for (const id of ['chart', 'segments']) getElement(id).replaceChildren();
    if (!record || record.stepCount === 0) return;

    if (record.trellis) getElement('chart').append(...renderTrellis(states, record.trellis));
    else this.#chart = new TrackChart(getElement('chart'), states, record, visibleRange);
    getElement('segments').append(...renderSegmentTable(states, record, this.#chart?.zoomToInterval));
  }
}

const NEEDS_BEDGRAPH = 'These rows seem to have coordinates. To download BED, set Format to bedgraph.';

function renderSummary({ stepCount, segments, logProbability }: Analysis, engine: string): Element[] {
  const statistics = {
    Steps: formatCount(stepCount),
    Segments: formatCount(segments.start.length),
    'Log probability': logProbability.toFixed(4),
    Engine: engine,
  };
  return Object.entries(statistics).map(([name, value]) =>
    createElement('div', {}, createElement('dt', {}, name), createElement('dd', {}, value)),
  );
}
