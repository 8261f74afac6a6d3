// Shows the latest fit: its warnings, the chart and segments of one sequence, and the model's tables.

import { createElement, formatCount, getElement } from '../views/dom.js';
import { renderSegmentTable } from '../views/segments.js';
import { type StepRange, TrackChart } from '../views/track.js';
import type { FitResult } from './messages.js';
import { renderComparisonTable, renderStateTable, renderTransitionTable } from './model-summary.js';

export class ResultView {
  readonly #sequenceSelect = getElement<HTMLSelectElement>('sequence');
  #result: FitResult | undefined;
  #chart: TrackChart | undefined;

  constructor() {
    this.#sequenceSelect.addEventListener('change', () => this.#showSequence());
  }

  /** Hides the view if `result` is absent. A refit keeps the selected sequence and the zoom. */
  showResult(result?: FitResult): void {
    const previousName = this.#result && this.#sequenceSelect.value;
    this.#result = result;
    for (const element of document.querySelectorAll<HTMLElement>('.result')) element.hidden = !result;
    if (!result) {
      this.#showSequence();
      return;
    }

    const { states, sequences, comparison, warnings, notes } = result;
    const isComparison = comparison.length > 1;
    const rangeWarnings =
      isComparison && states.length === comparison.at(-1)?.states
        ? [
            `The best number of states, ${states.length}, is the highest that was tried. More states, or another family of values, may fit better.`,
          ]
        : [];
    getElement('warnings').replaceChildren(
      ...[...rangeWarnings, ...warnings].map((warning) => createElement('li', {}, warning)),
    );
    getElement('notes').replaceChildren(...notes.map((note) => createElement('p', { class: 'note' }, note)));
    getElement('state-table').replaceChildren(...renderStateTable(result));
    getElement('transitions').replaceChildren(...renderTransitionTable(result));
    getElement('comparison-card').hidden = !isComparison;
    getElement('comparison').replaceChildren(...(isComparison ? renderComparisonTable(result) : []));

    const previousIndex = sequences.findIndex(({ name }) => name === previousName);
    this.#sequenceSelect.replaceChildren(...sequences.map(({ name }) => new Option(name, name)));
    this.#sequenceSelect.selectedIndex = Math.max(previousIndex, 0);
    getElement('sequences').hidden = sequences.length === 1;
    getElement('sequence-count').textContent = `one of ${formatCount(sequences.length)}`;
    this.#showSequence(previousIndex >= 0 ? this.#chart?.visibleRange : undefined);
  }

  #showSequence(visibleRange?: StepRange): void {
    this.#chart?.disconnectObserver();
    this.#chart = undefined;
    for (const id of ['chart', 'segments']) getElement(id).replaceChildren();
    if (!this.#result) return;
    const { states, sequences } = this.#result;
    const { tracks } = sequences[this.#sequenceSelect.selectedIndex];
    this.#chart = new TrackChart(getElement('chart'), states, tracks, visibleRange);
    getElement('segments').append(...renderSegmentTable(states, tracks, this.#chart.zoomToInterval));
  }
}
