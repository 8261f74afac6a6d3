import { createButton } from './button.js';
import { createElement } from './dom.js';

/** A change that resolves an error, offered as a button. */
export interface ErrorAction {
  label: string;
  applyChange(): void;
}

/** Shows an error in an element with the role `alert`, or clears the element if `message` is absent. */
export function renderError(container: Element, message = '', actions: ErrorAction[] = []): void {
  container.textContent = message;
  const buttons = actions.map(({ label, applyChange }) =>
    createButton('secondary', label[0].toUpperCase() + label.slice(1), applyChange),
  );
  if (buttons.length > 0) container.append(createElement('span', { class: 'error-actions' }, ...buttons));
}
