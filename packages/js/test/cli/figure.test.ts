// `decode --output svg`, tested by parsing the SVG elements.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { getTrackColor, MISSING_TRACK, OVERFLOW_TRACK } from '../../src/io/figure/colors.js';
import { describeEmission } from '../../src/io/figure/parameters.js';
import { createTestDirectory, getExamplePath } from '../support/cli.js';

const { directory, writeFile, getOutput, getErrorMessage } = createTestDirectory();

const createUniformRow = (count) => Array(count).fill(1 / count);
/** A Gaussian model with one state per mean. A value near a mean decodes to that state. */
const writeLevelModel = (means, states = undefined) =>
  writeFile('levels.json', {
    states,
    start: createUniformRow(means.length),
    transition: means.map(() => createUniformRow(means.length)),
    emission: { type: 'gaussian', means, variances: means.map((mean) => mean.map?.(() => 1) ?? 1) },
  });
const drawSvg = (model, input, ...options) =>
  getOutput(['decode', '-m', model, '-o', 'svg', ...options], input);

const getTexts = (svg, className) =>
  Array.from(svg.matchAll(RegExp(`<text[^>]* class="${className}"[^>]*>(.*?)</text>`, 'g')), ([, content]) =>
    content.replace(/<[^>]*>/g, ''),
  );
/** The coordinates of each stroke in the paths of one class and track. */
const getStrokes = (svg, className, track) =>
  [...svg.matchAll(RegExp(`class="${className}" d="([^"]*)" stroke="${getTrackColor(track)}"`, 'g'))].flatMap(
    ([, path]) => path.match(/M[^M]*/g).map((stroke) => stroke.match(/[\d.]+/g).map(Number)),
  );
/** The position of `x` on the axis, from 0 to 1. */
function getAxisFraction(svg, x) {
  const [left, right] = /d="M(\d+) 3H(\d+)/.exec(svg).slice(1).map(Number);
  return (x - left) / (right - left);
}
const getBars = (svg, track) =>
  getStrokes(svg, 'steps', track).map(([x, , width]) =>
    [x, x + width].map((end) => getAxisFraction(svg, end)),
  );
const toCloseMatchers = (...values) => values.map((value) => expect.closeTo(value, 2));

describe('a series', () => {
  test('has each value in the color of its state, a legend, and rows counted from 1', () => {
    const svg = drawSvg(
      writeLevelModel([0, 10], ['low', 'high']),
      'day,level\na,0\nb,1\nc,10\nd,9\ne,0\n',
      '-c',
      'level',
    );
    const [low, high] = [0, 1].map((track) => getStrokes(svg, 'values', track));
    expect(low.map(([x]) => getAxisFraction(svg, x))).toEqual(toCloseMatchers(0.1, 0.3, 0.9));
    expect(high.map(([x]) => getAxisFraction(svg, x))).toEqual(toCloseMatchers(0.5, 0.7));
    const [bottom, top] = [low[0][1], high[0][1]];
    expect(bottom).toBeGreaterThan(top);
    expect([low[1], high[1]].map(([, y]) => (bottom - y) / (bottom - top))).toEqual(
      toCloseMatchers(0.1, 0.9),
    );
    expect(getBars(svg, 1)).toEqual([toCloseMatchers(0.4, 0.8)]);
    expect(getTexts(svg, 'state')).toEqual(['low (60%)', 'high (40%)']);
    expect(getTexts(svg, 'series')).toEqual(['level']);
    expect(getTexts(svg, 'step')).toEqual(['1', '2', '3', '4', '5']);
  });

  test.each([
    ['tokens', '0 1 NA 0 1'],
    ['jsonl', '0\n1\nnull\n0\n1\n'],
  ])('in %s breaks its line at a missing value', (format, input) => {
    const svg = drawSvg(writeLevelModel([0, 10]), input, '-f', format);
    const joined = getStrokes(svg, 'line', 0).map(([from, , to]) => [
      getAxisFraction(svg, from),
      getAxisFraction(svg, to),
    ]);
    expect(joined).toEqual([toCloseMatchers(0.1, 0.3), toCloseMatchers(0.7, 0.9)]);
    expect(getBars(svg, MISSING_TRACK)).toEqual([toCloseMatchers(0.4, 0.6)]);
  });

  test('of a million steps is small, and shows a one-step segment, an outlier and a missing value', () => {
    const values = Array(1_000_000).fill(0);
    [values[250_001], values[500_001], values[750_001]] = [10, -30, 'NA'];
    const svg = drawSvg(writeLevelModel([0, 10]), values.join(' '));
    expect(svg.length).toBeLessThan(30_000);
    expect(getStrokes(svg, 'values', 1).map(([x]) => getAxisFraction(svg, x))).toEqual(toCloseMatchers(0.25));
    expect(getBars(svg, 1)).toEqual([toCloseMatchers(0.25, 0.25)]);
    expect(getStrokes(svg, 'steps', 1)[0][2]).toBeGreaterThanOrEqual(1);
    const spikes = getStrokes(svg, 'values', 0).filter(([, from, to]) => from !== to);
    expect(spikes.map(([x]) => getAxisFraction(svg, x))).toEqual(toCloseMatchers(0.5));
    expect(getBars(svg, MISSING_TRACK)).toEqual([toCloseMatchers(0.75, 0.75)]);
    expect(getTexts(svg, 'state')).toEqual([
      'state 0 (over 99%)',
      'state 1 (under 1%)',
      'missing (under 1%)',
    ]);
    expect(getTexts(svg, 'step').at(-1)).toBe('1,000,000');
  });

  test.each(['', '7', '7 7 7', 'NA NA', '1e100 -1e100', '1e-320 0', '0.3 0.30000000000000004'])(
    'of "%s" has only finite coordinates',
    (input) => {
      const svg = drawSvg(writeLevelModel([0, 10]), input);
      expect(svg).toMatch(/^<svg .*<\/svg>\n$/s);
      expect(svg).not.toMatch(/NaN|Infinity|undefined/);
    },
  );

  test('of many dimensions has a plot for each of the first four', () => {
    const model = writeLevelModel([Array(6).fill(0), Array(6).fill(10)]);
    const svg = drawSvg(model, 'a,b,c,d,e,f\n0,0,0,0,0,0\n9,9,9,9,9,9\n', '-f', 'csv');
    expect(getTexts(svg, 'series')).toEqual(['a', 'b', 'c', 'd (and 2 more, not drawn)']);
    expect(getStrokes(svg, 'values', 1)).toHaveLength(4);
  });

  test('is the same with threads, and by the name of --out', () => {
    const input = Array.from({ length: 100_000 }, (_, step) => (step * step) % 13).join(' ');
    const model = writeLevelModel([0, 10]);
    getOutput(['decode', '-m', model, '--threads', '2', '--out', 'states.svg'], input);
    expect(readFileSync(join(directory, 'states.svg'), 'utf8')).toBe(drawSvg(model, input));
  });
});

describe('the axis', () => {
  const createYears = (rowCount) =>
    `year,level\n${Array.from({ length: rowCount }, (_, row) => `${1871 + row},${row < 28 ? 10 : 0}\n`).join('')}`;

  test.each([
    ['years', createYears(100), [], 'year', '1871 1881 1891 1901 1911 1921 1931 1941 1951 1961 1970'],
    [
      'a long index',
      createYears(50_001),
      [],
      'year',
      '1871 6871 11871 16871 21871 26871 31871 36871 41871 46871 51871',
    ],
    [
      'dates in a later column',
      'level,date\n0,2024-01-30\n9,2024-01-31\n',
      [],
      'date',
      '2024-01-30 2024-01-31',
    ],
    ['months', 'period,level\n11.1999,0\n12.1999,0\n01.2000,9\n', [], 'period', '11.1999 12.1999 01.2000'],
    ['reversed rows', 'year,level\n2003,0\n2002,0\n2001,9\n', ['--reverse'], 'year', '2001 2002 2003'],
    ['--no-index', createYears(3), ['--no-index'], 'row', '1 2 3'],
  ])('shows %s', (_, table, options, name, labels) => {
    const svg = drawSvg(writeLevelModel([0, 10]), table, '-c', 'level', ...options);
    expect(getTexts(svg, 'axis')).toEqual([name]);
    expect(getTexts(svg, 'step')).toEqual(labels.split(' '));
  });

  test('of each group has its own rows', () => {
    const table = 'site,day,level\nA,1,0\nA,2,0\nA,3,0\nB,7,9\nB,8,9\n';
    const svg = drawSvg(writeLevelModel([0, 10]), table, '-c', 'level', '--group', 'site');
    expect(getTexts(svg, 'step')).toEqual([...'12378']);
  });
});

describe('the legend', () => {
  test('counts segments within each sequence, and names the columns', () => {
    const model = writeLevelModel([
      [0, 1000.25],
      [10, 1000.5],
      [99, 0],
    ]);
    const table = 'site,x,y\nA,0,1000\nA,0,1000\nA,10,1000\nB,10,1000\nB,10,1000\n';
    expect(getTexts(drawSvg(model, table, '-c', 'x,y', '--group', 'site'), 'details')).toEqual([
      'x: mean 0, SD 1; y: mean 1,000.25, SD 1; 1 segment, mean duration 2 rows',
      'x: mean 10, SD 1; y: mean 1,000.5, SD 1; 2 segments, mean duration 1.5 rows',
      'x: mean 99, SD 1; y: mean 0, SD 1',
    ]);
  });

  test.each([
    [
      {
        type: 'gaussian',
        means: [[1, 2]],
        covariances: [
          [
            [4, 1],
            [1, 9],
          ],
        ],
      },
      'mean 1, SD 2|mean 2, SD 3',
    ],
    [
      { type: 'gaussian-mixture', weights: [[0.5, 0.5]], means: [[0, 8]], variances: [[9, 9]] },
      'mean 4, SD 5',
    ],
    [
      { type: 'student-t', locations: [3], scales: [2], degreesOfFreedom: [4] },
      'location 3, scale 2, 4 degrees of freedom',
    ],
    [
      { type: 'gamma', means: [6], variances: [4], zeroProbabilities: [0.25] },
      'zero 25%, otherwise mean 6, SD 2',
    ],
    [{ type: 'log-normal', logMeans: [0], logVariances: [Math.LN2] }, 'mean 1.41, SD 1.41'],
    [{ type: 'beta', alphas: [1], betas: [1] }, 'mean 0.5, SD 0.289'],
    [{ type: 'von-mises', means: [1], concentrations: [2] }, 'mean 1 rad, concentration 2'],
    [{ type: 'poisson', rates: { 0: 9 } }, 'mean 9, SD 3'],
    [{ type: 'negative-binomial', means: [4], sizes: [0.5] }, 'mean 4, SD 6'],
    [{ type: 'bernoulli', probabilities: [0.2] }, 'true 20%'],
    [{ type: 'multinomial', probabilities: [[0.1, 0.9]] }, '10% of the counts|90% of the counts'],
    [{ type: 'categorical', symbols: ['a', 'b'], probabilities: [{ b: 1 }] }, 'b 100%'],
    [[{ a: 0.1, b: 0.4, c: 0.3, d: 0.2 }], 'b 40%, c 30%, d 20%, …'],
    [{ type: 'scores', scale: 'log' }, ''],
  ])('describes %j', (emission, expected) => {
    const spec = { start: [1], transition: [[1]], emission };
    expect(describeEmission(spec, createHmm(spec), 0).join('|')).toBe(expected);
  });

  test('lists the fields of a family that has no description', () => {
    const spec = { emission: { type: 'weibull', shapes: [1.5], scales: [2] } };
    expect(describeEmission(spec, { states: [0] }, 0)).toEqual(['shapes 1.5, scales 2']);
  });
});

describe('symbols', () => {
  test('have a track for each record, which marks runs of N', () => {
    const fasta = `>one\n${'AT'.repeat(2000)}${'GC'.repeat(2000)}\n>two\n${'A'.repeat(90)}${'N'.repeat(10)}\n`;
    const svg = drawSvg(getExamplePath('gc-content.json'), fasta);
    expect(getTexts(svg, 'id')).toEqual(['one', 'two']);
    expect([0, 1, MISSING_TRACK].map((track) => getBars(svg, track))).toEqual([
      [toCloseMatchers(0, 0.5), toCloseMatchers(0, 1)],
      [toCloseMatchers(0.5, 1)],
      [toCloseMatchers(0.9, 1)],
    ]);
    expect(svg).not.toContain('class="values"');
  });

  test('in very many records share the last track, which hides none', () => {
    const records = Array.from(
      { length: 5024 },
      (_, index) => `>r${index}\n${index === 2524 ? 'GGGG' : 'AAAA'}\n`,
    );
    const svg = drawSvg(getExamplePath('gc-content.json'), records.join(''));
    expect(getTexts(svg, 'id')).toHaveLength(25);
    expect(svg).toContain('and 4,999 more, end to end');
    expect(getBars(svg, 1)).toEqual([toCloseMatchers(0.5, 0.5)]);
  });
});

test('states past the twelfth share a color, and the largest figure is under 5 MB', () => {
  const means = Array.from({ length: 14 }, (_, state) => 10 * state);
  // Every bin has every state, and each state has the most steps in some.
  const getState = (step) => (step % 32 < 14 ? step % 32 : (step >> 5) % 14);
  const line = Array.from({ length: 32 * 1024 }, (_, step) => means[getState(step)] + (step % 3)).join(' ');
  const svg = drawSvg(writeLevelModel(means), `${line}\n`.repeat(12), '--lines');
  expect(getTexts(svg, 'state')).toHaveLength(13);
  expect(getTexts(svg, 'state')[OVERFLOW_TRACK]).toMatch(/^other states/);
  expect(svg.length).toBeLessThan(5e6);
});

test('labels are wrapped, truncated and escaped', () => {
  const [long, chinese] = ['High pressure system '.repeat(12).trim(), '高气压系统'.repeat(30)];
  const model = writeLevelModel([0, 10, 20, 30], [long, chinese, '<script>&\u0001', 'x'.repeat(10_000)]);
  const svg = drawSvg(model, '<b>\n0\n10\n20\n30\n', '-c', '<b>');
  const expectedLabels = [long, chinese, '&lt;script&gt;&amp;\\u0001', `${'x'.repeat(500)}…`];
  expect(getTexts(svg, 'state')).toEqual(expectedLabels.map((label) => `${label} (25%)`));
  expect(getTexts(svg, 'series')).toEqual(['&lt;b&gt;']);
});

test('a run that fails draws nothing', () => {
  const args = ['decode', '-m', writeLevelModel([0, 10]), '--out', 'failed.svg'];
  expect(getErrorMessage(args, '1 2 x')).toContain('"x" is not a number');
  expect(getErrorMessage([...args, '--confidence'], '1 2')).toContain('does not show --confidence');
  expect(existsSync(join(directory, 'failed.svg'))).toBe(false);
});
