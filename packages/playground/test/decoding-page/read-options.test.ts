import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectPolled, expectTexts } from '../support/browsers.js';
import { writeTemporaryFile } from '../support/files.js';
import { expectBestPath, loadFile, typeModel, typeObservations, usePlayground } from './page.js';

const openPage = usePlayground();
const LEVEL_MODEL = {
  states: ['low', 'high'],
  start: [0.5, 0.5],
  transition: [
    [0.5, 0.5],
    [0.5, 0.5],
  ],
  emission: { type: 'gaussian', means: [1, 9], variances: [1, 1] },
};
const NEWEST_FIRST = 'date,level\n2024-01-03,9\n2024-01-02,1\n2024-01-01,1\n';

async function openLevelModel() {
  const page = await openPage();
  await typeModel(page, LEVEL_MODEL);
  return page;
}

test("each of a reader's remedies is a button that resolves its error", async () => {
  const page = await openLevelModel();
  for (const [remedy, name, content, path] of [
    ['Set "Row order" to "last to first"', 'a.csv', NEWEST_FIRST, 'low, low, high'],
    ['Set "Decimal mark" to "comma"', 'b.csv', '8,5\n1,25\n9,5\n', 'high, low, high'],
    ['Set "Columns" to "y"', 'c.csv', 'x,y\n1,9\n1,9\n9,1\n', 'high, high, low'],
    ['Add "n.b." to "Missing values"', 'd.csv', 'x\n9\nn.b.\n9\n9\n', /^high, \w+, high, high$/],
    [
      'Set "Bin size" to "row"',
      'e.bedgraph',
      'c\t0\t70\t1\nc\t70\t170\t9\nc\t170\t300\t9\nc\t300\t345\t1\n',
      'low, high, high, low',
    ],
  ]) {
    await loadFile(page, writeTemporaryFile(name, content));
    await page.getByRole('button', { name: remedy }).click();
    await expectBestPath(page).toMatch(path);
    expect(await page.textContent('#observations-error')).toBe('');
  }
});

test('the URL keeps the read options, and an option that does not apply can be reset', async () => {
  const page = await openLevelModel();
  await page.selectOption('#format', 'csv');
  await typeObservations(page, NEWEST_FIRST);
  await page.getByRole('button', { name: 'last to first' }).click();
  await expectPolled(() => page.url()).toContain('reverse=true');

  const sharedPage = await openPage({ url: page.url() });
  await expectBestPath(sharedPage).toBe('low, low, high');
  await expectTexts(sharedPage, '#read-options summary').toEqual(['How the input is read (1 set)']);
  await expectTexts(sharedPage, '#segments tbody td:nth-child(2)').toEqual(['2024-01-01', '2024-01-03']);
  await sharedPage.selectOption('#format', 'tokens');
  await typeObservations(sharedPage, '9 1');
  await sharedPage.getByRole('button', { name: 'Reset "Row order"' }).click();
  await expectBestPath(sharedPage).toBe('high, low');
});

test('a file that is edited on disk stays usable, and its values are plotted', async () => {
  const page = await openLevelModel();
  const path = writeTemporaryFile('levels.txt', '1 9 '.repeat(30));
  await loadFile(page, path);
  writeFileSync(path, '1');
  await typeModel(page, { ...LEVEL_MODEL, states: ['dry', 'wet'] });
  await expectTexts(page, '.track p').toEqual(['value', 'dry', 'wet', 'Confidence, from 0 to 1']);
  await expectTexts(page, '.range').toEqual(['1 to 60 of 60']);
});
