// These tests install the package as users do, outside the checkout. They need the npm registry, so
// `npm test` leaves them out.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    dir: 'test-package',
    globalSetup: 'test-package/support/pack.ts',
    // The default leaves a core idle, and these tests mostly wait for one child process.
    maxWorkers: '100%',
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
