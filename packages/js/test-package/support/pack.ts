import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand } from './run-command.js';

/** Packs once for all the test files, in the temporary directory that will hold their projects. */
export default function packTarball({ provide }) {
  const directory = mkdtempSync(join(tmpdir(), 'viterbi-install-'));
  runCommand('.', `pnpm pack --pack-destination "${directory}"`);
  provide('tarball', join(directory, readdirSync(directory)[0]));
  return () => rmSync(directory, { recursive: true });
}
