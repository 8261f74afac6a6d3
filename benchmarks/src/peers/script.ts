import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatRatio, formatTimePerStep } from '../report/format.js';
import type { SuiteContext } from '../suites/suite.js';
import { measureTime, SMOKE } from '../timing/time.js';
import { REPOSITORY } from '../workloads/real-data.js';
import { checkAgreement, getTimingPerCall } from './peers.js';

/** The peers that are one script, which reads a JSON file and prints each call's score and time. */
const SCRIPTS = {
  depmixS4: { variable: 'VITERBI_RSCRIPT', file: 'depmix.R' },
  statsmodels: { variable: 'VITERBI_STATSMODELS_PYTHON', file: 'markov_regression.py' },
};

/** By the name of a method: its score, the runs that `getTimingPerCall` takes, and the scores' relative tolerance. */
type Calls = Record<string, { score: number; runs: (() => unknown)[]; tolerance?: number }>;

/** Adds a row for each call to the current table. The peer's cells are empty unless its variable is set. */
export function compareWithScript(
  context: SuiteContext,
  peerName: keyof typeof SCRIPTS,
  request: object,
  calls: Calls,
  stepCount: number,
): void {
  const peerResults = runScript(SCRIPTS[peerName], request, context.temporaryDirectory);
  for (const [name, { score, runs, tolerance }] of Object.entries(calls)) {
    const timing = getTimingPerCall(runs.map(measureTime));
    const peer = peerResults?.[name];
    if (peer) checkAgreement(peerName, peer.score, score, tolerance);
    context.addRow(
      name === 'train' ? 'an iteration of `train`' : `\`${name}\``,
      formatTimePerStep(timing, stepCount),
      formatTimePerStep(peer, stepCount),
      formatRatio(peer && peer.seconds / timing.seconds),
    );
  }
}

function runScript(
  { variable, file }: { variable: string; file: string },
  request: object,
  directory: string,
): Record<string, { score: number; seconds: number }> | undefined {
  const executable = process.env[variable];
  if (!executable) return undefined;
  const requestFile = join(directory, 'request.json');
  writeFileSync(requestFile, JSON.stringify({ ...request, seconds: SMOKE ? 0 : 0.5 }));
  const output = execFileSync(executable, [join(REPOSITORY, 'benchmarks/src/peers', file), requestFile], {
    encoding: 'utf8',
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  });
  return JSON.parse(output);
}
