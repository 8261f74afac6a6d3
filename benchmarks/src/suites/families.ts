import { createHmm, type HmmSpec, sample, train } from 'viterbi-hmm';
import { compareWithScript } from '../peers/script.js';
import { formatRatio, formatTimePerStep } from '../report/format.js';
import { measureInterleaved, SCALE } from '../timing/time.js';
import { createArray, createDenseModel, createRandom, normalizeRow } from '../workloads/models.js';
import type { Suite, SuiteContext } from './suite.js';

const STATE_COUNT = 4;
const COLUMN_COUNTS = [1, 2, 4];

export const runFamiliesSuite: Suite = (context) => {
  compareWithGaussian(context);
  compareWithDepmix(
    context,
    'Rows of a number and a label at 2 states',
    createDenseModel(2, 'sticky', createRandom(2)),
  );
};

function createEmissions(columnCount: number): { gaussian: object } & Record<string, object | false> {
  const createField = (first: number, increment = 0): number[][] =>
    createArray(STATE_COUNT, (state) => createArray(columnCount, () => first + increment * state));
  const createProbabilities = (length: number): number[][] =>
    createArray(STATE_COUNT, (state) => normalizeRow(createArray(length, (index) => 1 + state * index)));
  return {
    gaussian: { means: createField(0, 1), variances: createField(1) },
    gamma: { means: createField(1, 1), variances: createField(1) },
    'log-normal': { logMeans: createField(0, 1), logVariances: createField(1) },
    'von-mises': { means: createField(0, 1), concentrations: createField(3) },
    'student-t': { locations: createField(0, 1), scales: createField(1), degreesOfFreedom: createField(4) },
    beta: { alphas: createField(1, 1), betas: createField(5, -1) },
    multinomial: columnCount > 1 && { probabilities: createProbabilities(columnCount) },
    categorical: columnCount === 1 && { symbols: [0, 1, 2], probabilities: createProbabilities(3) },
  };
}

function compareWithGaussian(context: SuiteContext): void {
  context.startTable(`\`decode\` at ${STATE_COUNT} states, in nanoseconds a step.`, [
    'family',
    'columns',
    'ours',
    'Gaussian',
    'time taken',
  ]);
  const stepCount = 100_000 * SCALE;
  const chain = createDenseModel(STATE_COUNT, 'sticky', createRandom(STATE_COUNT));
  for (const columnCount of COLUMN_COUNTS) {
    const { gaussian, ...emissions } = createEmissions(columnCount);
    const prepareDecode = (type: string, fields: object): (() => unknown) => {
      const spec = { ...chain, emission: { type, ...fields } as HmmSpec['emission'] };
      const values = Float64Array.from(
        sample(spec, stepCount, { total: 20 }).observations.flat() as number[],
      );
      const hmm = createHmm(spec);
      return () => hmm.decode(values);
    };
    for (const [type, fields] of Object.entries(emissions)) {
      if (!fields || !context.isSelected(`${type} ${columnCount}`)) continue;
      const timings = measureInterleaved(prepareDecode(type, fields), prepareDecode('gaussian', gaussian));
      context.addRow(
        type,
        String(columnCount),
        ...timings.map((timing) => formatTimePerStep(timing, stepCount)),
        formatRatio(timings[0].seconds / timings[1].seconds),
      );
    }
  }
}

/** @param chain Has two states. If its transition is a logit, `covariate` has a value for each of 50,000 × `SCALE` steps. */
export function compareWithDepmix(
  context: SuiteContext,
  caption: string,
  chain: Pick<HmmSpec, 'start' | 'transition'>,
  covariate?: Float64Array,
): void {
  if (!context.isSelected('depmixS4')) return;
  context.startTable(`${caption}, in nanoseconds a step.`, ['call', 'ours', 'depmixS4', 'against it']);
  const stepCount = 50_000 * SCALE;
  const probabilities = [
    [0.5, 0.5],
    [0.9, 0.1],
  ];
  const spec: HmmSpec = {
    ...chain,
    emission: {
      type: 'independent',
      factors: [
        { type: 'gaussian', means: [5.5, 6.4], variances: [0.1, 0.2] },
        { type: 'categorical', symbols: ['correct', 'wrong'], probabilities },
      ],
    },
  };
  const covariates = covariate && { covariate };
  const rows = sample(spec, stepCount, { covariates }).observations as [number, string][];
  const sequence = { observations: rows, covariates };
  const hmm = createHmm(spec);
  const runEmIterations = (maxIterations: number): number[] =>
    train([sequence], { model: spec, maxIterations, tolerance: 0, smoothing: 0 }).history;
  const calls = {
    decode: {
      score: hmm.decode(sequence).path.filter((state) => state === 0).length,
      runs: [() => hmm.decode(sequence)],
    },
    posteriors: {
      score: sumFirstState(hmm.posteriors(sequence)),
      runs: [() => hmm.posteriors(sequence)],
    },
    train: {
      score: runEmIterations(4)[4],
      runs: [() => runEmIterations(4), () => runEmIterations(1)],
      // For a logit, the peer's M step iterates to convergence, and ours is one Newton step.
      tolerance: covariate && 1e-5,
    },
  };
  const request = {
    spec,
    values: rows.map(([value]) => value),
    labels: rows.map(([, label]) => label),
    covariate: covariate && [...covariate],
  };
  compareWithScript(context, 'depmixS4', request, calls, stepCount);
}

/** The expected number of steps in the first of two states. */
export function sumFirstState(posteriors: Float64Array): number {
  return posteriors.reduce((sum, value, index) => (index % 2 ? sum : sum + value), 0);
}
