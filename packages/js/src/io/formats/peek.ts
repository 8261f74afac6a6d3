/**
 * Reads from `source` until `isEnough` accepts the items so far.
 * @returns The items that were read; the whole source again; and the error that ended the reading, if any. The
 * second throws that error after it has yielded the items.
 * @throws The error of `source`, if it yielded no item.
 */
export async function peekItems<Item>(
  source: AsyncGenerator<Item, void>,
  isEnough: (items: Item[]) => boolean,
): Promise<[items: Item[], replay: AsyncGenerator<Item, void>, readError: unknown]> {
  const items: Item[] = [];
  let readError: unknown;
  try {
    while (!isEnough(items)) {
      const { value, done } = await source.next();
      if (done) break;
      items.push(value);
    }
  } catch (error) {
    if (items.length === 0) throw error;
    readError = error;
  }
  async function* replayItems(): AsyncGenerator<Item, void> {
    try {
      yield* items;
      if (readError) throw readError;
      yield* source;
    } finally {
      await source.return();
    }
  }
  return [items, replayItems(), readError];
}
