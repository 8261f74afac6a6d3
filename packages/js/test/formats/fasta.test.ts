import { describe, expect, test } from 'vitest';
import { readFasta } from '../../src/io/formats/fasta/read-fasta.js';
import { createArray, runPropertyTest } from '../support/models.js';
import { DNA_SCHEMA, parseFasta, splitIntoChunks } from '../support/readers.js';

describe('FASTA', () => {
  test('has records of any width and case, with codes for unknown bases', async () => {
    expect(await parseFasta('\ufeff\n>a first\r\nACg\r\n\r\n;note\r\nt nRu\r\n>empty\r\n>\r\nT')).toEqual([
      ['a', ...'ACGTNRT'],
      ['empty'],
      ['3', 'T'],
    ]);
  });

  test('keeps the cases apart for a model that lists both', async () => {
    expect(await parseFasta('>a\nAa', { ...DNA_SCHEMA, symbols: ['A', 'a'] })).toEqual([['a', 'A', 'a']]);
  });

  test('comes as indices wherever all letters are listed, and knows the line of each step', () =>
    runPropertyTest(100, async ({ pickElement, nextInt }) => {
      const alphabet = pickElement(['ACGTacgu', `${'ACGT'.repeat(30)}N `]);
      const lines = createArray(nextInt(12), () =>
        createArray(nextInt(40), () => pickElement(alphabet)).join(''),
      );
      const ending = pickElement(['\n', '\r\n', '\r']);
      const actual = [];
      for await (const chunks of readFasta(
        splitIntoChunks(['>a', ...lines].join(ending), 1 + nextInt(300)),
        DNA_SCHEMA,
        {
          indices: true,
        },
      )) {
        for (const { observations, getLocation } of chunks) {
          if (!observations.indices && observations.length > 0) expect(observations).toContain('N');
          const letters = observations.indices
            ? Array.from(observations.indices, (index) => 'ACGT'[index])
            : [...observations];
          actual.push(...letters.map((letter, step) => `line ${getLocation(step).line} ${letter}`));
        }
      }
      const bases = lines.map((line) => [...line.toUpperCase().replaceAll('U', 'T').replaceAll(' ', '')]);
      expect(actual).toEqual(
        bases.flatMap((line, index) => line.map((letter) => `line ${index + 2} ${letter}`)),
      );
    }));

  test('is rejected with the line of the error', async () => {
    expect(await parseFasta('>a\nACGT\nACQT\n')).toMatch(/^line 3: "Q" is neither/);
    expect(await parseFasta('>a\nACGT>b\n')).toMatch(/^line 2: ">"/);
    expect(await parseFasta('\nACGT\n')).toMatch(/^line 2: FASTA must have/);
  });
});

test.each([
  ['ASCII', 'read'],
  ['UTF-8', 'é😀'],
])('each of many %s headers in one block gives its first word as the id', async (_encoding, prefix) => {
  const ids = Array.from({ length: 300 }, (_, index) => `${prefix}${index}`);
  const text = ids.map((id, index) => `>${index % 2 ? ' ' : ''}${id}\tlength=2\r\nAC\r\n`).join('');
  async function* readBytes() {
    yield new TextEncoder().encode(text);
  }
  const chunks = (await Array.fromAsync(readFasta(readBytes(), {}, {}))).flat();
  expect(chunks.filter(({ isLast }) => isLast).map(({ id }) => id)).toEqual(ids);
});
