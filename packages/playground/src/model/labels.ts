// A model that lists no states or symbols infers them from its keys, so a misspelled key adds a label.

import type { Node } from 'jsonc-parser';
import { formatSuggestion, formatValue } from 'viterbi-hmm/io';
import { createDiagnostic, type Diagnostic } from './diagnostic.js';
import { type Entry, findEntry, getEntries, getKeyedRows } from './json-tree.js';

const MAX_LISTED_NAMES = 3;

/** Reports the least referenced state that has no row. */
export function diagnoseStateWithoutRow(
  root: Node,
  severity: Diagnostic['severity'],
): Diagnostic | undefined {
  if (findEntry(root, 'states')) return undefined;
  const [start, transition, emission, end] = ['start', 'transition', 'emission', 'end'].map((table) =>
    getKeyedRows(root, table),
  );
  const targets = transition.flatMap(({ value }) => getEntries(value));
  const uses = groupByName([...start, ...transition, ...targets, ...emission, ...end]);
  // A state with an end weight needs no transition row.
  const tables = Object.entries({
    transition: transition.length > 0 ? [...transition, ...end] : [],
    emission,
  })
    .filter(([, rows]) => rows.length > 0)
    .map(([table, rows]) => ({ table, rows: groupByName(rows) }));

  for (const [name, entries] of [...uses].sort(([, a], [, b]) => a.length - b.length)) {
    const missing = tables.filter(({ rows }) => !rows.has(name)).map(({ table }) => table);
    if (missing.length === 0) continue;
    const candidates = [...uses].filter(([, other]) => other.length > entries.length).map(([other]) => other);
    const message = `The state ${formatValue(name)} has no row in ${missing.join(' or ')}.${formatSuggestion(name, candidates)}`;
    return createDiagnostic(severity, message, entries[0].key);
  }
  return undefined;
}

/** Warns about each emission row that omits a symbol which another row lists, unless the model has `symbols`. */
export function diagnoseInconsistentSymbols(root: Node): Diagnostic[] {
  if (findEntry(root, 'symbols')) return [];
  const emission = findEntry(root, 'emission')?.value;
  const rows = (
    emission?.type === 'array'
      ? (emission.children ?? []).map((value, index) => ({ label: `Row ${index + 1}`, value }))
      : getKeyedRows(root, 'emission').map(({ name, value }) => ({ label: formatValue(name), value }))
  ).filter(({ value }) => value.type === 'object');
  const uses = groupByName(rows.flatMap(({ value }) => getEntries(value)));
  return rows.flatMap(({ label, value }) => {
    const entries = getEntries(value);
    const names = new Set(entries.map(({ name }) => name));
    if (names.size === uses.size) return [];
    const omittedNames = uses.keys().filter((name) => !names.has(name));
    const uniqueEntries = entries.filter(({ name }) => uses.get(name)?.length === 1);
    const omitted = formatNames(omittedNames, uses.size - names.size);
    const unique = formatNames(
      uniqueEntries.values().map(({ name }) => name),
      uniqueEntries.length,
    );
    const message = `${label} omits ${omitted}, which implies probability zero.${unique && ` Only this row lists ${unique}.`} Correct the spelling, or list all symbols in "symbols".`;
    return [createDiagnostic('warning', message, uniqueEntries[0]?.key ?? value)];
  });
}

function formatNames(names: IteratorObject<string>, nameCount: number): string {
  const list = names.take(MAX_LISTED_NAMES).map(formatValue).toArray().join(', ');
  return nameCount > MAX_LISTED_NAMES ? `${list} and ${nameCount - MAX_LISTED_NAMES} more` : list;
}

function groupByName(entries: Entry[]): Map<string, Entry[]> {
  return Map.groupBy(entries, ({ name }) => name);
}
