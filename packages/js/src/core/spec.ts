import type { NumericArray } from './arrays.js';

/** The name of a state or a symbol. `3` and `'3'` are the same label. */
export type Label = string | number;

/** How to interpret the numbers in `start`, `transition`, `end` and an emission table. */
export type Scale = 'probability' | 'weight' | 'log';

/** A value for each label: in order, or by label with absent keys as zero. `null` is the log of zero. */
export type Vector<Key extends Label = Label> =
  { readonly [Name in Key]?: number | null } | readonly (number | null)[] | NumericArray;

/** A row for each state: in order, by label, or flat and row-major. */
export type Table<Row extends Label = Label, Column extends Label = Label> =
  | { readonly [Name in Row]?: Vector<Column> }
  | readonly Vector<Column>[]
  | readonly (number | null)[]
  | NumericArray;

/** Three parallel arrays. In `from` and `to`, a number is an index into `states` and a string is a label. */
export interface SparseTransition {
  type: 'sparse';
  from: ArrayLike<Label>;
  to: ArrayLike<Label>;
  values: ArrayLike<number | null>;
}

/** P(i → j) is proportional to base[i][j] × exp(Σ coefficients[name][i][j] × covariates[name][t]), into step t. */
export interface LogitTransition {
  type: 'logit';
  /** The weights when every covariate is 0. Its zeros stay zero. */
  base: Table;
  /** For each covariate: stateCount × stateCount real numbers, of which absent ones are 0. */
  coefficients: { readonly [covariate: string]: Table };
  /** How to interpret `base`. The default is the model's `scale`. */
  scale?: Scale;
}

/** A continuous-time chain. The matrix into step t is expm(rates × (times[t] − times[t − 1])). */
export interface RateTransition {
  type: 'rates';
  /** stateCount × stateCount, per unit of time. The diagonal is absent, zero, or minus its row's sum. */
  rates: Table;
}

/** The caller gives each step's matrix, in the sequence's `transitions`. */
export interface ScoreTransition {
  type: 'scores';
  scale: 'log' | 'probability';
}

type Numbers = number | ArrayLike<number>;
type PerState<Value> = ArrayLike<Value> | { readonly [state: Label]: Value };

/** Σ coefficient × (covariate − center) is added to a mean or a location, to the log of a mean, or to a logit. */
interface WithCoefficients {
  /** For each covariate's name: numbers in the shape of the means. */
  coefficients?: { readonly [covariate: string]: PerState<Numbers> };
  /** For each covariate's name: its value at which the other fields apply. The default is 0. */
  covariateCenters?: { readonly [covariate: string]: number };
}

export interface GaussianEmission extends WithCoefficients {
  type: 'gaussian';
  means: PerState<Numbers>;
  /** Exactly one of `variances` and `covariances` is required. */
  variances?: PerState<Numbers>;
  covariances?: PerState<Numbers | readonly ArrayLike<number>[]>;
}

export interface StudentTEmission extends WithCoefficients {
  type: 'student-t';
  locations: PerState<Numbers>;
  scales: PerState<Numbers>;
  degreesOfFreedom: PerState<Numbers>;
}

/** `means` and `variances` are those of the positive values. */
export interface GammaEmission extends WithCoefficients {
  type: 'gamma';
  means: PerState<Numbers>;
  variances: PerState<Numbers>;
  /** The probability of exactly 0. Without it, 0 is an error. */
  zeroProbabilities?: PerState<Numbers>;
}

/** `logMeans` and `logVariances` are those of the natural logs of the positive values. */
export interface LogNormalEmission {
  type: 'log-normal';
  logMeans: PerState<Numbers>;
  logVariances: PerState<Numbers>;
  /** The probability of exactly 0. Without it, 0 is an error. */
  zeroProbabilities?: PerState<Numbers>;
}

/** Proportions strictly between 0 and 1. */
export interface BetaEmission {
  type: 'beta';
  alphas: PerState<Numbers>;
  betas: PerState<Numbers>;
}

/** Angles in radians. */
export interface VonMisesEmission {
  type: 'von-mises';
  means: PerState<Numbers>;
  concentrations: PerState<Numbers>;
}

/** A step is a row of counts, whose total may vary. */
export interface MultinomialEmission {
  type: 'multinomial';
  /** States × columns. */
  probabilities: Table;
}

/** One column of labels. */
export interface CategoricalEmission {
  type: 'categorical';
  symbols: readonly Label[];
  /** States × symbols. */
  probabilities: Table;
}

export interface PoissonEmission extends WithCoefficients {
  type: 'poisson';
  rates: PerState<Numbers>;
}

export interface BernoulliEmission extends WithCoefficients {
  type: 'bernoulli';
  /** The probability of observing 1. */
  probabilities: PerState<Numbers>;
}

/** Counts whose variance is mean + mean² / size. */
export interface NegativeBinomialEmission extends WithCoefficients {
  type: 'negative-binomial';
  means: PerState<Numbers>;
  sizes: PerState<Numbers>;
}

/** Each state has an entry for each of its components in every field. */
export interface GaussianMixtureEmission {
  type: 'gaussian-mixture';
  weights: PerState<ArrayLike<number>>;
  means: PerState<ArrayLike<Numbers>>;
  /** Exactly one of `variances` and `covariances` is required. */
  variances?: PerState<ArrayLike<Numbers>>;
  covariances?: PerState<ArrayLike<Numbers | readonly ArrayLike<number>[]>>;
}

/** The caller scores each step, as a classifier does. */
export interface ScoreEmission {
  type: 'scores';
  /** Required, because probabilities that are read as logarithms give a wrong path without an error. */
  scale: 'log' | 'probability';
  /** The column that each state reads, so that states can share one. */
  columns?: ArrayLike<number>;
  /** The number of scores per step. With `columns`, a flat array requires it. */
  width?: number;
}

/** The families whose observations are columns of a row. */
export type FactorEmission =
  | GaussianEmission
  | GaussianMixtureEmission
  | StudentTEmission
  | GammaEmission
  | LogNormalEmission
  | BetaEmission
  | VonMisesEmission
  | PoissonEmission
  | NegativeBinomialEmission
  | BernoulliEmission
  | MultinomialEmission
  | CategoricalEmission;

/** The product of its factors, each of which describes the next columns of a row. */
export interface IndependentEmission {
  type: 'independent';
  factors: readonly FactorEmission[];
}

/** The emission families other than a table of symbols. */
export type TaggedEmission = FactorEmission | IndependentEmission | ScoreEmission;

/** A number of steps: one for all states, or one for each. */
type StepCounts = number | PerState<number>;

/** A run lasts at least `min` steps. After that, the state stays or leaves by its transition row. */
export interface MinimumDuration {
  type?: undefined;
  min: StepCounts;
}

/** A run lasts `min` steps plus a count whose variance is mean + mean² / size, renormalized over `min` to `max`. */
export interface NegativeBinomialDuration {
  type: 'negative-binomial';
  means: PerState<number>;
  sizes: PerState<number>;
  /** The default is 1. */
  min?: StepCounts;
  max: StepCounts;
}

/** A run lasts `min` steps plus a Poisson count, renormalized over `min` to `max`. */
export interface PoissonDuration {
  type: 'poisson';
  rates: PerState<number>;
  /** The default is 1. */
  min?: StepCounts;
  max: StepCounts;
}

export interface TableDuration {
  type: 'table';
  /** For each state: the probabilities that a run lasts 1 step, 2 steps and so on. The rows may differ in length. */
  probabilities: PerState<ArrayLike<number>>;
  /** These exclude the other durations. The remaining probabilities are renormalized. */
  min?: StepCounts;
  max?: StepCounts;
}

/** The distribution of the number of steps in a run of one state. With a `type`, self-transitions must be zero. */
export type Duration = MinimumDuration | NegativeBinomialDuration | PoissonDuration | TableDuration;

/** How to treat a symbol that the model does not list. */
export type UnknownPolicy = 'error' | 'missing' | { symbol: Label };

/** A model as plain data. Its JSON is the model file. */
export interface HmmSpec {
  $schema?: string;
  /** The version of the file format. Absent means 1. */
  version?: 1;
  description?: string;
  states?: readonly Label[];
  symbols?: readonly Label[];
  /** `'stationary'` is the stationary distribution of `transition`. */
  start: Vector | 'stationary';
  /** stateCount × stateCount. The row is the source state. */
  transition: Table | SparseTransition | LogitTransition | RateTransition | ScoreTransition;
  /** A stateCount × symbolCount table, or the parameters of a family. */
  emission: Table | TaggedEmission;
  /** The weight of ending in each state. */
  end?: Vector;
  /** Without it, durations are geometric. The last run is right-censored, unless the model has `end`. */
  duration?: Duration;
  scale?: Scale;
  unknown?: UnknownPolicy;
  /** The columns of a CSV file that hold the observations. Only the command line reads it. */
  columnNames?: readonly string[];
}

type Widened<Part> = Part extends { type: string }
  ? { [Field in keyof Part]: NonNullable<Part[Field]> extends string ? string : Part[Field] }
  : Part;

/** An `HmmSpec` as TypeScript sees imported JSON or a plain `const`, where a literal such as `'log'` widens to `string`. */
export interface PlainSpec
  extends Omit<HmmSpec, 'version' | 'start' | 'transition' | 'emission' | 'duration' | 'scale' | 'unknown'> {
  version?: number;
  start: Vector | string;
  transition: Widened<HmmSpec['transition']>;
  emission: Widened<HmmSpec['emission']>;
  duration?: Widened<Duration>;
  scale?: string;
  unknown?: string | { symbol: Label };
}

type ValidatedLiteral<Part, Field extends string, Allowed> =
  Part extends Record<Field, infer Literal extends string>
    ? string extends Literal
      ? unknown
      : Record<Field, Allowed>
    : unknown;

/** Makes a misspelled string literal a compile error, unless its type has widened to `string`. */
export type ValidatedLiterals<Spec extends PlainSpec> = ValidatedLiteral<Spec, 'scale', Scale> &
  ValidatedLiteral<Spec, 'unknown', UnknownPolicy> & {
    emission: ValidatedLiteral<Spec['emission'], 'type', TaggedEmission['type']>;
  };
