import { describe, expect, test } from 'vitest';
import { train } from '../../src/index.js';
import { createTestDirectory } from '../support/cli.js';

const { writeFile, getOutput, getErrorMessage } = createTestDirectory();
const table = writeFile('speeds.csv', 'speed,mode\n1,\n2,slow\n1,NA\n19,\n22,fast\n20,\n2,\n1,\n');
const trainModel = (...flags) => JSON.parse(getOutput(['train', table, '--column', 'speed', ...flags]));

test('--partial-states reads empty cells as unknown states', () => {
  const spec = trainModel('--state-column', 'mode', '--partial-states', '--states', '2');
  expect([spec.states, spec.emission.means.map(Math.round)]).toEqual([
    ['slow', 'fast'],
    [1, 20],
  ]);
});

describe('--partial-states', () => {
  const speeds = [1, 2, 1, 19, 22, 20, 2, 1];
  const knownStates = [null, 1, null, null, 0, null, null, null];
  const partialFlags = ['--column', 'speed', '--state-column', 'mode', '--partial-states'];
  const trainOnRows = (header, rows, ...flags) =>
    JSON.parse(
      getOutput(['train', '--format', 'csv', ...partialFlags, ...flags], [header, ...rows].join('\n')),
    );
  const formatRows = (formatState) =>
    speeds.map((speed, step) => `${speed},${formatState(knownStates[step])}`);
  const expected = train([{ observations: speeds, states: knownStates }], { states: 2 }).spec;

  test.each([
    ['a --missing marker', (state) => state ?? '?', ['--missing', '?']],
    ['a numeric --missing marker', (state) => (state ?? -1).toFixed(1), ['--missing', '-1']],
    ['integers that pandas wrote as floats', (state) => state?.toFixed(1) ?? '', []],
  ])('reads %s', (_, formatState, flags) => {
    expect(trainOnRows('speed,mode', formatRows(formatState), '--states', '2', ...flags)).toMatchObject(
      expected,
    );
  });

  test.each([[[0, 1]], [['0.0', '1.0']]])('matches floats to the model states %j', (states) => {
    const model = writeFile('labeled.json', { ...expected, states });
    const rows = formatRows((state) => state?.toFixed(1) ?? '');
    expect(trainOnRows('speed,mode', rows, '--model', model).states).toEqual(states);
  });

  test('reads a row of empty cells as a missing step', () => {
    const rows = formatRows((state) => state ?? '').with(2, ',');
    expect(trainOnRows('speed,mode', rows, '--states', '2')).toMatchObject(
      train([{ observations: speeds.with(2, null), states: knownStates }], { states: 2 }).spec,
    );
  });

  test.each([
    ['--time-column', { transition: 'rates' }],
    ['--transition-covariates', { transitionCovariates: ['hour'] }],
  ])('can be combined with %s', (flag, options) => {
    const hours = speeds.map((_, step) => step * step);
    const rows = formatRows((state) => state ?? '').map((row, step) => `${row},${hours[step]}`);
    const sequence = { observations: speeds, states: knownStates, times: hours, covariates: { hour: hours } };
    expect(trainOnRows('speed,mode,hour', rows, '--states', '2', flag, 'hour')).toMatchObject(
      train([sequence], { states: 2, ...options }).spec,
    );
  });
});

test.each([
  [
    ['--state-column', 'mode', '--time-column', 'hour'],
    /--time-column cannot be used with --state-column, unless/,
  ],
  [['--state-column', 'mode'], /line 2: the cell of the state column is empty.*add --partial-states/],
  [
    ['--state-column', 'mode', '--states', '2'],
    /--states cannot be used with --state-column, unless --partial-states/,
  ],
  [['--partial-states', '--states', '2'], /--partial-states requires --state-column/],
  [
    ['--state-column', 'mode', '--partial-states', '--states', '1'],
    /--states must be at least the 2 known states/,
  ],
])('train rejects %j', (flags, message) => {
  expect(getErrorMessage(['train', table, '--column', 'speed', ...flags])).toMatch(message);
});

test('--model takes a topology, with --emission', () => {
  const topology = writeFile('topology.json', {
    start: [1, 0, 0],
    transition: [0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0, 1],
  });
  const { emission } = trainModel('--model', topology, '--emission', 'poisson');
  expect(emission.rates.map(Math.floor)).toEqual([1, 20, 1]);
});

test('--covariance, --start and --fixed constrain the fit', () => {
  const spec = trainModel('--states', '2', '--covariance', 'tied', '--start', 'stationary');
  expect([spec.start, spec.emission.variances[0]]).toEqual(['stationary', spec.emission.variances[1]]);
  const model = writeFile('levels.json', { ...spec, emission: { ...spec.emission, means: [0, 20] } });
  expect(trainModel('--model', model, '--fixed', 'means')).toMatchObject({
    start: 'stationary',
    emission: { means: [0, 20] },
  });
});
