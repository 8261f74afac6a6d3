// The cost of each input type, and of calls that are dominated by fixed overhead.

import { execFileSync } from 'node:child_process';
import { createHmm, type Observations, viterbi } from 'viterbi-hmm';
import { formatNumber, formatRatio, formatTimePerStep } from '../report/format.js';
import { measureInterleaved, measureTime, SCALE } from '../timing/time.js';
import {
  createArray,
  createDenseModel,
  createRandom,
  drawLogScores,
  drawSymbols,
} from '../workloads/models.js';
import { REPOSITORY } from '../workloads/real-data.js';
import type { Suite } from './suite.js';

export const runInputsSuite: Suite = (context) => {
  const stepCount = Math.ceil(1e6 * SCALE);
  const random = createRandom(4);
  const spec = createDenseModel(4, 'sticky', random);
  const bytes = drawSymbols(spec, stepCount, random);
  const letters = createArray(16, (index) => String.fromCharCode(97 + index));
  const words = letters.map((letter) => `word-${letter}`);
  const scores = drawLogScores(4 * stepCount, random);
  const scoresSpec = { ...spec, emission: { type: 'scores', scale: 'log' } } as const;
  const inputTypes: [string, typeof spec | typeof scoresSpec, Observations][] = [
    ['Uint8Array', spec, bytes],
    ['Int32Array', spec, Int32Array.from(bytes)],
    ['array of numbers', spec, Array.from(bytes)],
    ['string', { ...spec, symbols: letters }, Array.from(bytes, (symbol) => letters[symbol]).join('')],
    ['array of words', { ...spec, symbols: words }, Array.from(bytes, (symbol) => words[symbol])],
    ['scores, Float64Array', scoresSpec, scores],
    ['scores, Float32Array', scoresSpec, Float32Array.from(scores)],
    [
      'scores, rows',
      scoresSpec,
      createArray(stepCount, (step) => Array.from(scores.subarray(4 * step, 4 * step + 4))),
    ],
  ];
  context.startTable('Nanoseconds a step at 4 states.', ['input or output', 'time']);
  for (const [name, model, observations] of inputTypes) {
    const hmm = createHmm(model);
    if (context.isSelected(name))
      context.addRow(
        name,
        formatTimePerStep(
          measureTime(() => hmm.decode(observations as never)),
          stepCount,
        ),
      );
  }
  const decoding = createHmm(spec).decode(bytes);
  context.addRow(
    '`labels()` alone',
    formatTimePerStep(
      measureTime(() => decoding.labels()),
      stepCount,
    ),
  );
  context.addRow(
    '`segments()` alone',
    formatTimePerStep(
      measureTime(() => decoding.segments()),
      stepCount,
    ),
  );
};

export const runCallsSuite: Suite = (context) => {
  const random = createRandom(2);
  const { start, transition, emission } = createDenseModel(2, 'uniform', random);
  const prepareAlternatingModels = (stateCount: number, stepCount: number) => {
    const specs = createArray(2, () => createDenseModel(stateCount, 'uniform', random));
    const input = drawSymbols(specs[0], stepCount, random);
    return (engine: 'auto' | 'pure') => {
      const models = specs.map((spec) => createHmm(spec, { engine }));
      return () => models.map((hmm) => hmm.decode(input));
    };
  };
  const rows = {
    '`viterbi()`, 3 steps': (engine: 'auto' | 'pure') => () =>
      viterbi([0, 1, 2], ['a', 'b'], start, transition, emission, { engine }),
    'two models in turn, 2 states, 3 steps': prepareAlternatingModels(2, 3),
    'two models in turn, 4 states, 20 steps': prepareAlternatingModels(4, 20),
    'two models in turn, 256 states, 3 steps': prepareAlternatingModels(256, 3),
  };
  context.startTable('Nanoseconds a call.', ['call', 'default engine', 'pure', 'against pure']);
  for (const [name, prepare] of Object.entries(rows)) {
    const [auto, pure] = measureInterleaved(prepare('auto'), prepare('pure'));
    context.addRow(
      name,
      formatTimePerStep(auto, 1),
      formatTimePerStep(pure, 1),
      formatRatio(pure.seconds / auto.seconds),
    );
  }

  context.startTable('Milliseconds in a new process: the median of five.', [
    'engine',
    'import',
    'createHmm',
    'first decode of 100,000 steps',
  ]);
  for (const engine of ['wasm', 'pure']) {
    const script = `
      const marks = [performance.now()];
      const { createHmm } = await import('viterbi-hmm');
      marks.push(performance.now());
      const hmm = createHmm(${JSON.stringify({ start, transition, emission })}, { engine: '${engine}' });
      marks.push(performance.now());
      hmm.decode(new Uint8Array(100000));
      marks.push(performance.now());
      console.log(JSON.stringify(marks.slice(1).map((mark, index) => mark - marks[index])));`;
    const runs: number[][] = createArray(5, () =>
      JSON.parse(
        execFileSync(process.execPath, ['--input-type=module', '-e', script], {
          cwd: `${REPOSITORY}benchmarks`,
          encoding: 'utf8',
        }),
      ),
    );
    context.addRow(
      engine,
      ...createArray(3, (phase) => formatNumber(runs.map((run) => run[phase]).sort((a, b) => a - b)[2])),
    );
  }
};
