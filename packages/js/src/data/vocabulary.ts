import type { Label } from '../core/spec.js';
import type { Dataset } from './dataset.js';
import { createEmptyDataError, DatasetBuilder, LabelCounter } from './dataset-builder.js';

/** The symbols of training data, and how the fitted model treats others. */
export interface Vocabulary {
  symbols: readonly Label[];
  /** As in `Alphabet`. */
  unlistedRow: number;
  /** The indices of the symbols that occur once, from which the unknown symbol's probabilities are estimated. */
  rareSymbols: number[];
}

/**
 * Reads sequences of symbols that no model lists yet.
 * @param unknownSymbol Represents unseen symbols, if the data has it or has any symbol only once.
 * @param mayBeOpen Whether to read unseen symbols as missing if the data suggests that there are many.
 */
export function readVocabulary(
  batch: Iterable<unknown>,
  unknownSymbol: Label | null,
  mayBeOpen: boolean,
): { data: Dataset; vocabulary: Vocabulary } {
  const counter = new LabelCounter();
  const builder = new DatasetBuilder(Int32Array);
  builder.addBatch(batch, (sequence) => builder.addLabels(sequence, counter));
  const { labels, counts } = counter;
  if (labels.length === 0) throw createEmptyDataError();
  const singletons = counts.flatMap((count, symbol) => (count === 1 ? symbol : []));
  // Many singletons predict many unseen symbols (Good, 1953).
  const isOpen = mayBeOpen && singletons.length > Math.max(labels.length / 10, 2);
  const isUnknownSymbol = (label: Label): boolean => String(label) === String(unknownSymbol);
  const hasUnknownSymbol = unknownSymbol !== null && (singletons.length > 0 || labels.some(isUnknownSymbol));
  const unknownIndex = hasUnknownSymbol ? counter.addLabel(unknownSymbol) : -1;

  const data = builder.buildDataset([labels]);
  for (let step = 0; step < data.stepCount; step++)
    if (data.values[step] < 0) data.values[step] = labels.length;
  const unlistedRow = isOpen ? labels.length : unknownIndex;
  const rareSymbols = hasUnknownSymbol ? singletons.filter((symbol) => symbol !== unknownIndex) : [];
  return { data, vocabulary: { symbols: labels, unlistedRow, rareSymbols } };
}
