import type { StepInputs } from './step-inputs.js';

/** The buffer that observations are copied to for scoring: row indices of a symbol table, or numbers. */
export type ObservationBuffer = Int32Array | Float64Array;

/** The observations at positions `origin` up to `end`. They are read on demand, so memory use is constant. */
export interface Sequence {
  origin: number;
  end: number;
  /** The per-step inputs, if the model reads any. */
  readonly inputs?: StepInputs;
  /** Describes the observation at `position` for an error message. */
  formatObservation(position: number): string;
  /** Copies at most one window of steps to the start of `target`. It validates their types, but not their range. */
  copyToBuffer(target: ObservationBuffer, position: number, stepCount: number): void;
}

/** A sequence in the container that the caller passed. */
export interface InputSequence extends Sequence {
  /** The string, array or typed array that holds the steps. */
  readonly values: ArrayLike<unknown>;
  /** The `values` of two sequences of one model have the same meaning if their layouts are equal. */
  readonly layout: number;
  /** Whether steps hold labels, which `copySequence` cannot convert to a typed array. */
  readonly hasLabels: boolean;
  /** Observations that consist of other `values` in this layout. */
  wrapValues(values: ArrayLike<unknown>): unknown;
  /** Observations, with their inputs, that consist of positions `start` up to `end`. They may share memory with `values`. */
  sliceObservations(start: number, end: number): unknown;
  /** An equivalent sequence that later changes to the caller's arrays do not affect. */
  copySequence(): InputSequence;
}

export function countSteps(sequences: readonly Sequence[]): number {
  return sequences.reduce((sum, { origin, end }) => sum + end - origin, 0);
}
