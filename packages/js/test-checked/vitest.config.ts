// Runs the tests of the WebAssembly kernels on the build with assertions and bounds checks.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const checkedModule = fileURLToPath(new URL('../../core-wasm/dist/checked.js', import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^@viterbi-hmm\/core-wasm$/, replacement: checkedModule }] },
  test: {
    testTimeout: 120_000,
    maxWorkers: '100%',
    include: [
      'test-checked/*.test.ts',
      'test/{emissions,forward-backward,kernels,viterbi}/*.test.ts',
      'test/durations/inference.test.ts',
      'test/tasks/alignment.test.ts',
      'test/training/engines.test.ts',
      'test/transitions/{inference,training}.test.ts',
    ],
    exclude: ['**/*.slow.test.ts'],
  },
});
