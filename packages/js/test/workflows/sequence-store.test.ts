import { expect, test } from 'vitest';
import { SequenceStore } from '../../src/io/workflows/sequence-store.js';
import { sliceChunk } from '../../src/io/workflows/sequences.js';
import { createArray, runPropertyTest } from '../support/models.js';

const CONTAINERS = {
  text: (values) => values.map((value) => 'ACGT'[value % 4]).join(''),
  labels: (values) => values.map((value) => (value % 5 ? `label${value % 3}` : null)),
  pairs: (values) => Float64Array.from(values.flatMap((value) => [value, -value])),
};

/** Splits each sequence into chunks, and the chunks into batches, at random. */
function createStore(sequences, random) {
  const store = new SequenceStore();
  let batch = [];
  for (const sequence of sequences) {
    let start = 0;
    do {
      const end = Math.min(start + 1 + random.nextInt(random.pickElement([10, 600])), sequence.stepCount);
      batch.push(sliceChunk(sequence, start, end));
      start = end;
      if (random.nextFloat() < 0.8) continue;
      store.addChunks(batch);
      batch = [];
    } while (start < sequence.stepCount);
  }
  store.addChunks(batch);
  return store;
}

test('the store returns each sequence and the location of each step, in any chunking', () =>
  runPropertyTest(60, (random) => {
    const createObservations = random.pickElement(Object.values(CONTAINERS));
    const isArray = random.nextFloat() < 0.3;
    let line = 1;
    const sequences = createArray(8, (sequenceIndex) => {
      const stepCount = random.pickElement([0, 1, 5, 40, 700]);
      const lines = createArray(stepCount, () => (line += random.pickElement([0, 0, 0, 1, 2])));
      return {
        file: 'input',
        observations: createObservations(createArray(stepCount, () => random.nextInt(100))),
        stepCount,
        isLast: true,
        getLocation: (step) => (isArray ? { arrayIndex: [sequenceIndex, step] } : { line: lines[step] }),
        lines,
      };
    });
    const store = createStore(sequences, random);

    expect(Array.from(store.iterateSequences(), ({ observations }) => [...observations])).toEqual(
      sequences.map(({ observations }) => [...observations]),
    );
    for (const [sequenceIndex, { lines, getLocation }] of sequences.entries()) {
      expect(lines.map((_, step) => store.getLocation(sequenceIndex, step))).toEqual(
        lines.map((_, step) => ({ file: 'input', ...getLocation(step), position: step })),
      );
    }
  }));
