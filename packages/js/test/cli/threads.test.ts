// With --threads, the output and the errors are those of one thread.
import { expect, test, vi } from 'vitest';
import { ParallelDecoder } from '../../src/cli/decode/parallel.js';
import { createHmm } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';
import { createArray, createRandomSource } from '../support/models.js';

const { writeFile, runCli } = createTestDirectory();
const random = createRandomSource(1);
const STATE_COUNT = 16;
// No state emits the symbol W.
const spec = {
  symbols: [...'ACGTW'],
  start: createArray(STATE_COUNT, () => 1 / STATE_COUNT),
  transition: createArray(STATE_COUNT, (source) =>
    createArray(STATE_COUNT, (target) => 0.01 / STATE_COUNT + (source === target ? 0.99 : 0)),
  ),
  emission: createArray(STATE_COUNT, () => {
    const gcContent = 0.3 + 0.4 * random.nextFloat();
    return [1 - gcContent, gcContent, gcContent, 1 - gcContent, 0].map((weight) => weight / 2);
  }),
};
const MODEL = writeFile('model.json', spec);

const BASES = createArray(400_000, () => random.pickElement('ACGT')).join('');
const createRecord = (length) => `>length${length}\n${BASES.slice(BASES.length - length)}\n`;
const LONG_RECORDS = [400_000, 0, 50, 399_000, 300_000, 398_000].map(createRecord).join('');
const SHORT_RECORDS = createArray(6000, (index) => createRecord(index % 200)).join('');
const MIXED_FILES = [
  writeFile('first.fa', `${LONG_RECORDS}>missing\n${BASES}NN${BASES}\n${SHORT_RECORDS}`),
  writeFile('second.fa', SHORT_RECORDS + LONG_RECORDS),
];

test.each([
  ['long and short records', MIXED_FILES, 0],
  ['--confidence', [writeFile('few.fa', createRecord(50_000) + createRecord(10)), '--confidence'], 0],
  ['an impossible step', [writeFile('impossible.fa', `${LONG_RECORDS}W\n${SHORT_RECORDS}`)], 1],
  ['an invalid letter', [writeFile('invalid.fa', `${LONG_RECORDS}!\n${SHORT_RECORDS}`)], 1],
])('%s', (_name, args, expectedStatus) => {
  const [serial, parallel] = ['1', '2'].map((threadCount) => {
    // Standard input has no known size, so the pool is not skipped as it is for small files.
    const command = ['decode', '-m', MODEL, '-', ...args, '-o', 'json', '--threads', threadCount];
    const { status, stdout, stderr } = runCli(command, createRecord(10));
    return { status, stdout, stderr };
  });
  expect(serial.status).toBe(expectedStatus);
  expect(serial.stdout).toContain('"logProbability"');
  expect(parallel).toEqual(serial);
});

test.each([
  [150, 0],
  [10_000, 1],
])('sequences of %i steps go to the pool in %i batches', async (stepCount, batchCount) => {
  const pool = { decodeBatch: vi.fn(async () => []) };
  const output = { destination: { flushText() {} } };
  const decoder = new ParallelDecoder(createHmm(spec), output, pool, { decodeChunks() {} });
  const chunk = { observations: BASES.slice(0, stepCount), stepCount, isLast: true };
  await decoder.decodeChunks([chunk, chunk]);
  await decoder.flushInput();
  expect(pool.decodeBatch).toHaveBeenCalledTimes(batchCount);
});

test('train writes the same model and report on any number of threads', () => {
  const levels = createArray(60_000, (step) => (10 * ((step >> 6) % 3) + random.nextFloat()).toFixed(2));
  const command = [
    'train',
    writeFile('levels.txt', levels.join('\n')),
    '--states',
    '2-4',
    '--max-iterations',
    '20',
  ];
  const [serial, ...parallel] = [['--threads', '1'], ['--threads', '3'], []].map((args) => {
    const { status, stdout, stderr } = runCli([...command, ...args]);
    // A slow run also logs its progress.
    return { status, stdout, stderr: stderr.replace(/^[█░].*\n/gm, '') };
  });
  expect(serial).toMatchObject({ status: 0, stderr: expect.stringContaining('chosen') });
  expect(parallel).toEqual([serial, serial]);
});
