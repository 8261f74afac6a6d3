import { defineConfig } from 'vitest/config';

// `firefox-pages` is not part of `test:browser`. Under Playwright's Firefox driver, a tap has no effect, closed workers
// stay listed, and a navigation or a fit sometimes stalls. The tests in `firefox` need no driver.
const PROJECTS = [
  { name: 'chromium', browserName: 'chromium', pattern: 'test/**/*.test.ts' },
  { name: 'firefox', browserName: 'firefox', pattern: 'test/*.test.ts' },
  { name: 'firefox-pages', browserName: 'firefox', pattern: 'test/*-page/*.test.ts' },
];

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: PROJECTS.map(({ name, browserName, pattern }) => ({
      extends: true,
      test: { name, include: [pattern], provide: { browserName } },
    })),
  },
});
