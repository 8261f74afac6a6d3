import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, firefox } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { findProgram } from './programs.js';

// These flags and preferences keep the browsers off the network. The pages' addresses are numeric.
const CHROMIUM_FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
export const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'app.normandy.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

// A release ignores `services.settings.server` without the first variable.
export const FIREFOX_ENVIRONMENT = {
  ...process.env,
  MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
  MOZ_CRASHREPORTER_DISABLE: '1',
};

export const findFirefox = () => findProgram('VITERBI_FIREFOX', 'firefox', 'firefox-esr');
export const isChromium = inject('browserName') === 'chromium';
let downloadDirectory = '';

/** Launches the browser of the current Vitest project. */
export function launchBrowser(downloadsPath = undefined) {
  if (isChromium)
    return chromium.launch({
      executablePath: findProgram('VITERBI_CHROMIUM', 'chromium'),
      args: CHROMIUM_FLAGS,
    });
  return firefox.launch({
    // This channel drives an unmodified Firefox, over WebDriver BiDi. Playwright is pinned to 1.64, because 1.65
    // and 1.66 send emulation.setMediaFeaturesOverride, which Firefox 153 and 157 do not implement.
    channel: 'moz-firefox',
    executablePath: findFirefox(),
    // Scrollbars take no width, as in headless Chromium and on a phone.
    firefoxUserPrefs: { ...FIREFOX_PREFERENCES, 'ui.useOverlayScrollbars': 1 },
    downloadsPath,
    env: FIREFOX_ENVIRONMENT,
  });
}

/**
 * Runs in a page. While Playwright drives Firefox, about 1 in 20 calls of `new Worker` inside a worker never returns, so the
 * page's workers get no `Worker`, and train on their own thread. `library.test.ts` tests nested workers without a driver.
 */
function disableNestedWorkers() {
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      const source = `import 'data:text/javascript,delete self.Worker'; import '${url}';`;
      super(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), options);
    }
  };
}

/** Keeps a browser for the calling file or suite. A page that it opens fails its test on an uncaught error. */
export function useBrowser() {
  let browser = null;
  beforeAll(async () => {
    downloadDirectory = mkdtempSync(join(tmpdir(), 'viterbi-downloads-'));
    browser = await launchBrowser(downloadDirectory);
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(downloadDirectory, { recursive: true });
  });

  return async function openPage(url, pageOptions = {}) {
    const page = await browser.newPage(pageOptions);
    page.setDefaultTimeout(60_000);
    const pageErrors = [];
    page.on('pageerror', (error) => pageErrors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(pageErrors).toEqual([]);
    });
    if (!isChromium) await page.addInitScript(disableNestedWorkers);
    await page.goto(url);
    return page;
  };
}

export const expectPolled = (getValue) => expect.poll(getValue, { timeout: 60_000 });
export const expectTexts = (page, selector) => expectPolled(() => page.locator(selector).allTextContents());

/** The name and text of the file that `startDownload` saves. */
export async function captureDownload(page, startDownload) {
  if (isChromium) {
    const [download] = await Promise.all([page.waitForEvent('download'), startDownload()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
  }
  // Playwright has no event for a blob in Firefox, which writes a .part file beside an empty one and then renames it.
  await startDownload();
  const readFiles = () =>
    readdirSync(downloadDirectory).filter(
      (name) => statSync(join(downloadDirectory, name), { throwIfNoEntry: false })?.size,
    );
  await expectPolled(readFiles).toEqual([expect.not.stringMatching(/\.part$/)]);
  const [name] = readFiles();
  const text = readFileSync(join(downloadDirectory, name), 'utf8');
  rmSync(join(downloadDirectory, name));
  return { name, text };
}

/** In Firefox, `page.goBack` does not return from a navigation within the document or to a cached page. */
export const navigateBack = (page) => page.evaluate(() => history.back());

/** Taps a point of an element. Playwright's `tap` is not implemented for Firefox, which gets the events of a tap instead. */
export async function tapElement(locator, position) {
  if (isChromium) return locator.tap({ position });
  await locator.scrollIntoViewIfNeeded();
  await locator.evaluate((element, { x, y }) => {
    const { left, top } = element.getBoundingClientRect();
    const options = { bubbles: true, pointerType: 'touch', clientX: left + x, clientY: top + y };
    for (const type of ['pointerdown', 'pointerup', 'pointerleave'])
      element.dispatchEvent(new PointerEvent(type, options));
  }, position);
}

/** Playwright does not list a page's module workers in Firefox. */
export async function expectWorkerCount(page, expectedCount) {
  if (isChromium) await expectPolled(() => page.workers().length).toBe(expectedCount);
}
