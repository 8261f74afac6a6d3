// Helpers that drive the decoding page.
import { readFileSync } from 'node:fs';
import { captureDownload, expectPolled, useBrowser } from '../support/browsers.js';
import { runCli, writeTemporaryFile } from '../support/files.js';
import { serveBuilt } from '../support/servers.js';

export const PHONE = { width: 360, height: 760 };
export const WEATHER = readFileSync('../../examples/weather.json', 'utf8');
export const GC_CONTENT = readFileSync('../../examples/gc-content.json', 'utf8');

/** Returns a function that opens the page, and waits for its first result. */
export function usePlayground() {
  const openPage = useBrowser();
  return async ({ url = '', viewport = { width: 1280, height: 900 } } = {}) => {
    const page = await openPage(url || (await serveBuilt()), { viewport });
    await waitUntilIdle(page);
    return page;
  };
}

export const waitUntilIdle = (page) =>
  page.waitForSelector('#results[aria-busy=false]', { state: 'attached' });
export const expectBestPath = (page) =>
  expectPolled(async () => (await page.getAttribute('.trellis', 'aria-label')).replace('Best path: ', ''));
export const getModelText = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');

export async function typeModel(page, model) {
  await page.focus('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  // In Firefox, `keyboard.insertText` edits the DOM behind the editor. A paste is the same in both browsers.
  await page.locator('.cm-content').evaluate(
    (editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(
        Object.assign(new Event('paste', { bubbles: true, cancelable: true }), { clipboardData }),
      );
    },
    typeof model === 'string' ? model : JSON.stringify(model, null, 1),
  );
  await waitUntilIdle(page);
}

export async function typeObservations(page, text) {
  await page.fill('#observations', text);
  await waitUntilIdle(page);
}

export async function loadFile(page, path) {
  await page.setInputFiles('#file', path);
  await waitUntilIdle(page);
}

export async function downloadBed(page) {
  return (await captureDownload(page, () => page.click('#download'))).text;
}

export const runCliForBed = (model, path) =>
  runCli(
    'decode',
    '--model',
    writeTemporaryFile('model.json', model),
    '--output',
    'bed',
    '--confidence',
    path,
  );
