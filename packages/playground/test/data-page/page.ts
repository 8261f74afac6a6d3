// Helpers that drive the data page.
import { captureDownload, expectPolled, useBrowser } from '../support/browsers.js';
import { serveBuilt } from '../support/servers.js';

/** Twenty low values and then twenty high ones. */
export const LEVELS = Array.from({ length: 40 }, (_, row) => (row < 20 ? 1 : 50) + ((row * 3) % 7) / 4);
export const createTable = (header, formatRow) => `${header}\n${LEVELS.map(formatRow).join('\n')}\n`;
export const LAKE = createTable(
  'year,level,noise',
  (level, row) => `${1980 + row},${level},${(row * row) % 11}`,
);

/** Returns a function that opens the page, sets it to two states, and waits for the result. */
export function useDataPage() {
  const openPage = useBrowser();
  return async (pageOptions = {}, serve = serveBuilt) => {
    const page = await openPage(`${await serve()}data.html`, pageOptions);
    await selectOption(page, '#states', '2');
    return page;
  };
}

export const waitUntilIdle = (page) => page.waitForFunction(() => document.querySelector('#progress').hidden);

export async function selectOption(page, selector, value) {
  await page.selectOption(selector, value);
  await waitUntilIdle(page);
}

export const selectFile = (page, name, content) =>
  page.setInputFiles('#file', { name, mimeType: 'text/csv', buffer: Buffer.from(content) });

export async function loadFile(page, name, content) {
  await selectFile(page, name, content);
  await waitUntilIdle(page);
}

export async function clickButton(page, name) {
  await page.getByRole('button', { name }).click();
  await waitUntilIdle(page);
}

export const downloadFile = (page, name) =>
  captureDownload(page, () => page.getByRole('button', { name: `Download ${name}` }).click());

/** The rows of the table with an accessible name, each as its cells joined by " | ". */
export const getRows = (page, name) =>
  page
    .getByRole('table', { name, exact: true })
    .locator('tr')
    .evaluateAll((rows) =>
      rows.map(({ cells }) => Array.from(cells, (cell) => cell.textContent).join(' | ')),
    );
export const expectRows = (page, name) => expectPolled(() => getRows(page, name));
