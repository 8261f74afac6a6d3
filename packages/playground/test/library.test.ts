// The library gives Node's answers in other runtimes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { decodeDirectAndPooled } from './pages/decode.js';
import { computeDigest } from './pages/digest.js';
import { trainDirectAndOnWorkers } from './pages/train.js';
import { isChromium } from './support/browsers.js';
import { getPageReport } from './support/reports.js';
import { serveBuilt } from './support/servers.js';

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'viterbi-pages-'));
const createBuildConfig = (directory) => ({
  root: 'test/pages',
  logLevel: 'error',
  build: { outDir: join(temporaryDirectory, directory) },
});
const pages = createBuildConfig('pages');
const { direct } = await decodeDirectAndPooled();
const { direct: expectedFit } = await trainDirectAndOnWorkers();
const defaultReport = {
  engine: 'wasm',
  direct,
  pooled: direct,
  workers: ['blob:', 'blob:'],
  isCrossOrigin: false,
  sharedMemory: false,
};
let expectedDigest = null;

beforeAll(async () => {
  await build(pages);
  expectedDigest = computeDigest(3000);
});
afterAll(() => rmSync(temporaryDirectory, { recursive: true }));

describe('in a browser', () => {
  test.each([
    ["default-src 'self' 'wasm-unsafe-eval' data:", { workers: ['http:', 'http:'] }],
    [
      "default-src 'self' data:",
      {
        workers: ['http:', 'http:'],
        engine: 'pure',
        wasmFallbackReason: expect.stringMatching(/Content Security|CSP/),
      },
    ],
    [
      "worker-src 'none'",
      { workers: [], threadFallbackReason: expect.stringMatching(/^No thread can start here: \w/) },
    ],
  ])('a model and a pool decode under %s', async (policy, differences) => {
    const url = await serveBuilt({ ...pages, headers: { 'Content-Security-Policy': policy } });
    expect(await getPageReport(`${url}?decode`)).toEqual({ ...defaultReport, ...differences });
  });

  test.each([
    ['worker-src blob:', ['blob:', 'blob:']],
    ["worker-src 'self'", ['http:', 'http:']],
    ["worker-src 'none'", []],
  ])('trainModelAsync gives the result of train under %s', async (policy, workers) => {
    const url = await serveBuilt({ ...pages, headers: { 'Content-Security-Policy': policy } });
    expect(await getPageReport(`${url}?train`)).toEqual({
      direct: expectedFit,
      threaded: expectedFit,
      workers,
    });
  });

  test('trainModelAsync starts nested workers inside a worker', async () =>
    expect(await getPageReport(`${await serveBuilt(pages)}?train&in-worker`)).toEqual({
      direct: expectedFit,
      threaded: expectedFit,
      workers: ['blob:', 'blob:'],
    }));

  test('a pool has workers when the library comes from another origin', async () => {
    const page = createBuildConfig('cross-origin');
    mkdirSync(page.build.outDir);
    await build({ ...page, base: await serveBuilt(page) });
    expect(await getPageReport(`${await serveBuilt(page)}?decode`)).toEqual({
      ...defaultReport,
      isCrossOrigin: true,
    });
  });

  test('3,000 random models give the same bits on both engines', async () =>
    expect(await getPageReport(`${await serveBuilt(pages)}?digest`)).toEqual(expectedDigest));
});

test.runIf(isChromium && process.env.VITERBI_BUN)('3,000 random models give the same bits in Bun', () => {
  const script =
    "import('./test/pages/digest.js').then(({ computeDigest }) => console.log(JSON.stringify(computeDigest(3000))))";
  expect(JSON.parse(execFileSync(process.env.VITERBI_BUN, ['-e', script], { encoding: 'utf8' }))).toEqual(
    expectedDigest,
  );
});
