import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as library from 'viterbi-hmm';
import { describe, expect, test } from 'vitest';
import { REGRESSION_WORKLOADS } from '../src/regression/workloads.js';

test.each(Object.keys(REGRESSION_WORKLOADS))(
  'the workload "%s" returns a result',
  { timeout: 60_000 },
  (name) => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'viterbi-inputs-'));
    const runWorkload = REGRESSION_WORKLOADS[name](library, {
      rootDirectory: resolve('..'),
      temporaryDirectory: directory.path,
    });
    expect(runWorkload()).toBeDefined();
  },
);

describe('bench:check', { timeout: 60_000 }, () => {
  const runCheck = (...args) => spawnSync(process.execPath, ['dist/check.js', ...args], { encoding: 'utf8' });

  test('compares the selected workloads with a built baseline', () => {
    const { stdout } = runCheck('--baseline', '..', '--only', '^decode, dense [23]$', '--rounds', '3');
    expect(stdout.match(/(?<=^\| )[^|]+(?= \| \d)/gm)).toEqual(['decode, dense 2', 'decode, dense 3']);
    expect(stdout).not.toMatch(/NaN|∞/);
  });

  test.each([
    [['--only', 'absent'], '--only "absent" matches no workload'],
    [['--rounds', '2'], '--rounds must be an integer from 3 to 12; received "2"'],
    [['--baseline', 'src'], '"src" has no packages/js/dist/index.js'],
    [['HEAD', '--baseline', '..'], 'received also "HEAD"'],
  ])('rejects %j', (args, message) =>
    expect(runCheck(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) }),
  );
});
