import { expect, test } from 'vitest';
import { readInput, SCALAR_SCHEMA } from '../support/readers.js';

const LEVEL = { column: ['level'] };
const LAYOUTS = {
  'a record on each line': (records) => records.map((record) => JSON.stringify(record)).join('\n'),
  'a list of records': (records) => JSON.stringify(records),
  'a record of lists': (records) =>
    JSON.stringify({ date: records.map(({ date }) => date), level: records.map(({ level }) => level) }),
  // JavaScript would sort these keys, which follow the time and not the order of the file.
  'a record of objects keyed by row': (records) => {
    const formatColumn = (name) =>
      records.map((record) => `"${record.level}":${JSON.stringify(record[name])}`);
    return `{"date":{${formatColumn('date')}},"level":{${formatColumn('level')}}}`;
  },
};

test.each(Object.keys(LAYOUTS))(
  '%s is rejected if its time descends, unless index is false',
  async (layout) => {
    for (const [stepCount, formatTime] of [
      [4, (time) => new Date(time).toISOString()],
      [300, (time) => time],
    ]) {
      const levels = Array.from({ length: stepCount }, (_, step) => step);
      const readLevels = (values, options) => {
        const records = values.map((level) => ({ date: formatTime(Date.UTC(2024, 0, 1 + level)), level }));
        return readInput('a.json', LAYOUTS[layout](records), SCALAR_SCHEMA, { ...LEVEL, ...options });
      };
      const reversed = levels.toReversed();
      expect(await readLevels(levels)).toMatchObject({ values: levels, error: undefined });
      expect((await readLevels(reversed)).error).toMatchObject({
        code: 'INVALID_ORDER',
        remedies: [{ option: 'index', value: false }],
      });
      expect(await readLevels(reversed, { index: false })).toMatchObject({
        values: reversed,
        error: undefined,
      });
    }
  },
);
