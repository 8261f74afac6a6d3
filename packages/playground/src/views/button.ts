import { createElement } from './dom.js';

export function createButton(variant: 'secondary' | 'link', text: string, onClick: () => void): HTMLElement {
  const button = createElement('button', { type: 'button', class: variant }, text);
  addClickHandler(button, onClick);
  return button;
}

/** Ignores clicks while `setDisabled` has disabled the button. */
export function addClickHandler(button: HTMLElement, onClick: () => void): void {
  button.addEventListener('click', () => button.ariaDisabled !== 'true' && onClick());
}

/** Uses `aria-disabled`, because the `disabled` attribute would remove the keyboard focus. */
export function setDisabled(button: HTMLElement, isDisabled: boolean): void {
  button.ariaDisabled = String(isDisabled);
}
