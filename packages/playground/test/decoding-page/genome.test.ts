import { expect, test } from 'vitest';
import { expectPolled, expectTexts } from '../support/browsers.js';
import { writeTemporaryFile } from '../support/files.js';
import {
  downloadBed,
  GC_CONTENT,
  loadFile,
  runCliForBed,
  typeModel,
  typeObservations,
  usePlayground,
  WEATHER,
} from './page.js';

const openPage = usePlayground();

/** Five million bases, with evenly spaced islands of 200 and one run of 10 N. */
function writeGenome(islandSelector) {
  const flank = 'AT'.repeat((5e6 / islandSelector - 200) / 4);
  const bases = `${flank}${'GC'.repeat(100)}${flank}`.repeat(islandSelector);
  return writeTemporaryFile(
    'genome.fa',
    `>chr1\n${bases.slice(0, 1000)}${'N'.repeat(10)}${bases.slice(1010)}\n`,
  );
}

async function openLambda() {
  const page = await openPage();
  await page.selectOption('#example', 'lambda');
  await expectTexts(page, 'dd').toEqual(['48,502', '7', '-66700.9493', 'wasm']);
  return page;
}

const getBarWidths = (page, selector) =>
  page
    .locator(`${selector} rect`)
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));

test('progress replaces the previous result, and every segment is listed and downloaded', async () => {
  const page = await openLambda();
  const path = writeGenome(400);
  // Records the page when it first shows the file's name.
  const stateWhileLoading = await page.evaluateHandle(() => {
    const snapshot = {};
    new MutationObserver((_, observer) => {
      snapshot.status = document.querySelector('#status').textContent;
      snapshot.progress = document.querySelector('#progress').checkVisibility();
      snapshot.results = document.querySelectorAll('dd, .track, #segments td').length;
      observer.disconnect();
    }).observe(document.querySelector('#file-name'), { childList: true });
    return snapshot;
  });
  await loadFile(page, path);
  expect(await stateWhileLoading.jsonValue()).toEqual({
    status: 'Reading genome.fa…',
    progress: true,
    results: 0,
  });
  expect(await page.isVisible('#progress')).toBe(false);

  const bed = await downloadBed(page);
  expect(bed.match(/\n/g)).toHaveLength(801);
  expect(bed).toBe(runCliForBed(GC_CONTENT, path));
  for (let pageIndex = 0; pageIndex < 4; pageIndex++) await page.click('text=Next');
  await expectTexts(page, '#segments tbody td').toEqual([
    'AT-rich',
    '4,993,851',
    '5,000,000',
    expect.any(String),
  ]);
});

test('the track marks the unlisted symbols that the model takes as missing', async () => {
  const page = await openPage();
  await typeModel(page, { ...JSON.parse(WEATHER), unknown: 'missing' });
  await typeObservations(page, `${'walk '.repeat(50)}swim ${'shop '.repeat(50)}NA`);
  expect(await getBarWidths(page, '.missing')).toHaveLength(2);
});

test('the track hides no island, marks N, and zooms', async () => {
  const page = await openLambda();
  await loadFile(page, writeGenome(50));
  const islandSelector = '[aria-label="The segments of GC-rich"]';
  expect((await getBarWidths(page, islandSelector)).filter((width) => width >= 1)).toHaveLength(50);
  expect(await getBarWidths(page, '.missing')).toEqual([1]);
  await expectTexts(page, '.range').toEqual(['1 to 5,000,000 of 5,000,000']);

  await page.click('text=Zoom in');
  await expectTexts(page, '.range').toEqual(['1,875,001 to 3,125,000 of 5,000,000']);
  await page.click('#segments tbody >> text="49,901"');
  await expectTexts(page, '.range').toEqual(['49,801 to 50,200 of 5,000,000']);
  const { width } = await page.locator('.track').boundingBox();
  expect(await getBarWidths(page, islandSelector)).toEqual([expect.closeTo(width / 2, -1)]);
  await page.setViewportSize({ width: 500, height: 900 });
  await expectPolled(() => getBarWidths(page, islandSelector)).not.toEqual([expect.closeTo(width / 2, -1)]);
  await expectTexts(page, '.range').toEqual(['49,801 to 50,200 of 5,000,000']);

  await page.click('button:text-is("All")');
  await page.hover(islandSelector);
  await page.mouse.wheel(0, -1000);
  await expectPolled(async () => (await getBarWidths(page, islandSelector)).length).toBeLessThan(20);
});
