// The package that `pnpm pack` builds from the working tree.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXPECTED_REPORT, SCRIPTS } from './support/program.js';
import { createProject, expectScriptsToPass, getSnippet, REPOSITORY, TARBALL } from './support/projects.js';
import { runCommand } from './support/run-command.js';

test('publint and attw report no problem', () => {
  expect(runCommand('.', `publint run "${TARBALL}" --strict`)).toContain('All good');
  expect(
    runCommand('.', `attw "${TARBALL}" --profile esm-only --exclude-entrypoints viterbi.wasm`),
  ).toContain('viterbi-hmm/parallel');
});

// The two have different layouts, because a git dependency uses the root manifest.
describe.each([
  ['the tarball', `npm install "${TARBALL}"`],
  ['git', getSnippet('npm')],
])('installed from %s', (_, installCommand) => {
  const project = createProject({ ...SCRIPTS, '.npmrc': getSnippet('.npmrc') });
  beforeAll(() => void project.runCommand(`${installCommand} --no-audit`));

  test('it runs by import, require and its bin', () => {
    expectScriptsToPass(project);
    expect(project.runCommand(`${join('node_modules', '.bin', 'viterbi-hmm')} demo`)).toMatch(
      /^wasm .* million steps/m,
    );
  });

  test('it includes the license', () =>
    expect(readFileSync(project.getPath('node_modules/viterbi-hmm/LICENSE'), 'utf8')).toBe(
      readFileSync(join(REPOSITORY, 'LICENSE'), 'utf8'),
    ));

  test.each(['cjs', 'iife'])("its pool has threads in esbuild's %s output", (format) => {
    const deployment = createProject();
    buildSync({
      entryPoints: [project.getPath('use.mjs')],
      bundle: true,
      platform: 'node',
      format,
      outfile: deployment.getPath('bundle.cjs'),
      banner: { js: "process.once('worker', () => console.log('thread'));" },
      logLevel: 'error',
    });
    expect(deployment.runCommand('node bundle.cjs')).toBe(`thread\n${JSON.stringify(EXPECTED_REPORT)}\n`);
  });

  test("its types check in a strict project that has only Node's libraries", () => {
    project.writeFile(
      'use.mts',
      `import { createHmm } from 'viterbi-hmm';
      import { createPool } from 'viterbi-hmm/parallel';
      const spec = { states: ['a'], start: [1], transition: [[1]], emission: [[1]] } as const;
      export const state: 'a' = createHmm(spec).decode([0]).labels()[0];
      export const pool = createPool(spec);`,
    );
    const types = `--types node --typeRoots "${join(REPOSITORY, 'node_modules/@types')}"`;
    expect(project.runCommand(`tsc --noEmit --strict --module nodenext --lib es2025 ${types} use.mts`)).toBe(
      '',
    );
  });
});
