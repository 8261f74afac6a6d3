import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectTexts } from '../support/browsers.js';
import { runCli, writeTemporaryFile } from '../support/files.js';
import {
  clickButton,
  createTable,
  downloadFile,
  getRows,
  LAKE,
  loadFile,
  selectOption,
  useDataPage,
  waitUntilIdle,
} from './page.js';

const openPage = useDataPage();

test("gives the command line's model, rows and picture, for a file as a spreadsheet saves it", async () => {
  const table = createTable('Gauge readings;;\n\nyear;level;remark', (level, row) =>
    [1980 + row, row === 5 ? '' : `${level}`.replace('.', ','), row === 0 ? '=1+1' : 'ok'].join(';'),
  );
  const page = await openPage();
  await loadFile(page, 'lake.csv', table);
  expect(await page.textContent('#notes')).toContain('2 lines skipped above it; 1 missing value');

  const path = writeTemporaryFile('lake.csv', table);
  const model = runCli('train', path, '--column', 'level', '--states', '2');
  const runDecode = (output) =>
    runCli('decode', '--model', writeTemporaryFile('model.json', model), path, '--output', output);
  expect(await downloadFile(page, 'model')).toEqual({ name: 'lake-model.json', text: model });
  expect(await downloadFile(page, 'picture')).toEqual({ name: 'lake-states.svg', text: runDecode('svg') });
  const rows = await downloadFile(page, 'labeled rows');
  expect(rows).toEqual({ name: 'lake-states.csv', text: runDecode('csv') });
  expect(rows.text).toMatch(
    /^year;level;remark;state\n1980;1;'=1\+1;0\n1981;1,75;ok;0\n.*\n2019;51,25;ok;1\n$/s,
  );
});

test('rows that are separated by tabs download as .tsv', async () => {
  const page = await openPage();
  for (const [name, table, header] of [
    ['lake.tsv', LAKE.replaceAll(',', '\t'), 'year\tlevel\tnoise\tstate'],
    ['lake.txt', LAKE.replaceAll(',', '\t'), 'year\tlevel\tnoise\tstate'],
    ['lake.TSV', createTable('level', String), 'level\tstate'],
  ]) {
    await loadFile(page, name, table);
    const download = await downloadFile(page, 'labeled rows');
    expect([download.name, download.text.split('\n')[0]]).toEqual(['lake-states.tsv', header]);
  }
});

test('the first click after typing in a field downloads the result of the new settings', async () => {
  const page = await openPage();
  await loadFile(page, 'lake.csv', LAKE);
  await page.click('summary');
  await page.locator('[name=skipLines]').pressSequentially('2-3');
  expect((await downloadFile(page, 'labeled rows')).text).toMatch(/^year,level,noise,state\n1982,/);
  await page.locator('[name=missing]').pressSequentially('2.5');
  await waitUntilIdle(page);
  expect((await downloadFile(page, 'picture')).text).toContain('>missing<');
});

test('a file that is edited on disk stays usable, and choosing it again keeps the columns', async () => {
  const page = await openPage();
  const path = writeTemporaryFile('lake.csv', LAKE);
  await page.setInputFiles('#file', path);
  await expectTexts(page, '.series').toEqual(['level']);
  writeFileSync(path, `${LAKE}2020,50,3\n`);
  await selectOption(page, '.column', 'noise');
  expect(await page.textContent('#notes')).toContain('read 40 steps; column "noise"');
  await page.setInputFiles('#file', path);
  await expectTexts(page, '#notes').toEqual([expect.stringContaining('read 41 steps; column "noise"')]);
});

test('each remedy is a button that resolves its error, and the next file resets it', async () => {
  const page = await openPage();
  const newestFirst = createTable('year,level', (level, row) => `${2020 - row},${level}`);
  for (const [remedy, table] of [
    ['Set "Row order" to "last to first"', newestFirst],
    ['Set "Time column" to "none"', newestFirst],
    ['Add "n.b." to "Missing values"', LAKE.replace(/(?<=1987,)[\d.]+/, 'n.b.')],
    ['Add "8" to "Lines to skip"', LAKE.replace('1986,', 'new sensor from here,,\n1986,')],
    [
      'Set "Decimal mark" to "comma"',
      createTable('Messreihe 4\nDauer', (level) => level.toFixed(2).replace('.', ',')),
    ],
    [
      'Set "Blank lines" to "are missing values"',
      createTable('level', (level, row) => (row === 9 ? '' : level)),
    ],
    ['Set "Encoding" to "windows-1252"', Buffer.from(LAKE.replace('level', 'Höhe'), 'latin1')],
    ['Set "Values" to "categories"', createTable('price', (level) => `$${level}`)],
  ]) {
    await loadFile(page, 'lake.csv', table);
    expect(await page.textContent('#error'), remedy).not.toMatch(/--\w|^$/);
    await clickButton(page, remedy);
    expect(await page.textContent('#error'), remedy).toBe('');
    expect(await page.textContent('#notes'), remedy).toContain('read 40 steps');
  }
});

test('a second remedy adds to a list, and keeps the decimals of a column', async () => {
  const page = await openPage();
  const formatRow = (level, row) => ({ 7: 'n.b.', 30: 'Ausfall' })[row] ?? level.toFixed(2).replace('.', ',');
  await loadFile(
    page,
    'lake.csv',
    createTable('Jahr;Pegel', (level, row) => `${1980 + row};${formatRow(level, row)}`),
  );
  await clickButton(page, 'Add "n.b."');
  await clickButton(page, 'Add "Ausfall"');
  expect(await page.locator('[name=missing]').inputValue()).toBe('n.b.; Ausfall');
  expect((await getRows(page, 'States'))[1]).toContain('mean 1.776');
});

test('reports why a file is rejected, and where', async () => {
  const page = await openPage();
  for (const [name, content, reason] of [
    ['book.xlsx', 'PK\x03\x04', 'Save it as .npy or CSV'],
    ['genome.txt', '>chr1\nACGT\nGGCC\n', 'This is fasta, not a table'],
    ['empty.csv', '', 'empty.csv is empty'],
    ['header.csv', 'year,level\n', 'no observations'],
    ['long.csv', '1\n'.repeat(1_000_001), 'up to 1,000,000 rows'],
    ['compressed.csv.gz', 'x', 'up to 50 MB, uncompressed'],
    ['lake.csv', LAKE.replace('1983,', '1983,about '), 'lake.csv, line 5: "about 1.5" is not a number'],
  ]) {
    await loadFile(page, name, content);
    expect(await page.textContent('#error')).toContain(reason);
    expect([await page.isVisible('#chart'), await page.isDisabled('text=Download model')]).toEqual([
      false,
      true,
    ]);
  }
  await loadFile(page, 'next.csv', LAKE);
  await selectOption(page, '.family', 'poisson');
  expect(await page.textContent('#error')).toMatch(/^next.csv, line 3: .*received 1.75/);
});
