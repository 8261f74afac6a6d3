import { expect, test } from 'vitest';
import { selectRank } from '../../src/math/quantiles.js';
import { createArray, runPropertyTest } from '../support/models.js';

test('selectRank equals sorting, with and without ties', () =>
  runPropertyTest(200, (random) => {
    const range = random.pickElement([2, 10, 1e6]);
    const values = Float64Array.from(createArray(1 + random.nextInt(50), () => random.nextInt(range)));
    const rank = random.nextInt(values.length);
    expect(selectRank(values.slice(), rank)).toBe(values.toSorted()[rank]);
  }));
