import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { describe, expect, test } from 'vitest';
import {
  createHmm,
  ImpossibleSequenceError,
  LimitError,
  streamPaths,
  streamSegments,
  toTransformStream,
} from '../../src/index.js';
import { captureError, captureResult, createHmmWithKernel, ENGINES } from '../support/engines.js';
import {
  createArray,
  createRandomCase,
  createRandomSource,
  identity,
  indexedWeatherModel,
  lateEvidence,
  runPropertyTest,
  weather,
} from '../support/models.js';

function splitRandomly(observations, random, lengthLimit = random.pickElement([2, 5, 60, 900])) {
  const chunks = [];
  for (let start = 0; start < observations.length; start += chunks.at(-1).length) {
    chunks.push(observations.slice(start, start + random.nextInt(lengthLimit)));
  }
  return chunks;
}

function pushAllChunks(stream, chunks, afterPush = () => {}) {
  const path = [];
  for (const chunk of chunks) {
    path.push(...stream.push(chunk));
    afterPush(path);
  }
  const remainder = stream.end();
  return { path: [...path, ...remainder.path], logProbability: remainder.logProbability };
}

const splitIntoSteps = (observations) => observations.map((observation) => [observation]);
const createSmallCase = (random, maxStepCount) =>
  createRandomCase(random, {
    stateCount: 1 + random.nextInt(9),
    stepCount: 1 + random.nextInt(maxStepCount),
  });

describe.each(ENGINES)('a stream on the %s engine', (engine) => {
  test('equals decode for any chunking, so nothing emitted is contradicted', () =>
    runPropertyTest(300, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 1 + random.nextInt(random.pickElement([4, 12, 40])),
        stepCount: random.nextInt(1400),
      });
      const hmm = createHmmWithKernel(spec, {
        engine,
        blockStepCount: random.pickElement([3, 50, Infinity]),
      });
      const streamed = captureResult(() => pushAllChunks(hmm.stream(), splitRandomly(observations, random)));
      expect(streamed).toEqual(captureResult(() => hmm.decode(observations)));
    }));

  test('equals decode when thousands of steps are pending', () =>
    runPropertyTest(20, (random) => {
      const stateCount = 4 + random.nextInt(8);
      const drawLogWeight = () => Math.log(random.nextFloat());
      const hmm = createHmm(
        {
          scale: 'log',
          start: createArray(stateCount, drawLogWeight),
          transition: createArray(stateCount, (from) =>
            createArray(stateCount, (to) => (from % 2 === to % 2 ? drawLogWeight() : null)),
          ),
          emission: createArray(stateCount, () => createArray(3, drawLogWeight)),
        },
        { engine },
      );
      const chunks = createArray(30, () => createArray(70 + random.nextInt(130), () => random.nextInt(3)));
      const streamed = captureResult(() => pushAllChunks(hmm.stream(), chunks));
      expect(streamed).toEqual(captureResult(() => hmm.decode(chunks.flat())));
    }));

  test('emits a state as soon as all survivors share it, even after rejected chunks', () =>
    runPropertyTest(120, (random) => {
      const { spec, observations } = createSmallCase(random, 40);
      const createHmmEndingIn = (last) =>
        createHmm({ ...spec, end: spec.start.map((_, state) => (state === last ? 0 : null)) });
      const hmmsByFinalState = spec.start.map((_, state) => createHmmEndingIn(state));
      const hmm = createHmmWithKernel({ ...spec, end: undefined }, { engine, blockStepCount: 4 });
      if (captureResult(() => hmm.decode(observations)).error) return;
      const stream = hmm.stream();
      pushAllChunks(stream, splitRandomly(observations, random, 4), (emitted) => {
        const prefix = observations.slice(0, stream.position);
        const survivors = hmmsByFinalState.flatMap(
          (model) => captureResult(() => model.decode(prefix)).path?.split(',') ?? [],
        );
        const sharedSteps = prefix.filter((_, step) =>
          survivors.every((state, index) => index % prefix.length !== step || state === survivors[step]),
        );
        expect(emitted.length).toBe(sharedSteps.length);
        expect(stream.pending).toBe(prefix.length - emitted.length);
        expect([...emitted, ...stream.guess()]).toEqual([...hmm.decode(prefix).path]);
        expect(() => stream.push([...observations.slice(stream.position).reverse(), 'invalid'])).toThrow(
          /^Position \d+: /,
        );
      });
    }));

  test('finalizes the same steps, and forces the same decisions, in long chunks as in single steps', () =>
    runPropertyTest(100, (random) => {
      const stateCount = random.nextFloat() < 0.1 ? 270 : 2 + random.nextInt(random.pickElement([14, 70]));
      const topology = random.pickElement(['leftToRight', 'disconnected', 'banded', 'chains', 'sticky']);
      const { spec, observations } = createRandomCase(random, {
        stateCount,
        stepCount: 700,
        topology,
        family: 'symbols',
        hasExtremeScores: false,
      });
      const hmm = createHmm(spec, { engine });
      const maxLag = random.pickElement([Infinity, 70, 150]);
      const streamChunks = (chunks) => {
        const stream = hmm.stream({ maxLag });
        const progress = new Map();
        const recordProgress = () =>
          progress.set(stream.position, `${stream.pending} ${stream.forced} ${stream.guess()}`);
        return { result: captureResult(() => pushAllChunks(stream, chunks, recordProgress)), progress };
      };
      const [single, long] = [
        streamChunks(splitIntoSteps(observations)),
        streamChunks(splitRandomly(observations, random, 400)),
      ];
      expect(long.result).toEqual(single.result);
      expect(
        [...long.progress].filter(
          ([position, status]) => position > 0 && single.progress.get(position) !== status,
        ),
      ).toEqual([]);
    }));

  test('waits for late evidence', () => {
    const hmm = createHmm(lateEvidence, { engine });
    for (const last of [1, 2]) {
      const stream = hmm.stream();
      for (const symbol of [0, 0, 0, last]) expect(stream.push([symbol])).toHaveLength(0);
      expect([...stream.end().path]).toEqual(createArray(4, () => last - 1));
    }
  });

  test('with maxLag respects the lag and the allowed transitions, and does not depend on the chunks', () =>
    runPropertyTest(200, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 2 + random.nextInt(7),
        stepCount: 200,
        hasExtremeScores: false,
      });
      const hmm = createHmm(spec, { engine });
      const best = captureResult(() => hmm.decode(observations));
      if (best.error) return;
      const maxLag = random.pickElement([0, 1, 3, 20]);
      const stream = hmm.stream({ maxLag });
      const result = captureResult(() =>
        pushAllChunks(stream, splitIntoSteps(observations), (emitted) =>
          expect(stream.position - emitted.length).toBeLessThanOrEqual(maxLag),
        ),
      );
      expect(
        captureResult(() => pushAllChunks(hmm.stream({ maxLag }), splitRandomly(observations, random))),
      ).toEqual(result);
      if (!stream.forced) expect(result).toEqual(best);
      else if (result.error) expect(result.error).toBe('LimitError');
      else
        expect(hmm.scorePath(observations, Uint8Array.from(result.path.split(',')))).toBeCloseTo(
          result.logProbability,
          8,
        );
    }));

  test('attributes a dead end to maxLag, not to the sequence', () => {
    const stream = createHmm(
      {
        ...lateEvidence,
        emission: [
          [1, 0, 0],
          [0.5, 0.5, 0],
        ],
      },
      { engine },
    ).stream({ maxLag: 1 });
    expect([...stream.push([0, 0])]).toEqual([0, 0]);
    expect(stream.forced).toBe(1);
    const error = captureError(() => stream.push([1]));
    expect(error).toBeInstanceOf(LimitError);
    expect(error.message).toMatch(/Position 2.*maxLag/);
    expect(error.message).not.toMatch(/impossible/i);
    expect(() => stream.push([2])).toThrow(ImpossibleSequenceError);
  });

  test('rejects a chunk that exceeds its memory limit, and can still be ended', () => {
    const stream = createHmm(lateEvidence, { engine }).stream({ memoryLimit: 2000 });
    stream.push([...new Uint8Array(899), 2]);
    const error = captureError(() => stream.push(new Uint8Array(200)));
    expect(error).toBeInstanceOf(LimitError);
    expect(error.message).toContain('maxLag');
    expect(stream.end().path).toEqual(new Uint8Array(900).fill(1));
  });

  test('exceeds its memory limit at the same step, for any chunking', () =>
    runPropertyTest(60, (random) => {
      const { spec, observations } = createRandomCase(random, {
        stateCount: 4,
        stepCount: 600,
        topology: 'sticky',
        family: 'symbols',
        hasExtremeScores: false,
      });
      const memoryLimit = 4 * (5 + random.nextInt(60));
      const captureRejection = (chunks, blockStepCount) => {
        const stream = createHmmWithKernel(spec, { engine, blockStepCount }).stream({ memoryLimit });
        try {
          for (const chunk of chunks) stream.push(chunk);
          return 'none';
        } catch (error) {
          return error.message;
        }
      };
      expect(captureRejection([observations], random.pickElement([7, Infinity]))).toBe(
        captureRejection(splitIntoSteps(observations)),
      );
    }));

  test('reports a rejected chunk at its position in the stream, and continues', () => {
    const stream = createHmm(
      { start: [1, 0], transition: identity, emission: identity },
      { engine },
    ).stream();
    expect(stream.push([0, 0, 0])).toHaveLength(3);
    expect(captureError(() => stream.push([0, 7]))).toMatchObject({ name: 'ObservationError', position: 4 });
    expect(captureError(() => stream.push([0, 0, 1]))).toMatchObject({
      name: 'ImpossibleSequenceError',
      position: 5,
    });
    expect(stream.push([0])).toHaveLength(1);
    expect(stream.end().logProbability).toBe(0);
    expect(() => stream.push([0])).toThrow('ended');
  });

  test('stays open after a forbidden ending', () => {
    const stream = createHmm({ ...indexedWeatherModel, start: [1, 0], end: [0, 1] }, { engine }).stream();
    stream.push([0]);
    expect(captureError(() => stream.end())).toMatchObject({ name: 'ImpossibleSequenceError', position: 0 });
    expect(pushAllChunks(stream, [[0]]).path).toEqual([1]);
  });

  test('lets the caller reuse a buffer', () => {
    const stream = createHmm(lateEvidence, { engine }).stream();
    const buffer = new Uint8Array(100).fill(2);
    stream.push(buffer);
    stream.push(buffer.fill(0));
    expect(stream.end().path).toEqual(new Uint8Array(200).fill(1));
  });

  test('joins a surrogate pair that spans two chunks', () => {
    const hmm = createHmm({ ...indexedWeatherModel, symbols: ['🚶', 'a', '🧹'] }, { engine });
    expect(pushAllChunks(hmm.stream(), '🚶a🧹'.split('')).path).toEqual([1, 0, 0]);
    expect(() => pushAllChunks(hmm.stream(), ['\ud83d'])).toThrow('middle of a surrogate pair');
  });

  test('is one of 100,000, interleaved over several models', () => {
    const random = createRandomSource(5);
    const cases = [2, 4, 9, 30].map((stateCount) =>
      createRandomCase(random, { stateCount, stepCount: 6, topology: 'sticky', family: 'symbols' }),
    );
    const models = cases.map(({ spec }) => createHmm(spec, { engine }));
    const entries = createArray(100_000, (index) => ({
      hmm: models[index % 4],
      stream: models[index % 4].stream(),
      input: createArray(6, () => random.pickElement(cases[index % 4].observations)),
      path: [],
    }));
    for (const start of [0, 2, 4])
      for (const entry of entries) entry.path.push(...entry.stream.push(entry.input.slice(start, start + 2)));
    const mismatches = entries.filter(({ hmm, stream, input, path }) => {
      const [remainder, expected] = [stream.end(), hmm.decode(input)];
      return (
        [...path, ...remainder.path].join() !== expected.path.join() ||
        remainder.logProbability !== expected.logProbability
      );
    });
    expect(mismatches).toHaveLength(0);
  });
});

describe('adapters', () => {
  const hmm = createHmm(weather);
  const random = createRandomSource(3);
  const observations = createArray(500, () => random.pickElement(weather.symbols));
  const chunks = splitRandomly(observations, random, 9);
  const expected = hmm.decode(observations);

  test('segments are joined across chunks', async () => {
    const stream = hmm.stream();
    const segments = [];
    for await (const segment of streamSegments(stream, Readable.from(chunks))) segments.push(segment);
    expect(segments).toEqual(expected.segments());
    expect(stream.logProbability).toBe(expected.logProbability);
  });

  test('an iterable is read only as fast as its consumer asks', async () => {
    const stream = hmm.stream();
    await streamPaths(stream, splitIntoSteps(observations)).next();
    expect(stream.position).toBeLessThan(10);
  });

  test("the TransformStream works in Node's pipeline", async () => {
    const path = [];
    await pipeline(Readable.from(chunks), toTransformStream(hmm.stream()), async (pathChunks) => {
      for await (const pathChunk of pathChunks) path.push(...pathChunk);
    });
    expect(path).toEqual([...expected.path]);
  });

  test('the TransformStream applies backpressure until there is a reader', async () => {
    const stream = hmm.stream();
    const writer = toTransformStream(stream).writable.getWriter();
    for (const chunk of chunks) writer.write(chunk);
    await new Promise(setImmediate);
    expect(writer.desiredSize).toBeLessThan(0);
    expect(stream.position).toBeLessThan(20);
  });
});

test.each([-1, 1.5, NaN, '3'])('maxLag %s is rejected', (maxLag) => {
  expect(() => createHmm(indexedWeatherModel).stream({ maxLag })).toThrow(/maxLag/);
});
