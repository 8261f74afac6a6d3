// The manual's steps for the package managers that block a dependency's build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SCRIPTS } from './support/program.js';
import { createProject, expectScriptsToPass, getSnippet, MANUAL, REPOSITORY } from './support/projects.js';

const BUN_PATH = process.env.VITERBI_BUN;

describe('the tarball that npm packs from git', () => {
  const packProject = createProject();
  let tarball = null;
  beforeAll(() => {
    tarball = packProject.getPath(packProject.runCommand(getSnippet('pack')).trim().split('\n').at(-1));
  });

  function installTarball(packageManager, executablePath) {
    const project = createProject(SCRIPTS);
    copyFileSync(tarball, project.getPath(basename(tarball)));
    project.runCommand(MANUAL.match(`\`(${packageManager} add .*?)\``)[1], executablePath);
    return project;
  }

  test('installs with pnpm', () => expectScriptsToPass(installTarball('pnpm')));

  test.runIf(BUN_PATH)('installs with Bun, which runs the library and the command line', () => {
    const project = installTarball('bun', BUN_PATH);
    expectScriptsToPass(project, BUN_PATH);
    const [model, input] = ['gc-content.json', 'phage-lambda.fa'].map((name) =>
      join(REPOSITORY, 'examples', name),
    );
    const command = `bun --bun run viterbi-hmm decode --model "${model}" "${input}" --output segments`;
    expect(project.runCommand(command, BUN_PATH)).toMatch(/^AT-rich\t0\t176\n/);
  });
});

test('pnpm rejects a git dependency with the error that the manual names', () => {
  // A store that already held this commit's build would skip the check.
  const command = `${getSnippet('npm').replace('npm install', 'pnpm add')} --store-dir store`;
  expect(() => createProject().runCommand(command)).toThrow(MANUAL.match(/ERR_PNPM_\w+/)[0]);
});

test.runIf(BUN_PATH)('Bun installs a git dependency without building it', async () => {
  // Bun cannot clone a file URL, so a loopback server provides a copy of the repository.
  const { directory, runCommand } = createProject({
    ...SCRIPTS,
    'serve.js': `
      const fetch = async ({ url }) => {
        const file = Bun.file('.' + new URL(url).pathname);
        return (await file.exists()) ? new Response(file) : new Response(null, { status: 404 });
      };
      console.log(Bun.serve({ hostname: '127.0.0.1', port: 0, fetch }).url.href);`,
  });
  runCommand(`git clone --bare --no-local "${REPOSITORY}" copy.git && git -C copy.git update-server-info`);
  const server = spawn(BUN_PATH, ['serve.js'], { cwd: directory });
  onTestFinished(() => void server.kill());
  await once(server, 'spawn');
  const url = String(await once(server.stdout, 'data')).trim();
  expect(runCommand(`bun add --cache-dir cache git+${url}copy.git`, BUN_PATH)).toContain('Blocked 1');
  expect(() => runCommand('bun use.mjs', BUN_PATH)).toThrow("Cannot find package 'viterbi-hmm'");
});
