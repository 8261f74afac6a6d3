import { copySlice, type NumericArray } from '../core/arrays.js';
import { addSequenceIndex, validateBatch } from '../core/errors.js';
import type { Dataset } from '../data/dataset.js';
import {
  concatenateStepInputs,
  type InputRequirements,
  mapStepInputs,
  readStepInputs,
  type StepInputs,
  validateStepInputs,
} from '../data/step-inputs.js';
import { toSequenceRecord } from '../model/read-sequence.js';

/** Separates the per-step inputs of a batch from its observations, and joins them for a `Dataset`. */
export class InputCollector {
  private readonly sequenceInputs: StepInputs[] = [];

  constructor(private readonly requiredInputs: InputRequirements | undefined) {}

  /** Yields each sequence's observations. It copies the inputs first, because a generator may reuse its buffers. */
  *extractObservations(batch: Iterable<unknown>): Iterable<unknown> {
    const { requiredInputs, sequenceInputs } = this;
    let index = 0;
    for (const input of validateBatch(batch)) {
      let record: Record<string, unknown>;
      try {
        record = toSequenceRecord(input, requiredInputs, 0);
        if (requiredInputs)
          sequenceInputs.push(
            mapStepInputs(
              readStepInputs(record, requiredInputs, 0),
              0,
              (values) => copySlice(values, 0, values.length) as NumericArray,
            ),
          );
      } catch (error) {
        throw addSequenceIndex(error, index);
      }
      index++;
      yield record.observations;
    }
  }

  /** Validates the inputs against the sequences of `data`, which holds the extracted observations, and concatenates them. */
  joinInputs(data: Dataset): StepInputs | undefined {
    const { requiredInputs, sequenceInputs } = this;
    if (!requiredInputs) return undefined;
    let index = 0;
    data.forEachSequence(({ end }) => {
      const inputs = sequenceInputs[index++];
      validateStepInputs(inputs, requiredInputs, end);
      if (inputs.error) throw inputs.error;
    });
    return concatenateStepInputs(sequenceInputs);
  }
}
