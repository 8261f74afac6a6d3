// One column of labels. Unlike a table of symbols, it can be a factor beside other columns.

import { formatValue } from '../../../core/errors.js';
import { Labels } from '../../../core/labels.js';
import { checkFields, splitRows } from '../../../core/shapes.js';
import { log } from '../../../math/functions.js';
import { createCategoricalSampler } from '../../../math/random.js';
import { COUNTS, createCachingScorer } from '../counts.js';
import type { EmissionFamily, FamilyTraining } from '../family.js';
import { createNumericEmission, type NumericEmission } from '../numeric-emission.js';
import { createProbabilityRowEstimator, readProbabilityRows } from '../probability-rows.js';

const TYPE = 'categorical';
/** The labels that an error lists, and those that are coordinates for k-means. */
const MAX_LISTED_SYMBOLS = 8;

type CategoricalEmission = NumericEmission<{ symbols: Labels; rows: Float64Array[] }>;

export const family: EmissionFamily<CategoricalEmission> = {
  compile({ node, path, states }) {
    checkFields(node, path, ['type', 'symbols', 'probabilities']);
    const symbols = new Labels('symbol', node.symbols, true, [...path, 'symbols']);
    const rows = splitRows(node.probabilities, states, [...path, 'probabilities']);
    return createEmission(symbols, readProbabilityRows(rows, [...path, 'probabilities'], symbols, states));
  },
};

export const training: FamilyTraining<CategoricalEmission> = {
  createSampler({ parameters: { symbols, rows } }, state, { random }) {
    const sampleIndex = createCategoricalSampler(rows[state].map(log), random);
    return () => symbols.list[sampleIndex()];
  },

  createEstimator(data, options, initial) {
    // This rejects a column with no label at all.
    if (!initial) data.computeMoments(0);
    const symbols = initial?.parameters.symbols ?? new Labels('symbol', data.columnLabels[0]);
    const indices = Int32Array.from(data.values, (index) => (Number.isNaN(index) ? symbols.count : index));
    return {
      ...createProbabilityRowEstimator(
        symbols.count,
        initial?.parameters.rows,
        options,
        (histogram) => histogram,
      ),
      clusterFeatures: symbols.list
        .slice(0, Math.min(symbols.count - 1, MAX_LISTED_SYMBOLS))
        .map(
          (_, symbol) => (step) => (indices[step] < symbols.count ? Number(indices[step] === symbol) : NaN),
        ),
      countStatistics: () => symbols.count + 1,
      createAccumulator: (_, histograms) => (steps, kernel) =>
        kernel.addHistograms(steps, indices, histograms),
      compileParameters: (rows) => createEmission(symbols, rows),
      createSpec: (rows) => ({
        emission: {
          type: TYPE,
          symbols: [...symbols.list],
          probabilities: rows.map((row) => Array.from(row)),
        },
      }),
    };
  },
};

function createEmission(symbols: Labels, rows: Float64Array[]): CategoricalEmission {
  const listed = symbols.list.slice(0, MAX_LISTED_SYMBOLS).map(formatValue);
  // Labels that are small integers need no hash lookup.
  const indicesByInteger = Int32Array.from({ length: 2 * symbols.count }, (_, label) =>
    symbols.indexOf(label),
  );
  const encoder = {
    description: `a symbol of emission "${TYPE}" (${listed.join(', ')}${symbols.count > listed.length ? ', …' : ''})`,
    labels: symbols.list,
    encodeElement: (label: unknown) => {
      const index =
        (typeof label === 'number' ? indicesByInteger[label] : undefined) ?? symbols.indexOf(label);
      return index < 0 ? undefined : index;
    },
  };
  const model = { type: TYPE, support: COUNTS, stateCount: rows.length, dimensions: 1, fields: [] };
  return createNumericEmission(
    {
      type: TYPE,
      width: rows.length,
      dimensions: 1,
      encoders: [encoder],
      getFingerprintParts: () => [TYPE, symbols.list.map(String), ...rows],
      ...createCachingScorer(model, symbols.count - 1, (symbol, state) => log(rows[state][symbol])),
    },
    { symbols, rows },
  );
}
