// The menu of examples and drafts, and the observations: typed or in a file.

import { FORMATS } from 'viterbi-hmm/io';
import type { Fix } from '../decoding/fixes.js';
import { FIELD_NAMES } from '../read-options.js';
import type { DraftStore } from '../state/drafts.js';
import { type EditorState, NO_FILE } from '../state/editor-state.js';
import { EXAMPLES, findExample } from '../state/examples.js';
import { getElement } from '../views/dom.js';
import { renderError } from '../views/error-display.js';
import { ReadOptionsForm } from '../views/read-options-form.js';

interface InputEvents {
  /** Called when a field is edited. */
  editState(change: Partial<EditorState>): void;
  /** Called when part of the state is replaced. */
  replaceState(change: Partial<EditorState>): void;
  /** Called when an example or a draft is selected. */
  selectState(state: EditorState): void;
}

export class InputPanel {
  readonly #exampleSelect = getElement<HTMLSelectElement>('example');
  readonly #formatSelect = getElement<HTMLSelectElement>('format');
  readonly #textArea = getElement<HTMLTextAreaElement>('observations');
  readonly #readOptionsForm = new ReadOptionsForm(getElement('read-options'), FIELD_NAMES);
  #hasFile = false;
  /** The fixes of the error that is shown. */
  #fixes: Fix[] = [];

  constructor(
    private readonly store: DraftStore,
    private readonly events: InputEvents,
  ) {
    const { editState, replaceState, selectState } = events;
    this.#exampleSelect.append(...EXAMPLES.map(({ name, id }) => new Option(name, id)));
    this.#formatSelect.append(...FORMATS.map((name) => new Option(name)));

    getElement('restore').addEventListener('click', () => selectState(store.drafts[store.recentIndex]));
    this.#exampleSelect.addEventListener('change', () => {
      const { value, selectedIndex } = this.#exampleSelect;
      // An example that the error recommends supplies only its model.
      const fix = this.#fixes.find(({ exampleId }) => exampleId === value);
      if (fix) this.#applyFix(fix);
      else selectState(EXAMPLES[selectedIndex]?.state ?? store.drafts[selectedIndex - EXAMPLES.length]);
    });
    this.#formatSelect.addEventListener('change', () =>
      editState({ format: FORMATS.find((name) => name === this.#formatSelect.value) }),
    );
    getElement('read-options').addEventListener('input', () =>
      editState({ readFields: this.#readOptionsForm.getFields() }),
    );
    this.#textArea.addEventListener('input', () => {
      const observations = this.#textArea.value;
      if (this.#hasFile) replaceState({ ...NO_FILE, observations });
      else editState({ observations, omittedInput: undefined });
    });
  }

  showState(state: EditorState): void {
    const { observations, format, file } = state;
    const { drafts, openIndex } = this.store;
    for (let index = this.#exampleSelect.length - EXAMPLES.length; index < drafts.length; index++)
      this.#exampleSelect.append(
        new Option(`Your own work${index > 0 ? ` ${index + 1}` : ''}`, `draft-${index}`),
      );
    const example = findExample(state);
    this.#exampleSelect.value = example?.id ?? `draft-${openIndex}`;
    getElement('restore').hidden = !example || drafts.length === 0;
    this.#formatSelect.value = format ?? 'automatic';
    this.#readOptionsForm.showFields(state.readFields);
    getElement('read-option-count').textContent = state.readFields
      ? `(${Object.keys(state.readFields).length} set)`
      : '';
    this.#hasFile = file !== undefined;
    if (this.#textArea.value !== observations) this.#textArea.value = observations;
    this.#textArea.placeholder = file ? `Reading from ${file.name}. Type here to replace it.` : '';
    getElement('file-name').textContent = file?.name ?? 'Drop or pick a file';
  }

  /** Clears the error if `message` is absent. */
  showError(message?: string, fixes: Fix[] = []): void {
    this.#fixes = fixes;
    this.#textArea.ariaInvalid = String(message !== undefined);
    const actions = fixes.map((fix) => ({
      label: fix.label,
      applyChange: () => {
        if (fix.remedy) return this.#readOptionsForm.applyRemedy(fix.remedy);
        this.#applyFix(fix);
        // The button is removed with the error.
        this.#textArea.focus();
      },
    }));
    renderError(getElement('observations-error'), message, actions);
  }

  #applyFix({ change, exampleId }: Fix): void {
    const example = EXAMPLES.find(({ id }) => id === exampleId);
    this.events.replaceState({ ...change, ...(example && { model: example.state.model }) });
  }
}
