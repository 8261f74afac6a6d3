// Usage: npm run bench:check -- [REVISION | --baseline DIRECTORY] [--only PATTERN] [--rounds COUNT] [--list]
// Compares the working tree with a baseline, HEAD by default, and exits with 1 if any workload is slower.

import { type ChildProcess, execFileSync, execSync, fork } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { formatMarkdownHeader, formatMarkdownRow, formatNumber, formatRatio } from '../report/format.js';
import { REPOSITORY } from '../workloads/real-data.js';
import type { SampleRequest } from './sampler.js';
import { compareTimes, ROUND_COUNTS, THRESHOLD } from './statistics.js';
import { REGRESSION_WORKLOADS } from './workloads.js';

const WARM_UP_MS = 100;
const SAMPLE_MS = 30;
/** The two sides alternate samples for this long, and take at least one each. */
const SAMPLING_MS = 300;

const runGit = (...args: string[]): string =>
  execFileSync('git', args, { cwd: REPOSITORY, encoding: 'utf8' }).trim();

function buildRevision(revision: string, directory: string): void {
  const commit = runGit('rev-parse', '--verify', `${revision}^{commit}`);
  console.error(`Building ${revision} (${commit.slice(0, 8)})`);
  runGit('clone', '--quiet', '--shared', '--no-checkout', '.', directory);
  runGit('-C', directory, 'checkout', '--quiet', commit);
  execSync('npm run setup && npm run build', { cwd: directory, stdio: ['ignore', 'pipe', 'inherit'] });
}

function requestSample(sampler: ChildProcess, request: SampleRequest): Promise<number> {
  const { promise, resolve, reject } = Promise.withResolvers<number>();
  const handleExit = (): void => reject(new Error(`The workload "${request.workload}" failed`));
  sampler.once('exit', handleExit).once('message', resolve).send(request);
  return promise.finally(() => sampler.off('exit', handleExit));
}

/** Returns milliseconds, indexed [workload][side]. Each round starts new processes, so JIT variance counts as noise. */
async function runRound(rootDirectories: string[], workloads: string[], round: number): Promise<number[][]> {
  using inputDirectory = mkdtempDisposableSync(join(tmpdir(), 'viterbi-inputs-'));
  const samplers = rootDirectories.map((rootDirectory) =>
    fork(new URL('./sampler.js', import.meta.url), [rootDirectory, inputDirectory.path]),
  );
  const sideOrder = round % 2 ? [1, 0] : [0, 1];
  try {
    const times: number[][] = [];
    for (const workload of workloads) {
      for (const sampler of samplers) await requestSample(sampler, { workload, milliseconds: WARM_UP_MS });
      const minTimes = [Infinity, Infinity];
      for (const deadline = performance.now() + SAMPLING_MS; performance.now() < deadline; )
        for (const side of sideOrder) {
          const time = await requestSample(samplers[side], { workload, milliseconds: SAMPLE_MS });
          minTimes[side] = Math.min(minTimes[side], time);
        }
      times.push(minTimes);
    }
    return times;
  } finally {
    for (const sampler of samplers) sampler.kill();
  }
}

const formatPercent = (fraction: number): string =>
  `${fraction < 0 ? '' : '+'}${(100 * fraction).toFixed(1)}%`;

/** Prints and saves the comparison of `rounds`, indexed [round][workload][side]. Returns whether any is slower. */
function writeReport(baseline: string, workloadNames: string[], rounds: number[][][]): boolean {
  const workloads = workloadNames.map((name, index) => {
    const [before, after] = [0, 1].map((side) => rounds.map((round) => round[index][side]));
    return { name, ...compareTimes(before, after), before, after };
  });
  const markdown = [
    `Time in the working tree against ${baseline}. "slower" means that the whole interval is above ${formatPercent(THRESHOLD)}.\n`,
    formatMarkdownHeader([
      'workload',
      'before, ms',
      'after, ms',
      'speed-up',
      'change',
      '99% interval',
      'verdict',
    ]),
    ...workloads.map(({ name, before, after, change, low, high, verdict }) =>
      formatMarkdownRow([
        name,
        formatNumber(Math.min(...before)),
        formatNumber(Math.min(...after)),
        formatRatio(1 / (1 + change)),
        formatPercent(change),
        `${formatPercent(low)} to ${formatPercent(high)}`,
        verdict,
      ]),
    ),
  ].join('\n');

  const outputDirectory = join(REPOSITORY, 'benchmarks/results');
  mkdirSync(outputDirectory, { recursive: true });
  writeFileSync(
    join(outputDirectory, 'check.json'),
    `${JSON.stringify({ baseline, threshold: THRESHOLD, workloads }, null, 2)}\n`,
  );
  writeFileSync(join(outputDirectory, 'check.md'), `${markdown}\n`);
  console.log(markdown);
  return workloads.some(({ verdict }) => verdict === 'slower');
}

const { values: options, positionals } = parseArgs({
  options: {
    baseline: { type: 'string' },
    only: { type: 'string', default: '' },
    rounds: { type: 'string', default: '12' },
    list: { type: 'boolean' },
  },
  allowPositionals: true,
});
const roundCount = Number(options.rounds);
const workloadNames = Object.keys(REGRESSION_WORKLOADS).filter((name) => new RegExp(options.only).test(name));
if (workloadNames.length === 0)
  throw new Error(`--only "${options.only}" matches no workload. --list prints their names.`);
if (!ROUND_COUNTS.includes(roundCount))
  throw new Error(
    `--rounds must be an integer from ${ROUND_COUNTS[0]} to ${ROUND_COUNTS.at(-1)}; received "${options.rounds}"`,
  );
if (positionals.length > (options.baseline ? 0 : 1))
  throw new Error(
    `Expected one baseline, as a revision or as --baseline; received also "${positionals.at(-1)}"`,
  );
if (options.baseline && !existsSync(join(options.baseline, 'packages/js/dist/index.js')))
  throw new Error(
    `--baseline must be a built checkout, but "${options.baseline}" has no packages/js/dist/index.js`,
  );

if (options.list) console.log(workloadNames.join('\n'));
else {
  using buildDirectory = mkdtempDisposableSync(join(tmpdir(), 'viterbi-check-'));
  if (!options.baseline) buildRevision(positionals[0] ?? 'HEAD', buildDirectory.path);
  const baselineDirectory = resolve(options.baseline ?? buildDirectory.path);
  const baseline = options.baseline ?? runGit('-C', baselineDirectory, 'rev-parse', '--short', 'HEAD');
  const rounds: number[][][] = [];
  for (let round = 0; round < roundCount; round++) {
    console.error(`Round ${round + 1} of ${roundCount}`);
    rounds.push(await runRound([baselineDirectory, REPOSITORY], workloadNames, round));
  }
  process.exitCode = Number(writeReport(baseline, workloadNames, rounds));
}
