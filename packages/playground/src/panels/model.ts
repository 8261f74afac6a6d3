// The model editor, with the diagnostics and labels that the worker reports.

import type { ModelReport } from '../decoding/messages.js';
import type { Diagnostic } from '../model/diagnostic.js';
import { createButton } from '../views/button.js';
import { createElement, formatCount, getElement, renderStateLabel } from '../views/dom.js';
import { Editor } from '../views/editor.js';
import { renderModelTables } from '../views/model-tables.js';

const MAX_LISTED_LABELS = 60;
const MAX_LISTED_DIAGNOSTICS = 5;

export class ModelPanel {
  readonly editor: Editor;

  constructor(onEdit: () => void) {
    const attributes = { 'aria-label': 'Model', 'aria-describedby': 'model-diagnostics' };
    this.editor = new Editor(getElement('model'), attributes, onEdit);
  }

  showReport({ diagnostics, labels, tables }: ModelReport): void {
    this.editor.showDiagnostics(diagnostics);
    getElement('model-diagnostics').replaceChildren(
      ...diagnostics.slice(0, MAX_LISTED_DIAGNOSTICS).map((diagnostic) => this.#renderDiagnostic(diagnostic)),
    );
    const { states = [], symbols = [] } = labels ?? {};
    getElement('states').replaceChildren(
      ...renderLabelList('States', states, (state) => renderStateLabel(states, state)),
    );
    getElement('symbols').replaceChildren(
      ...renderLabelList('Symbols', symbols, (symbol) => symbols[symbol]),
    );
    getElement('tables-section').hidden = !tables;
    getElement('tables').replaceChildren(...(tables ? renderModelTables(tables, states, symbols) : []));
  }

  #renderDiagnostic({ severity, message, range }: Diagnostic): Element {
    if (!range) return createElement('p', { class: severity }, message);
    const line = `Line ${this.editor.getLineNumber(range.from)}`;
    const link = createButton('link', line, () => this.editor.selectRange(range.from, range.to));
    return createElement('p', { class: severity }, link, `: ${message}`);
  }
}

function renderLabelList(
  title: string,
  labels: string[],
  renderLabel: (index: number) => Node | string,
): Element[] {
  if (labels.length === 0) return [];
  const chips = labels
    .slice(0, MAX_LISTED_LABELS)
    .map((_, index) => createElement('span', { class: 'chip' }, renderLabel(index)));
  const omittedCount = labels.length - chips.length;
  return [
    createElement('small', {}, title),
    ...chips,
    ...(omittedCount > 0 ? [createElement('small', {}, `and ${formatCount(omittedCount)} more`)] : []),
  ];
}
