// Holds all sequences of an input for training. There is no object for each sequence: short chunks are merged into
// blocks, and the sequence boundaries and line numbers are typed arrays.

import { findPartitionPoint } from '../../core/arrays.js';
import { checkLimit } from '../../core/limits.js';
import { type StepInputs, sliceStepInputs } from '../../data/step-inputs.js';
import type { PlainObservations } from '../../data/types.js';
import {
  type FileChunk,
  getValues,
  type InputLocation,
  joinChunks,
  type StepRows,
  type Values,
} from '../formats/chunk.js';
import { MAX_BUFFERED_VALUES } from '../formats/limits.js';
import { findStepLocation, joinChunkInputs, sliceObservations } from './sequences.js';

/** From this step count on, a chunk's fixed overhead of a few hundred bytes is negligible, and it is not merged. */
const MIN_UNMERGED_STEP_COUNT = 256;

export interface StoredSequence {
  observations: PlainObservations;
  inputs?: StepInputs;
  /** Each step's cell of the state column. Empty if there is no such column. */
  states: string[];
}

export class SequenceStore {
  /** All steps in input order. A block belongs to one file, may span sequences, and is never empty. */
  readonly blocks: FileChunk[] = [];
  /** For each batch, the index among all steps at which each of its sequences ends. */
  readonly #sequenceEnds: Uint32Array[] = [];
  readonly #internedLabels = new Map<string, string>();
  #stepCount = 0;
  #valueCount = 0;

  /** Adds chunks of one file, and does not modify them. */
  addChunks(chunks: FileChunk[]): void {
    const sequenceEnds: number[] = [];
    let shortChunks: FileChunk[] = [];
    for (const chunk of chunks) {
      const values = getValues(chunk);
      this.#valueCount += values.length * (Array.isArray(values[0]) ? values[0].length : 1);
      this.#valueCount += chunk.stepCount * (chunk.table?.inputColumns?.length ?? 0);
      checkLimit('Values held in memory', this.#valueCount, MAX_BUFFERED_VALUES);
      this.#stepCount += chunk.stepCount;
      if (chunk.isLast) sequenceEnds.push(this.#stepCount);
      if (chunk.stepCount >= MIN_UNMERGED_STEP_COUNT) {
        this.#addBlock(shortChunks);
        this.#addBlock([chunk]);
        shortChunks = [];
      } else if (chunk.stepCount > 0) shortChunks.push(chunk);
    }
    this.#addBlock(shortChunks);
    if (sequenceEnds.length > 0) this.#sequenceEnds.push(Uint32Array.from(sequenceEnds));
  }

  *iterateSequences(): Generator<StoredSequence, void> {
    const emptyInputs = this.blocks[0]?.inputs && sliceStepInputs(this.blocks[0].inputs, 1, 0, 0);
    let blockIndex = 0;
    let blockStart = 0;
    let stepIndex = 0;
    for (const sequenceEnd of this.#iterateSequenceEnds()) {
      const slices: FileChunk[] = [];
      while (stepIndex < sequenceEnd) {
        const block = this.blocks[blockIndex];
        const start = stepIndex - blockStart;
        const end = Math.min(sequenceEnd - blockStart, block.stepCount);
        slices.push({
          observations: sliceObservations(block, start, end),
          inputs: block.inputs && sliceStepInputs(block.inputs, block.stepCount, start, end),
          stepCount: end - start,
          states: block.states?.slice(start, end),
        } as FileChunk);
        stepIndex = blockStart + end;
        if (end < block.stepCount) continue;
        blockIndex++;
        blockStart = stepIndex;
      }
      yield {
        observations: joinChunks(slices),
        inputs: emptyInputs && (joinChunkInputs(slices) ?? emptyInputs),
        states: slices.flatMap(({ states = [] }) => states),
      };
    }
  }

  /** The file and line of a step. Outside a table a line may hold many steps, so `position` is included. */
  getLocation(sequenceIndex: number, position: number, valueIndex?: number): InputLocation {
    let sequenceStart = 0;
    for (const sequenceEnd of this.#iterateSequenceEnds().take(sequenceIndex)) sequenceStart = sequenceEnd;
    const location = findStepLocation(this.blocks, sequenceStart + position, valueIndex);
    return this.blocks[0].table ? { ...location } : { ...location, position };
  }

  *#iterateSequenceEnds(): Generator<number, void> {
    for (const sequenceEnds of this.#sequenceEnds) yield* sequenceEnds;
  }

  #addBlock(chunks: FileChunk[]): void {
    if (chunks.length === 0) return;
    const [{ file, table, fieldNames }] = chunks;
    const observations = joinChunks(chunks) as Values;
    this.blocks.push({
      // A record's id may be a slice that retains the text around it.
      id: '',
      file,
      table,
      fieldNames,
      isLast: false,
      stepCount: chunks.reduce((sum, { stepCount }) => sum + stepCount, 0),
      observations: Array.isArray(observations) ? this.#internLabels(observations) : observations,
      inputs: joinChunkInputs(chunks),
      states:
        table?.stateColumn === undefined ? undefined : this.#internLabels(chunks.flatMap(getStateCells)),
      getLocation: chunks.length === 1 ? chunks[0].getLocation : compressLocations(chunks),
    });
  }

  /** A copy of `values` in which equal strings are one object. */
  #internLabels<Value>(values: Value[]): Value[] {
    return values.map((value) => {
      if (Array.isArray(value)) return this.#internLabels(value) as Value;
      if (typeof value !== 'string') return value;
      const label = this.#internedLabels.get(value);
      if (label === undefined) this.#internedLabels.set(value, value);
      return (label ?? value) as Value;
    });
  }
}

function getStateCells({ rows, stepCount, table }: FileChunk): string[] {
  const column = table?.stateColumn as number;
  return Array.from({ length: stepCount }, (_, step) => (rows as StepRows).getCell(step, column).trim());
}

/** Encodes the locations of the concatenated `chunks` as runs: the steps on one line, or consecutive array rows. */
function compressLocations(chunks: FileChunk[]): FileChunk['getLocation'] {
  const runStarts: number[] = [];
  const coordinates: number[] = [];
  let chunkStart = 0;
  for (const { stepCount, getLocation } of chunks) {
    for (let start = 0; start < stepCount; ) {
      const { line = 0, arrayIndex } = getLocation(start);
      runStarts.push(chunkStart + start);
      coordinates.push(...(arrayIndex ?? [line]));
      if (arrayIndex || start === stepCount - 1 || getLocation(stepCount - 1).line === line) break;
      start += findPartitionPoint(stepCount - start, (offset) => getLocation(start + offset).line === line);
    }
    chunkStart += stepCount;
  }
  const isArray = chunks[0].getLocation(0).arrayIndex !== undefined;
  return createLocationLookup(Uint32Array.from(runStarts), Uint32Array.from(coordinates), isArray);
}

/**
 * A separate function, so that the closure does not retain the chunks.
 * @param coordinates For the first step of each run, its line number or, if `isArray`, its index on each axis.
 */
function createLocationLookup(
  runStarts: Uint32Array,
  coordinates: Uint32Array,
  isArray: boolean,
): FileChunk['getLocation'] {
  const axisCount = coordinates.length / runStarts.length;
  return (stepIndex) => {
    const run = findPartitionPoint(runStarts.length, (index) => runStarts[index] <= stepIndex) - 1;
    if (!isArray) return { line: coordinates[run] };
    const arrayIndex = [...coordinates.subarray(run * axisCount, (run + 1) * axisCount)];
    arrayIndex[axisCount - 1] += stepIndex - runStarts[run];
    return { arrayIndex };
  };
}
