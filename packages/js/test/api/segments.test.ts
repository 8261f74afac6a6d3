import { expect, test } from 'vitest';
import { LimitError, Segmenter } from '../../src/index.js';
import { createArray, runPropertyTest } from '../support/models.js';

test('segments of any length are found in every type of path, for any chunking', () =>
  runPropertyTest(200, ({ pickElement, nextInt }) => {
    const PathType = pickElement([Uint8Array, Uint16Array, Uint32Array]);
    // 256 and 0 share their low byte.
    const states =
      PathType === Uint8Array
        ? [0, 1]
        : pickElement([
            [0, 256],
            [257, 1],
          ]);
    let end = 0;
    const expected = createArray(1 + nextInt(8), (index) => {
      const start = end;
      end += 1 + nextInt(pickElement([3, 100, 400]));
      return { state: states[index % 2], start, end };
    });
    const path = new PathType(end);
    for (const { state, start, end } of expected) path.fill(state, start, end);
    const segmenter = new Segmenter(createArray(258, (index) => index));
    const splitIndex = nextInt(end);
    const segments = [path.subarray(0, splitIndex), path.subarray(splitIndex)].flatMap((chunk) =>
      segmenter.push(chunk),
    );
    expect([...segments, ...segmenter.end()]).toEqual(expected);
  }));

test('too many segments are rejected before any is created', () => {
  const segmenter = new Segmenter(['a', 'b']);
  const alternating = new Uint8Array(new Uint16Array(2 ** 23 + 1).fill(0x100).buffer);
  expect(() => segmenter.push(alternating)).toThrow(LimitError);
  expect(segmenter.end()).toEqual([]);
});

test('a chunk with an invalid state leaves the segmenter unchanged', () => {
  const segmenter = new Segmenter(['a', 'b']);
  segmenter.push(Uint8Array.of(0, 0));
  expect(() => segmenter.push(Uint8Array.of(1, 2))).toThrow('path[1] must be a state index; received 2');
  expect(segmenter.end()).toEqual([{ state: 'a', start: 0, end: 2 }]);
});
