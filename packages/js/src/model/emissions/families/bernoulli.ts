// log P(1) = log p, and log P(0) = log(1 − p).

import { BOOLEAN_ENCODER } from '../../../data/column-encoder.js';
import { log, log1p } from '../../../math/functions.js';
import { createCachingScorer, createProbabilityEstimator } from '../counts.js';
import { PROBABILITIES } from '../parameters.js';
import { defineUnivariateFamily } from '../univariate-family.js';
import { defineUnivariateTraining } from '../univariate-training.js';

export const family = /* @__PURE__ */ defineUnivariateFamily({
  type: 'bernoulli',
  fields: { probabilities: PROBABILITIES },
  support: { description: '0 or 1', min: 0, max: 1, isInteger: true, encoder: BOOLEAN_ENCODER },

  computeMean: ([probability]) => probability,

  createScorer(model) {
    const [probabilities] = model.fields;
    return createCachingScorer(model, 1, (value, index) =>
      value ? log(probabilities[index]) : log1p(-probabilities[index]),
    );
  },
});

export const training = /* @__PURE__ */ defineUnivariateTraining(family, {
  clusterTransforms: [Number],

  sampleValue: ([probability], random) => Number(random() < probability),

  createEstimator: createProbabilityEstimator,
});
