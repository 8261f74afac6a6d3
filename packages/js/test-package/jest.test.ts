// The manual's configurations for Jest, which exits with an error if its test fails or it finds none.
import { beforeAll, expect, test } from 'vitest';
import { EXPECTED_REPORT, IMPORTS, REPORT_SOURCE, REQUIRES } from './support/program.js';
import { createProject, getSnippet, MANUAL, TARBALL } from './support/projects.js';

const TEST_SOURCE = `${REPORT_SOURCE}
  test('decodes', async () => expect(await createReport()).toEqual(${JSON.stringify(EXPECTED_REPORT)}), 60000);`;
const { runCommand } = createProject({
  'required.test.js': REQUIRES + TEST_SOURCE,
  'imported.test.mjs': IMPORTS + TEST_SOURCE,
  // If it were named jest.config.json, it would apply to every test.
  'transform.json': getSnippet('jest.config.json'),
});
const PASSED = { numPassedTests: 1, numFailedTests: 0 };
const runJest = (command) => JSON.parse(runCommand(`${command} --json --cacheDirectory cache`));

beforeAll(
  () => void runCommand(`npm install --no-audit "${TARBALL}" jest@30.5.2 @swc/core@1.16.32 @swc/jest@0.2.39`),
);

test('require fails as the manual says', () =>
  expect(() => runJest('npx jest required')).toThrow(MANUAL.match(/fails with "(.*?)"/)[1]));

test("require works with the manual's configuration", () =>
  expect(runJest('npx jest required --config transform.json')).toMatchObject(PASSED));

test.each(['imported', 'required'])("the package can be %s with the manual's command", (testName) =>
  expect(runJest(`${getSnippet('jest')} ${testName}`)).toMatchObject(PASSED),
);
