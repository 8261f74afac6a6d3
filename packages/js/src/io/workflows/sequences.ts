// Converts between the chunks that readers yield and whole sequences.

import { concatenateStepInputs, type StepInputs, sliceStepInputs } from '../../data/step-inputs.js';
import type { Observations, PlainObservations } from '../../data/types.js';
import {
  type Chunk,
  type FileChunk,
  getColumnName,
  type InputLocation,
  joinChunks,
  type Values,
} from '../formats/chunk.js';

/** Chunks in input order, in arrays of any length. */
export type ChunkBatches<Item extends Chunk = FileChunk> = AsyncIterable<Item[]> | Iterable<Item[]>;

/** Sets each chunk's `file`, and its `id` to `defaultId` if the format has no sequence identifiers. */
export async function* nameChunks(
  batches: ChunkBatches<Chunk>,
  file: string,
  defaultId: string,
): AsyncGenerator<FileChunk[], void> {
  for await (const chunks of batches) {
    for (const chunk of chunks as FileChunk[]) {
      chunk.file = file;
      chunk.id ??= defaultId;
    }
    yield chunks as FileChunk[];
  }
}

/** Yields the chunks of each sequence, as soon as its last chunk has been read. */
export async function* groupSequences<Item extends Chunk>(
  batches: ChunkBatches<Item>,
): AsyncGenerator<Item[], void> {
  let sequence: Item[] = [];
  for await (const chunks of batches) {
    for (const chunk of chunks) {
      sequence.push(chunk);
      if (!chunk.isLast) continue;
      yield sequence;
      sequence = [];
    }
  }
}

/**
 * The location of step `stepIndex` of the concatenated `chunks`, or `undefined` if it is out of range.
 * @param valueIndex The zero-based index of a value in that step.
 */
export function findStepLocation(
  chunks: FileChunk[],
  stepIndex: number,
  valueIndex?: number,
): InputLocation | undefined {
  let offset = stepIndex;
  for (const { file, table, stepCount, getLocation } of chunks) {
    if (offset >= 0 && offset < stepCount)
      return {
        file,
        ...getLocation(offset),
        ...(valueIndex !== undefined && { column: getColumnName(table, valueIndex) }),
      };
    offset -= stepCount;
  }
}

/** The steps of `chunk` from `start` up to, but not including, `end`. Typed arrays are not copied. */
export function sliceChunk<Item extends Chunk>(chunk: Item, start: number, end: number): Item {
  if (start === 0 && end === chunk.stepCount) return chunk;
  return {
    ...chunk,
    observations: sliceObservations(chunk, start, end),
    inputs: chunk.inputs && sliceStepInputs(chunk.inputs, chunk.stepCount, start, end),
    stepCount: end - start,
    isLast: chunk.isLast && end === chunk.stepCount,
    getLocation: (step) => chunk.getLocation(start + step),
  };
}

export function sliceObservations({ observations, stepCount }: Chunk, start: number, end: number): Values {
  if (start === end) return [];
  // A character outside the Basic Multilingual Plane is one step, but two UTF-16 code units.
  if (typeof observations === 'string' && observations.length > stepCount)
    return Array.from(observations).slice(start, end);
  if (typeof observations === 'string' || Array.isArray(observations)) return observations.slice(start, end);
  if ('indices' in observations) return { indices: observations.indices.subarray(start, end) };
  const values = 'data' in observations ? observations.data : observations;
  const width = values.length / stepCount;
  const data = values.subarray(start * width, end * width);
  return 'data' in observations ? { data, dims: [end - start, width] } : data;
}

/** The covariates and times of consecutive chunks, if they have any. */
export function joinChunkInputs(chunks: Chunk[]): StepInputs | undefined {
  const parts = chunks.flatMap(({ inputs }) => inputs ?? []);
  return parts.length > 0 ? concatenateStepInputs(parts) : undefined;
}

/** A chunk's observations, with any inputs, as a model's methods accept them. */
export function toObservations({
  observations,
  inputs,
}: {
  observations: Values | PlainObservations;
  inputs?: StepInputs;
}): Observations {
  return (inputs ? { ...inputs, observations } : observations) as Observations;
}

/** Joins the observations and inputs of one sequence's chunks, which may hold indices into `symbols`. */
export function joinSequence(chunks: Chunk[], symbols?: readonly unknown[]): Observations {
  return toObservations({
    observations: joinIndexedChunks(chunks, symbols),
    inputs: joinChunkInputs(chunks),
  });
}

/** `joinChunks` for chunks that may hold indices into `symbols`, as FASTA does with the `indices` option. */
function joinIndexedChunks(chunks: Chunk[], symbols: readonly unknown[] = []): PlainObservations {
  if (chunks.length === 1) return chunks[0].observations as PlainObservations;
  const nonEmptyChunks = chunks.filter(({ stepCount }) => stepCount > 0);
  const indexArrays = nonEmptyChunks.map(
    ({ observations }) => (observations as { indices?: Uint8Array }).indices,
  );
  if (indexArrays.length > 0 && indexArrays.every((indices) => indices !== undefined)) {
    const joined = new Uint8Array(indexArrays.reduce((stepCount, { length }) => stepCount + length, 0));
    let offset = 0;
    for (const indices of indexArrays) {
      joined.set(indices, offset);
      offset += indices.length;
    }
    return { indices: joined };
  }
  // An unlisted letter, such as N, has no index, so the whole sequence becomes text.
  const characterCodes = Uint8Array.from(symbols, (symbol) => String(symbol).charCodeAt(0));
  const decoder = new TextDecoder();
  return joinChunks(
    nonEmptyChunks.map((chunk, index) => {
      const bytes = indexArrays[index]?.map((symbolIndex) => characterCodes[symbolIndex]);
      return bytes ? { ...chunk, observations: decoder.decode(bytes) } : chunk;
    }),
  );
}
