import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { EXPECTED_REPORT, IMPORTS, REPORT_SOURCE } from './support/program.js';
import { createProject, getSnippet, REPOSITORY, TARBALL } from './support/projects.js';

const { directory, getPath, writeFile, runCommand } = createProject({
  'manual.js': getSnippet('worker.js'),
  'report.js': `${IMPORTS} ${REPORT_SOURCE} export default { fetch: async () => Response.json(await createReport()) };`,
});
const require = createRequire(getPath('package.json'));
const WASM_SPECIFIER = 'viterbi-hmm/viterbi.wasm';

beforeAll(() => {
  runCommand(`npm install --no-audit --ignore-scripts "${TARBALL}" workerd@1.20270101.1`);
  copyFileSync(join(REPOSITORY, 'examples/weather.json'), getPath('weather.json'));
  copyFileSync(require.resolve(WASM_SPECIFIER), getPath('viterbi.wasm'));
});

/** Bundles a script, with the WebAssembly as a module of its own, and serves it until the test ends. */
async function startWorker(script, flags) {
  buildSync({
    entryPoints: [getPath(script)],
    bundle: true,
    format: 'esm',
    external: [WASM_SPECIFIER],
    outfile: getPath('bundle.js'),
  });
  writeFile(
    'config.capnp',
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:0", service = "main")],
      services = [(name = "main", worker = (
        modules = [(name = "bundle.js", esModule = embed "bundle.js"), (name = "${WASM_SPECIFIER}", wasm = embed "viterbi.wasm")],
        compatibilityDate = "2026-01-01",
        compatibilityFlags = ${JSON.stringify(flags)}))]);`,
  );
  const workerd = spawn(require('workerd').default, ['serve', 'config.capnp', '--control-fd=1'], {
    cwd: directory,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(workerd, 'exit');
  onTestFinished(async () => {
    workerd.kill('SIGKILL');
    await exited;
  });
  const [controlMessage] = await Promise.race([once(workerd.stdout, 'data'), exited]);
  const url = `http://127.0.0.1:${JSON.parse(controlMessage).port}`;
  return async (body) => (await fetch(url, { method: 'POST', body: JSON.stringify(body) })).json();
}

describe.each([[[]], [['nodejs_compat']]])('in workerd with the flags %j', (flags) => {
  test("the manual's worker decodes on WebAssembly", async () => {
    const sendRequest = await startWorker('manual.js', flags);
    expect(await sendRequest(['walk', 'shop', 'clean'])).toEqual({
      states: ['Sunny', 'Rainy', 'Rainy'],
      engine: 'wasm',
    });
  });

  test('one pool serves many requests on the calling thread, and reports the reason', async () => {
    const sendRequest = await startWorker('report.js', flags);
    const reports = [
      await sendRequest(),
      ...(await Promise.all([sendRequest(), sendRequest(), sendRequest(), sendRequest()])),
    ];
    for (const actual of reports)
      expect(actual).toEqual({
        ...EXPECTED_REPORT,
        engine: 'pure',
        wasmFallbackReason: expect.stringContaining('code generation disallowed'),
        poolFallbackReason: 'No thread can start here: this runtime has no Worker',
      });
  });
});
