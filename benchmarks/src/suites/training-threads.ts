import { deepStrictEqual } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type TrainResult, train } from 'viterbi-hmm';
import { trainModelAsync } from 'viterbi-hmm/parallel';
import { formatNumber, formatRatio } from '../report/format.js';
import type { SchedulePrediction } from '../schedule-probe.js';
import { SMOKE } from '../timing/time.js';
import { TRAINING_JOBS } from '../workloads/training-jobs.js';
import type { Suite } from './suite.js';

const ROUND_COUNT = SMOKE ? 1 : 3;
const PROBE_PATH = fileURLToPath(new URL('./schedule-probe.js', import.meta.url));

export const runTrainingThreadsSuite: Suite = async (context) => {
  context.startTable(`Seconds, the fastest of ${ROUND_COUNT} alternating runs.`, [
    'job',
    '`train`',
    'two threads',
    'speed-up',
    'serial share',
    'bound on 16 cores',
  ]);
  for (const [name, createJob] of Object.entries(TRAINING_JOBS)) {
    if (!context.isSelected(name)) continue;
    const { sequences, options } = createJob();
    const sides = [
      () => train(sequences, options),
      () => trainModelAsync(sequences, { ...options, threads: 2 }),
    ];
    const minSeconds = [Infinity, Infinity];
    for (let round = 0; round < ROUND_COUNT; round++) {
      const results: TrainResult[] = [];
      for (const [side, trainModel] of sides.entries()) {
        const startTime = performance.now();
        results.push(await trainModel());
        minSeconds[side] = Math.min(minSeconds[side], (performance.now() - startTime) / 1000);
      }
      deepStrictEqual(results[1], results[0]);
    }
    const { serialShare, speedUp }: SchedulePrediction = JSON.parse(
      execFileSync(process.execPath, [PROBE_PATH, name, '16', ...(SMOKE ? ['--smoke'] : [])], {
        encoding: 'utf8',
      }),
    );
    context.addRow(
      name,
      ...minSeconds.map(formatNumber),
      formatRatio(minSeconds[0] / minSeconds[1]),
      `${(100 * serialShare).toFixed(1)}%`,
      formatRatio(speedUp),
    );
  }
};
