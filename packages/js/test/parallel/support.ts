import { onTestFinished } from 'vitest';
import { createArray, createRandomCase, createRandomSource } from '../support/models.js';

const random = createRandomSource(4);

/** A model of 16 states and 4 symbols, under which every sequence is possible. */
export function createSymbolSpec(topology) {
  const { spec } = createRandomCase(random, {
    stateCount: 16,
    stepCount: 1,
    topology,
    hasExtremeScores: false,
  });
  return {
    ...spec,
    end: undefined,
    start: spec.start.map(() => 0),
    emission: createArray(16, () => createArray(4, () => -2 * random.nextFloat())),
  };
}

export const symbolSpec = createSymbolSpec('sticky');
export const longSequence = Uint8Array.from({ length: 400_000 }, () => random.nextInt(4));

/** A form of decodings that `toEqual` compares quickly. */
export const summarizeDecodings = (decodings) => ({
  path: decodings.map(({ path }) => Buffer.from(path).toString('latin1')),
  logProbability: decodings.map(({ logProbability }) => logProbability),
});

/** Returns an array that receives each worker that starts. */
export function recordWorkers() {
  const workers = [];
  const addWorker = (worker) => workers.push(worker);
  process.on('worker', addWorker);
  onTestFinished(() => void process.off('worker', addWorker));
  return workers;
}
