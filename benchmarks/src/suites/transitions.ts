import { createHmm, type HmmSpec, type PerStepInputs, sample } from 'viterbi-hmm';
import { compareWithScript } from '../peers/script.js';
import { formatTimePerStep } from '../report/format.js';
import { measureTime, SCALE } from '../timing/time.js';
import { createArray, createRandom } from '../workloads/models.js';
import { compareWithDepmix, sumFirstState } from './families.js';
import type { Suite, SuiteContext } from './suite.js';

const STEP_COUNT = 50_000 * SCALE;
/** statsmodels starts from the stationary distribution of the first step's matrix, whose covariate is 0. */
const LOGIT_CHAIN = {
  start: [2 / 3, 1 / 3],
  transition: {
    type: 'logit',
    base: [
      [0.9, 0.1],
      [0.2, 0.8],
    ],
    coefficients: {
      covariate: [
        [0, 1],
        [-0.5, 0],
      ],
    },
  },
} as const;

export const runTransitionsSuite: Suite = (context) => {
  const random = createRandom(2);
  const covariate = new Float64Array(STEP_COUNT).map((_, step) => step && 4 * random() - 2);
  compareWithStatsmodels(context, covariate);
  compareWithDepmix(
    context,
    'The same transitions, with rows of a number and a label',
    LOGIT_CHAIN,
    covariate,
  );
  measureTypes(context, covariate);
};

function compareWithStatsmodels(context: SuiteContext, covariate: Float64Array): void {
  if (!context.isSelected('statsmodels')) return;
  context.startTable('A covariate on the transitions of 2 Gaussian states, in nanoseconds a step.', [
    'call',
    'ours',
    'statsmodels',
    'against it',
  ]);
  const spec: HmmSpec = { ...LOGIT_CHAIN, emission: { type: 'gaussian', means: [0, 2], variances: [1, 2] } };
  const covariates = { covariate };
  const values = sample(spec, STEP_COUNT, { covariates }).observations as number[];
  const sequence = { observations: Float64Array.from(values), covariates };
  const hmm = createHmm(spec);
  const calls = {
    logLikelihood: { score: hmm.logLikelihood(sequence), runs: [() => hmm.logLikelihood(sequence)] },
    posteriors: { score: sumFirstState(hmm.posteriors(sequence)), runs: [() => hmm.posteriors(sequence)] },
  };
  compareWithScript(context, 'statsmodels', { spec, values, covariate: [...covariate] }, calls, STEP_COUNT);
}

function measureTypes(context: SuiteContext, covariate: Float64Array): void {
  context.startTable('Each type of transition, with Gaussian states, in nanoseconds a step.', [
    'type',
    'states',
    '`decode`',
    '`posteriors`',
    'filter',
  ]);
  for (const stateCount of [2, 8]) {
    const random = createRandom(stateCount);
    const createTable = (diagonal: number, scale: number): number[][] =>
      createArray(stateCount, (source) =>
        createArray(stateCount, (target) => (source === target ? diagonal : scale * random())),
      );
    const cases: [Extract<HmmSpec['transition'], { type: string }>, PerStepInputs][] = [
      [
        { type: 'logit', base: createTable(stateCount, 0.3), coefficients: { covariate: createTable(0, 1) } },
        { covariates: { covariate } },
      ],
      [
        { type: 'rates', rates: createTable(0, 0.3 / stateCount) },
        { times: covariate.map((_, step) => step + random()) },
      ],
      [
        { type: 'scores', scale: 'log' },
        { transitions: new Float32Array(STEP_COUNT * stateCount ** 2).map(random) },
      ],
    ];
    for (const [transition, inputs] of cases) {
      if (!context.isSelected(`${transition.type} ${stateCount}`)) continue;
      const spec: HmmSpec = {
        start: createArray(stateCount, () => 1 / stateCount),
        transition,
        emission: {
          type: 'gaussian',
          means: createArray(stateCount, (state) => state),
          variances: createArray(stateCount, () => 1),
        },
      };
      const sequence = {
        ...inputs,
        observations: Float64Array.from(sample(spec, STEP_COUNT, inputs).observations as number[]),
      };
      const hmm = createHmm(spec);
      const runs = [
        () => hmm.decode(sequence),
        () => hmm.posteriors(sequence),
        () => hmm.filter().push(sequence),
      ];
      context.addRow(
        transition.type,
        String(stateCount),
        ...runs.map((run) => formatTimePerStep(measureTime(run), STEP_COUNT)),
      );
    }
  }
}
