// Usage: npm run bench -- [suite…] [--only PATTERN] [--smoke]

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PeerClient } from './peers/peers.js';
import { formatMarkdownHeader, formatMarkdownRow } from './report/format.js';
import { runCommandLineSuite } from './suites/command-line.js';
import { runDecodingSuite, runEnginesSuite } from './suites/decoding.js';
import { runDurationsSuite } from './suites/durations.js';
import { runFamiliesSuite } from './suites/families.js';
import { runForwardBackwardSuite } from './suites/forward-backward.js';
import { runCallsSuite, runInputsSuite } from './suites/interfaces.js';
import { runPruningSuite } from './suites/pruning.js';
import { runSearchSuite } from './suites/search.js';
import { runMemorySuite, runStreamsSuite } from './suites/streams.js';
import type { Suite, SuiteContext } from './suites/suite.js';
import { runAlignmentSuite, runLatticeSuite } from './suites/tasks.js';
import { runThreadsSuite } from './suites/threads.js';
import { runTrainingThreadsSuite } from './suites/training-threads.js';
import { runTransitionsSuite } from './suites/transitions.js';
import { SMOKE } from './timing/time.js';
import { REPOSITORY } from './workloads/real-data.js';

// The threads suite runs last: once a process has transferred a buffer, V8 runs its typed-array loops more slowly.
const SUITES: Record<string, Suite> = {
  decoding: runDecodingSuite,
  'forward-backward': runForwardBackwardSuite,
  families: runFamiliesSuite,
  transitions: runTransitionsSuite,
  search: runSearchSuite,
  durations: runDurationsSuite,
  alignment: runAlignmentSuite,
  lattice: runLatticeSuite,
  engines: runEnginesSuite,
  pruning: runPruningSuite,
  inputs: runInputsSuite,
  calls: runCallsSuite,
  streams: runStreamsSuite,
  memory: runMemorySuite,
  cli: runCommandLineSuite,
  'training-threads': runTrainingThreadsSuite,
  threads: runThreadsSuite,
};

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, smoke: { type: 'boolean' } },
  allowPositionals: true,
});
const unknownSuite = positionals.find((name) => !Object.hasOwn(SUITES, name));
if (unknownSuite)
  throw new Error(`Unknown suite "${unknownSuite}". Expected one of ${Object.keys(SUITES).join(', ')}.`);

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'viterbi-bench-'));
const outputDirectory = SMOKE ? temporaryDirectory : join(REPOSITORY, 'benchmarks/results');
const lines: string[] = [];
const printLine = (text: string): void => {
  lines.push(text);
  console.log(text);
};
const python = process.env.VITERBI_PYTHON;
const context: SuiteContext = {
  peers: python ? new PeerClient(python, temporaryDirectory) : undefined,
  temporaryDirectory,
  isSelected: (row) => new RegExp(values.only ?? '').test(row),
  startTable: (caption, titles) => printLine(`\n${caption}\n\n${formatMarkdownHeader(titles)}`),
  addRow: (...cells) => printLine(formatMarkdownRow(cells)),
  writeAttachment: (name, content) => writeFileSync(join(outputDirectory, name), content),
};

try {
  mkdirSync(outputDirectory, { recursive: true });
  const versions = Object.entries({ Node: process.versions.node, ...(await context.peers?.getVersions()) });
  printLine(
    `${cpus()[0].model.trim()}, ${cpus().length} cores; ${versions.map((pair) => pair.join(' ')).join(', ')}.`,
  );
  for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
    printLine(`\n### ${name}`);
    await SUITES[name](context);
  }
  context.writeAttachment('report.md', `${lines.join('\n')}\n`);
} finally {
  context.peers?.closePeer();
  rmSync(temporaryDirectory, { recursive: true });
}
