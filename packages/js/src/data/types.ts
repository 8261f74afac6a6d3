import type { NumericArray } from '../core/arrays.js';
import type { HmmSpec, Label, PlainSpec } from '../core/spec.js';
import type { Tensor } from './tensor.js';

/** One step of any model: a symbol, a number, or a row of numbers and labels. A Bernoulli model also accepts booleans. */
export type Observation = Label | boolean | ArrayLike<Label | boolean | null>;

/**
 * A sequence, in which `null` is a missing step. A string has a symbol for each code point, and a typed
 * array holds numeric symbols or flat rows. A tensor is [steps, width].
 * Indices into the model's `symbols` go in `{ indices }`.
 */
export type PlainObservations<Step = Observation> =
  readonly (Step | null)[] | NumericArray | string | Tensor | { indices: ArrayLike<number | null> };

/** The inputs that a model may need beside its observations. Those of step t govern the transition into step t. */
export interface PerStepInputs {
  /** For each name that the model's `coefficients` use: a number for each step. Other names are ignored. */
  covariates?: { readonly [name: string]: ArrayLike<number> };
  /** For a `'rates'` transition: the time of each step, in the unit of the rates. It must not decrease. */
  times?: ArrayLike<number>;
  /** For a `'scores'` transition: steps × states × states, indexed [step][from][to]; nested, flat or a tensor. */
  transitions?: ArrayLike<ArrayLike<ArrayLike<number | null>>> | ArrayLike<number | null> | Tensor;
}

export interface ObservationsWithInputs<Step = Observation> extends PerStepInputs {
  observations: PlainObservations<Step>;
}

/** A sequence or a chunk: its observations, alone or with per-step inputs. */
export type Observations<Step = Observation> = PlainObservations<Step> | ObservationsWithInputs<Step>;

/** `3` and `'3'` are the same label. */
export type EitherSpelling<Name extends Label> =
  | Name
  | `${Name}`
  | (string extends Name ? number : Name extends `${infer Value extends number}` ? Value : never);

type KeysOf<Part> = Part extends ArrayLike<unknown> | { type: string } ? never : `${keyof Part & Label}`;
type RowsOf<Part> = Part extends ArrayLike<infer Row> ? Row : Part[keyof Part];
type OrAnyLabel<Name> = [Name] extends [never] ? Label : Name;

/** The type of a spec's state labels, where the compiler can infer them. */
export type StateOf<Spec extends PlainSpec> = Spec extends { states: readonly (infer State extends Label)[] }
  ? State
  : HmmSpec extends Spec
    ? Label
    : OrAnyLabel<KeysOf<Spec['start'] | Spec['transition'] | Spec['emission']>>;

/** The type of one step of a spec's observations. */
export type ObservationOf<Spec extends Pick<PlainSpec, 'emission'>> = HmmSpec extends Spec
  ? Observation
  : Spec['emission'] extends { type: infer Type extends string }
    ? RowObservation<number | ElementOf<Type, 'bernoulli', boolean> | ElementOf<Type, 'categorical', Label>>
    : Spec extends { unknown: infer Policy }
      ? [Policy] extends ['error']
        ? SymbolOf<Spec>
        : Label
      : SymbolOf<Spec>;

/** `Element` if an emission of this type can have a column of `Family`. */
type ElementOf<Type, Family, Element> = Family extends Type
  ? Element
  : 'independent' extends Type
    ? Element
    : never;
type RowObservation<Value> = Value | ArrayLike<Value | null>;

type SymbolOf<Spec extends Pick<PlainSpec, 'emission'>> = Spec extends {
  symbols: readonly (infer Name extends Label)[];
}
  ? EitherSpelling<Name>
  : EitherSpelling<OrAnyLabel<KeysOf<Extract<RowsOf<Spec['emission']>, object>>>>;
