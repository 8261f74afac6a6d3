import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectPolled, expectTexts, expectWorkerCount, tapElement } from '../support/browsers.js';
import { serveSource } from '../support/servers.js';
import {
  clickButton,
  createTable,
  downloadFile,
  expectRows,
  getRows,
  LAKE,
  loadFile,
  selectFile,
  selectOption,
  useDataPage,
} from './page.js';

const openPage = useDataPage();
const NILE_PATH = `${process.env.VITERBI_DATA}/nile.csv`;
const getTooltipLines = (page) => page.locator('.tooltip div').allTextContents();

test('opens on an example, from the development server too, and links to the playground', async () => {
  const page = await openPage({}, serveSource);
  await expectTexts(page, '.track p').toEqual([
    'flow',
    'state 0',
    'state 1',
    'Missing',
    'Confidence, from 0 to 1',
    'date',
  ]);
  await page.getByRole('link', { name: 'playground' }).click();
  await expectTexts(page, 'h1').toEqual([expect.stringContaining('playground')]);
});

test("shows the table's years, and the states, transitions and segments as text", async () => {
  const page = await openPage();
  await loadFile(page, 'lake.csv', LAKE);
  const ticks = await page.locator('.axis text').allTextContents();
  expect([ticks[0], ticks[1], ticks.at(-1)]).toEqual(['1980', '1985', '2019']);
  await expectRows(page, 'States').toEqual([
    'State | level | Share | Segments | Mean duration',
    'state 0 | mean 1.738, SD 0.509 | 50% | 1 | 20',
    'state 1 | mean 50.775, SD 0.499 | 50% | 1 | 20',
  ]);
  await expectRows(page, 'Segments').toEqual([
    'State | First | Last | Rows | Confidence',
    'state 0 | 1980 | 1999 | 20 | 100.0%',
    'state 1 | 2000 | 2019 | 20 | 100.0%',
  ]);
  // With a pseudocount of 0.05 for each transition, state 0 is left with probability 1.05 / 20.1.
  await expectRows(page, 'Transitions').toEqual([
    'From | to 0 | to 1 | Expected duration',
    'state 0 | 94.8% | 5.2% | 19.1',
    'state 1 | 0.3% | 99.7% | 382',
  ]);
});

test.runIf(existsSync(NILE_PATH))("finds the Nile's change point", async () => {
  const page = await openPage();
  await loadFile(page, 'nile.csv', readFileSync(NILE_PATH));
  expect((await getRows(page, 'Segments')).slice(1)).toEqual([
    expect.stringContaining('state 1 | 1871 | 1898'),
    expect.stringContaining('state 0 | 1899 | 1970'),
  ]);
  expect((await getRows(page, 'States'))[2]).toContain('mean 1,097, SD 134');
});

test('200,000 rows can be zoomed, panned, and read by pointer or keyboard', async () => {
  const page = await openPage();
  const getLevel = (row) => (row >= 150_000 && row < 150_100 ? 50 : 1) + (row % 4);
  const rows = Array.from({ length: 200_000 }, (_, row) => `${10 * row},${getLevel(row)}`);
  await loadFile(page, 'long.csv', `time,level\n${rows.join('\n')}`);
  await expectTexts(page, '.range').toEqual(['1 to 200,000 of 200,000']);
  expect(await page.locator('.plot .values').count()).toBe(2);
  await page.getByRole('button', { name: '1500000' }).click();
  await expectTexts(page, '.range').toEqual(['149,951 to 150,150 of 200,000']);

  const { x, y, width } = await page.locator('.track').boundingBox();
  await page.mouse.move(x + (width * 101.5) / 200, y + 80);
  await expectPolled(() => getTooltipLines(page)).toEqual([
    'time: 1500510',
    'level: 53',
    'state 1',
    'confidence: 100%',
  ]);
  await page.mouse.down();
  await page.mouse.move(x + (width * 51.5) / 200, y + 80, { steps: 2 });
  await page.mouse.up();
  await expectTexts(page, '.range').toEqual(['150,001 to 150,200 of 200,000']);

  await page.mouse.move(0, 0);
  await page.focus('.track');
  await page.keyboard.press('Shift+ArrowRight');
  expect((await getTooltipLines(page))[0]).toBe('time: 1500000');
  await page.keyboard.press('Shift+ArrowLeft');
  expect((await getTooltipLines(page)).slice(0, 3)).toEqual(['time: 1499990', 'level: 4', 'state 0']);
  await expectTexts(page, '.range').toEqual(['150,000 to 150,199 of 200,000']);
});

test('a column of words has tracks and no plot, and a tap shows its value', async () => {
  const page = await openPage({ hasTouch: true });
  await loadFile(
    page,
    'days.csv',
    createTable('day,sky', (level, row) => `${row},${level < 9 ? 'sun' : 'rain'}`),
  );
  expect([await page.locator('svg.segments').count(), await page.locator('.plot').count()]).toEqual([2, 0]);
  expect((await getRows(page, 'States')).join()).toContain('| sun over 99%, rain under 1% | 50%');
  await tapElement(page.locator('svg.segments').first(), { x: 5, y: 5 });
  expect((await getTooltipLines(page)).slice(0, 2)).toEqual(['day: 0', 'sky: sun']);
});

test('a range of state counts gives the BIC table, and a warning if the highest is best', async () => {
  const page = await openPage();
  const createSteps = (levelCount) =>
    Array.from(
      { length: 280 },
      (_, row) =>
        100 * (Math.floor(row / 20) % levelCount) +
        Math.sin(row) ** 3 +
        Math.sin(row * row) +
        Math.cos(row ** 3),
    ).join('\n');
  await loadFile(page, 'two.csv', createSteps(2));
  expect(await page.isVisible('#comparison')).toBe(false);
  await selectOption(page, '#states', '1-6');
  const rows = (await getRows(page, 'Number of states')).slice(1).map((row) => row.split(' | '));
  expect(rows.map(([stateCount]) => stateCount)).toEqual([...'123456']);
  const bics = rows.map(([, , bic]) => Number(bic.replace(',', '')));
  expect(rows[bics.indexOf(Math.min(...bics))]).toEqual([
    '2',
    expect.any(String),
    expect.any(String),
    'selected',
  ]);
  await expectTexts(page, '#warnings li').toEqual([]);
  await loadFile(page, 'seven.csv', createSteps(7));
  await expectTexts(page, '#warnings li').toEqual([
    expect.stringContaining('6, is the highest that was tried'),
  ]);
});

test('a long fit shows its progress, and can be canceled and restarted', async () => {
  const page = await openPage();
  await selectOption(page, '#states', '12');
  const values = Array.from({ length: 300_000 }, (_, row) => Math.sin(row * row).toFixed(3));
  await selectFile(page, 'long.csv', values.join('\n'));
  await expectPolled(() => page.locator('#progress').evaluate(({ position }) => position)).toBeGreaterThan(0);
  expect(await page.textContent('#percentage')).toMatch(/^\d\d?%$/);
  expect(await page.isVisible('#chart')).toBe(false);
  await clickButton(page, 'Cancel');
  expect(await page.textContent('#status')).toBe('Canceled.');
  await expectWorkerCount(page, 0);
  await page.getByRole('button', { name: 'Fit again' }).click();
  await expectTexts(page, '#status').toEqual(['Fitting…']);
  await loadFile(page, 'lake.csv', LAKE);
  expect(await page.textContent('#notes')).toContain('lake.csv: read 40 steps');
  // Only the idle worker of the completed fit remains.
  await expectWorkerCount(page, 1);
});

test("shows train's warnings, with their lines", async () => {
  const page = await openPage();
  await loadFile(
    page,
    'lake.csv',
    createTable('level', (level, row) => (row === 9 ? 99999 : level)),
  );
  await expectTexts(page, '#warnings li').toEqual([expect.stringContaining('99999 in lake.csv, line 11')]);
});

test('every state color has a contrast of 3:1 with both backgrounds, in light and dark', async () => {
  const page = await openPage();
  await selectOption(page, '#states', '12');
  for (const colorScheme of ['light', 'dark']) {
    const contrasts = await page.evaluate((scheme) => {
      document.documentElement.style.colorScheme = scheme;
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      const computeLuminance = (element) => {
        context.fillStyle = getComputedStyle(element).backgroundColor;
        context.fillRect(0, 0, 1, 1);
        const [red, green, blue] = Array.from(
          context.getImageData(0, 0, 1, 1).data,
          (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const backgrounds = ['.card', 'svg.segments'].map((selector) =>
        computeLuminance(document.querySelector(selector)),
      );
      return Array.from(document.querySelectorAll('#state-table .swatch'), computeLuminance).flatMap(
        (luminance) =>
          backgrounds.map((background) => Math.max(luminance / background, background / luminance)),
      );
    }, colorScheme);
    expect(contrasts).toHaveLength(24);
    expect(Math.min(...contrasts), colorScheme).toBeGreaterThanOrEqual(3);
  }
});

test('on a phone, long and Chinese names are text, and nothing overflows', async () => {
  const name = `<img src=x> ${'高气压系统'.repeat(8)} ${'WWW mmm level '.repeat(5)}end`;
  const page = await openPage({ viewport: { width: 360, height: 800 } });
  const formatRow = (level, row) => `2024-03-01T10:${10 + row}:00Z,${1e6 * level}`;
  await loadFile(page, `${'W'.repeat(60)}.csv`, createTable(`time,${name}`, formatRow));
  await expectTexts(page, '.series').toEqual([name]);
  const countClippedLabels = () =>
    Array.from(document.querySelectorAll('#chart :is(text, p)'), (label) =>
      label.getBoundingClientRect(),
    ).filter(({ left, right }) => left < 0 || right > innerWidth).length;
  expect(await page.evaluate(countClippedLabels)).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await downloadFile(page, 'labeled rows')).text).toMatch(/^\ufefftime,<img/);
});
