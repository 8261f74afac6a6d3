// The built entry points, as a program or a bundler imports them.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, test, vi } from 'vitest';
import rootManifest from '../../../../package.json';
import * as main from '../../dist/index.js';
import * as pure from '../../dist/pure.js';
import manifest from '../../package.json';
import { captureError, captureResult } from '../support/engines.js';
import { createRandomCase, indexedWeatherModel, runPropertyTest } from '../support/models.js';

const runModule = (flags, script, shellPrefix) => {
  const command = [process.execPath, ...flags, '--input-type=module', '-e', script];
  const [file, ...args] = shellPrefix ? ['sh', '-c', `${shellPrefix} exec "$@"`, 'sh', ...command] : command;
  return execFileSync(file, args, { encoding: 'utf8', stdio: 'pipe' });
};

describe('the pure entry is a drop-in replacement', () => {
  test('with the same exports, and the same error classes', () => {
    expect(Object.keys(pure)).toEqual(Object.keys(main));
    const { ImpossibleSequenceError, LimitError, ModelError, ObservationError } = main;
    expect({ ...pure }).toMatchObject({ ImpossibleSequenceError, LimitError, ModelError, ObservationError });
    expect(captureError(() => pure.createHmm({}))).toBeInstanceOf(main.ModelError);
    expect([main, pure].map(({ createHmm }) => createHmm(indexedWeatherModel).engine)).toEqual([
      'wasm',
      'pure',
    ]);
    expect(() => pure.createHmm(indexedWeatherModel, { engine: 'wasm' })).toThrow('holds no WebAssembly');
  });

  test('with the same results and errors', () =>
    runPropertyTest(100, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 1 + random.nextInt(20),
        stepCount: random.nextInt(600),
      });
      if (random.nextFloat() < 0.2) observations.push('bad');
      const [mainResult, pureResult] = [main, pure].map(({ createHmm }) =>
        captureResult(() => createHmm(spec).decode(observations)),
      );
      expect(mainResult).toEqual(pureResult);
    }));
});

describe('where WebAssembly cannot run', () => {
  const script = `
    import { createHmm } from 'viterbi-hmm';
    const spec = ${JSON.stringify(indexedWeatherModel)};
    const hmm = createHmm(spec);
    const { logProbability } = hmm.decode(new Uint8Array(5000));
    let errorMessage;
    try { createHmm(spec, { engine: 'wasm' }); } catch (error) { errorMessage = error.message; }
    console.log(JSON.stringify({ engine: hmm.engine, reason: hmm.fallbackReason, errorMessage, logProbability }));`;
  const expectFallback = (flags, shellPrefix, prelude = '') => {
    const reason = expect.stringMatching(/^WebAssembly with SIMD cannot run here: \w/);
    const { logProbability } = main.createHmm(indexedWeatherModel).decode(new Uint8Array(5000));
    expect(JSON.parse(runModule(flags, prelude + script, shellPrefix))).toEqual({
      engine: 'pure',
      reason,
      errorMessage: reason,
      logProbability,
    });
  };

  test('without a compiler', () => expectFallback(['--jitless']));
  test.runIf(process.arch === 'x64')('without SIMD', () => expectFallback(['--no-enable-sse4-1']));
  // Each WebAssembly memory reserves about 8 GiB of the 32 GiB that `ulimit` allows, so only a few fit.
  test.runIf(process.platform === 'linux')('when other modules have exhausted the address space', () =>
    expectFallback(
      [],
      `ulimit -v ${32 * 2 ** 20};`,
      `globalThis.memories = [];
      try { while (memories.length < 100) memories.push(new WebAssembly.Memory({ initial: 1 })); } catch {}`,
    ),
  );

  test('a precompiled module is used without compiling', () => {
    const wasmModule = new WebAssembly.Module(
      readFileSync(new URL('../../dist/viterbi.wasm', import.meta.url)),
    );
    const compile = vi.spyOn(WebAssembly, 'Module');
    const { path } = main.createHmm(indexedWeatherModel, { engine: 'wasm', wasmModule }).decode([0, 1, 2]);
    expect([[...path], compile.mock.calls]).toEqual([[1, 0, 0], []]);
    compile.mockRestore();
  });
});

describe('a browser bundle', () => {
  const buildBundle = async (contents) => {
    const { outputFiles, metafile } = await build({
      stdin: { contents, resolveDir: '.' },
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
      metafile: true,
      logLevel: 'silent',
    });
    return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
  };

  test.each([
    ['viterbi', 'viterbi-hmm', 40_000],
    ['viterbi', 'viterbi-hmm/pure', 40_000],
    // A bundler cannot remove a model's unused methods, so these include streams and inference.
    ['createHmm', 'viterbi-hmm', 65_000],
    ['createHmm', 'viterbi-hmm/pure', 65_000],
  ])('of %s from %s is at most %i bytes gzipped', async (name, entry, limit) => {
    expect(
      gzipSync((await buildBundle(`export { ${name} } from '${entry}'`)).text).length,
    ).toBeLessThanOrEqual(limit);
  });

  test('shortens no property that the types, the schema, saved data or a string refer to', () => {
    const readFiles = (pattern) => globSync(pattern).map((path) => readFileSync(path, 'utf8'));
    const references = [
      ...readFiles('dist/types/{core/spec,data/types,api/{decoding,filter,hmm,stream,viterbi}}.d.ts').flatMap(
        (text) => text.match(/\w+(?=\??[:(])/g) ?? [],
      ),
      ...readFiles('{dist/*.js,model.schema.json}').flatMap((text) => text.match(/(?<=")\w+(?=")/g) ?? []),
    ];
    const shortened = new Set(readFileSync('scripts/internal-properties.txt', 'utf8').split(/\s+/));
    expect(references).toContain('intervalOffset');
    expect(references.filter((name) => shortened.has(name))).toEqual([]);
  });

  test('holds WebAssembly unless it is of the pure entry', async () => {
    const [mainBundle, pureBundle] = await Promise.all(
      ['viterbi-hmm', 'viterbi-hmm/pure'].map((entry) => buildBundle(`export * from '${entry}'`)),
    );
    expect(mainBundle.text).toContain('WebAssembly.Instance');
    expect(pureBundle.text).not.toContain('WebAssembly.Instance');
    expect(mainBundle.text.length - pureBundle.text.length).toBeGreaterThan(
      readFileSync('dist/viterbi.wasm').length,
    );
  });

  test('of createPool has no training code', async () => {
    const hasTrainingCode = async (name) =>
      (await buildBundle(`export { ${name} } from 'viterbi-hmm/parallel'`)).text.includes('mergeBestPair');
    expect([await hasTrainingCode('createPool'), await hasTrainingCode('trainModelAsync')]).toEqual([
      false,
      true,
    ]);
  });

  test.each(['viterbi-hmm', 'viterbi-hmm/pure', 'viterbi-hmm/parallel'])(
    'of %s has no dependency of Node or the command line',
    async (entry) => {
      const { inputs } = await buildBundle(`export * from '${entry}'`);
      expect(inputs.filter((path) => /node_modules/.test(path) && !/pure-rand|tinyqueue/.test(path))).toEqual(
        [],
      );
    },
  );
});

test.each(['worker.js', 'training-worker.js'])(
  '%s loads no package, because it runs where none can be resolved',
  (name) => expect(readFileSync(`dist/${name}`, 'utf8')).not.toMatch(/\brequire\b/),
);

test('importing starts no WebAssembly and no thread', () => {
  const script = `
    const accesses = [];
    globalThis.WebAssembly = new Proxy(WebAssembly, { get: (target, name) => (accesses.push(name), target[name]) });
    process.on('worker', () => accesses.push('worker'));
    const [{ createHmm }] = await Promise.all(['', '/pure', '/parallel', '/io'].map((entry) => import('viterbi-hmm' + entry)));
    const importAccessCount = accesses.length;
    createHmm(${JSON.stringify(indexedWeatherModel)}).engine;
    console.log(importAccessCount, accesses.join());`;
  expect(runModule([], script)).toBe('0 Module,Instance\n');
});

test('no script needs a POSIX shell', () => {
  const manifests = ['.', 'benchmarks', 'packages/js', 'packages/core-wasm', 'packages/playground'].map(
    (directory) => JSON.parse(readFileSync(`../../${directory}/package.json`, 'utf8')),
  );
  const unquoted = manifests
    .flatMap(({ scripts }) => Object.values(scripts))
    .map((script) => script.replace(/"[^"]*"/g, ''));
  expect(unquoted.filter((script) => /(^|&& )\w+=|['$;`]|\b(rm|cp|sh) /.test(script))).toEqual([]);
});

test('the root manifest, which an install from git uses, matches the package manifest', () => {
  const selectFields = ({ version, engines, bin, exports, dependencies }) => ({
    version,
    engines,
    bin,
    exports,
    dependencies,
  });
  expect(JSON.parse(JSON.stringify(selectFields(rootManifest)).replaceAll('packages/js/', ''))).toEqual(
    selectFields(manifest),
  );
  expect(rootManifest.files).toEqual(
    [...manifest.files, 'package.json'].map((file) => `packages/js/${file}`),
  );
});
