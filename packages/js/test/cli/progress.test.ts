import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { printMessage } from '../../src/cli/errors.js';
import { createProgressBar, StatusLine } from '../../src/cli/output/progress.js';

const ERASE_LINE = '\r\x1b[K';
let written = [];

function stubStreams({ isTTY = true, columns = 80 } = {}) {
  vi.stubGlobal('process', {
    ...process,
    stdout: { isTTY },
    stderr: { isTTY, columns, write: (text) => written.push(text) },
  });
}

beforeEach(() => {
  written = [];
  vi.useFakeTimers();
});

afterEach(() => {
  StatusLine.clearText();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test('the bar appears after a delay, and a message erases it', () => {
  stubStreams();
  const reportProgress = createProgressBar(1000, false);
  vi.advanceTimersByTime(400);
  reportProgress(50);
  vi.advanceTimersByTime(9600);
  reportProgress(50);
  printMessage('note');
  expect(written).toEqual([
    `${ERASE_LINE}${'█'.repeat(3)}${'░'.repeat(27)} 10% | 1 min 30 s left`,
    ERASE_LINE,
    'viterbi-hmm: note\n',
  ]);
});

test.each([
  ['standard error is not a terminal', { isTTY: false }, false],
  ['the results go to the terminal', { isTTY: true }, true],
])('there is no bar if %s', (_condition, terminal, usesStdout) => {
  stubStreams(terminal);
  const reportProgress = createProgressBar(1000, usesStdout);
  vi.advanceTimersByTime(60_000);
  reportProgress(500);
  expect(written).toEqual([]);
});

test.each([
  ['on a terminal is cut to its width', true, [`${ERASE_LINE}after`, `${ERASE_LINE}after`]],
  ['in a log is written every ten seconds', false, ['after 10 s\n']],
])('a status line %s', (_behavior, isTTY, expected) => {
  stubStreams({ isTTY, columns: 6 });
  const statusLine = new StatusLine();
  for (const seconds of [5, 10]) {
    vi.advanceTimersByTime(5000);
    statusLine.setText(`after ${seconds} s`);
  }
  expect(written).toEqual(expected);
});
