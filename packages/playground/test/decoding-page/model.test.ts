import { expect, test } from 'vitest';
import { expectTexts } from '../support/browsers.js';
import { GC_CONTENT, typeModel, typeObservations, usePlayground, WEATHER } from './page.js';

const openPage = usePlayground();

test('a typo is reported with its line, and marked in the editor', async () => {
  const page = await openPage();
  const cases = [
    [WEATHER.replace('"Sunny": 0.3', '"Suny": 0.3'), '"Suny"', /^Line 5: .*"Suny".*Did you mean "Sunny"/],
    [WEATHER.replace('"Sunny": 0.4', '"sunny": 0.4'), '"sunny"', /^Line 3: .*Did you mean "Sunny"/],
    [WEATHER.replace('"Rainy": { "walk', '"Rany": { "walk'), '"Rany"', /^Line 9: .*Did you mean "Rainy"/],
    [
      WEATHER.replace('{', '{ "states": ["Rainy", "Sunny"],').replace('"Sunny": 0.3', '"Suny": 0.3'),
      '"Suny"',
      /^Line 5: .*Did you mean "Sunny"/,
    ],
    [WEATHER.replace('0.7', '0,7'), '0,7', /^Line 5: 0,7 has a decimal comma. Write 0.7.$/],
    [GC_CONTENT.replace('0.2464', '0,2464'), '0,2464', /^Line 12: 0,2464 has a decimal comma/],
    [WEATHER.replace('0.7', '70%'), '%', /^Line 5: .*Write numbers as in 0.7/],
    [WEATHER.replace('0.7,', '0.7'), '"Sunny"', /^Line 5: A comma is missing/],
    [
      WEATHER.replace('0.7', '0.6'),
      '{ "Rainy": 0.6, "Sunny": 0.3 }',
      /^Line 5: transition\.Rainy: .*sum of 0\.9/,
    ],
    [GC_CONTENT.replace('0.2983', '-1'), '-1', /^Line 12: emission\["GC-rich"\]\.G/],
    [WEATHER.replace('"emission"', '"emision"'), '"emision"', /^Line 8: .*Did you mean "emission"/],
  ];
  for (const [model, markedText, message] of cases) {
    await typeModel(page, model);
    expect(await page.textContent('#model-diagnostics')).toMatch(message);
    expect((await page.locator('.cm-lintRange-error').allTextContents()).join('')).toBe(markedText);
    await page.click('#model-diagnostics button');
    expect(await page.evaluate(() => String(getSelection()))).toBe(markedText);
  }
  await typeModel(page, '');
  await expectTexts(page, '#status').toEqual(['No result until the model is valid.']);
  await typeModel(page, WEATHER);
  await expectTexts(page, '#model-diagnostics p, .cm-lintRange').toEqual([]);
  await expectTexts(page, '.cm-lineNumbers .cm-gutterElement').toContain('12');
});

const SUNNY_ROW = /"walk": 0.6, "shop": 0.3, "clean": 0.1/;
const CHINESE_WEATHER = WEATHER.replaceAll('walk', '散步')
  .replaceAll('shop', '购物')
  .replaceAll('clean', '打扫');

test('emission rows that list different symbols get a warning, and their implied zeros are marked', async () => {
  const page = await openPage();
  await expectTexts(page, '#tables td').toEqual('0.6 0.4 0.7 0.3 0.4 0.6 0.1 0.4 0.5 0.6 0.3 0.1'.split(' '));
  const rowsByIndex = { ...JSON.parse(WEATHER), emission: [{ a: 0.5, b: 0.5 }, { a: 1 }] };
  for (const [model, warning, zeroCount] of [
    [
      WEATHER.replace('"walk": 0.6', '"wlak": 0.6'),
      'Line 10: "Sunny" omits "walk", which implies probability zero. Only this row lists "wlak".',
      2,
    ],
    [WEATHER.replace(SUNNY_ROW, '"wlak": 0.6, "shp": 0.3, "clean": 0.1'), '"Sunny" omits "walk", "shop",', 4],
    [
      WEATHER.replace(SUNNY_ROW, '"Walk": 0.6, "Shop": 0.3, "Clean": 0.1'),
      'Only this row lists "Walk", "Shop", "Clean".',
      6,
    ],
    [CHINESE_WEATHER.replace('"散步": 0.6', '"散布": 0.6'), '"Sunny" omits "散步"', 2],
    [rowsByIndex, 'Row 2 omits "b"', 1],
  ]) {
    await typeModel(page, model);
    expect(await page.textContent('#model-diagnostics')).toContain(warning);
    expect(await page.locator('[aria-label=emission] .implied-zero').count()).toBe(zeroCount);
  }
});

test('a model that lists its symbols gets no warning, and shows its sparse and log tables', async () => {
  const page = await openPage();
  await typeModel(page, {
    scale: 'log',
    symbols: ['walk', 'walks'],
    start: { a: 0 },
    transition: { type: 'sparse', from: ['a', 'b', 'b'], to: ['b', 'a', 'b'], values: [0, -1, null] },
    emission: { a: { walk: 0 }, b: { walks: -2 } },
  });
  await expectTexts(page, '#tables td').toEqual('0 (0) (0) 0 -1 null 0 (0) (0) -2'.split(' '));
  expect(await page.textContent('#model-diagnostics')).toBe('');
});

test('a duplicate key gets a warning', async () => {
  const page = await openPage();
  await typeModel(page, WEATHER.replace('"walk": 0.6', '"walk": 0.2, "walk": 0.6'));
  await expectTexts(page, '#model-diagnostics p').toEqual([
    'Line 10: "walk" is a duplicate key. This entry overrides the earlier one.',
  ]);
});

const THREE_STEPS = {
  symbols: ['x', 'y'],
  start: { a: 1 },
  transition: { a: { b: 1 }, b: { c: 1 } },
  end: { c: 1 },
  emission: { a: { x: 1 }, b: { x: 0.5, y: 0.5 }, c: { y: 1 } },
};

test.each([
  ['any length', WEATHER, 'walk', 'over 1,000,000 sampled steps'],
  ['a finite length', THREE_STEPS, 'x y y', 'sequences of 3 sampled steps'],
])('the benchmark runs on a model of %s', async (_, model, observations, workload) => {
  const page = await openPage();
  await typeModel(page, model);
  await typeObservations(page, observations);
  await page.click('#benchmark');
  await expectTexts(page, '.engine span:first-child').toEqual(['WebAssembly', 'TypeScript']);
  expect(await page.textContent('#benchmark-result')).toContain(`${workload}, with the same path and score`);
  expect(await page.textContent('#model-diagnostics')).toBe('');
});

test('an empty editor asks for a model', async () => {
  const page = await openPage();
  await typeModel(page, ' ');
  expect(await page.textContent('#model-diagnostics')).toBe('Write a model here, or pick an example.');
});
