// After an invalid step, standard output has everything that the earlier steps decide.
import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { createTestDirectory, getExamplePath } from '../support/cli.js';
import { createArray, createRandomSource, identity, weather } from '../support/models.js';

const { writeFile, runCli, getOutput } = createTestDirectory();
const random = createRandomSource(1);
const STEP_COUNT = 1000;

// Each symbol identifies its state, so every step is final at once. No state emits G, and X is not a symbol.
const MODEL = writeFile('observable.json', {
  states: ['a', 'c'],
  symbols: ['A', 'C', 'G'],
  start: [0.5, 0.5],
  transition: [
    [0.6, 0.4],
    [0.3, 0.7],
  ],
  emission: identity.map((row) => [...row, 0]),
});
const validSymbols = createArray(STEP_COUNT, () => random.pickElement('AC'));
const validText = `${validSymbols.join('\n')}\n`;
const expectedStates = validText.toLowerCase();

function decodeUntilError(args, input, model = MODEL) {
  const { status, stdout, stderr } = runCli(['decode', '--model', model, ...args], input);
  expect(status).toBe(1);
  return { stdout, stderr };
}

describe.each([
  ['an unknown symbol', 'X'],
  ['an impossible symbol', 'G'],
])('before %s', (_cause, invalidSymbol) => {
  const input = `${validText}${invalidSymbol}\nA\n`;

  test.each([
    [''],
    ['--max-lag 5'],
    ['--filter'],
    ['--threads 2'],
    ['--lines'],
    ['--lines --confidence'],
    ['--lines --posterior'],
    ['--lines --threads 2'],
    ['--lines --threads 2 --confidence'],
  ])('decode %s writes every state', (flags) => {
    const { stdout, stderr } = decodeUntilError(flags.split(' ').filter(Boolean), input);
    expect(stdout.replace(/\t.*/g, '').replaceAll('\n\n', '\n')).toBe(expectedStates);
    expect(stderr).toContain(`standard input, line ${STEP_COUNT + 1}: `);
  });
});

test.each(['segments', 'bed', 'csv', 'svg'])('--output %s equals that of the valid steps alone', (format) => {
  const { stdout } = decodeUntilError(['--output', format], `${validText}G\nA\n`);
  expect(stdout).toBe(getOutput(['decode', '--model', MODEL, '--output', format], validText));
});

test('--output json closes the record and marks it as incomplete', () => {
  const { id, segments } = JSON.parse(getOutput(['decode', '--model', MODEL, '--output', 'json'], validText));
  const { stdout } = decodeUntilError(['--output', 'json'], `${validText}G\n`);
  expect(JSON.parse(stdout)).toEqual({ id, segments, length: STEP_COUNT, incomplete: true });
});

test.each([
  ['fasta', `>first\n${validSymbols.join('')}G\n`],
  ['chars', `${validSymbols.join('')}G`],
  ['csv', `base\n${validText}G\n`],
  ['jsonl', `${validText}G\n`.replace(/\w/g, '"$&"')],
])('the states before an impossible step in %s are written', (format, input) => {
  expect(decodeUntilError(['--format', format], input).stdout).toBe(expectedStates);
});

test("a bedGraph's open segment is written in its own coordinates", () => {
  const model = writeFile('counts.json', {
    start: [1],
    transition: [[1]],
    emission: { type: 'poisson', rates: [2] },
  });
  const input = 'chr1\t0\t10\t1\nchr1\t10\t20\t3\nchr1\t20\t30\t-4\n';
  expect(decodeUntilError(['-f', 'bedgraph', '-o', 'bed'], input, model).stdout).toBe('chr1\t0\t20\t0\n');
});

test('a state that later steps could still change is not written', () => {
  const symbols = [...createArray(STEP_COUNT, () => random.pickElement(weather.symbols)), 'shop', 'shop'];
  const finalizedPath = createHmm(weather).stream().push(symbols);
  expect(finalizedPath.length).toBeLessThan(symbols.length);
  const { stdout } = decodeUntilError([], `${symbols.join('\n')}\nswim\n`, getExamplePath('weather.json'));
  expect(stdout).toBe(Array.from(finalizedPath, (state) => `${weather.states[state]}\n`).join(''));
});

test('an error in a later file follows the output of the earlier files', () => {
  const files = [writeFile('valid.txt', validText), 'absent.txt'];
  for (const flags of [[], ['--threads', '2'], ['--confidence']]) {
    const { stdout, stderr } = decodeUntilError([...files, ...flags]);
    expect(stdout.replace(/\t.*/g, '')).toBe(expectedStates);
    expect(stderr).toContain('absent.txt: no such file');
  }
});
