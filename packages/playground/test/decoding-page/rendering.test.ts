import { expect, test } from 'vitest';
import { expectTexts } from '../support/browsers.js';
import { serveSource } from '../support/servers.js';
import { expectBestPath, PHONE, typeModel, typeObservations, usePlayground, WEATHER } from './page.js';

const openPage = usePlayground();

/** The text of each element that is fully visible: not clipped and not covered. */
const getVisibleTexts = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements.flatMap((element) => {
      element.scrollIntoView({ block: 'center', inline: 'nearest' });
      const range = document.createRange();
      range.selectNodeContents(element);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      const corners = [
        document.elementFromPoint(left + 1, top + 2),
        document.elementFromPoint(right - 1, bottom - 2),
      ];
      return corners.every((found) => element.contains(found)) ? [element.textContent] : [];
    }),
  );

test('the best path is drawn through the trellis, with positions from 1', async () => {
  const page = await openPage();
  await expectBestPath(page).toBe('Sunny, Rainy, Rainy');
  await expectTexts(page, '.on-path').toEqual(['0.0384', '0.01344', '0.24']);
  await expectTexts(page, '.observation small').toEqual(['1', '2', '3']);
  await expectTexts(page, '#segments tbody td:not(:last-child)').toEqual([
    'Sunny',
    '1',
    '1',
    'Rainy',
    '2',
    '3',
  ]);
});

test('the page runs from the development server too', async () => {
  await expectBestPath(await openPage({ url: await serveSource() })).toBe('Sunny, Rainy, Rainy');
});

test('small probabilities keep their digits', async () => {
  const page = await openPage();
  await typeModel(page, { start: { s: 1 }, transition: [[1]], emission: [{ a: 0.0000999, b: 0.9999001 }] });
  await typeObservations(page, 'a a');
  await expectTexts(page, '.node').toEqual(['9.99e-5', '9.98e-9']);
});

test.each([
  ['High pressure', 'High pressure system'],
  ['副热带高气压带控制下的晴天', '副热带高气压带控制下的阴天'],
  ['<img src=x>', 'Pneumonoultramicroscopicsilicovolcanoconiosis'],
])(
  'the labels %j and %j are fully visible on a phone, as text, beside a trellis or a track',
  async (...labels) => {
    const page = await openPage({ viewport: PHONE });
    await typeModel(page, WEATHER.replaceAll('Rainy', labels[0]).replaceAll('Sunny', labels[1]));
    await typeObservations(page, 'clean clean walk walk walk '.repeat(6));
    expect(await getVisibleTexts(page, '.trellis .state')).toEqual(labels);

    const scrolled = await page.locator('#chart .scroll').evaluate((box) => {
      box.scrollLeft = box.scrollWidth;
      return box.scrollLeft;
    });
    expect(scrolled).toBeGreaterThan(1000);
    expect((await page.locator('.trellis .state').first().boundingBox()).x).toBeGreaterThan(0);

    await typeObservations(page, 'clean clean walk walk walk '.repeat(20));
    expect(await getVisibleTexts(page, '.track p:has(.swatch)')).toEqual(labels);
    expect(await page.locator('main img:not(.cm-widgetBuffer)').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  },
);

test('on a phone the whole result is on the first screen, at full size', async () => {
  const page = await openPage({ viewport: PHONE });
  for (const node of await page.locator('.node').all()) {
    const { x, y, width, height } = await node.boundingBox();
    expect(x + width).toBeLessThan(PHONE.width);
    expect(y + height).toBeLessThan(PHONE.height);
    expect(height).toBeGreaterThan(28);
  }
  expect(await page.locator('.node').count()).toBe(6);
  expect(await page.locator('#chart .scroll').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test('the trellis has no edge for a transition of probability zero', async () => {
  const page = await openPage();
  await typeObservations(page, 'walk walk');
  await typeModel(page, {
    ...JSON.parse(WEATHER),
    transition: [
      [0.5, 0.5],
      [0, 1],
    ],
  });
  expect(await page.getAttribute('.edges', 'd')).toBe('M0 0L1 0M0 0L1 1M0 1L1 1');
});
