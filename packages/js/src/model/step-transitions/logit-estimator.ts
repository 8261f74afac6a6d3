// Each state's M step is a multinomial logistic regression, which has no closed form. An iteration takes one Newton step
// (Lange, 1995), from the gradient g and the information H. With n(t) = Σⱼ ξ(t)[i, j] and the features z(t) = (1, covariates),
//
//   g[j] = Σₜ (ξ(t)[i, j] − n(t) A(t)[i, j]) z(t)      H[j, k] = Σₜ n(t) A(t)[i, j] (δⱼₖ − A(t)[i, k]) z(t) z(t)ᵀ
//
// If the step changes no difference between two logits by more than R, then log(1 + R) / R times that step cannot lower
// the expected log likelihood (Bach, 2010, lemma 1). One outlier makes that R huge, so a speculative step takes its R
// over the typical covariates only.

import { createArray, findArgmax, sumValues } from '../../core/arrays.js';
import type { Labels } from '../../core/labels.js';
import { checkLimit, MAX_INPUT_MAGNITUDE, MAX_LOGIT_PARAMETERS } from '../../core/limits.js';
import type { LogitTransition } from '../../core/spec.js';
import type { StepInputs } from '../../data/step-inputs.js';
import { checkDenseSize } from '../../math/csr-matrix.js';
import { exp, log, log1p } from '../../math/functions.js';
import {
  createRegressor,
  indicatesSeparation,
  type Regressor,
  solveNormalEquations,
} from '../../math/regression.js';
import type { Model } from '../compile.js';
import { MIN_WEIGHT, type MStepOptions } from '../estimator.js';
import { fitProbabilities, normalizeLogWeights } from '../probabilities.js';
import type { StepAccumulator } from '../transition-estimator.js';
import { createLogitTransitions, type LogitTransitions } from './logit.js';
import { StepTransitionEstimator } from './step-estimator.js';
import { checkEdgeCount, createDenseEdges } from './tables.js';

/** Added to the diagonal of H for each of the state's steps, so that a constant covariate has a solution. */
const RIDGE_PER_STEP = 1e-14;
/** A `base` with a smaller probability is written as logs. */
const MIN_BASE_PROBABILITY = 1e-300;

/** One state's Newton system, without its most frequent successor, whose logit is held fixed. */
interface NewtonSystem {
  reference: number;
  /** The other successors. The system has a row for each of those and each feature. */
  targets: number[];
  /** H⁻¹g, and the diagonal of H⁻¹. */
  step: Float64Array;
  variances: Float64Array;
}

/**
 * A row of parameters has a block of intercepts, and a block of coefficients for each covariate. After the counts, a
 * row of statistics has g, and then the lower triangle of −H[j, k] for each k < j. Those determine H[j, j].
 */
export class LogitEstimator extends StepTransitionEstimator {
  override readonly mayOvershoot = true;
  /** The constant 1, and then each covariate. */
  private readonly features: Omit<Regressor, 'values'>[];
  private readonly productCount: number;

  /** @param covariateNames Sorted. They include those of `initialModel`'s transitions. */
  constructor(
    states: Labels,
    private readonly covariateNames: readonly string[],
    private readonly inputs: StepInputs,
    initialModel?: Model,
  ) {
    const matrix = initialModel?.transitions ?? createDenseEdges(states.count);
    checkEdgeCount(matrix.weights.length);
    checkDenseSize(states.count);
    super(states, { ...matrix, weights: new Float64Array(matrix.weights.length) }, initialModel);
    const featureCount = covariateNames.length + 1;
    for (const { length } of this.successors)
      checkLimit(
        "transition: a state's successorCount × (covariateCount + 1)",
        length * featureCount,
        MAX_LOGIT_PARAMETERS,
      );
    this.features = [
      { center: 0, scale: 1, min: 1, max: 1 },
      ...covariateNames.map((name) => createRegressor(inputs.covariates[name] as Float64Array)),
    ];
    this.productCount = (featureCount * (featureCount + 1)) / 2;
  }

  override createInitialParameters(): Float64Array[] {
    const { initialModel, edges, states } = this;
    const initial = initialModel?.stepTransitions as LogitTransitions | undefined;
    const rows = this.gatherRows([
      initial?.intercepts ?? initialModel?.transitions.weights ?? edges.weights,
      ...this.covariateNames.map(
        (name) => initial?.coefficients[initial.covariateNames.indexOf(name)] ?? edges.weights,
      ),
    ]);
    // It rejects a state without successors.
    for (const [state, row] of rows.entries())
      normalizeLogWeights(row.subarray(0, this.successors[state].length), [
        'transition',
        states.getPathKey(state),
      ]);
    return rows;
  }

  override createRow(counts: number[]): Float64Array {
    const stateCount = this.states.count;
    const row = new Float64Array((stateCount + 1) * this.features.length);
    const options = { smoothing: 1, isEmIteration: false };
    row.set(fitProbabilities(counts, new Float64Array(stateCount).fill(1), options).map(log));
    return row;
  }

  override countStatistics(parameters: Float64Array): number {
    const successorCount = this.countSuccessors(parameters);
    return this.getPairOffset(successorCount, successorCount, 0);
  }

  override countFreeParameters(parameters: Float64Array): number {
    return (this.countSuccessors(parameters) - 1) * this.features.length;
  }

  override createStepAccumulator(_parameters: Float64Array[], statistics: Float64Array[]): StepAccumulator {
    const { features, edgesByState, productCount } = this;
    const columns = this.covariateNames.map((name) => this.inputs.covariates[name] as Float64Array);
    const featureCount = features.length;
    const edgeCount = this.edges.weights.length;
    const values = new Float64Array(featureCount).fill(1);
    const products = new Float64Array(productCount);
    const probabilities = new Float64Array(edgesByState.length);
    return {
      addSteps({ scores: logWeights, scratch: counts }, firstStep, stepCount) {
        for (let step = 0, offset = 0; step < stepCount; step++, offset += edgeCount) {
          for (let feature = 0, index = 0; feature < featureCount; feature++) {
            const { center, scale } = features[feature];
            if (feature > 0) values[feature] = (columns[feature - 1][firstStep + step] - center) / scale;
            for (let other = 0; other <= feature; other++)
              products[index++] = values[feature] * values[other];
          }
          for (let state = 0; state < edgesByState.length; state++) {
            const edges = edgesByState[state];
            const row = statistics[state];
            let weight = 0;
            for (let target = 0; target < edges.length; target++) weight += counts[offset + edges[target]];
            if (weight === 0) continue;
            let gradientIndex = edges.length + 1;
            let pairIndex = gradientIndex + edges.length * featureCount;
            for (let target = 0; target < edges.length; target++) {
              probabilities[target] = exp(logWeights[offset + edges[target]]);
              const expectedCount = weight * probabilities[target];
              const residual = counts[offset + edges[target]] - expectedCount;
              for (let feature = 0; feature < featureCount; feature++)
                row[gradientIndex++] += residual * values[feature];
              for (let other = 0; other < target; other++) {
                const covariance = expectedCount * probabilities[other];
                for (let index = 0; index < productCount; index++)
                  row[pairIndex++] += covariance * products[index];
              }
            }
          }
        }
      },
    };
  }

  /** It ignores `smoothing`, because a logit is never -Infinity. */
  override fitParameters(
    statistics: Float64Array,
    parameters: Float64Array,
    { isSpeculative }: MStepOptions,
  ): Float64Array {
    const { features } = this;
    const blockLength = parameters.length / features.length;
    const system = this.createNewtonSystem(statistics, blockLength - 1);
    if (!system) return parameters;
    const { step } = system;

    let [minChange, maxChange, maxEffect] = [0, 0, 0];
    system.targets.forEach((target, index) => {
      let [low, high] = [0, 0];
      features.forEach(({ min, max, scale }, feature) => {
        const change = step[index * features.length + feature];
        const bounds = isSpeculative && feature > 0 ? [-change, change] : [change * min, change * max];
        low += Math.min(...bounds);
        high += Math.max(...bounds);
        const offset = feature * blockLength;
        if (feature > 0)
          maxEffect = Math.max(
            maxEffect,
            scale * Math.abs(parameters[offset + target] - parameters[offset + system.reference]),
          );
      });
      [minChange, maxChange] = [Math.min(minChange, low), Math.max(maxChange, high)];
    });
    const range = maxChange - minChange;
    // Under separation the coefficients must grow geometrically, or EM would not converge.
    const damping = Math.min((log1p(range) + (isSpeculative ? maxEffect : 0)) / range, 1);

    const fitted = parameters.slice();
    system.targets.forEach((target, index) => {
      features.forEach(({ center, scale }, feature) => {
        const change = (damping * step[index * features.length + feature]) / scale;
        fitted[feature * blockLength + target] += change;
        fitted[target] -= change * center;
      });
    });
    return fitted.every((value) => Math.abs(value) <= MAX_INPUT_MAGNITUDE / 2) ? fitted : parameters;
  }

  override findSeparatingCovariates(statistics: Float64Array, parameters: Float64Array): string[] {
    const { features } = this;
    const blockLength = parameters.length / features.length;
    const system = this.createNewtonSystem(statistics, blockLength - 1);
    if (!system) return [];
    const { targets, reference, variances } = system;
    return this.covariateNames.filter((_, covariate) =>
      targets.some((target, index) => {
        const offset = (covariate + 1) * blockLength;
        const coefficient =
          (parameters[offset + target] - parameters[offset + reference]) * features[covariate + 1].scale;
        const error = Math.sqrt(variances[index * features.length + covariate + 1]);
        // A transition that never occurs has no effect to estimate.
        return statistics[target] > 0.5 && indicatesSeparation(coefficient, error);
      }),
    );
  }

  protected compileTransitions(rows: Float64Array[]): LogitTransitions {
    const [weights, ...coefficients] = this.features.map((_, block) => this.scatterBlock(rows, block));
    return createLogitTransitions({ ...this.edges, weights }, this.covariateNames, coefficients);
  }

  /** Each row is relative to its self-transition or, without one, to its first. */
  protected createTransition(rows: Float64Array[]): LogitTransition {
    const [logBase, ...coefficients] = this.features.map((_, block) =>
      this.successors.map((targets, source) => {
        const values = rows[source].subarray(block * (targets.length + 1));
        const row = new Array<number>(rows.length).fill(block === 0 ? -Infinity : 0);
        for (const [index, target] of targets.entries())
          row[target] = values[index] - values[Math.max(targets.indexOf(source), 0)];
        return row;
      }),
    );
    const base = logBase.map((row) => Array.from(normalizeLogWeights(Float64Array.from(row), [])));
    const needsLogs = base
      .flat()
      .some((probability) => probability > 0 && probability < MIN_BASE_PROBABILITY);
    return {
      type: 'logit',
      base: needsLogs ? logBase.map((row) => row.map((value) => (value > -Infinity ? value : null))) : base,
      coefficients: Object.fromEntries(this.covariateNames.map((name, index) => [name, coefficients[index]])),
      ...(needsLogs && { scale: 'log' }),
    };
  }

  private countSuccessors(parameters: Float64Array): number {
    return parameters.length / this.features.length - 1;
  }

  /** The index in a row of statistics of −H[`higher`, `lower`]. */
  private getPairOffset(successorCount: number, higher: number, lower: number): number {
    const pairIndex = (higher * (higher - 1)) / 2 + lower;
    return successorCount * (this.features.length + 1) + 1 + pairIndex * this.productCount;
  }

  /** Returns `undefined` if the statistics determine no step. */
  private createNewtonSystem(statistics: Float64Array, successorCount: number): NewtonSystem | undefined {
    const featureCount = this.features.length;
    const stepCount = sumValues(statistics, 0, successorCount);
    if (successorCount < 2 || !(stepCount > MIN_WEIGHT)) return undefined;
    const reference = findArgmax(statistics.subarray(0, successorCount));
    const successors = createArray(successorCount, (target) => target);
    const targets = successors.toSpliced(reference, 1);
    const order = targets.length * featureCount;
    const information = new Float64Array(order * order).map((_, index) => {
      const [row, column] = [Math.floor(index / order), index % order];
      const [target, otherTarget] = [row, column].map((axis) => targets[Math.floor(axis / featureCount)]);
      const feature = Math.max(row % featureCount, column % featureCount);
      const product = (feature * (feature + 1)) / 2 + Math.min(row % featureCount, column % featureCount);
      const getCovariance = (other: number): number =>
        other === target
          ? 0
          : statistics[
              this.getPairOffset(successorCount, Math.max(target, other), Math.min(target, other)) + product
            ];
      return target === otherTarget ? sumValues(successors.map(getCovariance)) : -getCovariance(otherTarget);
    });
    const gradient = new Float64Array(order).map(
      (_, row) =>
        statistics[
          successorCount + 1 + targets[Math.floor(row / featureCount)] * featureCount + (row % featureCount)
        ],
    );
    const solution = solveNormalEquations(information, gradient, RIDGE_PER_STEP * stepCount);
    return solution && { reference, targets, ...solution };
  }
}
