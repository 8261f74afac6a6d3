import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject } from 'vitest';
import { EXPECTED_REPORT, SCRIPTS } from './program.js';
import { runCommand } from './run-command.js';

export const TARBALL = inject('tarball');
export const REPOSITORY = resolve('../..');

const readPage = (path) =>
  readFileSync(join(REPOSITORY, path), 'utf8').replaceAll(
    "<this repository's URL>",
    pathToFileURL(REPOSITORY).href,
  );
export const README = readPage('README.md');
export const MANUAL = readPage('docs/installing.md');

/** Returns the code block of `page` whose info string has `name` after the language. */
export const getSnippet = (name, page = MANUAL) =>
  page.match(new RegExp(`^\`\`\`\\w+ ${name}\n(.*?)\n\`\`\``, 'ms'))[1];

/** Creates a project outside the checkout. `files` maps file names to their text. */
export function createProject(files = {}) {
  const directory = mkdtempSync(join(dirname(TARBALL), 'project-'));
  const project = {
    directory,
    getPath: (name) => join(directory, name),
    writeFile: (name, text) => writeFileSync(join(directory, name), text),
    runCommand: (command, executablePath) => runCommand(directory, command, executablePath),
  };
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...files }))
    project.writeFile(name, text);
  return project;
}

/** Runs `SCRIPTS`, which `project` must contain, with Node or with the runtime at `runtimePath`. */
export function expectScriptsToPass(project, runtimePath = process.execPath) {
  for (const script of Object.keys(SCRIPTS))
    expect(JSON.parse(project.runCommand(`"${runtimePath}" ${script}`))).toEqual(EXPECTED_REPORT);
}
