// Vite's development server pre-bundles an installed package, but not a linked one. This needs the npm registry.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { decodeDirectAndPooled } from './pages/decode.js';
import { getPageReport } from './support/reports.js';
import { serveSource } from './support/servers.js';

test("installed from its tarball, a pool has workers in Vite 7's development server", async () => {
  const root = mkdtempSync(join(tmpdir(), 'viterbi-vite-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync('test/pages', root, { recursive: true });
  writeFileSync(join(root, 'package.json'), '{}');
  const runNpm = (command, cwd) =>
    execSync(`npm ${command} --ignore-scripts`, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const tarball = runNpm(`pack --pack-destination "${root}"`, '../js').trim();
  runNpm(`install --no-audit ./${tarball} vite@7.3.8`, root);

  const url = await serveSource({ root }, createRequire(join(root, 'package.json'))('vite'));
  const { direct } = await decodeDirectAndPooled();
  expect(await getPageReport(`${url}?decode`)).toMatchObject({
    engine: 'wasm',
    direct,
    pooled: direct,
    workers: ['blob:', 'blob:'],
  });
  expect(existsSync(join(root, 'node_modules/.vite/deps/viterbi-hmm_parallel.js'))).toBe(true);
});
