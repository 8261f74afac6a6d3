import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, onTestFinished } from 'vitest';

export const BIN = fileURLToPath(new URL('../../bin/viterbi-hmm.js', import.meta.url));
export const getExamplePath = (name) =>
  fileURLToPath(new URL(`../../../../examples/${name}`, import.meta.url));

/** Creates a working directory for the command line, which is removed after the test file. */
export function createTestDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'viterbi-cli-'));
  afterAll(() => rmSync(directory, { recursive: true }));
  const runCli = (args, input = '') =>
    spawnSync(process.execPath, [BIN, ...args], {
      cwd: directory,
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
  return {
    directory,
    runCli,
    /** Writes `content`, as JSON unless it is a string or a Buffer, and returns `name`. */
    writeFile(name, content) {
      writeFileSync(
        join(directory, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
      return name;
    },
    /** Asserts exit status 0, and returns standard output. */
    getOutput(args, input) {
      const { status, stdout, stderr } = runCli(args, input);
      expect(status, stderr).toBe(0);
      return stdout;
    },
    /** Asserts exit status 1 and a one-line message, and returns standard error. */
    getErrorMessage(args, input) {
      const { status, stderr } = runCli(args, input);
      expect(status).toBe(1);
      expect(stderr).toMatch(/^viterbi-hmm: .*\n$/);
      return stderr;
    },
    /** Starts a process that is killed when the test finishes. */
    spawnCli(args) {
      const child = spawn(process.execPath, [BIN, ...args], { cwd: directory });
      child.stdin.on('error', () => {});
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}

/** For tests that need `sh`, signals or file modes, which Windows lacks. */
export const POSIX = process.platform !== 'win32';
