// What the decoding modes share. In each, the output before an error depends on the input alone, not on its chunking.

import { createPath, type Path } from '../../core/arrays.js';
import { writeMostProbable } from '../../inference/forward-backward/forward-backward.js';
import { type FileChunk, getValues } from '../../io/formats/chunk.js';
import { sliceChunk } from '../../io/workflows/sequences.js';
import { createSequenceError } from '../errors.js';

/** Decodes a command's input and writes its states. */
export interface ChunkDecoder {
  /** Takes the next chunks. Before it throws, it writes everything that the earlier steps decide. */
  decodeChunks(chunks: FileChunk[]): Promise<void>;
  /** Decodes any buffered input. It is called at the end of the input, and also after an error. */
  flushInput?(): Promise<void>;
}

/**
 * Calls `pushChunk`, which must accept a whole chunk or none of it. If it rejects a step, it is called again with the
 * steps before that one, and the error is thrown with its file and line.
 * @param startPosition The position of the chunk's first step in its sequence.
 */
export async function pushValidSteps(
  chunk: FileChunk,
  startPosition: number,
  pushChunk: (chunk: FileChunk) => Promise<void> | undefined,
): Promise<void> {
  try {
    // Not awaited here: a failed write is no error of the sequence.
    return pushChunk(chunk);
  } catch (error) {
    const validStepCount = ((error as { position?: number }).position ?? 0) - startPosition;
    if (validStepCount > 0 && validStepCount < chunk.stepCount)
      await pushValidSteps(sliceChunk(chunk, 0, validStepCount), startPosition, pushChunk);
    throw createSequenceError(error, [chunk], startPosition);
  }
}

/** @param probabilities Steps × `stateCount`. */
export function selectMostProbableStates(probabilities: Float64Array, stateCount: number): Path {
  const path = createPath(stateCount, probabilities.length / stateCount);
  writeMostProbable(path, stateCount)(0, path.length, probabilities);
  return path;
}

/** Approximately the memory that buffering `chunk` retains, including its source bytes and line numbers. */
export function estimateChunkBytes(chunk: FileChunk): number {
  const { table, stepCount } = chunk;
  const values = getValues(chunk);
  const bytesPerValue = typeof values === 'string' || values instanceof Uint8Array ? 3 : 16;
  return 400 + values.length * bytesPerValue + (table ? 16 * table.columnCount * stepCount : 0);
}
