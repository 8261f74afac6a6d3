// The interfaces of a distribution family. Each file in families/ implements them, and families/modules.ts lists those.

import type { ModelPath } from '../../core/errors.js';
import type { Labels } from '../../core/labels.js';
import type { HmmSpec } from '../../core/spec.js';
import type { ColumnEncoder } from '../../data/column-encoder.js';
import type { Dataset } from '../../data/dataset.js';
import type { StepInputs } from '../../data/step-inputs.js';
import type { Vocabulary } from '../../data/vocabulary.js';
import type { StatisticsKernel, WeightedSteps } from '../../kernels/statistics.js';
import type { Random } from '../../math/random.js';
import type { Regressor } from '../../math/regression.js';
import type { Estimator } from '../estimator.js';
import type { Emission } from './emission.js';

export interface EmissionFamily<Compiled extends Emission = Emission> {
  /** Validates the emission's fields. */
  compile(source: EmissionSource): Compiled;
  /** For a family of numbers: the values that a column may hold. */
  support?: Support;
  /** For forecasts: the mean of one column, from one state's value of each field. */
  computeMean?(parameters: number[]): number;
}

/** What `sample`, `estimate` and `train` need of a family. */
export interface FamilyTraining<Compiled extends Emission = Emission> {
  /** Whether adjacent columns of this family, in a list with a family for each column, are one factor. */
  joinsColumns?(options: EmissionOptions): boolean;
  /** Returns a function that draws the observation of one step from `state`. */
  createSampler(emission: Compiled, state: number, options: SamplerOptions): (step: number) => unknown;
  /** @param initial The emission of the initial model, if the caller has one. */
  createEstimator(data: Dataset, options: EstimatorOptions, initial?: Compiled): EmissionEstimator;
}

/** The unvalidated node of a model that describes an emission, or one factor of it. */
export interface EmissionSource {
  node: unknown;
  path: ModelPath;
  spec: HmmSpec;
  states: Labels;
  /** Throws a `ModelError` at `path` unless `node` is a valid emission of a family that can be a factor. */
  compileFactor(node: unknown, path: ModelPath): Emission;
}

export interface SamplerOptions {
  random: Random;
  states: Labels;
  /** The sum of each multinomial observation. */
  total: number;
  /** The inputs that the model needs, indexed by step. */
  inputs?: StepInputs;
  getTraining(type: string): FamilyTraining;
}

/** A closed interval. */
export interface ValueRange {
  /** Completes "expected …" in an error. */
  description: string;
  min: number;
  max: number;
}

export interface Support extends ValueRange {
  isInteger?: boolean;
  /** Reads elements other than numbers. */
  encoder?: ColumnEncoder;
}

/** The options of `train` and `estimate` that configure a family. */
export interface EmissionOptions {
  /**
   * For Gaussians. `'tied'` is one matrix for all states, or for all components of a mixture's state. `'spherical'` is
   * one variance for all of a Gaussian's dimensions. The default is `'diagonal'`, or the initial model's form.
   */
  covariance?: 'diagonal' | 'full' | 'tied' | 'spherical' | (string & {});
  /** For mixtures: the number of Gaussians in each state. The default is 2. */
  components?: number;
  /** The covariates that get `coefficients`, in every factor whose family accepts them. */
  emissionCovariates?: readonly string[];
  /** The minimum variance of a state. The default is the variance that rounding to the data's resolution adds. */
  varianceFloor?: number;
}

export interface EstimatorOptions extends EmissionOptions {
  /** Whether a column of a few serially independent values must be kept from determining the states. */
  guardsNoiseColumns: boolean;
  /** The covariates of the emission's coefficients, if it has any. */
  regressors?: Regressor[];
  /** Whether a field of the initial emission, such as `'means'`, must keep its values. */
  isFieldFixed(name: string): boolean;
  getTraining(type: string): FamilyTraining;
  /** The states of the initial model. */
  states?: Labels;
  /** For symbols without an initial model: those of the data. */
  vocabulary?: Vocabulary;
  /** For `'independent'` without an initial model: its factors, in the order of their columns. */
  factors?: { type: string; dimensions: number }[];
}

/** Adds weighted steps of the data to the statistics that it was created with. */
export type Accumulator = (steps: WeightedSteps, kernel: StatisticsKernel) => void;

/** A step's coordinate for k-means, on a scale where all states have about the same spread. NaN is missing. */
export type ClusterFeature = (step: number) => number;

/** Fits the distributions of some columns. It has one row of parameters for each state. */
export interface ColumnEstimator extends Estimator {
  /** The length of each row. States are sorted by their rows, so a location parameter comes first. */
  parameterCount: number;
  /** Empty for symbols, which are clustered by their frequency among neighboring steps. */
  clusterFeatures: ClusterFeature[];
  /** Whether a speculative M step can lower the likelihood. */
  mayOvershoot?: boolean;
  /** The M steps, if more than one, that give a rough fit to steps whose states are given. */
  assignedFitCount?: number;
  /** The covariates whose coefficients in one state have no finite maximum. */
  findSeparatingCovariates?(statistics: Float64Array, parameters: Float64Array): string[];
  /** Both arguments have a row for each column of the weights that the accumulator will be given. */
  createAccumulator(parameters: Float64Array[], statistics: Float64Array[]): Accumulator;
}

export interface EmissionEstimator<Compiled extends Emission = Emission> extends ColumnEstimator {
  /** The values in effect of the options that only some families have. */
  structure?: Pick<EmissionOptions, 'covariance' | 'components'>;
  compileParameters(parameters: Float64Array[]): Compiled;
  createSpec(parameters: Float64Array[]): Pick<HmmSpec, 'emission' | 'symbols' | 'unknown'>;
}
