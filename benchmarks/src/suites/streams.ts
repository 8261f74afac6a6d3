import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createHmm, type HmmSpec } from 'viterbi-hmm';
import type { Probe } from '../memory-probe.js';
import { formatNumber, formatRatio, formatTimePerStep } from '../report/format.js';
import { createNodeCommand } from '../timing/node-command.js';
import { measureInterleaved, measureTime, SCALE } from '../timing/time.js';
import type { Input } from '../workloads/catalog.js';
import {
  createBeatModel,
  createDenseModel,
  createDisconnectedModel,
  createLeftToRightModel,
  createRandom,
  drawLogScores,
  drawUniformSymbols,
  type Random,
} from '../workloads/models.js';
import type { Suite } from './suite.js';

const CHUNK_STEP_COUNT = 4096;
const MAX_LAG = 200;

/** Each returns a model and the step count of its input. */
const STREAM_MODELS: Record<string, (random: Random) => [HmmSpec, number]> = {
  '4 states, uniform': (random) => [createDenseModel(4, 'uniform', random), 2e6],
  '4 states, sticky': (random) => [createDenseModel(4, 'sticky', random), 2e6],
  '4 states, left to right': (random) => [createLeftToRightModel(4, random), 2e6],
  '4 states, disconnected': (random) => [createDisconnectedModel(4, random), 2e6],
  '16 states, left to right': (random) => [createLeftToRightModel(16, random), 5e5],
  '16 states, disconnected': (random) => [createDisconnectedModel(16, random), 5e5],
  '64 states, sticky': (random) => [createDenseModel(64, 'sticky', random), 5e4],
  'a chain of 3,001 states': (random) => [createLeftToRightModel(3001, random), 12_288],
  'sparse 5617 (madmom)': () => [createBeatModel(), 12_288],
};

function pushInChunks(consumer: { push(chunk: Input): unknown }, input: Input, width: number): void {
  for (let offset = 0; offset < input.length; offset += CHUNK_STEP_COUNT * width)
    consumer.push(input.subarray(offset, offset + CHUNK_STEP_COUNT * width));
}

/** Returns millions of pushes per second. */
function measureSinglePushes(createConsumer: () => { push(chunk: number[]): unknown }, input: Input): string {
  const stepCount = input.subarray(0, 100_000);
  const { seconds } = measureTime(() => {
    const consumer = createConsumer();
    for (const symbol of stepCount) consumer.push([symbol]);
  });
  return formatNumber(stepCount.length / seconds / 1e6);
}

export const runStreamsSuite: Suite = (context) => {
  context.startTable(
    `Nanoseconds a step, and the share of that speed which a stream keeps, in chunks of ${CHUNK_STEP_COUNT} steps.`,
    ['model', '`decode`', 'stream', `with \`maxLag: ${MAX_LAG}\``, 'single pushes, millions a second'],
  );
  for (const [name, build] of Object.entries(STREAM_MODELS)) {
    if (!context.isSelected(name)) continue;
    const random = createRandom(4);
    const [spec, length] = build(random);
    const hmm = createHmm(spec);
    const stepCount = Math.ceil(length * SCALE);
    const input = hmm.symbols
      ? drawUniformSymbols(stepCount, random)
      : drawLogScores(stepCount * hmm.dimensions, random);
    const prepareStream = (maxLag?: number) => (): unknown => {
      const stream = hmm.stream({ maxLag });
      pushInChunks(stream, input, hmm.dimensions);
      return stream.end();
    };
    const [offline, exact] = measureInterleaved(() => hmm.decode(input), prepareStream());
    const ratios = [exact, measureTime(prepareStream(MAX_LAG))].map(({ seconds }) =>
      formatRatio(offline.seconds / seconds),
    );
    context.addRow(
      name,
      formatTimePerStep(offline, stepCount),
      ...ratios,
      hmm.states.length <= 64 ? measureSinglePushes(() => hmm.stream(), input) : '–',
    );
  }

  context.startTable('The same for a filter.', [
    'model',
    '`logLikelihood`',
    'filter',
    'with `reuseRows`',
    'single pushes, millions a second',
  ]);
  for (const stateCount of [2, 4, 16, 64]) {
    if (!context.isSelected(`filter ${stateCount}`)) continue;
    const random = createRandom(stateCount);
    const hmm = createHmm(createDenseModel(stateCount, 'sticky', random));
    const input = drawUniformSymbols(Math.ceil((2e6 / stateCount) * SCALE), random);
    const [offline, filtered] = measureInterleaved(
      () => hmm.logLikelihood(input),
      () => pushInChunks(hmm.filter(), input, 1),
    );
    context.addRow(
      `${stateCount} states, sticky`,
      formatTimePerStep(offline, input.length),
      ...[filtered, measureTime(() => pushInChunks(hmm.filter({ reuseRows: true }), input, 1))].map(
        ({ seconds }) => formatRatio(offline.seconds / seconds),
      ),
      measureSinglePushes(() => hmm.filter(), input),
    );
  }
};

const PROBES: [string, Probe][] = [
  ['stream, 4 states', { call: 'stream', shape: 'uniform', stateCount: 4, stepCount: 1e9 }],
  ['filter, 4 states', { call: 'filter', shape: 'uniform', stateCount: 4, stepCount: 1e9 }],
  ['`decode`, 8 states', { call: 'decode', shape: 'uniform', stateCount: 8, stepCount: 1e7 }],
  ['`decode`, 8 states', { call: 'decode', shape: 'uniform', stateCount: 8, stepCount: 1e8 }],
  [
    '`decode`, 1,024 states, left to right',
    { call: 'decode', shape: 'leftToRight', stateCount: 1024, stepCount: 2.2e5 },
  ],
  [
    '`decode`, 1,024 states, left to right',
    { call: 'decode', shape: 'leftToRight', stateCount: 1024, stepCount: 2.2e6 },
  ],
  [
    '`forcedAlign`, an hour: 50,000 tokens',
    { call: 'align', shape: 'uniform', stateCount: 2, stepCount: 180_000 },
  ],
];

export const runMemorySuite: Suite = (context) => {
  context.startTable(
    'Each in a new process. Working memory is the growth of the peak during the call, less the path.',
    ['call', 'steps', 'seconds', 'working MB', 'whole process MB'],
  );
  for (const [name, probe] of PROBES) {
    const stepCount = Math.ceil(probe.stepCount * SCALE);
    const script = fileURLToPath(new URL('./memory-probe.js', import.meta.url));
    const { seconds, working, peak } = JSON.parse(
      execFileSync(...createNodeCommand(script, JSON.stringify({ ...probe, stepCount })), {
        encoding: 'utf8',
      }),
    );
    context.addRow(
      name,
      formatNumber(stepCount),
      formatNumber(seconds),
      formatNumber(working / 1e6),
      formatNumber(peak / 1e6),
    );
  }
};
