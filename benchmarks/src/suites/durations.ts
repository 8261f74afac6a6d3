import { createHmm, type HmmSpec, sample, train } from 'viterbi-hmm';
import { formatNumber, formatTimePerStep } from '../report/format.js';
import { measureTime, SCALE } from '../timing/time.js';
import type { Suite } from './suite.js';

/** Each row after the first multiplies one size: the steps, the states or `max`. */
const SIZES = [
  { stepCount: 4000, stateCount: 2, max: 50 },
  { stepCount: 64_000, stateCount: 2, max: 50 },
  { stepCount: 4000, stateCount: 8, max: 50 },
  { stepCount: 4000, stateCount: 32, max: 50 },
  { stepCount: 4000, stateCount: 2, max: 200 },
  { stepCount: 4000, stateCount: 2, max: 800 },
];

/** Gaussian states two standard deviations apart, with dense transitions and negative binomial durations. */
function createDurationModel(stateCount: number, max: number): HmmSpec {
  const mapStates = <Value>(getValue: (state: number) => Value): Value[] =>
    Array.from({ length: stateCount }, (_, state) => getValue(state));
  return {
    start: mapStates(() => 1 / stateCount),
    transition: mapStates((source) => mapStates((target) => Number(source !== target) / (stateCount - 1))),
    emission: { type: 'gaussian', means: mapStates((state) => 2 * state), variances: mapStates(() => 1) },
    duration: { type: 'negative-binomial', means: mapStates(() => max / 5), sizes: mapStates(() => 5), max },
  };
}

export const runDurationsSuite: Suite = (context) => {
  context.startTable('Nanoseconds for each unit of steps × states × `max`.', [
    'steps × states × `max`',
    '`decode`',
    '`logLikelihood`',
    '`posteriors`',
    'filter',
    '`train`, one iteration',
  ]);
  for (const { stepCount, stateCount, max } of SIZES) {
    const name = `${formatNumber(stepCount)} × ${stateCount} × ${max}`;
    if (!context.isSelected(name)) continue;
    const model = createDurationModel(stateCount, max);
    const hmm = createHmm(model);
    const values = Float64Array.from(sample(model, Math.ceil(stepCount * SCALE)).observations as number[]);
    const calls = [
      () => hmm.decode(values),
      () => hmm.logLikelihood(values),
      () => hmm.posteriors(values),
      () => hmm.filter().push(values),
      // This includes the likelihood of the updated model.
      () => train([values], { model, maxIterations: 1, smoothing: 0 }),
    ];
    context.addRow(
      name,
      ...calls.map((call) => formatTimePerStep(measureTime(call), values.length * stateCount * max)),
    );
  }
};
