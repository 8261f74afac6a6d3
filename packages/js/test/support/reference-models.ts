// Models that other packages fitted to real tables, which are outside the repository.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const MODELS_DIRECTORY = process.env.VITERBI_MODELS;

/** The case's fields, its table's `filePath`, and `groups`: the table's rows as objects, for each sequence. */
export function readReferenceModel(name) {
  const reference = JSON.parse(readFileSync(join(MODELS_DIRECTORY, 'cases.json'), 'utf8'))[name];
  const filePath = join(MODELS_DIRECTORY, reference.file);
  const [header, ...lines] = readFileSync(filePath, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const parseCell = (cell) => (cell === 'NA' ? null : Number.isNaN(Number(cell)) ? cell : Number(cell));
  const rows = lines.map((cells) =>
    Object.fromEntries(header.map((column, index) => [column, parseCell(cells[index])])),
  );
  return { ...reference, filePath, groups: [...Map.groupBy(rows, (row) => row[reference.group]).values()] };
}
