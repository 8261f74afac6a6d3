import { copyFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../report/format.js';
import { createNodeCommand } from '../timing/node-command.js';
import { measureOnce, SCALE } from '../timing/time.js';
import {
  BIN_PATH,
  createDecodeArguments,
  type InputWriter,
  runWithInput,
  writeCsv,
  writeFastaReads,
  writeFastaRecord,
  writeFastaRecords,
  writeJsonLines,
  writeNpyScores,
  writeTokens,
} from '../workloads/command-line.js';
import { GENOME, LAMBDA, REPOSITORY } from '../workloads/real-data.js';
import type { Suite } from './suite.js';

/** Makes a process print its peak resident memory, in kibibytes, as it exits. */
const PEAK_MEMORY_HOOK =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
const PARSER_SCRIPT = `require('papaparse').parse(process.stdin.setEncoding('utf8'), { delimiter: ',', chunk() {} })`;

export const runCommandLineSuite: Suite = (context) => {
  const bin = join(REPOSITORY, BIN_PATH);
  const { fasta, csv, tokens, jsonl, npy } = createDecodeArguments(context.temporaryDirectory);
  const rows: [name: string, args: string[], writeInput: InputWriter, megabytes: number][] = [
    ['FASTA, the genome as given', [bin, ...fasta], (path) => copyFileSync(GENOME ?? LAMBDA, path), 0],
    ['FASTA, one record', [bin, ...fasta], writeFastaRecord, 1000],
    ['FASTA, many records', [bin, ...fasta], writeFastaRecords, 200],
    ['FASTA, many records, `--threads 2`', [bin, ...fasta, '--threads', '2'], writeFastaRecords, 200],
    ['FASTA, 150-base reads', [bin, ...fasta], writeFastaReads, 50],
    ['CSV, parser alone', ['-e', PARSER_SCRIPT], writeCsv, 100],
    ['CSV', [bin, ...csv], writeCsv, 100],
    ['CSV, `--output csv`', [bin, ...csv, '--output', 'csv'], writeCsv, 100],
    ['tokens, `--output states`', [bin, ...tokens, '--output', 'states'], writeTokens, 50],
    ['JSON Lines', [bin, ...jsonl], writeJsonLines, 50],
    ['.npy scores', [bin, ...npy], writeNpyScores, 200],
  ];
  context.startTable('One run of a whole process, with 2 states, from standard input.', [
    'input',
    'MB',
    'seconds',
    'MB a second',
    'peak MB',
  ]);
  const inputPath = join(context.temporaryDirectory, 'input');
  for (const [name, args, writeInput, requestedMegabytes] of rows) {
    if (!context.isSelected(name)) continue;
    writeInput(inputPath, requestedMegabytes * 1e6 * SCALE);
    let stderr = '';
    const seconds = measureOnce(() => {
      stderr = runWithInput(...createNodeCommand('--import', PEAK_MEMORY_HOOK, ...args), inputPath);
    });
    const peakBytes = Number(stderr.trim().split('\n').at(-1)) * 1024;
    const megabytes = statSync(inputPath).size / 1e6;
    context.addRow(name, ...[megabytes, seconds, megabytes / seconds, peakBytes / 1e6].map(formatNumber));
  }
};
