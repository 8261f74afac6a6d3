import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** The path of a file that lasts until the test ends. */
export function writeTemporaryFile(name, content) {
  const directory = mkdtempSync(join(tmpdir(), 'viterbi-playground-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

/** The command line's standard output. */
export const runCli = (...args) =>
  execFileSync(process.execPath, ['../js/bin/viterbi-hmm.js', ...args], { encoding: 'utf8', stdio: 'pipe' });
