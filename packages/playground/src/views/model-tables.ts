import type { ModelTable, ModelTables } from 'viterbi-hmm/io';
import { createElement } from './dom.js';

/** The model's tables as the library read them, so that a zero implied by a misspelled key is visible. */
export function renderModelTables(tables: ModelTables, states: string[], symbols: string[] = []): Element[] {
  const { start, transition, end, emission } = tables;
  const hasImpliedZero = Object.values(tables)
    .flat(2)
    .some((element) => element && element.value === undefined);
  return [
    renderModelTable('start', start, [''], states),
    transition && renderModelTable('transition', transition, states, states),
    end && renderModelTable('end', end, [''], states),
    emission && renderModelTable('emission', emission, states, symbols),
    hasImpliedZero &&
      createElement('p', { class: 'note' }, '(0) marks an omitted entry, which has probability zero.'),
  ].filter((element) => element instanceof Element);
}

function renderModelTable(
  name: string,
  table: ModelTable,
  rowLabels: string[],
  columnLabels: string[],
): Element {
  const headers = columnLabels.map((label) => createElement('th', { scope: 'col' }, label));
  const rows = table.map((elements, row) =>
    createElement(
      'tr',
      {},
      createElement('th', { scope: 'row' }, rowLabels[row]),
      ...elements.map(({ value }) =>
        value === undefined
          ? createElement('td', { class: 'implied-zero' }, '(0)')
          : createElement('td', {}, String(value)),
      ),
    ),
  );
  const header = createElement('tr', {}, createElement('th', { class: 'table-name' }, name), ...headers);
  return createElement(
    'div',
    { class: 'scroll' },
    createElement('table', { 'aria-label': name }, header, ...rows),
  );
}
