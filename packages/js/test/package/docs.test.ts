// Runs the manual. A page's `js` blocks are one program, in which a comment "// → text" is a line of output.
// In a `console` block, "$ " starts a command and the other lines are its output.
// A block such as `json model.json` or `csv data.csv` is written to that file first, and commands run before the program.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, createTestDirectory, POSIX } from '../support/cli.js';

const root = resolve('../..');
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** Creates a project that has the package and the page's files. Only the README must work without `examples`. */
function createPageProject(page, text) {
  const { directory, writeFile } = createTestDirectory();
  if (page !== 'README.md') cpSync(join(root, 'examples'), join(directory, 'examples'), { recursive: true });
  for (const [, name, content] of text.matchAll(/^```(?:json|csv) (\S+)\n(.*?)^```/gms))
    writeFile(name, content);
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(resolve('.'), join(directory, 'node_modules/viterbi-hmm'), 'junction');
  return directory;
}

describe.each(pages)('%s', (page) => {
  const text = readFileSync(join(root, page), 'utf8');
  const options = {
    cwd: createPageProject(page, text),
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, FORCE_COLOR: '0' },
  };
  const readCodeBlocks = (language) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))]
      .map(([, code]) => code)
      .join('');
  const [program, session] = [readCodeBlocks('js'), readCodeBlocks('console')];

  if (session) {
    test.runIf(POSIX)('its commands, which need sh, print the documented output', () => {
      const commands = [...session.matchAll(/^\$ (.*)/gm)].map(([, command]) =>
        command.replace(/(npx )?viterbi-hmm /g, `"${process.execPath}" "${BIN}" `),
      );
      expect(execFileSync('sh', ['-ec', commands.join('\n')], options)).toBe(
        session.replace(/^\$ .*\n/gm, ''),
      );
    });
  }

  if (program) {
    // The program may read a file that the commands write.
    test.runIf(POSIX || !session)('its program prints the documented output', () => {
      const expected = [...program.matchAll(/\/\/ → (.*\n)/g)].map(([, line]) => line).join('');
      expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toBe(expected);
    });
  }

  // cmd.exe passes a comment or a single quote on to the program.
  if (page === 'README.md' || page === 'docs/installing.md') {
    test('its commands need no POSIX shell', () => {
      const scripts = [...text.matchAll(/^```sh.*?\n(.*?)^```/gms)].flatMap(([, code]) => code.split('\n'));
      const inlineCommands = [...text.matchAll(/(?:^\$ |`(?=np[mx] ))([^`\n]*)/gm)].map(
        ([, command]) => command,
      );
      const commands = [...scripts, ...inlineCommands]
        .filter(Boolean)
        .map((command) => command.replace(/<.*>/, ''));
      expect(commands).not.toEqual([]);
      const portablePattern = /^(echo [\w ]+\| )?(npm|npx|node) [^#'$;\\|]*$/;
      expect(commands.filter((command) => !portablePattern.test(command))).toEqual([]);
    });
  }

  test('its relative links resolve', () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
  });

  test('its links to headings resolve', () => {
    const listAnchors = (target) =>
      readFileSync(join(root, target ? join(dirname(page), target) : page), 'utf8')
        .match(/^#+ .*/gm)
        .map((heading) =>
          heading
            .toLowerCase()
            .replace(/^#+ |[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
    const links = [...text.matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)];
    expect(
      links.filter(([, target, anchor]) => !listAnchors(target).includes(anchor)).map(([link]) => link),
    ).toEqual([]);
  });
});
