// Jobs in which steps × states is too large to hold in memory.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { BIN, createTestDirectory } from '../support/cli.js';
import { createArray, createRandomSource } from '../support/models.js';

const { directory, writeFile, runCli, getOutput } = createTestDirectory();
const random = createRandomSource(1);
const BASES = ['A', 'C', 'G', 'T'];
const createBases = (length) => createArray(length, () => random.pickElement(BASES)).join('');

function createDistribution(length) {
  const weights = createArray(length, () => 0.1 + random.nextFloat());
  const totalWeight = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / totalWeight);
}

/** Each state leads to itself and the next, so the survivor paths never merge. */
function createLeftToRightSpec(stateCount) {
  const from = createArray(2 * stateCount - 1, (edge) => Math.floor(edge / 2));
  const to = createArray(from.length, (edge) => Math.ceil(edge / 2));
  const weights = createArray(from.length, (edge) => (edge === from.length - 1 ? 1 : edge % 2 ? 0.01 : 0.99));
  return {
    states: createArray(stateCount, (state) => state),
    symbols: BASES,
    start: createArray(stateCount, (state) => (state === 0 ? 1 : 0)),
    transition: { type: 'sparse', from, to, values: weights },
    emission: createArray(stateCount, () => createDistribution(BASES.length)),
  };
}

/** Asserts exit status 0 within a JavaScript heap of `heapMegabytes`, and returns standard output. */
function getOutputInHeap(heapMegabytes, args) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${heapMegabytes}`, BIN, ...args],
    { cwd: directory, encoding: 'latin1', maxBuffer: 2 ** 28 },
  );
  expect(status, stderr).toBe(0);
  return stdout;
}

test.each([
  [250, 25_000, 'states', 25_000],
  [1100, 5000, 'csv', 5001],
  // Steps × states exceeds the limit of one call of `filter.push`.
  [1100, 250_000, 'json', 1],
])(
  '--filter with %i states on %i steps writes %s in a 32 MB heap',
  (stateCount, stepCount, format, lineCount) => {
    const model = writeFile('filter.json', {
      states: createArray(stateCount, (state) => state),
      symbols: BASES,
      start: createDistribution(stateCount),
      transition: {
        type: 'sparse',
        from: createArray(stateCount, (state) => state),
        to: createArray(stateCount, (state) => (state + 1) % stateCount),
        values: createArray(stateCount, () => 1),
      },
      emission: createArray(stateCount, () => [0.25, 0.25, 0.25, 0.25]),
    });
    const input = writeFile('filter.fa', `>record\n${createBases(stepCount)}\n`);
    const stdout = getOutputInHeap(32, ['decode', '-m', model, input, '--filter', '-o', format]);
    expect(stdout.match(/\n/g)).toHaveLength(lineCount);
  },
);

describe("a left-to-right model that exceeds a stream's memory limit", () => {
  const spec = createLeftToRightSpec(1000);
  const model = writeFile('left-to-right.json', spec);

  function expectExactResult(json, hmm, observations) {
    const decoding = hmm.decode(observations);
    expect(JSON.parse(json)).toMatchObject({
      segments: decoding.segments(),
      logProbability: decoding.logProbability,
    });
  }

  test('is decoded exactly from FASTA, which may have missing values', () => {
    const bases = `${createBases(290_000)}NN${createBases(10_000)}`;
    const json = getOutput([
      'decode',
      '-m',
      model,
      writeFile('long.fa', `>record\n${bases}\n`),
      '-o',
      'json',
    ]);
    expectExactResult(json, createHmm({ ...spec, unknown: 'missing' }), bases);
  });

  test('is decoded exactly from tokens, after a prefix that is already final', () => {
    // Only state 0 emits the symbol S.
    const prefixSpec = {
      ...spec,
      symbols: [...BASES, 'S'],
      emission: spec.emission.map((row, state) =>
        state === 0 ? [...row.map((probability) => probability / 2), 0.5] : [...row, 0],
      ),
    };
    const symbols = [...createBases(70_000), 'S', ...createBases(150_000)];
    const args = ['decode', '-m', writeFile('prefix.json', prefixSpec), '-o', 'json'];
    expectExactResult(getOutput(args, symbols.join('\n')), createHmm(prefixSpec), symbols);
  });

  test('reports the line of an invalid step after the limit', () => {
    const { status, stderr } = runCli(['decode', '-m', model], `${'A\n'.repeat(150_000)}X\nA\n`);
    expect([status, stderr]).toEqual([1, expect.stringContaining('standard input, line 150001: ')]);
  });
});

// Each heap has 100 bytes for each sequence, and 16 MB for the program.
test.each([
  ['lines.txt', 500_000, () => `${[...createBases(5)].join(' ')}\n`, ['--lines']],
  ['records.fa', 500_000, (index) => `>${index}\n${createBases(1)}\n`, []],
])('train holds %s of %i short sequences in a small heap', (name, sequenceCount, createText, flags) => {
  const input = writeFile(name, createArray(sequenceCount, createText).join(''));
  const args = ['train', input, ...flags, '--states', '1', '--restarts', '1', '--max-iterations', '1'];
  expect(JSON.parse(getOutputInHeap(16 + sequenceCount / 10_000, args)).symbols.sort()).toEqual(BASES);
});
