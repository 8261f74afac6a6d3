import { execSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';

// A user's shell has none of the variables that this test's package manager exports.
const inheritedVariables = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|NODE_PATH$)/.test(name),
);

/** Runs `command` in a shell, with the directory of `executablePath` first on PATH. Returns standard output. */
export function runCommand(cwd, command, executablePath = process.execPath) {
  const env = {
    ...Object.fromEntries(inheritedVariables),
    PATH: dirname(executablePath) + delimiter + process.env.PATH,
  };
  try {
    return execSync(command, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    error.message += `\n${error.stdout}`;
    throw error;
  }
}
