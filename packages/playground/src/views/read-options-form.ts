import type { InputRemedy } from 'viterbi-hmm/io';
import {
  CONTROLS,
  collectFields,
  computeRemedyText,
  type FieldName,
  type ReadFields,
} from '../read-options.js';
import { createElement } from './dom.js';

type Field = HTMLInputElement | HTMLSelectElement;

/** The controls of the readers' options. Each change, by the user or by a remedy, fires a bubbling `input` event. */
export class ReadOptionsForm {
  readonly #fields = new Map<string, Field>();

  constructor(
    private readonly container: HTMLDetailsElement,
    fieldNames: FieldName[],
  ) {
    const labels = fieldNames.map((name) => {
      const { label, choices, placeholder = '' } = CONTROLS[name];
      const options = Object.entries(choices ?? {}).map(([value, text]) => new Option(text, value));
      const field = choices
        ? createElement('select', { name, autocomplete: 'off' }, ...options)
        : createElement('input', {
            name,
            placeholder,
            autocomplete: 'off',
            autocapitalize: 'off',
            spellcheck: 'false',
          });
      this.#fields.set(name, field as Field);
      return createElement('label', {}, label, field);
    });
    container.append(createElement('div', { class: 'controls' }, ...labels));
  }

  getFields(): ReadFields | undefined {
    return collectFields((name) => this.#fields.get(name)?.value);
  }

  showFields(fields: ReadFields = {}): void {
    for (const [name, field] of this.#fields) {
      const text = fields[name as FieldName] ?? '';
      // An assignment would move the caret of the field that is being edited.
      if (field.value.trim() !== text.trim()) field.value = text;
    }
  }

  /** Changes the remedy's field, and focuses it, because the remedy's button is removed with its error. */
  applyRemedy(remedy: InputRemedy): void {
    const field = this.#fields.get(remedy.option) as Field;
    const text = computeRemedyText(remedy, field.value);
    this.container.open = true;
    field.focus();
    if (text === undefined) return;
    field.value = text;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  }
}
