// Arguments and input files for the command line's benchmarks. Every model has 2 states.

import { spawnSync } from 'node:child_process';
import { appendFileSync, closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createArray, createRandom, drawLogScores } from './models.js';
import { LAMBDA, REPOSITORY, readGenome } from './real-data.js';

export const BIN_PATH = 'packages/js/bin/viterbi-hmm.js';

/** Writes an input of about `byteCount` bytes to `path`. */
export type InputWriter = (path: string, byteCount: number) => void;

const READ_LENGTH = 150;
const BLOCK_STEP_COUNT = 20_000;

function writeRepeated(
  path: string,
  header: string | Buffer,
  block: string | Buffer,
  byteCount: number,
): void {
  writeFileSync(path, header);
  for (let size = 0; size < byteCount; size += block.length) appendFileSync(path, block);
}

function readBases(file?: string): string {
  return Buffer.from(readGenome(file).map((base) => 'ACGT'.charCodeAt(base))).toString();
}

const formatGenome = (): string => readBases().replace(/.{1,70}/g, '$&\n');

function drawWords(): string[] {
  const random = createRandom(1);
  return createArray(BLOCK_STEP_COUNT, () => ['walk', 'shop', 'clean'][Math.floor(3 * random())]);
}

export const writeFastaRecord: InputWriter = (path, byteCount) =>
  writeRepeated(path, '>record\n', formatGenome(), byteCount);

export const writeFastaRecords: InputWriter = (path, byteCount) =>
  writeRepeated(path, '', `>record\n${formatGenome()}`, byteCount);

export const writeFastaReads: InputWriter = (path, byteCount) => {
  const bases = readBases(LAMBDA).slice(0, 300 * READ_LENGTH);
  writeRepeated(path, '', bases.replace(new RegExp(`.{${READ_LENGTH}}`, 'g'), '>read\n$&\n'), byteCount);
};

export const writeCsv: InputWriter = (path, byteCount) => {
  const random = createRandom(1);
  const rows = createArray(
    BLOCK_STEP_COUNT,
    (step) => `${step},${((step % 2000 < 1000 ? 0 : 2) + 2 * random()).toFixed(3)},ok\n`,
  );
  writeRepeated(path, 'time,level,note\n', rows.join(''), byteCount);
};

export const writeTokens: InputWriter = (path, byteCount) =>
  writeRepeated(path, '', `${drawWords().join(' ')}\n`, byteCount);

export const writeJsonLines: InputWriter = (path, byteCount) =>
  writeRepeated(path, '', `"${drawWords().join('"\n"')}"\n`, byteCount);

export const writeNpyScores: InputWriter = (path, byteCount) => {
  const block = Buffer.from(Float32Array.from(drawLogScores(2 * BLOCK_STEP_COUNT, createRandom(1))).buffer);
  const stepCount = Math.ceil(byteCount / block.length) * BLOCK_STEP_COUNT;
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${stepCount}, 2), }\n`;
  const preamble = `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`;
  writeRepeated(path, Buffer.from(preamble, 'latin1'), block, byteCount);
};

/** Writes the model files to `directory`, and returns the arguments that decode each input format to BED. */
export function createDecodeArguments(
  directory: string,
): Record<'fasta' | 'csv' | 'tokens' | 'jsonl' | 'npy', string[]> {
  const writeModel = (fileName: string, emission: object): string => {
    const transition = [
      [0.99, 0.01],
      [0.01, 0.99],
    ];
    writeFileSync(join(directory, fileName), JSON.stringify({ start: [0.5, 0.5], transition, emission }));
    return join(directory, fileName);
  };
  const gaussianModel = writeModel('gaussian.json', { type: 'gaussian', means: [1, 3], variances: [1, 1] });
  const scoresModel = writeModel('scores.json', { type: 'scores', scale: 'log' });
  const weatherModel = join(REPOSITORY, 'examples/weather.json');
  const prefix = ['decode', '--output', 'bed', '--model'];
  return {
    fasta: [...prefix, join(REPOSITORY, 'examples/gc-content.json')],
    csv: [...prefix, gaussianModel, '--format', 'csv', '--column', 'level'],
    tokens: [...prefix, weatherModel],
    jsonl: [...prefix, weatherModel, '--format', 'jsonl'],
    npy: [...prefix, scoresModel, '--format', 'npy'],
  };
}

/** Runs a process with `inputPath` as its standard input, discards its output, and returns its standard error. */
export function runWithInput(executable: string, args: string[], inputPath: string): string {
  const input = openSync(inputPath, 'r');
  const { status, stderr } = spawnSync(executable, args, {
    cwd: join(REPOSITORY, 'benchmarks'),
    stdio: [input, 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  closeSync(input);
  if (status !== 0) throw new Error(`${args.join(' ')} exited with status ${status}: ${stderr}`);
  return stderr;
}
