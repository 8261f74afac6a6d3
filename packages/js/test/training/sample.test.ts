import { describe, expect, test } from 'vitest';
import { sample } from '../../src/index.js';
import { createArray, enumeratePaths, logScores, weather } from '../support/models.js';

describe('sample', () => {
  test('depends on its seed and nothing else', () => {
    expect(sample(weather, 50, { seed: 4 })).toEqual(sample(weather, 50, { seed: 4 }));
    expect(sample(weather, 50, { seed: 4 })).not.toEqual(sample(weather, 50, { seed: 5 }));
  });

  test.each([
    [1, 2 ** 32 + 1],
    [0, 2 ** 32],
    [2 ** 40, 2 ** 41],
  ])('differs between the seeds %d and %d', (first, second) =>
    expect(sample(weather, 50, { seed: first })).not.toEqual(sample(weather, 50, { seed: second })),
  );

  test('draws paths in proportion to their weights, end weights included', () => {
    const spec = {
      scale: 'log',
      start: [0, 1],
      transition: [
        [0, 1],
        [null, -1],
      ],
      end: [1, -0.5],
      emission: logScores,
    };
    const paths = enumeratePaths({ spec, observations: [null, null, null] });
    const total = paths.reduce((sum, { score }) => sum + Math.exp(score), 0);
    const sampledPaths = createArray(8000, (seed) => sample(spec, 3, { seed }).path.join());
    for (const { path, score } of paths) {
      expect(
        Math.abs(
          sampledPaths.filter((sampledPath) => sampledPath === path.join()).length / 8000 -
            Math.exp(score) / total,
        ),
      ).toBeLessThan(0.02);
    }
    expect(new Set(sampledPaths).size).toBe(paths.length);
  });

  test('says when no path has that length', () => {
    expect(() =>
      sample(
        {
          start: [1, 0],
          transition: [
            [0, 1],
            [0, 0],
          ],
          end: [0, 1],
          emission: [[1], [1]],
        },
        3,
      ),
    ).toThrow('no path of 3 steps');
  });
});
