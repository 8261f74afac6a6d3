import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { expectPolled, expectTexts, navigateBack } from '../support/browsers.js';
import { writeTemporaryFile } from '../support/files.js';
import {
  expectBestPath,
  getModelText,
  loadFile,
  typeModel,
  typeObservations,
  usePlayground,
  WEATHER,
} from './page.js';

const openPage = usePlayground();
const USER_MODEL = WEATHER.replaceAll('Sunny', '晴');

async function openUserState() {
  const page = await openPage();
  await typeModel(page, USER_MODEL);
  await typeObservations(page, 'clean walk walk');
  await expectPolled(() => page.url()).toContain('&observations=');
  return page;
}

async function expectUserState(page) {
  await expectBestPath(page).toBe('Rainy, 晴, 晴');
  expect(await getModelText(page)).toBe(USER_MODEL);
  expect(await page.inputValue('#observations')).toBe('clean walk walk');
}

test('the state survives a reload and a navigation, and opens from its URL', async () => {
  const page = await openUserState();
  const url = page.url();
  await page.reload();
  await expectUserState(page);
  await page.goto('about:blank');
  await navigateBack(page);
  await expectUserState(page);
  await expectUserState(await openPage({ url: url }));
});

test('a truncated URL is reported', async () => {
  const url = (await openUserState()).url().slice(0, -3);
  await expectTexts(await openPage({ url: url }), '#notice').toEqual([
    expect.stringContaining('corrupt or truncated'),
  ]);
});

test("an edit of a genome's model gives a short URL", async () => {
  const page = await openPage();
  await page.selectOption('#example', 'lambda');
  await typeModel(page, (await getModelText(page)).replace('AT-rich', 'Poor'));
  await expectPolled(() => page.url()).toContain('#model=');
  expect(page.url().length).toBeLessThan(600);
  await expectTexts(await openPage({ url: page.url() }), 'dd').toContain('48,502');
});

test('Back, a button and the menu each return from an example to the model and the file', async () => {
  const page = await openUserState();
  await loadFile(page, writeTemporaryFile('days.txt', 'walk walk walk walk'));
  const restoreActions = [
    () => navigateBack(page),
    () => page.click('#restore'),
    () => page.selectOption('#example', 'draft-0'),
  ];
  for (const restoreState of restoreActions) {
    await page.selectOption('#example', 'weather');
    await expectBestPath(page).toBe('Sunny, Rainy, Rainy');
    await restoreState();
    await expectBestPath(page).toBe('晴, 晴, 晴, 晴');
    expect(await getModelText(page)).toBe(USER_MODEL);
    expect(await page.textContent('#file-name')).toBe('days.txt');
  }
});

test('a file survives being typed over, and its URL reports the omitted file', async () => {
  const page = await openPage();
  await loadFile(page, writeTemporaryFile('days.txt', 'walk walk'));
  await expectBestPath(page).toBe('Sunny, Sunny');
  await typeObservations(page, 'clean');
  await expectBestPath(page).toBe('Rainy');
  await navigateBack(page);
  await expectBestPath(page).toBe('Sunny, Sunny');
  await expectPolled(() => page.url()).toContain('days.txt');
  await expectTexts(await openPage({ url: page.url() }), '#notice').toEqual([
    'The URL does not include days.txt. Add it here.',
  ]);
});

test('a draft survives an edit of an example, a reload on an example and a visit to the data page', async () => {
  const page = await openUserState();
  for (const leaveDraft of [
    () => typeObservations(page, 'shop'),
    () => page.reload(),
    async () => {
      await page.click('text=See your own data');
      await page.click('text=Write a model');
    },
  ]) {
    await page.selectOption('#example', 'weather');
    await leaveDraft();
    await page.selectOption('#example', 'draft-0');
    await expectUserState(page);
  }
  await page.selectOption('#example', 'draft-1');
  expect(await page.inputValue('#observations')).toBe('shop');
});

test('an edit immediately before a reload is kept', async () => {
  const page = await openUserState();
  await Promise.all([
    page.waitForEvent('load'),
    page.evaluate(() => {
      const textArea = document.querySelector('#observations');
      textArea.value = 'clean';
      textArea.dispatchEvent(new Event('input'));
      // Cancels the debounce timer, which has the previous id, so that it cannot fire before the page unloads.
      clearTimeout(setTimeout(() => {}) - 1);
      location.reload();
    }),
  ]);
  await expectBestPath(page).toBe('Rainy');
  await expectTexts(page, '#example option[value^=draft]').toEqual(['Your own work']);
});

test('the sender is told what the URL omits', async () => {
  const page = await openPage();
  await loadFile(page, writeTemporaryFile('days.txt', 'walk'));
  await expectTexts(page, '#save-notice').toEqual([expect.stringContaining('does not include days.txt')]);
  // Typing a million characters would be slow.
  await page.locator('#observations').evaluate(
    (textArea, text) => {
      textArea.value = text;
      textArea.dispatchEvent(new Event('input'));
    },
    randomBytes(800_000).toString('base64').replace(/.{80}/g, '$&\n'),
  );
  await expectTexts(page, '#save-notice').toEqual([
    expect.stringContaining('does not include the observations'),
  ]);
  await page.selectOption('#example', 'weather');
  await expectTexts(page, '#save-notice').toEqual(['']);
});
