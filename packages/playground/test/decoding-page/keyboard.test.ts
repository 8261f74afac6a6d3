import { expect, test } from 'vitest';
import { expectTexts } from '../support/browsers.js';
import { getModelText, typeModel, typeObservations, usePlayground } from './page.js';

const openPage = usePlayground();
const getFocusedText = (page) => page.evaluate(() => document.activeElement.textContent);

test('the track chart zooms and pans by keyboard, and keeps its zoom after an edit', async () => {
  const page = await openPage();
  await typeObservations(page, 'walk '.repeat(1600));
  await page.focus('.track');
  for (const [key, range] of [
    ['+', '601 to 1,000'],
    ['ArrowRight', '701 to 1,100'],
    ['Home', '1 to 400'],
    ['ArrowLeft', '1 to 400'],
    ['End', '1,201 to 1,600'],
    ['ArrowLeft', '1,101 to 1,500'],
  ]) {
    await page.keyboard.press(key);
    await expectTexts(page, '.range').toEqual([`${range} of 1,600`]);
  }
  await typeModel(page, (await getModelText(page)).replaceAll('Sunny', 'Dry'));
  await expectTexts(page, '.track p').toContain('Dry');
  await expectTexts(page, '.range').toEqual(['1,101 to 1,500 of 1,600']);
  await typeObservations(page, 'walk '.repeat(1000));
  await expectTexts(page, '.range').toEqual(['601 to 1,000 of 1,000']);
  await page.selectOption('#example', 'casino');
  await expectTexts(page, '.range').toEqual(['1 to 300 of 300']);
});

test('a button that becomes disabled keeps the focus, and ignores activation', async () => {
  const page = await openPage();
  await typeObservations(page, 'walk walk walk clean clean clean '.repeat(150));
  for (const [label, range] of [
    ['Next', '201 to 300 of 300'],
    ['Previous', '1 to 200 of 300'],
  ]) {
    await page.focus(`text=${label}`);
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await expectTexts(page, '#segments small').toEqual([range]);
    expect(await getFocusedText(page)).toBe(label);
  }
  await page.press('#benchmark', 'Enter');
  await expectTexts(page, '.engine').toHaveLength(2);
  expect(await getFocusedText(page)).toBe('Run on this model');
});
