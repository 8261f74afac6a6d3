// The menus of the observed columns, their families, and the group column.

import type { Column } from 'viterbi-hmm/io';
import { addClickHandler, createButton, setDisabled } from '../views/button.js';
import { createElement, getElement } from '../views/dom.js';
import type { ColumnChoice } from './columns.js';

const FAMILY_LABELS: Record<string, string> = {
  '': 'automatic',
  gaussian: 'measurements (Gaussian)',
  'student-t': 'with outliers (Student t)',
  gamma: 'positive (gamma)',
  'log-normal': 'positive (log-normal)',
  beta: 'proportions (beta)',
  'von-mises': 'radians (von Mises)',
  poisson: 'counts (Poisson)',
  'negative-binomial': 'counts (negative binomial)',
  bernoulli: 'true or false (Bernoulli)',
  categorical: 'categories',
};

interface Row {
  element: HTMLElement;
  columnSelect: HTMLSelectElement;
  familySelect: HTMLSelectElement;
  removeButton: HTMLElement;
  /** Whether the menu shows a guess, which a change of another setting may replace. */
  isGuess: boolean;
}

export class ColumnPicker {
  readonly #groupSelect = getElement<HTMLSelectElement>('group');
  readonly #addButton = getElement('add-column');
  #rows: Row[] = [];
  #columnCount = 0;

  /** @param onChange Called when a row is added or removed. The menus fire bubbling `input` events. */
  constructor(private readonly onChange: () => void) {
    addClickHandler(this.#addButton, () => {
      for (const row of this.#rows) row.isGuess = false;
      this.#addRow().columnSelect.focus();
      onChange();
    });
  }

  getChoices(): { columns: ColumnChoice[]; group?: string } {
    return {
      columns: this.#rows.map(({ columnSelect, familySelect, isGuess }) => ({
        selector: isGuess ? undefined : columnSelect.value,
        family: familySelect.value || undefined,
      })),
      group: this.#groupSelect.value || undefined,
    };
  }

  resetChoices(): void {
    for (const { element } of this.#rows.splice(0)) element.remove();
    this.#groupSelect.length = 1;
    this.#groupSelect.value = '';
    this.#columnCount = 0;
    this.#addRow();
  }

  /** Lists the file's columns. `selectors` has the column of each row. */
  showColumns(columns: Column[], selectors: string[], group = ''): void {
    const createOptions = (): HTMLOptionElement[] =>
      columns.map(
        ({ name, selector }, index) =>
          new Option(name === selector ? name : `${name || 'no name'} (column ${index + 1})`, selector),
      );
    for (const [index, { columnSelect }] of this.#rows.entries())
      setOptions(columnSelect, createOptions(), selectors[index]);
    setOptions(this.#groupSelect, [new Option('none', ''), ...createOptions()], group);
    this.#columnCount = columns.length;
    this.#updateButtons();
  }

  selectFamily(family: string): void {
    const [{ familySelect }] = this.#rows;
    familySelect.value = family;
    familySelect.focus();
    this.onChange();
  }

  #addRow(): Row {
    const familyOptions = Object.entries(FAMILY_LABELS).map(([family, label]) => new Option(label, family));
    const columnSelect = createElement('select', { class: 'column' }) as HTMLSelectElement;
    const familySelect = createElement('select', { class: 'family' }, ...familyOptions) as HTMLSelectElement;
    const removeButton = createButton('secondary', '×', () => {
      this.#rows = this.#rows.filter((otherRow) => otherRow !== row);
      element.remove();
      this.#updateButtons();
      this.#addButton.focus();
      this.onChange();
    });
    removeButton.ariaLabel = removeButton.title = 'Remove this column';
    const element = createElement(
      'div',
      { class: 'controls' },
      createElement('label', {}, 'Column', columnSelect),
      createElement('label', {}, 'Values', familySelect),
      removeButton,
    );
    const row = { element, columnSelect, familySelect, removeButton, isGuess: true };
    element.addEventListener('input', () => {
      row.isGuess = false;
    });
    this.#rows.push(row);
    getElement('columns').append(element);
    this.#updateButtons();
    return row;
  }

  #updateButtons(): void {
    for (const { removeButton } of this.#rows) removeButton.hidden = this.#rows.length === 1;
    setDisabled(this.#addButton, this.#rows.length >= this.#columnCount);
  }
}

/** Unchanged options are kept, because replacing them would close a menu that is open. */
function setOptions(select: HTMLSelectElement, options: HTMLOptionElement[], value: string): void {
  const isUnchanged =
    select.length === options.length &&
    options.every((option, index) => option.isEqualNode(select.options[index]));
  if (!isUnchanged) select.replaceChildren(...options);
  if (select.value !== value) select.value = value;
}
