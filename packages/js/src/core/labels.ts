import { createArray, isList, isRecord } from './arrays.js';
import { formatMismatch, formatValue, ModelError, type ModelPath } from './errors.js';
import { formatSuggestion } from './options.js';
import type { HmmSpec, Label } from './spec.js';

/** The states or the symbols of a model. */
export class Labels {
  readonly list: readonly Label[];
  readonly #indices = new Map<unknown, number>();

  constructor(
    readonly noun: 'state' | 'symbol' | 'component' | 'column',
    list: unknown,
    /** Whether the spec defines the order of the labels. */
    private readonly isOrdered = true,
    /** Where the list is in the model. */
    path: ModelPath = [`${noun}s`],
  ) {
    if (!isList(list) || list.length === 0) {
      throw new ModelError(formatMismatch('an array of at least one label', list), path, {
        code: 'SHAPE_MISMATCH',
      });
    }
    this.list = Object.freeze(Array.from(list as ArrayLike<Label>));
    this.list.forEach((label, index) => {
      if (typeof label !== 'string' && !Number.isFinite(label)) {
        throw new ModelError(formatMismatch('a string or a finite number', label), [...path, index]);
      }
      const text = String(label);
      if (this.#indices.has(text))
        throw new ModelError(`duplicate label ${formatValue(label)}`, [...path, index], {
          code: 'DUPLICATE_ENTRY',
        });
      this.#indices.set(text, index);
      if (String(Number(text)) === text) this.#indices.set(Number(text), index);
    });
  }

  get count(): number {
    return this.list.length;
  }

  /** -1 if the value is not one of the labels. */
  indexOf(value: unknown): number {
    return this.#indices.get(value) ?? -1;
  }

  /** The index of a label that the model uses at `path`. */
  requireIndex(label: unknown, path: ModelPath): number {
    const index = this.indexOf(label);
    if (index < 0)
      throw new ModelError(`${formatValue(label)} is not a listed ${this.noun}`, path, {
        code: 'UNKNOWN_LABEL',
        hint: formatSuggestion(String(label), this.list).trim() || undefined,
      });
    return index;
  }

  /** Requires a defined label order, because the node at `path` gives its values by index. */
  checkOrdered(path: ModelPath): void {
    if (this.isOrdered) return;
    throw new ModelError(
      `values are matched to ${this.noun}s by index, but the order of the ${this.noun}s is undefined because JavaScript sorts integer keys`,
      path,
      { code: 'AMBIGUOUS_LABELS', hint: `List the ${this.noun}s in "${this.noun}s".` },
    );
  }

  /** The element of a `ModelPath` that selects the entry at `index`: its label, or the index if the two are equal. */
  getPathKey(index: number): string | number {
    return this.list[index] === index ? index : String(this.list[index]);
  }

  formatLabel(index: number): string {
    return formatValue(this.list[index]);
  }
}

/** Whether some label is the index of another. */
export function hasIndexCollision(labels: Labels): boolean {
  return labels.list.some((_, index) => ![index, -1].includes(labels.indexOf(index)));
}

/**
 * The keys of the records among `parts`, in the order of the longest record. Without records, 0 to `labelCount` - 1.
 * A spec with a `version` was saved with its keys in the order in which JavaScript reads them.
 */
export function inferLabels(
  noun: Labels['noun'],
  parts: unknown[],
  labelCount: number,
  { version }: HmmSpec,
): Labels {
  const keys = parts.filter(isRecord).map(Object.keys);
  if (keys.length === 0)
    return new Labels(
      noun,
      createArray(labelCount, (index) => index),
    );
  const labels = new Set(keys.reduce((longest, next) => (next.length > longest.length ? next : longest)));
  for (const list of keys) for (const key of list) labels.add(key);
  const list = [...labels];
  const isOrdered =
    list.length === 1 ||
    list.every((key, index) => key === String(index)) ||
    !list.some((key) => /^(0|[1-9]\d*)$/.test(key));
  return new Labels(noun, list, isOrdered || version !== undefined);
}
