// Baum–Welch (Baum, Petrie, Soules and Weiss, 1970; Rabiner, 1989, section III-C). From the posteriors γ and the
// expected transitions ξ under the current model, a model that is at least as likely is
//
//   start ∝ γ(0)      A[i, j] ∝ Σₜ ξ(t)[i, j]      state j's distribution = the best fit to the steps, weighted by γ(t)[j]

import { findPartitionPoint, getPathConstructor, type Path, sumValues } from '../core/arrays.js';
import type { Dataset } from '../data/dataset.js';
import { ForwardBackwardContext } from '../inference/forward-backward/context.js';
import {
  allocateRows,
  ForwardBackward,
  type PosteriorVisitor,
  writeMostProbable,
} from '../inference/forward-backward/forward-backward.js';
import { type EngineOptions, type ResolvedEngineOptions, resolveEngineOptions } from '../kernels/engine.js';
import type { ExpectedCountKernel } from '../kernels/interfaces.js';
import { ScalarExpectedCountKernel } from '../kernels/scalar/expected-counts.js';
import { ScalarStatisticsKernel } from '../kernels/scalar/statistics.js';
import type { StatisticsKernel } from '../kernels/statistics.js';
import { WasmExpectedCountKernel, WasmStatisticsKernel } from '../kernels/wasm/backend.js';
import { leaseWorkspace } from '../kernels/workspace.js';
import type { Model } from '../model/compile.js';
import { explainKnownStateError, maskEmission } from './known-states.js';
import type { ComponentRows, ModelStructure } from './model-structure.js';
import { PosteriorBatch } from './posterior-batch.js';
import { SufficientStatistics } from './sufficient-statistics.js';

const MAX_PARTITION_COUNT = 64;
const MIN_PARTITION_STEP_COUNT = 1 << 14;

/** Forward–backward for one model, open in a workspace. */
interface Pass {
  forwardBackward: ForwardBackward;
  kernel: ExpectedCountKernel;
  statisticsKernel: StatisticsKernel;
}

/** Each step's most probable state, and each state's steps in ascending order. */
export interface StateAssignment {
  path: Path;
  stepsByState: Int32Array[];
}

/** The passes over one data set, for models with any number of states. */
export class EStep {
  readonly maxSequenceLength: number;
  readonly maxPartitionCount: number;
  private readonly engineOptions: ResolvedEngineOptions;
  private alphas: Float64Array = new Float64Array(0);
  private readonly scalarStatisticsKernel = new ScalarStatisticsKernel();
  private readonly batch = new PosteriorBatch();

  constructor(
    readonly data: Dataset,
    engineOptions: EngineOptions,
    /** Each step's state, or `UNKNOWN_STATE`. */
    private readonly knownPath?: Int32Array,
  ) {
    this.engineOptions = resolveEngineOptions(engineOptions);
    this.maxSequenceLength = data.maxSequenceLength;
    this.maxPartitionCount = this.partitionSequences(0).length - 1;
  }

  computeLogLikelihood(model: Model): number {
    return sumValues(this.computeLogLikelihoods(model, this.partitionSequences(0)));
  }

  /** Returns the log likelihood of each partition. `bounds` is a range of the result of `partitionSequences`. */
  computeLogLikelihoods(model: Model, bounds: number[]): number[] {
    return this.runPass(model, ({ forwardBackward, kernel }) =>
      bounds.slice(1).map((end, index) => {
        let logLikelihood = 0;
        this.data.forEachSequence(
          (sequence) => {
            logLikelihood += forwardBackward.computeLogLikelihood(sequence, kernel);
          },
          bounds[index],
          end,
        );
        return logLikelihood;
      }),
    );
  }

  computeStatistics(structure: ModelStructure, parameters: ComponentRows): SufficientStatistics {
    const total = new SufficientStatistics(structure, parameters);
    const bounds = this.partitionSequences(total.values.length);
    this.sumPartitions(structure, parameters, bounds, (values) => total.mergeValues(values));
    return total;
  }

  /**
   * Sums each partition's statistics from zero. Merged in order, their bits do not depend on which thread summed which.
   * @param bounds A range of the result of `partitionSequences`.
   * @param visitPartition Receives the statistics' `values`, which are valid only during the call.
   */
  sumPartitions(
    structure: ModelStructure,
    parameters: ComponentRows,
    bounds: number[],
    visitPartition: (values: Float64Array) => void,
  ): void {
    this.runPass(structure.compileParameters(parameters), (pass) => {
      const statistics = new SufficientStatistics(structure, parameters);
      const addSequences = this.createAccumulator(pass, structure, parameters, statistics);
      for (let index = 1; index < bounds.length; index++) {
        statistics.values.fill(0);
        addSequences(bounds[index - 1], bounds[index]);
        visitPartition(statistics.values);
      }
    });
  }

  /** Each partition's first sequence, and then the sequence count. A partition is long enough that merging it costs little. */
  partitionSequences(statisticCount: number): number[] {
    const { sequenceOffsets: offsets, sequenceCount, stepCount } = this.data;
    const minStepCount = Math.max(stepCount / MAX_PARTITION_COUNT, MIN_PARTITION_STEP_COUNT, statisticCount);
    const bounds = [0];
    for (let end = 0; end < sequenceCount; bounds.push(end)) {
      const minEndStep = offsets[end] + minStepCount;
      end = findPartitionPoint(sequenceCount, (index) => offsets[index] < minEndStep);
    }
    return bounds;
  }

  assignStates(model: Model): StateAssignment {
    const stateCount = model.states.count;
    const path = new (getPathConstructor(stateCount))(this.data.stepCount);
    const writeStates = writeMostProbable(path, stateCount);
    this.runPass(model, ({ forwardBackward, kernel }) =>
      this.data.forEachSequence((sequence) =>
        forwardBackward.visitPosteriors(
          kernel,
          sequence,
          this.reserveAlphas(kernel, model.trellisStateCount),
          (position, stepCount, posteriors) =>
            writeStates(sequence.firstStep + position, stepCount, posteriors),
        ),
      ),
    );
    const stepCounts = new Int32Array(stateCount);
    for (const state of path) stepCounts[state]++;
    const stepsByState = Array.from(stepCounts, (stepCount) => new Int32Array(stepCount));
    for (let step = path.length - 1; step >= 0; step--)
      stepsByState[path[step]][--stepCounts[path[step]]] = step;
    return { path, stepsByState };
  }

  /** Returns a function that adds the sequences from `first` up to `end` to `statistics`. */
  private createAccumulator(
    { forwardBackward, kernel, statisticsKernel }: Pass,
    { estimators }: ModelStructure,
    parameters: ComponentRows,
    statistics: SufficientStatistics,
  ): (first: number, end: number) => void {
    const { data, batch } = this;
    const { rows } = statistics;
    const {
      model,
      scaled: { transitions, layout },
    } = forwardBackward.context;
    const { stateMap, trellisStateCount } = model;
    const stateCount = model.states.count;
    const alphas = this.reserveAlphas(kernel, trellisStateCount);
    const edgeCounts = new Float64Array(transitions.weights.length);
    const accumulateEmissions = estimators.emission.createAccumulator(parameters.emission, rows.emission);
    batch.resetBatch(stateCount, (steps) => accumulateEmissions(steps, statisticsKernel));
    const stepAccumulator = estimators.transition.createStepAccumulator(
      parameters.transition,
      rows.transition,
    );
    kernel.isCounting = true;

    let firstStep = 0;
    let sequenceLength = 0;
    const addWindow: PosteriorVisitor = (position, stepCount, posteriors) => {
      if (position === 0) estimators.start.addFirstStep(rows.start, posteriors);
      for (let state = 0; position + stepCount === sequenceLength && state < stateCount; state++)
        estimators.transition.addLastStep(
          rows.transition,
          state,
          posteriors[(stepCount - 1) * stateCount + state],
        );
      if (kernel.transitionWindow) {
        const transitionCount = Math.min(stepCount, sequenceLength - position - 1);
        const { scratch } = kernel.transitionWindow;
        for (let step = 0, index = 0; step < transitionCount; step++)
          for (let edge = 0; edge < edgeCounts.length; edge++) edgeCounts[edge] += scratch[index++];
        stepAccumulator?.addSteps(kernel.transitionWindow, firstStep + position + 1, transitionCount);
      }
      if (stateMap && position === 0)
        estimators.duration.addBoundaryRuns(rows.duration, stateMap, 'start', kernel.posteriors, 0);
      if (stateMap && position + stepCount === sequenceLength)
        estimators.duration.addBoundaryRuns(
          rows.duration,
          stateMap,
          'end',
          kernel.posteriors,
          (stepCount - 1) * trellisStateCount,
        );
      // For a table of symbols, the kernel keeps the histograms.
      if (layout.table) kernel.countSymbols(stepCount);
      else batch.addSteps(firstStep + position, stepCount, posteriors);
    };

    return (first, end) => {
      kernel.clearTotals();
      edgeCounts.fill(0);
      data.forEachSequence(
        (sequence) => {
          firstStep = sequence.firstStep;
          sequenceLength = sequence.end;
          statistics.addLogLikelihood(
            forwardBackward.visitPosteriors(kernel, sequence, alphas, addWindow, edgeCounts),
          );
        },
        first,
        end,
      );
      batch.flushBatch();
      stepAccumulator?.flushSteps?.();
      const edgeTotals = kernel.getEdgeTotals();
      for (let edge = 0; edge < edgeCounts.length; edge++)
        edgeCounts[edge] += edgeTotals[edge] * transitions.weights[edge];
      estimators.transition.addEdgeCounts(
        rows.transition,
        estimators.duration.addEdgeCounts(rows.duration, model, edgeCounts),
      );
      if (!layout.table) return;
      const symbolTotals = kernel.getSymbolTotals();
      for (let state = 0; state < trellisStateCount; state++) {
        const histogram = rows.emission[stateMap?.owners[state] ?? state];
        for (let symbol = 0; symbol < histogram.length; symbol++)
          histogram[symbol] += symbolTotals[symbol * trellisStateCount + state];
      }
    };
  }

  /** Allocates nothing if the kernel retains every row itself. */
  private reserveAlphas({ retainedStepCount = 0 }: Pass['kernel'], stateCount: number): Float64Array {
    if (
      this.maxSequenceLength > retainedStepCount &&
      this.alphas.length < this.maxSequenceLength * stateCount
    )
      this.alphas = allocateRows(this.maxSequenceLength, stateCount);
    return this.alphas;
  }

  /** The lease lasts for one pass over the data, so a model that `onProgress` calls needs no second workspace. */
  private runPass<Result>(model: Model, callback: (pass: Pass) => Result): Result {
    const { data, knownPath } = this;
    if (!knownPath) return this.openPass(model, callback);
    try {
      return this.openPass(maskEmission(model, knownPath), callback);
    } catch (error) {
      throw explainKnownStateError(error, data, knownPath, model.states);
    }
  }

  private openPass<Result>(model: Model, callback: (pass: Pass) => Result): Result {
    const { engineOptions, scalarStatisticsKernel } = this;
    return leaseWorkspace((workspace) => {
      const context = new ForwardBackwardContext<ExpectedCountKernel>(model, engineOptions, workspace, {
        Scalar: ScalarExpectedCountKernel,
        Wasm: WasmExpectedCountKernel,
      });
      const kernel = context.prepareKernel(this.data.stepCount);
      const statisticsKernel =
        kernel instanceof ScalarExpectedCountKernel
          ? scalarStatisticsKernel
          : new WasmStatisticsKernel(workspace, engineOptions.wasmModule);
      return callback({ forwardBackward: new ForwardBackward(context), kernel, statisticsKernel });
    });
  }
}
