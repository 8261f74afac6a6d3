// log P(x) = x log λ − λ − log x!

import { log } from '../../../math/functions.js';
import { findMax } from '../../../math/log-vectors.js';
import { samplePoisson } from '../../../math/random.js';
import { COUNTS, createCachingScorer, createMeanEstimator, fitCountMean } from '../counts.js';
import { createRange } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'poisson',
  fields: { rates: /* @__PURE__ */ createRange('a finite rate of at least 0', 0) },
  support: COUNTS,

  computeMean: ([rate]) => rate,

  createScorer(model) {
    const [rates] = model.fields;
    const logRates = rates.map(log);
    // At a rate of 0, the general formula for a count of 0 would be 0 × -Infinity.
    return createCachingScorer(model, 2 * findMax(rates) + 16, (count, index, logFactorial) =>
      count === 0 ? -rates[index] : count * logRates[index] - rates[index] - logFactorial,
    );
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  // The square root of a count has about the same variance at every rate.
  clusterTransforms: [Math.sqrt],

  sampleValue: ([rate], random) => samplePoisson(rate, random),

  createEstimator: (column) => ({
    ...createMeanEstimator(column, fitCountMean),
    countFreeParameters: ([rate]) => Math.sign(rate),
  }),
});
