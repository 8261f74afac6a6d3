import { expect, test } from 'vitest';
import { decodeLattice, latticeStream } from '../../src/index.js';
import { captureError } from '../support/engines.js';
import { createArray, runPropertyTest } from '../support/models.js';

function createRandomLattice(random, length) {
  const zeroFraction = random.pickElement([0, 0.2, 0.6]);
  const sampleScore = () => (random.nextFloat() < zeroFraction ? -Infinity : -random.nextInt(4));
  const candidateCounts = createArray(length, () => random.nextInt(30) && 1 + random.nextInt(3));
  return candidateCounts.map((size, step) => ({
    candidates: createArray(size, (index) => ({ step, index })),
    emissions: createArray(size, () => (random.nextFloat() < 0.7 ? 0 : sampleScore())),
    transitions: createArray(candidateCounts[step - 1] ?? 0, () => createArray(size, sampleScore)),
  }));
}

function decodeSteps(steps, options, calls = []) {
  return decodeLattice(
    steps.map(({ candidates }) => candidates),
    {
      emission: ({ index }, step) => steps[step].emissions[index],
      transition: (from, to, step) =>
        calls.push([step, from.index, to.index]) && steps[step].transitions[from.index][to.index],
      ...options,
    },
  );
}

/** Enumerates every path between restarts. A tie goes to the lowest candidate indices, compared from the last step. */
function decodeByEnumeration(steps) {
  const result = { indices: [], logProbability: 0, breaks: [] };
  const reached = [];
  let paths = [];
  const appendBestPath = () => {
    const [best] = paths.sort(
      (a, b) => b.score - a.score || (a.path.toReversed().join() < b.path.toReversed().join() ? -1 : 1),
    );
    result.indices.push(...(best?.path ?? []));
    result.logProbability += best?.score ?? 0;
  };
  for (const [step, { emissions, transitions }] of steps.entries()) {
    const extendPath = ({ path, score }) =>
      emissions
        .map((emission, to) => ({
          path: [...path, to],
          score: score + emission + (path.length ? transitions[path.at(-1)][to] : 0),
        }))
        .filter((extended) => extended.score > -Infinity);
    let next = paths.flatMap(extendPath);
    if (next.length === 0) {
      appendBestPath();
      next = extendPath({ path: [], score: 0 });
      if (next.length === 0) result.indices.push(-1);
      else if (step > 0) result.breaks.push(step);
    }
    paths = next;
    reached.push(paths.map(({ path }) => path.at(-1)));
  }
  appendBestPath();
  return { result, reached };
}

test('decodeLattice equals brute force, and scores each reachable pair at most once', () =>
  runPropertyTest(500, (random) => {
    const steps = createRandomLattice(random, random.nextInt(8));
    const { result, reached } = decodeByEnumeration(steps);
    const [unboundedCalls, boundedCalls] = [[], []];
    const actual = decodeSteps(steps, { deadEnd: 'restart' }, unboundedCalls);
    expect(actual).toEqual({
      ...result,
      path: result.indices.map((index, step) => steps[step].candidates[index]),
    });
    expect(decodeSteps(steps, { deadEnd: 'restart', maxTransition: 0 }, boundedCalls)).toEqual(actual);
    for (const calls of [unboundedCalls, boundedCalls]) {
      expect(new Set(calls.map(String)).size).toBe(calls.length);
      expect(
        calls.filter(
          ([step, from, to]) => !reached[step - 1].includes(from) || steps[step].emissions[to] === -Infinity,
        ),
      ).toEqual([]);
    }
    const deadEnd = Math.min(
      ...result.breaks,
      ...result.indices.flatMap((index, step) => (index < 0 ? step : [])),
    );
    if (deadEnd < Infinity)
      expect(captureError(() => decodeSteps(steps))).toMatchObject({
        name: 'ImpossibleSequenceError',
        position: deadEnd,
      });
    else expect(decodeSteps(steps)).toEqual(actual);
  }));

test('maxTransition skips the pairs that cannot be maximal', () => {
  let callCount = 0;
  decodeLattice(
    createArray(50, () => [0, 1, 2, 3]),
    { emission: (index) => -10 * index, transition: () => -(callCount++ % 2), maxTransition: 0 },
  );
  expect(callCount).toBe(49 * 4);
});

test('a stream gives the same path, and is unchanged by a rejected step', () =>
  runPropertyTest(200, (random) => {
    const steps = createRandomLattice(random, random.nextInt(60));
    const stream = latticeStream({ deadEnd: 'restart' });
    const finalized = steps.flatMap((step) => {
      expect(() =>
        stream.push({ candidates: [1], emissions: [NaN], transitions: step.transitions.map(() => [0]) }),
      ).toThrow('NaN');
      const { reachable } = stream;
      return stream.push({
        ...step,
        transitions: step.transitions.map((row, from) => (reachable.includes(from) ? row : null)),
      });
    });
    const remainder = stream.end();
    expect({ ...remainder, path: [...finalized, ...remainder.path], indices: expect.anything() }).toEqual(
      decodeSteps(steps, { deadEnd: 'restart' }),
    );
  }));

test('a stream returns a candidate as soon as it is finalized', () => {
  const stream = latticeStream();
  expect(stream.push({ candidates: ['a', 'b'], emissions: [0, -1] })).toEqual([]);
  expect(
    stream.push({
      candidates: ['c', 'd'],
      emissions: [0, 0],
      transitions: [
        [0, 0],
        [0, 0],
      ],
    }),
  ).toEqual(['a']);
  expect(stream.push({ candidates: ['e'], emissions: [0], transitions: [[null], [-1]] })).toEqual(['d', 'e']);
  expect(stream.end()).toEqual({ path: [], logProbability: -1, breaks: [] });
});

test.each([
  [
    { transition: () => 0.5, maxTransition: 0 },
    'Position 1: the transition from candidate 0 to 0 is 0.5, which is above maxTransition',
  ],
  [{ transition: async () => 0 }, 'an object of type Promise'],
  [{ transition() {} }, 'is undefined'],
  [{ emission: () => '0' }, 'Position 0: the emission of candidate 0 is "0"'],
  [{ deadEnd: 'skip' }, 'deadEnd must be'],
])('%o is rejected', (options, message) =>
  expect(() => decodeLattice([[0], [0]], { emission: () => 0, transition: () => 0, ...options })).toThrow(
    message,
  ),
);

test('a transition score of -1e30 does not absorb the emission scores', () =>
  expect(
    decodeLattice([[0], [-50, 0]], { emission: (emission) => emission, transition: () => -1e30 }),
  ).toMatchObject({
    indices: [0, 1],
    logProbability: -1e30,
  }));
