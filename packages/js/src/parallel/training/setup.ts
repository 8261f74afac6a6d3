// What a worker receives in order to construct the same `TrainingContext` as the calling thread.

import { isNumericArray, isRecord } from '../../core/arrays.js';
import { Dataset } from '../../data/dataset.js';
import { TrainingContext } from '../../training/context.js';
import type { TypedData } from '../../training/read-data.js';
import type { TrainOptions } from '../../training/train-options.js';

export interface TrainingSetup {
  options: TrainOptions;
  /** Its `data` has the fields of a `Dataset`, without the prototype. */
  typedData: TypedData;
}

export function createSetup({ options, typedData }: TrainingContext): TrainingSetup {
  // Only a cross-origin isolated page has shared memory. Elsewhere, each worker receives a copy.
  return { options, typedData: globalThis.SharedArrayBuffer ? shareArrays(typedData) : typedData };
}

export function restoreContext({ options, typedData }: TrainingSetup): TrainingContext {
  const { values, dimensions, sequenceOffsets } = typedData.data;
  const data = Object.assign(new Dataset(values, dimensions, sequenceOffsets), typedData.data);
  return new TrainingContext(options, () => ({ ...typedData, data }));
}

/** A copy of nested records, with their typed arrays in shared memory. */
function shareArrays<Value>(value: Value): Value {
  if (isNumericArray(value)) {
    const copy = Reflect.construct(value.constructor, [new SharedArrayBuffer(value.byteLength)]);
    copy.set(value);
    return copy;
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, shareArrays(field)])) as Value;
}
