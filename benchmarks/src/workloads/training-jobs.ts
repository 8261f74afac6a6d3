// Training jobs that are long enough for threads.

import { type HmmSpec, sample, type TrainOptions } from 'viterbi-hmm';
import { SCALE } from '../timing/time.js';
import { createArray } from './models.js';

export interface TrainingJob {
  sequences: Float64Array[];
  options: TrainOptions;
}

/** Gaussian states of unit variance, whose means are multiples of `spacing`. */
function createLevelModel(stateCount: number, spacing: number, selfLoopProbability: number): HmmSpec {
  const switchProbability = (1 - selfLoopProbability) / (stateCount - 1);
  return {
    start: createArray(stateCount, () => 1 / stateCount),
    transition: createArray(stateCount, (from) =>
      createArray(stateCount, (to) => (from === to ? selfLoopProbability : switchProbability)),
    ),
    emission: {
      type: 'gaussian',
      means: createArray(stateCount, (state) => state * spacing),
      variances: createArray(stateCount, () => 1),
    },
  };
}

function sampleSequences(spec: HmmSpec, sequenceCount: number, stepCount: number): Float64Array[] {
  return createArray(sequenceCount, (index) =>
    Float64Array.from(
      sample(spec, Math.ceil(stepCount * SCALE), { seed: index + 1 }).observations as number[],
    ),
  );
}

export const TRAINING_JOBS: Record<string, () => TrainingJob> = {
  'from scratch, 6 states, one sequence of 500,000': () => ({
    sequences: sampleSequences(createLevelModel(6, 2, 0.95), 1, 500_000),
    options: { states: 6 },
  }),
  '100 iterations from a model, 6 states, 1,000 sequences of 1,000': () => ({
    sequences: sampleSequences(createLevelModel(6, 1, 0.9), 1000, 1000),
    options: { model: createLevelModel(6, 1.4, 0.7), dimensions: 1, maxIterations: 100 },
  }),
  '1 to 6 states, three levels, one sequence of 200,000': () => ({
    sequences: sampleSequences(createLevelModel(3, 5, 0.98), 1, 200_000),
    options: { states: { min: 1, max: 6 } },
  }),
};
