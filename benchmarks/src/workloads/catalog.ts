import type { HmmSpec } from 'viterbi-hmm';
import {
  createArray,
  createBandedModel,
  createBeatModel,
  createDenseModel,
  createGaussianCase,
  createLeftToRightModel,
  createNegativeBinomialCase,
  createPitchModel,
  createPoissonCase,
  createRandom,
  drawLogScores,
  drawPitchScores,
  drawSymbols,
  normalizeRow,
} from './models.js';
import { CASES, GENOME, LAMBDA, readCase, readGcModel, readGenome } from './real-data.js';

export type Input = Uint8Array | Uint16Array | Float64Array;

export interface Dataset {
  spec: HmmSpec;
  sequences: Input[];
}

export interface Workload {
  name: string;
  /** `scale` multiplies the length of the input. */
  build(scale: number): Dataset;
}

/** The input is long enough to amortize fixed costs, and short enough for a peer to finish in seconds. */
export function defineDense(stateCount: number, shape: 'uniform' | 'sticky', lengthFactor = 1): Workload {
  return {
    name: `dense ${stateCount} ${shape}`,
    build(scale) {
      const random = createRandom(stateCount);
      const spec = createDenseModel(stateCount, shape, random);
      const stepCount = Math.min(Math.max(2e8 / stateCount ** 2, 600), 1e6) * lengthFactor;
      return { spec, sequences: [drawSymbols(spec, Math.ceil(stepCount * scale), random)] };
    },
  };
}

/** Even a smoke test needs enough steps for every state to be fitted. */
function getNumericStepCount(stateCount: number, scale: number): number {
  return Math.max(Math.ceil((1e6 / stateCount) * scale), 200 * stateCount);
}

export function defineGaussian(
  stateCount: number,
  dimensionCount: number,
  hasFullCovariance = false,
): Workload {
  return {
    name: `gaussian ${stateCount} × ${dimensionCount}${hasFullCovariance ? ' full' : ''}`,
    build(scale) {
      const { spec, values } = createGaussianCase(
        stateCount,
        dimensionCount,
        hasFullCovariance,
        getNumericStepCount(stateCount, scale),
        createRandom(stateCount),
      );
      return { spec, sequences: [values] };
    },
  };
}

export function definePoisson(stateCount: number): Workload {
  return {
    name: `poisson ${stateCount}`,
    build(scale) {
      const { spec, values } = createPoissonCase(
        stateCount,
        getNumericStepCount(stateCount, scale),
        createRandom(stateCount),
      );
      return { spec, sequences: [values] };
    },
  };
}

export function defineNegativeBinomial(stateCount: number): Workload {
  return {
    name: `negative binomial ${stateCount}`,
    build(scale) {
      const { spec, values } = createNegativeBinomialCase(
        stateCount,
        getNumericStepCount(stateCount, scale),
        createRandom(stateCount),
      );
      return { spec, sequences: [values] };
    },
  };
}

export function defineMixture(stateCount: number, dimensionCount: number, componentCount: number): Workload {
  return {
    name: `mixture ${stateCount} × ${dimensionCount}, ${componentCount} each`,
    build(scale) {
      const random = createRandom(stateCount);
      const { spec, values } = createGaussianCase(
        stateCount * componentCount,
        dimensionCount,
        false,
        getNumericStepCount(4 * stateCount, scale),
        random,
      );
      const { means, variances } = spec.emission as unknown as { means: number[][]; variances: number[][] };
      const groupByState = (rows: number[][]): number[][][] =>
        createArray(stateCount, (state) => rows.slice(state * componentCount, (state + 1) * componentCount));
      const weights = createArray(stateCount, () =>
        normalizeRow(createArray(componentCount, () => 0.2 + random())),
      );
      const { start, transition } = createDenseModel(stateCount, 'sticky', random);
      return {
        spec: {
          start,
          transition,
          emission: {
            type: 'gaussian-mixture',
            weights,
            means: groupByState(means),
            variances: groupByState(variances),
          },
        },
        sequences: [values],
      };
    },
  };
}

/** Sentences or reads: 2,000 sequences of 5 to 35 steps. */
export function defineShortSequences(stateCount: number): Workload {
  return {
    name: `2,000 short, ${stateCount} states`,
    build(scale) {
      const random = createRandom(stateCount);
      const spec = createDenseModel(stateCount, 'uniform', random);
      return {
        spec,
        sequences: createArray(Math.ceil(2000 * scale), () =>
          drawSymbols(spec, 5 + Math.floor(31 * random()), random),
        ),
      };
    },
  };
}

export function defineBanded(stateCount: number, halfWidth: number): Workload {
  return {
    name: `banded ${stateCount}, ±${halfWidth}`,
    build(scale) {
      const random = createRandom(stateCount);
      const spec = createBandedModel(stateCount, halfWidth, random);
      return { spec, sequences: [drawSymbols(spec, Math.ceil((5e5 / stateCount) * scale), random)] };
    },
  };
}

/** In this workload and the next, the probabilities of early states underflow despite rescaling. */
export function defineLeftToRight(stateCount: number): Workload {
  return {
    name: `left to right ${stateCount}`,
    build(scale) {
      const random = createRandom(stateCount);
      const spec = createLeftToRightModel(stateCount, random);
      return { spec, sequences: [drawSymbols(spec, Math.ceil(2000 * stateCount * scale), random)] };
    },
  };
}

/** A left-to-right model of a spoken word, and 200 utterances. */
export function defineSpokenWord(stateCount: number, dimensionCount: number): Workload {
  return {
    name: `200 words, gaussian ${stateCount} × ${dimensionCount}`,
    build(scale) {
      const random = createRandom(stateCount);
      const { spec, drawObservations: emit } = createGaussianCase(
        stateCount,
        dimensionCount,
        false,
        0,
        random,
      );
      const { start, transition } = createLeftToRightModel(stateCount, random, 0.1);
      const drawUtterancePath = (): number[] =>
        createArray(stateCount, (state) => createArray(5 + Math.floor(11 * random()), () => state)).flat();
      return {
        spec: { ...spec, start, transition },
        sequences: createArray(Math.max(Math.ceil(200 * scale), 10), () => emit(drawUtterancePath())),
      };
    },
  };
}

export function defineScores(
  name: string,
  createSpec: () => HmmSpec,
  width: number,
  stepCount: number,
): Workload {
  return {
    name,
    build: (scale) => ({
      spec: createSpec(),
      sequences: [drawLogScores(width * Math.ceil(stepCount * scale), createRandom(width))],
    }),
  };
}

export const PITCH_NOISE = defineScores('banded 1202 (pYIN), noise', createPitchModel, 1202, 400);

export const DECODING_WORKLOADS: Workload[] = [
  defineDense(2, 'uniform'),
  defineDense(2, 'sticky'),
  ...[3, 4, 5, 6, 7, 8, 9, 12, 16, 17, 23, 31, 32, 33, 47, 63].map((stateCount) =>
    defineDense(stateCount, 'uniform'),
  ),
  defineDense(64, 'uniform'),
  defineDense(64, 'sticky'),
  defineDense(256, 'uniform'),
  defineDense(256, 'sticky'),
  defineDense(1024, 'uniform'),
  defineDense(1024, 'sticky'),
  {
    name: 'GC content, 10 × lambda',
    build: () => ({ spec: readGcModel(), sequences: [readGenome(LAMBDA, 10)] }),
  },
  ...(GENOME
    ? [{ name: 'GC content, genome', build: () => ({ spec: readGcModel(), sequences: [readGenome()] }) }]
    : []),
  ...(CASES
    ? [
        {
          name: `CpG islands, ${GENOME ? 'genome' : 'lambda'}`,
          build: () => ({ spec: readCase('lambda-cpg').spec, sequences: [readGenome()] }),
        },
        { name: 'tagging, 2,077 sentences', build: () => readCase('pos-ewt') },
        { name: 'banded 360 (CREPE)', build: () => readCase('crepe-smoothing') },
      ]
    : []),
  defineBanded(777, 39),
  PITCH_NOISE,
  {
    name: 'banded 1202 (pYIN), pitches',
    build: (scale) => ({
      spec: createPitchModel(),
      sequences: [drawPitchScores(Math.ceil(400 * scale), createRandom(0))],
    }),
  },
  ...[4, 32].flatMap((stateCount) => [
    defineGaussian(stateCount, 1),
    defineGaussian(stateCount, 13),
    defineGaussian(stateCount, 13, true),
    definePoisson(stateCount),
  ]),
  defineMixture(4, 1, 3),
  defineMixture(8, 13, 4),
  defineShortSequences(4),
];

export const FORWARD_BACKWARD_WORKLOADS: Workload[] = [
  ...[2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 17, 23, 32, 47, 64].map((stateCount) =>
    defineDense(stateCount, 'uniform', 0.2),
  ),
  ...[4, 32].flatMap((stateCount) => [
    defineGaussian(stateCount, 1),
    defineGaussian(stateCount, 13),
    defineGaussian(stateCount, 13, true),
    definePoisson(stateCount),
  ]),
  defineShortSequences(4),
  defineShortSequences(16),
  defineBanded(200, 5),
  defineLeftToRight(16),
  defineSpokenWord(8, 13),
];

/** No peer has sparse transitions, so this is compared with a plain CSR loop. */
export const BEAT = defineScores('sparse 5617 (madmom)', createBeatModel, 2, 6000);
