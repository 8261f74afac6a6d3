import type { Label } from '../core/spec.js';

/** Converts the elements of one column of a row that are not plain numbers. */
export interface ColumnEncoder {
  /** Completes "expected …" in an error. */
  description: string;
  /** For a column of labels, whose numbers are labels too: the label of each index that `encodeElement` returns. */
  labels?: readonly Label[];
  /** Returns `undefined` for an invalid element. */
  encodeElement(element: unknown): number | undefined;
}

export const BOOLEAN_ENCODER: ColumnEncoder = {
  description: 'a number or a boolean',
  encodeElement: (element) => (typeof element === 'boolean' ? Number(element) : undefined),
};
