// A grid of text, so that labels wrap and can stay in view, over an SVG of the edges.

import { formatProbability } from 'viterbi-hmm/io';
import type { Trellis } from '../decoding/analyze.js';
import { createElement, createSvgElement } from './dom.js';
import './trellis.css';

const SIGNIFICANT_DIGITS = 4;
const NOTE =
  'Each node shows the probability of the best path that ends there. The overall best path is traced back from the last step, so it may not include the best node of every column.';

export function renderTrellis(states: string[], trellis: Trellis): Element[] {
  const { observationLabels, logScores, path } = trellis;
  const headers = observationLabels.map((observation, step) =>
    createElement(
      'div',
      { class: 'observation' },
      createElement('small', {}, String(step + 1)),
      createElement('span', {}, observation),
    ),
  );
  const rows = states.flatMap((label, state) => [
    createElement('div', { class: 'state' }, label),
    ...logScores.map((row, step) =>
      createElement(
        'div',
        { class: path[step] === state ? 'node on-path' : 'node' },
        formatNodeProbability(row[state]),
      ),
    ),
  ]);
  const grid = createElement(
    'div',
    {
      class: 'trellis',
      role: 'img',
      'aria-label': `Best path: ${path.map((state) => states[state]).join(', ')}`,
    },
    renderEdges(trellis),
    createElement('div', { class: 'corner' }),
    ...headers,
    ...rows,
  );
  grid.style.setProperty('--steps', String(observationLabels.length));
  grid.style.setProperty('--states', String(states.length));
  return [
    createElement('div', { class: 'scroll', tabindex: 0 }, grid),
    createElement('p', { class: 'note' }, NOTE),
  ];
}

/** Uses exponential notation below 0.001. */
function formatNodeProbability(logScore: number): string {
  const text = formatProbability(logScore, SIGNIFICANT_DIGITS);
  return text.startsWith('0.000') ? Number(text).toExponential() : text;
}

/** A node is at its step and state, in a box that is stretched over the grid's equal cells. */
function renderEdges({ logScores, path, transitions }: Trellis): Element {
  const reachableStates = logScores.map((row) =>
    row.flatMap((logScore, state) => (logScore > -Infinity ? [state] : [])),
  );
  const edges = reachableStates
    .slice(1)
    .flatMap((row, step) =>
      row.flatMap((to) =>
        reachableStates[step]
          .filter((from) => !transitions[from][to].isZero)
          .map((from) => `M${step} ${from}L${step + 1} ${to}`),
      ),
    );
  return createSvgElement(
    'svg',
    { viewBox: `-0.5 -0.5 ${logScores.length} ${logScores[0].length}`, preserveAspectRatio: 'none' },
    createSvgElement('path', { class: 'edges', d: edges.join('') }),
    createSvgElement('polyline', {
      class: 'best',
      points: path.map((state, step) => `${step},${state}`).join(' '),
    }),
  );
}
