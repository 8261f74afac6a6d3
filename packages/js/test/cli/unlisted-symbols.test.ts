import { expect, test } from 'vitest';
import { createTestDirectory } from '../support/cli.js';
import { weather } from '../support/models.js';

const { writeFile, runCli, getOutput, getErrorMessage } = createTestDirectory();
const MODEL = writeFile('lenient.json', { ...weather, unknown: 'missing' });

test('unlisted symbols are counted, apart from missing values', () => {
  const { status, stderr } = runCli(['decode', '-m', MODEL], 'walk\nNA\nswim\nshop\nrun\n');
  expect(status).toBe(0);
  expect(stderr).toContain(
    'standard input: 2 of 4 symbols not listed in the model and read as missing; the first is "swim" in line 3\n',
  );
  expect(runCli(['decode', '-m', MODEL], 'walk shop').stderr).toBe('');
});

test('the count names the symbol that replaces them', () => {
  const model = writeFile('replacing.json', { ...weather, unknown: { symbol: 'shop' } });
  const { status, stderr } = runCli(['decode', '-m', model], 'swim run');
  expect([status, stderr]).toEqual([0, expect.stringMatching(/2 of 2 symbols .* read as "shop"/)]);
});

test.each([['decode'], ['decode --filter'], ['trellis'], ['train']])(
  '%s rejects input with no listed symbol',
  (command) => {
    expect(getErrorMessage([...command.split(' '), '-m', MODEL], 'swim run swim')).toMatch(
      /standard input, line 1: neither "swim" nor any later value is one of the model's symbols \("walk", "shop", "clean"\)/,
    );
  },
);

test('a model trained with defaults on rare words matches letter case, and rejects text in other words', () => {
  const text = `${'up down up up down '.repeat(20)}left right back`;
  getOutput(['train', '--states', '2', '--out', 'trained.json'], text);
  const args = ['decode', '-m', 'trained.json', '-o', 'json'];
  expect(getOutput(args, 'Up Down UP')).toBe(getOutput(args, 'up down up'));
  expect(getErrorMessage(args, 'north south')).toContain('neither "north"');
});
