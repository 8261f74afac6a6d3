import { expect, test } from 'vitest';
import { createTestDirectory, getExamplePath } from '../support/cli.js';
import { identity } from '../support/models.js';

const { writeFile, runCli, getOutput } = createTestDirectory();

test('decode --filter uses only earlier steps', () => {
  const args = ['decode', '--model', getExamplePath('weather.json'), '--filter'];
  expect(getOutput(args, 'walk shop')).toBe('Sunny\t0.200000\t0.800000\nRainy\t0.531792\t0.468208\n');
  expect(getOutput([...args, '-o', 'csv'], 'walk')).toBe(
    'sequence,position,state,P(Rainy),P(Sunny)\nstdin,0,Sunny,0.200000,0.800000\n',
  );
});

test.each([
  ['tokens', { symbols: ['up', 'down'], emission: identity }, 'up\nup\n', 'down\nup\n'],
  ['chars', { symbols: ['😀', 'x'], emission: identity }, '😀😀', 'x😀'],
  ['fasta', { symbols: ['A', 'C'], emission: identity }, '>one\nAA', 'CA\n'],
  [
    'csv',
    {
      emission: {
        type: 'poisson',
        rates: [
          [0, 1],
          [1, 1],
        ],
      },
    },
    'a,b\n0,3\n0,1\n',
    '2,2\n0,1\n',
  ],
  ['csv', { emission: { type: 'scores', scale: 'probability' } }, 'a,b\n1,3\n2,1\n', '0,2\n1,1\n'],
])('decode --filter writes every step before an error, in %s', (format, fields, validText, invalidText) => {
  const model = writeFile('model.json', { start: [1, 0], transition: identity, ...fields });
  const args = ['decode', '--model', model, '--filter', '--format', format];
  const { status, stdout, stderr } = runCli(args, validText + invalidText);
  expect([status, stdout]).toEqual([1, '0\t1.000000\t0.000000\n'.repeat(2)]);
  expect(stderr).toContain('(position 2 of');
});
