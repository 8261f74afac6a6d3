// Opens a page of `test/pages` in a browser, and returns the report that it logs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import {
  FIREFOX_ENVIRONMENT,
  FIREFOX_PREFERENCES,
  findFirefox,
  isChromium,
  launchBrowser,
} from './browsers.js';

const REPORT = /report=(.*);/;
const parseReport = (line) => JSON.parse(decodeURIComponent(REPORT.exec(line)[1]));

export const getPageReport = isChromium ? getChromiumReport : getFirefoxReport;

async function getChromiumReport(url) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const { promise, resolve, reject } = Promise.withResolvers();
  page.on('console', (message) => REPORT.test(message.text()) && resolve(parseReport(message.text())));
  page.on('pageerror', reject);
  page.goto(url, { waitUntil: 'commit' }).catch(reject);
  return promise;
}

/** Runs Firefox without a driver, and reads its console from standard output. */
async function getFirefoxReport(url) {
  const profile = mkdtempSync(join(tmpdir(), 'viterbi-firefox-'));
  const preferences = Object.entries({ ...FIREFOX_PREFERENCES, 'devtools.console.stdout.content': true }).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), preferences.join(''));
  const firefox = spawn(findFirefox(), ['--headless', '--no-remote', '--profile', profile, url], {
    env: FIREFOX_ENVIRONMENT,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, maxRetries: 5 });
  });
  for await (const line of createInterface(firefox.stdout)) if (REPORT.test(line)) return parseReport(line);
  throw new Error('Firefox ended without a report');
}
