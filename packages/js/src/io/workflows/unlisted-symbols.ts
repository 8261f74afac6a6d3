// A model with an `unknown` policy accepts any symbol, so it would decode the wrong file without an error.

import { formatValue, pluralizeCount } from '../../core/errors.js';
import type { HmmSpec } from '../../core/spec.js';
import { KnownSymbols } from '../figure/marks.js';
import type { Chunk, Chunks, InputLocation, InputSchema, ReadOptions } from '../formats/chunk.js';
import { formatLocation, InputError } from '../formats/errors.js';

/**
 * Passes on the chunks of one file, and then reports to `onNote` how many steps hold a symbol that the model does
 * not list.
 * @throws {InputError} After the last chunk, if unlisted symbols count as missing and no symbol was listed.
 */
export async function* reportUnlistedSymbols(
  batches: Chunks,
  { symbols }: InputSchema,
  unknown: HmmSpec['unknown'] = 'error',
  onNote?: ReadOptions['onNote'],
): Chunks {
  if (!symbols || unknown === 'error') return yield* batches;
  const counter = new SymbolCounter(symbols);
  for await (const chunks of batches) {
    for (const chunk of chunks) counter.addChunk(chunk);
    yield chunks;
  }
  const { symbolCount, unlistedCount, firstUnlisted } = counter;
  if (!firstUnlisted) return;
  const symbol = formatValue(firstUnlisted.symbol);
  if (unknown === 'missing' && unlistedCount === symbolCount) {
    const examples = symbols.slice(0, 8).map(formatValue).join(', ') + (symbols.length > 8 ? ', …' : '');
    throw new InputError(
      'UNKNOWN_SYMBOL',
      `neither ${symbol} nor any later value is one of the model's symbols (${examples}), so every step would be missing`,
      { location: firstUnlisted.location, hint: 'Check the model, the column and the format.' },
    );
  }
  const replacement = unknown === 'missing' ? 'missing' : formatValue(unknown.symbol);
  onNote?.(
    `${unlistedCount} of ${pluralizeCount(symbolCount, 'symbol')} not listed in the model and read as ${replacement}; the first is ${symbol} in ${formatLocation(firstUnlisted.location)}`,
  );
}

class SymbolCounter {
  /** The steps that are not marked as missing. */
  symbolCount = 0;
  unlistedCount = 0;
  firstUnlisted: { symbol: unknown; location: InputLocation } | undefined;
  readonly #listed: KnownSymbols;

  constructor(symbols: readonly string[]) {
    this.#listed = new KnownSymbols(symbols);
  }

  addChunk({ observations, stepCount, getLocation }: Chunk): void {
    this.symbolCount += stepCount;
    const { symbols, otherCharacter } = this.#listed;
    // Indices refer to listed symbols, and a regular expression tests text faster than a loop does.
    const isScanNeeded =
      typeof observations === 'string' ? otherCharacter.test(observations) : Symbol.iterator in observations;
    if (!isScanNeeded) return;
    let stepIndex = 0;
    for (const symbol of observations as Iterable<unknown>) {
      if (symbol === null || Number.isNaN(symbol)) this.symbolCount--;
      else if (!symbols.has(String(symbol))) {
        this.unlistedCount++;
        this.firstUnlisted ??= { symbol, location: getLocation(stepIndex) };
      }
      stepIndex++;
    }
  }
}
