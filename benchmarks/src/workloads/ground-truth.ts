// Ground-truth models, which training should recover from their samples.

import { randomNormal } from 'd3-random';
import { createArray, type DenseSpec, normalizeRow, type Random } from './models.js';

export const EMISSION_FAMILIES = ['symbols', 'poisson', 'gaussian'] as const;
export type EmissionFamily = (typeof EMISSION_FAMILIES)[number];

/** 3 to 13 states, with self-transition probabilities from 0.7 to 0.98. */
export function drawGroundTruthModel(family: EmissionFamily, random: Random): DenseSpec {
  const stateCount = 3 + Math.floor(11 * random());
  const transition = createArray(stateCount, (from) => {
    const selfLoopProbability = 0.7 + 0.28 * random();
    return normalizeRow(createArray(stateCount, (to) => (to === from ? 0 : random() ** 2 + 0.01))).map(
      (fraction, to) => (to === from ? selfLoopProbability : fraction * (1 - selfLoopProbability)),
    );
  });
  return {
    start: normalizeRow(createArray(stateCount, () => 1)),
    transition,
    emission: drawEmission(family, stateCount, random),
  };
}

/** Means span one to four orders of magnitude. Half of the Gaussian models have clusters of similar variance instead. */
function drawEmission(family: EmissionFamily, stateCount: number, random: Random): DenseSpec['emission'] {
  if (family === 'symbols') {
    const symbolCount = stateCount + 2 + Math.floor(12 * random());
    return createArray(stateCount, () => normalizeRow(createArray(symbolCount, () => random() ** 8 + 1e-3)));
  }
  const dimensionCount = 1 + Math.floor(8 * random() ** 2);
  const decadeCount = 1 + 3 * random();
  const drawTable = (drawValue: () => number): number[][] =>
    createArray(stateCount, () => createArray(dimensionCount, drawValue));
  const levels = drawTable(() => 0.5 * 10 ** (decadeCount * random()));
  if (family === 'poisson') return { type: family, rates: levels };
  if (random() < 0.5)
    return {
      type: family,
      means: levels,
      variances: levels.map((row) => row.map((level) => (level * (0.05 + 0.2 * random())) ** 2)),
    };
  return {
    type: family,
    means: drawTable(randomNormal.source(random)(0, 3)),
    variances: drawTable(() => 0.3 + random()),
  };
}
