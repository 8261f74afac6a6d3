import type { Node } from 'jsonc-parser';
import type { ModelError } from 'viterbi-hmm';
import { findEntry, getEntries } from './json-tree.js';

/** The deepest node of the model's text on the error's path. For an unknown key, this is the key. */
export function locateError(root: Node, { path = [], code }: Partial<ModelError>): Node | undefined {
  const states = listLabels(root, 'states', 'start');
  const isTagged = findEntry(findEntry(root, String(path[0]))?.value, 'type')?.value.type === 'string';
  const factorDepth = path[1] === 'factors' ? 2 : 0;
  // The depth at which the path selects a state's row, in a table or in an emission parameter.
  const rowDepth =
    path[0] === 'emission' ? 1 + Number(isTagged) + factorDepth : path[0] === 'transition' ? 1 : -1;
  let node = root;
  let symbols = listLabels(root, 'symbols');
  for (const [depth, key] of path.entries()) {
    let child: Node | undefined;
    if (node.type === 'array') {
      // A flat table has no node for a row.
      if (depth === rowDepth && node.children?.length !== states.length) break;
      const labels = path[0] === 'emission' && depth > rowDepth ? symbols : states;
      child = node.children?.[typeof key === 'number' ? key : labels.indexOf(key)];
    } else {
      // A categorical emission lists its own symbols.
      if (findEntry(node, 'symbols')) symbols = listLabels(node, 'symbols');
      const entry = findEntry(node, String(key));
      const isUnknownKey = code === 'UNKNOWN_FIELD' || (code === 'UNKNOWN_LABEL' && path[0] !== 'unknown');
      child = isUnknownKey && depth === path.length - 1 ? entry?.key : entry?.value;
    }
    if (!child) break;
    node = child;
  }
  return node === root ? undefined : node;
}

/** The labels in the array `field`, or else the keys or indices of `fallbackField`. */
function listLabels(root: Node, field: string, fallbackField = field): string[] {
  const listed = findEntry(root, field)?.value.children?.map(({ value }) => String(value));
  const fallback = findEntry(root, fallbackField)?.value;
  if (fallback?.type === 'array') return listed ?? fallback.children?.map((_, index) => String(index)) ?? [];
  return listed ?? getEntries(fallback).map(({ name }) => name);
}
