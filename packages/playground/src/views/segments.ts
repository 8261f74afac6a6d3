import type { Tracks } from '../tracks.js';
import { createButton, setDisabled } from './button.js';
import { createElement, formatCount, renderStateLabel } from './dom.js';
import { type Cell, renderHeaderRow } from './table.js';

const PAGE_SIZE = 200;

/** A table of segments, a page at a time. Both ends are inclusive: labels of the index, or else positions from 1. */
export function renderSegmentTable(
  states: string[],
  { segments: { state, start, end, confidence }, index }: Tracks,
  onSelect?: (start: number, end: number) => void,
): Element[] {
  const formatStep = (step: number): string =>
    index ? index.labels[step] || '(blank)' : formatCount(step + 1);
  const renderSegment = (segment: number): Element => {
    const first = formatStep(start[segment]);
    const cells: Cell[] = [
      renderStateLabel(states, state[segment]),
      onSelect ? createButton('link', first, () => onSelect(start[segment], end[segment])) : first,
      formatStep(end[segment] - 1),
      ...(index ? [formatCount(end[segment] - start[segment])] : []),
      `${(100 * confidence[segment]).toFixed(1)}%`,
    ];
    return createElement('tr', {}, ...cells.map((cell) => createElement('td', {}, cell)));
  };

  const body = createElement('tbody', {});
  const head = createElement(
    'thead',
    {},
    renderHeaderRow(['State', 'First', 'Last', ...(index ? ['Rows'] : []), 'Confidence']),
  );
  const scroller = createElement(
    'div',
    { class: 'scroll short' },
    createElement('table', { 'aria-label': 'Segments' }, head, body),
  );
  const range = createElement('small', {});
  let pageStart = 0;
  const previous = createButton('secondary', 'Previous', () => showPage(pageStart - PAGE_SIZE));
  const next = createButton('secondary', 'Next', () => showPage(pageStart + PAGE_SIZE));

  function showPage(first: number): void {
    pageStart = first;
    const rowCount = Math.min(PAGE_SIZE, state.length - pageStart);
    body.replaceChildren(...Array.from({ length: rowCount }, (_, row) => renderSegment(pageStart + row)));
    range.textContent = `${formatCount(pageStart + 1)} to ${formatCount(pageStart + rowCount)} of ${formatCount(state.length)}`;
    setDisabled(previous, pageStart === 0);
    setDisabled(next, pageStart + rowCount === state.length);
    scroller.scrollTop = 0;
  }
  showPage(0);
  return state.length > PAGE_SIZE
    ? [scroller, createElement('div', { class: 'toolbar' }, range, previous, next)]
    : [scroller];
}
