import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, resolve as resolvePath } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const resolve = (specifier) => fileURLToPath(import.meta.resolve(specifier));

const REGISTRY_PATH = resolvePath('src/model/emissions/families/modules.ts');

/**
 * A bundler keeps every export of a module that is stored in a table. So the registry is built twice: with each
 * family's `training` for importers in src/training, and with its `family` for all others.
 */
const splitRegistry = {
  name: 'split the registry',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /families\/modules\.js$/ }, ({ resolveDir }) => ({
      path: REGISTRY_PATH,
      suffix: resolveDir === resolvePath('src/training') ? '?training' : '?family',
    }));
    onLoad({ filter: /modules\.ts$/ }, ({ path, suffix }) => {
      if (path !== REGISTRY_PATH) return undefined;
      const name = suffix.slice(1);
      const contents = readFileSync(path, 'utf8').replace(
        /import \* as (\w+) from (.+);/g,
        `import { ${name} as $1_${name} } from $2; const $1 = { ${name}: $1_${name} };`,
      );
      return { contents, loader: 'ts', resolveDir: dirname(path) };
    });
  },
};

const common = {
  plugins: [splitRegistry],
  bundle: true,
  format: 'esm',
  target: 'es2025',
  outdir: 'dist',
  packages: 'external',
  alias: {
    '@viterbi-hmm/core-wasm': resolve('@viterbi-hmm/core-wasm'),
    '@viterbi-hmm/core-wasm/contract': resolve('@viterbi-hmm/core-wasm/contract'),
  },
};

// Users' minifiers cannot shorten property names, so the build shortens those that are known to be internal.
const internalProperties = readFileSync('scripts/internal-properties.txt', 'utf8').trim().split(/\s+/);
const mangleProps = new RegExp(`^(${internalProperties.join('|')})$`);
let mangleCache = {};

/** Every build uses the same short names, because threads and entries exchange objects. */
async function buildBundle(options) {
  ({ mangleCache } = await build({ ...options, mangleProps, mangleCache }));
}

/** An esbuild plugin that resolves every import of `modulePath` to `resolution`. */
const redirectImport = (modulePath, resolution) => ({
  name: `redirect ${modulePath}`,
  setup: ({ onResolve }) =>
    onResolve({ filter: /\.js$/ }, ({ resolveDir, path }) =>
      resolvePath(resolveDir, path) === resolvePath(modulePath) ? resolution : undefined,
    ),
});

rmSync('dist', { recursive: true, force: true });

// A thread's script has no imports. The pool carries it as text, and a page that bans those loads the file.
await buildBundle({
  ...common,
  entryPoints: { worker: 'src/parallel/worker.ts', 'training-worker': 'src/parallel/training/worker.ts' },
  packages: 'bundle',
  format: 'iife',
  minify: true,
});

// Every entry imports this one file, so that all throw the same error classes.
await buildBundle({ ...common, entryPoints: ['src/core/errors.ts'] });
const sharedErrors = redirectImport('src/core/errors.js', { path: './errors.js', external: true });

await buildBundle({
  ...common,
  entryPoints: [
    'src/index.ts',
    'src/parallel.ts',
    'src/io.ts',
    'src/cli.ts',
    // This gives the inlined WebAssembly its own chunk. In the middle of a bundle's code, it would worsen compression.
    { in: resolve('@viterbi-hmm/core-wasm'), out: 'inlined-wasm' },
  ],
  splitting: true,
  define: {
    WORKER_SOURCE: JSON.stringify(readFileSync('dist/worker.js', 'utf8')),
    TRAINING_WORKER_SOURCE: JSON.stringify(readFileSync('dist/training-worker.js', 'utf8')),
  },
  plugins: [splitRegistry, sharedErrors],
});

await buildBundle({
  ...common,
  entryPoints: { pure: 'src/index.ts' },
  plugins: [
    splitRegistry,
    sharedErrors,
    redirectImport('src/kernels/wasm/backend.js', {
      path: resolvePath('src/kernels/wasm/unavailable-backend.ts'),
    }),
  ],
});

cpSync('../../examples', 'dist/examples', { recursive: true });
cpSync(resolve('@viterbi-hmm/core-wasm/viterbi.wasm'), 'dist/viterbi.wasm');
