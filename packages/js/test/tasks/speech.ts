import { createArray } from '../support/models.js';

/** Logits with evenly spaced tokens, of which a fraction `errorRate` is replaced at random. The blank is 0. */
export function createSpeechCase(random, { frameCount, tokenCount, classCount, errorRate }) {
  const sampleToken = () => 1 + random.nextInt(classCount - 1);
  const tokens = createArray(tokenCount, sampleToken);
  const spokenClasses = new Array(frameCount).fill(0);
  tokens.forEach((token, index) => {
    spokenClasses[Math.floor((index * frameCount) / tokenCount)] =
      random.nextFloat() < errorRate ? sampleToken() : token;
  });
  return {
    tokens,
    blank: 0,
    rows: spokenClasses.map((spokenClass) =>
      createArray(classCount, (column) => 3 * random.nextFloat() + (column === spokenClass ? 8 : 0)),
    ),
  };
}

/** Reference CTC alignment without pruning or checkpoints. A tie goes to the lowest state. */
export function alignWithFullTrellis(rows, tokens, blank) {
  const stateClasses = [...tokens.flatMap((token) => [blank, token]), blank];
  let scores = Float64Array.from(stateClasses, (_, state) => (state ? -Infinity : 0));
  const backpointerRows = rows.map((row) => {
    const backpointers = new Uint8Array(stateClasses.length);
    scores = scores.map((_, state, previous) => {
      backpointers[state] = Math.min(
        state,
        state % 2 && stateClasses[state] !== stateClasses[state - 2] ? 2 : 1,
      );
      for (let distance = backpointers[state] - 1; distance >= 0; distance--)
        if (previous[state - distance] > previous[state - backpointers[state]])
          backpointers[state] = distance;
      return previous[state - backpointers[state]] + (row[stateClasses[state]] ?? -Infinity);
    });
    return backpointers;
  });
  let state = stateClasses.length - (scores.at(-2) >= scores.at(-1) ? 2 : 1);
  const logProbability = scores[state];
  const path = backpointerRows.toReversed().map((backpointers) => {
    const frameClass = stateClasses[state];
    state -= backpointers[state];
    return frameClass;
  });
  return { path: path.reverse(), logProbability };
}
