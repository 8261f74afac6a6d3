import { createElement } from './dom.js';

export type Cell = Node | string;

export function renderHeaderRow(names: Cell[]): HTMLElement {
  return createElement('tr', {}, ...names.map((name) => createElement('th', { scope: 'col' }, name)));
}

/** A table that scrolls if it is wider than its container. The first cell of each row is that row's header. */
export function renderTable(label: string, columnNames: Cell[], rows: Cell[][]): HTMLElement {
  const renderRow = ([name, ...cells]: Cell[]): HTMLElement =>
    createElement(
      'tr',
      {},
      createElement('th', { scope: 'row' }, name),
      ...cells.map((cell) => createElement('td', {}, cell)),
    );
  const table = createElement(
    'table',
    { 'aria-label': label },
    createElement('thead', {}, renderHeaderRow(columnNames)),
    createElement('tbody', {}, ...rows.map(renderRow)),
  );
  return createElement('div', { class: 'scroll' }, table);
}
