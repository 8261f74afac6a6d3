// A table of the probability of each symbol in each state. The kernels read its rows directly, by symbol index.

import { createArray, isList } from '../../../core/arrays.js';
import { ModelError } from '../../../core/errors.js';
import { inferLabels, Labels } from '../../../core/labels.js';
import { checkLimit, MAX_TABLE_ELEMENTS } from '../../../core/limits.js';
import { checkChoice, checkFields, splitRows } from '../../../core/shapes.js';
import type { HmmSpec } from '../../../core/spec.js';
import { Alphabet } from '../../../data/alphabet.js';
import { readSymbols } from '../../../data/symbol-sequence.js';
import type { Vocabulary } from '../../../data/vocabulary.js';
import { isBounded } from '../../../kernels/window.js';
import { log } from '../../../math/functions.js';
import { findMax } from '../../../math/log-vectors.js';
import { createCategoricalSampler } from '../../../math/random.js';
import { countFreeProbabilities, fitProbabilities, normalizeLogWeights } from '../../probabilities.js';
import { checkRowSums, createRawTable, forEachLogWeight } from '../../tables.js';
import type { Emission } from '../emission.js';
import type { EmissionFamily, FamilyTraining } from '../family.js';

interface SymbolEmission extends Emission {
  alphabet: Alphabet;
  symbols: Labels;
  table: Float64Array;
}

export const family: EmissionFamily<SymbolEmission> = {
  compile({ node, path, spec, states }) {
    const scale = spec.scale ?? 'probability';
    const rows = splitRows(node, states, path);
    const columnCount = spec.symbols?.length ?? rows.find(isList)?.length ?? 0;
    checkTableSize(states.count, columnCount);
    const symbols =
      spec.symbols == null
        ? inferLabels('symbol', rows, columnCount, spec)
        : new Labels('symbol', spec.symbols);
    checkTableSize(states.count, symbols.count);

    const rawTable = createRawTable(path, rows, symbols, states);
    const table = new Float64Array((symbols.count + 1) * states.count).fill(-Infinity, 0, -states.count);
    forEachLogWeight(rawTable, scale, (state, symbol, score) => {
      table[symbol * states.count + state] = score;
    });
    if (scale === 'probability') checkRowSums(rawTable);
    return createEmission(new Alphabet(symbols, getUnlistedRow(spec, symbols)), table);
  },
};

export const training: FamilyTraining<SymbolEmission> = {
  createSampler(emission, state, { random, states }) {
    const logWeights = getLogWeights(emission, state);
    if (findMax(logWeights) === -Infinity)
      throw new ModelError('every symbol has probability zero', ['emission', states.getPathKey(state)], {
        code: 'INVALID_SUM',
      });
    const sampleIndex = createCategoricalSampler(logWeights, random);
    return () => emission.symbols.list[sampleIndex()];
  },

  // A state's parameters are its symbol probabilities. Its statistics are a count for each row of the table.
  createEstimator(data, { states, vocabulary }, initial) {
    const alphabet = initial?.alphabet ?? createAlphabet(vocabulary as Vocabulary);
    const rareSymbols = vocabulary?.rareSymbols ?? [];
    const { symbols, unlistedRow, missingRow } = alphabet;
    return {
      parameterCount: symbols.count,
      clusterFeatures: [],
      createInitialParameters(stateCount) {
        checkTableSize(stateCount, symbols.count);
        if (!initial || !states)
          return new Array(stateCount).fill(new Float64Array(symbols.count).fill(1 / symbols.count));
        return createArray(stateCount, (state) =>
          normalizeLogWeights(getLogWeights(initial, state), ['emission', states.getPathKey(state)]),
        );
      },
      countStatistics: () => symbols.count + 1,
      createAccumulator: (_, histograms) => (steps, kernel) =>
        kernel.addHistograms(steps, data.values as Int32Array, histograms),
      fitParameters(histogram, probabilities, options) {
        // A rare symbol is counted both as itself and as the unknown symbol.
        const counts = histogram.slice();
        for (const symbol of rareSymbols) counts[unlistedRow] += histogram[symbol];
        return fitProbabilities(counts, probabilities, options);
      },
      countFreeParameters: countFreeProbabilities,
      compileParameters(rows) {
        const table = new Float64Array((symbols.count + 1) * rows.length);
        rows.forEach((row, state) => {
          for (let symbol = 0; symbol < row.length; symbol++)
            table[symbol * rows.length + state] = log(row[symbol]);
        });
        return createEmission(alphabet, table);
      },
      createSpec: (rows) => ({
        symbols: [...symbols.list],
        emission: rows.map((row) => Array.from(row)),
        ...(unlistedRow >= 0 && {
          unknown: unlistedRow === missingRow ? 'missing' : { symbol: symbols.list[unlistedRow] },
        }),
      }),
    };
  },
};

function createAlphabet({ symbols, unlistedRow }: Vocabulary): Alphabet {
  return new Alphabet(new Labels('symbol', symbols), unlistedRow);
}

function createEmission(alphabet: Alphabet, table: Float64Array): SymbolEmission {
  const { symbols } = alphabet;
  const isTableBounded = isBounded(table);
  return {
    type: 'symbols',
    inputBuffer: 'symbols',
    width: table.length / (symbols.count + 1),
    dimensions: 1,
    table,
    symbols,
    alphabet,
    getFingerprintParts: () => ['symbols', symbols.list.map(String), alphabet.unlistedRow, table],
    readSequence: (observations, origin) => readSymbols(observations, origin, alphabet),
    scoreWindow: () => isTableBounded,
  };
}

function getLogWeights({ symbols, table, width }: SymbolEmission, state: number): Float64Array {
  return new Float64Array(symbols.count).map((_, symbol) => table[symbol * width + state]);
}

/** The table row that the model's `unknown` policy assigns to an unlisted symbol, or -1 if that is an error. */
function getUnlistedRow(spec: HmmSpec, symbols: Labels): number {
  const unknown = spec.unknown ?? 'error';
  if (typeof unknown === 'string') {
    const hint = 'To read unlisted symbols as a listed one, write { "symbol": label }.';
    return checkChoice(unknown, ['unknown'], ['error', 'missing'], { hint }) === 'error' ? -1 : symbols.count;
  }
  checkFields(unknown, ['unknown'], ['symbol']);
  return symbols.requireIndex(unknown.symbol, ['unknown', 'symbol']);
}

function checkTableSize(stateCount: number, symbolCount: number): void {
  checkLimit('emission: stateCount × symbolCount', stateCount * symbolCount, MAX_TABLE_ELEMENTS);
}
