import type { Node } from 'jsonc-parser';

export interface Entry {
  name: string;
  key: Node;
  value: Node;
}

/** An object's entries. Other nodes have none. */
export function getEntries(node?: Node): Entry[] {
  if (node?.type !== 'object') return [];
  return (node.children ?? []).map(({ children: [key, value] = [] }) => ({ name: key.value, key, value }));
}

/** For a duplicate key, returns the last entry, as `JSON.parse` does. */
export function findEntry(node: Node | undefined, name: string): Entry | undefined {
  return getEntries(node).findLast((entry) => entry.name === name);
}

/** The rows of a table that is keyed by state. One with a `type`, such as a Gaussian, is not. */
export function getKeyedRows(root: Node, table: string): Entry[] {
  const node = findEntry(root, table)?.value;
  return findEntry(node, 'type')?.value.type === 'string' ? [] : getEntries(node);
}
