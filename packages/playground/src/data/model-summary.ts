// The fitted model, as tables.

import { formatDuration, formatPercentage, listLegendEntries } from 'viterbi-hmm/io';
import { createElement, formatCount, renderStateLabel } from '../views/dom.js';
import { renderTable } from '../views/table.js';
import type { FitResult } from './messages.js';

/** The same figures as the picture's legend. */
export function renderStateTable({ states, columnNames, parameters, figure }: FitResult): Element[] {
  const rows = listLegendEntries(figure).flatMap(({ track, share, segments }) =>
    segments
      ? [
          [
            renderStateLabel(states, track),
            ...parameters[track].map(renderParameters),
            formatPercentage(share),
            formatCount(segments.count),
            formatDuration(segments.meanDuration),
          ],
        ]
      : [],
  );
  return [
    renderTable('States', ['State', ...columnNames, 'Share', 'Segments', 'Mean duration'], rows),
    renderNote('SD is the standard deviation. The mean duration is that of the decoded segments, in rows.'),
  ];
}

export function renderTransitionTable({ states, transitions, minDuration }: FitResult): Element[] {
  const rows = transitions.map((probabilities, state) => [
    renderStateLabel(states, state),
    ...probabilities.map(formatTransitionPercentage),
    formatDuration(minDuration - 1 + 1 / (1 - probabilities[state])),
  ]);
  return [
    renderTable('Transitions', ['From', ...states.map((state) => `to ${state}`), 'Expected duration'], rows),
    renderNote(
      `The probability of the next row's state${minDuration > 1 ? `, once a segment has ${formatCount(minDuration)} rows` : ''}. The expected duration, in rows, follows from it.`,
    ),
  ];
}

export function renderComparisonTable({ states, comparison }: FitResult): Element[] {
  const minBic = Math.min(...comparison.map(({ bic }) => bic));
  const formatScore = (score: number): string =>
    score.toLocaleString('en-US', { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const rows = comparison.map(({ states: stateCount, logLikelihood, bic }) => [
    String(stateCount),
    formatScore(logLikelihood),
    formatScore(bic),
    stateCount === states.length ? createElement('b', {}, 'selected') : `+${formatScore(bic - minBic)}`,
  ]);
  return [
    renderTable('Number of states', ['States', 'Log-likelihood', 'BIC', 'Above lowest'], rows),
    renderNote(
      'BIC, the Bayesian information criterion, weighs fit against the number of parameters. Lower is better.',
    ),
  ];
}

/** In a narrow column, each parameter of a `description` such as "mean 851, SD 124" starts its own line. */
function renderParameters(description: string): Element {
  const parameters = description
    .split(/(?<=,) /)
    .map((parameter) => createElement('span', { class: 'parameter' }, parameter));
  return createElement('span', {}, ...parameters.flatMap((parameter) => [' ', parameter]).slice(1));
}

function renderNote(text: string): Element {
  return createElement('p', { class: 'note' }, text);
}

/** Never rounds to 0% or to 100%. */
function formatTransitionPercentage(probability: number): string {
  if (probability > 0 && probability < 0.001) return '<0.1%';
  return probability > 0.999 && probability < 1 ? '>99.9%' : `${(100 * probability).toFixed(1)}%`;
}
