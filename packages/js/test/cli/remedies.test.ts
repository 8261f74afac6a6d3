// Follows the remedies that need a whole command. test/formats/remedies.test.ts has those of the readers alone.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runDecode } from '../../src/cli/commands/decode.js';
import { createTestDirectory } from '../support/cli.js';

vi.mock('../../src/io/formats/limits.js', async (importOriginal) => ({
  ...(await importOriginal()),
  MAX_PENDING_ROWS: 200_000,
}));

const { directory, writeFile, getOutput, getErrorMessage } = createTestDirectory();

test.each([
  ['prices.csv', 'price\n$40.77\n$41.10\n$40.77\n', ['-c', 'price'], '--emission symbols', 3],
  ['digits.fa', '>a\nAC7G\n', [], '--emission symbols', 4],
  ['lines.jsonl', '{"level":1}\n{"level":2}\n{"level":4}\n', [], '--column level', 3],
  ['list.json', '[{"level":1},{"level":2}]\n', [], '--column level', 2],
  ['columns.json', '{"x":[1,2,4],"y":[3,1,2]}\n', [], '--column x,y', 3],
])(
  'train on %s follows its remedy, and the model decodes every step',
  (name, content, args, remedy, stepCount) => {
    const trainArgs = ['train', writeFile(name, content), '--states', '1', ...args];
    const remedyArgs = remedy.split(' ');
    expect(getErrorMessage(trainArgs)).toContain(remedyArgs[0]);
    const model = writeFile('model.json', getOutput([...trainArgs, ...remedyArgs]));
    expect(getOutput(['decode', '-m', model, name])).toBe('0\n'.repeat(stepCount));
  },
);

test('--keep-na keeps every step of a state named NA', () => {
  const file = writeFile('regions.csv', 'word,region\nx,NA\ny,EU\nx,NA\n');
  const trainArgs = ['train', file, '-c', 'word', '--state-column', 'region'];
  expect(getErrorMessage(trainArgs)).toContain('add --keep-na');
  const model = writeFile('model.json', getOutput([...trainArgs, '--keep-na']));
  expect(getOutput(['decode', '-m', model, file])).toBe('NA\nEU\nNA\n');
});

test('--max-lag and --output segments each keep every step of too many pending rows', async () => {
  const stepCount = 300_000;
  const file = join(directory, writeFile('long.csv', `count\n${'1.0\n'.repeat(stepCount)}`));
  // The states are disconnected, so the survivor paths never merge.
  const model = writeFile('disconnected.json', {
    start: [0.6, 0.4],
    transition: [
      [1, 0],
      [0, 1],
    ],
    emission: { type: 'poisson', rates: [1, 1] },
  });
  const out = join(directory, 'output.txt');
  const decodeFile = async (options) => {
    await runDecode([file], {
      engine: 'auto',
      model: join(directory, model),
      out,
      output: 'csv',
      ...options,
    });
    return readFileSync(out, 'utf8');
  };
  await expect(decodeFile({})).rejects.toMatchObject({
    remedies: [{ option: 'maxLag' }, { option: 'output', value: 'segments' }],
  });
  expect(await decodeFile({ maxLag: 10 })).toBe(`count,state\n${'1.0,0\n'.repeat(stepCount)}`);
  expect(await decodeFile({ output: 'segments' })).toBe(`0\t0\t${stepCount}\n`);
});
