import { describe, expect, test } from 'vitest';
import { createHmm, streamSegments } from '../../src/index.js';
import { createArray, indexedWeatherModel } from '../support/models.js';

const hmm = createHmm(indexedWeatherModel);
const acceptedSteps = [0, 0, 0, ...createArray(1000, () => 2)];

const expandSegments = (segments) =>
  segments.flatMap(({ state, start, end }) => createArray(end - start, () => state));

describe('streamSegments', () => {
  test.each([
    ['a rejected chunk', () => [acceptedSteps, [0, 9]], /Position 1004/],
    [
      'an error in the source',
      async function* readChunks() {
        yield acceptedSteps;
        throw new Error('connection reset');
      },
      /connection reset/,
    ],
  ])('loses no accepted step after %s', async (_, createChunks, expectedError) => {
    const stream = hmm.stream();
    const segments = [];
    const collectSegments = async () => {
      for await (const segment of streamSegments(stream, createChunks())) segments.push(segment);
    };
    await expect(collectSegments()).rejects.toThrow(expectedError);
    expect([...expandSegments(segments), ...stream.end().path]).toEqual([...hmm.decode(acceptedSteps).path]);
  });

  test('counts positions from the start of a resumed stream', async () => {
    const stream = hmm.stream();
    const finalizedCount = stream.push(acceptedSteps).length;
    const segments = await Array.fromAsync(streamSegments(hmm.stream({ from: stream.save() }), [[0, 0]]));
    const expected = hmm
      .decode([...acceptedSteps, 0, 0])
      .segments()
      .slice(1);
    expect(segments).toEqual(expected.with(0, { ...expected[0], start: finalizedCount }));
  });
});
