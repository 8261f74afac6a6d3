// Seeded models and inputs. Nothing here calls the library, so every revision of it gets the same inputs.

import { randomGamma, randomLcg, randomNormal, randomPoisson } from 'd3-random';
import type { HmmSpec } from 'viterbi-hmm';

export interface DenseSpec extends HmmSpec {
  start: number[];
  transition: number[][];
}

export interface SymbolSpec extends DenseSpec {
  emission: number[][];
}

export type Random = () => number;

const SYMBOL_COUNT = 16;

/** Set VITERBI_SEED to check that a result does not depend on the seed. */
export function createRandom(salt: number): Random {
  return randomLcg(Number(process.env.VITERBI_SEED ?? 1) * 100_003 + salt);
}

export function createArray<Item>(length: number, getElement: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => getElement(index));
}

export function normalizeRow(row: number[]): number[] {
  const total = row.reduce((sum, value) => sum + value);
  return row.map((value) => value / total);
}

function drawIndex(row: number[], random: Random): number {
  let index = 0;
  for (let remainder = random() - row[0]; remainder > 0 && index < row.length - 1; remainder -= row[index])
    index++;
  return index;
}

/** Uniform: random rows. Sticky: self-transition probability 0.9, and peaked emissions. */
export function createDenseModel(
  stateCount: number,
  shape: 'uniform' | 'sticky',
  random: Random,
): SymbolSpec {
  const drawRow = (length: number, power = 1): number[] =>
    normalizeRow(createArray(length, () => random() ** power + 1e-9));
  const drawStickyRow = (from: number): number[] =>
    normalizeRow(drawRow(stateCount).with(from, 0))
      .map((value) => value * 0.1)
      .with(from, 0.9);
  return {
    start: drawRow(stateCount),
    transition: createArray(stateCount, shape === 'sticky' ? drawStickyRow : () => drawRow(stateCount)),
    emission: createArray(stateCount, () => drawRow(SYMBOL_COUNT, shape === 'sticky' ? 4 : 1)),
  };
}

function drawPath({ start, transition }: DenseSpec, stepCount: number, random: Random): number[] {
  let state = -1;
  return createArray(stepCount, () => {
    state = drawIndex(state < 0 ? start : transition[state], random);
    return state;
  });
}

export function drawSymbols(spec: SymbolSpec, stepCount: number, random: Random): Uint8Array {
  return Uint8Array.from(drawPath(spec, stepCount, random), (state) =>
    drawIndex(spec.emission[state], random),
  );
}

/** Fast enough for hundreds of millions of steps. */
export function drawUniformSymbols(stepCount: number, random: Random): Uint8Array {
  const symbols = new Uint8Array(stepCount);
  for (let step = 0; step < stepCount; step++) symbols[step] = random() * SYMBOL_COUNT;
  return symbols;
}

/** Each state has transitions only to itself and to the next state, so survivor paths never merge. */
export function createLeftToRightModel(
  stateCount: number,
  random: Random,
  advanceProbability = 0.001,
): SymbolSpec {
  const spec = createDenseModel(stateCount, 'uniform', random);
  const createRow = (from: number): number[] =>
    normalizeRow(
      createArray(stateCount, (to) =>
        to === from ? 1 - advanceProbability : to === from + 1 ? advanceProbability : 0,
      ),
    );
  return {
    ...spec,
    start: createArray(stateCount, (state) => Number(state === 0)),
    transition: createArray(stateCount, createRow),
  };
}

/** Each state has only a self-transition, so survivor paths never merge. */
export function createDisconnectedModel(stateCount: number, random: Random): SymbolSpec {
  return {
    ...createDenseModel(stateCount, 'uniform', random),
    transition: createArray(stateCount, (from) => createArray(stateCount, (to) => Number(to === from))),
  };
}

/** No source can be pruned: each has one dominant transition, so its upper bound is loose for all other targets. */
export function createUnprunableModel(stateCount: number, random: Random): SymbolSpec {
  const spec = createDenseModel(stateCount, 'uniform', random);
  return {
    ...spec,
    transition: spec.transition.map((row, from) => normalizeRow(row.with((from + 1) % 2, 1e6))),
  };
}

export function createGaussianCase(
  stateCount: number,
  dimensionCount: number,
  hasFullCovariance: boolean,
  stepCount: number,
  random: Random,
): { spec: DenseSpec; values: Float64Array; drawObservations(path: number[]): Float64Array } {
  const drawNormal = randomNormal.source(random)();
  const { start, transition } = createDenseModel(stateCount, 'sticky', random);
  const means = createArray(stateCount, () => createArray(dimensionCount, () => 2 * drawNormal()));
  const variances = createArray(stateCount, () => createArray(dimensionCount, () => 0.5 + random()));
  const covariances = variances.map((diagonal) =>
    diagonal.map((variance, row) => diagonal.map((_, column) => (row === column ? variance : 0.2))),
  );
  const spec: DenseSpec = {
    start,
    transition,
    emission: { type: 'gaussian', means, ...(hasFullCovariance ? { covariances } : { variances }) },
  };
  const drawObservations = (path: number[]): Float64Array =>
    Float64Array.from(
      path.flatMap((state) =>
        means[state].map((mean, dimension) => mean + Math.sqrt(variances[state][dimension]) * drawNormal()),
      ),
    );
  return { spec, values: drawObservations(drawPath(spec, stepCount, random)), drawObservations };
}

export function createPoissonCase(
  stateCount: number,
  stepCount: number,
  random: Random,
): { spec: DenseSpec; values: Float64Array } {
  const { start, transition } = createDenseModel(stateCount, 'sticky', random);
  const rates = createArray(stateCount, () => [1 + 60 * random()]);
  const spec: DenseSpec = { start, transition, emission: { type: 'poisson', rates } };
  const samplers = rates.map(([rate]) => randomPoisson.source(random)(rate));
  return { spec, values: Float64Array.from(drawPath(spec, stepCount, random), (state) => samplers[state]()) };
}

/** Counts in the tens of thousands, drawn as a gamma mixture of Poisson distributions. */
export function createNegativeBinomialCase(
  stateCount: number,
  stepCount: number,
  random: Random,
): { spec: DenseSpec; values: Float64Array } {
  const { start, transition } = createDenseModel(stateCount, 'sticky', random);
  const size = 50;
  const means = createArray(stateCount, (state) => 15_000 * (state + 1));
  const spec: DenseSpec = {
    start,
    transition,
    emission: { type: 'negative-binomial', means, sizes: means.map(() => size) },
  };
  const drawGamma = randomGamma.source(random)(size, 1 / size);
  const createPoissonSampler = randomPoisson.source(random);
  const drawCount = (state: number): number => createPoissonSampler(means[state] * drawGamma())();
  return { spec, values: Float64Array.from(drawPath(spec, stepCount, random), drawCount) };
}

/** Random transitions between states whose indices differ by at most `halfWidth`. */
export function createBandedModel(stateCount: number, halfWidth: number, random: Random): SymbolSpec {
  const spec = createDenseModel(stateCount, 'uniform', random);
  const transition = spec.transition.map((row, from) =>
    normalizeRow(row.map((value, to) => (Math.abs(from - to) <= halfWidth ? value : 0))),
  );
  return { ...spec, transition };
}

/** About six transitions from each state, to random targets. */
export function createSparseModel(stateCount: number, random: Random): SymbolSpec {
  const spec = createDenseModel(stateCount, 'uniform', random);
  const transition = spec.transition.map((row, from) =>
    normalizeRow(
      row.map((value, to) => (to === (from + 1) % stateCount || random() < 5 / stateCount ? value : 0)),
    ),
  );
  return { ...spec, transition };
}

/** pYIN's shape: 601 pitches, voiced or not, and a triangular band of 101 into each half. */
export function createPitchModel(): DenseSpec {
  const pitchCount = 601;
  const transition = createArray(2 * pitchCount, (from) => {
    const band = normalizeRow(
      createArray(pitchCount, (to) => Math.max(51 - Math.abs(to - (from % pitchCount)), 0)),
    );
    const fractions = from < pitchCount ? [0.99, 0.01] : [0.01, 0.99];
    return fractions.flatMap((fraction) => band.map((value) => fraction * value));
  });
  return {
    start: normalizeRow(createArray(2 * pitchCount, () => 1)),
    transition,
    emission: { type: 'scores', scale: 'log' },
  };
}

export interface SparseSpec extends HmmSpec {
  start: number[];
  transition: { type: 'sparse'; from: number[]; to: number[]; values: number[] };
  emission: { type: 'scores'; scale: 'log'; columns: number[]; width?: number };
}

/** madmom's shape: a chain of phases for each of 82 beat lengths, and changes of tempo only at the beat. */
export function createBeatModel(): SparseSpec {
  const lengths = createArray(82, (index) => 28 + index);
  const firstStates = lengths.map((_, index) =>
    lengths.slice(0, index).reduce((sum, length) => sum + length, 0),
  );
  const edges = lengths.flatMap((length, index) => {
    const tempoWeights = lengths.map((other) => Math.exp(-100 * Math.abs(other / length - 1)));
    const tempoProbabilities = normalizeRow(
      tempoWeights.map((weight) => (weight > Number.EPSILON ? weight : 0)),
    );
    return [
      ...createArray(length - 1, (phase) => [firstStates[index] + phase, firstStates[index] + phase + 1, 1]),
      ...tempoProbabilities
        .map((value, other) => [firstStates[index] + length - 1, firstStates[other], value])
        .filter((edge) => edge[2] > 0),
    ];
  });
  const columns = lengths.flatMap((length) =>
    createArray(length, (phase) => Number(phase / length < 1 / 16)),
  );
  const [from, to, values] = createArray(3, (field) => edges.map((edge) => edge[field]));
  return {
    start: normalizeRow(columns.map(() => 1)),
    transition: { type: 'sparse', from, to, values },
    emission: { type: 'scores', scale: 'log', columns, width: 2 },
  };
}

export function drawLogScores(elementCount: number, random: Random): Float64Array {
  return Float64Array.from({ length: elementCount }, () => Math.log(random() + 1e-9));
}

/** Scores as pYIN makes them: a few candidates around a pitch that follows a random walk, and one score for all unvoiced states. */
export function drawPitchScores(stepCount: number, random: Random): Float64Array {
  const scores = new Float64Array(stepCount * 1202).fill(-Infinity);
  for (let step = 0, pitch = 300; step < stepCount; step++) {
    const row = scores.subarray(step * 1202, (step + 1) * 1202);
    const voicedProbability = step % 100 < 70 ? 0.6 + 0.39 * random() : 0.1 * random();
    pitch = Math.min(Math.max(pitch + Math.round(8 * random() - 4), 120), 480);
    for (const [shift, fraction] of [
      [0, 0.8],
      [-120, 0.15],
      [120, 0.05],
    ])
      row[pitch + shift] = Math.log(voicedProbability * fraction);
    row.fill(Math.log((1 - voicedProbability) / 601), 601);
  }
  return scores;
}
