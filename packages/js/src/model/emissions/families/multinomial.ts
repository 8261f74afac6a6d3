// A row of counts with total n:  log P(x) = log n! + Σₖ (xₖ log pₖ − log xₖ!). A row with a missing count is missing.

import { createArray, isList, sumValues } from '../../../core/arrays.js';
import { createRangeError } from '../../../core/errors.js';
import { Labels } from '../../../core/labels.js';
import { checkFields, splitRows } from '../../../core/shapes.js';
import { MOMENT_COUNT } from '../../../kernels/statistics.js';
import { log } from '../../../math/functions.js';
import { sampleBinomial } from '../../../math/random.js';
import { computeLogFactorial } from '../../../math/special-functions.js';
import { COUNTS, createCachingScorer } from '../counts.js';
import type { EmissionFamily, FamilyTraining } from '../family.js';
import { createNumericEmission, type NumericEmission } from '../numeric-emission.js';
import { toNumberOrRow } from '../parameters.js';
import { createProbabilityRowEstimator, readProbabilityRows } from '../probability-rows.js';

const TYPE = 'multinomial';
const MAX_TYPICAL_COUNT = 255;

type MultinomialEmission = NumericEmission<Float64Array[]>;

export const family: EmissionFamily<MultinomialEmission> = {
  support: COUNTS,

  compile({ node, path, states }) {
    checkFields(node, path, ['type', 'probabilities']);
    const rows = splitRows(node.probabilities, states, [...path, 'probabilities']);
    const columns = new Labels(
      'column',
      createArray(rows.find(isList)?.length || 1, (column) => column),
    );
    return createEmission(readProbabilityRows(rows, [...path, 'probabilities'], columns, states));
  },
};

export const training: FamilyTraining<MultinomialEmission> = {
  joinsColumns: () => true,

  createSampler({ parameters: rows }, state, { random, total }) {
    const probabilities = rows[state];
    const tailSums = probabilities.map((_, column) => sumValues(probabilities, column));
    return () => {
      let remainder = total;
      return toNumberOrRow(
        probabilities.map((probability, column) => {
          const count = probability && sampleBinomial(remainder, probability / tailSums[column], random);
          remainder -= count;
          return count;
        }),
      );
    };
  },

  createEstimator(data, options, initial) {
    const { dimensions } = data;
    if (!initial && dimensions < 2)
      throw createRangeError(
        `emission "${TYPE}" requires at least 2 adjacent columns of counts, such as successes and failures; received ${dimensions}`,
      );
    const completeRows = data.mapValues(Number);
    const { values } = completeRows;
    const totals = new Float64Array(data.stepCount).map((_, step) =>
      sumValues(values, step * dimensions, (step + 1) * dimensions),
    );
    totals.forEach((total, step) => {
      if (Number.isNaN(total)) values.fill(NaN, step * dimensions, (step + 1) * dimensions);
    });
    return {
      ...createProbabilityRowEstimator(dimensions, initial?.parameters, options, (moments) =>
        createArray(dimensions, (column) => moments[MOMENT_COUNT * column + 1]),
      ),
      clusterFeatures: createArray(
        dimensions,
        (column) => (step) => Math.sqrt(values[step * dimensions + column] / totals[step]),
      ),
      countStatistics: () => MOMENT_COUNT * dimensions,
      createAccumulator: (_, statistics) => (steps, kernel) =>
        kernel.addMoments(steps, completeRows, undefined, statistics),
      compileParameters: createEmission,
      createSpec: (rows) => ({ emission: { type: TYPE, probabilities: rows.map((row) => Array.from(row)) } }),
    };
  },
};

function createEmission(rows: Float64Array[]): MultinomialEmission {
  const width = rows.length;
  const dimensions = rows[0].length;
  const logRows = rows.map((row) => row.map(log));
  // At a probability of 0, the general formula for a count of 0 would be 0 × -Infinity.
  const { buffers, computeScores: computeColumnScores } = createCachingScorer(
    { type: TYPE, support: COUNTS, stateCount: width, dimensions, fields: [] },
    MAX_TYPICAL_COUNT,
    (count, index, logFactorial) =>
      count && count * logRows[Math.floor(index / dimensions)][index % dimensions] - logFactorial,
  );
  return createNumericEmission(
    {
      type: TYPE,
      width,
      dimensions,
      buffers,
      getFingerprintParts: () => [TYPE, ...rows],
      computeScores(block, window) {
        computeColumnScores(block, window);
        const { values, scores, stepCount } = block;
        for (let step = 0, index = 0, offset = 0; step < stepCount; step++) {
          let total = 0;
          for (const end = index + dimensions; index < end; index++) total += values[index];
          const logFactorial = computeLogFactorial(total || 0);
          for (const end = offset + width; offset < end; offset++)
            scores[offset] = total > 0 ? scores[offset] + logFactorial : 0;
        }
        return true;
      },
    },
    rows,
  );
}
