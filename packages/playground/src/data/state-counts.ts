// The States menu: a number of states, or a range from which the lowest BIC selects one.

import { STATE_COLORS } from 'viterbi-hmm/io';
import { getElement } from '../views/dom.js';
import type { Request } from './messages.js';

const MAX_STATES = STATE_COLORS.length;
const DEFAULT_STATE_COUNT = 3;

export function populateStateCounts(): void {
  const counts = Array.from({ length: MAX_STATES - 1 }, (_, index) => String(index + 2));
  const select = getElement<HTMLSelectElement>('states');
  select.append(
    ...counts.map((count) => new Option(count)),
    ...[MAX_STATES / 2, MAX_STATES].map((max) => new Option(`best of 1–${max}`, `1-${max}`)),
  );
  select.value = String(DEFAULT_STATE_COUNT);
}

export function getStateCounts(): Request['states'] {
  const [min, max] = getElement<HTMLSelectElement>('states').value.split('-').map(Number);
  return max ? { min, max } : min;
}
