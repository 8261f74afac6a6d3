// Strings become text nodes here, so no label is parsed as markup.

import { formatStateName, STATE_COLORS } from 'viterbi-hmm/io';

type Attributes = Record<string, string | number>;
type Child = Node | string;

export function getElement<Type extends HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function createElement(tag: string, attributes: Attributes, ...children: Child[]): HTMLElement {
  return populateElement(document.createElement(tag), attributes, children);
}

export function createSvgElement(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return populateElement(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function populateElement<Type extends Element>(
  element: Type,
  attributes: Attributes,
  children: Child[],
): Type {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The figure's palette, extended with distinct hues for further states, and lightened on a dark background. */
export function getStateColor(state: number): string {
  const color = STATE_COLORS[state] ?? `oklch(0.58 0.12 ${(state * 137.5) % 360})`;
  return `light-dark(${color}, oklch(from ${color} calc(0.36 + 0.6 * l) c h))`;
}

export function renderStateLabel(states: string[], state: number): HTMLElement {
  const swatch = createElement('span', { class: 'swatch' });
  swatch.style.background = getStateColor(state);
  return createElement('span', {}, swatch, formatStateName(states[state]));
}

export function formatCount(value: number): string {
  return value.toLocaleString('en-US');
}
