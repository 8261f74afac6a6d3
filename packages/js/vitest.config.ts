import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    maxWorkers: '100%',
    typecheck: { enabled: true, tsconfig: 'test/tsconfig.json' },
  },
});
