// The training tasks that a thread can run. They take and return cloneable data, and keep no state.

import type { PlainSpec } from '../core/spec.js';
import { compileModel } from '../model/compile.js';
import { CandidateGenerator } from './candidates.js';
import type { TrainingContext } from './context.js';
import { EmRun, type RunLimit, type RunState } from './em-run.js';
import type { ComponentRows } from './model-structure.js';

export type TrainingTasks = ReturnType<typeof createTrainingTasks>;

export interface ModelParameters {
  stateCount: number;
  parameters: ComponentRows;
}

export function createTrainingTasks(context: TrainingContext) {
  const { eStep } = context;
  const generator = new CandidateGenerator(context);
  return {
    initializeParameters: ({ stateCount, restart }: { stateCount: number; restart: number }) =>
      generator.initializeParameters(context.getStructure(stateCount), restart),

    splitStates: ({ state, round }: { state: RunState; round: number }) =>
      generator.splitStates(new EmRun(context, state), round),

    mergeBestPair: ({ state, splitState }: { state: RunState; splitState: number }) =>
      generator.mergeBestPair(new EmRun(context, state), splitState),

    relocateEmissions: ({ state, round }: { state: RunState; round: number }) =>
      generator.relocateEmissions(new EmRun(context, state), round),

    /** Runs at least one iteration. */
    runIterations({ state, limit, timeSliceMs }: { state: RunState; limit: RunLimit; timeSliceMs: number }) {
      const run = new EmRun(context, state);
      const endTime = performance.now() + timeSliceMs;
      do run.runIteration();
      while (performance.now() < endTime && !run.hasReachedLimit(limit));
      return run.state;
    },

    /** Returns the `values` of each partition's statistics. */
    computeStatistics({ model, bounds }: { model: ModelParameters; bounds: number[] }) {
      const partitionValues: Float64Array[] = [];
      eStep.sumPartitions(context.findStructure(model), model.parameters, bounds, (values) =>
        partitionValues.push(values.slice()),
      );
      return partitionValues;
    },

    computeLogLikelihoods: ({ model, bounds }: { model: ModelParameters | PlainSpec; bounds: number[] }) =>
      eStep.computeLogLikelihoods(
        'stateCount' in model
          ? context.findStructure(model).compileParameters(model.parameters)
          : compileModel(model),
        bounds,
      ),
  };
}
