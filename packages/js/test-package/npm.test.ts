// The documented ways to install from git, on each major version of npm. They install the last commit.
import { beforeAll, describe, expect, test } from 'vitest';
import { SCRIPTS } from './support/program.js';
import { createProject, expectScriptsToPass, getSnippet, README } from './support/projects.js';

describe.each(['11.21.3', '12.2.3'])('npm %s', (version) => {
  const tools = createProject();
  const npmPath = tools.getPath('node_modules/.bin/npm');
  beforeAll(() => {
    tools.runCommand(`npm install --no-audit npm@${version}`);
    expect(tools.runCommand('npm --version', npmPath).trim()).toBe(version);
  });

  test("runs the README's installation and console example in an empty project", () => {
    const project = createProject({ ...SCRIPTS, 'weather.json': getSnippet('weather.json', README) });
    for (const command of getSnippet('install', README).split('\n')) project.runCommand(command, npmPath);
    expectScriptsToPass(project);
    const [, command, expected] = README.match(/^```console\n\$ (.*?)\n(.*?)^```/ms);
    expect(project.runCommand(command, npmPath)).toBe(expected);
  });

  test("installs a git dependency with the manual's .npmrc", () => {
    const project = createProject({ ...SCRIPTS, '.npmrc': getSnippet('.npmrc') });
    project.runCommand(getSnippet('npm'), npmPath);
    expectScriptsToPass(project);
  });
});
