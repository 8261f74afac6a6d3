import { describe, expect, test } from 'vitest';
import { createHmm, sample, train } from '../../src/index.js';

const spec = {
  start: [0.5, 0.5],
  transition: [
    [0.9, 0.1],
    [0.2, 0.8],
  ],
  emission: { type: 'gaussian', means: [0, 3], variances: [1, 1] },
};
const { observations } = sample(spec, 50, { seed: 1 });
const record = { observations, covariates: { water: [NaN] }, times: [] };

describe('a model that needs no per-step inputs', () => {
  test('reads { observations } as the plain sequence, and ignores covariates and times', () => {
    const hmm = createHmm(spec);
    expect(hmm.decode(record)).toEqual(hmm.decode(observations));
    expect(hmm.computeBatchPosteriors([record])).toEqual([hmm.posteriors(observations)]);
    expect(hmm.stream().push(record)).toEqual(hmm.stream().push(observations));
    expect(hmm.filter().push(record)).toEqual(hmm.filter().push(observations));
    expect(train([record], { states: 2 })).toEqual(train([observations], { states: 2 }));
  });

  test('rejects transition scores', () => {
    expect(() => createHmm(spec).decode({ observations, transitions: [] })).toThrow(
      'Position 0: transitions are given, but the model\'s transition type is not "scores"',
    );
  });
});
