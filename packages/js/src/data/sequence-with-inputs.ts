import { copySlice, type NumericArray } from '../core/arrays.js';
import type { InputSequence, ObservationBuffer } from './sequence.js';
import { getPreviousTime, mapStepInputs, type StepInputs, sliceStepInputs } from './step-inputs.js';

/** Observations together with their validated per-step inputs. */
export class SequenceWithInputs implements InputSequence {
  readonly origin: number;
  readonly end: number;
  readonly values: ArrayLike<unknown>;
  readonly layout: number;
  readonly hasLabels: boolean;
  readonly #observations: InputSequence;

  constructor(
    observations: InputSequence,
    readonly inputs: StepInputs,
  ) {
    this.#observations = observations;
    this.origin = observations.origin;
    this.end = observations.end;
    this.values = observations.values;
    this.layout = observations.layout;
    this.hasLabels = observations.hasLabels;
  }

  formatObservation(position: number): string {
    return this.#observations.formatObservation(position);
  }

  copyToBuffer(target: ObservationBuffer, position: number, stepCount: number): void {
    const { error } = this.inputs;
    if (error && error.position < position + stepCount) throw error;
    this.#observations.copyToBuffer(target, position, stepCount);
  }

  wrapValues(values: ArrayLike<unknown>): unknown {
    return this.#observations.wrapValues(values);
  }

  sliceObservations(start: number, end: number): unknown {
    const { origin, inputs } = this;
    return {
      ...sliceStepInputs(inputs, this.end - origin, start - origin, end - origin),
      previousTime: getPreviousTime(inputs, start),
      observations: this.#observations.sliceObservations(start, end),
    };
  }

  copySequence(): InputSequence {
    const { origin, inputs } = this;
    return new SequenceWithInputs(this.#observations.copySequence(), {
      ...inputs,
      ...mapStepInputs(inputs, origin, (values) => copySlice(values, 0, values.length) as NumericArray),
    });
  }
}
