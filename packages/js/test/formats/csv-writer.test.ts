import { expect, test } from 'vitest';
import { CsvWriter } from '../../src/io/formats/writers/csv-writer.js';
import { createArray, runPropertyTest } from '../support/models.js';
import { readInput, SCALAR_SCHEMA } from '../support/readers.js';

function writeChunks(chunks, canCopyText) {
  let output = '';
  const writer = new CsvWriter(['a'], { write: (text) => (output += text) }, {});
  for (const { rows, ...chunk } of chunks) {
    writer.addChunk({ ...chunk, rows: canCopyText ? rows : rows && { getCell: rows.getCell } });
    writer.writePath(new Uint8Array(chunk.stepCount));
  }
  return output;
}

test('copying the source text gives the same output as escaping each cell', () =>
  runPropertyTest(500, async ({ pickElement, nextInt }) => {
    const delimiter = pickElement([',', ';', '\t', '|']);
    const characters = [...'--=+@115.,;| \tex"'].filter((character) => character !== delimiter);
    const createCell = () => createArray(nextInt(5), () => pickElement(characters)).join('');
    const rows = [
      ['x', 'a', 'b'],
      ['-1.5', createCell(), createCell()],
      ['2', 'ok', 'ok'],
    ];
    const content = rows.map((cells) => `${cells.join(delimiter)}\n`).join('');
    const { chunks, error } = await readInput('a.csv', content, SCALAR_SCHEMA, {
      column: ['x'],
      quotes: false,
    });
    expect(error, content).toBeUndefined();
    expect(writeChunks(chunks, true)).toBe(writeChunks(chunks, false));
  }));
