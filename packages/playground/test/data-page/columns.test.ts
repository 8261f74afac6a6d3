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
const formatDecimalComma = (value) => String(value).replace('.', ',');
const formatMonth = (index) =>
  `${String((index % 12) + 1).padStart(2, '0')}.${2000 + Math.floor(index / 12)}`;

test('takes a dropped file, and follows the column and the number of states', async () => {
  const page = await openPage();
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], 'lake.csv'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, LAKE);
  await expectTexts(page, '.column option').toEqual(['year', 'level', 'noise']);
  await expectTexts(page, '.series').toEqual(['level']);
  await page.selectOption('.column', 'noise');
  await selectOption(page, '#states', '4');
  expect(await getRows(page, 'States')).toHaveLength(5);
  await expectTexts(page, '.series').toEqual(['noise']);
});

test('the first guess is neither a time nor an identifier', async () => {
  const page = await openPage();
  for (const [header, formatRow, axisName] of [
    [
      'Zeit (s);Station;level',
      (level, row) => `${formatDecimalComma(row / 10)};17;${formatDecimalComma(level)}`,
      'Zeit (s)',
    ],
    ['period,level', (level, row) => `${formatMonth(row)},${level}`, 'period'],
    ['period,level', (level, row) => `${formatMonth(3 * row)},${level}`, 'period'],
    ['season,level', (level, row) => `${1980 + (row >> 1)},${level}`, 'season'],
    ['Year,Quarter,level', (level, row) => `${1980 + (row >> 2)},${(row % 4) + 1},${level}`, 'Year'],
    ['countdown,level', (level, row) => `${500 - row},${level}`],
    ['plot,sampleId,level', (level, row) => `${row >> 3},${(row * 37) % 101},${level}`],
    ['Pegel;Nord\nDatum;level', (level, row) => `01.01.${1980 + row};${formatDecimalComma(level)}`, 'Datum'],
    ['site,level,remark', (_, row) => `A,${row * row},ok`],
  ]) {
    await loadFile(page, 'table.csv', createTable(header, formatRow));
    expect(await page.locator('.series, .axis-name').allTextContents(), header).toEqual(
      ['level', axisName].filter(Boolean),
    );
  }
  await loadFile(
    page,
    'falling.csv',
    createTable('year,level', (level, row) => `${2020 - row},${level}`),
  );
  expect(await page.inputValue('.column')).toBe('level');
});

test('columns with one name, or with none, can each be chosen', async () => {
  const page = await openPage();
  await loadFile(
    page,
    'twins.csv',
    createTable(',level,level', (level, row) => `${row},${level},${level + 1000}`),
  );
  await expectTexts(page, '.column option').toEqual([
    'no name (column 1)',
    'level (column 2)',
    'level (column 3)',
  ]);
  expect((await getRows(page, 'States'))[1]).toContain('mean 1.738,');
  await selectOption(page, '.column', { label: 'level (column 3)' });
  expect((await getRows(page, 'States'))[1]).toContain('mean 1,001.73');
});

test("several columns, their families and a group column give the command line's model", async () => {
  const table = createTable('site,day,level,fish,sky', (level, row) =>
    [
      row < 30 ? 'north' : 'south',
      row % 30,
      level,
      (row % 3) + (level > 9 ? 8 : 0),
      level > 9 ? 'rain' : 'sun',
    ].join(),
  );
  const page = await openPage();
  await loadFile(page, 'sites.csv', table);
  await clickButton(page, 'Add a column');
  await clickButton(page, 'Add a column');
  await selectOption(page, '.family >> nth=1', 'poisson');
  await selectOption(page, '#group', 'site');
  const [header, firstRow] = await getRows(page, 'States');
  expect(header).toMatch(/^State \| level \| fish \| sky \|/);
  expect(firstRow).toMatch(/^state 0 \| mean 1.738, SD 0.509 \| mean 0.95, SD 0.975 \| sun over 99%/);
  const options =
    '--states 2 --group site --column level,fish,sky --emission gaussian,poisson,categorical'.split(' ');
  expect((await downloadFile(page, 'model')).text).toBe(
    runCli('train', writeTemporaryFile('sites.csv', table), ...options),
  );

  await expectTexts(page, '#sequence option').toEqual(['north', 'south']);
  await page.selectOption('#sequence', 'south');
  expect((await getRows(page, 'Segments')).slice(1)).toEqual(['state 1 | 0 | 9 | 10 | 100.0%']);

  await selectOption(page, '.column >> nth=2', 'level');
  expect(await page.textContent('#error')).toContain('"level" is selected twice');
  await page.getByRole('button', { name: 'Remove this column' }).first().click();
  await expectTexts(page, '.series').toEqual(['fish', 'level']);
  expect(await page.inputValue('.family >> nth=0')).toBe('poisson');
});

test("a minimum duration removes short segments, and gives the command line's model", async () => {
  const table = createTable('level', (level, row) => (row === 8 ? 50.5 : level));
  const page = await openPage();
  const getSegmentLengths = async () =>
    (await getRows(page, 'Segments'))
      .slice(1)
      .map((row) => Number(row.split(' | ')[2]) - Number(row.split(' | ')[1]) + 1);
  await loadFile(page, 'lake.csv', table);
  expect(await getSegmentLengths()).toEqual([8, 1, 11, 20]);
  await page.fill('#min-duration', '5');
  await waitUntilIdle(page);
  expect(Math.min(...(await getSegmentLengths()))).toBeGreaterThanOrEqual(5);
  const model = runCli(
    'train',
    writeTemporaryFile('lake.csv', table),
    '--states',
    '2',
    '--min-duration',
    '5',
  );
  expect((await downloadFile(page, 'model')).text).toBe(model);
  const [, stay, , expectedDuration] = (await getRows(page, 'Transitions'))[1].split(' | ');
  expect(Number.parseFloat(stay)).toBeCloseTo(100 * JSON.parse(model).transition[0][0], 1);
  expect(Number(expectedDuration)).toBeCloseTo(4 + 1 / JSON.parse(model).transition[0][1], 0);
  await page.fill('#min-duration', '2.5');
  await expectTexts(page, '#error').toEqual([expect.stringContaining('must be a whole number')]);
});
