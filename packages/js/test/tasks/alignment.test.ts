import { describe, expect, test } from 'vitest';
import { forcedAlign } from '../../src/index.js';
import { captureError, ENGINES } from '../support/engines.js';
import { createArray, runPropertyTest } from '../support/models.js';
import { alignWithFullTrellis, createSpeechCase } from './speech.js';

describe.each(ENGINES)('forcedAlign on the %s engine', (engine) => {
  const expectReferenceAlignment = ({ rows, tokens, blank }) => {
    const expected = alignWithFullTrellis(rows, tokens, blank);
    const alignTokens = () => forcedAlign(rows, tokens, { blank, engine });
    if (expected.logProbability === -Infinity)
      return expect(captureError(alignTokens).name).toBe('ImpossibleSequenceError');
    const { path, logProbability } = alignTokens();
    expect([path.join(), logProbability]).toEqual([expected.path.join(), expected.logProbability]);
  };

  test('equals the reference on small inputs with ties, repeats and zero probabilities', () =>
    runPropertyTest(600, (random) => {
      const classCount = 2 + random.nextInt(4);
      const blank = random.nextInt(classCount);
      const zeroFraction = random.pickElement([0, 0, 0.1]);
      const rows = createArray(1 + random.nextInt(random.pickElement([8, 110])), () =>
        createArray(classCount, () => (random.nextFloat() < zeroFraction ? null : 1 - random.nextInt(4))),
      );
      expectReferenceAlignment({
        rows,
        blank,
        tokens: createArray(
          random.nextInt(rows.length + 1),
          () => (blank + 1 + random.nextInt(classCount - 1)) % classCount,
        ),
      });
    }));

  test('equals the reference when states are pruned, even if a passage is omitted or inserted', () =>
    runPropertyTest(40, (random) => {
      const speech = createSpeechCase(random, {
        frameCount: random.pickElement([700, 1300]),
        tokenCount: 300 + random.nextInt(40),
        classCount: random.pickElement([5, 33, 900]),
        errorRate: random.pickElement([0, 0.03, 0.3, 1]),
      });
      const insertedTokens = createArray(random.pickElement([0, 0, 70]), () => 1 + random.nextInt(4));
      const tokens = speech.tokens.toSpliced(
        random.nextInt(200),
        random.pickElement([0, 0, 40]),
        ...insertedTokens,
      );
      const isRounded = random.nextFloat() < 0.4;
      expectReferenceAlignment({
        ...speech,
        tokens,
        rows: speech.rows.map((row) => row.map((score) => (isRounded ? Math.round(score) : score))),
      });
    }));

  test('returns the spans of tokens and words', () => {
    const spokenClasses = [0, 1, 1, 0, 1, 3, 3, 0, 2, 0];
    const rows = spokenClasses.map((spokenClass, frame) =>
      createArray(4, (column) => (column === spokenClass ? Math.log(frame === 2 ? 3 : 9) : 0)),
    );
    const aligned = forcedAlign(
      { data: Float64Array.from(rows.flat()), dims: [1, 10, 4] },
      BigInt64Array.of(1n, 1n, 3n, 2n),
      { blank: 0, engine },
    );
    const createTiming = (start, end, confidence) => ({
      start,
      end,
      confidence: expect.closeTo(confidence, 14),
    });
    expect([...aligned.path]).toEqual(spokenClasses);
    expect(aligned.spans().slice(0, 2)).toEqual([
      { token: 1, ...createTiming(1, 3, 0.625) },
      { token: 1, ...createTiming(4, 5, 0.75) },
    ]);
    expect(aligned.words(3)).toEqual([
      { tokens: [1, 1], ...createTiming(1, 5, 2 / 3) },
      { tokens: [2], ...createTiming(8, 9, 0.75) },
    ]);
    expect(forcedAlign([], [], { blank: 0, engine })).toMatchObject({
      path: { length: 0 },
      logProbability: 0,
    });
  });

  test('a wildcard aligns as a column of zeros does, with or without that column', () =>
    runPropertyTest(12, (random) => {
      const classCount = random.pickElement([5, 900]);
      const frameCount = random.pickElement([40, 1100]);
      const speech = createSpeechCase(random, {
        frameCount,
        tokenCount: frameCount / 4,
        classCount,
        errorRate: 0.1,
      });
      const rows = speech.rows.map((row) => row.map((score) => score - 11));
      const paddedRows = rows.map((row) => [...row, 0]);
      const tokens = speech.tokens.toSpliced(random.nextInt(6), 4, classCount);
      const options = { blank: 0, wildcard: classCount, engine };
      const aligned = forcedAlign(rows, tokens, options);
      const expected = alignWithFullTrellis(paddedRows, tokens, 0);
      expect([aligned.path.join(), aligned.logProbability]).toEqual([
        expected.path.join(),
        expected.logProbability,
      ]);
      expect(forcedAlign(paddedRows, tokens, options).spans()).toEqual(aligned.spans());
    }));

  test.each([
    ['last', [0.2, 0.8, 1, 0.9, 0.1, 1], 2, 1],
    ['middle', [0.2, 1, 0.8, 0.9, 1, 0.1], 1, 2],
  ])('a wildcard in the %s column stays out of the softmax', (_, probabilities, wildcard, token) => {
    const scores = { data: Float32Array.from(probabilities, Math.log), dims: [2, 3] };
    expect(forcedAlign(scores, [token, wildcard], { blank: 0, wildcard, engine }).spans()).toEqual([
      { token, start: 0, end: 1, confidence: expect.closeTo(0.8, 6) },
      { token: wildcard, start: 1, end: 2, confidence: 1 },
    ]);
  });

  const uniformRows = createArray(80, () => [0, 0, 0]);
  test.each([
    [
      uniformRows.slice(0, 3),
      [1, 1, 2],
      0,
      'Position 2: 3 tokens, with a blank between repeats, need 4 frames',
    ],
    [uniformRows, [1, 0], 0, 'tokens[1] is 0, which is the blank'],
    [uniformRows, [3], 0, 'tokens[0] is 3, which is not a class from 0 to 2'],
    [uniformRows, ['a'], 0, 'tokens[0] is "a"'],
    [uniformRows, [1], undefined, 'blank must be'],
    [uniformRows, [1], 3, 'only 3 classes'],
    [uniformRows.with(41, [0, 0, NaN]), [1], 0, 'Position 41, column 2: expected a log score; received NaN'],
    [uniformRows.with(41, [0, 0]), [1], 0, 'Position 41: expected a row of 3'],
    [uniformRows.with(41, [null, null, 0]), [1], 0, 'Position 41: scores of -Infinity'],
    [
      uniformRows.with(41, [-1e30, -1e30, -1e30]),
      [1],
      0,
      'Position 41: the best alignment cannot avoid the score -1e+30',
    ],
    [uniformRows.map(() => [0, -1e30, 0]), [1], 0, 'cannot avoid the score -1e+30'],
    [[uniformRows], [1], 0, 'or a tensor'],
    [new Float32Array(9), [1], 0, 'or a tensor'],
  ])('rejects invalid input: %#', (rows, tokens, blank, message) =>
    expect(() => forcedAlign(rows, tokens, { blank, engine })).toThrow(message),
  );
});

test('both engines give the same confidences', () =>
  runPropertyTest(10, (random) => {
    const { rows, tokens } = createSpeechCase(random, {
      frameCount: 200,
      tokenCount: 50,
      classCount: 2 + random.nextInt(700),
      errorRate: 0.1,
    });
    const [wasm, pure] = ENGINES.map((engine) => forcedAlign(rows, tokens, { blank: 0, engine }).spans());
    expect(wasm).toEqual(pure);
  }));
