// The built declarations, as a user's type checker loads them.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import manifest from '../../package.json';

test("the entry points' types need neither the DOM library nor an unpublished package", () => {
  const entryPaths = new Set(Object.values(manifest.exports).flatMap(({ types }) => types ?? []));
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --lib es2025 --types node --listFiles';
  const { status, stdout } = spawnSync(
    process.execPath,
    ['../../node_modules/typescript/bin/tsc', ...flags.split(' '), ...entryPaths],
    { encoding: 'utf8' },
  );
  expect(stdout.split('\n').filter((line) => /error TS|core-wasm/.test(line))).toEqual([]);
  expect(status).toBe(0);
});
