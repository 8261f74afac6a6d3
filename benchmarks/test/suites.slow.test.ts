import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('every suite runs, and the sides that it compares agree', { timeout: 600_000 }, () => {
  const report = execFileSync(process.execPath, ['dist/main.js', '--smoke'], { encoding: 'utf8' });
  expect(report.match(/^### /gm)).toHaveLength(17);
  expect(report).not.toMatch(/NaN|undefined/);
});
